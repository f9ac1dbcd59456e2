package rules

import (
	"fmt"
	"math"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/trace"
)

var busyWait = &Rule{
	ID:       "busy-wait",
	Summary:  "A synchronous loop spins while it waits, so nothing else can run.",
	Severity: finding.Error,
	Check:    checkBusyWait,
	Judge:    busyWaitJudge,
}

// manySteps take a tenth of a second or more, even with an empty body.
const manySteps = 1e8

// maxSpinSize is the number of nodes from which a loop is plainly doing more than waiting.
const maxSpinSize = 100

func checkBusyWait(p *Pass) {
	for _, loop := range p.Loops() {
		if facts.Suspends(loop) || facts.Yields(loop) {
			continue
		}
		found, spins := longCount(p, loop)
		if !spins && loop.Size() < maxSpinSize && !facts.Advances(loop) && p.MayStick(loop) {
			for _, called := range p.AsCalled(loop) {
				if found, spins = spin(p, called); spins {
					break
				}
			}
		}
		if spins && !p.InWorker(loop) {
			p.Report(loop, found, mark(finding.Loop, loop))
		}
	}
}

func spin(p *Pass, loop expr) (report, bool) {
	repetition, hold := p.RepeatLoop(loop)
	if hold.Lasts == facts.Briefly {
		return report{}, false
	}
	if read, write, found := repetition.Rescue(hold, facts.Tick); found && (hold.Lasts == facts.Forever || isIdle(repetition)) {
		return report{
			Message: fmt.Sprintf("this loop waits for %s, which only a callback changes, and no callback can run until the loop ends", state(read)),
			Related: related{note(write.Node, "%s would change here", state(read))},
			Why:     "JavaScript runs one callback at a time, each to its end",
			Help:    "await a promise that the callback settles, or move the rest of the code into the callback",
		}, true
	}
	if hold.Lasts != facts.UntilTime || !isIdle(repetition) || isSlice(p, loop.Node, repetition) {
		return report{}, false
	}
	return report{
		Message: "this loop spins while time passes, and no timer or I/O callback can run until it ends",
		Why:     "waiting synchronously keeps the only thread busy, even inside an async function",
		Help:    "await `setTimeout` from `node:timers/promises` instead",
	}, true
}

// isIdle reports whether a loop only counts, computes and polls, as opposed to getting work done.
func isIdle(repetition *facts.Repetition) bool {
	return !repetition.Opaque && !slices.ContainsFunc(repetition.Steps, func(s step) bool {
		return s.Does == facts.Write && s.Change != facts.Count && (s.Change != facts.Replace || s.Place.Path != "") ||
			s.Call.Queue != facts.Sync || s.Call.Role == facts.Output || s.Call.Is("Atomics.wait") || s.Call.File == facts.WritesFile
	})
}

// isSlice reports whether a timed loop is one batch of a longer count, with a yield before the next.
func isSlice(p *Pass, loop Node, repetition *facts.Repetition) bool {
	if !slices.ContainsFunc(repetition.Steps, func(s step) bool { return s.Change == facts.Count }) {
		return false
	}
	return facts.Suspends(loop.Loop()) || slices.ContainsFunc(p.CallsTo("timers.setImmediate", "timers.setTimeout"), func(c call) bool {
		return c.Func() == loop.Func() && loop.Before(c.Node) && len(p.Cycle(c, c.Queue)) > 0
	})
}

func longCount(p *Pass, loop Node) (report, bool) {
	steps := p.Rounds(loop)
	if steps < manySteps || p.Rounds(loop.Loop()) >= manySteps || !runsInCallback(p, loop) {
		return report{}, false
	}
	return report{
		Message: fmt.Sprintf("this loop takes %.0f million steps inside a callback, and nothing else can run until it ends", steps/1e6),
		Why:     "every other request, timer and I/O callback waits for the only thread",
		Help:    "move the work to a worker thread, or do it in slices with `setImmediate` between them",
	}, true
}

// runsInCallback counts all that a handler reaches, even where the turn is unknown, as after the await of a package's promise.
func runsInCallback(p *Pass, n Node) bool {
	if slices.ContainsFunc(p.Turns(n), isCallback) {
		return true
	}
	route, _ := handlerRoute(p, n)
	return route != nil && !isOutOfTheWay(p, n)
}

func isCallback(turn facts.Turn) bool {
	return turn.Context.Repeats() || turn.Context == facts.NoContext
}

// The fault is the loop holding one callback while due work waits: for long enough to make that
// work visibly late, or lap after lap until the run is given up.
var busyWaitJudge = &evidence.Judge{
	Setups: []evidence.Setup{{}, {Bystander: true}},
	See: func(run *evidence.Run) *evidence.Sighting {
		const visibleMs = 16 // longer than the slices of a time-boxed batch
		const leastLaps, lapMs = 10, 0.05
		for _, spin := range run.Stretches {
			// A timer that is then cleared, or that the process does not stay for, has not been made late.
			delayed := slices.DeleteFunc(slices.Clone(spin.Waiting), func(w *evidence.Waiter) bool {
				return run.Order.End == trace.Exit && run.Never(evidence.Is(evidence.Ran).And(func(e *evidence.Event) bool { return e.Place == w.Place }))
			})
			held, waiter := "for "+evidence.Duration(spin.ToMs-spin.FromMs), evidence.Overdue(delayed, spin.ToMs-visibleMs)
			if run.Order.End == trace.Blocked && spin.LastStep == run.Steps && spin.Count >= leastLaps && run.EndMs-spin.ToMs < lapMs {
				held, waiter = fmt.Sprintf("for %d laps with no end in sight", spin.Count), evidence.Overdue(spin.Waiting, math.Inf(1))
			} else if spin.ToMs-spin.FromMs < visibleMs {
				continue
			}
			if waiter != nil {
				return run.Saw(fmt.Sprintf("the loop held the thread %s, and %s had to wait", held, waiter.Name()),
					evidence.Say(waiter.At, "%s is scheduled", waiter.Name()),
					evidence.Say(spin.At, "spins %s, so that callback cannot run", held))
			}
		}
		return nil
	},
}
