package rules

import (
	"fmt"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

var intervalOverlap = &Rule{
	ID:       "interval-overlap",
	Summary:  "Runs of an async setInterval callback can overlap, and they write shared state.",
	Severity: finding.Warning,
	Check:    checkIntervalOverlap,
	Judge:    intervalOverlapJudge,
}

// longInterval is the time in ms from which runs seldom overlap.
const longInterval = 15_000

func checkIntervalOverlap(p *Pass) {
	for _, interval := range p.CallsTo("timers.setInterval") {
		checkInterval(p, interval)
		if runsAParameter(interval) {
			for _, called := range p.AsCalled(interval.Node)[1:] {
				checkInterval(p, p.Call(called))
			}
		}
	}
}

// runsAParameter reports whether an interval's callback calls a task that the function around it was given.
func runsAParameter(interval call) bool {
	for c := range facts.Written(interval.Arg(0)).Own(syntax.Call) {
		if facts.Param(c.Callee()).Parent() == interval.Func() {
			return true
		}
	}
	return false
}

func checkInterval(p *Pass, interval call) {
	delays, _ := p.Numbers(facts.DelayOf(interval))
	isShort := !interval.Arg(1).Exists() || slices.ContainsFunc(delays, func(ms float64) bool { return ms < longInterval || ms >= 1<<31 })
	for _, run := range p.Runs(interval) {
		pause, write := lateWrite(p, run)
		if !write.Exists() || limitsRuns(p, run, pause, write) || stopsItself(p, run, pause, interval) || endsInTime(p, run, interval) || !isShort && isRemoval(write) ||
			dropsStaleResult(p, run, pause, write) || abortsInTime(p, run, pause, interval) || takesLock(p, run, pause, write) {
			continue
		}
		marks := []finding.Mark{site(interval.Node), mark(finding.Frame, pause.Func()), watch(write)}
		if i := slices.IndexFunc(run.Before(pause), func(s step) bool {
			return s.Does == facts.Read && s.Place.Overlaps(write.Place) && (isShort || s.Frame == write.Frame)
		}); i >= 0 {
			marks = append(marks, watch(run.Before(pause)[i]))
		} else if !isShort {
			continue // only a short interval makes a plain overwrite a fault
		}
		p.Report(interval.Node, report{
			Message: fmt.Sprintf("runs of %s may overlap, and each changes %s after it has waited", funcName(run.Frame.Func, "this callback"), state(write)),
			Related: related{note(pause.Node, "the next run can start during this wait"), note(write.Node, "%s is changed here", state(write))},
			Why:     "`setInterval` does not wait for a promise, so a slow run is still going when the next one starts",
			Help:    "set a `setTimeout` for the next run when this one has finished, or skip a run while a busy flag is set",
		}, marks...)
	}
}

// lateWrite finds a write to shared state that follows a wait, and that wait. A write whose order
// shows is preferred to a count.
func lateWrite(p *Pass, run *facts.Run) (pause, write step) {
	consider := func(wait, s step) {
		if s.Does == facts.Write && !s.Place.OwnedBy(run.Frame) && !isTeardown(run, s) &&
			(!write.Exists() || write.Change == facts.Count && s.Change != facts.Count) && !isIdempotent(p, run, wait, s) && !isLock(p, run, wait, s) &&
			!putsBack(run, wait, s) && !isTracking(run, s) {
			pause, write = wait, s
		}
	}
	var waits []step
	for _, s := range run.Steps {
		if s.Does == facts.Pause && p.Awaited(s.Expr).Kind != facts.Microtasks {
			waits = append(waits, s)
		}
		for _, wait := range slices.Backward(waits) {
			if s.Does == facts.Write && wait.Fork == s.Fork && wait.Reaches(s) && s.Frame.Within(wait.Frame) {
				consider(wait, s)
				break
			}
		}
	}
	for _, task := range p.Tasks(run) {
		isPromised := task.Start.Call.Role == facts.Then && task.Queue != facts.Microtask && !isChained(p, run, task.Start.Call) ||
			task.Start.Call.Queue == facts.IO && p.PromiseAround(task.Start.Node).Exists()
		if isPromised {
			for _, s := range withInnerThens(p, task.Steps) {
				consider(task.Start, s)
			}
		}
	}
	return pause, write
}

// withInnerThens adds to some steps those of the `then` callbacks whose promises they return.
func withInnerThens(p *Pass, steps []step) []step {
	all := slices.Clip(steps)
	for _, s := range steps {
		if s.Call.Is("*.then") && facts.Consumer(s.Node).Kind() == syntax.Return {
			for _, run := range p.Runs(s.Call) {
				all = append(all, run.Steps...)
			}
		}
	}
	return all
}

// isRemoval reports whether a write takes out what a second one would find gone.
func isRemoval(write step) bool {
	return write.Op() == "delete" || write.Method() == "delete" || write.Method() == "clear"
}

// isTeardown reports whether a write is a helper's part in dealing with a failure, not the run's own work.
func isTeardown(run *facts.Run, write step) bool {
	for frame := write.Frame; frame.Depth() > run.Frame.Depth(); frame = frame.Caller {
		if facts.OnFailure(frame.Call) {
			return true
		}
	}
	return false
}

// putsBack reports whether a run that has failed returns the batch that it took out before its wait.
func putsBack(run *facts.Run, wait, write step) bool {
	return facts.OnFailure(write.Node) && (write.Change == facts.Insert || buildsOnFresh(run, wait, write)) &&
		slices.ContainsFunc(run.Before(wait), func(s step) bool { return empties(s) && s.Place.Overlaps(write.Place) })
}

// isTracking reports whether a write adds to a set what the same run takes out again, as with requests in flight.
func isTracking(run *facts.Run, write step) bool {
	return write.Method() == "add" && slices.ContainsFunc(run.After(write), func(s step) bool {
		return s.Does == facts.Write && s.Method() == "delete" && s.Place.Overlaps(write.Place) && s.Frame == write.Frame &&
			s.Arg(0).Alike(write.Arg(0)) && s.Arg(0).Symbol().Decl().Func() == s.Func()
	})
}

// isChained recognises `queue = queue.then(work)`, which runs one piece of work at a time.
func isChained(p *Pass, run *facts.Run, then call) bool {
	first := then.Subject()
	for p.Call(first).Role == facts.Then {
		first.Node = first.Receiver()
	}
	return p.Call(first).Queue != facts.IO && slices.ContainsFunc(run.Sources(first), func(read step) bool {
		return !read.Place.OwnedBy(run.Frame) && isStoredAt(p, run, then.Node, read.Place)
	})
}

// isIdempotent reports whether a late write comes to the same however runs overlap: it is behind a latch that
// is tested and set after the wait, puts a flag back, or stores a constant that the run neither looked for nor contradicts.
func isIdempotent(p *Pass, run *facts.Run, wait, write step) bool {
	isConstant := write.Change == facts.Replace && write.Stored().Is(syntax.Boolean, syntax.Nullish)
	if isConstant && slices.ContainsFunc(run.Before(wait), func(s step) bool { return s.Does == facts.Write && s.Place == write.Place }) {
		return true
	}
	if wait.Does != facts.Pause && !isRemoval(write) || slices.ContainsFunc(run.Before(wait), func(s step) bool {
		return s.Does == facts.Read && (concerns(s, write) || s.Kind() == syntax.Member && s.Name() == accessed(write).Name())
	}) {
		return false
	}
	if isExtreme := write.Change == facts.Count && write.Last().Receiver().Name() == "Math"; isExtreme || isRemoval(write) {
		return true
	}
	after := run.After(wait)
	for _, test := range p.TestedAfter(run, wait, write) {
		isLatch := !test.Place.OwnedBy(run.Frame) && test.Parent().Op() != "!==" && test.Parent().Op() != "==="
		if isLatch && slices.ContainsFunc(after, func(s step) bool { return s.Does == facts.Write && concerns(test, s) }) {
			return true
		}
	}
	return isConstant && !slices.ContainsFunc(after, func(s step) bool {
		return s.Does == facts.Write && s.Place.Overlaps(write.Place) && !s.Stored().Alike(write.Stored())
	})
}

// isLock reports whether a write is to a flag that the run waits on and then raises, whether or not it had to wait.
func isLock(p *Pass, run *facts.Run, wait, write step) bool {
	tests := func(s step) bool {
		return slices.ContainsFunc(p.Tested(run, s), func(read step) bool { return read.Place == write.Place })
	}
	return write.Stored().Kind() == syntax.Boolean && wait.Does == facts.Pause && tests(wait) && !tests(write)
}

// stopsItself reports whether a run always clears a timer before it waits, and that may be its own.
func stopsItself(p *Pass, run *facts.Run, pause step, interval call) bool {
	return slices.ContainsFunc(run.Before(pause), func(s step) bool {
		if !s.Call.Is("timers.clearInterval", "timers.clearTimeout") || !s.Dominates(pause) {
			return false
		}
		handle := p.Flow(interval.Node)
		return handle.Escapes || slices.Contains(handle.Uses, s.Arg(0)) || s.Arg(0).Kind() == syntax.This
	})
}

// abortsInTime reports whether a run's work is aborted by the next run, or by a deadline that comes before it.
func abortsInTime(p *Pass, run *facts.Run, pause step, interval call) bool {
	period, _ := p.Delay(interval)
	return slices.ContainsFunc(run.Before(pause), func(s step) bool {
		if s.Call.Is("AbortSignal.timeout") {
			ms, known := p.Number(s.With(s.Arg(0)))
			return known && ms < period
		}
		return isAbort(p, s)
	})
}

// endsInTime reports whether a run waits only for timers, and for less than the interval in all.
func endsInTime(p *Pass, run *facts.Run, interval call) bool {
	left, known := p.Delay(interval)
	counted := map[expr]bool{}
	for _, s := range run.Steps {
		wait := p.Awaited(s.Expr)
		if s.Call.Role == facts.Then {
			wait = p.Wait(s.Call.Subject())
		} else if s.Does != facts.Pause {
			continue
		}
		if wait.Kind == facts.Microtasks || counted[wait.On.Expr] {
			continue
		}
		if !wait.IsFor(facts.Timer) || len(run.Repeaters(s)) > 0 {
			return false
		}
		ms, constant := p.Delay(wait.On)
		left, known, counted[wait.On.Expr] = left-ms, known && constant, true
	}
	return known && left > 0
}

// The fault is a run of the callback beginning before an earlier one has written, and both writing.
var intervalOverlapJudge = &evidence.Judge{
	Setups: []evidence.Setup{{Slow: true}, {Executions: 8, MaxStallMs: 600_000}},
	See: func(run *evidence.Run) *evidence.Sighting {
		starts := run.All(evidence.Is(evidence.Reached, finding.Frame).And(run.From(finding.Site)))
		lateWrite := func(start *evidence.Event) *evidence.Event {
			return run.Last(evidence.Is(evidence.Left, finding.Write).And(func(e *evidence.Event) bool {
				return e.Flow == start.Hit && e.Task > start.Task
			}))
		}
		latest := map[int]*evidence.Event{} // by the hit that set the interval
		for _, second := range starts {
			first := latest[second.Via]
			if latest[second.Via] = second; first == nil {
				continue
			}
			firstWrite, secondWrite := lateWrite(first), lateWrite(second)
			if first.Task == second.Task || firstWrite == nil || secondWrite == nil || firstWrite.Index < second.Index {
				continue
			}
			// A run that only queues up behind the one before it starts no work until that one has written.
			work := evidence.Is(evidence.Scheduled).Or(evidence.Is(evidence.Reached, finding.Read)).After(second).Before(firstWrite)
			if run.First(work.And(func(e *evidence.Event) bool { return e.Flow == second.Hit })) == nil {
				continue
			}
			writes := []finding.Moment{
				evidence.Say(firstWrite.At, "run 1 leaves %s", firstWrite.Value.Text),
				evidence.Say(secondWrite.At, "run 2 leaves %s", secondWrite.Value.Text),
			}
			if secondWrite.Index < firstWrite.Index {
				slices.Reverse(writes)
			}
			site := run.Hit(first.Via).At
			return run.Saw("a run began while the one before it was still awaiting, and both then wrote",
				evidence.Say(site, "run 1 begins, and awaits"), evidence.Say(site, "run 2 begins"), writes[0], writes[1])
		}
		return nil
	},
}
