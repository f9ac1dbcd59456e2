package facts

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// WaitKind says how long a promise stays pending.
type WaitKind uint8

// The kinds of wait, shortest first.
const (
	Microtasks WaitKind = iota // it settles before the event loop can run
	Unseen                     // it depends on code that cannot be seen
	EventLoop                  // it waits, on some path, for a timer, I/O or an event
)

// Wait is what a promise waits for.
type Wait struct {
	Kind WaitKind
	On   Call // for EventLoop, the call that starts that work; for Microtasks, any nextTick among them
}

// IsFor reports whether a wait is known to end with a task of some queue of the event loop.
func (w Wait) IsFor(queue Queue) bool { return w.Kind == EventLoop && w.On.Queue == queue }

func (w Wait) or(other Wait) Wait {
	if other.Kind > w.Kind || w.Kind == Microtasks && !w.On.Exists() ||
		other.Kind == EventLoop && w.On.Queue != IO && other.On.Queue == IO {
		return other
	}
	return w
}

var unseen = Wait{Kind: Unseen}

// Awaited is what an Await, a `for await` or a Pause step waits for.
func (f *Facts) Awaited(e Expr) Wait {
	if e.Kind() != syntax.Await {
		return unseen
	}
	operand := e.With(e.Child(0))
	if f.isNoPromise(operand) || e.Parent().Kind() == syntax.Statement && (f.combinesNoPromise(operand) || f.returnsNoPromise(operand)) {
		return Wait{}
	}
	return f.Wait(operand)
}

// WaitsAfter reports whether a pause still has anything but microtasks to wait for once an earlier step
// has run. The await of a helper that holds the step has not, if the helper's own waits are over by then.
func (f *Facts) WaitsAfter(step, pause Step) bool {
	if step.Frame == pause.Frame || !step.Frame.Within(pause.Frame) || step.Fork != pause.Fork || step.In(pause.Frame) != pause.Child(0) ||
		pause.Child(0).Kind() == syntax.New || pause.Child(0).Method() == "map" && f.isNoPromise(pause.With(pause.Child(0))) {
		return f.Awaited(pause.Expr).Kind != Microtasks
	}
	helper := step.Frame
	for helper.Caller != pause.Frame {
		helper = helper.Caller
	}
	for result := range helper.Func.Returns() {
		isEmitter := f.Call(Original(Expr{result, helper})).Returns != ""
		if !isEmitter && f.Wait(Expr{result, helper}).Kind != Microtasks {
			return true
		}
	}
	return false
}

// Wait is what the promise that an expression gives waits for. Any other value waits for nothing.
func (f *Facts) Wait(e Expr) Wait {
	wait, known := f.waits[e]
	if !known {
		f.waits[e] = Wait{}
		if f.waiting == 0 {
			f.waitsLeft = maxWaits
		}
		f.waitsLeft--
		if f.waiting++; f.waiting > maxWaitDepth || f.waitsLeft < 0 {
			wait = unseen
		} else {
			wait = f.findWait(e)
		}
		f.waiting--
		f.waits[e] = wait
	}
	return wait
}

const (
	maxWaitDepth = 40
	maxWaits     = 400 // for one question; the paths through an application's services grow exponentially
)

func (f *Facts) findWait(e Expr) Wait {
	if f.IsThenable(e) {
		return unseen
	}
	switch e.Kind() {
	case syntax.Call, syntax.New:
		return f.callWait(f.Call(e))
	case syntax.Ident, syntax.Member, syntax.Index:
		return f.storedWait(e)
	case syntax.Conditional:
		return f.Wait(e.With(e.Child(1))).or(f.Wait(e.With(e.Child(2))))
	case syntax.Logical, syntax.Array, syntax.Spread, syntax.Sequence, syntax.Assign:
		var wait Wait
		for _, child := range e.Children() {
			if !child.Has(syntax.Target) {
				wait = wait.or(f.Wait(e.With(child)))
			}
		}
		return wait
	case syntax.Await:
		if list := e.With(e.Child(0)); f.isNoPromise(list) {
			return f.Wait(list) // any promises in it are still pending
		}
	case syntax.Module, syntax.Yield, syntax.Other:
		return unseen
	}
	return Wait{}
}

// IsThenable reports whether a new object, or `this`, has a `then` of the project's own, or is of a class that extends Promise.
func (f *Facts) IsThenable(e Expr) bool {
	if !e.Is(syntax.Object, syntax.New, syntax.This) {
		return false
	}
	object := f.Value(e)
	then := only(f.far.member(object, "then"))
	if e.Kind() == syntax.Object {
		own, _ := f.Option(e, "then")
		return then.Kind == Func || own.Exists()
	}
	return then.Kind == Func || object.Kind == Instance && then.Name == "Promise().then"
}

func (f *Facts) storedWait(e Expr) Wait {
	if e.Kind() == syntax.Member && e.Name() == "length" {
		return Wait{}
	}
	if made := Maker(e); IsDeferred(made.Node) {
		return f.Wait(made)
	}
	if definition := Definition(e); definition.Exists() {
		if isEmptyArray(definition.Node) || definition.Is(syntax.Array, syntax.New) && f.IsCollection(e) && f.mayHoldPromises(e) {
			return f.Wait(definition).or(unseen)
		}
		return f.Wait(definition)
	}
	read := Step{Expr: e, Place: f.Place(e)}
	place := f.asGiven(read.Place)
	initial, known := f.Initial(place)
	if !known {
		return unseen
	}
	writers := f.writersSeenBy(read)
	if len(writers) == 0 && standsIn(initial.Node) {
		return unseen
	}
	if holder, _ := f.Initial(f.asGiven(f.Object(e.With(e.Child(0))))); holder == initial && f.hidesPart(initial, e) {
		return unseen
	}
	wait := f.Wait(initial)
	for _, write := range writers {
		if write.Child(0).Is(syntax.Object, syntax.Array) {
			return unseen // a pattern takes it out of some other value
		}
		isOfHolder := write.Place.Root == place.Root && strings.Count(write.Place.Path, ".") < strings.Count(place.Path, ".")
		if stored := write.With(write.Last()); isOfHolder && write.Change != Drain && f.hidesPart(stored, e) {
			wait = wait.or(unseen)
		} else {
			wait = wait.or(f.Wait(stored))
		}
	}
	return wait
}

// hidesPart reports whether the wait for a value says nothing of the wait for a part of it. It does only for a list's entry.
func (f *Facts) hidesPart(whole, part Expr) bool {
	return !whole.Is(syntax.None, syntax.Nullish) && (part.Kind() == syntax.Member || f.Value(whole).Node.Kind() == syntax.Object)
}

// standsIn reports whether a place's first value cannot be what an await is for: it is empty, or a getter.
func standsIn(initial Node) bool {
	return initial.Is(syntax.None, syntax.Nullish) || isEmptyArray(initial) || initial.Parent().Has(syntax.Getter)
}

func (f *Facts) callWait(call Call) Wait {
	switch {
	case call.Role == Executor:
		return f.executorWait(call)
	case IsDeferred(call.Node):
		return f.deferredWait(call.Expr)
	case call.Role == Then:
		return f.Wait(call.Subject()).or(f.callbacksWait(call))
	case f.givesEntries(call), call.Is("*.map") && call.Arg(0).Is(syntax.String, syntax.Template): // a query, in some packages
		return unseen
	case call.Role == Iterate && call.Takes == FirstArg && call.Arg(1).Exists() && f.Value(call.With(call.Arg(0))).Kind != Func:
		return unseen // a package's `map(list, callback)`
	case call.Role == Iterate:
		return f.callbacksWait(call)
	case call.Role == Combine, call.Is("Promise.resolve", "Object.assign", "Object.freeze"):
		return f.Wait(call.With(call.Arg(0)))
	case f.callsBackInstead(call):
		return Wait{}
	case call.Queue >= Timer, call.Queue == Tick:
		return waitFor(call)
	case call.Collection && !f.IsCollection(call.Subject()), call.Opaque():
		return unseen
	}
	var wait Wait
	for _, fn := range call.Funcs {
		if fn.Name != "" || fn.Has(syntax.Lazy) || call.Kind() == syntax.New && f.constructsAnother(fn.Node) {
			return unseen
		}
		if call.Kind() == syntax.Call && call.Frame.of(fn.Node) == nil {
			wait = wait.or(f.resultWait(f.Invoke(fn, call.Expr)))
		}
	}
	if wait.Kind == Microtasks && len(call.Funcs) > 0 && f.mayBeOtherFunction(call.With(call.Callee())) {
		return unseen
	}
	return wait
}

// mayBeOtherFunction reports whether an expression may give a function that is not the project's, and that may wait.
func (f *Facts) mayBeOtherFunction(fn Expr) bool {
	return f.mayBeReplaced(fn) || slices.ContainsFunc(f.Values(fn), func(v Value) bool {
		api := f.api(v.Name)
		return v.Kind != Func && v.Kind != Literal && !v.Is(syntax.Nullish) && (v.Kind != External || api == nil || api.Promise)
	})
}

// constructsAnother reports whether a constructor gives the result of a call, such as a promise, in place of its instance.
func (f *Facts) constructsAnother(class Node) bool {
	for result := range f.near.constructor(class).Returns() {
		if Original(At(result)).Is(syntax.Call, syntax.New) {
			return true
		}
	}
	return false
}

// IsCollection reports whether an expression is surely an array, a map or a set.
func (f *Facts) IsCollection(e Expr) bool {
	for _, v := range f.near.values(e) {
		if v.Node.Kind() == syntax.Array || v.Name == "Map()" || v.Name == "Set()" || v.Name == "Array.from()" {
			return true
		}
	}
	return false
}

func (f *Facts) callbacksWait(call Call) Wait {
	var wait Wait
	for _, callback := range call.Callbacks() {
		funcs := f.Funcs(callback)
		if len(funcs) == 0 && f.Value(callback).Kind != External || f.mayBeOtherFunction(callback) {
			wait = wait.or(unseen)
		}
		for _, fn := range funcs {
			if call.Frame.of(fn.Node) == nil {
				wait = wait.or(f.resultWait(f.CallBack(fn, call)))
			}
		}
	}
	return wait
}

func (f *Facts) resultWait(frame *Frame) Wait {
	var wait Wait
	if awaitsDisposal(frame.Func) {
		wait = unseen
	}
	for await := range frame.Func.Awaits() {
		if wait = wait.or(f.Awaited(Expr{await, frame})); wait.IsFor(IO) {
			return wait // nothing outranks it
		}
	}
	for result := range frame.Func.Returns() {
		wait = wait.or(f.Wait(Expr{result, frame}))
	}
	return wait
}

// waitFor is the wait for the callback, or the promise, of an API.
func waitFor(call Call) Wait {
	switch {
	case call.Queue >= Timer:
		return Wait{Kind: EventLoop, On: call}
	case call.Queue == Tick:
		return Wait{On: call}
	}
	return Wait{}
}
