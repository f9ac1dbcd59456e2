package facts

import (
	"slices"
	"strings"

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
	if replacesItself(fn) || f.removesItself(fn) || f.isDroppedAfter(n) || f.refusesSecondCall(n) {
		return true
	}
	guards := f.GuardsWithin(At(n), Node{})
	if len(guards) == 0 {
		return false
	}
	if slices.ContainsFunc(guards, func(guard Guard) bool { return f.isMetOnce(guard, n) }) {
		return true
	}
	var run *Run
	asksHelper := slices.ContainsFunc(guards, f.asksPredicate)
	if body := (Expr{fn.Body(), f.Enter(fn)}); asksHelper || f.pruning != nil { // a second look sees into setters
		run = f.walk(body, 1)
	} else {
		run = f.Sketch(body)
	}
	for _, step := range run.Invocations(n) {
		for read := range f.tested(run, step) {
			if read.Frame != run.Frame && !asksHelper {
				continue
			}
			if f.setsUp(step, read, guards) {
				return true
			}
			for write := range run.Accesses(read.Place) {
				site := write.Site()
				if site.Frame != run.Frame && !asksHelper {
					continue
				}
				sets := write.Change == Replace && !empties(write, read) || write.Change == Insert || f.mergesIn(write, read)
				isSetFirst := site.Frame == read.Frame && Dominates(site.Node, read.Node)
				if sets && !isSetFirst && (!write.Place.Keyed() || write.Kind() == syntax.Assign && write.Last() == n || isCache(run, write)) &&
					f.outlives(read.Place, run) && (isAbsenceTest(read, write, guards) || f.asksForMarker(read, guards)) &&
					(step.Reaches(write) || write.Reaches(step)) && !f.isRefreshed(run, step) && !isClearedAgain(run, write) && !f.isClearedInCallback(step.Call, write, guards) {
					return true
				}
			}
		}
	}
	return false
}

// refusesSecondCall reports whether a function asserts, ahead of n, that a lasting flag is down, and always raises it.
func (f *Facts) refusesSecondCall(n Node) bool {
	fn := n.Func()
	if !mayRaiseAssertedFlag(fn, n) {
		return false
	}
	run := f.walk(Expr{fn.Body(), f.Enter(fn)}, 1)
	for _, step := range run.Invocations(n) {
		for _, read := range f.Asserted(run, step) {
			for write := range run.Accesses(read.Place) {
				if write.Does == Write && write.Place == read.Place && write.Stored().Source() == "true" && read.Precedes(write) &&
					write.Frame == run.Frame && !IsConditional(write.Node) && !read.Place.Keyed() && f.outlives(read.Place, run) && !isClearedAgain(run, write) {
					return true
				}
			}
		}
	}
	return false
}

// mayRaiseAssertedFlag saves walking a function unless it always sets something to true, with a call or a throw
// ahead of both that and n.
func mayRaiseAssertedFlag(fn, n Node) bool {
	for stop := range fn.Own(syntax.Call, syntax.Throw) {
		if !stop.Before(n) {
			continue
		}
		for assign := range fn.Own(syntax.Assign) {
			if value := assign.Last(); value.Kind() == syntax.Boolean && value.Source() == "true" && stop.Before(assign) && !IsConditional(assign) {
				return true
			}
		}
		break
	}
	return false
}

// mergesIn reports whether a helper's `Object.assign` is given a literal with a value for the property that is read.
func (f *Facts) mergesIn(write, read Step) bool {
	if write.Method() != "assign" || !Param(write.Last()).Exists() || read.Kind() != syntax.Member || write.Stored().Kind() != syntax.Object {
		return false
	}
	value, _ := f.Option(At(write.Stored()), read.Name())
	return value.Exists() && !isFalsy(value.Node)
}

// empties reports whether a write leaves nothing for a read to find: a falsy value, or a list with no length.
func empties(write, read Step) bool {
	value := write.Stored()
	return isFalsy(value) || isEmptyArray(value) && read.Kind() == syntax.Member && read.Name() == "length"
}

// isClearedAgain reports whether the function that sets a place goes on to empty it, as it does with a busy flag.
func isClearedAgain(run *Run, set Step) bool {
	setAt := set.Site()
	for write := range run.Accesses(set.Place) {
		site := write.Site()
		block := site.Parent().Parent()
		if try := FinallyOf(site.Node); try.Exists() {
			block = try.Parent()
		}
		if write.Op() == "=" && isFalsy(write.Stored()) && write.Place == set.Place && !set.Place.Keyed() && site.Frame == setAt.Frame &&
			site.Parent().Kind() == syntax.Statement && block.Kind() == syntax.Block && block.Contains(setAt.Node) && set.Reaches(write) {
			return true
		}
	}
	return false
}

// isClearedInCallback reports whether a call schedules a function that always empties its only guard again, as one does that
// gathers many requests into one.
func (f *Facts) isClearedInCallback(call Call, set Step, guards []Guard) bool {
	isSoleTest := len(guards) == 1 && guards[0].Kind() != syntax.Logical
	if call.Queue == Sync || call.Queue == Listener || call.Role == Then || set.Place.Keyed() || !isSoleTest {
		return false
	}
	return slices.ContainsFunc(f.Runs(call), func(run *Run) bool {
		return slices.ContainsFunc(slices.Collect(run.Accesses(set.Place)), func(write Step) bool {
			return write.Op() == "=" && isFalsy(write.Stored()) && write.Place.Path == set.Place.Path && len(f.Guards(write.Expr, run.Frame)) == 0
		})
	})
}

// isDroppedAfter recognises `setUp?.(); setUp = null`, where nothing gives the variable another function.
func (f *Facts) isDroppedAfter(call Node) bool {
	variable := call.Callee().Symbol()
	if call.Kind() != syntax.Call || !variable.Reassigned() || !IsTop(variable.Decl().Func()) {
		return false
	}
	isDropped := false
	for target := range variable.Targets() {
		if assign := target.Parent(); assign.Kind() == syntax.Assign {
			if !isFalsy(assign.Last()) {
				return false
			}
			isDropped = isDropped || assign.Func() == call.Func() && !IsConditional(assign)
		}
	}
	return isDropped
}

// removesItself reports whether a function is a listener that is added only at start-up, and that always takes itself off.
func (f *Facts) removesItself(fn Node) bool {
	for call := range fn.Own(syntax.Call) {
		if method := call.Method(); method != "off" && method != "removeListener" || IsConditional(call) || only(f.Funcs(At(call.Arg(1)))).Node != fn {
			continue
		}
		removal := f.Call(At(call))
		return !slices.ContainsFunc(f.Links(fn), func(link Link) bool {
			return !link.Subscribes() || !IsTop(link.Node.Func()) || f.Event(link.Call) != f.Event(removal) ||
				!f.Same(link.Subject(), removal.Subject())
		})
	}
	return false
}

// replacesItself reports whether a function always assigns to its own variable, or is a getter that deletes or redefines its property.
func replacesItself(fn Node) bool {
	for target := range VariableOf(fn).Targets() {
		if target.Func() == fn && !IsConditional(target) {
			return true
		}
	}
	if !fn.Parent().Has(syntax.Getter) {
		return false
	}
	return slices.ContainsFunc(slices.Collect(fn.Own(syntax.Call, syntax.Member)), func(n Node) bool {
		isDeleted := n.Parent().Op() == "delete" && n.Child(0).Kind() == syntax.This && n.Name() == FuncName(fn)
		return (isDeleted || n.Method() == "defineProperty" && n.Arg(1).Name() == FuncName(fn)) && !IsConditional(n)
	})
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

// outlives reports whether a place can keep its value from one invocation to the next. What is kept on
// `process` or the global object is left to fillsGlobal.
func (f *Facts) outlives(place Place, run *Run) bool {
	return !place.OwnedBy(run.Frame) && !strings.HasPrefix(place.Path, platformKey) || Param(place.Root).Exists() && place.Path != ""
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
	if other := parent.Child(1); IsEquality(parent) && other.Alike(write.Stored()) && isFixed(other) &&
		IsTop(rootOf(At(other)).Symbol().Decl().Func()) {
		return slices.ContainsFunc(guards, func(guard Guard) bool { return guard.Node == parent && guard.Holds == (parent.Op()[0] == '!') })
	}
	return parent.Kind() != syntax.Binary && read.Method() != "delete" || parent.Op() == "in" ||
		IsScalar(parent.Child(1))
}

// asksForMarker recognises `value === UNSET`, where a place holds that constant only at the start.
func (f *Facts) asksForMarker(read Step, guards []Guard) bool {
	test, marker := read.Parent(), read.Parent().Child(1)
	if !IsEquality(test) || !isFixed(marker) || read.Place.Keyed() ||
		!slices.ContainsFunc(guards, func(guard Guard) bool { return guard.Node == test && guard.Holds == (test.Op()[0] == '=') }) {
		return false
	}
	initial, _ := f.Initial(read.Place)
	return initial.Alike(marker) && !slices.ContainsFunc(f.Writers(read.Place), func(write Step) bool {
		return write.Stored() != initial.Node && slices.ContainsFunc(slices.Collect(write.Stored().Own(marker.Kind())), marker.Alike)
	})
}
