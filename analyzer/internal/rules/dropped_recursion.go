package rules

import (
	"fmt"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// The part of read-before-ready in which an async function gathers a result through calls of itself, and does not wait for them.

func checkDroppedRecursion(p *Pass, fn Node) {
	name := facts.FuncName(fn)
	for c := range fn.All(syntax.Call) {
		if c.Callee().Name() != name || !isDroppedIn(fn, c) || p.Value(facts.At(c.Callee())).Node != fn {
			continue
		}
		run := p.Run(p.Enter(fn))
		for _, nested := range run.Invocations(c) {
			if descends(p, run, nested) && !awaitsAfter(run, nested) {
				checkGathered(p, run, nested)
			}
		}
	}
}

// isDroppedIn reports whether a function makes a call and keeps no promise of it, itself or in a `forEach`.
func isDroppedIn(fn, c Node) bool {
	host, user := c.Func(), c.Parent()
	if host == fn {
		return user.Kind() == syntax.Statement
	}
	each := host.PassedTo()
	return each.Method() == "forEach" && each.Func() == fn && user.Is(syntax.Statement, syntax.Await, syntax.Return)
}

// descends tells a call for a part of the work from the next round of a background loop: its own call's data decide on it.
func descends(p *Pass, run *facts.Run, nested step) bool {
	tested := p.Tested(run, nested)
	return (len(tested) > 0 || len(run.Repeaters(nested)) > 0) && nested.Arg(0).Exists() &&
		!slices.ContainsFunc(tested, func(read step) bool { return !read.Place.OwnedBy(run.Frame) && len(p.Writers(read.Place)) > 0 })
}

func awaitsAfter(run *facts.Run, s step) bool {
	return slices.ContainsFunc(run.After(s), func(later step) bool { return later.Does == facts.Pause && later.Fork == nil && s.Reaches(later) })
}

// checkGathered looks at what each call adds, after some I/O, to a place that it shares with a nested call.
func checkGathered(p *Pass, run *facts.Run, nested step) {
	waited := false
	for _, write := range run.Steps {
		waited = waited || write.Does == facts.Pause && write.Fork == nil && p.Awaited(write.Expr).Kind != facts.Microtasks
		if !waited || write.Does != facts.Write || !addsToResult(write) {
			continue
		}
		param := facts.Param(write.Place.Root)
		if write.Place.OwnedBy(run.Frame) && (param.Func() != run.Frame.Func || nested.Arg(param.Position()).Symbol() != write.Place.Root.Symbol()) {
			continue
		}
		if result := returnOf(p, run, nested, write); result.Exists() {
			reportUngathered(p, result.Node, nested, result, write)
			continue
		}
		for _, link := range p.Links(run.Frame.Func) {
			if link.Direct && link.Parent().Kind() == syntax.Await && !run.Frame.Func.Contains(link.Node) {
				checkUseAfter(p, link.Parent(), nested, write.Node)
			}
		}
	}
}

// returnOf finds where a function returns the list or object that it starts for itself and its nested calls to fill.
func returnOf(p *Pass, run *facts.Run, nested, write step) step {
	if !write.Place.OwnedBy(run.Frame) || !startsEmpty(p, run, write) {
		return step{}
	}
	for read := range run.Accesses(write.Place) {
		if read.Does == facts.Read && read.Frame == run.Frame && read.Parent().Kind() == syntax.Return && nested.Reaches(read) {
			return read
		}
	}
	return step{}
}

// checkUseAfter looks at a caller's first use of the place, where only its await of the outermost call comes before.
func checkUseAfter(p *Pass, await Node, nested step, gathers Node) {
	run := p.Run(p.Enter(await.Func()))
	for _, pause := range run.Invocations(await) {
		for _, write := range run.Writes(gathers) {
			accesses := slices.Collect(run.Accesses(write.Place))
			next := slices.IndexFunc(accesses, pause.Reaches)
			if next < 0 || !await.Contains(write.In(run.Frame)) || !startsEmpty(p, run, write) {
				continue
			}
			read := accesses[next]
			isShownAsItGrows := slices.ContainsFunc(accesses[:next], func(s step) bool { return s.Node == read.Node })
			isPolled := read.Loop().Test().Contains(read.Node) && facts.Suspends(read.Loop())
			if read.Does == facts.Read && !run.PausesBetween(pause, read) && !isShownAsItGrows && !isPolled &&
				usesContents(p, read, write, facts.Task{Start: nested, On: nested.Call}) {
				reportUngathered(p, p.Here(run, read), nested, read, write)
			}
		}
	}
}

func reportUngathered(p *Pass, at Node, nested, read, write step) {
	p.Report(at, report{
		Message: fmt.Sprintf("%s is read without waiting for the nested calls of %s that add to it", state(read), callee(nested.Node)),
		Related: related{note(nested.Node, "nothing waits for this call"), note(write.Node, "it adds to %s here, later", state(write))},
		Why:     "an async function is done when its own code is, whatever calls it has left running",
		Help:    "await the nested calls, one by one or with `Promise.all`",
	}, watch(read), watch(write), other(nested.Node))
}
