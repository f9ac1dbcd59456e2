package document

import (
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/source"
)

const (
	inUTF8  = protocol.PositionEncodingKindUTF8
	inUTF16 = protocol.PositionEncodingKindUTF16
)

func at(line, character uint32) protocol.Position {
	return protocol.Position{Line: line, Character: character}
}

func replace(from, to protocol.Position, text string) protocol.TextDocumentContentChangeEvent {
	return &protocol.TextDocumentContentChangePartial{Range: protocol.Range{Start: from, End: to}, Text: text}
}

func TestOffsetClamps(t *testing.T) {
	const text = "a😀b\r\nc\u2028d\re"
	for _, test := range []struct {
		encoding protocol.PositionEncodingKind
		at       protocol.Position
		rest     string
	}{
		{inUTF16, at(0, 3), "b\r\nc\u2028d\re"},
		{inUTF8, at(0, 5), "b\r\nc\u2028d\re"},
		{inUTF16, at(0, 2), "b\r\nc\u2028d\re"},
		{inUTF8, at(0, 2), "b\r\nc\u2028d\re"},
		{inUTF16, at(0, 99), "\r\nc\u2028d\re"},
		{inUTF8, at(0, 99), "\r\nc\u2028d\re"},
		{inUTF16, at(1, 2), "d\re"},
		{inUTF16, at(2, 0), "e"},
		{inUTF16, at(3, 0), ""},
		{inUTF8, at(1<<32-1, 1<<32-1), ""},
	} {
		if rest := text[New(text, test.encoding).Offset(test.at):]; rest != test.rest {
			t.Errorf("%s %v is before %q, want %q", test.encoding, test.at, rest, test.rest)
		}
	}
}

func TestByteOrderMarkIsAColumnButNoOffset(t *testing.T) {
	d := New("\ufeffab\ncd", inUTF16)
	if d.Text() != "ab\ncd" || d.Position(1) != at(0, 2) || d.Offset(at(1, 1)) != 4 {
		t.Errorf("text %q, b at %v, d at %d", d.Text(), d.Position(1), d.Offset(at(1, 1)))
	}
	if offset := d.OffsetOf(source.Position{Line: 1, Column: 2}); offset != 1 {
		t.Errorf("1:2 is offset %d, want 1", offset)
	}
}

func TestEditsTakeTheDocumentsLineEnds(t *testing.T) {
	for text, want := range map[string]string{"a\r\nb": "x\r\ny\r\n", "a\nb": "x\ny\n", "a\rb": "x\ry\r", "a": "x\ny\n"} {
		if got := New(text, inUTF16).TextEdit(finding.Edit{Text: "x\ny\n"}).NewText; got != want {
			t.Errorf("in %q the edit is %q, want %q", text, got, want)
		}
	}
}

func TestSpansMoveWithTheirText(t *testing.T) {
	before := New("one two() three", inUTF16)
	for _, test := range []struct {
		change protocol.TextDocumentContentChangeEvent
		want   string
	}{
		{replace(at(0, 0), at(0, 3), "😀\n"), "two()"},
		{replace(at(0, 4), at(0, 4), "new "), "two()"},
		{replace(at(0, 9), at(0, 9), ".then"), "two()"},
		{replace(at(0, 8), at(0, 8), "x, "), "two(x, )"},
		{replace(at(0, 2), at(0, 5), "-"), "wo()"},
		{replace(at(0, 12), at(0, 7), "-"), "two"},
		{replace(at(0, 3), at(0, 10), "-"), ""},
		{&protocol.TextDocumentContentChangeWholeDocument{Text: "1; one two() three; 4"}, "two()"},
	} {
		after, shift := before.Apply(test.change)
		span := shift.Move(finding.Span{Start: 4, End: 9})
		if got := after.Text()[span.Start:span.End]; got != test.want {
			t.Errorf("in %q the span holds %q, want %q", after.Text(), got, test.want)
		}
	}
}

// positionOf counts the way the specification words it, with none of the document's code.
func positionOf(before string, encoding protocol.PositionEncodingKind) protocol.Position {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(before), "\n")
	last := lines[len(lines)-1]
	if encoding == inUTF8 {
		return at(uint32(len(lines)-1), uint32(len(last)))
	}
	return at(uint32(len(lines)-1), uint32(len(utf16.Encode([]rune(last)))))
}

func FuzzPositions(f *testing.F) {
	f.Add("a😀", "b\r\nc", "é\n", uint32(0), uint32(2))
	f.Add("\ufeffa\r", "\rb\u2028", "\r", uint32(7), uint32(99))
	f.Add("", "", "", uint32(0), uint32(0))
	f.Fuzz(func(t *testing.T, before, after, typed string, line, character uint32) {
		insideLineEnd := strings.HasSuffix(before, "\r") && strings.HasPrefix(after, "\n")
		insideMark := before == "" && strings.HasPrefix(after, "\ufeff")
		if !utf8.ValidString(before) || !utf8.ValidString(after) || insideLineEnd || insideMark {
			t.Skip()
		}
		for _, encoding := range []protocol.PositionEncodingKind{inUTF8, inUTF16} {
			d, position := New(before+after, encoding), positionOf(before, encoding)
			offset := len(d.Text()) - len(after)
			if d.Position(offset) != position || d.Offset(position) != offset {
				t.Fatalf("%s: offset %d gives %v, and %v gives %d", encoding, offset, d.Position(offset), position, d.Offset(position))
			}
			if next, _ := d.Apply(replace(position, position, typed)); next.buffer != before+typed+after {
				t.Fatalf("%s: typing gave %q", encoding, next.buffer)
			}
			if next, _ := d.Apply(replace(at(line, character), position, "")); !utf8.ValidString(next.buffer) {
				t.Fatalf("%s: deleting split a character: %q", encoding, next.buffer)
			}
		}
	})
}
