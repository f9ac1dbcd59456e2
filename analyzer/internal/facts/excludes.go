package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// A need is what a condition asks of a variable, or of a property of one: to equal a literal, or else to be truthy.
type need struct {
	subject, literal Node
	holds            bool
}

// Excludes reports whether two nodes of a function ask opposite things of one unchanging variable or property.
func Excludes(a, b Node) bool {
	ofA := needs(a, b)
	return len(ofA) > 0 && slices.ContainsFunc(append(needs(b, a), needsPassed(a, b)...), func(other need) bool {
		return slices.ContainsFunc(ofA, other.contradicts) && isFixed(other.subject)
	})
}

func (a need) contradicts(b need) bool {
	switch {
	case rootOf(At(a.subject)).Symbol() != rootOf(At(b.subject)).Symbol() || !a.subject.Alike(b.subject) || a.literal.Kind() != b.literal.Kind():
		return false
	case !a.literal.Exists() || a.literal.Alike(b.literal):
		return a.holds != b.holds
	}
	return a.holds && b.holds
}

// isFixed reports whether a variable gets one value in an invocation, and its file assigns to none of the properties on the way from it.
func isFixed(n Node) bool {
	if n.Kind() != syntax.Member {
		decl := n.Symbol().Decl()
		return n.Kind() == syntax.Ident && decl.Exists() && !n.Symbol().Reassigned() && !decl.Loop().Exists()
	}
	for definition := range n.File().Definitions(n.Name()) {
		if definition.Kind() == syntax.Member {
			return false
		}
	}
	return isFixed(n.Child(0))
}

// needs lists what the conditions around a node ask, short of those that are around another too.
func needs(n, other Node) (all []need) {
	for parent, child := range n.Ancestors() {
		if parent.Contains(other) {
			break
		}
		if value := child.Child(0); child.Kind() == syntax.Case && value.Is(syntax.String, syntax.Number) && !isFallenInto(child) {
			all = append(all, need{parent.Child(0), value, true})
		} else if guard, found := guardOf(At(parent), child); found && !guard.Inexact && !parent.IsLoop() && parent.Op() != "??" && parent.Kind() != syntax.Assign {
			all = appendNeeds(all, guard.Node, guard.Holds, maxHops)
		}
	}
	return all
}

// isFallenInto reports whether the case before a clause may run on into it.
func isFallenInto(clause Node) bool {
	earlier := clause.Previous()
	return earlier.Kind() == syntax.Case && leaves(earlier.Last()) == syntax.None
}

// maxPassed is how many statements after a node are searched for early exits.
const maxPassed = 16

// needsPassed lists what the early exits between two nodes ask, in the block that holds both.
func needsPassed(from, to Node) (all []need) {
	statement := from
	for statement.Exists() && !statement.Parent().Contains(to) {
		statement = statement.Parent()
	}
	if !statement.Parent().Is(syntax.Block, syntax.Case, syntax.Program) {
		return nil
	}
	for range maxPassed {
		if statement = statement.Next(); !statement.Exists() || statement.Contains(to) || !statement.Before(to) {
			break
		}
		if statement.Kind() == syntax.If && leaves(statement.Child(1)) != syntax.None {
			all = appendNeeds(all, statement.Test(), false, maxHops)
		}
	}
	return all
}

func appendNeeds(all []need, test Node, holds bool, depth int) []need {
	left, right := test.Child(0), test.Child(1)
	switch op := test.Op(); {
	case depth == 0:
		return all
	case op == "!":
		return appendNeeds(all, left, !holds, depth)
	case op == "&&" && holds, op == "||" && !holds:
		return appendNeeds(appendNeeds(all, left, holds, depth-1), right, holds, depth-1)
	case slices.Contains(equalities, op) && right.Is(syntax.String, syntax.Number):
		return append(all, need{left, right, holds == (op[0] == '=')})
	}
	if definition := Definition(At(test)); definition.Exists() {
		all = appendNeeds(all, definition.Node, holds, depth-1)
	}
	return append(all, need{subject: test, holds: holds})
}

// askOpposites reports whether one of some guards needs a place to be truthy, and another needs it to be falsy.
func (f *Facts) askOpposites(guards []Guard) bool {
	asked := map[Place]bool{}
	for _, guard := range guards {
		if guard.Inexact || guard.Parent().Kind() == syntax.Switch {
			continue
		}
		for _, need := range appendNeeds(nil, guard.Node, guard.Holds, maxHops) {
			place := f.Place(guard.With(need.subject))
			if need.literal.Exists() || !place.Exists() || place.Keyed() || IsCount(need.subject) {
				continue
			}
			if holds, seen := asked[place]; seen && holds != need.holds {
				return true
			}
			asked[place] = need.holds
		}
	}
	return false
}
