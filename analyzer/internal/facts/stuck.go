package facts

import (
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
	return Hold{min(h.Lasts, other.Lasts), append(slices.Clip(h.Reads), other.Reads...)}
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
	cycle    []Hop
	loop     Node
	frame    *Frame // of the loop
	operands int
	chain    *chain // made on demand
}

// repeat describes the repetition of runs, given which of their steps are on the way out.
func (f *Facts) repeat(leaves func(*Run, Step) bool, runs ...*Run) *Repetition {
	count := 0
	for _, run := range runs {
		count += len(run.Steps)
	}
	r := &Repetition{Facts: f, Steps: make([]Step, 0, count)}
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
		return step.Does == Invoke && (step.Call.Opaque() && !matchesPattern(step.Expr) || step.Call.Role == Emit)
	})
	return r
}

// RepeatLoop describes a loop, and says whether it keeps going.
func (f *Facts) RepeatLoop(loop Expr) (*Repetition, Hold) {
	return f.repeatLoop(loop, false)
}

// MayStick is a cheap first look at whether a loop keeps going, without its helpers.
func (f *Facts) MayStick(loop Node) bool {
	_, hold := f.repeatLoop(At(loop), true)
	return hold.Lasts != Briefly
}

func (f *Facts) repeatLoop(loop Expr, isSketch bool) (*Repetition, Hold) {
	exits, run := Exits(loop.Node), f.RunPart
	if isSketch {
		run = f.Sketch
	}
	leaves := func(_ *Run, step Step) bool {
		n := step.In(loop.Frame)
		return succeeds(step, loop, exits) || slices.ContainsFunc(exits, func(exit Node) bool {
			return exit.Contains(n) && !isCaughtIn(n, loop.Node) || exit.Parent().Kind() == syntax.Block &&
				exit.Parent() != loop.Body() && exit.Parent().Contains(n) && !isCaughtIn(n, loop.Node)
		})
	}
	round := func(e Expr) []*Run {
		return []*Run{run(e.With(e.Test())), run(e.With(e.Body())), run(e.With(e.Child(3)))}
	}
	runs, driver := round(loop), loop
	if inner := f.producer(loop); inner.Exists() {
		runs, driver = append(runs, round(inner)...), inner
	}
	r := f.repeat(leaves, runs...)
	r.loop, r.frame = loop.Node, loop.Frame
	r.Opaque = r.Opaque && !isSketch // the full look decides that
	hold := r.Keeps(Guard{Expr: driver.With(driver.Test()), Holds: true, Inexact: driver.Kind() == syntax.ForEach})
	for _, exit := range exits {
		if hold.Lasts == Briefly {
			break
		}
		avoided := r.throwsBefore(exit)
		for _, guard := range f.GuardsWithin(loop.With(exit), loop.Node) {
			if earlier := guard.Parent(); earlier.Kind() == syntax.If && !earlier.Contains(exit) && slices.ContainsFunc(exits, earlier.Contains) {
				continue // to take an earlier exit is no way to stay
			}
			if guard.Holds && alwaysPasses(guard.Node) {
				continue // an inner `for (;;)` or `while (true)` is always entered
			}
			guard.Holds = !guard.Holds
			avoided = avoided.or(r.Keeps(guard))
		}
		hold = hold.and(avoided)
	}
	return r, hold
}

// isCaughtIn reports whether what n throws is caught, and not by a `try` around a loop, which would end that loop.
func isCaughtIn(n, loop Node) bool { return Caught(n) && !CatcherOf(n).Contains(loop) }

// succeeds reports whether a step is on the path on which a helper returns true and so ends a loop, as in
// `while (!tryLock())`.
func succeeds(step Step, loop Expr, exits []Node) bool {
	if step.Does != Write || step.Frame == loop.Frame || step.Frame.Caller != loop.Frame {
		return false
	}
	result, user := step.Parent().Parent().Last(), step.Frame.Call.Parent()
	if result.Kind() != syntax.Return || result.Child(0).Kind() != syntax.Boolean || isFalsy(result.Child(0)) {
		return false
	}
	if user.Kind() == syntax.Await {
		user = user.Parent()
	}
	ends := func(user Node) bool {
		return user.Op() == "!" && user == loop.Test() || user.Kind() == syntax.If && slices.ContainsFunc(exits, user.Child(1).Contains)
	}
	if user.Is(syntax.Assign, syntax.Declarator) {
		return slices.ContainsFunc(slices.Collect(user.Child(0).Symbol().Reads()), func(use Node) bool { return ends(use.Parent()) })
	}
	return ends(user)
}

// throwsBefore says how long a retry stays away from its exit, because a helper in the same `try` throws.
func (r *Repetition) throwsBefore(exit Node) Hold {
	var hold Hold
	for _, step := range r.Steps {
		if step.Frame == r.frame && isCaughtIn(exit, r.loop) && isCaughtIn(step.Node, r.loop) && Dominates(step.Node, exit) {
			hold = hold.or(r.keepsFailing(step.Call))
		}
	}
	return hold
}

// blockKeepsFailing says how long a `try` block goes on throwing, because a helper that it waits for does.
func (r *Repetition) blockKeepsFailing(block Expr) (hold Hold) {
	for n := range block.Own(syntax.Call) {
		call := r.near.call(block.With(n))
		if CatcherOf(n) == block.Parent() && (!only(call.Funcs).Has(syntax.Async) || n.Parent().Kind() == syntax.Await) {
			hold = hold.or(r.keepsFailing(call).and(r.Keeps(r.GuardsWithin(call.Expr, block.Parent())...)))
		}
	}
	return hold
}

// keepsFailing says how long a call of a helper goes on throwing or rejecting. What the helper does past the throw is
// then on the way out.
func (r *Repetition) keepsFailing(call Call) Hold {
	helper := only(call.Funcs)
	isWatched := call.Parent().Kind() == syntax.Await || call.MethodCall().Method() == "catch"
	for throw := range helper.Own(syntax.Throw, syntax.Call) {
		if throw.Kind() == syntax.Call && (!isWatched || !r.returnsRejection(throw)) {
			continue
		}
		frame, failing := r.Invoke(helper, call.Expr), *r
		isPast := func(step Step) bool { return step.Frame.Within(frame) && throw.Before(step.In(frame)) }
		failing.Steps = slices.DeleteFunc(slices.Clone(r.Steps), isPast)
		fails := failing.Keeps(r.GuardsWithin(Expr{throw, frame}, Node{})...)
		if len(fails.Reads) > 0 && !Caught(throw) || alwaysThrows(call, throw) {
			return fails
		}
	}
	return Hold{}
}

// returnsRejection recognises the call in `return Promise.reject(…)`.
func (f *Facts) returnsRejection(call Node) bool {
	return call.Method() == "reject" && call.MethodCall().Method() != "catch" && Consumer(call).Kind() == syntax.Return &&
		f.near.call(At(call)).Is("Promise.reject")
}

// alwaysThrows reports whether every call gets to a throw. A method or a default that only throws is there
// to be replaced, so the function has to be called by its own name.
func alwaysThrows(call Call, throw Node) bool {
	helper, name := throw.Func(), call.Callee().Symbol()
	for range helper.Own(syntax.Return, syntax.Yield) {
		return false
	}
	return throw.Parent() == helper.Body() && (name.Decl() == helper || name.Init() == helper) && !name.Reassigned()
}

// RepeatCycle describes a cycle of callbacks, and says whether it keeps going.
func (f *Facts) RepeatCycle(cycle []Hop) (*Repetition, Hold) {
	var runs []*Run
	var guards []Guard
	var failing []Expr // the `try` blocks whose failure leads on
	for _, hop := range cycle {
		runs = append(runs, hop.Run)
		for _, guard := range f.Guards(hop.Next.Expr, hop.Frame) {
			if Handles(hop.Next.In(guard.Frame), guard.Node) && guard.Parent().Kind() == syntax.Try {
				failing = append(failing, guard.Expr)
			} else {
				guards = append(guards, guard)
			}
		}
	}
	isNested := !slices.ContainsFunc(cycle, func(hop Hop) bool { return hop.Next.Call.Role != Emit })
	r := f.repeat(func(run *Run, step Step) bool {
		next := cycle[slices.Index(runs, run)].Next
		// Where every hop is an emit, none returns, so what follows one is not reached while the cycle lasts.
		return step.index != next.index && !step.Reaches(next) && (!next.Reaches(step) || isNested && len(run.Repeaters(next)) == 0)
	}, runs...)
	r.cycle = cycle
	if f.askOpposites(guards) {
		return r, Hold{}
	}
	hold := r.Keeps(guards...)
	for _, block := range failing {
		hold = hold.and(r.blockKeepsFailing(block))
	}
	for _, hop := range cycle {
		if hop.Next.Call.Is("*.catch") {
			hold = hold.and(r.keepsFailing(f.Call(hop.Next.Call.Subject())))
		}
	}
	return r, hold
}

// Keeps says how long all the guards stay as they are.
func (r *Repetition) Keeps(guards ...Guard) Hold {
	hold := Hold{Lasts: Forever}
	for _, guard := range guards {
		switch {
		case guard.Parent().Kind() == syntax.Switch:
			r.operands = 0
			hold = hold.and(r.steady(guard.Expr))
		case guard.Inexact:
			return Hold{}
		default:
			hold = hold.and(r.stays(guard.Expr, guard.Holds))
		}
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
	op, other, lists := test.Op(), test.Child(1), r.drained(test)
	if len(lists) == 0 || op[0] != '=' && op[0] != '!' {
		return false, false
	}
	isStack := lists[0].MethodCall().Method() == "pop" // which is unwound to a marker that it already holds
	return (other.Kind() == syntax.Nullish) == (op[0] == '='), other.Kind() == syntax.Nullish || other.Is(syntax.String, syntax.Number) && !isStack
}

// drained finds the list or stream that a tested value was taken from, if the repetition only empties it.
func (r *Repetition) drained(e Expr) []Step {
	if e.Kind() == syntax.Binary { // a comparison further in gives a truth value, and no item
		e = e.With(e.Child(0))
	}
	for range maxAliases {
		switch call := r.near.call(e); {
		case call.Is("*.shift", "*.pop"):
			place := r.changed(call)
			if slices.ContainsFunc(r.Steps, func(s Step) bool { return s.Does == Write && s.Change != Drain && s.Place.Overlaps(place) }) {
				return nil
			}
			return []Step{{Expr: call.Subject(), Does: Read, Place: place}}
		case r.takesChunk(call.Expr):
			return []Step{{Expr: call.Subject(), Does: Read}}
		case len(call.Funcs) == 1:
			results := slices.Collect(call.Funcs[0].Returns())
			if len(results) != 1 {
				return nil
			}
			e = Expr{results[0], r.Invoke(call.Funcs[0], e)}
		case e.Op() == "=":
			e = e.With(e.Child(1))
		case e.Kind() == syntax.Await, e.Op() == "&&", e.Kind() == syntax.Logical && isFalsy(e.Child(1)):
			e = e.With(e.Child(0))
		case e.Kind() == syntax.Ident && r.redefines(e):
			e = Definition(e)
		case e.Kind() == syntax.Ident:
			e = r.refill(e)
		default:
			return nil
		}
	}
	return nil
}

// refill is the assignment in a loop's body that is the only one to a variable, as in `while (!job) job = jobs.shift()`.
func (r *Repetition) refill(variable Expr) Expr {
	var assignment Node
	for target := range variable.Symbol().Targets() {
		if target == variable.Symbol().Decl() {
			continue
		}
		if assignment.Exists() || !r.loop.Body().Contains(target) || target.Func() != variable.Func() {
			return Expr{}
		}
		assignment = target.Parent()
	}
	return variable.With(assignment)
}
