package loop

import (
	"context"
	"fmt"
	"hash"
	"slices"
	"time"

	"github.com/looplint/looplint/internal/trace"
	"github.com/looplint/looplint/runner/internal/explore"
	"github.com/looplint/looplint/runner/internal/host"
)

const (
	firstPID     = 4242
	maxProcesses = 64
)

// world is the state of one execution: its processes, and what they share.
type world struct {
	*Config
	ctx     context.Context
	path    *explore.Path
	machine *host.Machine

	processes []*process
	current   *process
	woke      bool // the current process has given another something to do
	nested    int  // how many processes are waiting for a child in the middle of a callback

	log      log
	shared   hash.Hash // the order in which the processes used the file system and the like
	lateness int       // stall that no process's clock accounts for
	readings readings
	scratch  [8]byte
	work     int
	tasks    int

	over   bool
	end    trace.End
	err    error
	result Execution
}

// run advances the processes until none can go on, or done says so.
func (w *world) run(done func() bool) {
	for !w.over && !done() {
		p := w.nextProcess()
		if p == nil {
			return
		}
		w.current, w.woke = p, false
		p.advance()
	}
}

// nextProcess picks who takes the next loop turn. A process keeps going until it sleeps, gets ahead or
// contacts another; then any process that is due within the stall limit may go next.
func (w *world) nextProcess() *process {
	var ready []*process
	for _, p := range w.processes {
		if p.wakesAt() != never {
			ready = append(ready, p)
		}
	}
	if len(ready) == 0 {
		return nil
	}
	slices.SortStableFunc(ready, func(a, b *process) int { return wholeMs(a.wakesAt()) - wholeMs(b.wakesAt()) })
	first := wholeMs(ready[0].wakesAt())
	if p := w.current; !w.woke && slices.Contains(ready, p) && !p.canSleep() && wholeMs(p.wall) <= first {
		return p
	}
	options := make([]option, len(ready))
	for i, p := range ready {
		options[i] = option{w.stall() + wholeMs(p.wakesAt()) - first, func() string { return p.name() + " ran first" }}
	}
	picked := w.choose(whichProcess, options)
	w.lateness += options[picked].stall - w.stall()
	return ready[picked]
}

// halt ends the execution, wherever it is. Only the first reason counts.
func (w *world) halt(record func()) {
	if w.over {
		return
	}
	w.over = true
	record()
	for _, p := range w.processes {
		if p.realm != nil {
			p.realm.VM.Interrupt(nil)
		}
	}
}

// cut ends the execution because a budget is spent.
func (w *world) cut(end trace.End, format string, args ...any) {
	w.halt(func() { w.end, w.result.Cut, w.result.Stopped = end, fmt.Sprintf(format, args...), true })
}

func (w *world) fail(failure *trace.Failure) {
	w.halt(func() { w.end, w.result.Failure = trace.Running, failure })
}

func (w *world) conclude(main *process) {
	w.over = true
	if w.end == "" {
		w.end = trace.Running
		if main.ended {
			w.end = trace.Exit
		}
	}
	if w.result.Cut == "" && slices.ContainsFunc(w.processes, func(p *process) bool { return p.lostOrders || !p.clock.Exact() && len(p.lists) > 0 }) {
		w.result.Cut = "there are too many timers to try every delay between them"
	}
	w.result.Stall, w.result.Invented, w.result.world = w.stall(), w.machine.Invented, w
	w.result.Effort += w.work*workEffort + w.log.count*stepEffort + w.tasks*taskEffort
	for _, p := range w.processes {
		if p.realm != nil {
			w.result.Effort += p.realm.Loaded() * scriptEffort
		}
	}
}

// suspendUntil lets the other processes run while p is in the middle of a callback.
func (p *process) suspendUntil(done func() bool) {
	step := p.log.current
	p.suspended = true
	p.nested++
	p.run(done)
	p.nested--
	p.suspended, p.current = false, p
	p.log.resume(step)
}

func (w *world) anyDueBy(wall time.Duration) bool {
	return slices.ContainsFunc(w.processes, func(p *process) bool { return p.wakesAt() <= wall })
}

// giveWay comes before p prints: a process that p has just contacted may act on that, and print, first.
func (p *process) giveWay() {
	if !p.woke || p.current != p {
		return
	}
	p.suspendUntil(func() bool {
		if !p.anyDueBy(p.wall + time.Millisecond) {
			return true
		}
		picked := p.choose(byScript, []option{
			{p.stall(), func() string { return p.name() + " printed first" }},
			{p.stall(), func() string { return "another process ran before " + p.name() + " printed" }},
		})
		p.remember(int64(picked))
		return picked == 0
	})
	p.woke = true
}

// waitFor lets the other processes run while p is blocked, until child has ended or limit has passed.
func (w *world) waitFor(p, child *process, limit time.Duration) {
	deadline := p.wall + limit
	p.suspendUntil(func() bool { return child.ended || !w.anyDueBy(deadline) })
	switch {
	case child.ended:
		p.block(max(0, min(child.wall, deadline)-p.wall))
	case limit < longest:
		p.block(limit)
	default:
		w.halt(func() { w.end = trace.Blocked })
	}
}
