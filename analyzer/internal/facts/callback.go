package facts

import (
	"iter"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Callback is one way in which a function calls a function that it was given.
type Callback struct {
	Call  Node // invokes it, or hands it on
	Inner Node // the same, within any nested function that Call invokes
	Start Node // the node of the function's own code that leads there
	Later bool // it is called after the function has returned
}

// CallsOf lists the ways in which a function calls one of its parameters, or a property of one. Those whose timing
// cannot be seen, or is mixed within a helper, are left out.
func (f *Facts) CallsOf(param Node) []Callback {
	calls, _ := f.callsOf(param, maxHops)
	return calls
}

// callsOf also says whether those are all the uses.
func (f *Facts) callsOf(param Node, depth int) (calls []Callback, all bool) {
	fn, all := param.Func(), true
	for use := range usesOf(param) {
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

// usesOf lists the reads of a variable, or of the same property of one.
func usesOf(n Node) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if n.Kind() != syntax.Member {
			n.Bare().Symbol().Reads()(yield)
			return
		}
		for use := range n.Child(0).Symbol().Reads() {
			if member := use.Parent(); member.Kind() == syntax.Member && member.Name() == n.Name() && !yield(member) {
				return
			}
		}
	}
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
	case call.Change == Append, call.defers && arg == call.Arg(0):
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
	callback.Later = callback.Later || f.followsAwait(callback.Start)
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
		if next.Start = use.Parent(); !fn.Contains(use) {
			continue
		}
		if inner.Contains(use) && use != inner {
			// A series goes on later, as with `fs.unlink(file, next)`.
			if step := f.near.call(At(use.PassedTo())); step.takes(use) && step.Queue == IO && !next.Later && inner.Func() == fn {
				calls = append(calls, Callback{next.Call, next.Inner, next.Start, true})
			}
			continue
		}
		if use.CalledBy().Exists() {
			if !next.Later {
				next.Call = use.CalledBy()
			}
			calls = append(calls, f.reaching(next, fn, depth-1)...)
		} else if later, known := f.handsOn(use, fn, depth-1); known || use.PassedTo().Exists() {
			next.Later = next.Later || later
			calls = append(calls, slices.DeleteFunc(f.reaching(next, fn, depth-1), func(c Callback) bool { return !known && !c.Later })...)
		}
	}
	return slices.Compact(calls)
}

// Received is a variable that holds a function which the caller has given.
type Received struct {
	Node          // declares the variable, or is a use of the property where there is no variable
	Param  Node   // the parameter that it comes from, which may be that same node
	Option string // the property of that parameter, if the function's body takes it from one
}

// CalledParams lists the parameters of fn, their destructured parts and the variables that stand for either, where it
// calls one somewhere and uses it at least twice, or from a nested function.
func CalledParams(fn Node) []Received {
	var called []Received
	take := func(r Received) {
		if isCalledAndMore(r.Node) {
			called = append(called, r)
		}
	}
	for param := fn.Child(0); param.Has(syntax.Target); param = param.Next() {
		take(Received{Node: param, Param: param})
		for option := param.Bare().Child(0); option.Kind() == syntax.Property; option = option.Next() {
			take(Received{Node: option.Child(0), Param: param})
		}
		if member := calledOption(param); member.Exists() {
			take(Received{member, param, member.Name()})
		}
	}
	if !fn.Child(0).Has(syntax.Target) {
		return called
	}
	for _, statement := range fn.Body().Children() {
		for declarator := statement.Child(0); declarator.Kind() == syntax.Declarator; declarator = declarator.Next() {
			variable := declarator.Child(0)
			param, option := paramBehind(declarator.Child(1))
			if param.Func() != fn || variable.Symbol().Reassigned() {
				continue
			}
			take(Received{variable, param, option})
			for part := variable.Child(0); part.Kind() == syntax.Property && part.Name() != ""; part = part.Next() {
				take(Received{part.Child(0), param, part.Name()})
			}
		}
	}
	return called
}

// completionOptions hear a result, unlike `onProgress` or `emitter.once`.
var completionOptions = strings.Fields("cb callback done onDone onComplete onFinish onLoad onReady onResult onSuccess success complete")

// calledOption finds `options.callback(…)` in the function's own code, where nothing assigns to that property.
func calledOption(param Node) (called Node) {
	for use := range param.Bare().Symbol().Reads() {
		member := use.Parent()
		if member.Kind() == syntax.Member && use.Func() == param.Func() && member.CalledBy().Exists() && slices.Contains(completionOptions, member.Name()) {
			called = member
			break
		}
	}
	if called.Exists() && slices.ContainsFunc(slices.Collect(usesOf(called)), func(use Node) bool { return use.Has(syntax.Target) }) {
		return Node{}
	}
	return called
}

// paramBehind finds the parameter, or its property, that a value is: with a fallback, bound, or as the last of `...rest`.
func paramBehind(value Node) (param Node, option string) {
	switch {
	case value.Kind() == syntax.Logical && value.Op() != "&&":
		return paramBehind(value.Child(0))
	case value.Kind() == syntax.Conditional:
		first, firstOption := paramBehind(value.Child(1))
		second, secondOption := paramBehind(value.Child(2))
		if first.Exists() && !first.Before(second) {
			return first, firstOption
		}
		return second, secondOption
	case value.Method() == "bind":
		return Param(value.Receiver()), ""
	case value.Method() == "pop":
		if rest := value.Receiver().Symbol().Decl().Parent(); rest.Kind() == syntax.Spread && rest.Parent().Kind() == syntax.Function {
			return rest, ""
		}
	case value.Kind() == syntax.Member:
		return Param(value.Child(0)), value.Name()
	}
	return Param(value), ""
}

func isCalledAndMore(param Node) bool {
	called, uses := false, 0
	for use := range usesOf(param) {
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
