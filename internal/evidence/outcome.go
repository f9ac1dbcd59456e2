package evidence

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/looplint/looplint/internal/finding"
)

// Aspect is one part of what a run leaves behind. It lists that part as values whose texts
// describe themselves.
type Aspect func(*Run) []Value

// Differ returns the first thing that two runs leave differently, in words for each.
func Differ(a, b *Run, aspects ...Aspect) (inA, inB string, differ bool) {
	// A crash in both may come of what is missing or made up, and not of the program.
	cutAlike := a.First(Is(Crashed)) != nil && Ending(a)[0].Key == Ending(b)[0].Key && (a.Lacks != 0 || len(a.Assumptions) > 0)
	for _, aspect := range aspects {
		ofA, ofB := aspect(a), aspect(b)
		if cutAlike && (isPartOf(ofA, ofB) || isPartOf(ofB, ofA)) {
			continue // that tells only how far each got
		}
		for i := range max(len(ofA), len(ofB)) {
			if x, y := nth(ofA, i), nth(ofB, i); x.Key != y.Key {
				if x.Text == y.Text {
					y.Text += ", with other contents"
				}
				return x.Text, y.Text, true
			}
		}
	}
	return "", "", false
}

// isPartOf reports whether the whole has all of the part's values, in their order.
func isPartOf(part, whole []Value) bool {
	for _, value := range whole {
		if len(part) > 0 && part[0].Key == value.Key {
			part = part[1:]
		}
	}
	return len(part) == 0
}

func nth(values []Value, i int) Value {
	if i < len(values) {
		return values[i]
	}
	return Value{Text: "does nothing in its place"}
}

func described(format string, value Value) Value {
	return Value{"=" + value.Key, fmt.Sprintf(format, value.Text)}
}

// Output is what the run printed, in order.
func Output(r *Run) (lines []Value) {
	for i, line := range r.Lines {
		lines = append(lines, described(fmt.Sprintf("prints %%s as line %d", i+1), line))
	}
	return lines
}

// OutputInAnyOrder is what the run printed, where the order of the lines does not count.
func OutputInAnyOrder(r *Run) (lines []Value) {
	for _, line := range r.Lines {
		lines = append(lines, described("prints %s", line))
	}
	// Blank lines come last, as they tell least about a difference.
	rank := func(line Value) string { return strings.Replace(line.Key, `=""`, "~", 1) }
	slices.SortStableFunc(lines, func(a, b Value) int { return cmp.Compare(rank(a), rank(b)) })
	return lines
}

// Ending is the exception that ended the run, if one did.
func Ending(r *Run) []Value {
	if crash := r.Last(Is(Crashed)); crash != nil {
		return []Value{described("crashes with %s", crash.Value)}
	}
	return []Value{{Text: "does not crash"}}
}

// ExitCode is the status with which the run ended, if it did.
func ExitCode(r *Run) []Value {
	if r.Order.Exit == nil {
		return nil
	}
	code := strconv.Itoa(*r.Order.Exit)
	return []Value{described("exits with code %s", Value{code, code})}
}

// Files is what the run wrote. A run that crashed has none, as they would tell only how far it got.
func Files(r *Run) (files []Value) {
	if r.First(Is(Crashed)) != nil {
		return nil
	}
	for _, file := range r.Files {
		files = append(files, Value{file.Path.Key + file.Digest, file.describe()})
	}
	return files
}

// Answers is what each input got back.
func Answers(r *Run) (answers []Value) {
	events := r.All(Is(Answered))
	slices.SortStableFunc(events, func(a, b *Event) int { return a.Subject - b.Subject })
	for _, event := range events {
		answers = append(answers, described("answers "+event.Name+" with %s", event.Value))
	}
	return answers
}

// FinalState is the shared state at the end.
func FinalState(r *Run) (states []Value) {
	for event := range r.Each(Is(Final)) {
		states = append(states, described("leaves %s", event.Value))
	}
	return states
}

// Readings is what the reads of shared state saw, leaving out those that only serve to update it.
func Readings(r *Run) (readings []Value) {
	writes := r.All(Is(Reached, finding.Write))
	reads := r.All(Is(Reached, finding.Read).And(func(read *Event) bool {
		return !slices.ContainsFunc(writes, func(write *Event) bool { return Covers(write.At, read.At) })
	}))
	slices.SortStableFunc(reads, func(a, b *Event) int { return a.Mark - b.Mark })
	for _, read := range reads {
		readings = append(readings, described("reads %s", read.Value))
	}
	return readings
}

// Covers reports whether one span lies within another.
func Covers(outer, inner finding.Span) bool {
	return outer.File == inner.File && outer.Start <= inner.Start && inner.End <= outer.End
}
