package explain

import (
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/looplint/looplint/internal/source"
	"github.com/looplint/looplint/internal/terminal"
	"github.com/looplint/looplint/internal/trace"
)

// The columns of the table of steps, before the output.
const (
	turnColumn = iota
	phaseColumn
	queueColumn
	placeColumn
	codeColumn
	columns
)

var columnTitles = cells{"turn", "phase", "queue", "line", "scheduled by"}

const (
	defaultWidth = 100
	leastCode    = 20
	leastOutput  = 24
	gap          = "  "
)

type cells [columns]string

// table lays out steps, with the same columns in every part of a text.
type table struct {
	options Options
	files   fs.FS
	lines   map[string]*source.Lines
	widths  [columns]int
}

func (t *table) cells(r row) cells {
	turn := strconv.Itoa(r.Turn)
	if r.Turn == turnVaries {
		turn = "?"
	} else if r.lastTurn > r.Turn {
		turn += "–" + strconv.Itoa(r.lastTurn)
	}
	if r.Queue == "main" {
		return cells{turn, r.Phase, r.Queue, "", terminal.Safe(t.options.name(t.options.File))}
	}
	if r.API == "module" {
		return cells{turn, r.Phase, r.Queue, "", terminal.Safe(t.options.name(r.File)) + ", an ES module"}
	}
	if r.File == "" {
		return cells{turn, r.Phase, r.Queue, "", "Node itself: " + terminal.Safe(r.API)}
	}
	code := t.code(r.Task)
	// One call can start several operations, such as a connection and the reads from it.
	if verb := r.API[strings.LastIndexByte(r.API, '.')+1:]; r.Queue == "io" && !strings.Contains(code, verb) {
		code = terminal.Safe(r.API) + ": " + code
	}
	return cells{turn, r.Phase, r.Queue, t.place(r.Site), code}
}

// place is a line number, after the file's name unless that is the entry point.
func (t *table) place(site trace.Site) string {
	switch site.File {
	case "":
		return ""
	case t.options.File:
		return strconv.Itoa(site.Line)
	}
	return fmt.Sprintf("%s:%d", terminal.Safe(t.options.name(site.File)), site.Line)
}

// code is the source from the call that scheduled a task to the end of its line.
func (t *table) code(task trace.Task) string {
	lines := t.linesOf(task.File)
	start := lines.Offset(source.Position{Line: task.Line, Column: task.Column}) - lines.Start(task.Line)
	line := lines.Text(task.Line)
	if start >= len(line) {
		return terminal.Safe(task.API)
	}
	if strings.HasSuffix(line[:start], ".") {
		start--
	}
	const plenty = 400 // bytes; a minified file has very long lines
	excerpt := strings.ToValidUTF8(line[start:min(len(line), start+plenty)], "")
	return terminal.Safe(strings.Join(strings.Fields(excerpt), " "))
}

func (t *table) linesOf(file string) *source.Lines {
	if t.lines[file] == nil {
		t.lines[file] = source.NewLines(sourceOf(t.files, file))
	}
	return t.lines[file]
}

// measure sets the columns' widths, giving the source what the output leaves.
func (t *table) measure(rows []row) {
	output := 0
	widen := func(c cells) {
		for i, cell := range c {
			t.widths[i] = max(t.widths[i], uniseg.StringWidth(cell))
		}
	}
	widen(columnTitles)
	for _, r := range rows {
		if r.note == "" {
			widen(t.cells(r))
		}
		for _, line := range r.Stdout {
			output = max(output, uniseg.StringWidth(line))
		}
	}
	room := t.options.Width - (columns+2)*len(gap) - min(output, leastOutput)
	for _, width := range t.widths[:codeColumn] {
		room -= width
	}
	t.widths[codeColumn] = min(t.widths[codeColumn], max(room, leastCode))
}

// line pads cells and paints them.
func (t *table) line(c cells, styles [columns]style) string {
	line := ""
	for i, cell := range c {
		cell = clip(cell, t.widths[i])
		padding := strings.Repeat(" ", t.widths[i]-uniseg.StringWidth(cell))
		if cell = styles[i].paint(cell, t.options); i == turnColumn || i == placeColumn {
			line += gap + padding + cell
		} else {
			line += gap + cell + padding
		}
	}
	return line + " " + faint.paint("│", t.options) + " "
}

func (t *table) heading() string {
	return t.line(columnTitles, [columns]style{faint, faint, faint, faint, faint}) + faint.paint("output", t.options)
}

// render gives the lines of one row.
func (t *table) render(r row) []string {
	if r.note != "" {
		return []string{gap + gap + faint.paint(r.note, t.options)}
	}
	output := foldLines(r.Stdout)
	if len(output) == 0 {
		output = []string{""}
	}
	lines := make([]string, len(output))
	for i, text := range output {
		c := cells{}
		if i == 0 {
			c = t.cells(r)
		}
		lines[i] = t.line(c, [columns]style{queueColumn: queueStyles[r.Queue], placeColumn: faint}) + bold.paint(terminal.Safe(text), t.options)
	}
	if last := len(lines) - 1; r.times > 1 {
		if output[last] != "" {
			lines[last] += gap
		}
		lines[last] += yellow.paint("× "+thousands(r.times), t.options)
	}
	return lines
}

// clip shortens text to a width, without splitting a character.
func clip(text string, width int) string {
	if uniseg.StringWidth(text) <= width {
		return text
	}
	end, used := 0, 0
	for graphemes := uniseg.NewGraphemes(text); graphemes.Next(); {
		if used += graphemes.Width(); used >= width {
			break
		}
		_, end = graphemes.Positions()
	}
	return text[:end] + "…"
}

// style is the parameter of a terminal's SGR sequence.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	yellow style = "33"
)

var queueStyles = map[string]style{
	"tick": "31", "microtask": "35", "timer": yellow, "immediate": "32", "io": "34", "pending": "34", "close": "36",
}

func (s style) paint(text string, options Options) string {
	if !options.Color || s == "" || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}
