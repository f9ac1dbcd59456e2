package rules

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// The part of read-before-ready where one piece of code starts the work, and another, which follows it before the
// event loop can run, reads the result.

// checkImportedReads finds a top level that uses what an imported module has only begun to load.
func checkImportedReads(p *Pass) {
	for _, top := range p.ImportedStarters() {
		loading, own := p.Run(p.Enter(top)), p.Run(p.Enter(p.Unit.Root()))
		for _, task := range p.Tasks(loading) {
			if _, awaits := loading.NextPause(task.Start); awaits || !isIO(p, task) {
				continue
			}
			for _, write := range soleWrites(p, task) {
				checkFollowingRead(p, own, task, write)
			}
		}
	}
}

// checkNextThen finds a `then` that uses the result of work which the one before it, or the async function that it
// is chained to, starts but does not return.
func checkNextThen(p *Pass, starter Node) {
	then := facts.SoleUse(starter).PassedTo()
	if then.Method() != "then" || facts.Written(then.Arg(0)) != starter {
		then = soleCall(p, starter)
	}
	if then.MethodCall().Method() != "then" {
		return
	}
	next := facts.Written(then.MethodCall().Arg(0))
	if next.Kind() != syntax.Function || !p.GivesNothingToAwait(starter) {
		return
	}
	run := p.Run(p.Enter(starter))
	for _, task := range p.Tasks(run) {
		if _, awaits := run.NextPause(task.Start); !awaits {
			checkThen(p, p.Enter(next), task, func(write step) bool {
				return write.Place.Root.Func() == then.Func() && then.Method() == "then" || startsEmpty(p, run, write)
			})
		}
	}
}

// soleCall is the one call of a function that awaits, if nothing else uses it.
func soleCall(p *Pass, fn Node) Node {
	if len(p.Awaits(fn)) == 0 || !p.HasFewCallers(fn) {
		return Node{}
	}
	if links := p.Links(fn); len(links) == 1 && links[0].Direct && links[0].Node.File() == fn.File() {
		return links[0].Node
	}
	return Node{}
}

// checkPromptThens finds a `then` that uses the result of work which its own promise does not wait for, as in
// `load().then(show)`, where `load` is async only in name. A tick or a microtask waits for nothing either.
func checkPromptThens(p *Pass, run *facts.Run) {
	const nearTasks = 16
	tasks := p.Tasks(run)
	for i, then := range tasks {
		if !then.Start.Call.Is("*.then", "process.nextTick", "queueMicrotask") || then.Queue > facts.Microtask || then.Frame == nil || then.Frame.Func != facts.Written(then.Start.Arg(0)) {
			continue
		}
		for _, task := range tasks[max(0, i-nearTasks):i] {
			if run.Together(task.Start, then.Start) {
				checkThen(p, then.Frame, task, func(write step) bool { return startsEmpty(p, run, write) && !isReload(p, run, task, write) })
			}
		}
	}
}

// checkThen looks in the callback of a `then`, which runs before a task can, for reads of the task's results.
func checkThen(p *Pass, callback *facts.Frame, task facts.Task, isFresh func(write step) bool) {
	if task.Queue < facts.Timer || !task.On.Known() || !bringsResults(p, task) {
		return
	}
	for _, write := range soleWrites(p, task) {
		// What a timer changes may well be shown both before and after.
		if isFresh(write) && (isIO(p, task) || isUsedOnlyIn(callback.Func, write)) {
			checkFollowingRead(p, p.Run(callback), task, write)
		}
	}
}

// isUsedOnlyIn reports whether a write is to a variable that, the writer aside, only one function uses.
func isUsedOnlyIn(fn Node, write step) bool {
	return write.Place.Root.Kind() == syntax.Ident && !slices.ContainsFunc(slices.Collect(write.Place.Root.Symbol().Reads()), func(use Node) bool {
		return use.Func() != fn && !write.Contains(use)
	})
}

// soleWrites lists a task's writes to places that nothing else fills.
func soleWrites(p *Pass, task facts.Task) []step {
	var writes []step
	for _, write := range p.Eventually(task) {
		if write.Does == facts.Write && write.Change != facts.Drain && isOnlySetBy(p, write) {
			writes = append(writes, write)
		}
	}
	return writes
}

// isOnlySetBy reports whether a place is empty but for one write.
func isOnlySetBy(p *Pass, write step) bool {
	initial, known := p.Initial(write.Place)
	return (known || write.Place.Root.Kind() == syntax.Program) && isPlaceholder(p, initial) && !isSetElsewhere(p, write)
}

func checkFollowingRead(p *Pass, run *facts.Run, task facts.Task, write step) {
	for read := range run.Accesses(write.Place) {
		if read.Does != facts.Read || checksReadiness(run, task, read) || run.PausesBetween(step{}, read) ||
			isAssertedEmpty(p, read) || forbidsEarlyCall(p, read, write) {
			return
		}
		if usesContents(p, read, write, task) && !isOnlyWhenSet(p, run, task, read) && !p.Claimed(read.Node) {
			reportEarlyRead(p, p.Here(run, read), task, read, write)
			return
		}
	}
}
