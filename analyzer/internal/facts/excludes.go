package facts

import (
	"iter"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// A need is what an `if` asks of a variable: to equal a text, or else to be truthy.
type need struct {
	variable syntax.Symbol
	text     Node
	holds    bool
}

// Excludes reports whether two nodes of a function ask opposite things of one unchanging variable.
func Excludes(a, b Node) bool {
	for one := range needs(a) {
		for other := range needs(b) {
			if one.contradicts(other) && !one.variable.Reassigned() && !one.variable.Decl().Loop().Exists() {
				return true
			}
		}
	}
	return false
}

func (a need) contradicts(b need) bool {
	switch {
	case a.variable != b.variable || a.text.Exists() != b.text.Exists():
		return false
	case a.text.Name() == b.text.Name():
		return a.holds != b.holds
	}
	return a.holds && b.holds
}

// needs yields what each `if` around a node asks, where that is simple.
func needs(n Node) iter.Seq[need] {
	return func(yield func(need) bool) {
		for parent, child := range n.Ancestors() {
			if parent.Kind() != syntax.If || child == parent.Test() {
				continue
			}
			if asked := needOf(parent.Test(), child == parent.Child(1), maxHops); asked.variable.Decl().Exists() && !yield(asked) {
				return
			}
		}
	}
}

func needOf(test Node, holds bool, depth int) need {
	switch op := test.Op(); {
	case op == "!":
		return needOf(test.Child(0), !holds, depth)
	case (op == "===" || op == "!==") && test.Child(1).Kind() == syntax.String:
		return need{test.Child(0).Symbol(), test.Child(1), holds == (op == "===")}
	}
	if definition := Definition(At(test)); depth > 0 && definition.Exists() {
		if inner := needOf(definition.Node, holds, depth-1); inner.variable.Decl().Exists() && !inner.variable.Reassigned() {
			return inner
		}
	}
	return need{variable: test.Symbol(), holds: holds}
}
