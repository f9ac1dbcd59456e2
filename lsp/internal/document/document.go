// Package document holds the text of an editor's buffer. It is the one place where the protocol's
// positions and looplint's byte offsets are converted.
package document

import (
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"go.lsp.dev/protocol"

	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/source"
)

// Document is one version of a text. It never changes, so it can be shared without a lock.
type Document struct {
	buffer   string // as the editor has it, perhaps with a byte order mark, which offsets do not count
	lines    *source.Lines
	encoding protocol.PositionEncodingKind
}

// New returns a document whose columns count UTF-8 or UTF-16 units.
func New(text string, encoding protocol.PositionEncodingKind) *Document {
	return &Document{text, source.NewLines(text), encoding}
}

// Text is the text that offsets point into.
func (d *Document) Text() string { return strings.TrimPrefix(d.buffer, "\ufeff") }

func (d *Document) markSize() int { return len(d.buffer) - len(d.Text()) }

// Offset converts a position. One past the end of its line, or of the text, clamps to that end.
func (d *Document) Offset(at protocol.Position) int {
	return max(d.index(at)-d.markSize(), 0)
}

// index is a position's place in the buffer, always between two characters.
func (d *Document) index(at protocol.Position) int {
	line, column := int(at.Line)+1, int(at.Character)
	if d.encoding != protocol.PositionEncodingKindUTF8 {
		return d.lines.Offset(source.Position{Line: line, Column: column + 1})
	}
	text := d.lines.Text(line)
	for column < len(text) && !utf8.RuneStart(text[column]) {
		column++
	}
	return d.lines.Start(line) + min(column, len(text))
}

// Position converts an offset, clamped to the text.
func (d *Document) Position(offset int) protocol.Position {
	index := min(max(offset, 0)+d.markSize(), len(d.buffer))
	at := d.lines.Position(index)
	column := at.Column - 1
	if d.encoding == protocol.PositionEncodingKindUTF8 {
		column = index - d.lines.Start(at.Line)
	}
	return protocol.Position{Line: uint32(at.Line - 1), Character: uint32(column)}
}

// OffsetOf converts a position as looplint's reports give it.
func (d *Document) OffsetOf(at source.Position) int {
	if at.Line == 1 && d.markSize() > 0 {
		at.Column++
	}
	return max(d.lines.Offset(at)-d.markSize(), 0)
}

// Range converts a span.
func (d *Document) Range(span finding.Span) protocol.Range {
	return protocol.Range{Start: d.Position(span.Start), End: d.Position(span.End)}
}

// TextEdit converts an edit, and gives it the document's line ends.
func (d *Document) TextEdit(edit finding.Edit) protocol.TextEdit {
	lineEnd := d.buffer[len(d.lines.Text(1)):d.lines.Start(2)]
	if lineEnd != "" {
		edit.Text = strings.NewReplacer("\r\n", lineEnd, "\n", lineEnd).Replace(edit.Text)
	}
	return protocol.TextEdit{Range: d.Range(edit.Span), NewText: edit.Text}
}

// Apply returns the document after a change, and how the change moved the text.
func (d *Document) Apply(change protocol.TextDocumentContentChangeEvent) (*Document, Shift) {
	switch change := change.(type) {
	case *protocol.TextDocumentContentChangePartial:
		from, to := d.index(change.Range.Start), d.index(change.Range.End)
		from, to = min(from, to), max(from, to)
		next := New(d.buffer[:from]+change.Text+d.buffer[to:], d.encoding)
		return next, Shift{{Start: max(from-d.markSize(), 0), End: max(to-d.markSize(), 0), New: change.Text}}
	case *protocol.TextDocumentContentChangeWholeDocument:
		next := New(change.Text, d.encoding)
		return next, udiff.Strings(d.Text(), next.Text())
	}
	return d, nil
}
