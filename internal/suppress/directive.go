package suppress

import (
	"regexp"
	"slices"
	"strings"

	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/source"
)

const (
	disableLine     = "looplint-disable-line"
	disableNextLine = "looplint-disable-next-line"
	disableFile     = "looplint-disable-file"
	disable         = "looplint-disable"
	enable          = "looplint-enable"
)

var verbs = []string{disableLine, disableNextLine, disableFile, disable, enable}

var (
	// Other tools' verbs are recognised too, so that the user is told ours.
	opening = regexp.MustCompile(`^/[/*][\s\p{Zs}*/]*(looplint-(?:disable|enable|ignore)[\w-]*)`)
	reason  = regexp.MustCompile(`[\s\p{Zs}](?:--|—|–)`)
	word    = regexp.MustCompile(`[^\s\p{Zs},*]+`)
)

// directive is one comment, which covers the findings that start in [from, to).
type directive struct {
	finding.Span
	verb     string
	rules    []ruleName // empty for every rule
	from, to int
	used     map[string]bool
}

type ruleName struct {
	finding.Span
	name string
}

func (d *directive) names(rule string) bool {
	return len(d.rules) == 0 || slices.ContainsFunc(d.rules, func(r ruleName) bool { return r.name == rule })
}

func parseAll(text string, comments []finding.Span, lines *source.Lines) (directives []*directive) {
	for _, comment := range comments {
		if comment.End > len(text) {
			continue // the file has changed since it was analysed
		}
		d := parse(text, comment)
		if d == nil {
			continue
		}
		first, last := lines.Position(d.Start).Line, lines.Position(d.End).Line
		switch d.verb {
		case disableLine:
			d.from, d.to = lines.Start(first), lines.Start(last+1)
		case disableNextLine:
			d.from, d.to = lines.Start(last+1), lines.Start(last+2)
		case disableFile:
			d.from, d.to = 0, len(text)
		case disable, enable:
			d.from, d.to = d.End, len(text)
		}
		directives = append(directives, d)
	}
	return directives
}

func parse(text string, comment finding.Span) *directive {
	body := text[comment.Start:comment.End]
	if strings.HasPrefix(body, "/*") {
		body = strings.TrimSuffix(body, "*/")
	}
	match := opening.FindStringSubmatch(body)
	if match == nil {
		return nil
	}
	d := &directive{Span: comment, verb: match[1], used: map[string]bool{}}
	list, offset := body[len(match[0]):], comment.Start+len(match[0])
	if cut := reason.FindStringIndex(list); cut != nil {
		list = list[:cut[0]]
	}
	for _, at := range word.FindAllStringIndex(list, -1) {
		span := finding.Span{File: comment.File, Start: offset + at[0], End: offset + at[1]}
		d.rules = append(d.rules, ruleName{span, list[at[0]:at[1]]})
	}
	return d
}
