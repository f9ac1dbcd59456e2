package confirm

import (
	"regexp"
	"slices"
	"strings"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

// hintReach is how many bytes either side of the code that matters are searched for hints.
const hintReach = 4096

// clue finds a kind of hint. Hints need not be exact, as a wrong one costs one useless request, so patterns
// over the text do.
type clue struct {
	marks   string         // it starts at one of these characters; trying a pattern at every other is slow
	pattern *regexp.Regexp // its group is the hint
	follows []string       // if any, one of these comes before it, in any case and but for spaces, ? and )
}

const quotes = "'\"`"

var (
	urlPath    = clue{quotes, regexp.MustCompile("^.(/[\\w./-]*)['\"`]"), nil}
	httpMethod = clue{quotes, regexp.MustCompile("^.(POST|PUT|PATCH|DELETE)['\"`]"), nil}
	word       = clue{`'"`, regexp.MustCompile(`^.([A-Za-z][\w-]{0,30})['"]`), strings.Fields("== != case [ { , :")}
	field      = clue{".", regexp.MustCompile(`^.(?:get\(['"])?(\w+)`), strings.Fields("body query params payload data json input message msg")}
	header     = clue{".[", regexp.MustCompile(`^(?:\.|\[['"])([\w-]+)`), []string{"headers"}}
	option     = clue{".", regexp.MustCompile(`^.(\w+)`), strings.Fields("options opts config settings")}
	pattern    = clue{"{", regexp.MustCompile(`^.([\w\s,]+)\}\s*=[^=>]`), nil}
	identifier = regexp.MustCompile(`\w+`)
)

// hintsIn reads the texts, the most telling first.
func hintsIn(texts []string, wants []finding.Want) evidence.Hints {
	const mostFields, mostWords = 20, 6
	taken := []string{}
	for _, name := range identifier.FindAllString(strings.Join(pattern.find(texts, mostFields), " "), -1) {
		taken = withHint(taken, name, mostFields)
	}
	words, wanted := word.find(texts, mostWords), []finding.Want{}
	for _, want := range wants {
		if want.Text != "" {
			words = withHint(words, want.Text, 2*mostWords)
		}
		if !slices.Contains(wanted, want) {
			wanted = append(wanted, want)
		}
	}
	return evidence.Hints{
		Paths:   urlPath.find(texts, 8),
		Methods: httpMethod.find(texts, 4),
		Words:   words,
		Headers: header.find(texts, 6),
		Options: option.find(texts, mostFields),
		Wants:   wanted,
		Fields:  append(field.find(texts, mostFields), taken...),
	}
}

// find returns up to limit distinct hints.
func (c clue) find(texts []string, limit int) []string {
	found := []string{}
	for _, text := range texts {
		for at := 0; at < len(text) && len(found) < limit; at++ {
			if strings.IndexByte(c.marks, text[at]) < 0 || !c.mayFollow(text[:at]) {
				continue
			}
			if match := c.pattern.FindStringSubmatch(text[at:]); match != nil {
				found = withHint(found, match[1], limit)
			}
		}
	}
	return found
}

func (c clue) mayFollow(before string) bool {
	before = strings.TrimRight(before, " \t\r\n?)")
	return len(c.follows) == 0 || slices.ContainsFunc(c.follows, func(end string) bool {
		return strings.EqualFold(before[max(len(before)-len(end), 0):], end)
	})
}

func withHint(hints []string, hint string, limit int) []string {
	if len(hints) == limit || slices.Contains(hints, hint) {
		return hints
	}
	return append(hints, hint)
}
