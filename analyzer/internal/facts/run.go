package facts

import (
	"iter"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

const (
	maxInlineDepth = 6   // helpers within helpers
	maxInlineSteps = 250 // steps taken from helpers, beyond those allowed for each call
	outlineDepth   = 2
	stepsPerCall   = 15
	maxInlineSize  = 1200 // nodes in a helper
)

// Action is what a step does.
type Action uint8

// The actions.
const (
	Read Action = iota + 1
	Write
	Invoke
	Pause // an await
)

// Step is one thing that running a function does.
type Step struct {
	Expr
	Does   Action
	Place  Place  // of a Read or Write
	Change Change // of a Write
	Call   Call   // of an Invoke
	// Fork is set on the steps of an async function that was called without await, from its first
	// await on. They happen after the caller has gone on.
	Fork  *Frame
	index int
}

// Run is what a function does, in the order of evaluation, with its helpers and the callbacks that
// run at once written out in place. Every branch is in it, and each loop's body once.
type Run struct {
	Frame   *Frame
	Steps   []Step
	Partial bool // some helpers were too deep or too long to write out

	sources map[Expr][]Step
	byRoot  map[Node][]int    // the reads and writes of each root
	byFrame map[*Frame][2]int // the range of Steps that each invocation takes
}

// Run lists the steps of an invocation.
func (f *Facts) Run(frame *Frame) *Run {
	run := f.runs[frame]
	if run == nil {
		run = f.RunPart(Expr{frame.Func.Body(), frame})
		f.runs[frame] = run
	}
	return run
}

// RunPart lists the steps of one statement or expression.
func (f *Facts) RunPart(e Expr) *Run { return f.walk(e, maxInlineDepth) }

// Sketch is a run of a function or statement without its helpers: a cheap first look.
func (f *Facts) Sketch(e Expr) *Run {
	run := f.sketches[e]
	if run == nil {
		run = f.walk(e, 0)
		f.sketches[e] = run
	}
	return run
}

// Outline is a run of a function with only its nearest helpers.
func (f *Facts) Outline(fn Node) *Run { return f.walk(Expr{fn.Body(), f.Enter(fn)}, outlineDepth) }

func (f *Facts) walk(e Expr, depth int) *Run {
	w := walker{Facts: f, Run: &Run{Frame: e.Frame, Steps: f.buffer[:0]}, budget: maxInlineSteps, depth: depth}
	w.visit(e)
	f.buffer, w.Steps = w.Steps, slices.Clone(w.Steps)
	return w.Run
}

// Runs lists the runs of the functions that an API was given.
func (f *Facts) Runs(call Call) []*Run {
	var runs []*Run
	for _, callback := range call.Callbacks() {
		for _, fn := range f.Funcs(callback) {
			runs = append(runs, f.Run(f.CallBack(fn, call)))
		}
	}
	return runs
}

// Own lists the steps of one action that are not in a fork.
func (r *Run) Own(action Action) iter.Seq[Step] { return Only(r.Steps, action, nil) }

// Only lists the steps of one action in one fork.
func Only(steps []Step, action Action, fork *Frame) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		for i := range steps {
			if steps[i].Does == action && steps[i].Fork == fork && !yield(steps[i]) {
				return
			}
		}
	}
}

// Invocations lists the steps that make a call, one for each way in which the run reaches it.
func (r *Run) Invocations(call Node) []Step {
	var steps []Step
	for i := range r.Steps {
		if r.Steps[i].Node == call && r.Steps[i].Does == Invoke {
			steps = append(steps, r.Steps[i])
		}
	}
	return steps
}

// Accesses lists the reads and writes of a place that are not in a fork.
func (r *Run) Accesses(place Place) iter.Seq[Step] {
	if r.byRoot == nil {
		r.byRoot = map[Node][]int{}
		for i, step := range r.Steps {
			if step.Place.Exists() && step.Fork == nil {
				r.byRoot[step.Place.Root] = append(r.byRoot[step.Place.Root], i)
			}
		}
	}
	return func(yield func(Step) bool) {
		for _, i := range r.byRoot[place.Root] {
			if r.Steps[i].Place.Overlaps(place) && !yield(r.Steps[i]) {
				return
			}
		}
	}
}

// Before lists the steps that come before a step.
func (r *Run) Before(step Step) []Step { return r.Steps[:step.index] }

// After lists the steps that come after a step.
func (r *Run) After(step Step) []Step { return r.Steps[step.index+1:] }

// Between lists the steps that can run after a and before b.
func (r *Run) Between(a, b Step, action Action) []Step {
	var steps []Step
	for step := range Only(r.Steps[a.index+1:max(b.index, a.index+1)], action, b.Fork) {
		if a.Reaches(step) && step.Reaches(b) {
			steps = append(steps, step)
		}
	}
	return steps
}

// Precedes reports whether this step comes before another in their run.
func (s Step) Precedes(other Step) bool { return s.index < other.index }

// Reaches reports whether another step of the same run can come after this one.
func (s Step) Reaches(other Step) bool {
	frame := Meet(s.Expr, other.Expr)
	a, b := s.In(frame), other.In(frame)
	return s.index < other.index && (a == b || a.Contains(b) || Reaches(a, b))
}

// Dominates reports whether this step has always run when another of the same run does.
func (s Step) Dominates(other Step) bool {
	frame := Meet(s.Expr, other.Expr)
	for e := s.Expr; e.Frame != frame; e = (Expr{e.Frame.Call, e.Frame.Caller}) {
		for parent, child := range e.Ancestors() {
			if isBranch(parent, child) {
				return false
			}
		}
	}
	a, b := s.In(frame), other.In(frame)
	return s.index < other.index && (a == b || Dominates(a, b))
}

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
	case syntax.Export:
		if !e.Child(0).Is(syntax.Ident, syntax.Member) {
			w.visit(e.With(e.Child(0)))
		}
	case syntax.Call, syntax.New:
		w.call(e)
	case syntax.Await:
		w.visit(e.With(e.Child(0)))
		w.pause(e)
	case syntax.ForEach:
		w.visit(e.With(e.Child(0)))
		if e.Has(syntax.Async) {
			w.pause(e.With(e.Child(0)))
		}
		w.visit(e.With(e.Body()))
	default:
		for _, child := range e.Children() {
			w.visit(e.With(child))
		}
	}
}

func (w *walker) pause(e Expr) {
	if count := len(w.unawaited); count > 0 {
		w.fork = w.unawaited[count-1]
	}
	w.add(Step{Expr: e, Does: Pause})
}

func (w *walker) read(e Expr) {
	if e.Has(syntax.Target) {
		return
	}
	place := w.Place(e)
	if Definition(e).Is(syntax.Ident, syntax.Member) && e.Symbol().Init().Kind() != syntax.Member {
		// A parameter or alias of a list shows that list as it is now.
		if v := only(w.near.values(e)); v.Kind == Literal || v.Name == "Map()" || v.Name == "Set()" {
			place = w.Object(e)
		}
	}
	w.locate(e, place)
	if place.Path != "" || place.Root.Kind() == syntax.Ident {
		w.add(Step{Expr: e, Does: Read, Place: place})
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
	w.visit(e.With(e.Child(1)))
	w.add(write)
	if target.Is(syntax.Object, syntax.Array) {
		for part := range target.Own(syntax.Ident, syntax.Member) {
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
	if call.Change != NoChange {
		w.add(Step{Expr: e, Does: Write, Place: w.changed(call), Change: call.Change})
	}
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

// resolve searches a function's callers for what it invokes only where that is likely to pay: near the
// top of the run, for an emitter, an API or an object that was given to a constructor.
func (w *walker) resolve(e Expr) Call {
	call := w.near.call(e)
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
