package facts

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Rescue finds the write that would end a repetition if only it could run: one from a queue at or
// after `first`. Its Expr is empty where Node itself makes the change. There is none if some other
// write might get to run.
func (r *Repetition) Rescue(hold Hold, first Queue) (read, write Step, found bool) {
	for _, candidate := range hold.Reads {
		if !found && r.isChangedByNode(candidate.Expr, first) {
			read, found = candidate, true
		}
		for _, writer := range r.writersSeenBy(candidate) {
			switch late, early := r.timing(writer, first); {
			case early:
				return Step{}, Step{}, false
			case late && !write.Exists():
				read, write, found = candidate, writer, true
			}
		}
	}
	return read, write, found && !r.CallsOverride()
}

// CallsOverride reports whether a repetition calls a method that a subclass replaces, so that it may take other steps.
func (r *Repetition) CallsOverride() bool {
	return slices.ContainsFunc(r.Steps, func(step Step) bool {
		return step.Does == Invoke && IsThis(step.Receiver()) && r.mayBeReplaced(step.With(step.Callee()))
	})
}

// writersSeenBy lists the writes to what a step reads, those through other names for its object included.
func (f *Facts) writersSeenBy(read Step) []Step {
	if read.Kind() == syntax.Member && isOfItem(read.Expr) {
		return f.writersByName(read.Node)
	}
	writers, holder := f.Writers(f.asGiven(read.Place)), read.Expr
	if read.Is(syntax.Member, syntax.Index) {
		holder.Node = read.Child(0)
	}
	object, own := f.Value(holder).Node, f.Object(holder)
	if !object.Is(syntax.Object, syntax.Array, syntax.New) {
		object = Original(holder).Node
	}
	key, isPart := strings.CutPrefix(read.Place.Path, own.Path)
	if !object.Is(syntax.Object, syntax.Array, syntax.New, syntax.Call, syntax.Logical, syntax.Await) || own.Root != read.Place.Root || !isPart {
		return writers
	}
	var aliases []Place
	for _, use := range f.Flow(object).Uses {
		if alias := f.Object(At(use)); alias.Exists() && !use.Symbol().Reassigned() && !slices.Contains(aliases, alias) {
			aliases = append(aliases, alias)
			alias.Path += key
			writers = f.appendWriters(writers, alias)
		}
	}
	return writers
}

// asGiven is the place that a property of a parameter stands for, where every caller gives the same object.
func (f *Facts) asGiven(place Place) Place {
	if !Param(place.Root).Exists() {
		return place
	}
	given := f.Value(At(place.Root))
	object := f.Object(given.Expr)
	if !given.Exists() || !object.Exists() {
		return place
	}
	object.Path += place.Path
	return object
}

// timing says whether a write runs only after the repetition lets go, or may run during it.
func (r *Repetition) timing(write Step, first Queue) (late, early bool) {
	if r.mayRunUnlisted(write.Func()) {
		return false, true
	}
	if r.isOwn(write.Node) || write.Func() == r.loop.Func() && !r.isRelease(write) || ClassOf(write.Func()) != write.Func() ||
		r.initialises(write) || r.followsStart(write.Node) {
		return false, false
	}
	if late, early = r.timingBeside(write.Node); late || early {
		return late, early
	}
	for _, turn := range r.Turns(write.Node) {
		deferred := turn.At.Exists() || first == Tick && turn.IsTicked
		switch {
		case turn.Queue == Listener && turn.Context == NoContext, turn.Context == Uncalled && !deferred:
			// An emitter or an outside caller can run it at once, but only through unseen code.
			late, early = late || !r.Opaque && (first >= Timer || turn.Queue == Listener), early || r.Opaque
		case turn.Queue >= Timer, turn.Context == Uncalled, deferred && first <= Microtask:
			late = true
		case deferred, turn.IsTicked:
			early = true
		}
	}
	return late, early
}

// isOwn reports whether a node is one of a repetition's steps, on its way out or not.
func (r *Repetition) isOwn(n Node) bool {
	isSame := func(step Step) bool { return step.Node == n }
	return slices.ContainsFunc(r.Steps, isSame) || slices.ContainsFunc(r.leaving, isSame)
}

// mayRunUnlisted reports whether a repetition may run a function that its steps leave out: a generator that it
// resumes, a setter, or a method that was taken for a collection's.
func (r *Repetition) mayRunUnlisted(fn Node) bool {
	if fn.Has(syntax.Lazy) && !fn.Has(syntax.Async) && r.Opaque {
		return true
	}
	isSetter := fn.Parent().Has(syntax.Setter)
	return slices.ContainsFunc(r.Steps, func(step Step) bool {
		return isSetter && step.Does == Write && step.Child(0).Name() == FuncName(fn) || r.mayCall(step.Call, fn)
	})
}

// mayCall reports whether a call that was taken for a collection's, such as `shift`, may be of a method with that name.
func (f *Facts) mayCall(call Call, method Node) bool {
	return call.Collection && call.Method() == FuncName(method) && !f.IsCollection(call.Subject())
}

// initialises reports whether a function writes its own variable before any await. A later call has another variable.
func (f *Facts) initialises(write Step) bool {
	return write.Place.Path == "" && write.Place.Root.Kind() == syntax.Ident && !Param(write.Place.Root).Exists() &&
		write.Place.Root.Func() == write.Func() && len(f.awaitsBefore(write.Node)) == 0
}

// isRelease reports whether a write follows a loop and a later await, so that another call of the same
// function can spin in the loop while it is due, as with a lock. A loop without an await has to do nothing but look.
func (r *Repetition) isRelease(write Step) bool {
	onlyLooks := write.Place.Root.Func() != write.Func() && !slices.ContainsFunc(r.Steps, func(s Step) bool { return s.Does == Write }) && !r.Opaque
	return (Suspends(r.loop) || onlyLooks) && slices.ContainsFunc(r.awaitsBefore(write.Node), r.loop.Before)
}

// Skips reports whether a loop can go round for ever without taking one of its steps.
func (r *Repetition) Skips(step Step) bool {
	for _, guard := range r.GuardsWithin(Expr{step.In(r.frame), r.frame}, r.loop) {
		guard.Holds = !guard.Holds
		if hold := r.Keeps(guard); hold.Lasts == Forever &&
			len(r.drained(guard.Expr))+len(r.drained(guard.With(guard.Child(0)))) > 0 || r.isIdle(guard) {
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
	return empty && test.Kind() == syntax.Member && IsCount(test.Node) &&
		!slices.ContainsFunc(r.Steps, func(s Step) bool { return s.Does == Write && s.Change != Drain && s.Place.Overlaps(place) })
}

// MayThrow reports whether a helper, an assertion or an aborted signal of the repetition may end it with an exception or an exit.
func (r *Repetition) MayThrow() bool {
	return slices.ContainsFunc(r.Steps, func(step Step) bool {
		for _, fn := range step.Call.Funcs {
			for range fn.Own(syntax.Throw) {
				return !isCaughtIn(step.Node, r.loop)
			}
		}
		return step.Call.Is("process.exit", "Promise.reject") || r.assertsOnChange(step) || r.throwsOnAbort(step)
	})
}

// assertsOnChange reports whether a step asserts something of state that the repetition changes, and so may fail in a later round.
func (r *Repetition) assertsOnChange(read Step) bool {
	return read.Does == Read && r.isAsserted(read) && !isCaughtIn(read.Node, r.loop) && slices.ContainsFunc(r.Steps, func(s Step) bool {
		return s.Does == Write && s.Place.Overlaps(read.Place)
	})
}

// CountsToAnEnd reports whether a repetition counts, or uses up a list, and has a helper that may throw or exit.
func (r *Repetition) CountsToAnEnd() bool {
	return slices.ContainsFunc(r.Steps, func(s Step) bool { return s.Change == Count || s.Change == Drain }) &&
		(r.MayThrow() || slices.ContainsFunc(r.leaving, func(s Step) bool { return s.Call.Is("process.exit") }))
}
