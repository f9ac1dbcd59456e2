package loop

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/dop251/goja"

	"github.com/looplint/looplint/runner/internal/clock"
)

// poolSize is the number of libuv's worker threads: a fifth job cannot finish before one of the first four.
const poolSize = 4

// operations holds the I/O that a process is waiting for.
type operations struct {
	ops       []*task // those that need fewer turns first, then the oldest
	followers []*task // to run next in this very poll
	polling   bool
	polledAt  time.Duration // the process's worked time when the poll began
	asking    *task         // the operation that a choice is about
	wakeUp    wakeUpStage

	pollMark     int // differs between two polls if a script has asked for it in between
	pollMarkSeen bool
}

// wakeUpStage is how far a poll has got with the one wake-up that the thread pool and the message ports
// share. It reports the pool's finished work first, and then visits the ports.
type wakeUpStage int

const (
	notWoken wakeUpStage = iota
	inPool
	pastPool
)

// operation is the part of a task that says when a poll may complete it.
type operation struct {
	turns  int        // the polls that must still begin
	lane   goja.Value // operations of one lane complete in order
	ranked bool       // that order is by rank, among those that are ready, and not by age
	rank   float64
	pool   bool
	queued bool // it waits its turn for a thread
	late   bool // a poll may miss it

	afterPool bool // it shares the pool's wake-up
	joinsPool bool // if a callback from the pool starts it, that same wake-up reports it

	since time.Duration `heap:"-"` // the process's worked time from which a miss counts as stall
	spare int           // its trips to the pool before the last, any of which could explain one miss
}

// startOperation adds an operation that takes at least the given time.
func (p *process) startOperation(op *task, after time.Duration) {
	p.result.Effort += ioEffort
	if op.turns == 0 && p.polling && after == 0 {
		p.enqueue(&p.followers, op)
		return
	}
	p.block(0)
	if p.current != p {
		after += max(0, p.current.wall-p.wall)
	}
	if ms := after.Milliseconds(); ms > 0 {
		p.sync()
		op.due, op.late = p.clock.Present().Add(ms), true
		op.dueWall = p.wallAfter(ms)
	}
	op.turns = max(op.turns, 1)
	op.since, op.spare = p.worked, op.turns-1
	if op.joinsPool && p.wakeUp == inPool {
		op.turns = 0
	}
	// Between its trips an operation gives up its thread, so any other can overtake it.
	op.queued = op.pool && op.turns == 1
	at := len(p.ops)
	for at > 0 && p.ops[at-1].turns > op.turns && (op.lane == nil || p.ops[at-1].lane != op.lane) {
		at--
	}
	p.ops = slices.Insert(p.ops, at, op)
	p.noteTask("schedule", op)
}

func (op *task) ready() bool { return op.due.IsZero() && op.turns == 0 }

// unblocked lists the operations that wait neither for a time nor for another in their lane.
func (p *process) unblocked() []*task {
	var heads map[goja.Value]*task
	for _, op := range p.ops {
		if op.lane == nil || op.ranked && !op.ready() {
			continue
		}
		if heads == nil {
			heads = map[goja.Value]*task{}
		}
		if head := heads[op.lane]; head == nil || op.rank < head.rank {
			heads[op.lane] = op
		}
	}
	var free []*task
	for _, op := range p.ops {
		if op.due.IsZero() && (op.lane == nil || heads[op.lane] == op || op.ranked && !op.ready()) {
			free = append(free, op)
		}
	}
	return free
}

func (p *process) expectsIO() bool { return len(p.unblocked()) > 0 }

func (p *process) poll() {
	p.phase = "poll"
	if p.canSleep() {
		p.sleep()
	}
	p.ripen()
	p.sweep()
	for _, op := range p.ops {
		if op.due.IsZero() && op.turns > 0 {
			op.turns--
		}
	}
	if p.pollMarkSeen {
		p.pollMark, p.pollMarkSeen = p.pollMark+1, false
	}
	p.polling, p.polledAt = true, p.worked
	for op := p.nextCompletion(); op != nil; op = p.nextCompletion() {
		p.ops, op.done = without(p.ops, op), true
		if op.pool {
			p.wakeUp = inPool
			p.useShared()
		} else if op.afterPool {
			p.wakeUp = pastPool
		}
		p.runTask(op)
		for len(p.followers) > 0 && !p.halted() {
			p.runBatch(&p.followers)
		}
	}
	p.polling, p.wakeUp = false, notWoken
}

// ripen finds the operations whose time has come.
func (p *process) ripen() {
	for _, op := range p.ops {
		if op.due.IsZero() || p.halted() {
			continue
		}
		if p.asking == nil {
			p.readClock()
		}
		p.asking = op
		if p.decide(operationIsDue, clock.Fact{Early: op.due, Late: p.clock.Present()}, func(due bool) string { return explainDue(op, due) }) {
			p.reach(op.dueWall)
			op.due, op.since = clock.Time{}, max(op.since, p.worked-max(0, p.wall-op.dueWall))
		}
	}
	p.asking = nil
}

// nextCompletion picks the operation that the poll reports next, or nil to end the poll.
func (p *process) nextCompletion() *task {
	if p.halted() {
		return nil
	}
	ready, young := p.candidates()
	if len(ready) == 0 {
		return p.endPoll()
	}
	options := make([]option, len(ready), len(ready)+1)
	overdue := overdueSince(ready)
	for i, op := range ready {
		passed, until := p.overtaken(op, ready)
		options[i] = option{p.stall() + lateBy(overdueSince(passed), until), func() string { return explainCompletion(op, ready) }}
	}
	missed, untilEvent := lateBy(overdue, p.polledAt), false
	if allLate(ready) {
		stall := p.stall()
		if len(p.immediates)+len(p.pending)+len(p.closing) == 0 && p.alive() {
			// With nothing else to run, missing a poll matters only if something falls due meanwhile.
			toEvent := p.stallToNextEvent()
			if len(young) == 0 {
				stall, untilEvent = toEvent, true
			} else if toEvent > p.path.MaxStall() && missed == 0 && allLate(young) {
				return p.endPoll() // once the others are ready too, every order is still open
			}
		}
		options = append(options, option{stall + missed, func() string { return listOf(ready) + " had not finished when the loop polled" }})
	}
	picked := p.choose(whichCompletes, options)
	if picked < len(ready) {
		p.excuse(p.overtaken(ready[picked], ready))
		return ready[picked]
	}
	p.excuse(ready, p.polledAt)
	if untilEvent {
		p.stallUntilNextEvent()
	}
	return p.endPoll()
}

// overtaken says which operations must have been unfinished, and until what worked time, for op to come first.
func (p *process) overtaken(op *task, ready []*task) (others []*task, until time.Duration) {
	if op.afterPool && slices.ContainsFunc(ready, func(other *task) bool { return other.pool }) {
		return slices.DeleteFunc(slices.Clone(ready), func(other *task) bool { return !other.pool }), p.polledAt
	}
	return ready, op.since
}

// candidates returns the operations that this poll may report, and those that need more turns.
func (p *process) candidates() (ready, young []*task) {
	threads := poolSize
	for _, op := range p.unblocked() {
		switch {
		case op.turns > 0, op.pool && p.wakeUp == pastPool:
			young = append(young, op)
		case !op.queued:
			ready = append(ready, op)
		case threads > 0:
			ready, threads = append(ready, op), threads-1
		}
	}
	return ready, young
}

// endPoll notes that operations which had long enough have made one more of their trips to the pool.
func (p *process) endPoll() *task {
	for _, op := range p.ops {
		if op.due.IsZero() && op.spare > 0 && wholeMs(p.polledAt-op.since) > p.path.MaxStall() {
			op.spare, op.since = op.spare-1, p.polledAt
		}
	}
	return nil
}

// overdueSince is the worked time after which it takes a stall for all the operations to be unfinished.
func overdueSince(ops []*task) time.Duration {
	since := never
	for _, op := range ops {
		if op.late && op.spare == 0 {
			since = min(since, op.since)
		}
	}
	return since
}

func lateBy(overdue, worked time.Duration) int { return max(0, wholeMs(worked-overdue)) }

// excuse charges the stall of operations that are still unfinished at a worked time.
func (p *process) excuse(ops []*task, worked time.Duration) {
	if ms := lateBy(overdueSince(ops), worked); ms > 0 {
		p.lateness += ms
		for _, op := range ops {
			op.since = max(op.since, worked)
		}
	}
}

func allLate(ops []*task) bool {
	return !slices.ContainsFunc(ops, func(op *task) bool { return !op.late })
}

func explainCompletion(op *task, ready []*task) string {
	if len(ready) == 1 {
		return op.label() + " had finished when the loop polled"
	}
	rivals := without(slices.Clone(ready), op)
	slices.SortFunc(rivals, func(a, b *task) int { return cmp.Compare(a.id, b.id) })
	return fmt.Sprintf("%s finished before %s", op.label(), listOf(rivals))
}
