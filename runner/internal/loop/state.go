package loop

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"slices"

	"github.com/looplint/looplint/runner/internal/clock"
	"github.com/looplint/looplint/runner/internal/explore"
)

// maxDescribed is the number of pending tasks beyond which describing a state costs more than it saves.
const maxDescribed = 100

// remember adds to the history something that the program's state depends on.
func (p *process) remember(fact int64) {
	p.history.Write(binary.LittleEndian.AppendUint64(p.scratch[:0], uint64(fact)))
}

// noteCaller makes a process depend on another that calls into it.
func (p *process) noteCaller() {
	if p.current != p {
		p.woke = true
		p.history.Write(p.current.history.Sum(nil))
	}
}

// useShared notes that a process has used something outside itself, where order may matter.
func (p *process) useShared() { p.shared.Write([]byte{byte(p.pid)}) }

func (w *world) describable() bool {
	return w.nested == 0 && !slices.ContainsFunc(w.processes, func(p *process) bool { return len(p.waiting()) > maxDescribed })
}

// state identifies the execution's state at a choice. Programs are deterministic, so two executions that
// have run the same callbacks in the same order differ only in the state of their loops.
func (w *world) state(q question) explore.State {
	d := &description{}
	if d.text, d.byContent = w.contents(); !d.byContent {
		d.text = w.histories()
	}
	d.number(int(q))
	if q != whichProcess {
		d.number(w.current.pid)
	}
	for _, p := range w.processes {
		p.describe(d)
	}
	w.result.Effort += len(d.text) / 64
	sum := sha256.Sum256(d.text)
	return explore.State(sum[:])
}

func (w *world) histories() (text []byte) {
	for _, p := range w.processes {
		text = p.history.Sum(text)
	}
	if len(w.processes) > 1 {
		text = append(w.shared.Sum(text), w.log.stdout...)
	}
	return text
}

type description struct {
	text      []byte
	byContent bool // the tasks are described already, and their ids tell only of the route
}

func (d *description) int64(n int64) { d.text = binary.AppendVarint(d.text, n) }

func (d *description) number(numbers ...int) {
	for _, n := range numbers {
		d.int64(int64(n))
	}
}

func (d *description) flag(flags ...bool) {
	for _, set := range flags {
		if set {
			d.number(1)
		} else {
			d.number(0)
		}
	}
}

func (d *description) tasks(tasks []*task) {
	d.number(len(tasks))
	for _, t := range tasks {
		if !d.byContent {
			d.number(t.id)
		}
		d.flag(t.ref, t.done)
	}
}

func (p *process) queues() [][]*task {
	queues := [][]*task{p.ticks, p.immediates, p.pending, p.closing, p.holds, p.idlers, p.ops}
	for _, list := range p.lists {
		queues = append(queues, list.timers)
	}
	return queues
}

func (p *process) describe(d *description) {
	d.text = append(d.text, p.phase...)
	d.number(wholeMs(p.wall), wholeMs(p.wall)-p.synced, p.pollMark, slices.Index(p.ops, p.asking), int(p.wakeUp))
	d.flag(p.ended, p.undrained, p.polling, p.pollMarkSeen, p.beforeLoop, p.repeating, p.turn == 1 && len(p.immediates) > 0)
	for _, queue := range p.queues() {
		d.tasks(queue)
	}
	for _, op := range p.ops {
		d.number(op.turns, op.spare, wholeMs(op.dueWall), wholeMs(p.worked-op.since))
		d.int64(int64(math.Float64bits(op.rank)))
		if p.polling {
			d.number(wholeMs(max(0, p.polledAt-op.since)))
		}
	}
	for _, list := range p.lists {
		d.int64(list.delay)
		d.flag(list == p.draining)
		d.number(slices.Index(list.timers, p.next))
		for _, t := range list.timers {
			d.number(wholeMs(t.dueWall))
		}
	}
	times := p.times()
	for _, t := range times {
		d.flag(t.IsZero())
	}
	p.clock.Describe(slices.DeleteFunc(times, clock.Time.IsZero), d.int64)
}
