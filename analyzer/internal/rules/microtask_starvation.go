package rules

import (
	"fmt"
	"math"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/trace"
)

var microtaskStarvation = &Rule{
	ID:       "microtask-starvation",
	Summary:  "Ticks or microtasks keep scheduling each other, so timers and I/O never run.",
	Severity: finding.Error,
	Check:    checkMicrotaskStarvation,
	Judge:    microtaskStarvationJudge,
}

func checkMicrotaskStarvation(p *Pass) {
	for _, c := range p.CallsWhere(func(c call) bool { return c.Queue.IsPrompt() }) {
		checkStarvingCallback(p, c)
	}
	for _, loop := range p.Loops() {
		if facts.Suspends(loop) && !facts.Yields(loop) && p.MayStick(loop) {
			for _, called := range p.AsCalled(loop) {
				checkStarvingLoop(p, called)
			}
		}
	}
	for _, fn := range p.Awaiting() {
		checkStarvingRecursion(p, fn)
	}
}

func checkStarvingCallback(p *Pass, c call) {
	if !p.Feeds(c, facts.Microtask) {
		return
	}
	cycle := p.Cycle(c, facts.Microtask)
	if len(cycle) == 0 || isWrapped(p, c) || !isLastOf(c.Node, slices.DeleteFunc(slices.Clone(cycle), func(hop facts.Hop) bool { return hop.Next.Call.Role == facts.Emit })) {
		return
	}
	for _, hop := range cycle {
		if picksQueue(p, hop.Next.Expr) || switchesFunction(p, cycle, hop) ||
			slices.ContainsFunc(hop.Before(hop.Next), func(s step) bool { return reachesLoop(p, s, Node{}) && s.Reaches(hop.Next) }) {
			return
		}
	}
	repetition, hold := p.RepeatCycle(cycle)
	found, starves := starvation(repetition, hold, callee(c.Node)+" keeps scheduling this code again")
	if starves {
		found.Help = "schedule the next round with `setImmediate`, so that the event loop runs in between"
		if c.Role != facts.Then && !p.Unit.Declares("setImmediate") {
			found.Fix = unsafeFix("Use setImmediate", replace(c.Callee(), "setImmediate"))
		}
		p.Report(c.Node, found, site(c.Node))
	}
}

// picksQueue recognises `(++n % 100 ? process.nextTick : setImmediate)(step)`, where some rounds choose another way.
func picksQueue(p *Pass, c expr) bool {
	choice := facts.Original(c.With(c.Callee()))
	return choice.Kind() == syntax.Conditional && choice.Func() == c.Func() && slices.ContainsFunc(p.Values(choice), func(v facts.Value) bool {
		return v.Name != "process.nextTick" && v.Name != "queueMicrotask"
	})
}

// switchesFunction reports whether a hop goes on through a variable in which the cycle puts a function that ends it.
func switchesFunction(p *Pass, cycle []facts.Hop, hop facts.Hop) bool {
	ways := hop.Next.Call.Callbacks()
	for frame := hop.Next.Frame; frame != hop.Frame && frame.Within(hop.Frame); frame = frame.Caller {
		ways = append(ways, expr{Node: frame.Call.Callee(), Frame: frame.Caller})
	}
	return slices.ContainsFunc(ways, func(way expr) bool {
		return way.Is(syntax.Ident, syntax.Member) && slices.ContainsFunc(cycle, func(other facts.Hop) bool {
			for write := range other.Accesses(p.Place(way)) {
				if write.Does == facts.Write && slices.ContainsFunc(p.Funcs(write.With(write.Stored())), func(fn facts.Value) bool { return !goesOn(p, fn.Node) }) {
					return true
				}
			}
			return false
		})
	})
}

// goesOn reports whether a function queues a tick or a microtask.
func goesOn(p *Pass, fn Node) bool {
	return slices.ContainsFunc(p.Run(p.Enter(fn)).Steps, func(s step) bool { return s.Does == facts.Invoke && p.Feeds(s.Call, facts.Microtask) })
}

// isWrapped reports whether a call schedules what a parameter held before a wrapper took its place, as in
// `done = defer(done)`. That is never the wrapper itself.
func isWrapped(p *Pass, c call) bool {
	return slices.ContainsFunc(p.Funcs(c.With(c.Arg(0))), func(fn facts.Value) bool {
		return fn.Node == c.Func() && slices.ContainsFunc(p.Flow(fn.Node).Uses, func(use Node) bool {
			return use.Parent().Op() == "=" && facts.Param(use.Parent().Child(0)).Exists() && !facts.Mentions(c.Node, use.Parent().Child(0).Symbol())
		})
	})
}

// isLastOf reports whether a call is the last in the source among those that form a cycle.
func isLastOf(n Node, cycle []facts.Hop) bool {
	return !slices.ContainsFunc(cycle, func(hop facts.Hop) bool {
		return n.Before(hop.Next.Node) || n.File().Path < hop.Next.File().Path
	})
}

func checkStarvingLoop(p *Pass, called expr) {
	loop := called.Node
	repetition, hold := p.RepeatLoop(called)
	for _, s := range repetition.Steps {
		if reachesLoop(p, s, loop) && !repetition.Skips(s) {
			return
		}
	}
	if found, starves := starvation(repetition, hold, "this loop's awaits never reach the event loop"); starves {
		found.Help = "await a timer or `setImmediate` from `node:timers/promises` in each round"
		p.Report(loop, found, mark(finding.Loop, loop))
	}
}

// checkStarvingRecursion finds an async function that calls itself after an await.
func checkStarvingRecursion(p *Pass, fn Node) {
	for _, again := range p.SelfCalls(fn) {
		run := p.Run(p.Invoke(again.Funcs[0], again.Expr))
		for _, next := range run.Invocations(again.Node) {
			pauses := slices.DeleteFunc(slices.Clone(run.Before(next)), func(s step) bool { return s.Does != facts.Pause || !s.Reaches(next) })
			if len(pauses) == 0 || slices.ContainsFunc(pauses, func(s step) bool { return reachesLoop(p, s, Node{}) }) {
				continue
			}
			repetition, hold := p.RepeatCycle([]facts.Hop{{Run: run, Next: next}})
			if found, starves := starvation(repetition, hold, callee(again.Node)+" keeps calling itself without reaching the event loop"); starves {
				found.Help = "await a timer or `setImmediate` from `node:timers/promises` before the next round"
				last := again.Node
				if last.Before(next.In(run.Frame)) {
					last = next.In(run.Frame)
				}
				p.Report(last, found, site(last))
			}
		}
	}
}

// reachesLoop reports whether a step may let the event loop run. A promise made before a loop can
// do that only in the first round.
func reachesLoop(p *Pass, s step, loop Node) bool {
	if s.Does != facts.Pause || s.Fork != nil {
		return false
	}
	if promise := s.Child(0).Symbol(); loop.Contains(s.Node) && s.Child(0).Kind() == syntax.Ident &&
		promise.Init().Exists() && !promise.Reassigned() && !loop.Contains(promise.Decl()) && !p.IsThenable(facts.At(promise.Init())) {
		return false
	}
	return p.Awaited(s.Expr).Kind != facts.Microtasks
}

func starvation(repetition *facts.Repetition, hold facts.Hold, cause string) (report, bool) {
	found := report{Why: "Node empties the nextTick and promise queues before it runs any timer or I/O callback"}
	if hold.Lasts == facts.Forever && len(hold.Reads) == 0 {
		found.Message = "timers and I/O never run: " + cause + ", and nothing ends it"
		return found, !repetition.MayThrow() && !repetition.CallsOverride()
	}
	read, write, rescued := repetition.Rescue(hold, facts.Timer)
	if hold.Lasts == facts.Briefly || !rescued {
		return found, false
	}
	effect := "timers and I/O never run"
	if hold.Lasts == facts.UntilTime {
		effect = "timers and I/O cannot run until it gives up"
	}
	changer := "only they can change"
	if write.Exists() && repetition.HoldsUp(write) {
		changer = "a callback that it holds up would change"
		found.Why = "Node empties one of the nextTick and promise queues before it turns to the other, or to timers and I/O"
	}
	found.Message = fmt.Sprintf("%s: %s, and it waits for %s, which %s", effect, cause, state(read), changer)
	found.Related = related{note(write.Node, "%s would change here, but this never gets to run", state(read))}
	return found, true
}

// The fault is a chain through the finding's own site that is still going when the run is given
// up, while other work waits. Running out of steps elsewhere, or with nothing waiting, is not.
var microtaskStarvationJudge = &evidence.Judge{
	Setups: []evidence.Setup{{}, {Bystander: true}},
	See: func(run *evidence.Run) *evidence.Sighting {
		const leastLinks, mostStepsPerLink = 200, 50
		for _, chain := range run.Stretches {
			if run.Order.End != trace.Starved || chain.Steps < leastLinks || run.Steps-chain.LastStep > mostStepsPerLink {
				continue
			}
			if waiter := evidence.Overdue(run.Waiting, math.Inf(1)); waiter != nil {
				return run.Saw(fmt.Sprintf("the chain went round %d times without returning to the event loop, and %s could not run", chain.Count, waiter.Name()),
					evidence.Say(chain.At, "goes round %d times, and is still going", chain.Count),
					evidence.Say(waiter.At, "%s is still waiting", waiter.Name()))
			}
		}
		return nil
	},
	Clears: evidence.Always(func(run *evidence.Run) bool {
		return !slices.ContainsFunc(run.Stretches, func(chain *evidence.Stretch) bool { return chain.Steps >= 100 })
	}),
}
