package facts

import (
	"math"
	"slices"
	"sort"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// The conditions on the way to some code: the branches that hold it, and the early exits before it.

// Guard is a condition that holds, or does not, when some code runs.
type Guard struct {
	Expr
	Holds bool
	// Inexact marks a choice that is not a test of truth: a case, a catch, or a loop over Expr.
	Inexact bool
	// Clause is the case that holds the code, where Expr is the subject of a switch around it.
	Clause Node
}

// AtMost is the whole number that a guard sets a bound on, if there is one, and the highest value that meets the guard.
// A value that has to be falsy is at most 0.
func (g Guard) AtMost() (value Node, most float64) {
	test := g.Plain()
	op, bound := test.Op(), test.Child(1)
	if test.Kind() != syntax.Binary || bound.Kind() != syntax.Number || g.Inexact {
		return g.Absent(), 0
	}
	switch {
	case slices.Contains(equalities, op) && test.Holds == (op[0] == '='), op == "<=" && test.Holds, op == ">" && !test.Holds:
		return test.Child(0), bound.Number()
	case op == "<" && test.Holds, op == ">=" && !test.Holds:
		return test.Child(0), bound.Number() - 1
	}
	return Node{}, 0
}

// EmptyList is the collection that has to be empty for a guard to be met, if there is one.
func (g Guard) EmptyList() Node {
	if value, most := g.AtMost(); most == 0 {
		if count := Original(g.With(value)); count.Kind() == syntax.Member && IsCount(count.Node) {
			return count.Child(0)
		}
	}
	return Node{}
}

// Plain is the same guard without a leading `!`. What is compared with `true` or `false` is taken for a boolean.
func (g Guard) Plain() Guard {
	if op := g.Op(); op == "!" {
		g.Node, g.Holds = g.Child(0), !g.Holds
	} else if literal := g.Child(1); literal.Kind() == syntax.Boolean && slices.Contains(equalities, op) {
		g.Node, g.Holds = g.Child(0), g.Holds == ((op[0] == '=') != isFalsy(literal))
	}
	return g
}

// IsEquality reports whether n tests for equality or its opposite.
func IsEquality(n Node) bool { return slices.Contains(equalities, n.Op()) }

// Absent is the value that has to be falsy or missing for a guard to be met, if there is one.
func (g Guard) Absent() Node {
	g = g.Plain()
	switch op, left, right := g.Op(), g.Child(0), g.Child(1); {
	case !slices.Contains(equalities, op):
	case right.Kind() == syntax.Nullish:
		g.Node, g.Holds = left, g.Holds != (op[0] == '=')
	case left.Op() == "typeof" && right.Kind() == syntax.String && right.Name() == "undefined":
		g.Node, g.Holds = left.Child(0), g.Holds != (op[0] == '=')
	}
	if g.Holds || g.Inexact {
		return Node{}
	}
	return g.Node
}

// Guards lists the conditions on which e runs, from e out to the frame `from`, which must enclose it.
// Early exits count: after `if (done) return`, done does not hold.
func (f *Facts) Guards(e Expr, from *Frame) []Guard { return f.GuardsSince(Expr{}, e, from) }

// GuardsSince is the same, without the early exits in statements before that of an earlier expression.
func (f *Facts) GuardsSince(earlier, e Expr, from *Frame) []Guard {
	own := func() []Guard {
		var since Node
		if earlier.Frame.Within(e.Frame) {
			since = earlier.In(e.Frame)
		}
		return f.innerGuards(e, Node{}, since, math.MaxInt)
	}
	guards := own()
	for e.Frame.Depth() > from.Depth() {
		e = e.Caller()
		guards = append(guards, own()...)
	}
	return guards
}

// GuardsWithin lists the conditions on which e runs that lie inside a statement, or its whole function.
func (f *Facts) GuardsWithin(e Expr, statement Node) []Guard {
	return f.innerGuards(e, statement, Node{}, math.MaxInt)
}

// innerGuards is the same, but takes only so many early exits from each block, the nearest ones, and none from the
// statements before the one that holds `since`.
func (f *Facts) innerGuards(e Expr, statement, since Node, mostExits int) []Guard {
	var guards []Guard
	for parent, child := range e.Ancestors() {
		if parent == statement {
			break
		}
		if guard, found := guardOf(e.With(parent), child); found {
			guards = appendParts(guards, guard, maxParts)
		}
		passed := f.exitsBefore(parent, child)
		first := max(0, len(passed)-mostExits)
		if len(passed) > 0 && parent.Contains(since) {
			for outer, holder := range since.Ancestors() {
				if outer == parent {
					first = max(first, len(f.exitsBefore(parent, holder)))
				}
			}
		}
		passed = passed[min(first, len(passed)):]
		guards = slices.Grow(guards, len(passed))
		for _, guard := range passed {
			guard.Frame = e.Frame
			guards = appendParts(guards, guard, maxParts)
		}
	}
	return guards
}

// maxParts is how many operands of one chain of `&&` or `||` are taken apart.
const maxParts = 8

// appendParts adds a guard, or the parts of it that all have to be met, as both sides of an `&&` do. A variable
// of the same function stands for the test that it was given.
func appendParts(guards []Guard, guard Guard, depth int) []Guard {
	plain := guard.Plain()
	appendPart := func(guards []Guard, test Node) []Guard {
		return appendParts(guards, Guard{Expr: plain.With(test), Holds: plain.Holds}, depth-1)
	}
	named := Definition(At(plain.Node))
	switch op := plain.Op(); {
	case depth == 0 || guard.Inexact:
	case op == "&&" && plain.Holds, op == "||" && !plain.Holds:
		return appendPart(appendPart(guards, plain.Child(1)), plain.Child(0)) // the nearer one first
	case named.Func() != plain.Func():
	case named.Is(syntax.Binary, syntax.Logical, syntax.Unary):
		return appendPart(guards, named.Node)
	case named.Is(syntax.Ident, syntax.Member, syntax.Index, syntax.Call): // a value, which may be used as well as tested
		return appendPart(append(guards, guard), named.Node)
	}
	return append(guards, guard)
}

// guardOf is the condition on which a node runs one of its children, if there is one.
func guardOf(parent Expr, child Node) (Guard, bool) {
	switch {
	case isBranch(parent.Node, child):
		return branchGuard(parent, child), true
	case parent.Kind() == syntax.Assign && parent.Op() != "=" && replaces(parent.Node) && child == parent.Child(1):
		return Guard{Expr: parent.With(parent.Child(0)), Holds: parent.Op() == "&&="}, true
	}
	return Guard{}, false
}

// exitsBefore lists the early exits that come before a statement in its block. They have no frame.
func (f *Facts) exitsBefore(parent, child Node) []Guard {
	if !parent.Is(syntax.Block, syntax.Case, syntax.Program) {
		return nil
	}
	all := f.earlyExits(parent)
	return all[:sort.Search(len(all), func(i int) bool { return child.Contains(all[i].Node) || !all[i].Before(child) })]
}

func branchGuard(parent Expr, child Node) Guard {
	first := parent.With(parent.Child(0))
	switch parent.Kind() {
	case syntax.If, syntax.Conditional:
		return Guard{Expr: first, Holds: child == parent.Child(1)}
	case syntax.Logical:
		return Guard{Expr: first, Holds: parent.Op() == "&&"}
	case syntax.While:
		return Guard{Expr: parent.With(parent.Test()), Holds: true}
	case syntax.Switch:
		return Guard{Expr: first, Holds: true, Inexact: true, Clause: child}
	}
	return Guard{Expr: first, Holds: true, Inexact: true}
}

// earlyExits lists the guards of a block's statements that may jump past the rest, statement by statement.
func (f *Facts) earlyExits(block Node) []Guard {
	exits, known := f.exits[block]
	if !known {
		for _, statement := range block.Children() {
			if mayLeave(statement) {
				exits = append(exits, exitGuards(At(statement))...)
			}
		}
		f.exits[block] = exits
	}
	return exits
}

func mayLeave(statement Node) bool {
	if !statement.Is(syntax.If, syntax.Try, syntax.Switch) {
		return false
	}
	for range statement.Own(syntax.Return, syntax.Throw) {
		return true
	}
	return leaves(statement.Child(1)) != syntax.None || leaves(statement.Child(2)) != syntax.None
}

func exitGuards(exit Expr) []Guard {
	first := exit.With(exit.Child(0))
	switch {
	case exit.Kind() != syntax.If:
	case leaves(exit.Child(1)) != syntax.None:
		guards := []Guard{{Expr: first}}
		if mayLeave(exit.Child(2)) {
			guards = append(guards, exitGuards(exit.With(exit.Child(2)))...)
		}
		return guards
	case leaves(exit.Child(2)) != syntax.None:
		return []Guard{{Expr: first, Holds: true}}
	}
	guards := []Guard{{Expr: first, Inexact: true}}
	for inner := range exit.Own(syntax.If) {
		if inner != exit.Node && leaves(inner.Child(1)) != syntax.None {
			guards = append(guards, Guard{Expr: exit.With(inner.Test()), Inexact: true})
		}
	}
	return guards
}
