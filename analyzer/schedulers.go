package analyzer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/finding"
)

// Scheduler is a call that schedules a callback, or an await.
type Scheduler struct {
	finding.Span          // the callee, or the keyword
	API          string   // such as "setTimeout", "fs.readFile" or "await"
	Queue        string   // "nextTick", "microtask", "timer", "immediate" or "I/O"
	Phase        string   // "timers", "poll", "check", or "current" for the queues that drain after each callback
	Contexts     []string // where the code around it can run
	Order        string   // one sentence on what it is sure to run before or after
}

var queues = map[facts.Queue]struct{ name, phase string }{
	facts.Tick:      {"nextTick", "current"},
	facts.Microtask: {"microtask", "current"},
	facts.Timer:     {"timer", "timers"},
	facts.Immediate: {"immediate", "check"},
	facts.IO:        {"I/O", "poll"},
}

// Schedulers describes the scheduling calls and awaits of a file, as the last Check read it.
func (p *Project) Schedulers(file string) []Scheduler {
	p.mu.Lock()
	defer p.mu.Unlock()
	known := p.entries[file]
	if known == nil || known.unit == nil {
		return nil
	}
	f := facts.New(p.program, known.unit, nil, nil)
	var list []Scheduler
	for _, call := range f.Calls() {
		if _, schedules := queues[call.Queue]; schedules && call.Role != facts.Pure {
			list = append(list, describeCall(f, call))
		}
	}
	for await := range known.unit.Root().All(syntax.Await) {
		scheduler := describe(f, await, "await", facts.Microtask)
		scheduler.Span, scheduler.Order = await.Span(), resumption(f.Awaited(facts.At(await)))
		scheduler.End = scheduler.Start + len("await")
		list = append(list, scheduler)
	}
	slices.SortStableFunc(list, func(a, b Scheduler) int { return cmp.Compare(a.Start, b.Start) })
	return list
}

func describeCall(f *facts.Facts, call facts.Call) Scheduler {
	scheduler := describe(f, call.Node, call.Title(), call.Queue)
	scheduler.Span = call.Callee().Span()
	if call.Role == facts.Then {
		scheduler.Start = max(scheduler.Start, scheduler.End-len(call.Method()))
		scheduler.Order = resumption(f.Wait(call.Subject()))
	}
	return scheduler
}

func describe(f *facts.Facts, n facts.Node, api string, queue facts.Queue) Scheduler {
	turns := f.Turns(n)
	scheduler := Scheduler{API: api, Queue: queues[queue].name, Phase: queues[queue].phase, Order: order(queue, turns)}
	for _, turn := range turns {
		if name := turnName(turn); !slices.Contains(scheduler.Contexts, name) {
			scheduler.Contexts = append(scheduler.Contexts, name)
		}
	}
	return scheduler
}

func turnName(turn facts.Turn) string {
	switch {
	case turn.Context != facts.NoContext:
		return turn.Context.String()
	case turn.Queue == facts.Listener:
		return "event listener"
	}
	return queues[turn.Queue].name + " callback"
}

func order(queue facts.Queue, turns []facts.Turn) string {
	always := func(test func(facts.Turn) bool) bool {
		return len(turns) > 0 && !slices.ContainsFunc(turns, func(turn facts.Turn) bool { return !test(turn) })
	}
	inMicrotask := always(func(t facts.Turn) bool { return t.Microtask })
	inMacrotask := always(func(t facts.Turn) bool {
		return !t.Microtask && (t.Context == facts.Startup || t.Queue >= facts.Timer && t.Queue <= facts.IO)
	})
	beforeCheck := always(func(t facts.Turn) bool {
		return t.Queue == facts.IO || t.Queue == facts.Timer || t.Context == facts.Request
	})
	const early = "before any timer, I/O or immediate callback"
	switch {
	case queue == facts.Tick && inMicrotask, queue == facts.Microtask && inMacrotask:
		return "Runs " + early + ", but after the " + otherQueue(queue) + " callbacks queued here."
	case queue == facts.Tick && inMacrotask, queue == facts.Microtask && inMicrotask:
		return "Runs before the " + otherQueue(queue) + " callbacks queued here, and " + early + "."
	case queue <= facts.Microtask:
		return "Runs " + early + "."
	case queue == facts.IO:
		return "Runs after every tick and microtask queued here, in no fixed order with other I/O and timers."
	case queue == facts.Timer && beforeCheck:
		return "Runs after every tick, microtask and immediate queued here, and no sooner than its delay."
	case queue == facts.Timer:
		return "Runs after every tick and microtask queued here; with a delay of 0 or 1 ms it may run before or after an immediate."
	case beforeCheck:
		return "Runs after every tick and microtask queued here, and before any timer set here."
	}
	return "Runs after every tick and microtask queued here; a timer of 0 or 1 ms may run before or after it."
}

func otherQueue(queue facts.Queue) string {
	if queue == facts.Tick {
		return "promise"
	}
	return "nextTick"
}

func resumption(wait facts.Wait) string {
	switch wait.Kind {
	case facts.Microtasks:
		return "Goes on before any timer, I/O or immediate callback: nothing that it waits for reaches the event loop."
	case facts.EventLoop:
		return "Waits for `" + strings.TrimPrefix(wait.On.Title(), ".") + "`, so other callbacks can run first."
	}
	return "Goes on after the current synchronous code; whether the event loop runs first depends on code that looplint cannot see."
}
