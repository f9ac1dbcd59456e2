package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/mitchellh/go-wordwrap"

	"github.com/looplint/looplint/internal/finding"
)

// SGR parameters.
const (
	bold   = "1"
	dim    = "2"
	red    = "1;31"
	green  = "1;32"
	yellow = "1;33"
	blue   = "1;34"
	cyan   = "36"
)

var (
	severityColors = map[finding.Severity]string{finding.Error: red, finding.Warning: yellow, finding.Info: blue}
	verdictColors  = map[finding.Verdict]string{
		finding.Confirmed: red, finding.Reproduced: yellow, finding.Unconfirmed: dim, finding.Refuted: green,
	}
)

type printer struct {
	strings.Builder
	Options
	gutter int // the width of the current entry's line numbers
}

func (r *Report) writeText(w io.Writer, options Options) error {
	p := &printer{Options: options}
	for _, f := range r.Findings {
		p.finding(f)
		p.WriteString("\n")
	}
	for _, problem := range r.Errors {
		p.gutter = len(strconv.Itoa(problem.Line))
		p.line("%s: %s: %s", p.paint(bold, problem.where()), p.paint(red, "error"), printable(problem.Message))
		p.excerpt(problem.Place, "^", red)
		p.WriteString("\n")
	}
	for i, line := range r.summary() {
		if i == 0 {
			line = p.paint(bold, line)
		}
		p.line("%s", line)
	}
	_, err := io.WriteString(w, p.String())
	return err
}

func (p *printer) finding(f Finding) {
	last := f.Line
	for _, note := range f.Related {
		last = max(last, note.Line)
	}
	p.gutter = len(strconv.Itoa(last))

	color := severityColors[f.Severity]
	p.line("%s: %s: %s %s", p.paint(bold, f.where()), p.paint(color, string(f.Severity)), p.paint(bold, f.Message), p.paint(dim, "["+f.Rule+"]"))
	p.excerpt(f.Place, "^", color)
	for _, note := range f.Related {
		p.line("  %s: %s: %s", printable(note.where()), p.paint(cyan, "note"), printable(note.Message))
		p.excerpt(note.Place, "-", cyan)
	}
	p.chain(f.Chain)
	p.paragraph("note", cyan, f.Why)
	p.paragraph("help", cyan, f.Help)
	switch {
	case f.Fix == nil:
	case f.Fix.Safe:
		p.paragraph("fix", cyan, f.Fix.Title+" (--fix)")
	default:
		p.paragraph("fix", cyan, f.Fix.Title+" (--fix --unsafe-fixes)")
	}
	if !f.untried {
		p.proof(f)
	}
}

func (p *printer) chain(chain []Note) {
	if len(chain) == 0 {
		return
	}
	p.line("  %s:", p.paint(cyan, "reached through"))
	const ends = 5
	for i, link := range chain {
		switch hidden := len(chain) - 2*ends; {
		case hidden < 2 || i < ends || i >= ends+hidden:
			p.line("    %s: %s", printable(link.where()), printable(link.Message))
		case i == ends:
			p.line("    … %d more calls", hidden)
		}
	}
}

func (p *printer) proof(f Finding) {
	p.paragraph(string(f.Verdict), verdictColors[f.Verdict], f.outcome())
	for _, assumption := range f.Assumptions {
		p.paragraph("assuming", cyan, assumption)
	}
	runs := f.Witness.Runs
	for _, line := range runLines(runs, f.File, p.Width-4) {
		p.line("    %s", line)
	}
	if len(runs) > 0 {
		p.line("  %s: %s", p.paint(cyan, "replay"), printable(runs[0].Command))
		for i, run := range runs[1:] {
			p.line("          %s", p.paint(dim, fmt.Sprintf("(for run %d use --schedule %s, or none to see both)", i+2, shellescape.Quote(run.Schedule))))
		}
	}
}

func (p *printer) excerpt(at Place, mark, color string) {
	if at.excerpt == (excerpt{}) {
		return
	}
	code, indent, width := at.excerpt.render()
	p.line("    %s %s", p.paint(dim, fmt.Sprintf("%*d |", p.gutter, at.Line)), code)
	p.line("    %s %*s%s", p.paint(dim, fmt.Sprintf("%*s |", p.gutter, "")), indent, "", p.paint(color, strings.Repeat(mark, width)))
}

// paragraph prints labelled text, wrapped under its first word.
func (p *printer) paragraph(label, color, text string) {
	if text == "" {
		return
	}
	indent := len(label) + 4
	wrapped := wordwrap.WrapString(printable(text), uint(max(p.Width-indent, 30)))
	p.line("  %s: %s", p.paint(color, label), strings.ReplaceAll(wrapped, "\n", "\n"+strings.Repeat(" ", indent)))
}

func (p *printer) line(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

func (p *printer) paint(color, text string) string {
	if !p.Color {
		return printable(text)
	}
	return "\x1b[" + color + "m" + printable(text) + "\x1b[0m"
}

func (p Place) where() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// outcome is one sentence on what running the code showed.
func (f Finding) outcome() string {
	if f.Witness.Summary != "" {
		return f.Witness.Summary
	}
	return f.Reason
}
