package facts

import "github.com/looplint/looplint/analyzer/internal/syntax"

// wrappedAs is the target in `name = wrap(name)` or `this.name = wrap(this.name.bind(this))`, if that always follows
// the definition of a function, and the wrapper is not seen to pass each call straight on.
func (r *resolver) wrappedAs(flow *Flow, fn Node) Node {
	for _, use := range flow.Uses {
		arg := use
		if use.MethodCall().Method() == "bind" {
			arg = use.MethodCall()
		}
		assign := arg.PassedTo().Parent()
		if assign.Op() == "=" && assign.Child(0).Alike(use) && !IsConditional(assign) && !Param(use).Exists() &&
			(assign.Func() == fn.Func() || assign.Func() == Constructor(fn.Parent().Parent())) && !r.passesOn(arg) {
			return assign.Child(0)
		}
	}
	return Node{}
}

// passesOn reports whether the helper that is given a function always calls it at once, in a function that it makes.
func (r *resolver) passesOn(arg Node) bool {
	wrapper := only(r.call(At(arg.PassedTo())).Funcs)
	for use := range wrapper.Child(arg.Position() - 1).Symbol().Reads() {
		if isCalled := use.CalledBy().Exists() || isReflective(use.MethodCall()); isCalled && !IsConditional(use) && !isDeferred(use) {
			return true
		}
	}
	return false
}

// DefersCall reports whether a decorator passes a call on from a callback, or after an await.
func DefersCall(decorator Node) bool {
	for call := range decorator.All(syntax.Call) {
		if isReflective(call) && isDeferred(call) {
			return true
		}
	}
	return false
}

// isDeferred reports whether n is in a callback, or comes after an await.
func isDeferred(n Node) bool {
	for await := range n.Func().Awaits() {
		if await.Before(n) {
			return true
		}
	}
	return n.Func().PassedTo().Exists()
}
