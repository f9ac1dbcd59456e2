package facts

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

const (
	maxInlineDepth = 6   // helpers within helpers
	maxInlineSteps = 120 // steps taken from helpers, beyond those allowed for each call
	outlineDepth   = 2
	stepsPerCall   = 10
	maxInlineSize  = 600 // nodes in a helper
)

// walker lists the steps of a run.
type walker struct {
	*Facts
	*Run
	fork   *Frame
	budget int
	depth  int    // the most helpers within helpers
	stack  []Node // the helpers being written out
	// unawaited holds the async functions among them whose callers go on at their first await.
	unawaited []*Frame
}

func (w *walker) add(step Step) {
	if step.Does == Invoke || step.Does == Pause || step.Place.Exists() {
		if step.Does != Invoke {
			step.Call.API = noAPI
		}
		step.index, step.Fork = len(w.Steps), w.fork
		w.Steps = append(w.Steps, step)
		if len(w.stack) > 0 {
			w.budget--
		}
	}
}

func (w *walker) visit(e Expr) {
	switch e.Kind() {
	case syntax.Function, syntax.Class, syntax.Module, syntax.None:
	case syntax.Ident, syntax.Member, syntax.Index:
		w.read(e)
	case syntax.Assign, syntax.Update:
		w.assign(e)
	case syntax.Declarator:
		w.visit(e.With(e.Child(1)))
		w.destructure(e)
	case syntax.Export:
		// Unlike a named export, `export default value` takes what the variable holds at that moment.
		isSnapshot := e.Name() == "default" && e.Child(0).Symbol().Reassigned() && strings.HasPrefix(e.Source(), "export")
		if isSnapshot || !e.Child(0).Is(syntax.Ident, syntax.Member) {
			w.visit(e.With(e.Child(0)))
		}
	case syntax.Call, syntax.New:
		w.call(e)
	case syntax.Await, syntax.Yield:
		w.visit(e.With(e.Child(0)))
		// A plain generator may be run as a coroutine, and an async one awaits a promise before it yields it.
		if e.Kind() == syntax.Await || !e.Func().Has(syntax.Async) || w.Wait(e.With(e.Child(0))).Kind == EventLoop {
			w.pause(e)
		}
	case syntax.ForEach:
		w.visit(e.With(e.Child(0)))
		if e.Has(syntax.Async) {
			w.pause(e.With(e.Child(0)))
		}
		w.visit(e.With(e.Body()))
	case syntax.Block:
		w.block(e)
	default:
		for _, child := range e.Children() {
			if !w.prunes(e, child) {
				w.visit(e.With(child))
			}
			if e.Is(syntax.Program, syntax.Case) && w.prunesRest(e.With(child)) {
				break
			}
		}
	}
}

// block takes the steps of its statements, and then waits for the disposal of any `await using` among them.
func (w *walker) block(e Expr) {
	disposes := false
	for _, statement := range e.Children() {
		w.visit(e.With(statement))
		first := statement.Child(0)
		disposes = disposes || first.Kind() == syntax.Declarator && first.Has(syntax.Async)
		if w.prunesRest(e.With(statement)) {
			break
		}
	}
	if disposes {
		w.pause(e)
	}
}

func (w *walker) pause(e Expr) {
	if count := len(w.unawaited); count > 0 {
		w.fork = w.unawaited[count-1]
	}
	if w.pauses == nil {
		w.pauses = map[*Frame][]int{}
	}
	w.pauses[w.fork] = append(w.pauses[w.fork], len(w.Steps))
	w.add(Step{Expr: e, Does: Pause})
}

func (w *walker) read(e Expr) {
	if e.Has(syntax.Target) {
		return
	}
	place := w.Place(e)
	if Definition(e).Is(syntax.Ident, syntax.Member, syntax.Call) && e.Symbol().Init().Kind() != syntax.Member {
		// A parameter or alias of a list shows that list as it is now.
		if v := only(w.near.values(e)); v.Kind == Literal || v.Name == "Map()" || v.Name == "Set()" {
			place = w.Object(e)
		}
	}
	w.locate(e, place)
	if place.Path != "" || place.Root.Kind() == syntax.Ident {
		w.add(Step{Expr: e, Does: Read, Place: place})
	}
	if e.Kind() == syntax.Member && w.depth > 0 && IsTested(e.Node) {
		if getter := w.getter(e); getter != nil {
			w.enter(getter)
		}
	}
}

// destructure adds the reads of properties that `const { a, b } = object` makes.
func (w *walker) destructure(declarator Expr) {
	pattern, object := declarator.Child(0), declarator.With(declarator.Child(1))
	if pattern.Kind() != syntax.Object || !object.Is(syntax.Ident, syntax.This) {
		return
	}
	for _, property := range pattern.Children() {
		if property.Kind() != syntax.Property {
			continue
		}
		key := "." + property.Name()
		if key == "." {
			key = w.key(declarator.With(property.Child(1)))
		}
		w.add(Step{Expr: object, Does: Read, Place: w.Object(object).with(key)})
	}
}

// locate takes the steps that find the object of a property, unless its place covers them.
func (w *walker) locate(e Expr, place Place) {
	if !e.Is(syntax.Member, syntax.Index) {
		return
	}
	object := e.With(e.Child(0))
	switch {
	case object.Kind() == syntax.Ident && !object.Symbol().Reassigned() && place.Exists():
	case object.Is(syntax.Ident, syntax.Member, syntax.Index) && w.Place(object).Root == place.Root:
		w.locate(object, place)
	default:
		w.visit(object)
	}
	w.visit(e.With(e.Child(1)))
}

func (w *walker) assign(e Expr) {
	target, write := e.With(e.Child(0)), w.writeAt(e)
	w.locate(target, write.Place)
	if e.Op() != "=" && e.Op() != "delete" {
		w.add(Step{Expr: target, Does: Read, Place: write.Place})
	}
	if w.prunes(e, e.Child(1)) {
		return
	}
	w.visit(e.With(e.Child(1)))
	w.add(write)
	// A setter is entered only as an emit is followed, since it may emit again. Elsewhere its write would count twice.
	if target.Kind() == syntax.Member && e.Op() != "delete" && w.Frame != nil && w.Frame.Call.Method() == "emit" {
		if setter := w.accessor(target, syntax.Setter); setter.Exists() {
			w.enter(w.setterFrame(Value{Expr: At(setter)}, target))
		}
	}
	if target.Is(syntax.Object, syntax.Array) {
		for part := range target.Own(syntax.Ident, syntax.Member, syntax.Index) {
			if part.Has(syntax.Target) {
				w.add(Step{Expr: e, Does: Write, Place: w.Place(e.With(part)), Change: Replace})
			}
		}
	}
}

func (w *walker) call(e Expr) {
	call := w.resolve(e)
	w.receive(call)
	for arg := e.Arg(0); arg.Exists(); arg = arg.Next() {
		w.visit(e.With(arg))
	}
	w.add(Step{Expr: e, Does: Invoke, Call: call})
	if call.Collection && call.Change != Append && call.Change != Insert && e.Parent().Kind() != syntax.Statement {
		place := w.Place(e)
		if call.Change == Drain {
			place = w.changed(call)
		}
		w.add(Step{Expr: e, Does: Read, Place: place})
	}
	if call.Known() {
		w.write(call)
	}
	if call.Collection && IsCount(e.Node) {
		w.add(Step{Expr: e, Does: Read, Place: w.changed(call)})
	}
	w.add(w.reflectedWrite(call))
	if len(w.stack) == 0 {
		w.budget += stepsPerCall
	}
	for _, callee := range call.Funcs {
		w.construct(callee, e)
	}
	if call.Queue == Sync {
		for _, callback := range call.Callbacks() {
			if fn := only(w.near.values(callback)); fn.Kind == Func {
				w.enter(w.CallBack(fn, call))
			}
		}
	}
}

// write adds what a call changes. A helper that merges the literal that it is given changes only those keys.
func (w *walker) write(call Call) {
	write, source := w.writeBy(call), call.With(call.Arg(1))
	switch merges := call.Is("Object.assign"); {
	case merges && source.Kind() == syntax.Object:
		for _, property := range source.Children() {
			w.add(w.mergeOf(call.With(property)))
		}
	case merges && !call.Arg(2).Exists():
		for _, key := range patchKeys(source) {
			part := write
			if key != "" {
				part.Place = write.Place.with("." + key)
			}
			w.add(part)
		}
	default:
		w.add(write)
	}
}

// resolve searches a function's callers for what it invokes only where that is likely to pay: near the
// top of the run, for an emitter, an API or an object that was given to a constructor.
func (w *walker) resolve(e Expr) Call {
	call := w.near.call(e)
	if w.depth > 0 {
		if hook := w.filledIn(call); hook.Exists() {
			return Call{Expr: e, API: noAPI, Funcs: w.one(hook)}
		}
	}
	if w.depth == 0 || !call.Subscribes() && (!call.Opaque() || len(w.stack) > 1) {
		return call
	}
	if w.mayMatter(e.Node) || len(w.stack) == 0 && rootOf(e.With(e.Callee())).Kind() == syntax.This {
		if call = w.Call(e); len(call.Funcs) > 1 {
			call.Funcs = nil
		}
	}
	return call
}

// receive takes the steps that find what a call invokes. Calling a method is not reading its whole
// object when the method is understood.
func (w *walker) receive(call Call) {
	receiver := call.With(call.Receiver())
	switch {
	case !receiver.Exists():
		if callee := call.Callee(); callee.Kind() != syntax.Ident || callee.Symbol().Reassigned() {
			w.visit(call.With(callee))
		}
	case call.Collection && receiver.Is(syntax.Ident, syntax.Member, syntax.Index):
		w.locate(receiver, w.Place(receiver))
	case len(call.Funcs) == 0 || receiver.Kind() != syntax.Ident || receiver.Symbol().Reassigned():
		w.visit(receiver)
	}
}

// construct enters a function, or the field initialisers and the constructor of a class.
func (w *walker) construct(callee Value, call Expr) {
	if callee.Name != "" {
		return
	}
	if class := callee.Node; class.Kind() == syntax.Class {
		for _, field := range class.Children() {
			if field.Kind() == syntax.Field && !field.Has(syntax.Static) {
				w.enter(w.Invoke(Value{Expr: At(field)}, call))
			}
		}
		callee.Node = w.far.constructor(class)
	}
	if callee.Exists() {
		w.enter(w.Invoke(callee, call))
	}
}

func (w *walker) enter(frame *Frame) {
	fn := frame.Func
	if fn.Has(syntax.Lazy) || slices.Contains(w.stack, fn) || w.Frame != nil && w.Frame.Func == fn {
		return
	}
	if len(w.stack) >= w.depth || w.budget <= 0 || fn.Size() > maxInlineSize && !frame.Call.Contains(fn) {
		w.Partial = true
		return
	}
	fork, forks := w.fork, len(w.unawaited)
	if fn.Has(syntax.Async) && !w.isAwaited(frame) {
		w.unawaited = append(w.unawaited, frame)
	}
	w.stack = append(w.stack, fn)
	w.visit(Expr{fn.Body(), frame})
	w.stack = w.stack[:len(w.stack)-1]
	if len(w.unawaited) > forks {
		w.fork, w.unawaited = fork, w.unawaited[:forks]
	}
}

// isAwaited reports whether the run waits for the promise of an invocation before it goes on. The
// promises in a Promise.all run side by side, so they do not count.
func (w *walker) isAwaited(frame *Frame) bool {
	if frame.Call.Kind() == syntax.New || !frame.bound && !isReflective(frame.Call) {
		return false
	}
	switch user := Consumer(frame.Call); {
	case user.Kind() == syntax.Await:
		return true
	case user.Kind() != syntax.Return:
		return false
	}
	caller := frame.Caller
	return caller == w.Frame || caller.Func.Has(syntax.Async) || w.isAwaited(caller)
}

// Consumer is the node that a promise ends up in, after any `then`, `catch` and `finally`.
func Consumer(promise Node) Node {
	for {
		switch parent, chained := promise.Parent(), promise.MethodCall(); {
		case methods[chained.Method()] != nil && methods[chained.Method()].Role == Then:
			promise = chained
		case parent.Is(syntax.Conditional, syntax.Logical):
			promise = parent
		default:
			return parent
		}
	}
}
