package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Timeouts names the timers that fire once.
var Timeouts = []string{"timers.setTimeout", "timers.promises.setTimeout", "timers.promises.scheduler.wait"}

// DelayOf is the argument that gives a timer its delay. It is empty where that is left out.
func DelayOf(timer Call) Expr {
	if timer.Takes == FirstArg {
		return timer.With(timer.Arg(1))
	}
	return timer.With(timer.Arg(0))
}

// Delay is a timer's delay in milliseconds, if that is constant and no test on the way to the timer rules it out.
func (f *Facts) Delay(timer Call) (float64, bool) {
	delay := DelayOf(timer)
	ms, known := f.Number(delay)
	if len(f.Values(delay)) == 0 {
		known = !f.isOnlyPassedRound(delay, map[Node]bool{})
	}
	return ms, known && (ms != 0 || !f.isAboveZero(delay, maxHops))
}

// isAboveZero reports whether a variable is used, or passed on, only behind a test that 0 fails.
func (f *Facts) isAboveZero(e Expr, depth int) bool {
	if depth == 0 || !e.Is(syntax.Ident, syntax.Member) {
		return false
	}
	for use := e.Node; use.Exists(); use = use.Func() {
		if slices.ContainsFunc(f.GuardsWithin(At(use), Node{}), func(guard Guard) bool {
			return !guard.Inexact && f.failsAtZero(guard.Node, guard.Holds, e.Node)
		}) {
			return true
		}
	}
	return f.isAboveZero(Definition(e), depth-1)
}

// failsAtZero reports whether a test cannot come out a given way while a variable is 0.
func (f *Facts) failsAtZero(test Node, holds bool, variable Node) bool {
	isVariable := func(n Node) bool { return n.Alike(variable) && f.SamePath(At(n), At(variable)) }
	left, right := test.Child(0), test.Child(1)
	switch op := test.Op(); {
	case op == "!":
		return f.failsAtZero(left, !holds, variable)
	case op == "&&" && holds, op == "||" && !holds:
		return f.failsAtZero(left, holds, variable) || f.failsAtZero(right, holds, variable)
	case right.Kind() == syntax.Number && isVariable(left):
		n := right.Number()
		atZero, compares := map[string]bool{">": 0 > n, ">=": 0 >= n, "<": 0 < n, "<=": 0 <= n, "==": n == 0, "===": n == 0, "!=": n != 0, "!==": n != 0}[op]
		return compares && atZero != holds
	}
	return holds && isVariable(test)
}

// isOnlyPassedRound reports whether a parameter gets nothing but itself from the calls in sight, as in a recursive
// function that only code outside the project starts.
func (f *Facts) isOnlyPassedRound(e Expr, seen map[Node]bool) bool {
	e = Original(e)
	param := Param(e.Node)
	if _, known := e.Frame.scope(param.Parent()).argument(param); known || !param.Exists() {
		return false
	}
	if seen[param] {
		return true
	}
	seen[param] = true
	return !slices.ContainsFunc(f.Links(param.Parent()), func(link Link) bool {
		arg, _ := f.enterLink(link, nil).argument(param)
		return !f.isOnlyPassedRound(arg, seen)
	})
}
