package rules

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// keepsOthersChanges reports whether a write builds on the state as it is after the last wait, and either gives back
// what its call took out before the wait, or copies the old value to another property.
func keepsOthersChanges(run *facts.Run, stale staleWrite, lastPause step) bool {
	read, write := stale.read, stale.write
	if facts.IsTested(read.Node) || !buildsOnFresh(run, lastPause, write) {
		return false
	}
	if key, isPart := strings.CutPrefix(read.Place.Path, write.Place.Path+"."); isPart && write.Last().Kind() == syntax.Object {
		key, _, _ = strings.Cut(key, ".")
		return key != "*" && spreadsAndKeeps(write.Last(), write.Child(0), key)
	}
	return takesOut(run, stale)
}

// buildsOnFresh reports whether a write adds to the state as it is after a wait.
func buildsOnFresh(run *facts.Run, pause, write step) bool {
	isFresh := func(s step) bool { return s.Place == write.Place && pause.Precedes(s) }
	isUpdate := write.Op() == "+=" || write.Op() == "-=" || write.Method() == "push" || write.Method() == "unshift"
	return !facts.Suspends(write.Node) && (isUpdate || slices.ContainsFunc(run.Inside(write.With(write.Last()), facts.Read), isFresh))
}

// takesOut reports whether a call removes what it has read from the state before it waits.
func takesOut(run *facts.Run, stale staleWrite) bool {
	read, write := stale.read, stale.write
	return slices.ContainsFunc(run.Before(stale.pause), func(s step) bool {
		return s.Does == facts.Write && s.Place == write.Place && read.Place.Overlaps(s.Place) && read.Precedes(s) && s.Dominates(stale.pause) && !run.PausesBetween(read, s) &&
			(empties(s) || sign(s)*sign(write) < 0)
	})
}

// empties reports whether a step takes items out of a place, or swaps its value for another.
func empties(s step) bool { return s.Change == facts.Drain || s.Change == facts.Replace }

// sign is 1 for a write that adds to a number, -1 for one that subtracts, and 0 for any other.
func sign(write step) int {
	switch write.Operator() {
	case "+", "++":
		return 1
	case "-", "--":
		return -1
	}
	return 0
}

// spreadsAndKeeps recognises `{ ...state, other: value }`, where nothing after the spread can replace a key.
func spreadsAndKeeps(object, state Node, key string) bool {
	for position, property := range object.Children() {
		if position > 0 && (property.Name() == "" || property.Name() == key) {
			return false
		}
	}
	return object.Child(0).Kind() == syntax.Spread && object.Child(0).Child(0).Alike(state)
}
