package lsp

import (
	"fmt"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/lsp/internal/markup"
	"github.com/looplint/looplint/lsp/internal/workspace"
)

var severities = map[finding.Severity]protocol.DiagnosticSeverity{
	finding.Error:   protocol.DiagnosticSeverityError,
	finding.Warning: protocol.DiagnosticSeverityWarning,
	finding.Info:    protocol.DiagnosticSeverityInformation,
}

func diagnostics(view *workspace.View) []protocol.Diagnostic {
	all := []protocol.Diagnostic{}
	for _, found := range view.Findings {
		all = append(all, findingDiagnostic(view, found))
	}
	for _, problem := range view.Problems {
		all = append(all, problemDiagnostic(view, problem))
	}
	return all
}

func findingDiagnostic(view *workspace.View, found workspace.Finding) protocol.Diagnostic {
	message := markup.OneLine(found.Message)
	if found.Proof.Witness != nil {
		message += fmt.Sprintf(" [%s]", found.Proof.Verdict)
	}
	diagnostic := protocol.Diagnostic{
		Range:    view.Doc.Range(found.Span),
		Severity: severities[found.Severity],
		Code:     protocol.String(found.Rule),
		Source:   protocol.NewOptional("looplint"),
		Message:  protocol.String(message),
	}
	if found.Run != workspace.NotRun {
		diagnostic.Data = fmt.Appendf(nil, `{"verdict":%q}`, found.Proof.Verdict)
	}
	for _, note := range slices.Concat(found.Related, found.Chain) {
		diagnostic.RelatedInformation = append(diagnostic.RelatedInformation, related(view, note))
	}
	return diagnostic
}

// problemDiagnostic says why a file was not checked: at its top, if the cause is in another file.
func problemDiagnostic(view *workspace.View, problem finding.Problem) protocol.Diagnostic {
	diagnostic := protocol.Diagnostic{
		Severity: protocol.DiagnosticSeverityError,
		Source:   protocol.NewOptional("looplint"),
		Message:  protocol.String(markup.OneLine(problem.Message)),
	}
	if problem.File == view.Name {
		diagnostic.Range = view.Doc.Range(problem.Span)
	} else {
		diagnostic.RelatedInformation = append(diagnostic.RelatedInformation, related(view, finding.Note{Span: problem.Span, Message: "the cause is here"}))
	}
	return diagnostic
}

func related(view *workspace.View, note finding.Note) protocol.DiagnosticRelatedInformation {
	return protocol.DiagnosticRelatedInformation{Location: view.Locate(note.Span), Message: markup.OneLine(note.Message)}
}
