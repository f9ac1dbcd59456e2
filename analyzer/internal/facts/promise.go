package facts

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// isReturnedValue reports whether a result is only returned, with nothing to show that it is a promise.
func (f *Facts) isReturnedValue(call, use Node) bool {
	if use.Parent().Kind() != syntax.Return {
		return false
	}
	results := []Node{call}
	if fn := Written(mapperOf(call)); fn.Kind() == syntax.Function && !fn.Has(syntax.Async) {
		results = slices.Collect(fn.Returns())
	}
	return !slices.ContainsFunc(results, func(result Node) bool { return !f.Call(Original(At(result))).Opaque() })
}

func isAwaitedUse(use Node) bool {
	user := Consumer(use)
	if user.Kind() == syntax.Array {
		user = user.Parent()
	}
	return use.MethodCall().Method() == "then" || use.MethodCall().Method() == "catch" ||
		user.Is(syntax.Await, syntax.Return) || user.Receiver().Name() == "Promise"
}

// CanReject reports whether the promise that an expression gives has a visible way to reject.
func (f *Facts) CanReject(e Expr) bool { return f.canReject(e, maxInlineDepth/2) }

func (f *Facts) canReject(e Expr, depth int) bool {
	call := f.Call(Original(e))
	switch {
	case depth == 0:
		return false
	case call.Kind() == syntax.Array:
		return f.anyRejects(call.Expr, slices.Collect(call.Own(syntax.Call)), depth-1)
	case call.Kind() == syntax.Conditional:
		return f.anyRejects(call.Expr, []Node{call.Child(1), call.Child(2)}, depth-1)
	case call.Op() == "&&":
		return f.anyRejects(call.Expr, []Node{call.Last()}, depth-1)
	case call.Role == Executor:
		executor := only(f.Funcs(call.With(call.Arg(0))))
		params := executor.Params()
		return len(params) > 1 && len(slices.Collect(params[1].Symbol().Reads())) > 0
	case IsDeferred(call.Node):
		return len(LaterRejects(call.Node)) > 0
	case call.Node.Is(syntax.Ident, syntax.Member):
		made := f.Value(e)
		return made.Name == "Promise.withResolvers().promise" && IsDeferred(made.Node) && len(LaterRejects(made.Node)) > 0
	case call.Is("*.catch"), call.Is("*.then") && call.Arg(1).Exists():
		return f.callbackRejects(call.With(call.Last()), call, depth) || call.Arg(1).Exists() && f.callbackRejects(call.With(call.Arg(0)), call, depth)
	case call.Role == Then:
		return f.canReject(call.Subject(), depth) || f.callbackRejects(call.With(call.Arg(0)), call, depth)
	case call.Is("*.map", "Array.from"):
		return f.callbackRejects(call.With(mapperOf(call.Node)), call, depth)
	case call.Role == Combine:
		return !call.Is("Promise.allSettled") && f.canReject(call.With(call.Arg(0)), depth-1)
	case call.Promise:
		return call.Queue == IO && call.Verb() != "exists" || call.Is("Promise.reject") || f.hasDeadline(call)
	case call.Kind() == syntax.Call && call.Opaque():
		// A call into a package that is awaited is, in practice, I/O that can fail.
		callee := f.Value(call.With(call.Callee()))
		return callee.Kind == External && !strings.HasPrefix(callee.Name, "stream/consumers.") && !strings.HasPrefix(callee.Name, "await-to-js")
	}
	return call.Kind() == syntax.Call && slices.ContainsFunc(call.Funcs, func(fn Value) bool {
		return f.rejects(f.Invoke(fn, call.Expr), depth-1)
	})
}

// ComesHandled reports whether a call's helper, or the callback of a `map`, attaches a `catch` to the very promise that it returns.
func (f *Facts) ComesHandled(e Expr) bool { return f.comesHandled(e, maxCallerLevels) }

func (f *Facts) comesHandled(e Expr, depth int) bool {
	helper := only(f.Call(e).Funcs)
	if mapper := mapperOf(e.Node); mapper.Exists() {
		helper = only(f.Funcs(e.With(mapper)))
	}
	for result := range helper.Returns() {
		if result.Kind() == syntax.Call && depth > 0 && !helper.Has(syntax.Async) && f.comesHandled(At(result), depth-1) {
			return true
		}
		for use := range rootOf(At(result)).Symbol().Reads() {
			if result.Kind() == syntax.Member {
				use = use.Parent()
			}
			if use.Name() == result.Name() && use.MethodCall().Method() == "catch" && Dominates(use, result) && !helper.Has(syntax.Async) {
				return true
			}
		}
	}
	return false
}

// hasDeadline reports whether a call is given a signal that aborts by itself.
func (f *Facts) hasDeadline(call Call) bool {
	signal, _ := f.Option(call.With(call.Last()), "signal")
	return f.Value(signal).Name == "AbortSignal.timeout()"
}

func (f *Facts) callbackRejects(callback Expr, call Call, depth int) bool {
	return f.Value(callback).Name == "JSON.parse" || slices.ContainsFunc(f.Funcs(callback), func(fn Value) bool { return f.rejects(f.CallBack(fn, call), depth-1) })
}

func (f *Facts) anyRejects(in Expr, promises []Node, depth int) bool {
	return slices.ContainsFunc(promises, func(promise Node) bool { return !f.prunes(in, promise) && f.canReject(in.With(promise), depth) })
}

// rejects reports whether an invocation may throw, or pass on a rejection.
func (f *Facts) rejects(frame *Frame, depth int) bool {
	if frame.Func.Has(syntax.Async) && f.callsThrower(frame) {
		return true
	}
	for n := range frame.Func.Own(syntax.Throw, syntax.Await, syntax.Return) {
		if n.Kind() != syntax.Return && Caught(n) {
			continue
		}
		if n.Kind() == syntax.Throw && frame.Func.Has(syntax.Async) || n.Kind() == syntax.Throw && !frame.bound ||
			n.Kind() != syntax.Throw && f.canReject(Expr{n.Child(0), frame}, depth) {
			return true
		}
	}
	return false
}

// callsThrower reports whether an invocation calls, outside any try, `JSON.parse`, an assertion or a helper that throws.
func (f *Facts) callsThrower(frame *Frame) bool {
	for call := range frame.Func.Own(syntax.Call) {
		callee := f.near.call(Expr{call, frame})
		if (callee.Is("JSON.parse") || callee.Opaque() && f.isAssertion(At(call))) && !Caught(call) {
			return true
		}
		helper := only(callee.Funcs)
		for throw := range helper.Own(syntax.Throw) {
			if !helper.Has(syntax.Async) && !Caught(throw) && !Caught(call) {
				return true
			}
		}
	}
	return false
}

// OtherResolves lists the uses of a promise's resolve that can come later, and that are not in the given call.
func (f *Facts) OtherResolves(promise, except Node) []Node {
	executor := ExecutorOf(promise)
	resolves, _, _ := Settlers(promise)
	isLate := func(use Node) bool { return Suspends(use.CalledBy()) || f.followsAwait(use) }
	return slices.DeleteFunc(resolves, func(use Node) bool {
		if except.Contains(use) || f.isOnlyRunBy(use.Func(), except) || use.Func() == executor && use.CalledBy().Exists() && !isLate(use) {
			return true
		}
		start := Outermost(use, executor)
		return !Reaches(start, except) && !Reaches(except, start)
	})
}

func (f *Facts) isOnlyRunBy(fn, call Node) bool {
	return !slices.ContainsFunc(f.Links(fn), func(link Link) bool {
		isAlternative := link.Node.Func() == call.Func() && !Reaches(link.Node, call) && !Reaches(call, link.Node)
		return !call.Contains(link.Node) && !fn.Contains(link.Node) && !isAlternative
	})
}

// Outermost is n, or else the function around n that fn's own code holds.
func Outermost(n, fn Node) Node {
	for n.Exists() && n.Func() != fn {
		n = n.Func()
	}
	return n
}
