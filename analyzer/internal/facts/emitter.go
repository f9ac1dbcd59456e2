package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Deliveries lists what the listener of a subscription does with an emit.
func (f *Facts) Deliveries(subscription, emit Call) []*Run {
	var runs []*Run
	for _, fn := range f.Funcs(subscription.With(subscription.Arg(1))) {
		runs = append(runs, f.Run(f.CallBack(fn, emit)))
	}
	return runs
}

// Identical is stricter than Same: it does not take `this` for an instance made somewhere else.
func (f *Facts) Identical(a, b Expr) bool {
	x, y := f.Value(a), f.Value(b)
	if x.Kind == Instance && y.Kind == Instance && (!x.Exists() || !y.Exists()) {
		return f.Same(a, b) && f.IsThis(a) && f.IsThis(b)
	}
	return f.Same(a, b)
}

// IsThis reports whether an expression is the `this` of its outermost frame, or an alias of that.
func (f *Facts) IsThis(e Expr) bool {
	for range maxAliases {
		e = Original(e)
		frame := e.Frame.scope(thisFunc(e.Node))
		if !e.Is(syntax.This, syntax.Super) || frame == nil || !frame.this.Exists() {
			break
		}
		e = Expr{frame.this, frame.Caller}
	}
	return e.Is(syntax.This, syntax.Super)
}

// Anchor is where the path of an expression starts, after aliases, arguments and receivers are put
// back: a variable, a `this` that no frame explains, or some other expression.
func (f *Facts) Anchor(e Expr) Expr {
	for range maxAliases * 2 {
		e = rootOf(e)
		owner := thisFunc(e.Node)
		if owner.Kind() == syntax.Field && owner.Child(0).Has(syntax.Arrow) {
			owner = owner.Child(0) // called as a method, its receiver is the instance that it is bound to
		}
		frame := e.Frame.scope(owner)
		switch call := f.near.call(e); {
		case Definition(e).Exists():
			e = Definition(e)
		case e.Is(syntax.This, syntax.Super) && frame != nil && frame.this.Exists():
			e = Expr{frame.this, frame.Caller}
		case call.Returns == itsReceiver || call.picksEntry():
			e = call.Subject()
		default:
			return e
		}
	}
	return e
}

// Outlives reports whether an object was there before an invocation began, and so is common to all
// invocations like it.
func (f *Facts) Outlives(object Expr, frame *Frame) bool {
	v := only(f.near.values(object))
	if v.Kind != Unknown && v.Exists() && v.Func().Kind() == syntax.Program {
		return true
	}
	switch anchor := f.Anchor(object); anchor.Kind() {
	case syntax.Module:
		return true
	case syntax.This:
		return anchor.Frame.scope(thisFunc(anchor.Node)) == nil || thisFunc(anchor.Node) == frame.Func && !isPlainFunction(frame.Func)
	case syntax.Ident:
		return !anchor.Frame.scope(anchor.Symbol().Decl().Func()).Within(frame)
	default:
		return anchor.Exists() && !anchor.Frame.Within(frame)
	}
}

// isPlainFunction reports whether fn is not a method, so that its `this` comes from whoever calls it.
func isPlainFunction(fn Node) bool { return propertyName(fn) == "" && !fn.MethodCall().Exists() }

// Subscriptions lists the calls that subscribe to, or wait for, some events of a value.
func (f *Facts) Subscriptions(flow *Flow, events ...string) []Call {
	var calls []Call
	for _, use := range flow.Uses {
		for _, n := range []Node{use.MethodCall(), use.PassedTo()} {
			call := f.Call(At(n))
			if call.Listens() && call.Subject().Node == use && slices.Contains(events, f.Event(call)) {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// Origin is the call that made the object of which an expression is, or is a part: the spawn for
// both `child` and `child.stdout`.
func (f *Facts) Origin(e Expr) Value {
	v := f.Value(e)
	if v.Kind == External {
		v.Name, v.Part = "", false
	}
	return v
}

// PipedInto lists the streams that a chain `a.pipe(b).pipe(c)` reads from, given its last call.
func (f *Facts) PipedInto(pipe Call) []Expr {
	var sources []Expr
	for pipe.Is("*.pipe") && len(sources) < maxAliases {
		sources = append(sources, pipe.Subject())
		pipe = f.Call(Original(pipe.Subject()))
	}
	return sources
}

// PipeSource is the stream at the head of the chain of pipes that gave a stream, or else that stream itself.
func (f *Facts) PipeSource(stream Expr) Expr {
	if sources := f.PipedInto(f.Call(Original(stream))); len(sources) > 0 {
		return sources[len(sources)-1]
	}
	return stream
}

// Iterations lists the file's `for await` loops.
func (f *Facts) Iterations() []Node { return f.outlined().iterations }

// RootVariable is the variable that a path such as `child.stdout` starts with, if it starts with one.
func (f *Facts) RootVariable(e Expr) syntax.Symbol {
	for e = rootOf(e); e.Receiver().Exists(); {
		e = rootOf(e.With(e.Receiver()))
	}
	return e.Symbol()
}

// EmittedTogether reports whether the project emits one event and then another with no wait between them.
func (f *Facts) EmittedTogether(emitter Expr, first, second string) bool {
	return slices.ContainsFunc(f.Emits(emitter, first), func(a Call) bool {
		return slices.ContainsFunc(f.Emits(emitter, second), func(b Call) bool { return f.startsBefore(a, b) })
	})
}

// withListeners adds to some steps those of the listeners that their emits run.
func (f *Facts) withListeners(steps []Step) []Step {
	var all []Step
	for _, step := range steps {
		if all = append(all, step); step.Call.Role != Emit {
			continue
		}
		for _, listener := range f.Listeners(step.Call) {
			for _, run := range f.Deliveries(listener, step.Call) {
				all = append(all, Promptly(run.Steps)...)
			}
		}
	}
	return all
}
