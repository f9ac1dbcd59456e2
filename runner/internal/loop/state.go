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
func (w *world) remember(fact int64) {
	w.history.Write(binary.LittleEndian.AppendUint64(w.scratch[:0], uint64(fact)))
}

func (w *world) describable() bool {
	return w.nested == 0 && !slices.ContainsFunc(w.processes, func(p *process) bool { return len(p.waiting()) > maxDescribed })
}

// state identifies the execution's state at a choice. Programs are deterministic, so two executions that
// have run the same callbacks in the same order differ only in the state of their loops.
func (w *world) state(q question) explore.State {
	d := &description{}
	d.text = w.history.Sum(d.text)
	d.number(int(q), slices.Index(w.processes, w.current))
	for _, p := range w.processes {
		p.describe(d)
	}
	w.result.Effort += len(d.text) / 8
	sum := sha256.Sum256(d.text)
	return explore.State(sum[:])
}

type description struct {
	text []byte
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
		d.number(t.id)
		d.flag(t.ref, t.done)
	}
}

func (p *process) describe(d *description) {
	d.text = append(d.text, p.phase...)
	d.number(wholeMs(p.wall), wholeMs(p.wall)-p.synced, p.pollMark, slices.Index(p.ops, p.asking))
	d.flag(p.ended, p.undrained, p.polling, p.pollMarkSeen, p.beforeLoop)
	for _, queue := range [][]*task{p.ticks, p.immediates, p.pending, p.closing, p.holds, p.idlers, p.ops} {
		d.tasks(queue)
	}
	for _, op := range p.ops {
		d.number(op.turns, op.spare, wholeMs(op.dueWall), wholeMs(p.worked-op.since))
		d.int64(int64(math.Float64bits(op.rank)))
		if p.polling {
			d.number(wholeMs(max(0, p.polledAt-op.since)))
		}
	}
	for _, list := range p.listsBySerial() {
		d.int64(list.delay)
		d.flag(list == p.draining)
		d.tasks(list.timers)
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
