package report

import (
	"fmt"
	"io/fs"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/source"
)

// Locator turns the spans of one project into places.
type Locator struct {
	Files fs.FS
	// Display gives the path under which the user knows a file. Nil keeps the project's name for it.
	Display func(name string) string
	// InRepository says that the project's root is the top of a repository.
	InRepository bool
	// Flags gives what a replay command needs to see a file as this check did. It may be nil.
	Flags func(name string) []string

	lines map[string]*source.Lines
}

// replayCommand is the command line that replays one run of a finding's witness.
func replayCommand(file string, f finding.Finding, at source.Position, schedule string, flags ...string) string {
	if strings.HasPrefix(file, "-") {
		file = "./" + file
	}
	id := fmt.Sprintf("%s:%d:%d", f.Rule, at.Line, at.Column)
	return shellescape.QuoteCommand(append([]string{"looplint", "explain-order", file, "--finding", id, "--schedule", schedule}, flags...))
}

// Finding locates a finding. One with no verdict is reported as unconfirmed.
func (l *Locator) Finding(f finding.Finding) Finding {
	located := Finding{
		Rule: f.Rule, Severity: f.Severity, Message: f.Message, Place: l.place(f.Span),
		Related: l.notes(f.Related), Chain: l.notes(f.Chain), Why: f.Why, Help: f.Help,
		Verdict: f.Proof.Verdict, Reason: f.Proof.Reason, Assumptions: append([]string{}, f.Proof.Assumptions...),
		Witness: l.evidence(f.Proof.Witness),
	}
	if located.Verdict == "" {
		located.Verdict, located.Reason, located.untried = finding.Unconfirmed, "it was not run", true
	}
	if f.Fix != nil {
		located.Fix = &Fix{Title: f.Fix.Title, Safe: f.Fix.Safe, Edits: []Edit{}}
		for _, edit := range f.Fix.Edits {
			located.Fix.Edits = append(located.Fix.Edits, Edit{l.place(edit.Span), edit.Text})
		}
	}
	var flags []string
	witness := &located.Witness
	if l.Flags != nil && len(witness.Runs) > 0 {
		flags = l.Flags(f.File)
	}
	for i, run := range witness.Runs {
		at := source.Position{Line: located.Line, Column: located.Column}
		witness.Runs[i].Command = replayCommand(located.File, f, at, run.Schedule, flags...)
		witness.Schedule, witness.Command = witness.Runs[0].Schedule, witness.Runs[0].Command
	}
	return located
}

// Problem locates a reason why a file could not be checked.
func (l *Locator) Problem(p finding.Problem) Note {
	note := Note{Place: l.place(p.Span), Message: p.Message}
	if !p.Syntax {
		note.excerpt = excerpt{}
	}
	return note
}

// Unfixed locates a reason why a file was checked but could not be fixed.
func (l *Locator) Unfixed(p finding.Problem) Note {
	note := l.Problem(p)
	note.checked = true
	return note
}

func (l *Locator) evidence(w *finding.Witness) Evidence {
	if w == nil {
		return Evidence{}
	}
	evidence := Evidence{Summary: w.Summary, Main: l.display(w.Main), Script: w.Script}
	for _, run := range w.Runs {
		moments := []Note{}
		for _, moment := range run.Moments {
			moments = append(moments, Note{Place: l.place(moment.Span), Message: moment.Text})
		}
		evidence.Runs = append(evidence.Runs, Run{Schedule: run.Schedule, Moments: moments, Result: run.Result})
	}
	return evidence
}

func (l *Locator) notes(notes []finding.Note) []Note {
	located := []Note{}
	for _, note := range notes {
		located = append(located, Note{Place: l.place(note.Span), Message: note.Message})
	}
	return located
}

func (l *Locator) display(name string) string {
	if l.Display == nil || name == "" {
		return name
	}
	return l.Display(name)
}

func (l *Locator) place(span finding.Span) Place {
	if span.File == "" {
		return Place{}
	}
	lines := l.linesOf(span.File)
	start, end := lines.Position(span.Start), lines.Position(max(span.Start, span.End))
	place := Place{
		File: l.display(span.File), Line: start.Line, Column: start.Column, EndLine: end.Line, EndColumn: end.Column,
		excerpt: newExcerpt(lines.Text(start.Line), span.Start-lines.Start(start.Line), span.End-lines.Start(start.Line)),
	}
	if place.inRepository = place.File; l.InRepository {
		place.inRepository = span.File
	}
	return place
}

func (l *Locator) linesOf(name string) *source.Lines {
	if l.lines == nil {
		l.lines = map[string]*source.Lines{}
	}
	if l.lines[name] == nil {
		text, _ := source.Read(l.Files, name) // an unreadable file is placed at its start
		l.lines[name] = source.NewLines(text)
	}
	return l.lines[name]
}
