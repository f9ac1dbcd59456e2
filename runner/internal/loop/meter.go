package loop

import (
	"math"
	"time"

	"github.com/looplint/looplint/internal/trace"
	"github.com/looplint/looplint/runner/internal/clock"
	"github.com/looplint/looplint/runner/internal/host"
)

const (
	never   = time.Duration(math.MaxInt64)
	longest = 100 * 365 * 24 * time.Hour // stands for an endless wait, and leaves room to add to it
)

// How long work takes depends on the machine and on V8's optimiser, so it counts as a range: the least
// has surely passed, and anything up to the most may have, without that being a stall.
const (
	iterationsPerNs = 4 // at the least
	iterationMost   = 10 * time.Nanosecond
	stepLeast       = 100 * time.Nanosecond
	stepMost        = 5 * time.Microsecond
	callLeast       = 300 * time.Nanosecond // of a synchronous call to the system, beyond what its API says
	callMost        = 10 * time.Microsecond
	notableSlack    = 5 * time.Millisecond // less is lost in the stall limit, and not worth a variable
)

// A program that waits by spinning would take as long here as in Node, so it is fast-forwarded.
const (
	spinReads    = 200    // clock reads from an open-ended loop
	anyReads     = 20_000 // clock reads of any kind within one task
	restlessRuns = 20_000 // tasks without a sleep
)

// See Execution.Effort.
const (
	checkEvery   = 1 << 12
	readEffort   = 4
	workEffort   = 2
	stepEffort   = 50
	taskEffort   = 150
	solveEffort  = 15
	ioEffort     = 500
	scriptEffort = 700
)

// A step that schedules without end would fill the memory long before its loop used up the work budget.
const (
	freeTasks = 100 // for each step
	taskWork  = 100 // for each one more
)

// A synchronous call to the system costs the model as much as hundreds of iterations. Each counts as one more for
// every so many that its step has made, so a spin on them ends soon, and a script that makes thousands runs on.
const callsPerWork = 200

// meter keeps a process's time.
//
// The clock holds every timing that is possible, and decides the order of events. The wall is the one
// timing that the program is shown: as if nothing stalled, except that no timer runs before it is due.
type meter struct {
	clock  *clock.Clock
	wall   time.Duration
	worked time.Duration // the part of the wall time that was spent in synchronous work
	synced int           // the wall's millisecond that the clock has caught up with
	slack  time.Duration // how much longer the work since then may have taken

	workedInMain time.Duration

	spunOnDate bool       // since the clock last caught up
	spinEnd    clock.Time // of the last such spin, while the present may still be in that millisecond

	iterations int // not yet turned into time
	stepStart  int // the world's work when the running step began
	reads      int
	openReads  int
	openLoop   bool // an open-ended loop has gone round since the last read
	spun       time.Duration
	restless   int
	scheduled  int // tasks, by the running step
	calls      int // to the system, by the running step
	sweepAt    int // the task id from which a full clock is swept again
}

// Work counts one loop iteration or function call of the program.
func (p *process) Work(openLoop bool) {
	p.iterations++
	p.openLoop = p.openLoop || openLoop
	p.spend(1)
}

func (p *process) spend(work int) {
	before := p.work
	if p.work += work; before/checkEvery == p.work/checkEvery || p.over {
		return
	}
	if p.ctx.Err() != nil {
		p.halt(func() {})
	} else if p.work > p.Limits.Work {
		p.cut(p.diagnosis(p.work-p.stepStart > p.work/4), "the program was still busy after %d loop iterations and calls", p.Limits.Work)
	}
}

// diagnosis says what kind of endless program has spent a budget, given whether one step spent much of it.
func (p *process) diagnosis(oneStep bool) trace.End {
	switch {
	case p.betweenJS:
		return trace.Starved
	case oneStep:
		return trace.Blocked
	case p.inRow > p.tasks:
		return trace.Starved
	default:
		return trace.Running
	}
}

func (p *process) startTask() {
	p.inRow, p.reads, p.openReads, p.spun = 0, 0, 0, 0
	if p.restless++; p.restless > restlessRuns && len(p.lists) > 0 {
		p.block(time.Duration(p.restless-restlessRuns) * time.Microsecond)
		if p.result.Cut == "" {
			p.result.Cut = "time was fast-forwarded in a loop that never sleeps"
		}
	}
}

func (p *process) startStep() {
	p.block(stepLeast)
	p.slack += stepMost
	p.stepStart, p.scheduled, p.calls = p.work, 0, 0
	p.spend(1)
}

// blockInCall is a synchronous call to the system.
func (p *process) blockInCall(d time.Duration) {
	p.block(d + callLeast)
	p.slack += callMost
	p.calls++
	p.spend(p.calls / callsPerWork)
}

// block lets time pass in synchronous work.
func (p *process) block(d time.Duration) {
	d = min(d, longest-p.wall) + time.Duration(p.iterations/iterationsPerNs)
	p.slack += time.Duration(p.iterations) * iterationMost
	p.iterations = 0
	p.wall += d
	p.worked += d
}

// readWall is a read of the time by the program.
func (p *process) readWall(resolution time.Duration) time.Duration {
	p.spend(readEffort)
	if p.reads++; p.openLoop {
		p.openReads++
	}
	step := 25 * time.Nanosecond
	if !p.openLoop {
		step += p.stallBeforeReading()
	}
	if p.openLoop && p.openReads > spinReads || p.reads > anyReads {
		step = min(max(p.spun/16, 10*time.Microsecond), time.Millisecond)
		p.spun += step
		p.spunOnDate = p.spunOnDate || resolution == time.Millisecond
	}
	p.openLoop = false
	p.block(step)
	now := p.wall.Truncate(resolution)
	p.remember(int64(now))
	return now
}

// readings counts the program's reads of the time, other than those of a spin.
type readings struct {
	count   uint64
	stalled time.Duration
}

// stallBeforeReading is zero unless the readings are being varied. Then the stall that is left within the
// limit goes before the first reading, or before the second, or in parts before each.
func (w *world) stallBeforeReading() (stall time.Duration) {
	variation := w.machine.Invent(host.ClockReadings)
	if variation == 0 {
		return 0
	}
	left := max(0, w.SpareStall-w.readings.stalled)
	if w.readings.count++; variation > 2 {
		stall = left / 4
	} else if variation == w.readings.count {
		stall = left
	}
	w.readings.stalled += stall
	return stall
}

// sync tells the clock about the work done since it last heard.
func (p *process) sync() {
	p.block(0)
	least := int64(wholeMs(p.wall) - p.synced)
	most := least
	if p.slack >= notableSlack {
		most, p.slack = most+p.slack.Milliseconds(), 0
	}
	p.synced = wholeMs(p.wall)
	if !p.spinEnd.IsZero() && p.clock.Implies(clock.Fact{Early: p.spinEnd.Add(1), Late: p.clock.Present()}) {
		p.spinEnd = clock.Time{}
	}
	if p.spunOnDate && least > 0 && !p.clock.Full() {
		p.syncSpin(least, most)
	} else {
		p.clock.Work(least, most)
	}
	p.spunOnDate = false
}

// syncSpin accounts for a spin on the date. The date's milliseconds do not start when the loop's do, so the
// loop may count one fewer. A spin ends just as the date changes, so a row of them loses only one in all.
func (p *process) syncSpin(least, most int64) {
	p.clock.Work(least-1, most)
	if !p.spinEnd.IsZero() {
		p.clock.Assume(clock.Fact{Early: p.spinEnd.Add(least), Late: p.clock.Present()})
	}
	p.spinEnd = p.clock.Present()
}

// readClock is a read of the time by the loop.
func (p *process) readClock() clock.Time {
	if p.clock.Full() && p.serial >= p.sweepAt {
		p.sweep()
		p.sweepAt = p.serial + len(p.times()) // a sweep visits every timer, so it must get rarer as they grow
	}
	p.sync()
	return p.clock.Read()
}

// reach moves the wall on to a time that the clock says has come.
func (p *process) reach(wall time.Duration) {
	if p.Limits.Time > 0 && wall > p.Limits.Time {
		p.cut(trace.Running, "the program was still running after %v of virtual time", p.Limits.Time)
	} else if wall > p.wall {
		p.synced += wholeMs(wall) - wholeMs(p.wall)
		p.wall = wall
	}
}

// wallAfter is the wall time at which something that starts now and takes ms falls due.
func (p *process) wallAfter(ms int64) time.Duration {
	return p.wall.Truncate(time.Millisecond) + time.Duration(ms)*time.Millisecond
}

func wholeMs(d time.Duration) int { return int(d / time.Millisecond) }

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

func duration(ms float64) time.Duration {
	if !(ms > 0) {
		return 0
	}
	return time.Duration(min(ms*float64(time.Millisecond), float64(longest)))
}
