package rules

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/finding"
)

// The parts of exit-drops-work and write-not-finished in which code waits for just one of several writes that are under way together.

// pendingAlongside finds a write that is started in the same turn as the one from whose callback an exit comes.
func pendingAlongside(p *Pass, link facts.Link, exit Node) Node {
	if link.Direct || !comesOnSuccess(p, exit) {
		return Node{}
	}
	for run, wait := range p.Occurrences(link.Node) {
		if slices.ContainsFunc(p.Runs(wait.Call), func(done *facts.Run) bool { return done.Frame.Func == exit.Func() }) {
			if rival := writeAlongside(p, run, wait); rival.Exists() {
				return rival.Node
			}
		}
	}
	return Node{}
}

// checkResolvedByFirst finds a promise that one file stream resolves, while its executor has set others writing too.
func checkResolvedByFirst(p *Pass, wait call) {
	promise := p.PromiseOf(wait)
	if !promise.Exists() || !alwaysResolves(p, wait) || len(p.Contests(promise)) > 0 {
		return
	}
	run := p.Run(p.Enter(facts.ExecutorOf(promise)))
	for _, s := range run.Invocations(wait.Node) {
		rival := writeAlongside(p, run, s)
		if !rival.Exists() {
			continue
		}
		file := streamWrittenBy(p, rival)
		if !file.Exists() || isLog(p, p.Value(file)) {
			continue
		}
		marks := []finding.Mark{site(wait.Node)}
		if wait.Listens() { // a run does not show when the callback of `end` is called
			marks = append(marks, other(file.Node))
		}
		p.Report(wait.Node, report{
			Message: "this reports success when one file stream has finished, but another may still be writing",
			Related: related{note(rival.Node, "the other one is written here")},
			Why:     notFlushed,
			Help:    "make a promise for each file, and wait for them with `Promise.all`",
		}, marks...)
		return
	}
}

// alwaysResolves reports whether a call's callback is a promise's resolve, or calls that unless it is given an error.
func alwaysResolves(p *Pass, wait call) bool {
	isResolve := func(e expr) bool { return p.Value(e).Name == "Promise.<resolve>" }
	return slices.ContainsFunc(wait.Callbacks(), isResolve) || slices.ContainsFunc(p.Runs(wait), func(run *facts.Run) bool {
		return slices.ContainsFunc(run.Steps, func(s step) bool {
			return s.Does == facts.Invoke && s.Frame == run.Frame && isResolve(s.With(s.Callee())) && comesOnSuccess(p, s.Node)
		})
	})
}

// writeAlongside finds a write that nothing waits for, and that is started in the same turn as the one whose end a call waits for.
// In a loop, that is the same write in another round.
func writeAlongside(p *Pass, run *facts.Run, wait step) step {
	write, found := writeAwaitedBy(p, run, wait)
	if !found || isStartedForEach(p, run, write) {
		return write
	}
	file := streamWrittenBy(p, write)
	for _, rival := range slices.Concat(run.Before(write), run.After(write)) {
		if rival.Does == facts.Invoke && rival.Expr != write.Expr && mayOutlast(p, run, rival, nil) && run.Together(write, rival) &&
			(!file.Exists() || !p.Same(streamWrittenBy(p, rival), file)) {
			return rival
		}
	}
	return step{}
}

// streamWrittenBy is the file stream that a step ends, or leads another stream into until that ends it.
func streamWrittenBy(p *Pass, s step) expr {
	if s.Call.Is("WriteStream.end") {
		return s.Call.Subject()
	}
	if s.Call.Is("*.pipe") && s.Arg(1).Exists() {
		return expr{}
	}
	t, _ := transferOf(p, s.Call)
	return t.file
}

// comesOnSuccess reports whether a callback gets to a call at once whenever it is given no error.
func comesOnSuccess(p *Pass, call Node) bool {
	fn := call.Func()
	return !facts.Suspends(fn) && !p.NeedsFailure(call, fn.Parent()) && !slices.ContainsFunc(p.GuardsWithin(facts.At(call), Node{}), func(guard facts.Guard) bool {
		guard = guard.Plain()
		return guard.Holds || guard.Inexact || !facts.Param(guard.Node).Exists() || facts.Param(guard.Node) != fn.Child(0)
	})
}

// writeAwaitedBy finds the write whose end a call waits for: the call itself, what it is the `then` of, or the
// `end` or `pipe`, in the same turn, of a stream that it listens to.
func writeAwaitedBy(p *Pass, run *facts.Run, wait step) (step, bool) {
	candidates := []step{wait}
	if wait.Call.Is("*.then", "*.finally") {
		candidates = run.Inside(wait.Call.Subject(), facts.Invoke)
	} else if wait.Call.Listens() {
		if !awaitsFlush(p, wait.Call) {
			return step{}, false
		}
		candidates = slices.Concat(run.Before(wait), run.After(wait))
	}
	for _, s := range candidates {
		if s.Does != facts.Invoke {
			continue
		}
		file := streamWrittenBy(p, s)
		isMeant := (s.Expr == wait.Expr || s.Expr == wait.Call.Subject()) && (startsChange(s.Call) || file.Exists())
		if wait.Call.Listens() {
			isMeant = file.Exists() && p.Same(file, wait.Call.Subject()) && run.Together(wait, s)
		}
		if isMeant {
			return s, true
		}
	}
	return step{}, false
}

// awaitsFlush recognises a listener for a file stream's 'finish' or 'close'.
func awaitsFlush(p *Pass, c call) bool {
	return c.Listens() && (p.Event(c) == "finish" || p.Event(c) == "close") && p.Value(c.Subject()).Name == "WriteStream"
}

// isStartedForEach reports whether every round of a loop that does not wait starts a write of its own.
func isStartedForEach(p *Pass, run *facts.Run, write step) bool {
	repeaters := run.Repeaters(write)
	if len(repeaters) == 0 {
		return false
	}
	loop := repeaters[0]
	if loop.IsLoop() && p.Interruptions(loop.Node) != (facts.Interruptions{}) || !loop.IsLoop() && loop.Method() != "forEach" && loop.Method() != "map" {
		return false
	}
	return !slices.ContainsFunc(p.Guards(write.Expr, loop.Frame), func(guard facts.Guard) bool {
		return guard.Frame != loop.Frame || loop.Body().Contains(guard.Node)
	})
}

// pendingAfterFirst finds a write of which an exit has awaited only one: in a `forEach`, or as the winner of a race.
func pendingAfterFirst(p *Pass, exit Node) Node {
	var last Node
	for _, await := range p.AwaitsUpTo(exit) {
		if await.Before(exit) {
			last = await
		}
	}
	if last.Kind() != syntax.Await || !facts.Dominates(last, exit) {
		return Node{}
	}
	if write := firstOfSeveral(p, last); write.Exists() && len(p.GuardsWithin(facts.At(exit), Node{})) == 0 {
		return write
	}
	return Node{}
}

// firstOfSeveral is the write that an await is for, if others are under way beside it.
func firstOfSeveral(p *Pass, await Node) Node {
	awaited := await.Child(0)
	if p.Call(facts.At(awaited)).Is("Promise.race", "Promise.any") {
		return racedWrite(p, awaited.Arg(0))
	}
	if wait := p.Awaited(facts.At(await)); wait.Kind != facts.EventLoop || !startsChange(wait.On) {
		return Node{}
	}
	if awaited.Kind() == syntax.Ident {
		awaited = keptFromLastRound(awaited)
	}
	for run, write := range p.Occurrences(awaited) {
		if isStartedForEach(p, run, write) {
			return awaited
		}
	}
	return Node{}
}

// keptFromLastRound is what a loop assigns to a variable, each round in place of the last, where only this use reads that.
func keptFromLastRound(use Node) Node {
	if len(slices.Collect(use.Symbol().Reads())) > 1 {
		return Node{}
	}
	for target := range use.Symbol().Targets() {
		if assign := target.Parent(); assign.Op() == "=" && assign.Parent().Kind() == syntax.Statement && assign.Before(use) && !assign.Loop().Contains(use) {
			return assign.Last()
		}
	}
	return Node{}
}

// racedWrite is one of the writes in a list that holds several, and nothing else.
func racedWrite(p *Pass, list Node) Node {
	var entrants []Node
	if list.Method() == "map" {
		entrants = slices.Collect(list.Arg(0).Returns())
	} else if list.Kind() == syntax.Array && list.Child(1).Exists() {
		for _, entrant := range list.Children() {
			entrants = append(entrants, entrant)
		}
	}
	if len(entrants) == 0 || slices.ContainsFunc(entrants, func(n Node) bool { return !startsChange(p.Call(facts.At(n))) }) {
		return Node{}
	}
	return entrants[len(entrants)-1]
}
