package facts

import (
	"cmp"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Lasts says how long a condition can stay as it is while a loop or a chain of callbacks repeats.
type Lasts uint8

// The durations, shortest first.
const (
	Briefly   Lasts = iota // the repetition itself may change it, or it cannot be seen into
	UntilTime              // only the clock changes it, or a file that appears in time
	Forever                // nothing in the repetition changes it
)

// Hold says whether a repetition keeps going.
type Hold struct {
	Lasts Lasts
	Reads []Step // the state that could end it, which the repetition leaves alone
}

func (h Hold) and(other Hold) Hold {
	return Hold{min(h.Lasts, other.Lasts), slices.Concat(h.Reads, other.Reads)}
}

func (h Hold) or(other Hold) Hold {
	if other.Lasts > h.Lasts {
		return other
	}
	return h
}

// Repetition is code that runs again and again without a break.
type Repetition struct {
	*Facts
	Steps    []Step
	Opaque   bool   // it runs code that cannot be seen
	leaving  []Step // those that it takes only as it ends
	loop     Node
	frame    *Frame // of the loop
	operands int
}

// repeat describes the repetition of runs, given which of their steps are on the way out.
func (f *Facts) repeat(leaves func(*Run, Step) bool, runs ...*Run) *Repetition {
	r := &Repetition{Facts: f}
	for _, run := range runs {
		for _, step := range run.Steps {
			if leaves(run, step) {
				r.leaving = append(r.leaving, step)
			} else {
				r.Steps = append(r.Steps, step)
			}
		}
		r.Opaque = r.Opaque || run.Partial
	}
	r.Opaque = r.Opaque || slices.ContainsFunc(r.Steps, func(step Step) bool {
		return step.Does == Invoke && (step.Call.Opaque() || step.Call.Role == Emit)
	})
	return r
}

// RepeatLoop describes a loop, and says whether it keeps going.
func (f *Facts) RepeatLoop(loop Expr) (*Repetition, Hold) {
	return f.repeatLoop(loop, f.RunPart)
}

// MayStick is a cheap first look at whether a loop keeps going, without its helpers.
func (f *Facts) MayStick(loop Node) bool {
	_, hold := f.repeatLoop(At(loop), f.Sketch)
	return hold.Lasts != Briefly
}

func (f *Facts) repeatLoop(loop Expr, run func(Expr) *Run) (*Repetition, Hold) {
	exits := Exits(loop.Node)
	leaves := func(_ *Run, step Step) bool {
		n := step.In(loop.Frame)
		return slices.ContainsFunc(exits, func(exit Node) bool {
			return exit.Contains(n) || exit.Parent().Kind() == syntax.Block && exit.Parent() != loop.Body() && exit.Parent().Contains(n) && !Caught(n)
		})
	}
	r := f.repeat(leaves, run(loop.With(loop.Test())), run(loop.With(loop.Body())), run(loop.With(loop.Child(3))))
	r.loop, r.frame = loop.Node, loop.Frame
	hold := r.Keeps(Guard{Expr: loop.With(loop.Test()), Holds: true, Inexact: loop.Kind() == syntax.ForEach})
	for _, exit := range exits {
		if hold.Lasts == Briefly {
			break
		}
		var avoided Hold
		for _, guard := range f.GuardsWithin(loop.With(exit), loop.Node) {
			guard.Holds = !guard.Holds
			avoided = avoided.or(r.Keeps(guard))
		}
		hold = hold.and(avoided)
	}
	return r, hold
}

// RepeatCycle describes a cycle of callbacks, and says whether it keeps going.
func (f *Facts) RepeatCycle(cycle []Hop) (*Repetition, Hold) {
	var runs []*Run
	var guards []Guard
	for _, hop := range cycle {
		runs = append(runs, hop.Run)
		guards = append(guards, f.Guards(hop.Next.Expr, hop.Frame)...)
	}
	r := f.repeat(func(run *Run, step Step) bool {
		next := cycle[slices.Index(runs, run)].Next
		return step.index != next.index && !step.Reaches(next) && !next.Reaches(step)
	}, runs...)
	return r, r.Keeps(guards...)
}

// Keeps says how long all the guards stay as they are.
func (r *Repetition) Keeps(guards ...Guard) Hold {
	hold := Hold{Lasts: Forever}
	for _, guard := range guards {
		if guard.Inexact {
			return Hold{}
		}
		hold = hold.and(r.stays(guard.Expr, guard.Holds))
	}
	return hold
}

func (r *Repetition) stays(test Expr, holds bool) Hold {
	left, right := test.With(test.Child(0)), test.With(test.Child(1))
	switch op := test.Op(); {
	case op == "!":
		return r.stays(left, !holds)
	case op == "&&" && holds, op == "||" && !holds:
		return r.stays(left, holds).and(r.stays(right, holds))
	case op == "&&", op == "||":
		return r.stays(left, holds).or(r.stays(right, holds))
	}
	if value, known := r.whenEmpty(test); known {
		if value != holds {
			return Hold{}
		}
		return Hold{Lasts: Forever, Reads: r.drained(test)}
	}
	r.operands = 0
	return r.steady(test)
}

// whenEmpty evaluates a test of an item taken from a list, for when the list has run out.
func (r *Repetition) whenEmpty(test Expr) (value, known bool) {
	if test.Kind() != syntax.Binary {
		return false, len(r.drained(test)) > 0
	}
	op, other := test.Op(), test.Child(1)
	if len(r.drained(test)) == 0 || op[0] != '=' && op[0] != '!' {
		return false, false
	}
	return (other.Kind() == syntax.Nullish) == (op[0] == '='), other.Is(syntax.Nullish, syntax.String, syntax.Number)
}

// drained finds the list that a tested value was taken from, if the repetition only empties it.
func (r *Repetition) drained(e Expr) []Step {
	for range maxAliases {
		switch call := r.near.call(e); {
		case call.Is("*.shift", "*.pop"):
			place := r.changed(call)
			if slices.ContainsFunc(r.Steps, func(s Step) bool { return s.Does == Write && s.Change != Drain && s.Place.Overlaps(place) }) {
				return nil
			}
			return []Step{{Expr: call.Subject(), Does: Read, Place: place}}
		case len(call.Funcs) == 1:
			results := slices.Collect(call.Funcs[0].Returns())
			if len(results) != 1 {
				return nil
			}
			e = Expr{results[0], r.Invoke(call.Funcs[0], e)}
		case e.Is(syntax.Await, syntax.Binary, syntax.Logical):
			e = e.With(e.Child(0))
		case e.Kind() == syntax.Ident && r.redefines(e):
			e = Definition(e)
		default:
			return nil
		}
	}
	return nil
}

// redefines reports whether each round gives a variable a new definition.
func (r *Repetition) redefines(e Expr) bool {
	decl := e.Symbol().Decl()
	if scope := e.Frame.scope(decl.Func()); scope != nil && scope.Call.Exists() && !scope.Func.Contains(r.loop) {
		return true
	}
	return r.loop.Body().Contains(decl)
}

// steady says how long an expression keeps its value.
func (r *Repetition) steady(e Expr) Hold {
	if r.operands++; r.operands > maxOperands {
		return Hold{}
	}
	switch e.Kind() {
	case syntax.Ident, syntax.Member, syntax.Index:
		return r.steadyState(e)
	case syntax.Call, syntax.New:
		if Param(e.Callee()).Exists() && !e.Arg(0).Exists() {
			return r.steadyCall(r.Call(e)) // the condition of a helper such as waitUntil
		}
		return r.steadyCall(r.near.call(e))
	case syntax.Update, syntax.Yield, syntax.Function:
		return Hold{}
	case syntax.Assign:
		if e.Op() != "=" {
			return Hold{}
		}
		return r.steady(e.With(e.Child(1)))
	}
	hold := Hold{Lasts: Forever}
	for _, child := range e.Children() {
		hold = hold.and(r.steady(e.With(child)))
	}
	return hold
}

func (r *Repetition) steadyState(e Expr) Hold {
	root, hold := e, Hold{Lasts: Forever}
	for root.Is(syntax.Member, syntax.Index) {
		hold = hold.and(r.steady(e.With(root.Child(1))))
		root = e.With(root.Child(0))
	}
	switch {
	case root.Kind() == syntax.Ident && r.redefines(root) && !r.passesOn(root):
		// An argument or a local of each round is as steady as what it is made of.
		definition := cmp.Or(destructured(root), Definition(root))
		if !definition.Exists() || Param(root.Node).Exists() && !isOuterPath(definition) {
			return Hold{}
		}
		return hold.and(r.steady(definition))
	case !root.Is(syntax.Ident, syntax.This):
		return hold.and(r.steady(root))
	}
	place, variable := r.Place(e), r.Place(root)
	for _, step := range r.Steps {
		if step.Does == Write && (step.Place.Overlaps(place) || step.Place == variable && step.Change == Replace) {
			if step.Change != Replace || step.Kind() != syntax.Assign {
				return Hold{}
			}
			// Storing anything but the time may be the very change that ends the repetition.
			if hold = hold.and(r.steady(step.With(step.Last()))); hold.Lasts != UntilTime {
				return Hold{}
			}
		}
	}
	if getter := r.getter(e); getter != nil {
		return hold.and(r.steadyResult(getter))
	}
	if place.Exists() && hold.Lasts == Forever && (e.Kind() != syntax.Ident || place.Root.Symbol().Reassigned() || r.IsCollection(e)) {
		hold.Reads = append(hold.Reads, Step{Expr: e, Does: Read, Place: place})
	}
	return hold
}

// destructured is the value that a pattern takes a constant from, if one does.
func destructured(variable Expr) Expr {
	pattern := variable.Symbol().Decl().Parent()
	if pattern.Kind() == syntax.Property {
		pattern = pattern.Parent()
	}
	if !pattern.Is(syntax.Array, syntax.Object) || pattern.Parent().Kind() != syntax.Declarator || variable.Symbol().Reassigned() {
		return Expr{}
	}
	return Expr{pattern.Next(), variable.Frame.scope(pattern.Func())}
}

// passesOn reports whether a parameter is, through every call, one variable from outside the repetition.
func (r *Repetition) passesOn(param Expr) bool {
	original := param
	for Param(original.Node).Exists() && Definition(original).Exists() {
		original = Definition(original)
	}
	return original != param && original.Is(syntax.Ident, syntax.This) && !r.redefines(original) && !original.Symbol().Reassigned()
}

// isOuterPath reports whether an argument is a variable of the top level, or a property of one or of `this`.
func isOuterPath(arg Expr) bool {
	root := rootOf(arg)
	return root.Kind() == syntax.This || root.Symbol().Decl().Func().Kind() == syntax.Program
}

// getter is the invocation of the getter that reading a property runs, if it has one.
func (f *Facts) getter(e Expr) *Frame {
	if object := only(f.near.values(e.With(e.Child(0)))); e.Kind() == syntax.Member && (object.Kind == Instance || object.Kind == Literal) {
		for _, definition := range f.definitions(object, e.Name()) {
			if definition.Has(syntax.Getter) {
				return f.intern(Frame{Func: definition.Child(0), Call: e.Node, Caller: e.Frame, this: e.Child(0)})
			}
		}
	}
	return nil
}

func (r *Repetition) steadyCall(call Call) Hold {
	hold := Hold{Lasts: Forever}
	switch {
	case call.Role == Clock && (call.Kind() == syntax.Call || !call.Arg(0).Exists()):
		return Hold{Lasts: UntilTime}
	case call.Is("fs.existsSync"):
		return Hold{Lasts: UntilTime}.and(r.steady(call.With(call.Arg(0))))
	case call.Role == Pure || call.Role == Clock:
		if call.Collection && !r.IsCollection(call.Subject()) {
			return Hold{}
		}
		for _, operand := range append(call.Args(), call.Receiver()) {
			hold = hold.and(r.steady(call.With(operand)))
		}
	case len(call.Funcs) == 1 && call.Kind() == syntax.Call && call.Frame.of(call.Funcs[0].Node) == nil:
		return r.steadyResult(r.Invoke(call.Funcs[0], call.Expr))
	default:
		return Hold{}
	}
	return hold
}

func (r *Repetition) steadyResult(frame *Frame) Hold {
	hold := Hold{Lasts: Forever}
	for result := range frame.Func.Returns() {
		hold = hold.and(r.steady(Expr{result, frame}))
		for _, guard := range r.GuardsWithin(Expr{result, frame}, Node{}) {
			hold = hold.and(r.steady(guard.Expr))
		}
	}
	return hold
}

// Rescue finds the write that would end a repetition if only it could run: one from a queue at or
// after `first`. Its Expr is empty where Node itself makes the change. There is none if some other
// write might get to run.
func (r *Repetition) Rescue(hold Hold, first Queue) (read, write Step, found bool) {
	for _, candidate := range hold.Reads {
		if candidate.Kind() == syntax.Member && slices.Contains(hostFlags, candidate.Name()) && !r.Opaque &&
			r.Value(candidate.With(candidate.Child(0))).Kind == External && !found {
			read, found = candidate, true
		}
		for _, writer := range r.Writers(candidate.Place) {
			switch late, early := r.timing(writer, first); {
			case early:
				return Step{}, Step{}, false
			case late && !write.Exists():
				read, write, found = candidate, writer, true
			}
		}
	}
	return read, write, found
}

// timing says whether a write runs only after the repetition lets go, or may run during it.
func (r *Repetition) timing(write Step, first Queue) (late, early bool) {
	isOwn := func(step Step) bool { return step.Node == write.Node }
	if slices.ContainsFunc(r.Steps, isOwn) || slices.ContainsFunc(r.leaving, isOwn) ||
		write.Func() == r.loop.Func() && !r.isRelease(write) || ClassOf(write.Func()) != write.Func() {
		return false, false
	}
	ticks := first == Tick && slices.ContainsFunc(r.Links(write.Func()), func(link Link) bool { return link.Queue == Tick })
	for _, turn := range r.Turns(write.Node) {
		deferred := turn.At.Exists() || ticks
		switch {
		case turn.Queue == Listener && turn.Context == NoContext, turn.Context == Uncalled && !deferred:
			// An emitter or an outside caller can run it at once, but only through unseen code.
			late, early = late || !r.Opaque && (first >= Timer || turn.Queue == Listener), early || r.Opaque
		case turn.Queue >= Timer, turn.Context == Uncalled, deferred && first <= Microtask:
			late = true
		case deferred:
			early = true
		}
	}
	return late, early
}

// isRelease reports whether a write follows a loop and a later await, so that another call of the same
// function can spin in the loop while it is due, as with a lock.
func (r *Repetition) isRelease(write Step) bool {
	return Suspends(r.loop) && slices.ContainsFunc(r.awaitsBefore(write.Node), r.loop.Before)
}

// Skips reports whether a loop can go round for ever without taking one of its steps.
func (r *Repetition) Skips(step Step) bool {
	for _, guard := range r.GuardsWithin(Expr{step.In(r.frame), r.frame}, r.loop) {
		guard.Holds = !guard.Holds
		if hold := r.Keeps(guard); hold.Lasts == Forever && len(r.drained(guard.Expr))+len(r.drained(guard.With(guard.Child(0)))) > 0 || r.isIdle(guard) {
			return true
		}
	}
	return false
}

// isIdle reports whether a guard says that a list, which the repetition only empties, is empty.
func (r *Repetition) isIdle(guard Guard) bool {
	test, empty := guard.Expr, !guard.Holds
	if op := test.Op(); op == "!" || test.Kind() == syntax.Binary && isFalsy(test.Child(1)) {
		test, empty = test.With(test.Child(0)), empty != (op[0] == '=' || op == "!")
	}
	place := r.Place(test)
	return empty && test.Kind() == syntax.Member && (test.Name() == "length" || test.Name() == "size") &&
		!slices.ContainsFunc(r.Steps, func(s Step) bool { return s.Does == Write && s.Change != Drain && s.Place.Overlaps(place) })
}

// MayThrow reports whether a helper of the repetition may end it with an exception or an exit.
func (r *Repetition) MayThrow() bool {
	return slices.ContainsFunc(r.Steps, func(step Step) bool {
		for _, fn := range step.Call.Funcs {
			for range fn.Own(syntax.Throw) {
				return !Caught(step.Node)
			}
		}
		return step.Call.Is("process.exit", "Promise.reject")
	})
}
