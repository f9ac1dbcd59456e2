package lsp

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/looplint/looplint/internal/check"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/source"
	"github.com/looplint/looplint/internal/trace"
	"github.com/looplint/looplint/lsp/internal/workspace"
)

func (s *server) inlayHint(params *protocol.InlayHintParams) (any, error) {
	if !s.settings.Load().InlayHints {
		return nil, nil
	}
	s.hinted.Store(true)
	return s.onChecked(params.TextDocument, func(ctx context.Context, view *workspace.View) (any, error) {
		labels, err := view.Labels(ctx, orderLabels)
		from, to := view.Doc.Offset(params.Range.Start), view.Doc.Offset(params.Range.End)
		hints := []protocol.InlayHint{}
		for _, label := range labels {
			if from <= label.Start && label.Start <= to {
				hints = append(hints, protocol.InlayHint{
					Position: view.Doc.Position(label.Start), Label: protocol.String(label.Text), Tooltip: protocol.String(label.Detail), PaddingRight: new(true),
				})
			}
		}
		return hints, err
	})
}

// orderLabels number a file's callbacks by running it. A file that cannot be explained in full gets
// none, as a number would claim more than is known.
var orderLabels = workspace.Labeller{Kind: "order", RunsCode: true, Compute: func(ctx context.Context, view *workspace.View) ([]workspace.Label, error) {
	if schedulers, err := view.Labels(ctx, schedulerLabels); len(schedulers) == 0 {
		return nil, err
	}
	report, err := view.Session.Explain(ctx, view.Name, check.Run{ByCallbacks: true})
	if err != nil || !report.Complete {
		return nil, ctx.Err()
	}
	var labels []workspace.Label
	for site, places := range placesBySite(report.Orders, view.Name) {
		offset := view.Doc.OffsetOf(source.Position{Line: site.Line, Column: site.Column})
		label := workspace.Label{Span: finding.Span{File: view.Name, Start: offset, End: offset}}
		label.Text, label.Detail = describePlaces(places)
		labels = append(labels, label)
	}
	slices.SortFunc(labels, func(a, b workspace.Label) int { return a.Start - b.Start })
	return labels, nil
}}

// shownPlaces is how many runs of one callback a hint numbers.
const shownPlaces = 3

// placesBySite numbers the callbacks that a file schedules, in each order. For each scheduling call
// it returns, by order, the first few numbers that its callbacks got.
func placesBySite(orders []trace.Order, file string) map[trace.Site][][]int {
	places := map[trace.Site][][]int{}
	for i, order := range orders {
		next := 1
		for _, step := range order.Steps {
			if step.File != file || step.Queue == "main" {
				continue
			}
			if places[step.Site] == nil {
				places[step.Site] = make([][]int, len(orders))
			}
			for end := next + max(step.Repeat, 1); next < end; next++ {
				if len(places[step.Site][i]) <= shownPlaces {
					places[step.Site][i] = append(places[step.Site][i], next)
				}
			}
		}
	}
	return places
}

func describePlaces(byOrder [][]int) (label, detail string) {
	if !slices.ContainsFunc(byOrder, func(places []int) bool { return !slices.Equal(places, byOrder[0]) }) {
		list := listPlaces(byOrder[0])
		return "#" + list, "In every order, this runs as callback " + list + " of this file."
	}
	firsts, ways := []int{}, map[string]bool{}
	for _, places := range byOrder {
		firsts, ways[listPlaces(places)] = append(firsts, places[:min(len(places), 1)]...), true
	}
	label = fmt.Sprint("#", slices.Min(firsts))
	if slices.Max(firsts) > slices.Min(firsts) {
		label += fmt.Sprint("–", slices.Max(firsts))
	}
	return label + "?", "The order is open: this runs as callback " + strings.Join(slices.Sorted(maps.Keys(ways)), " or ") + "."
}

func listPlaces(places []int) string {
	if len(places) == 0 {
		return "none"
	}
	words := strings.Fields(strings.Trim(fmt.Sprint(places), "[]"))
	if len(words) > shownPlaces {
		words[shownPlaces] = "…"
	}
	return strings.Join(words, ",")
}
