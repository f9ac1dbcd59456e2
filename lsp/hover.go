package lsp

import (
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/looplint/looplint/analyzer"
	"github.com/looplint/looplint/internal/check"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/report"
	"github.com/looplint/looplint/lsp/internal/markup"
	"github.com/looplint/looplint/lsp/internal/workspace"
)

func (s *server) hover(params *protocol.HoverParams) (any, error) {
	return s.onChecked(params.TextDocument, func(ctx context.Context, view *workspace.View) (any, error) {
		offset := view.Doc.Offset(params.Position)
		schedulers, err := view.Labels(ctx, schedulerLabels)
		if err != nil {
			return nil, err
		}
		text := markup.Builder{Kind: s.client.markup}
		var about finding.Span
		for _, label := range innermost(schedulers, offset, func(l workspace.Label) finding.Span { return l.Span }) {
			about = label.Span
			text.Paragraph("", label.Text)
			text.Paragraph("", label.Detail)
		}
		for _, found := range innermost(view.Findings, offset, func(f workspace.Finding) finding.Span { return f.Span }) {
			if about.End == 0 {
				about = found.Span
			}
			text.Divider()
			describeFinding(&text, view, found)
		}
		if about.End == 0 {
			return nil, nil
		}
		return &protocol.Hover{Contents: &protocol.MarkupContent{Kind: text.Kind, Value: text.String()}, Range: new(view.Doc.Range(about))}, nil
	})
}

// innermost returns the items with the shortest span around an offset.
func innermost[T any](items []T, offset int, spanOf func(T) finding.Span) (chosen []T) {
	least := 0
	for _, item := range items {
		span := spanOf(item)
		switch size := span.End - span.Start; {
		case offset < span.Start || offset >= span.End:
		case chosen == nil || size < least:
			chosen, least = []T{item}, size
		case size == least:
			chosen = append(chosen, item)
		}
	}
	return chosen
}

// schedulerLabels describe each scheduling call and await.
var schedulerLabels = workspace.Labeller{Kind: "schedulers", Compute: func(ctx context.Context, view *workspace.View) ([]workspace.Label, error) {
	if !view.Covered {
		return nil, nil
	}
	schedulers, err := view.Session.Schedulers(ctx, view.Name)
	labels := make([]workspace.Label, len(schedulers))
	for i, scheduler := range schedulers {
		labels[i] = workspace.Label{Span: scheduler.Span, Text: describeScheduler(scheduler), Detail: scheduler.Order}
	}
	return labels, err
}}

func describeScheduler(scheduler analyzer.Scheduler) string {
	drains := "in the " + scheduler.Phase + " phase"
	if scheduler.Phase == "current" {
		drains = "after each callback, whatever the phase"
	}
	text := fmt.Sprintf("`%s` feeds the %s queue, which runs %s.", scheduler.API, scheduler.Queue, drains)
	if len(scheduler.Contexts) > 0 {
		text += " Called from: " + strings.Join(scheduler.Contexts, ", ") + "."
	}
	return text
}

// describeFinding gives what the diagnostic leaves out: the reasons, the witness and the rule's page.
func describeFinding(text *markup.Builder, view *workspace.View, found workspace.Finding) {
	text.Paragraph(found.Rule+":", found.Message)
	if found.Why != "" {
		text.Paragraph("Why:", found.Why)
	}
	if found.Help != "" {
		text.Paragraph("Help:", found.Help)
	}
	describeProof(text, view, found)
	for _, rule := range check.Rules() {
		if rule.ID == found.Rule {
			text.Divider()
			text.Trusted(rule.Page)
		}
	}
}

func describeProof(text *markup.Builder, view *workspace.View, found workspace.Finding) {
	proof, label := found.Proof, "Verdict: "+string(found.Proof.Verdict)+"."
	switch {
	case found.Run == workspace.NotRun:
	case found.Run == workspace.EarlierText:
		text.Paragraph(label, "That was before the last edit.") // the witness points into the old text
	case proof.Witness == nil:
		text.Paragraph(label, proof.Reason)
	default:
		lines := report.Witness(proof.Witness, view.Session.Files())
		text.Paragraph(label, lines[0])
		for _, assumption := range proof.Assumptions {
			text.Paragraph("Assuming:", assumption)
		}
		text.Preformatted(lines[1:])
	}
}
