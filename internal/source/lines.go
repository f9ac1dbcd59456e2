package source

import (
	"sort"
	"strings"
	"unicode/utf16"
)

// Position is a place as users count it: both numbers start at 1, and columns count UTF-16 units.
type Position struct {
	Line, Column int
}

// Lines converts between offsets and positions. A line ends at LF, CRLF or CR, as in editors;
// U+2028 and U+2029, which end a line in JavaScript, do not end one here.
type Lines struct {
	text   string
	starts []int
	marks  []mark // in long lines, so that a column is never counted from far away
}

type mark struct{ offset, column int }

// markDistance is about how many bytes lie between the marks of a line.
const markDistance = 512

// NewLines indexes text.
func NewLines(text string) *Lines {
	starts := []int{0}
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(text[i+1:], "\n") {
			starts = append(starts, i+1)
		}
	}
	lines := &Lines{text: text, starts: starts}
	for i, start := range starts {
		if end := lines.Start(i + 2); end-start > markDistance {
			lines.markLine(start, end)
		}
	}
	return lines
}

func (l *Lines) markLine(start, end int) {
	column, next := 1, markDistance
	for i, r := range l.text[start:end] {
		if i >= next {
			l.marks, next = append(l.marks, mark{start + i, column}), i+markDistance
		}
		column += utf16.RuneLen(r)
	}
}

// Count is the number of lines. Text that ends with a line end has an empty last line.
func (l *Lines) Count() int { return len(l.starts) }

// Start is the offset at which a line begins. Lines out of range clamp to the text's ends.
func (l *Lines) Start(line int) int {
	if line > len(l.starts) {
		return len(l.text)
	}
	return l.starts[max(line, 1)-1]
}

// Text is a line without its line end.
func (l *Lines) Text(line int) string {
	return strings.TrimRight(l.text[l.Start(line):l.Start(line+1)], "\r\n")
}

// Position converts an offset, clamped to the text.
func (l *Lines) Position(offset int) Position {
	offset = min(max(offset, 0), len(l.text))
	line := sort.SearchInts(l.starts, offset+1)
	from := mark{l.starts[line-1], 1}
	if after := sort.Search(len(l.marks), func(i int) bool { return l.marks[i].offset > offset }); after > 0 && l.marks[after-1].offset > from.offset {
		from = l.marks[after-1]
	}
	column := from.column
	for _, r := range l.text[from.offset:offset] {
		column += utf16.RuneLen(r)
	}
	return Position{line, column}
}

// Offset converts a position. A column past the end of its line clamps to that end.
func (l *Lines) Offset(at Position) int {
	text, column := l.Text(at.Line), 1
	for i, r := range text {
		if column >= at.Column {
			return l.Start(at.Line) + i
		}
		column += utf16.RuneLen(r)
	}
	return l.Start(at.Line) + len(text)
}
