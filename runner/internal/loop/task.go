package loop

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/looplint/looplint/internal/trace"
	"github.com/looplint/looplint/runner/internal/clock"
)

// Root is where programs see the project.
const Root = "/project"

// task is a callback that waits in one of the loop's queues, or a hold on the loop.
// The tagged fields tell of its past, or are described with the loop's own state.
type task struct {
	id       int `heap:"-"`
	queue    string
	api      string
	site     trace.Site
	parent   *step `heap:"-"`
	callback goja.Value
	context  goja.Value
	detail   goja.Value   // what its owner wants the driver to see
	view     *goja.Object // how the driver sees it
	ref      bool
	hold     bool
	done     bool // it has run or was cancelled

	// For timers, and for operations that take time.
	due     clock.Time    `heap:"-"`
	dueWall time.Duration `heap:"-"`
	delay   int64
	list    *timerList `heap:"-"`
	repeats bool

	operation
}

// newTask makes a task that the running callback schedules.
func (p *process) newTask(queue, api string, callback goja.Value) *task {
	p.noteCaller()
	return &task{
		id: p.nextSerial(), queue: queue, api: api, site: p.Loader.Site(p.realm.VM),
		parent: p.log.scheduler(), callback: callback, context: p.context, ref: true,
	}
}

func (p *process) nextSerial() int {
	if p.scheduled++; p.scheduled > freeTasks {
		p.spend(taskWork)
	}
	p.serial++
	return p.serial
}

// enqueue puts a task at the end of a queue.
func (p *process) enqueue(queue *[]*task, t *task) *task {
	*queue = append(*queue, t)
	p.noteTask("schedule", t)
	return t
}

// cancel keeps a task from running.
func (p *process) cancel(t *task) {
	p.noteCaller()
	switch {
	case t.list != nil:
		p.disarm(t)
	case t.queue == "io":
		p.ops, p.holds = without(p.ops, t), without(p.holds, t)
	}
	t.done = true
}

func (t *task) describe() trace.Task {
	described := trace.Task{ID: t.id, Site: t.site, Queue: t.queue, API: t.api, Parent: t.parent.recordedIndex()}
	if t.queue == "timer" {
		described.DueMs = milliseconds(t.dueWall)
	}
	return described
}

// label names a task in a sentence.
func (t *task) label() string {
	name := t.api
	if t.queue == "timer" {
		name = fmt.Sprintf("the %d ms timer", t.delay)
	}
	if t.site.File == "" {
		return name
	}
	return fmt.Sprintf("%s (%s:%d)", name, t.site.File, t.site.Line)
}

func anyRef(tasks []*task) bool {
	return slices.ContainsFunc(tasks, func(t *task) bool { return t.ref && !t.done })
}

func without[T comparable](items []T, item T) []T {
	switch i := slices.Index(items, item); {
	case i < 0:
		return items
	case i == 0:
		return items[1:]
	default:
		return slices.Delete(items, i, i+1)
	}
}

func projectPath(absolute string) string { return strings.TrimPrefix(absolute, Root+"/") }
