package facts

import (
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// What a write makes of a condition that reads the same place.

// After reports whether a write leaves what a guard asks of one of its reads, and whether it asks anything of it.
func (g Guard) After(write, read Step) (isMet, asks bool) {
	n, found := g.needOf(read)
	stored := write.Stored()
	switch {
	case !found:
		return false, false
	case n.literal.Exists() && n.subject.Op() != "typeof":
		asks = write.Change == Replace && IsScalar(stored)
		return asks && n.holds == n.literal.Alike(stored), asks
	}
	empties := write.Change == Drain || write.Change == Replace && isFalsy(stored) && (!IsEquality(n.subject) || stored.Kind() == syntax.Nullish)
	isRead := func(e Node) bool { return e == read.Node || e.Method() == "has" && e.Receiver() == read.Node }
	if isRead(Guard{Expr: At(n.subject), Holds: n.holds}.Absent()) {
		return empties, true
	}
	if isRead(Guard{Expr: At(n.subject), Holds: !n.holds}.Absent()) {
		return !empties, true
	}
	return false, false
}

// isCountedTo reports whether a guard waits for a count to be complete, and a write takes it one step nearer.
func (g Guard) isCountedTo(write, read Step) bool {
	n, found := g.needOf(read)
	if !found {
		return false
	}
	countsDown := write.Change == Count && strings.HasPrefix(write.Operator(), "-")
	goal, isReached := n.literal, n.holds
	switch op := n.subject.Op(); {
	case goal.Exists():
	case op == "<", op == ">", op == "!=", op == "!==":
		goal, isReached = n.subject.Child(1), !n.holds
	case op == "<=", op == ">=", op == "==", op == "===":
		goal = n.subject.Child(1)
	default:
		return !n.holds && countsDown
	}
	if !isReached || IsScalar(goal) && goal.Kind() != syntax.Number {
		return false
	}
	if write.Change == Drain || countsDown {
		return isFalsy(goal)
	}
	return (write.Change != Replace || write.Place.Path != read.Place.Path) && (goal.Kind() != syntax.Number || goal.Number() > 1)
}

// needOf finds the part of a guard that holds a read, in a predicate if it asks one.
func (g Guard) needOf(read Step) (need, bool) {
	if g.Inexact || !read.Frame.Within(g.Frame) {
		return need{}, false
	}
	for _, n := range appendNeeds(nil, g.Node, g.Holds, maxHops) {
		if !n.subject.Contains(read.In(g.Frame)) {
			continue
		}
		if read.Frame == g.Frame {
			return n, true
		}
		predicate := read.Frame
		for predicate.Caller != g.Frame {
			predicate = predicate.Caller
		}
		test := Expr{soleResult(predicate.Func), predicate}
		return Guard{Expr: test, Holds: n.holds, Inexact: n.literal.Exists() || n.subject != predicate.Call}.needOf(read)
	}
	return need{}, false
}
