// Package suppress reads the comments that silence findings, and reports those that silence nothing.
package suppress

import (
	"fmt"
	"slices"
	"strings"

	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/source"
	"github.com/looplint/looplint/internal/suggest"
)

// Unused is the rule under which a suppression that silences nothing is reported.
const Unused = "unused-suppression"

// Apply returns the findings of one file that its comments leave standing, and a finding for each
// suppression that did nothing. A suppression of a rule that is switched off is left alone.
func Apply(text string, comments []finding.Span, findings []finding.Finding, rules []string, enabled func(rule string) bool) (kept, unused []finding.Finding) {
	lines := source.NewLines(text)
	directives := parseAll(text, comments, lines)
	for _, f := range findings {
		if silencer := silencerOf(directives, f); silencer != nil {
			silencer.used[f.Rule] = true
		} else {
			kept = append(kept, f)
		}
	}
	for _, d := range directives {
		unused = append(unused, d.complaints(lines, rules, enabled)...)
	}
	return kept, unused
}

// silencerOf returns the directive that silences a finding. The nearest one before it decides,
// and one for its own line beats a region.
func silencerOf(directives []*directive, f finding.Finding) (silencer *directive) {
	for _, d := range directives {
		if f.Start < d.from || f.Start >= d.to || !d.names(f.Rule) {
			continue
		}
		switch d.verb {
		case disableLine, disableNextLine:
			return d
		case enable:
			silencer = nil
		default:
			silencer = d
		}
	}
	return silencer
}

func (d *directive) complaints(lines *source.Lines, rules []string, enabled func(string) bool) (found []finding.Finding) {
	complain := func(span finding.Span, message, help string) {
		found = append(found, finding.Finding{Span: span, Rule: Unused, Severity: finding.Warning, Message: message, Help: help})
	}
	if !slices.Contains(verbs, d.verb) {
		complain(d.Span, suggest.Unknown("directive", d.verb, verbs), "")
		return found
	}
	idle := 0
	for _, rule := range d.rules {
		switch {
		case !slices.Contains(rules, rule.name):
			complain(rule.Span, suggest.Unknown("rule", rule.name, rules), "`looplint rules` lists the rules; a reason goes after ` -- `")
		case d.verb != enable && !d.used[rule.name] && enabled(rule.name):
			idle++
			complain(rule.Span, fmt.Sprintf("this comment suppresses nothing: `%s` is not reported %s", rule.name, d.scope()), "remove the suppression")
		}
	}
	if len(d.rules) == 0 && d.verb != enable && len(d.used) == 0 {
		complain(d.Span, "this comment suppresses nothing: no rule is reported "+d.scope(), "remove the suppression")
	}
	if len(found) > 0 && idle == len(d.rules) {
		found[0].Fix = &finding.Fix{Title: "Remove the suppression", Safe: true, Edits: []finding.Edit{d.removal(lines)}}
	}
	return found
}

func (d *directive) scope() string {
	switch d.verb {
	case disableLine:
		return "on this line"
	case disableNextLine:
		return "on the next line"
	case disableFile:
		return "in this file"
	}
	return "after it"
}

// removal deletes the comment, with its line if it stands alone.
func (d *directive) removal(lines *source.Lines) finding.Edit {
	first, last := lines.Position(d.Start).Line, lines.Position(d.End).Line
	before := lines.Text(first)[:d.Start-lines.Start(first)]
	after := lines.Text(last)[min(d.End-lines.Start(last), len(lines.Text(last))):]
	edit := finding.Edit{Span: d.Span}
	switch {
	case strings.TrimSpace(before+after) == "":
		edit.Start, edit.End = lines.Start(first), lines.Start(last+1)
	case strings.TrimSpace(after) == "":
		edit.Start -= len(before) - len(strings.TrimRight(before, " \t"))
	case first != last:
		edit.Text = "\n" // the comment's line end may be what ends a statement
	case strings.TrimRight(before, " \t") == before && before != "":
		edit.Text = " " // it may be all that parts two tokens
	default:
		edit.End += len(after) - len(strings.TrimLeft(after, " \t"))
	}
	return edit
}

// NextLine returns the insertion that suppresses a rule on the line holding an offset.
// Its lines end in LF.
func NextLine(text string, offset int, rule, reason string) (at int, insert string) {
	lines := source.NewLines(text)
	line := lines.Position(offset).Line
	if above := lines.Text(line - 1); line > 1 {
		// A second comment in between would take the first one's line away.
		if before, _, found := strings.Cut(above, "// "+disableNextLine+" "); found && strings.TrimSpace(before) == "" {
			return lines.Start(line-1) + len(before+"// "+disableNextLine+" "), rule + ", "
		}
	}
	code := lines.Text(line)
	indent := code[:len(code)-len(strings.TrimLeft(code, " \t"))]
	comment := "// " + disableNextLine + " " + rule
	if reason = strings.Join(strings.Fields(reason), " "); reason != "" {
		comment += " -- " + reason
	}
	return lines.Start(line), indent + comment + "\n"
}
