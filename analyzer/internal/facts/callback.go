package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Callback is one way in which a function calls a function that it was given.
type Callback struct {
	Call  Node // invokes it, or hands it on
	Inner Node // the same, within any nested function that Call invokes
	Start Node // the node of the function's own code that leads there
	Later bool // it is called after the function has returned
}

// CallsOf lists the ways in which a function calls one of its parameters. Those whose timing cannot
// be seen, or is mixed within a helper, are left out.
func (f *Facts) CallsOf(param Node) []Callback {
	calls, _ := f.callsOf(param, maxHops)
	return calls
}

func (f *Facts) callsOf(param Node, depth int) (calls []Callback, all bool) {
	fn, all := param.Func(), true
	for use := range param.Bare().Symbol().Reads() {
		found := len(calls)
		if use.MethodCall().Method() == "bind" {
			use = use.MethodCall()
		}
		if call := use.CalledBy(); call.Kind() == syntax.Call || isReflective(use.MethodCall()) {
			if !call.Exists() {
				call = use.MethodCall()
			}
			calls = append(calls, f.reaching(Callback{Call: call, Inner: call, Start: call}, fn, depth)...)
		} else if later, known := f.handsOn(use, fn, depth); known {
			calls = append(calls, f.reaching(Callback{Call: use.Parent(), Inner: use.Parent(), Start: use.Parent(), Later: later}, fn, depth)...)
		}
		all = all && (len(calls) > found || IsTested(use))
	}
	return calls, all
}

// handsOn says when the call that is given a function as an argument calls it.
func (f *Facts) handsOn(arg, from Node, depth int) (later, known bool) {
	call := f.near.call(At(arg.PassedTo()))
	if Param(call.Callee()).Exists() {
		call = f.Call(call.Expr)
	}
	switch {
	case call.takes(arg):
		return call.Queue != Sync, true
	case call.Change == Append:
		return true, true
	case len(call.Funcs) != 1 || call.Funcs[0].Node == from || depth == 0:
		return false, false
	}
	params := call.Funcs[0].Params()
	if position := arg.Position() - 1; position < len(params) {
		calls, all := f.callsOf(params[position], depth-1)
		for i, inner := range calls {
			if i > 0 && inner.Later != later || !all && !inner.Later {
				return false, false
			}
			later, known = inner.Later, true
		}
	}
	return later, known
}

// reaching follows a callback outwards to fn's own code, through the functions nested in it.
func (f *Facts) reaching(callback Callback, fn Node, depth int) []Callback {
	callback.Later = callback.Later || len(f.awaitsBefore(callback.Start)) > 0
	inner := callback.Start.Func()
	if inner == fn {
		return []Callback{callback}
	}
	if depth == 0 || inner.Kind() != syntax.Function {
		return nil
	}
	uses := []Node{inner}
	if !inner.PassedTo().Exists() {
		uses = f.near.flow(inner).Uses
	}
	var calls []Callback
	for _, use := range uses {
		next := callback
		if next.Start = use.Parent(); !fn.Contains(use) || inner.Contains(use) && use != inner {
			continue
		}
		if use.CalledBy().Exists() {
			if !next.Later {
				next.Call = use.CalledBy()
			}
			calls = append(calls, f.reaching(next, fn, depth-1)...)
		} else if later, known := f.handsOn(use, fn, depth-1); known || next.Later && use.PassedTo().Exists() {
			next.Later = next.Later || later
			calls = append(calls, f.reaching(next, fn, depth-1)...)
		}
	}
	return slices.Compact(calls)
}

// CalledParams lists the parameters of fn, destructured ones too, that it calls somewhere and uses at least
// twice, or from a nested function.
func CalledParams(fn Node) []Node {
	var params []Node
	for param := fn.Child(0); param.Has(syntax.Target); param = param.Next() {
		if isCalledAndMore(param) {
			params = append(params, param)
		}
		for option := param.Bare().Child(0); option.Kind() == syntax.Property; option = option.Next() {
			if isCalledAndMore(option.Child(0)) {
				params = append(params, option.Child(0))
			}
		}
	}
	return params
}

func isCalledAndMore(param Node) bool {
	called, uses := false, 0
	for use := range param.Bare().Symbol().Reads() {
		called = called || use.CalledBy().Exists() || isReflective(use.MethodCall())
		if uses++; use.Func() != param.Func() {
			uses++
		}
	}
	return called && uses > 1
}

// IsSoleWork reports whether an expression is all that its function does.
func IsSoleWork(n Node) bool {
	statement, body := n.Parent(), n.Func().Body()
	return statement.Is(syntax.Statement, syntax.Return) && (statement == body || statement == body.Child(0) && statement == body.Last())
}

// IsLast reports whether nothing else runs in a call's function after it returns.
func IsLast(call Node) bool {
	for parent, child := range call.Ancestors() {
		switch {
		case parent.Kind() == syntax.Return:
			return true
		case parent.IsLoop(), parent.Is(syntax.Assign, syntax.Declarator, syntax.Call, syntax.Array):
			return false
		case parent.Is(syntax.Block, syntax.Program, syntax.Case) && child.Next().Exists():
			next := child.Next()
			return next.Kind() == syntax.Return && !next.Child(0).Exists()
		}
	}
	return true
}
