package rules

import (
	"fmt"
	"maps"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

var lateRejectionHandler = &Rule{
	ID:       "late-rejection-handler",
	Summary:  "A promise can reject while it has no handler, because its function is awaiting something else.",
	Severity: finding.Warning,
	Check:    checkLateRejectionHandler,
	Judge:    lateRejectionHandlerJudge,
}

const whyUnhandled = "Node reports a rejection as unhandled once the microtask queue is empty, even if a handler would come later"

func checkLateRejectionHandler(p *Pass) {
	checkHandledInCallbacks(p)
	for _, fn := range p.Awaiting() {
		if isTestBody(p, fn) {
			continue
		}
		for _, kept := range slices.Concat(p.KeptPromises(fn), p.KeptForMain(fn), p.GivenPromises(fn)) {
			gaps := gapsBefore(p, kept)
			if len(gaps) == 0 || !p.CanReject(kept.Promise) || p.ComesHandled(kept.Promise) || dropsReject(kept) ||
				isDeadlineOverSleep(p, kept, gaps) || sleepsThrough(p, kept, gaps) {
				continue
			}
			name := code(kept.FirstUse)
			if kept.FirstUse.Contains(kept.Call) {
				name = "a promise in this list"
			}
			found := report{
				Message: fmt.Sprintf("if %s rejects during an earlier await, it has no handler yet, and by default that crashes the process", name),
				Related: related{note(gaps[0], "the event loop runs during this await"), note(kept.FirstUse, "it is handled only here")},
				Why:     whyUnhandled,
				Help:    "await the promises together with `Promise.all`, or attach a `.catch` at once",
			}
			if facts.Consumer(kept.FirstUse).Kind() == syntax.Await && kept.FirstUse.Kind() == syntax.Ident && !kept.MakesList() {
				found.Fix = callAfter(kept.Call, ".catch(() => {})", facts.Dominates(kept.FirstUse, fn.Body()))
			}
			marks := []finding.Mark{site(kept.Call)}
			if kept.FirstUse.Parent().Kind() == syntax.Await {
				marks = append(marks, mark(finding.Read, kept.FirstUse))
			}
			for _, gap := range gaps {
				marks = append(marks, mark(finding.Gap, lastBefore(gap, kept.Call)))
			}
			p.Report(kept.Call, found, marks...)
		}
	}
}

// lastBefore is the last that a function works out before it waits. A `for await` around a call waits after its body.
func lastBefore(gap, call Node) Node {
	if gap.Kind() != syntax.ForEach || !gap.Body().Contains(call) {
		return gap.Child(0)
	}
	for later := range gap.Body().Own(syntax.Call) {
		if later.Span().End > call.Span().End {
			call = later
		}
	}
	return call
}

// isDeadlineOverSleep reports whether a promise is a race's deadline, and the gaps only sleeps that are not known to outlast it.
func isDeadlineOverSleep(p *Pass, kept facts.Kept, gaps []Node) bool {
	deadline := p.Wait(facts.At(kept.Call))
	if !deadline.IsFor(facts.Timer) || !p.Awaited(facts.At(gaps[0])).IsFor(facts.Timer) || len(p.Contests(kept.Call)) == 0 {
		return false
	}
	left, isKnown := p.Delay(deadline.On)
	if !isKnown {
		return true
	}
	for _, gap := range gaps {
		sleep := p.Awaited(facts.At(gap))
		if !sleep.IsFor(facts.Timer) || gap.Loop() != kept.Call.Loop() {
			return false
		}
		ms, known := p.Delay(sleep.On)
		if left -= ms; !known || left <= 0 {
			return false
		}
	}
	return true
}

// sleepsThrough reports whether a promise starts with a sleep, and the gaps are sleeps that end well before it does.
func sleepsThrough(p *Pass, kept facts.Kept, gaps []Node) bool {
	own, found := p.OpeningSleep(kept.Promise)
	if !found || len(gaps) == maxGaps || !kept.Start().Exists() && !kept.Call.PassedTo().Exists() {
		return false
	}
	var awaits []expr
	for _, gap := range gaps {
		if gap.Loop().Exists() && gap.Loop() != kept.Call.Loop() {
			return false
		}
		awaits = append(awaits, facts.At(gap))
	}
	return p.EndWellBefore(awaits, own.Ms)
}

// maxGaps is how many awaits are watched for one promise. More than one is of use only where they are in branches.
const maxGaps = 8

// gapsBefore finds the first awaits that reach the event loop between a promise's start and its first use.
func gapsBefore(p *Pass, kept facts.Kept) (gaps []Node) {
	start, awaits := kept.Start(), p.Awaits(kept.FirstUse.Func())
	if start.Exists() {
		awaits = p.AwaitsAfter(start)
	}
	for _, await := range awaits {
		if len(gaps) < maxGaps && (!start.Exists() || facts.Reaches(start, await) && !facts.Excludes(start, await)) && precedesUse(await, kept) &&
			p.Awaited(facts.At(await)).Kind != facts.Microtasks && !rejectsOnlyAfter(p, kept.Call, await) && !kept.IsSparedBy(await) {
			gaps = append(gaps, await)
		}
	}
	if len(gaps) == 0 {
		gaps = slices.DeleteFunc(p.AwaitsOfNextRound(kept), kept.IsSparedBy)
	}
	// In a list that is awaited item by item, all but the first wait for those before them.
	if kept.Each.Exists() && !kept.ComesFirst() && p.Wait(kept.Promise).Kind != facts.Microtasks {
		gaps = append(gaps, kept.Each)
	}
	return gaps
}

// precedesUse reports whether an await can come before a promise's first use, which may be in a loop's next round.
func precedesUse(await Node, kept facts.Kept) bool {
	loop := kept.FirstUse.Loop()
	return facts.Reaches(await, kept.FirstUse) || kept.FirstUse.Before(kept.Call) && loop.Contains(kept.Call) && loop.Contains(await)
}

// rejectsOnlyAfter reports whether a promise's reject is only stored, for code that its function comes to after an await.
func rejectsOnlyAfter(p *Pass, promise, await Node) bool {
	isAfter := func(use Node) bool {
		// A function with a name may be hoisted above the await.
		start := facts.Outermost(use, await.Func())
		return await.Before(start) && (start == use || start.PassedTo().Exists())
	}
	if facts.IsDeferred(promise) {
		return len(slices.DeleteFunc(facts.LaterRejects(promise), isAfter)) == 0
	}
	return onlyStoresReject(promise, await.Func(), isAfter) || leavesRejectToMethods(p, promise, await)
}

// maxRejecters is how many functions are searched for those that can lead to a reject.
const maxRejecters = 16

// leavesRejectToMethods reports whether a `new Promise` only puts its reject in fields, bare or in a function, and all
// calls of those go back to what its function does after an await.
func leavesRejectToMethods(p *Pass, promise, await Node) bool {
	executor := facts.ExecutorOf(promise)
	if promise.Kind() != syntax.New || len(executor.Params()) < 2 || len(slices.Collect(executor.Own(syntax.Call, syntax.New, syntax.Throw))) > 0 {
		return false
	}
	var uses []Node
	_, rejects, _ := facts.Settlers(promise)
	for _, reject := range rejects {
		assign := facts.Outermost(reject, executor).Parent()
		field := assign.Child(0)
		if assign.Op() != "=" || field.Kind() != syntax.Member || !facts.IsThis(field.Child(0)) {
			return false
		}
		known := len(uses)
		if uses = slices.AppendSeq(uses, field.File().Accesses(field.Name())); len(uses) == known {
			return false // another file calls it
		}
	}
	seen := map[Node]bool{}
	for i := 0; i < len(uses); i++ {
		fn := uses[i].Func()
		switch {
		case fn == await.Func() && await.Before(uses[i]), seen[fn]:
			continue
		case fn == await.Func(), fn.Kind() != syntax.Function, len(seen) == maxRejecters:
			return false
		}
		seen[fn] = true
		for _, link := range p.Links(fn) {
			uses = append(uses, link.Node)
		}
	}
	return true
}

// dropsReject recognises `const { promise, resolve } = deferred()`, which leaves the promise's reject behind.
func dropsReject(kept facts.Kept) bool {
	pattern, holder := kept.Call.Parent().Child(0), kept.Promise.Parent().Parent()
	return pattern.Kind() == syntax.Object && onlyStoresReject(facts.Original(kept.Promise).Node, holder.Func(), func(use Node) bool {
		for _, taken := range pattern.Children() {
			if taken.Name() == "" || taken.Name() == use.Parent().Name() {
				return false
			}
		}
		return use.Parent().Parent() == holder
	})
}

// onlyStoresReject reports whether a `new Promise` only puts its reject in variables of fn, all of whose uses pass a test.
func onlyStoresReject(promise, fn Node, isHarmless func(use Node) bool) bool {
	executor := facts.ExecutorOf(promise)
	if promise.Kind() != syntax.New || len(executor.Params()) < 2 {
		return false
	}
	for range executor.Own(syntax.Throw, syntax.Await) {
		return false
	}
	_, rejects, _ := facts.Settlers(promise)
	for _, stored := range rejects {
		assign := stored.Parent()
		variable := assign.Child(0).Symbol()
		if assign.Kind() != syntax.Assign || variable.Decl().Func() != fn {
			return false
		}
		for use := range variable.Reads() {
			if !isHarmless(use) {
				return false
			}
		}
	}
	return true
}

// The fault is the site's own promise being reported as an unhandled rejection. The function must have come to
// an await by then: one that threw before it, as on a made-up argument, loses the promise for another reason.
var lateRejectionHandlerJudge = &evidence.Judge{
	Setups: []evidence.Setup{{Executions: 8, ForProof: true}, {Executions: 8, Reject: true, Slow: true}},
	Near:   outlivesTask,
	See: func(run *evidence.Run) *evidence.Sighting {
		for promise := range run.Each(evidence.Is(evidence.Left, finding.Site)) {
			lost := run.First(evidence.Is(evidence.Unhandled).Of(promise.Subject))
			if lost == nil || run.First(evidence.Is(evidence.Left, finding.Gap).After(promise).Before(lost)) == nil {
				continue
			}
			// Where something was made up, a TypeError most likely says that it was made up badly.
			if lost.Name != "TypeError" || len(run.Assumptions) == 0 {
				return run.Saw("the promise rejected before anything handled it, which is an unhandled rejection",
					evidence.Say(promise.At, "the promise is made, and the function awaits something else"),
					evidence.Say(finding.Span{}, "it rejects with %s, unhandled", lost.Value.Text))
			}
		}
		return nil
	},
}

// outlivesTask reports whether a macrotask made more of the site's promises than it awaited.
func outlivesTask(run *evidence.Run) bool {
	open := map[int]int{}
	for made := range run.Each(evidence.Is(evidence.Reached, finding.Site)) {
		open[made.Task]++
	}
	for awaited := range run.Each(evidence.Is(evidence.Reached, finding.Read)) {
		open[awaited.Task]--
	}
	return slices.ContainsFunc(slices.Collect(maps.Values(open)), func(count int) bool { return count > 0 })
}
