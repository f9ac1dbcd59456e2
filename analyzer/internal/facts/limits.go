package facts

import (
	"math"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// The tests and clamps that may keep a number from being too large.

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
		if f.isLimitedBefore(operand, use) || f.isLimitedByPredicate(operand, use) {
			return true
		}
		if depth > 0 && f.isCheckedAtSource(e.With(operand), use, depth-1) {
			return true
		}
	}
	return false
}

// isCheckedAtSource looks at the value that an operand was given. In the function of the use, a test may follow the copy.
func (f *Facts) isCheckedAtSource(operand Expr, use Node, depth int) bool {
	sources := f.sources(operand)
	if slices.ContainsFunc(sources, func(s Expr) bool { return s.Func() != use.Func() && f.isLimitedWhereStored(s.Node) }) {
		return true
	}
	source := f.greatest(sources)
	if source.Func() != use.Func() || !source.Before(use) {
		use = source.Parent()
	}
	return source.Exists() && f.isChecked(source, use, depth)
}

// isLimitedWhereStored reports whether the function that assigns a value also tests the target or cuts it down.
// A test for equality ahead of the assignment only asks whether there is a change.
func (f *Facts) isLimitedWhereStored(value Node) bool {
	assign, target := value.Parent(), value.Parent().Child(0)
	return assign.Kind() == syntax.Assign && slices.ContainsFunc(f.limited.find(assign.Func(), target.Name(), f.isLimitedHere), func(other Node) bool {
		return other.Alike(target) && (assign.Before(other) || !IsEquality(other.Parent())) && !f.getsThrough(other)
	})
}

// isLimitedBefore looks for such a test of a variable in the function of a use, and in those around it.
func (f *Facts) isLimitedBefore(variable, use Node) bool {
	place := f.Place(At(variable))
	for ; use.Func().Exists(); use = use.Func() {
		for _, other := range slices.Backward(f.limited.find(use.Func(), variable.Name(), f.isLimitedHere)) {
			if other.Before(use) && f.Place(At(other)).Overlaps(place) && !f.getsThrough(other) {
				return true
			}
		}
	}
	return false
}

// getsThrough reports whether a limit on a value is of no use: a cut that leaves it as large, or too long for a timer,
// or `isFinite` and its kin on what is always a safe integer.
func (f *Facts) getsThrough(value Node) bool {
	if cut := cutOf(value); cut.Op() == "=" {
		before, _ := f.Numbers(At(value))
		after, _ := f.Numbers(At(cut.Last()))
		return len(after) > 0 && (slices.Max(after) > math.MaxInt32 || len(before) == 0 || slices.Max(after) >= slices.Max(before))
	}
	if !slices.Contains(finiteTests, value.PassedTo().Callee().Name()) {
		return false
	}
	numbers, all := f.Numbers(At(value))
	return all && len(numbers) > 0 && !slices.ContainsFunc(numbers, func(n float64) bool { return n != math.Trunc(n) || n >= 1<<53 })
}

// isLimitedHere reports whether a value is tested or cut down where it stands, or is passed to a helper that tests it and throws.
func (f *Facts) isLimitedHere(value Node) bool {
	if limits(value) || cutOf(value).Exists() {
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

// cutOf finds an assignment that passes a value through calls or divisions and stores it back, as `ms = Math.min(ms, …)`
// and `ms /= 1000` do, if no branch or loop decides on it.
func cutOf(value Node) Node {
	assign := value.Parent()
	for assign.Kind() == syntax.Call || assign.Op() == "/" || assign.Op() == "%" {
		assign = assign.Parent()
	}
	cuts := assign.Op() == "/=" || assign.Op() == "%=" || assign.Op() == "=" && assign != value.Parent()
	if cuts && assign.Child(0).Alike(value) && !IsConditional(assign) && !assign.Loop().Exists() {
		return assign
	}
	return Node{}
}

// mayThrowOn reports whether a test is asserted, or comes before a throw in its function.
func (f *Facts) mayThrowOn(test Node) bool {
	for n := range test.Func().Own(syntax.Throw, syntax.Call) {
		if n.Kind() == syntax.Throw && test.Before(n) || n.Contains(test) && f.isAssertion(At(n)) {
			return true
		}
	}
	return false
}

// isLimitedByPredicate looks for a test of a variable or field in the getters and functions that the conditions of a use ask.
func (f *Facts) isLimitedByPredicate(variable, use Node) bool {
	for _, guard := range f.GuardsWithin(At(use), Node{}) {
		for part := range guard.Own(syntax.Member, syntax.Call) {
			if answer := f.Value(At(part)).Node; answer.Parent().Kind() == syntax.Return && f.isLimitedBefore(variable, answer.Parent()) {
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
// is there at all, or above zero, or not too small, cannot.
func limits(value Node) bool {
	parent := value.Parent()
	switch parent.Kind() {
	case syntax.Switch:
		return true
	case syntax.Binary:
		return !throwsIfSmall(value) && !slices.ContainsFunc([]Node{parent.Child(0), parent.Child(1)}, func(side Node) bool {
			return side.Kind() == syntax.Nullish || side.Kind() == syntax.Number && side.Number() == 0
		}) && (IsTested(value) || slices.Contains(comparisons, parent.Op()))
	}
	return value.PassedTo().Exists() && (IsTested(value) || slices.Contains(finiteTests, parent.Callee().Name()))
}

// throwsIfSmall recognises `if (value < least) throw …`, where the test may be one of several that are joined by `||`.
func throwsIfSmall(value Node) bool {
	test := value.Parent()
	smaller, compares := map[string]int{"<": 0, "<=": 0, ">": 1, ">=": 1}[test.Op()]
	if !compares || test.Child(smaller) != value {
		return false
	}
	for test.Parent().Op() == "||" {
		test = test.Parent()
	}
	branch := test.Parent().Child(1)
	return test.Parent().Kind() == syntax.If && (branch.Kind() == syntax.Throw || branch.Kind() == syntax.Block && branch.Child(0).Kind() == syntax.Throw)
}
