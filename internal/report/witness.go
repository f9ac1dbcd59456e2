package report

import (
	"fmt"
	"io/fs"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/looplint/looplint/internal/finding"
)

// Witness lays out the runs of a witness as plain lines, under its summary.
func Witness(w *finding.Witness, files fs.FS) []string {
	if w == nil {
		return nil
	}
	locator := Locator{Files: files}
	return append([]string{printable(w.Summary)}, runLines(locator.evidence(w).Runs, "", 80)...)
}

// runLines puts two runs side by side when they fit in width, and otherwise one below the other.
// Places in the file called here are given by their line alone.
func runLines(runs []Run, here string, width int) (lines []string) {
	if len(runs) == 1 {
		return column(runs[0], here)
	}
	var columns [][]string
	for i, run := range runs {
		body := []string{fmt.Sprintf("run %d", i+1)}
		for _, line := range column(run, here) {
			body = append(body, "  "+line)
		}
		columns = append(columns, body)
		lines = append(lines, body...)
	}
	const divider = "  │ "
	if len(columns) != 2 || widest(columns[0])+uniseg.StringWidth(divider)+widest(columns[1]) > width {
		return lines
	}
	lines = make([]string, max(len(columns[0]), len(columns[1])))
	for i := range lines {
		left, right := rowOf(columns[0], i), rowOf(columns[1], i)
		lines[i] = strings.TrimRight(padded(left, widest(columns[0]))+divider+right, " ")
	}
	return lines
}

func column(run Run, here string) (lines []string) {
	places := make([]string, len(run.Moments))
	for i, moment := range run.Moments {
		switch moment.File {
		case "":
		case here:
			places[i] = fmt.Sprintf("line %d  ", moment.Line)
		default:
			places[i] = fmt.Sprintf("%s:%d  ", printable(moment.File), moment.Line)
		}
	}
	for i, moment := range run.Moments {
		lines = append(lines, padded(places[i], widest(places))+printable(moment.Message))
	}
	if run.Result != "" {
		lines = append(lines, "=> "+printable(run.Result))
	}
	return lines
}

func rowOf(lines []string, i int) string {
	if i < len(lines) {
		return lines[i]
	}
	return ""
}

func widest(lines []string) (width int) {
	for _, line := range lines {
		width = max(width, uniseg.StringWidth(line))
	}
	return width
}

func padded(text string, width int) string {
	return text + strings.Repeat(" ", width-uniseg.StringWidth(text))
}
