package rules

import (
	"github.com/looplint/looplint/internal/finding"
)

// unsafeFix is a remedy that can change what correct code does, such as one that moves a callback
// to another queue.
func unsafeFix(title string, edits ...finding.Edit) *finding.Fix {
	return &finding.Fix{Title: title, Edits: edits}
}

func replace(n Node, text string) finding.Edit { return finding.Edit{Span: n.Span(), Text: text} }
