package facts

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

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

// IsChecked reports whether a condition looks at the variables of an expression ahead of a use, or of a call
// that leads to one, so that it may never have some of its values there.
func (f *Facts) IsChecked(e Expr, use Node) bool { return f.isChecked(e, use, maxHops) }

func (f *Facts) isChecked(e Expr, use Node, depth int) bool {
	for result := range only(f.Call(e).Funcs).Returns() {
		if depth > 0 && f.isChecked(At(result), result.Parent(), depth-1) {
			return true
		}
	}
	for operand := range e.Own(syntax.Ident, syntax.Member) {
		if operand.Parent().Kind() == syntax.Member && e.Contains(operand.Parent()) {
			continue
		}
		if f.isLimitedBefore(operand, use) || operand.Kind() == syntax.Member && f.isLimitedByMethod(operand, use) {
			return true
		}
		if definition := Definition(e.With(operand)); depth > 0 && definition.Exists() && f.isChecked(definition, definition.Parent(), depth-1) {
			return true
		}
	}
	return false
}

// isLimitedBefore looks for such a test of a variable in the function of a use, and in those around it.
func (f *Facts) isLimitedBefore(variable, use Node) bool {
	place := f.Place(At(variable))
	for ; use.Func().Exists(); use = use.Func() {
		for _, other := range slices.Backward(f.limited.find(use.Func(), variable.Name(), f.isLimitedHere)) {
			if other.Before(use) && f.Place(At(other)).Overlaps(place) {
				return true
			}
		}
	}
	return false
}

// isLimitedHere reports whether a value is tested where it stands, or is passed to a helper that tests it and throws.
func (f *Facts) isLimitedHere(value Node) bool {
	if limits(value) {
		return true
	}
	if value.PassedTo().Parent().Kind() != syntax.Statement {
		return false
	}
	for use := range f.TakenAs(value).Reads() {
		if limits(use) && f.mayThrowOn(use) {
			return true
		}
	}
	return false
}

// mayThrowOn reports whether a test is asserted, or comes before a throw in its function.
func (f *Facts) mayThrowOn(test Node) bool {
	for n := range test.Func().Own(syntax.Throw, syntax.Call) {
		if n.Kind() == syntax.Throw && test.Before(n) || n.Contains(test) && strings.HasPrefix(f.Value(At(n.Callee())).Name, "assert") {
			return true
		}
	}
	return false
}

// isLimitedByMethod looks for one in the getters and methods that the conditions of a use ask.
func (f *Facts) isLimitedByMethod(field, use Node) bool {
	for _, guard := range f.GuardsWithin(At(use), Node{}) {
		for part := range guard.Own(syntax.Member, syntax.Call) {
			if answer := f.Value(At(part)).Node; answer.Parent().Kind() == syntax.Return && f.isLimitedBefore(field, answer.Parent()) {
				return true
			}
		}
	}
	return false
}

var (
	comparisons = strings.Fields("< <= > >= == === != !==")
	equalities  = strings.Fields("== === != !==")
	finiteTests = strings.Fields("isFinite isInteger isSafeInteger")
)

// limits reports whether a value is tested in a way that can rule out large numbers. Testing that it
// is there at all, or above zero, cannot.
func limits(value Node) bool {
	parent := value.Parent()
	switch parent.Kind() {
	case syntax.Switch:
		return true
	case syntax.Binary:
		return !slices.ContainsFunc([]Node{parent.Child(0), parent.Child(1)}, func(side Node) bool {
			return side.Kind() == syntax.Nullish || side.Kind() == syntax.Number && side.Number() == 0
		}) && (IsTested(value) || slices.Contains(comparisons, parent.Op()))
	}
	return value.PassedTo().Exists() && (IsTested(value) || slices.Contains(finiteTests, parent.Callee().Name()))
}
