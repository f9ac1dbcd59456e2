package lsp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/fix"
	"github.com/looplint/looplint/internal/suppress"
	"github.com/looplint/looplint/lsp/internal/markup"
	"github.com/looplint/looplint/lsp/internal/workspace"
)

const (
	quickFixKind protocol.CodeActionKind = protocol.CodeActionKindQuickFix
	fixAllKind   protocol.CodeActionKind = "source.fixAll.looplint"
	explainKind  protocol.CodeActionKind = "source.explainOrder.looplint"
)

// reasonPrompt stands where the user is to write why a finding is suppressed.
const reasonPrompt = "TODO: say why this is safe"

func (s *server) codeAction(params *protocol.CodeActionParams) (any, error) {
	wanted := func(kind protocol.CodeActionKind) bool {
		only := params.Context.Only
		return len(only) == 0 || slices.ContainsFunc(only, func(base protocol.CodeActionKind) bool {
			return strings.HasPrefix(string(kind)+".", string(base)+".")
		})
	}
	return s.onChecked(params.TextDocument, func(ctx context.Context, view *workspace.View) (any, error) {
		actions := []protocol.CodeAction{}
		if view.Broken {
			return actions, nil // nothing is known well enough to edit
		}
		if wanted(quickFixKind) {
			actions = append(actions, s.quickFixes(view, params.Range)...)
		}
		if wanted(fixAllKind) {
			actions = append(actions, s.fixAll(view)...)
		}
		// Helix shows no code lenses, so the command is offered here too.
		if wanted(explainKind) {
			if command, _ := explainOffer(ctx, view); command != nil { // its failure must not cost the fixes
				actions = append(actions, protocol.CodeAction{Title: command.Title, Kind: new(explainKind), Command: *command})
			}
		}
		return actions, nil
	})
}

// quickFixes offers the fixes of the findings that touch a range, and then their suppressions.
func (s *server) quickFixes(view *workspace.View, within protocol.Range) []protocol.CodeAction {
	from, to := view.Doc.Offset(within.Start), view.Doc.Offset(within.End)
	var fixes, suppressions []protocol.CodeAction
	for _, found := range view.Findings {
		if found.End < from || found.Start > to {
			continue
		}
		action := protocol.CodeAction{Kind: new(quickFixKind), Diagnostics: []protocol.Diagnostic{findingDiagnostic(view, found)}}
		if remedy := found.Fix; remedy != nil {
			action.Title, action.IsPreferred, action.Edit = markup.OneLine(remedy.Title), &remedy.Safe, s.edit(view, remedy.Edits)
			if !remedy.Safe {
				action.Title += " (unsafe: may change behaviour)"
			}
			fixes = append(fixes, action)
		}
		if found.Proof.Verdict != "" { // a finding about a suppression has no verdict, and takes no suppression
			action.Title, action.IsPreferred, action.Edit = fmt.Sprintf("Suppress %s here, with a reason", found.Rule), nil, s.suppression(view, found)
			suppressions = append(suppressions, action)
		}
	}
	return append(fixes, suppressions...)
}

func (s *server) fixAll(view *workspace.View) []protocol.CodeAction {
	var findings []finding.Finding
	for _, found := range view.Findings {
		findings = append(findings, found.Finding)
	}
	edits := fix.Compatible(findings, false)
	if len(edits) == 0 {
		return nil
	}
	return []protocol.CodeAction{{Title: "Apply all safe looplint fixes", Kind: new(fixAllKind), Edit: s.edit(view, edits)}}
}

var snippetEscaper = strings.NewReplacer(`\`, `\\`, `$`, `\$`, `}`, `\}`)

// suppression inserts the comment, with the reason selected for typing over where the client can do that.
func (s *server) suppression(view *workspace.View, found workspace.Finding) *protocol.WorkspaceEdit {
	at, comment := suppress.NextLine(view.Doc.Text(), found.Start, found.Rule, reasonPrompt)
	insertion := finding.Edit{Span: finding.Span{File: view.Name, Start: at, End: at}, Text: comment}
	if !s.client.takesSnippets || !s.client.versionsEdits {
		return s.edit(view, []finding.Edit{insertion})
	}
	plain := view.Doc.TextEdit(insertion)
	snippet := strings.Replace(snippetEscaper.Replace(plain.NewText), reasonPrompt, "${1:"+reasonPrompt+"}", 1)
	return versioned(view, &protocol.SnippetTextEdit{Range: plain.Range, Snippet: protocol.StringValue{Kind: "snippet", Value: snippet}})
}

// edit converts edits of the view's file.
func (s *server) edit(view *workspace.View, edits []finding.Edit) *protocol.WorkspaceEdit {
	plain, elements := make([]protocol.TextEdit, len(edits)), make([]protocol.TextDocumentEditElement, len(edits))
	for i, edit := range edits {
		plain[i], elements[i] = view.Doc.TextEdit(edit), &plain[i]
	}
	if s.client.versionsEdits {
		return versioned(view, elements...)
	}
	return &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{view.Spelling: plain}}
}

// versioned makes an edit that the client refuses once the text has changed.
func versioned(view *workspace.View, edits ...protocol.TextDocumentEditElement) *protocol.WorkspaceEdit {
	change := &protocol.TextDocumentEdit{Edits: edits}
	change.TextDocument.URI, change.TextDocument.Version = view.Spelling, &view.Version
	return &protocol.WorkspaceEdit{DocumentChanges: []protocol.DocumentChange{change}}
}
