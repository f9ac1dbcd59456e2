package worker

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

const monitorInterval = 50 * time.Millisecond

type parent interface {
	progress(count int)
	begin(item string)
	end(item string)
	die(Death)
}

// Monitor ends the child when its job passes a limit, and tells the parent how far the job is.
type Monitor struct {
	parent  parent
	setup   Setup
	trace   bool
	job     deadline
	stopped chan struct{}
	asked   atomic.Bool // since the last check

	mu        sync.Mutex
	active    map[*deadline]string
	finished  map[string]bool
	attention *deadline     // nil unless Attentive was called
	cpu       time.Duration // as of the last check, which spares Watch a system call
}

// deadline passes once both the clock and the process's CPU time have moved on by its limit.
// So neither a busy machine nor the work of other threads cuts a job short.
type deadline struct {
	limit func() time.Duration
	wall  time.Time
	cpu   time.Duration
}

func (d *deadline) passed(cpu time.Duration) bool {
	spent := min(cpu-d.cpu, time.Since(d.wall))
	return spent > monitorInterval && spent > d.limit()
}

func startMonitor(to parent, setup Setup, limit time.Duration, trace bool) *Monitor {
	paceCollector(setup.Heap)
	cpu := cpuTime()
	m := &Monitor{
		parent: to, setup: setup, trace: trace, cpu: cpu,
		job:     deadline{func() time.Duration { return limit }, time.Now(), cpu},
		stopped: make(chan struct{}),
		active:  map[*deadline]string{}, finished: map[string]bool{},
	}
	go m.run()
	return m
}

// Watch marks the start of work on one item, which has its own time limit. The limit is asked
// for only once the work proves slow.
func (m *Monitor) Watch(item string, limit func() time.Duration) (done func()) {
	if m.trace {
		m.parent.begin(item)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	key := &deadline{limit, time.Now(), m.cpu}
	m.active[key] = item
	return func() {
		if m.trace {
			m.parent.end(item)
		}
		m.mu.Lock()
		defer m.mu.Unlock()
		delete(m.active, key)
		m.finished[item] = true
	}
}

// Attentive limits how long the job may go without asking the returned context for its error.
// Code that does not ask cannot be interrupted, and is unlikely ever to end.
func (m *Monitor) Attentive(ctx context.Context, limit time.Duration) context.Context {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.attention = &deadline{func() time.Duration { return limit }, time.Now(), m.cpu}
	return attentive{ctx, &m.asked}
}

type attentive struct {
	context.Context
	asked *atomic.Bool
}

func (a attentive) Err() error {
	a.asked.Store(true)
	return a.Context.Err()
}

func (m *Monitor) stop() { m.stopped <- struct{}{} }

func (m *Monitor) run() {
	ticker := time.NewTicker(monitorInterval)
	defer ticker.Stop()
	for {
		select {
		case <-m.stopped:
			return
		case <-ticker.C:
			m.check()
		}
	}
}

func (m *Monitor) check() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.cpu = cpuTime()
	if memoryInUse() > m.setup.Memory {
		m.parent.die(outOfMemory(m.setup.Memory))
	}
	if m.asked.Swap(false) {
		m.attention.wall, m.attention.cpu = time.Now(), m.cpu
	}
	for _, d := range []*deadline{&m.job, m.attention} {
		if d != nil && d.passed(m.cpu) {
			m.parent.die(Death{Cause: timeCause(d.limit()), Cumulative: d == &m.job})
		}
	}
	if death, stuck := m.stuck(); stuck {
		m.parent.die(death)
	}
	paceCollector(m.setup.Heap)
	m.parent.progress(len(m.finished))
}

// stuck reports whether all active work is overdue. While some is not, the rest may only be
// waiting for it. For the same reason the culprit is certain only when it is alone.
func (m *Monitor) stuck() (death Death, stuck bool) {
	var latest *deadline
	for d := range m.active {
		if !d.passed(m.cpu) {
			return Death{}, false
		}
		if latest == nil || d.wall.After(latest.wall) {
			latest = d
		}
	}
	if latest == nil {
		return Death{}, false
	}
	death.Cause = timeCause(latest.limit())
	if len(m.active) == 1 {
		death.Culprit = m.active[latest]
	}
	return death, true
}
