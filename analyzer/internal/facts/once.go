package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// RunsOnce reports whether n is behind a test of state that lasts, and that the same path sets: a lazy
// load, a cache or a flag.
func (f *Facts) RunsOnce(n Node) bool {
	if _, known := f.once[n]; !known {
		f.once[n] = f.runsOnce(n)
	}
	return f.once[n]
}

func (f *Facts) runsOnce(n Node) bool {
	fn := n.Func()
	if fn.Kind() != syntax.Function || fn.Size() > 2*maxInlineSize {
		return false
	}
	if replacesItself(fn) || f.removesItself(fn) || f.isDroppedAfter(n) {
		return true
	}
	guards := f.GuardsWithin(At(n), Node{})
	if len(guards) == 0 {
		return false
	}
	if slices.ContainsFunc(guards, func(guard Guard) bool {
		return f.isUsedUp(guard, n) || fillsGlobal(guard, n) || f.fillsList(guard, n) || f.takesEntry(guard) || f.mergesFlag(guard, n)
	}) {
		return true
	}
	var run *Run
	if body := (Expr{fn.Body(), f.Enter(fn)}); slices.ContainsFunc(guards, f.asksPredicate) {
		run = f.walk(body, 1)
	} else {
		run = f.Sketch(body)
	}
	for _, step := range run.Invocations(n) {
		for read := range f.tested(run, step) {
			if f.setsUp(step, read, guards) {
				return true
			}
			for write := range run.Accesses(read.Place) {
				sets := write.Change == Replace && !isFalsy(write.Last()) || write.Change == Insert
				isSetFirst := write.Frame == read.Frame && Dominates(write.Node, read.Node)
				if sets && !isSetFirst && (!write.Place.Keyed() || write.Kind() == syntax.Assign && write.Last() == n || isCache(run, write)) &&
					f.outlives(read.Place, run) && isAbsenceTest(read, write, guards) &&
					(step.Reaches(write) || write.Reaches(step)) && !f.isRefreshed(run, step) && !isClearedAgain(run, write) {
					return true
				}
			}
		}
	}
	return false
}

// isClearedAgain reports whether the function that sets a place goes on to empty it, as it does with a busy flag.
func isClearedAgain(run *Run, set Step) bool {
	for write := range run.Accesses(set.Place) {
		block := write.Parent().Parent()
		if try := block.Parent(); try.Kind() == syntax.Try && try.Child(2) == block {
			block = try.Parent()
		}
		if write.Op() == "=" && isFalsy(write.Last()) && write.Place == set.Place && !set.Place.Keyed() && write.Frame == set.Frame &&
			write.Parent().Kind() == syntax.Statement && block.Kind() == syntax.Block && block.Contains(set.Node) && set.Reaches(write) {
			return true
		}
	}
	return false
}

// isUsedUp reports whether a guard is met only once, as `first` is ahead of `first = false`, and `calls++ === 0`.
// The path through n has to make that change, and nothing may undo it.
func (f *Facts) isUsedUp(guard Guard, n Node) bool {
	guard = guard.Plain()
	state, spends := guard.Node, func(write Step) bool { return write.Op() == "=" && isFalsy(write.Last()) }
	isMet := guard.Holds
	if op := state.Op(); slices.Contains(equalities, op) && state.Child(1).Kind() == syntax.Number {
		state, spends = state.Child(0), func(write Step) bool { return write.Op() == "++" }
		isMet = guard.Holds == (op[0] == '=')
		if state.Op() == "++" {
			state = state.Child(0)
		}
	}
	if guard.Inexact || !isMet || !state.Is(syntax.Ident, syntax.Member) || n.Func().Contains(rootOf(At(state)).Symbol().Decl()) {
		return false
	}
	writers := slices.DeleteFunc(f.Writers(f.Place(At(state))), func(write Step) bool { return ClassOf(write.Func()) != write.Func() })
	return each(writers, spends) && slices.ContainsFunc(writers, func(write Step) bool {
		block := write.Parent().Parent()
		return write.Func() == n.Func() && (Dominates(write.Node, n) || block.Kind() == syntax.Block && block.Contains(n) && Reaches(n, write.Node))
	})
}

// fillsGlobal recognises `if (!process.env.KEY) process.env.KEY = load()` and the like, whose state may have no Place.
func fillsGlobal(guard Guard, n Node) bool {
	state := guard.Absent()
	if root := rootOf(At(state)); state.Kind() != syntax.Member || root.Kind() != syntax.Ident || root.Symbol().Decl().Exists() {
		return false
	}
	isSet := false
	for target := range state.File().Definitions(state.Name()) {
		if assign := target.Parent(); target.Alike(state) {
			if assign.Kind() != syntax.Assign || isFalsy(assign.Last()) {
				return false
			}
			isSet = isSet || assign.Func() == n.Func() && (Reaches(n, assign) || Reaches(assign, n))
		}
	}
	return isSet
}

// fillsList recognises `if (!list.length) list.push(...load())`, where the list lasts and nothing empties it.
func (f *Facts) fillsList(guard Guard, n Node) bool {
	count := guard.Absent()
	if plain := guard.Plain(); slices.Contains(equalities, plain.Op()) && plain.Child(1).Source() == "0" && plain.Holds == (plain.Op()[0] == '=') {
		count = plain.Child(0)
	}
	if count.Kind() != syntax.Member || count.Name() != "length" || n.Func().Contains(rootOf(At(count)).Symbol().Decl()) {
		return false
	}
	fills := func(write Step) bool {
		return write.Change == Append && write.Func() == n.Func() && Reaches(n, write.Node)
	}
	mayEmpty := func(write Step) bool { return write.Change != Append && ClassOf(write.Func()) == write.Func() }
	writers := f.Writers(f.Place(At(count)))
	return slices.ContainsFunc(writers, fills) && !slices.ContainsFunc(writers, mayEmpty)
}

// takesEntry recognises `if (pending.delete(key))`, where the collection lasts and only a top level adds to it.
func (f *Facts) takesEntry(guard Guard) bool {
	guard = guard.Plain()
	entries := At(guard.Receiver())
	if guard.Inexact || !guard.Holds || guard.Method() != "delete" || rootOf(entries).Symbol().Decl().Func().Kind() != syntax.Program {
		return false
	}
	return f.Call(Original(entries)).Is("Map", "Set") && !slices.ContainsFunc(f.Writers(f.Object(entries)), func(write Step) bool {
		return write.Method() != "delete" && write.Func().Kind() != syntax.Program
	})
}

// mergesFlag recognises `if (!config.ready) Object.assign(config, load(), { ready: true })`, where nothing else sets the flag.
func (f *Facts) mergesFlag(guard Guard, n Node) bool {
	flag := guard.Absent()
	if flag.Kind() != syntax.Member || n.Func().Contains(rootOf(At(flag)).Symbol().Decl()) {
		return false
	}
	for merge := range n.Func().Own(syntax.Call) {
		if merge.Method() != "assign" || !merge.Arg(0).Alike(flag.Child(0)) || !merge.Contains(n) && !Reaches(n, merge) {
			continue
		}
		if value, _ := f.Option(At(merge.Last()), flag.Name()); value.Kind() == syntax.Boolean && !isFalsy(value.Node) {
			return !slices.ContainsFunc(f.Writers(f.Place(At(flag))), func(write Step) bool { return write.Node != merge })
		}
	}
	return false
}

// isDroppedAfter recognises `setUp?.(); setUp = null`, where nothing gives the variable another function.
func (f *Facts) isDroppedAfter(call Node) bool {
	variable := call.Callee().Symbol()
	if call.Kind() != syntax.Call || !variable.Reassigned() || variable.Decl().Func().Kind() != syntax.Program {
		return false
	}
	isDropped := false
	for target := range variable.Targets() {
		if assign := target.Parent(); assign.Kind() == syntax.Assign {
			if !isFalsy(assign.Last()) {
				return false
			}
			isDropped = isDropped || assign.Func() == call.Func() && !isConditional(assign)
		}
	}
	return isDropped
}

// removesItself reports whether a function is a listener that only a top level adds, and that always takes itself off.
func (f *Facts) removesItself(fn Node) bool {
	for call := range fn.Own(syntax.Call) {
		if method := call.Method(); method != "off" && method != "removeListener" || isConditional(call) || only(f.Funcs(At(call.Arg(1)))).Node != fn {
			continue
		}
		removal := f.Call(At(call))
		return !slices.ContainsFunc(f.Links(fn), func(link Link) bool {
			return !link.Subscribes() || link.Node.Func().Kind() != syntax.Program || f.Event(link.Call) != f.Event(removal) ||
				!f.Same(link.Subject(), removal.Subject())
		})
	}
	return false
}

// replacesItself reports whether a function always assigns to its own variable, or is a getter that redefines its property.
func replacesItself(fn Node) bool {
	for target := range variableOf(fn).Targets() {
		if target.Func() == fn && !isConditional(target) {
			return true
		}
	}
	if !fn.Parent().Has(syntax.Getter) {
		return false
	}
	return slices.ContainsFunc(slices.Collect(fn.Own(syntax.Call)), func(call Node) bool {
		return call.Method() == "defineProperty" && call.Arg(1).Name() == FuncName(fn) && !isConditional(call)
	})
}

// asksPredicate reports whether a condition is left to a getter or function that only returns a test, as in `!isLoaded()`.
func (f *Facts) asksPredicate(guard Guard) bool {
	guard = guard.Plain()
	predicate := only(f.Call(guard.Expr).Funcs).Node
	if guard.Kind() == syntax.Member {
		if getter := f.getter(guard.Expr); getter != nil {
			predicate = getter.Func
		}
	}
	body := predicate.Body()
	return body.Kind() == syntax.Return || body.Child(0).Kind() == syntax.Return
}

// isCache tells entries that a run stores for its own later use from those that it only registers, as
// a sign-up does with each new name.
func isCache(run *Run, write Step) bool {
	for read := range run.Accesses(write.Place) {
		if read.Does == Read && read.Place.Keyed() && (read.Method() == "get" || !IsTested(read.Node) || read.Has(syntax.Target)) {
			return true
		}
	}
	return write.Method() == "add"
}

// setsUp recognises `if (!loaded) load()`, where the callee sets the variable, and `if (!this.link) this.connect()`,
// where any method may go on to set the field.
func (f *Facts) setsUp(call, test Step, guards []Guard) bool {
	asksAbsence := test.Parent().Op() == "!" || slices.ContainsFunc(guards, func(guard Guard) bool { return guard.Absent() == test.Node })
	isOwnField := call.Receiver().Kind() == syntax.This && rootOf(test.Expr).Kind() == syntax.This
	return asksAbsence && slices.ContainsFunc(f.Writers(test.Place), func(write Step) bool {
		return write.Change == Replace && !isFalsy(write.Last()) && ClassOf(write.Func()) == write.Func() &&
			(isOwnField || !test.Place.Keyed() && only(call.Call.Funcs).Contains(write.Node))
	})
}

// outlives reports whether a place can keep its value from one invocation to the next.
func (f *Facts) outlives(place Place, run *Run) bool {
	return !place.OwnedBy(run.Frame) || Param(place.Root).Exists() && place.Path != ""
}

// isRefreshed reports whether a step's guards look at the clock, as a cache that expires does.
func (f *Facts) isRefreshed(run *Run, step Step) bool {
	return slices.ContainsFunc(f.Guards(step.Expr, run.Frame), func(guard Guard) bool {
		return slices.ContainsFunc(run.Inside(guard.Expr, Invoke), func(s Step) bool { return s.Call.Role == Clock })
	})
}

// isAbsenceTest is false for the result of a `delete`, and for a read that is compared with another variable, unless
// that is a constant from outside the function, which the write stores.
func isAbsenceTest(read, write Step, guards []Guard) bool {
	parent := read.Parent()
	if other := parent.Child(1); slices.Contains(equalities, parent.Op()) && other.Alike(write.Last()) && isFixed(other) &&
		rootOf(At(other)).Symbol().Decl().Func().Kind() == syntax.Program {
		return slices.ContainsFunc(guards, func(guard Guard) bool { return guard.Node == parent && guard.Holds == (parent.Op()[0] == '!') })
	}
	return parent.Kind() != syntax.Binary && read.Method() != "delete" || parent.Op() == "in" ||
		parent.Child(1).Is(syntax.Nullish, syntax.Boolean, syntax.Number, syntax.String) || parent.Child(0).Kind() == syntax.Nullish
}
