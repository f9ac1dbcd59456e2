package rules

import (
	"fmt"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// The part of io-race in which nothing waits for the operation that sets a variable, and that is read after other work.
// A single operation in between is an ordinary rival, and is not judged here.

// checkForgottenResult looks at one task of a function that awaits.
func checkForgottenResult(p *Pass, run *facts.Run, task facts.Task) {
	op := operationOf(run, task)
	if op.Does != facts.Invoke || op.Call.Queue != facts.IO || !isNear(run, task) {
		return
	}
	start, found := droppedAt(p, run, op)
	if !found || start.Fork != nil {
		return
	}
	for _, write := range p.Eventually(task) {
		if write.Does != facts.Write || write.Change == facts.Drain || keepsBooks(p, write) || p.Claimed(write.Node) {
			continue
		}
		read := firstAccessAfter(run, start, write.Place)
		if read.Does != facts.Read || !read.Exists() || checksReadiness(run, task, read) || hasFallback(read.Node) || !startsEmpty(p, run, write) ||
			!usesContents(p, read, write, task) || isOnlyWhenSet(p, run, task, read) || isShownBeforeAndAfter(p, task, read, write) {
			continue
		}
		wait := unrelatedWait(p, run, op, start, read)
		isSetAgain := slices.ContainsFunc(run.Between(start, read), func(s step) bool {
			return !isPartOf(s, start) && (s.Node == op.Node || s.Does == facts.Write && s.Place.Overlaps(write.Place))
		})
		if !wait.Exists() || isSetAgain || !endsQuietly(p, run, op, start, func(step) bool { return true }) {
			return
		}
		at := wait.In(run.Frame)
		if at == wait.Node {
			at = wait.Child(0)
		}
		p.Report(at, report{
			Message: fmt.Sprintf("%s may be read before it is set: this does not wait for %s", state(read), callee(start.Node)),
			Related: related{note(start.Node, "nothing waits for this operation"), note(read.Node, "%s is read here", state(read))},
			Why:     whyUnordered,
			Help:    "await the operation, or go on from its callback",
		}, site(at), other(op.Node), watch(write), watch(read))
		return
	}
}

// hasFallback recognises `value ?? other`, `value || other` and `value?.part`.
func hasFallback(read Node) bool {
	user := read.Parent()
	return user.Child(0) == read && (user.Kind() == syntax.Logical || user.Has(syntax.Optional))
}

// firstAccessAfter finds the first read or write of a place that the caller of a forgotten call comes to.
func firstAccessAfter(run *facts.Run, start step, place facts.Place) step {
	for s := range run.Accesses(place) {
		if s.Fork == nil && !isPartOf(s, start) && start.Reaches(s) {
			return s
		}
	}
	return step{}
}

// unrelatedWait is the first of the awaits between a forgotten call and a read, if none of them can depend on that call.
func unrelatedWait(p *Pass, run *facts.Run, op, start, read step) step {
	var waits []step
	for s := range facts.Only(run.Between(start, read), facts.Pause, nil) {
		if isPartOf(s, start) || !start.Reaches(s) || !s.Reaches(read) || !p.WaitsAfter(op, s) || hasWaitedInside(p, run, s) {
			continue
		}
		if len(run.Repeaters(s)) > 0 || mayWaitFor(p, s, op) {
			return step{}
		}
		waits = append(waits, s)
	}
	if len(waits) == 0 || len(waits) == 1 && p.Awaited(waits[0].Expr).Kind == facts.EventLoop && p.Call(waits[0].With(waits[0].Child(0))).Role != facts.Combine {
		return step{}
	}
	return waits[0]
}
