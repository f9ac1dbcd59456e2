package loop

import (
	"slices"
	"time"

	"github.com/looplint/looplint/internal/trace"
	"github.com/looplint/looplint/runner/internal/clock"
)

// maxBeats is how often intervals repeat, with no other timer to wait for, before they count as endless.
const maxBeats = 2_000

// timers holds a process's timers: one first-in, first-out list for each delay.
type timers struct {
	lists []*timerList // of two with one expiry, the earlier here goes first

	passTime  clock.Time // the reading that the running timers pass compares with
	draining  *timerList
	lastRead  clock.Time // the latest reading within the pass
	armedAt   clock.Time // the latest before the jobs of the last callback
	repeating bool       // passRepeats is deciding
	beat      clock.Time // when the running interval's callback began
	beatWall  time.Duration
	beats     int

	next       *task // see lookAhead
	nextWasDue clock.Time

	// After a pass, Node arms its one libuv timer for at least 1 ms after armedAt.
	// The gate is that time, where it could hold back a timer that is already overdue.
	gate clock.Time

	lostOrders bool // see checkSharedReadings

	sameTurn bool // the next turn only goes on with timers that were due together
}

type timerList struct {
	delay  int64
	expiry clock.Time // when to look at the list: stale if its first timer was cleared or refreshed
	timers []*task
}

func (p *process) listEvents() []event {
	events := make([]event, 0, len(p.lists)+1)
	for i, list := range p.lists {
		if len(list.timers) > 0 { // one is empty while its last timer runs
			events = append(events, event{list.expiry, i, list.timers[0], list})
		}
	}
	return events
}

// arm starts or restarts a timer. An interval that repeats counts from the start of its callback.
func (p *process) arm(t *task, delay int64, again bool) {
	if t.list != nil {
		t.list.timers = without(t.list.timers, t)
		if t.list.delay != delay {
			p.dropIfEmpty(t.list)
		}
	}
	if again {
		t.due, t.dueWall = p.beat.Add(delay), p.beatWall+time.Duration(delay)*time.Millisecond
	} else {
		t.due = p.readForTimer().Add(delay)
		t.dueWall = p.wallAfter(delay)
	}
	t.delay, t.repeats, t.done, t.parent = delay, again, false, p.log.current
	if i := slices.IndexFunc(p.lists, func(l *timerList) bool { return l.delay == delay }); i >= 0 {
		t.list = p.lists[i]
	} else {
		t.list = &timerList{delay: delay, expiry: t.due}
		p.lists = append(p.lists, t.list)
	}
	p.enqueue(&t.list.timers, t)
	if again {
		p.countBeat()
	}
}

func (p *process) readForTimer() clock.Time {
	now := p.readClock()
	if !p.passTime.IsZero() {
		p.lastRead = now
	}
	return now
}

// checkSharedReadings comes before each callback. Timers that had to share a reading of the clock fall due
// together, which loses no order for as long as they are in one list and nothing else could come between them.
func (p *process) checkSharedReadings(t *task) {
	if p.clock.Exact() {
		return
	}
	rivals := len(p.immediates) + len(p.ops) + len(p.pending) + len(p.closing) + max(len(p.lists)-1, 0) + len(p.processes) - 1
	harmless := t.queue == "timer" && t.ref || p.phase == "exit" && len(p.lists) == 0
	p.lostOrders = p.lostOrders || rivals > 0 || !harmless
}

func (p *process) startBeat() {
	p.beat = p.readForTimer()
	p.beatWall = p.wallAfter(0)
}

func (p *process) countBeat() {
	if p.beats++; p.beats%maxBeats != 0 {
		return
	}
	if !slices.ContainsFunc(p.waiting(), func(t *task) bool { return t.ref && !t.repeats && t.dueWall > p.wall }) {
		p.cut(trace.Running, "an interval was still repeating after %d runs", p.beats)
	}
}

func (p *process) disarm(t *task) {
	list := t.list
	t.list, list.timers = nil, without(list.timers, t)
	p.dropIfEmpty(list)
}

func (p *process) dropIfEmpty(list *timerList) {
	if len(list.timers) == 0 {
		p.lists = without(p.lists, list)
	}
}

// timersMatterNow reports whether to look at the timers at the end of a turn. If nothing else can run,
// it makes no difference whether a timer is due now or after the sleep that follows.
func (p *process) timersMatterNow() bool {
	if len(p.lists) == 0 || p.halted() {
		return false
	}
	p.sync()
	return !p.quiet() || p.overdue(p.clock.Present())
}

func (p *process) overdue(now clock.Time) bool {
	return slices.ContainsFunc(p.lists, func(l *timerList) bool { return p.sure(clock.Fact{Early: l.expiry, Late: now}) })
}

// runTimers makes one timers pass, during which the time stands still.
func (p *process) runTimers() {
	if len(p.lists) == 0 {
		return
	}
	p.phase = "timers"
	for again := true; again; again = p.passRepeats() {
		p.passTime, p.lastRead, p.armedAt = clock.Time{}, clock.Time{}, clock.Time{}
		p.sweep()
		if p.passTime = p.readClock(); p.gateIsOpen() {
			p.runLists()
		}
	}
	p.passTime, p.lastRead, p.armedAt = clock.Time{}, clock.Time{}, clock.Time{}
}

func (p *process) runLists() {
	list := p.dueList()
	if list == nil {
		return
	}
	for p.gate = (clock.Time{}); list != nil; list = p.dueList() {
		p.runList(list)
		if p.canPutOff() && !p.overdue(p.passTime) {
			break
		}
	}
	p.closeGate()
}

// passRepeats reports whether another pass follows at once. Node 20's libuv goes on for as long as its
// timer is due, and the last callback's ticks, which run after that timer is armed, can update the time.
func (p *process) passRepeats() bool {
	if p.Node != 20 || p.lastRead == p.armedAt || len(p.lists) == 0 {
		return false
	}
	p.passTime, p.repeating = p.lastRead, true
	defer func() { p.repeating = false }()
	return p.gateIsOpen() && p.dueList() != nil
}

func (p *process) gateIsOpen() bool {
	return p.gate.IsZero() || p.decide(gateIsOpen, clock.Fact{Early: p.gate, Late: p.passTime}, func(open bool) string {
		if open {
			return "a millisecond had passed since the last timers ran, so the loop looked at them again"
		}
		return "less than a millisecond had passed since the last timers ran, so the loop skipped them"
	})
}

func (p *process) closeGate() {
	if p.armedAt.IsZero() {
		return
	}
	gate := p.armedAt.Add(1)
	if slices.ContainsFunc(p.lists, func(l *timerList) bool { return !p.sure(clock.Fact{Early: gate, Late: l.expiry}) }) {
		p.gate = gate
	}
}

// dueList returns the list with the earliest expiry, if that has come.
func (p *process) dueList() *timerList {
	if len(p.lists) == 0 || p.halted() {
		return nil
	}
	events := append(p.listEvents(), event{at: p.passTime, tie: len(p.lists)})
	return p.first(whichListIsDue, events, nil).list
}

// runList runs all the timers of a list that are due, even if another list falls due between them.
func (p *process) runList(list *timerList) {
	p.draining = list
	for t := p.nextDue(list); t != nil; t = p.nextDue(list) {
		t.list, list.timers = nil, without(list.timers, t)
		p.runTask(t)
		p.beat = clock.Time{}
	}
	p.draining = nil
	if p.lists = without(p.lists, list); len(list.timers) > 0 {
		list.expiry, p.lists = list.timers[0].due, append(p.lists, list)
	}
	if len(p.lists) == 0 || !p.overdue(p.passTime) {
		p.drainLeftovers()
	}
}

// lookAhead does what Node does between a timer's callback and the jobs that it queued.
func (p *process) lookAhead() {
	p.armedAt = p.lastRead
	if p.draining != nil && len(p.draining.timers) > 0 {
		p.next = p.draining.timers[0]
		p.nextWasDue = p.next.due
	}
}

// nextDue returns the timer of a list that runs next in this pass, if any.
func (p *process) nextDue(list *timerList) *task {
	defer func() { p.next, p.nextWasDue = nil, clock.Time{} }()
	if len(list.timers) == 0 || p.halted() {
		return nil
	}
	// A job that refreshes the timer which Node has already picked comes too late to put it off.
	if t := p.next; t != nil && t.list == list && t.due != p.nextWasDue &&
		p.decide(pickedTimerIsDue, clock.Fact{Early: p.nextWasDue, Late: p.passTime}, func(due bool) string { return explainDue(t, due) }) {
		return t
	}
	if t := list.timers[0]; p.isDue(t) {
		p.reach(t.dueWall)
		return t
	}
	return nil
}

func (p *process) isDue(t *task) bool {
	due := clock.Fact{Early: t.due, Late: p.passTime}
	if p.sure(due) {
		return true
	}
	if p.canPutOff() && p.precedesOtherLists(t) {
		p.sameTurn = t.dueWall <= p.wall
		return false
	}
	return p.decide(nextTimerIsDue, due, func(due bool) string { return explainDue(t, due) })
}

// canPutOff reports whether ending the pass here leaves every order open. That is so when nothing can
// come between this pass and the next, and no time has passed that this one would have ignored.
func (p *process) canPutOff() bool {
	p.sync()
	return p.clock.Present() == p.passTime && !p.undrained && p.quiet()
}

func (p *process) precedesOtherLists(t *task) bool {
	return !slices.ContainsFunc(p.lists, func(l *timerList) bool {
		return l != t.list && !p.sure(clock.Fact{Early: t.due.Add(1), Late: l.expiry})
	})
}
