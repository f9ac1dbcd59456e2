package explain

import (
	"fmt"
	"slices"
)

const (
	longestPeriod = 6 // of a repeating group of steps
	fewestAlike   = 4 // repeats that print the same and are folded into one
	fewestVaried  = 9 // repeats that print different things and are cut down to their ends
	keptAtStart   = 3
	mostLines     = 30 // of one step's output
)

// row is a line of the table of steps: a step, or a note in place of many.
type row struct {
	step
	lastTurn int
	times    int
	note     string
}

// fold turns steps into rows, with long repeats shortened.
func fold(steps []step) (rows []row) {
	for len(steps) > 0 {
		period, times := repetition(steps, sameStep)
		variedPeriod, variedTimes := repetition(steps, sameCallback)
		switch {
		case times >= fewestAlike && 2*period*times >= variedPeriod*variedTimes:
			rows = append(rows, multiplied(steps[:period*times], period)...)
		case variedTimes >= fewestVaried:
			period, times = variedPeriod, variedTimes
			rows = append(rows, abridged(steps[:period*times], period)...)
		default:
			period, times = 1, 1
			rows = append(rows, multiplied(steps[:1], 1)...)
		}
		steps = steps[period*times:]
	}
	return rows
}

// repetition finds the group at the start of steps whose repeats cover the most of them.
func repetition(steps []step, alike func(a, b step) bool) (period, times int) {
	period, times = 1, 1
	for p := 1; p <= longestPeriod; p++ {
		end := p
		for end < len(steps) && alike(steps[end], steps[end-p]) {
			end++
		}
		if n := end / p; n > 1 && n*p > period*times {
			period, times = p, n
		}
	}
	return period, times
}

func multiplied(steps []step, period int) (rows []row) {
	for i, s := range steps[:period] {
		last := steps[len(steps)-period+i]
		rows = append(rows, row{step: s, lastTurn: last.Turn, times: len(steps) / period * max(s.Repeat, 1)})
	}
	return rows
}

func abridged(steps []step, period int) []row {
	head, tail := steps[:keptAtStart*period], steps[len(steps)-period:]
	left, lines := 0, 0
	for _, s := range steps[len(head) : len(steps)-len(tail)] {
		left, lines = left+max(s.Repeat, 1), lines+len(s.Stdout)
	}
	note := row{note: fmt.Sprintf("… × %s more like these, printing %s", thousands(left), count(lines, "line"))}
	return slices.Concat(multiplied(head, len(head)), []row{note}, multiplied(tail, period))
}

// foldLines shortens a step's output in the same ways.
func foldLines(lines []string) (folded []string) {
	for len(lines) > 0 {
		times := 1
		for times < len(lines) && lines[times] == lines[0] {
			times++
		}
		if times < fewestAlike {
			folded, times = append(folded, lines[0]), 1
		} else {
			folded = append(folded, lines[0]+"  × "+thousands(times))
		}
		lines = lines[times:]
	}
	if len(folded) <= mostLines {
		return folded
	}
	const keptAtEnd = 5
	kept := mostLines - keptAtEnd - 1
	note := "… " + count(len(folded)-kept-keptAtEnd, "more line")
	return slices.Concat(folded[:kept], []string{note}, folded[len(folded)-keptAtEnd:])
}
