package report

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/looplint/looplint/internal/terminal"
)

// excerpt is the first source line of a range, cut to a size that fits a terminal.
type excerpt struct {
	before, marked, after string
}

// The most characters that an excerpt shows before its range, and in all.
const (
	excerptLead = 60
	excerptSize = 120
)

func newExcerpt(line string, start, end int) excerpt {
	start = min(max(start, 0), len(line))
	end = min(max(end, start), len(line))
	before := []rune(strings.TrimLeft(line[max(start-8*excerptLead, 0):start], " \t"))
	if len(before) > excerptLead {
		before = append([]rune("…"), before[len(before)-excerptLead/2:]...)
	}
	room := excerptSize - len(before)
	e := excerpt{before: string(before)}
	var cut bool
	if e.marked, cut = shorten(line[start:end], room); !cut {
		e.after, _ = shorten(strings.TrimRight(line[end:], " \t"), room-len([]rune(e.marked)))
	}
	return e
}

func shorten(text string, characters int) (short string, cut bool) {
	for i := range text {
		if characters--; characters < 0 {
			return text[:i] + "…", true
		}
	}
	return text, false
}

// render returns the line as it is safe to print, and how many columns come before and in its range.
func (e excerpt) render() (line string, indent, width int) {
	before, marked := printable(e.before), printable(e.marked)
	return before + marked + printable(e.after), uniseg.StringWidth(before), max(uniseg.StringWidth(marked), 1)
}

func printable(text string) string { return strings.ReplaceAll(terminal.Safe(text), "\t", " ") }
