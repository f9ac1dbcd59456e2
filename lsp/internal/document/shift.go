package document

import (
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/looplint/looplint/internal/finding"
)

// Shift is a change to a text: replacements in ascending order that do not overlap.
type Shift []udiff.Edit

// Move returns where a span's text is after the change. Text typed at either edge stays outside
// the span, and a span whose text is all gone becomes empty.
func (s Shift) Move(span finding.Span) finding.Span {
	for _, edit := range slices.Backward(s) {
		after := edit.Start + len(edit.New)
		if span.Start >= edit.Start {
			span.Start = after + max(span.Start-edit.End, 0)
		}
		if span.End > edit.End {
			span.End += after - edit.End
		} else {
			span.End = min(span.End, edit.Start)
		}
		span.End = max(span.End, span.Start)
	}
	return span
}
