package facts

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/finding"
)

// The tests on the way to some code whose outcome rests on one value, and so is open if that value is made up.

// maxOpenTests is how many a finding keeps, the nearest ones.
const maxOpenTests = 16

var typeTests = []string{"Array.isArray", "Buffer.isBuffer", "Number.isInteger", "Number.isSafeInteger", "Number.isFinite"}

func (f *Facts) appendOpenTests(tests []finding.Test, guards []Guard) []finding.Test {
	for _, guard := range guards {
		if value := guard.Clause.Child(0); f.isConstant(value) {
			tests = appendTest(tests, value, guard.Node, finding.Test{Holds: true, IsCase: true})
		} else if !guard.Inexact {
			tests = f.appendTestsIn(tests, guard.Node, guard.Holds)
		}
	}
	return tests
}

func (f *Facts) appendTestsIn(tests []finding.Test, test Node, holds bool) []finding.Test {
	switch op := test.Op(); {
	case !test.Exists() || test.Has(syntax.Target) || len(tests) == maxOpenTests:
		return tests
	case op == "!":
		return f.appendTestsIn(tests, test.Child(0), !holds)
	case op == "&&", op == "||":
		return f.appendTestsIn(f.appendTestsIn(tests, test.Child(0), holds), test.Child(1), holds)
	}
	return appendTest(tests, test, valueBehind(f.decidingOperand(test)), finding.Test{Holds: holds})
}

func appendTest(tests []finding.Test, test, subject Node, open finding.Test) []finding.Test {
	if !subject.Exists() || len(tests) == maxOpenTests {
		return tests
	}
	open.Span, open.Subject = test.Span(), subject.Span()
	if slices.ContainsFunc(tests, func(other finding.Test) bool { return other.Span == open.Span }) {
		return tests
	}
	return append(tests, open)
}

// decidingOperand is the one part of a test that is not fixed. A comparison of two values has none: it may well be
// the program's own check that nothing has changed.
func (f *Facts) decidingOperand(test Node) Node {
	left, right := test.Child(0), test.Child(1)
	switch test.Kind() {
	case syntax.Binary:
		if test.Op() == "instanceof" || f.isConstant(right) {
			return left
		} else if f.isConstant(left) {
			return right
		}
	case syntax.Call:
		receiver := Original(At(test.Receiver()))
		isListed := test.Method() == "includes" && receiver.Kind() == syntax.Array && f.isConstant(receiver.Child(0))
		if isListed || test.Method() == "test" || slices.Contains(typeTests, f.Value(At(left)).Name) {
			return test.Arg(0)
		}
		return test
	case syntax.Ident, syntax.Member, syntax.Index, syntax.Await:
		return test
	}
	return Node{}
}

// valueBehind is the value whose type or length an operand is, if it can be passed to a function where it stands.
func valueBehind(operand Node) Node {
	inner := operand.Child(0)
	switch {
	case operand.Kind() == syntax.Spread:
		return Node{}
	case operand.Op() == "typeof" && inner.Kind() == syntax.Ident && !inner.Symbol().Decl().Exists():
		return Node{} // reading it may throw
	case operand.Op() == "typeof":
		return inner
	case operand.Kind() == syntax.Member && operand.Name() == "length" && inner.Kind() != syntax.Super && !mayBeSkipped(operand):
		return inner
	}
	return operand
}

// mayBeSkipped reports whether a read of `length` rests on an earlier `?.`, from which a call would cut it off.
func mayBeSkipped(length Node) bool {
	return strings.Contains(length.Source(), "?.") && !strings.HasSuffix(length.Source(), "?.length")
}

func (f *Facts) isConstant(n Node) bool {
	if !n.Exists() || n.Is(syntax.String, syntax.Number, syntax.Boolean, syntax.Nullish) {
		return n.Exists()
	}
	return n.Is(syntax.Ident, syntax.Member) && f.Text(At(n)) != "" || n.Kind() == syntax.Unary && n.Child(0).Kind() == syntax.Number
}
