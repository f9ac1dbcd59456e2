package rules

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/finding"
)

// mark asks the confirmer to watch a node. Report drops the mark if there is no such node.
func mark(role finding.Role, n Node) finding.Mark {
	if !n.Exists() || n.Kind() == syntax.Program {
		return finding.Mark{}
	}
	switch role {
	case finding.Loop:
		return finding.Mark{Span: n.Body().Span(), Role: role}
	case finding.Frame:
		return finding.Mark{Span: n.Body().Span(), Role: role, State: callSource(n)}
	}
	return finding.Mark{Span: n.Span(), Role: role}
}

// callSource is an array of a function, its receiver and its arguments, as seen from inside it. It is
// empty if the function has no name to call it by.
func callSource(fn Node) string {
	name, args := facts.FuncName(fn), "...arguments"
	if fn.Has(syntax.Arrow) {
		var params []string
		for _, param := range fn.Params() {
			params = append(params, cmp.Or(param.Bare().Name(), "undefined"))
		}
		args = strings.Join(params, ", ")
	}
	switch {
	case name == "" || facts.ClassOf(fn) != fn:
		return ""
	case fn.Parent().Is(syntax.Property, syntax.Field) ||
		fn.Parent().Kind() == syntax.Assign && fn.Parent().Child(0).Kind() == syntax.Member:
		return fmt.Sprintf("[this[%q], this, %s]", name, args)
	}
	return fmt.Sprintf("[%s, undefined, %s]", name, args)
}

func site(n Node) finding.Mark { return mark(finding.Site, n) }

func other(n Node) finding.Mark { return mark(finding.Other, n) }

// watch marks a read or a write.
func watch(access step) finding.Mark {
	if !access.Exists() {
		return finding.Mark{}
	}
	watched := mark(finding.Write, access.Node)
	if access.Does == facts.Read {
		watched = mark(finding.Read, rvalue(access.Node))
	}
	watched.State = stateSource(access)
	return watched
}

// rvalue is the smallest expression around a read that a call could be wrapped around.
func rvalue(n Node) Node {
	switch parent := n.Parent(); {
	case n.Has(syntax.Target), n.CalledBy().Exists(), parent.Kind() == syntax.Member &&
		parent.Has(syntax.Target) && n.Kind() != syntax.Ident:
		return rvalue(parent)
	case parent.Kind() == syntax.Property && parent.Span() == n.Span():
		return parent.Parent() // a shorthand property
	case parent.Kind() == syntax.Assign && parent.Has(syntax.Merged):
		return parent // it may be one
	}
	return n
}

// stateSource is an expression without side effects for the state of an access, or else empty.
func stateSource(access step) string {
	n := accessed(access)
	if !isPlain(n) {
		return ""
	}
	switch key := access.Arg(0); {
	case access.Kind() != syntax.Call || !isPlain(key):
	case access.Method() == "get", access.Method() == "set":
		return n.Source() + ".get(" + key.Source() + ")"
	case access.Method() == "has", access.Method() == "add", access.Method() == "delete":
		return n.Source() + ".has(" + key.Source() + ")"
	}
	return n.Source()
}

func isPlain(n Node) bool {
	switch n.Kind() {
	case syntax.Member:
		return isPlain(n.Child(0))
	case syntax.Index:
		return isPlain(n.Child(0)) && isPlain(n.Child(1))
	}
	return n.Is(syntax.Ident, syntax.This, syntax.String, syntax.Number)
}
