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
}

// NewLines indexes text.
func NewLines(text string) *Lines {
	starts := []int{0}
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(text[i+1:], "\n") {
			starts = append(starts, i+1)
		}
	}
	return &Lines{text, starts}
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
	column := 1
	for _, r := range l.text[l.starts[line-1]:offset] {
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
