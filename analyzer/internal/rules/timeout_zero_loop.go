package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

var timeoutZeroLoop = &Rule{
	ID:       "timeout-zero-loop",
	Summary:  "A work loop yields with a 0 ms timeout, which costs at least 1 ms a step.",
	Severity: finding.Info,
	Check:    checkTimeoutZeroLoop,
	Judge:    timeoutZeroLoopJudge,
}

func checkTimeoutZeroLoop(p *Pass) {
	for _, timer := range p.CallsTo(facts.Timeouts...) {
		if !mayBeShorter(p, timer, 1) {
			continue
		}
		if !drivesRecursion(p, timer) && !drivesLoop(p, timer) && !drivesChain(p, timer) {
			continue
		}
		p.Report(timer.Node, report{
			Message: "each step of this loop waits at least 1 ms, because Node raises a delay of 0 to 1",
			Why:     "a thousand steps take over a second, most of it idle",
			Help:    "yield with `setImmediate`, which lets I/O run without the wait",
			Fix:     immediateInstead(p, timer),
		}, site(timer.Node))
	}
}

// mayBeShorter reports whether some caller gives a timer a constant delay below a limit.
func mayBeShorter(p *Pass, timer call, limit float64) bool {
	delays, _ := p.Numbers(facts.DelayOf(timer))
	isShort := isZeroDelay(p, timer) || len(delays) > 0 && slices.Min(delays) < limit
	return isShort && p.Call(timer.Expr).Queue == facts.Timer // with its callers in view, it may be the fallback for an immediate
}

func isZeroDelay(p *Pass, timer call) bool {
	ms, known := p.Delay(timer)
	return known && ms < 1
}

func drivesRecursion(p *Pass, timer call) bool {
	cycle := p.Cycle(timer, facts.Timer)
	if len(cycle) == 0 || slices.ContainsFunc(cycle, func(hop facts.Hop) bool {
		return !isZeroDelay(p, hop.Next.Call) || isTakenBack(hop) || fansOut(hop) ||
			slices.ContainsFunc(p.GuardsWithin(hop.Next.Expr, Node{}), picksEveryNth)
	}) {
		return false
	}
	return !isPolling(p.RepeatCycle(cycle))
}

// isTakenBack reports whether a callback goes on to clear a timer, so that the one it set is only there in case it throws.
func isTakenBack(hop facts.Hop) bool {
	return slices.ContainsFunc(hop.After(hop.Next), func(s step) bool { return s.Call.Is("timers.clearTimeout") && hop.Next.Reaches(s) })
}

// fansOut reports whether a callback sets one timer after another for the same function. Those wait side by side.
func fansOut(hop facts.Hop) bool {
	return slices.ContainsFunc(slices.Concat(hop.Before(hop.Next), hop.After(hop.Next)), func(s step) bool {
		return s.Call.API == hop.Next.Call.API && s.Arg(0).Kind() == syntax.Ident && s.Arg(0).Alike(hop.Next.Arg(0)) &&
			(s.Dominates(hop.Next) || hop.Next.Dominates(s)) && s.Parent().Parent() == hop.Next.Parent().Parent()
	})
}

func drivesLoop(p *Pass, timer call) bool {
	for run, s := range p.Occurrences(timer.Node) {
		if !isZeroDelay(p, s.Call) {
			continue
		}
		for pause := range facts.Only(run.Around(s), facts.Pause, nil) {
			if on := p.Awaited(pause.Expr).On; on.Node != timer.Node || !isZeroDelay(p, on) {
				continue
			}
			loop := pause.With(pause.Loop())
			if !loop.Exists() && recursesAfter(run, pause) ||
				loop.Exists() && !isOccasional(p, pause, loop.Node) && !hasFewRounds(p, run, pause) && !isPolling(p.RepeatLoop(loop)) {
				return true
			}
		}
	}
	return false
}

// drivesChain finds a `then` on the timer's promise that leads back to itself.
func drivesChain(p *Pass, timer call) bool {
	for run, s := range p.Occurrences(timer.Node) {
		for _, then := range run.After(s) {
			if !then.Call.Is("*.then") || !isZeroDelay(p, s.Call) || p.Wait(then.Call.Subject()).On.Expr != s.Expr {
				continue
			}
			if cycle := p.Cycle(then.Call, facts.Timer); len(cycle) == 1 && !isPolling(p.RepeatCycle(cycle)) {
				return true
			}
		}
	}
	return false
}

// recursesAfter reports whether an async function calls itself for its next piece of work after a pause.
func recursesAfter(run *facts.Run, pause step) bool {
	return slices.ContainsFunc(run.After(pause), func(s step) bool {
		return len(s.Call.Funcs) == 1 && s.Call.Funcs[0].Node == run.Frame.Func && pause.Dominates(s) && (s.Arg(0).Exists() || takesItem(run, pause, s))
	})
}

// takesItem reports whether a run takes something out of a list on its way to a pause, or from there to a later step.
func takesItem(run *facts.Run, pause, later step) bool {
	return slices.ContainsFunc(run.Before(later), func(s step) bool {
		return s.Does == facts.Write && s.Change == facts.Drain && s.Fork == pause.Fork && s.Dominates(later)
	})
}

// hasFewRounds reports whether the only loop around a pause ends after it, or counts a handful of turns of the event loop.
func hasFewRounds(p *Pass, run *facts.Run, pause step) bool {
	const handful = 5
	rounds := p.Rounds(pause.Loop())
	return len(run.Repeaters(pause)) == 1 && (endsLoop(pause.Node, pause.Loop()) || rounds > 0 && rounds <= handful)
}

// picksEveryNth reports whether a guard is met for only one remainder.
func picksEveryNth(guard facts.Guard) bool {
	test := guard.Plain()
	if facts.IsEquality(test.Node) {
		return test.Child(0).Op() == "%" && test.Holds == (test.Op()[0] == '=')
	}
	return test.Op() == "%" && !test.Holds
}

// isOccasional reports whether a loop yields only now and then, as with `if (i % 1000 === 0)`.
func isOccasional(p *Pass, pause step, loop Node) bool {
	return slices.ContainsFunc(p.GuardsWithin(pause.Expr, loop), func(guard facts.Guard) bool {
		return guard.Parent().Contains(pause.Node) || picksEveryNth(guard)
	})
}

// isPolling reports whether a repetition only waits for something else to change.
func isPolling(repetition *facts.Repetition, hold facts.Hold) bool {
	return hold.Lasts != facts.Briefly && len(hold.Reads) > 0 &&
		!slices.ContainsFunc(repetition.Steps, func(s step) bool { return s.Does == facts.Write && s.Change != facts.Count })
}

func immediateInstead(p *Pass, timer call) *finding.Fix {
	if timer.Callee().Name() != "setTimeout" || timer.Callee().Symbol().Decl().Exists() || p.Unit.Declares("setImmediate") ||
		!timer.Parent().Is(syntax.Statement, syntax.Return) || timer.Arg(1).Exists() && timer.Arg(1).Kind() != syntax.Number {
		return nil
	}
	fix := unsafeFix("Use setImmediate", replace(timer.Callee(), "setImmediate"))
	if delay := timer.Arg(1); delay.Exists() {
		span := delay.Span()
		span.Start = strings.LastIndexByte(p.Unit.Text[:span.Start], ',')
		fix.Edits = append(fix.Edits, finding.Edit{Span: span})
	}
	return fix
}

// The fault is a chain of timers from the site, each set by the one before, that asks for no delay
// and is made to wait at every step.
var timeoutZeroLoopJudge = &evidence.Judge{
	See: func(run *evidence.Run) *evidence.Sighting {
		const leastSteps = 3
		steps := map[int]int{} // by the hit that set the timer
		var last *evidence.Event
		for timer := range run.Each(evidence.Is(evidence.Scheduled, finding.Site)) {
			if timer.Queue != "timer" || timer.Ms > 1 {
				continue
			}
			// An await resumes as the code before it, so the link is the task that is running.
			previous := run.First(evidence.Is(evidence.Ran).And(func(e *evidence.Event) bool { return e.Task == timer.Task }))
			steps[timer.Hit] = 0
			if previous != nil {
				if before, chained := steps[previous.Via]; chained {
					steps[timer.Hit] = before + 1
				}
			}
			if last == nil || steps[timer.Hit] > steps[last.Hit] {
				last = timer
			}
		}
		if last == nil || steps[last.Hit] < leastSteps {
			return nil
		}
		return run.Saw(fmt.Sprintf("%d steps in a row each waited for a 1 ms timer", steps[last.Hit]),
			evidence.Say(last.At, "waits 1 ms, %d times in a row", steps[last.Hit]))
	},
}
