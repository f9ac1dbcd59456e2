package workspace

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/looplint/looplint/internal/check"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/lsp/internal/document"
)

// Run says which text a finding's proof was made from.
type Run int

// The texts.
const (
	NotRun      Run = iota
	EarlierText     // the proof stands in until the next run, so that verdicts do not blink
	ThisText
)

// Finding is a finding as far as it has been confirmed.
type Finding struct {
	finding.Finding
	Run Run
}

// State is what is known of an open file. Its slices are replaced, never changed.
type State struct {
	URI      uri.URI // canonical
	Spelling uri.URI // the URI as the editor wrote it, and the one to send back
	Version  int32
	Doc      *document.Document
	Session  *check.Session
	Name     string // in the session
	Covered  bool   // `looplint check` would report on the file
	Broken   bool   // the text could not be checked, so Findings are the last good ones, moved
	Findings []Finding
	Problems []finding.Problem
}

type file struct {
	State
	language  protocol.LanguageKind
	project   *project
	stale     bool            // the project has changed since the results were stored
	edited    bool            // and the change needs this file checked, whatever the others hold
	everGood  bool            // some version could be checked
	hushed    bool            // the problems are held back until typing pauses
	checkedIn context.Context // the epoch of the results
	labels    map[string]labelSet
}

// store takes the results for the current text.
func (f *file) store(findings []finding.Finding, problems []finding.Problem) {
	wasBroken := f.Broken
	f.Broken = len(findings) == 0 && len(problems) > 0
	f.hushed = f.Broken && f.everGood && (f.hushed || !wasBroken)
	f.Problems, f.checkedIn, f.stale, f.edited = problems, f.project.epoch, false, false
	if f.Broken {
		return
	}
	type identity struct {
		rule, message string
		start         int
	}
	proved := map[identity]finding.Proof{}
	for _, old := range f.Findings {
		if old.Run != NotRun && f.project.workspace.confirms {
			proved[identity{old.Rule, old.Message, old.Start}] = old.Proof
		}
	}
	f.everGood, f.Findings = true, make([]Finding, len(findings))
	for i, found := range findings {
		f.Findings[i].Finding = found
		if proof, ok := proved[identity{found.Rule, found.Message, found.Start}]; ok {
			f.Findings[i].Proof, f.Findings[i].Run = proof, EarlierText
		}
	}
}

// move keeps the file's results on their text after an edit to the named file, which may be another.
func (f *file) move(name string, shift document.Shift) {
	move := func(span *finding.Span) {
		if span.File == name {
			*span = shift.Move(*span)
		}
	}
	moveNote := func(note *finding.Note) { move(&note.Span) }
	f.Findings = changed(f.Findings, func(found *Finding) {
		move(&found.Span)
		found.Related, found.Chain = changed(found.Related, moveNote), changed(found.Chain, moveNote)
		found.Run = min(found.Run, EarlierText)
		if found.File == name {
			found.Fix = nil // it was made for other text
		}
	})
	f.Findings = slices.DeleteFunc(f.Findings, func(found Finding) bool { return found.Start == found.End })
	f.Problems = changed(f.Problems, func(problem *finding.Problem) { move(&problem.Span) })
	for kind, set := range f.labels {
		set.labels = changed(set.labels, func(label *Label) { move(&label.Span) })
		f.labels[kind] = set
	}
}

// changed returns a copy of items, each changed.
func changed[T any](items []T, change func(*T)) []T {
	items = slices.Clone(items)
	for i := range items {
		change(&items[i])
	}
	return items
}
