package loop

import (
	"slices"

	"github.com/looplint/looplint/runner/internal/clock"
)

// events lists the times that can end a sleep. A poll comes before the timers, so operations win ties.
func (p *process) events() (events []event) {
	for i, op := range p.ops {
		if !op.due.IsZero() {
			events = append(events, event{at: op.due, tie: i - len(p.ops), task: op})
		}
	}
	return append(events, p.listEvents()...)
}

// sleep waits in the poll phase for the first timer or operation to fall due.
func (p *process) sleep() {
	events := p.events()
	if len(events) == 0 {
		return
	}
	p.sync()
	p.sweep()
	p.restless, p.slack = 0, 0
	e := p.first(whichWakes, events, nil)
	p.sleepUntil(wakeHasPassed, e.at, e.task)
	if e.list != nil && !p.gate.IsZero() {
		p.sleepUntil(gateHasPassed, p.gate, e.task)
	}
	if e.at == e.task.due {
		p.reach(e.task.dueWall)
	}
}

func (p *process) sleepUntil(q question, at clock.Time, t *task) {
	now := p.clock.Present()
	if p.sure(clock.Fact{Early: at, Late: now}) {
		return
	}
	if p.decide(q, clock.Fact{Early: now, Late: at}, func(ahead bool) string { return explainDue(t, !ahead) }) {
		p.clock.SleepUntil(at)
	}
}

// stallToNextEvent is the least total stall at which the process is held up until a timer or an
// operation falls due.
func (p *process) stallToNextEvent() int {
	least, events := clock.Never, p.events()
	if len(events) == 0 {
		return least
	}
	p.sweep()
	reached := p.reachedBy(p.readClock())
	events = p.contenders(events)
	for _, e := range events {
		least = min(least, p.stallIf(firstFacts(e, events, reached)...))
	}
	return least
}

// stallUntilNextEvent holds the process up for as long as stallToNextEvent has just found possible.
func (p *process) stallUntilNextEvent() {
	p.first(whichEndsLateness, p.events(), p.reachedBy(p.clock.Present()))
}

// reachedBy gives the fact that an event can be acted on at a time.
func (p *process) reachedBy(now clock.Time) func(event) clock.Fact {
	return func(e event) clock.Fact {
		if e.list != nil && !p.gate.IsZero() && p.sure(clock.Fact{Early: e.at, Late: now}) {
			return clock.Fact{Early: p.gate, Late: now}
		}
		return clock.Fact{Early: e.at, Late: now}
	}
}

// times lists every time that the loop still refers to, in an order that depends only on its state.
func (p *process) times() []clock.Time {
	times := []clock.Time{p.passTime, p.lastRead, p.armedAt, p.nextWasDue, p.beat, p.gate, p.spinEnd}
	for _, op := range p.ops {
		times = append(times, op.due)
	}
	for _, list := range p.lists {
		times = append(times, list.expiry)
		for _, t := range list.timers {
			times = append(times, t.due)
		}
	}
	return times
}

func (p *process) sweep() {
	times := slices.DeleteFunc(p.times(), clock.Time.IsZero)
	p.result.Effort += len(times)
	p.clock.Sweep(times)
}
