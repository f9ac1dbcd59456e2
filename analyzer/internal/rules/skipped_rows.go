package rules

import (
	"math"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// skipsLongRows reports whether a loop over a table of delays passes over the rows whose delays are too long: those
// that fail its test of a flag, and infinite ones where it tests anything else in the row.
func skipsLongRows(p *Pass, delay expr) bool {
	row := rowOf(delay.Node)
	if !row.Exists() {
		return false
	}
	var tests []facts.Guard
	for _, guard := range p.GuardsWithin(delay, Node{}) {
		for part := range guard.Own(syntax.Ident, syntax.Member) {
			if rowOf(part) == row && part.Parent().Kind() != syntax.Member && !part.Alike(delay.Node) {
				tests = append(tests, guard)
			}
		}
	}
	return len(tests) > 0 && !slices.ContainsFunc(p.Values(delay), func(v facts.Value) bool {
		numbers, _ := p.Numbers(v.Expr)
		return overflows(numbers) && !math.IsInf(slices.Max(numbers), 1) && !slices.ContainsFunc(tests, func(test facts.Guard) bool {
			return failsFor(p, test, v.With(v.Parent().Parent()))
		})
	})
}

// rowOf is the variable or pattern of the for-of loop that a variable, or a property of it, comes from.
func rowOf(n Node) Node {
	if n.Kind() == syntax.Member {
		n = n.Child(0)
	}
	for n = n.Symbol().Decl(); n.Parent().Is(syntax.Array, syntax.Object, syntax.Property); {
		n = n.Parent()
	}
	if n.Parent().Kind() != syntax.ForEach {
		return Node{}
	}
	return n
}

// failsFor reports whether a guard on a flag, such as `job.enabled`, keeps out one row.
func failsFor(p *Pass, guard facts.Guard, row expr) bool {
	for guard.Op() == "!" {
		guard = guard.Plain()
	}
	test := guard.Node
	if declared := test.Symbol().Decl().Parent(); declared.Kind() == syntax.Property {
		test = declared
	}
	flag, _ := p.Option(row, test.Name())
	value, known := p.Truth(flag)
	return test.Is(syntax.Member, syntax.Property) && known && value != guard.Holds
}
