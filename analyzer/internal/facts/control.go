package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Control flow is read off the tree, in time proportional to a node's depth. All of it is about one
// pass through one function: the back edges of loops are left out.

// Reaches reports whether b can run after a, in the same function.
func Reaches(a, b Node) bool {
	if !a.Before(b) {
		return false
	}
	var jump syntax.Kind // what the path from a is doing, if it is leaving
	for parent, child := range a.Ancestors() {
		switch {
		case parent.Contains(b):
			return continuesTo(parent, child, b, jump)
		case jump == syntax.None && parent.Is(syntax.Return, syntax.Throw):
			jump = parent.Kind()
		case jump == syntax.None && parent.Is(syntax.Block, syntax.Case):
			jump = leaves(parent.Last())
		case parent.IsLoop() && (jump == syntax.Break || jump == syntax.Continue),
			parent.Is(syntax.Switch, syntax.Labeled) && jump == syntax.Break:
			jump = syntax.None
		}
	}
	return false
}

func continuesTo(parent, from, b Node, jump syntax.Kind) bool {
	switch parent.Kind() {
	case syntax.If, syntax.Conditional:
		return from == parent.Child(0) || parent == b && jump == syntax.None
	case syntax.Try:
		return true
	}
	return jump == syntax.None
}

// leaves says how a statement always jumps away, or None if it may run to its end.
func leaves(statement Node) syntax.Kind {
	switch statement.Kind() {
	case syntax.Return, syntax.Throw, syntax.Break, syntax.Continue:
		return statement.Kind()
	case syntax.Block:
		return leaves(statement.Last())
	case syntax.If:
		if leaves(statement.Child(1)) != syntax.None {
			return leaves(statement.Child(2))
		}
	case syntax.Try:
		if !statement.Child(1).Exists() || leaves(statement.Child(1).Last()) != syntax.None {
			return leaves(statement.Child(0))
		}
	case syntax.Statement:
		if call := statement.Child(0); call.Method() == "exit" && call.Receiver().Name() == "process" {
			return syntax.Return
		}
	}
	return syntax.None
}

// Dominates reports whether a has always run when b does, in the same function.
func Dominates(a, b Node) bool {
	if !a.Before(b) {
		return false
	}
	for parent, child := range a.Ancestors() {
		if isBranch(parent, child) && !child.Contains(b) {
			return false
		}
		if parent.Contains(b) {
			return true
		}
	}
	return false
}

// AlwaysFollows reports whether a later call is in the `finally` around n, or in a block of n's with no way out between them.
func AlwaysFollows(later, n Node) bool {
	block := later.Parent().Parent()
	isFinally := FinallyOf(later).Contains(n)
	if !later.Parent().Is(syntax.Statement, syntax.Return) || !block.Is(syntax.Block, syntax.Program, syntax.Case) || !isFinally && !block.Contains(n) {
		return false
	}
	return !slices.ContainsFunc(slices.Collect(block.Own(syntax.Return, syntax.Break, syntax.Continue)), func(jump Node) bool {
		return n.Before(jump) && jump.Before(later)
	})
}

// FinallyOf is the `try` in whose `finally` n makes up a statement, if there is one.
func FinallyOf(n Node) Node {
	block := n.Parent().Parent()
	if try := block.Parent(); try.Kind() == syntax.Try && try.Child(2) == block {
		return try
	}
	return Node{}
}

// OnFailure reports whether n is in a catch clause, or in the callback of a promise's `catch`.
func OnFailure(n Node) bool {
	for _, child := range n.Ancestors() {
		if child.Kind() == syntax.Catch {
			return true
		}
	}
	return GivenTo(n.Func()).Method() == "catch"
}

// IsConditional reports whether n lies in a branch of its function, loops aside.
func IsConditional(n Node) bool {
	for parent, child := range n.Ancestors() {
		if !parent.IsLoop() && isBranch(parent, child) {
			return true
		}
	}
	return false
}

// isBranch reports whether parent may run without running child.
func isBranch(parent, child Node) bool {
	switch parent.Kind() {
	case syntax.If, syntax.Conditional, syntax.Logical, syntax.Switch, syntax.ForEach, syntax.Default:
		return child != parent.Child(0)
	case syntax.While:
		return child != parent.Child(0) && child != parent.Test()
	}
	return child.Kind() == syntax.Catch
}

// Exits lists the statements and calls that end a loop from inside.
func Exits(loop Node) []Node {
	var exits []Node
	for jump := range loop.Body().Own(syntax.Return, syntax.Throw, syntax.Break, syntax.Continue, syntax.Statement) {
		if kind := leaves(jump); kind == syntax.Return || kind == syntax.Throw || jumpsOutOf(loop, jump) {
			exits = append(exits, jump)
		}
	}
	return exits
}

// jumpsOutOf reports whether a statement is a break or continue that ends a loop around it.
func jumpsOutOf(loop, jump Node) bool {
	if label := jump.Label(); label.Exists() {
		return label.Contains(loop) && (jump.Kind() == syntax.Break || label.Contains(loop.Loop()))
	}
	if jump.Kind() != syntax.Break {
		return false
	}
	for parent := range jump.Ancestors() {
		if parent.IsLoop() || parent.Kind() == syntax.Switch {
			return parent == loop
		}
	}
	return false
}

// IsTested reports whether n is part of a condition, or of the left side of &&, || or ??. That may be by way of a
// variable with no other use.
func IsTested(n Node) bool { return isTested(n, maxNamedTests) }

func isTested(n Node, names int) bool {
	for parent, child := range n.Ancestors() {
		switch {
		case parent.Kind() == syntax.Declarator && child == parent.Child(1):
			use := soleRead(parent.Child(0).Symbol())
			return names > 0 && use.Func() == n.Func() && isTested(use, names-1)
		case parent.Test() == child, parent.Is(syntax.Logical, syntax.Switch) && parent.Child(0) == child:
			return true
		case parent.Is(syntax.Member, syntax.Call, syntax.Index) && parent.Has(syntax.Optional) && parent.Child(0) == child:
			return true
		case parent.Kind() >= syntax.Declarator:
			return false
		}
	}
	return false
}

// Decides reports whether n's value is tested or picks a branch, at once or through the variable that it is put in.
// Falling back on a default with `??` or `||` is not that.
func Decides(n Node) bool {
	for parent, child := range n.Ancestors() {
		switch {
		case parent.Test() == child, parent.Child(0) == child && (parent.Kind() == syntax.Switch || parent.Op() == "&&"),
			parent.Op() == "!", parent.Kind() == syntax.Binary && parent.Child(1).Kind() == syntax.Nullish,
			parent.Kind() == syntax.Call && parent.Has(syntax.Optional), parent.Kind() == syntax.Logical &&
				parent.Parent().Kind() == syntax.Statement:
			return true
		case parent.Kind() == syntax.Declarator:
			for use := range parent.Child(0).Symbol().Reads() {
				return parent.Before(use) && Decides(use)
			}
			return false
		case parent.Kind() > syntax.Declarator:
			return false
		}
	}
	return false
}

// Caught reports whether a catch clause of n's own function handles what n throws.
func Caught(n Node) bool { return CatcherOf(n).Exists() }

// CatcherOf is the `try` statement of that clause.
func CatcherOf(n Node) Node {
	for parent, child := range n.Ancestors() {
		if parent.Kind() == syntax.Try && child == parent.Child(0) && parent.Child(1).Exists() {
			return parent
		}
	}
	return Node{}
}

// Mentions reports whether a node uses a variable.
func Mentions(n Node, symbol syntax.Symbol) bool {
	for ident := range n.All(syntax.Ident) {
		if ident.Symbol() == symbol {
			return true
		}
	}
	return false
}

// Handles reports whether n is in the catch clause for what another node throws.
func Handles(n, thrower Node) bool {
	for parent, child := range n.Ancestors() {
		if child.Kind() == syntax.Catch && parent.Child(0).Contains(thrower) {
			return true
		}
	}
	return false
}
