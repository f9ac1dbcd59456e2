package facts

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Numbers that depend on the order of assignments, as after `ms = Math.min(ms, MAX)`. Values knows no order.

// latestTerms evaluates a variable by the assignments that a read can see, if it cannot see them all.
func (c *calculator) latestTerms(read Expr, termsOf func(Value) []term) (terms []term, found bool) {
	targets := targetsOf(read.Node)
	seen, latest := seenBy(read.Node, targets)
	if !latest.Exists() || len(seen) == len(targets) {
		return nil, false
	}
	for _, target := range seen {
		at, assign := Expr{target, read.Frame.scope(target.Func())}, target.Parent()
		var own []term
		switch {
		case assign.Op() == "=":
			own = c.termsBy(at.With(assign.Last()), termsOf)
		case assign.Kind() != syntax.Assign || replaces(assign):
			own = c.termsOfEach(c.far.assigned(at), termsOf)
		case target == latest && !target.Loop().Exists():
			own = c.updatedTerms(at)
		}
		c.all = c.all && (len(own) > 0 || assign.Kind() == syntax.Declarator && !assign.Child(1).Exists())
		terms = append(terms, own...)
	}
	return terms[:min(len(terms), maxValues)], true
}

// updatedTerms evaluates a target after `+=` or its kin. An unknown addend, such as jitter, leaves the old value as an estimate.
func (c *calculator) updatedTerms(target Expr) []term {
	assign := target.Parent()
	old, operand := c.terms(target), c.terms(target.With(assign.Last()))
	if len(operand) == 0 && assign.Op() == "+=" {
		return old
	}
	return combine(old, strings.TrimSuffix(assign.Op(), "="), operand)
}

// targetsOf lists where a variable that changes is given its values. It is empty if they are many.
func targetsOf(read Node) (targets []Node) {
	if read.Kind() != syntax.Ident || !read.Symbol().Reassigned() {
		return nil
	}
	for target := range read.Symbol().Targets() {
		if targets = append(targets, target); len(targets) > maxAssignments {
			return nil
		}
	}
	return targets
}

// seenBy finds the last target that is always overwritten ahead of a read, or the first of several branches that all
// do so, and leaves out those which that hides or which come too late.
func seenBy(read Node, targets []Node) (seen []Node, latest Node) {
	var last Node
	for _, target := range targets {
		store := storeOf(target)
		if store.Contains(read) || !overwrites(store) || last.Contains(store) {
			continue
		}
		if store = wholeChoice(store, read, targets); Dominates(store, madeAt(read, target.Func())) {
			latest, last = target, store
		}
	}
	return slices.DeleteFunc(slices.Clone(targets), func(target Node) bool {
		if target == latest || target.Func() != latest.Func() {
			return false
		}
		comesLate := read.Func() == latest.Func() && !storeOf(target).Before(read)
		for loop := read.Loop(); comesLate && loop.Exists(); loop = loop.Loop() {
			comesLate = !loop.Contains(target) || loop.Body().Contains(latest)
		}
		return target.Before(latest) || comesLate
	}), latest
}

// wholeChoice widens a store to the outermost `if` or `switch`, apart from a read, whose every branch overwrites a target.
func wholeChoice(store, read Node, targets []Node) Node {
	for choice := range store.Ancestors() {
		if choice.Contains(read) {
			break
		}
		if choice.Is(syntax.If, syntax.Switch) && alwaysStores(choice, targets) {
			store = choice
		}
	}
	return store
}

// alwaysStores reports whether a statement overwrites one of the targets on each way to the code after it.
func alwaysStores(statement Node, targets []Node) bool {
	switch statement.Kind() {
	case syntax.Statement:
		return overwrites(statement.Child(0)) && slices.ContainsFunc(targets, func(target Node) bool { return storeOf(target) == statement.Child(0) })
	case syntax.If:
		return alwaysStores(statement.Child(1), targets) && alwaysStores(statement.Child(2), targets)
	case syntax.Switch:
		hasDefault := false
		for branch := statement.Child(1); branch.Exists(); branch = branch.Next() {
			if sharesNext := !branch.Child(1).Exists() && branch.Next().Exists(); !sharesNext && !alwaysStores(branch, targets) {
				return false
			}
			hasDefault = hasDefault || !branch.Child(0).Exists()
		}
		return hasDefault
	case syntax.Block, syntax.Case:
		for _, child := range statement.Children() {
			if alwaysStores(child, targets) {
				return true
			}
			for range child.Own(syntax.Break, syntax.Continue) {
				return false
			}
		}
	}
	return statement.Kind() == syntax.Return || statement.Kind() == syntax.Throw && !Caught(statement)
}

// storeOf is the assignment or declaration of a target. For a parameter it is the target itself.
func storeOf(target Node) Node {
	if holder := patternAround(target).Parent(); holder.Is(syntax.Assign, syntax.Declarator, syntax.Update) {
		return holder
	}
	return target
}

// overwrites is false for `x ??= y` and its kin, and for a `var` without a value, which may keep what is there.
// So may an assignment whose failure is caught.
func overwrites(store Node) bool {
	if store.Kind() == syntax.Declarator {
		return store.Child(1).Exists()
	}
	return (store.Op() == "=" || !replaces(store)) && !Caught(store)
}

// madeAt is a node as fn sees it: itself, or the callback around it. It is empty in a function that may be hoisted.
func madeAt(n, fn Node) Node {
	if outer := Outermost(n, fn); outer == n || outer.Has(syntax.Arrow) || outer.PassedTo().Exists() {
		return outer
	}
	return Node{}
}
