package facts

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Task is work that a run starts and that goes on after it: a callback, or the rest of an async function.
type Task struct {
	Start Step   // the step of the run that starts it
	On    Call   // the call that it waits for; for plain microtasks, Start's own
	Queue Queue  // of that call
	Frame *Frame // its invocation; nil if its function is unknown
	Steps []Step // what it does then
}

// Tasks lists the work that a run starts outside its forks, in order.
func (f *Facts) Tasks(run *Run) []Task {
	tasks, known := f.tasks[run]
	if known {
		return tasks
	}
	forks := map[*Frame]int{}
	for _, step := range run.Steps {
		if step.Fork == nil {
			if step.Does == Invoke && step.Call.Queue != Sync && step.Call.Role != Pure {
				tasks = append(tasks, f.callbackTasks(step)...)
			} else if f.PipesToFile(step.Call) {
				tasks = append(tasks, Task{Start: step, On: step.Call, Queue: IO})
			}
			continue
		}
		if _, started := forks[step.Fork]; !started {
			forks[step.Fork] = len(tasks)
			tasks = append(tasks, waitingTask(Task{Start: step, Frame: step.Fork}, f.Awaited(step.Expr)))
		}
		task := &tasks[forks[step.Fork]]
		task.Steps = append(task.Steps, step)
	}
	for _, i := range forks {
		tasks[i] = f.pastIdleAwaits(tasks[i])
	}
	f.tasks[run] = tasks
	return tasks
}

// pastIdleAwaits gives the rest of an async function the first wait that reaches the event loop, where nothing that other
// code could notice comes before it, as with `await validate(input)`.
func (f *Facts) pastIdleAwaits(task Task) Task {
	if task.Queue != Microtask {
		return task
	}
	for i, step := range task.Steps {
		var wait Wait
		if step.Does == Pause {
			wait = f.Awaited(step.Expr)
		}
		switch {
		case wait.Kind == EventLoop && !IsConditional(step.Node) && !IsConditional(step.In(task.Frame)):
			task.Steps = task.Steps[i:]
			return waitingTask(task, wait)
		case wait.Kind != Microtasks, wait.On.Exists(),
			step.Does == Write && !step.Place.OwnedBy(task.Frame),
			step.Does == Read && !step.Place.OwnedBy(task.Frame) && len(f.Writers(step.Place)) > 0,
			step.Does == Invoke && len(step.Call.Funcs) == 0 && step.Call.Role != Pure && !step.Call.Promise:
			return task
		}
	}
	return task
}

func (f *Facts) callbackTasks(step Step) []Task {
	task := Task{Start: step, On: step.Call, Queue: step.Call.Queue}
	if step.Call.Role == Then {
		task = waitingTask(task, f.Wait(step.Call.Subject()))
	}
	var tasks []Task
	for _, run := range f.Runs(step.Call) {
		task.Frame, task.Steps = run.Frame, run.Steps
		tasks = append(tasks, task)
	}
	if len(tasks) == 0 {
		if api := f.api(f.Value(step.With(step.Arg(0))).Name); api != nil && api.Role == Output {
			task.Steps = []Step{{Expr: step.Expr, Does: Invoke, Call: Call{Expr: step.Expr, API: api}}} // as in then(console.log)
		}
		return []Task{task}
	}
	return tasks
}

// waitingTask counts a wait that cannot be seen into as a wait for some event.
func waitingTask(task Task, wait Wait) Task {
	task.On, task.Queue = Call{Expr: task.Start.Expr, API: noAPI}, Microtask
	switch wait.Kind {
	case EventLoop:
		task.On, task.Queue = wait.On, wait.On.Queue
	case Unseen:
		task.Queue = Listener
	case Microtasks:
		if wait.On.Exists() {
			task.Queue = Tick
		}
	}
	return task
}

// maxHops is how many callbacks, one scheduling the next, are followed.
const maxHops = 4

// Eventually lists a task's steps, and those of the callbacks that it schedules in turn.
func (f *Facts) Eventually(task Task) []Step {
	steps := slices.Clip(task.Steps)
	seen := map[Node]bool{}
	for i := 0; i < len(steps) && len(seen) < maxHops*2 && len(steps) < 2*maxInlineSteps; i++ {
		if call := steps[i].Call; call.Queue != Sync && !seen[call.Node] {
			seen[call.Node] = true
			for _, run := range f.Runs(call) {
				steps = append(steps, run.Steps...)
			}
		}
	}
	return steps
}

// Hop is one callback of a cycle, with the step by which it schedules the next.
type Hop struct {
	*Run
	Next Step
}

// Cycle finds a chain of callbacks by which a scheduling call comes to be made again. Every call in
// the chain uses the given queue, where Microtask covers nextTick too.
func (f *Facts) Cycle(call Call, queue Queue) []Hop {
	if call.Node.Func().Kind() == syntax.Program {
		return nil
	}
	cycle := f.cycleFrom(call, call.Node, queue, map[Node]bool{}, maxHops)
	// A helper that schedules whatever it is given closes a cycle only if it is given the same again.
	if len(cycle) > 0 && slices.ContainsFunc(cycle[len(cycle)-1].Next.Call.Callbacks(), func(callback Expr) bool {
		return slices.ContainsFunc(f.Funcs(callback), func(fn Value) bool { return fn.Node == cycle[0].Frame.Func })
	}) {
		return cycle
	}
	return nil
}

func (f *Facts) cycleFrom(call Call, goal Node, queue Queue, seen map[Node]bool, hops int) []Hop {
	if hops == 0 || seen[call.Node] {
		return nil
	}
	seen[call.Node] = true
	for _, run := range f.Runs(call) {
		if again := run.Invocations(goal); len(again) > 0 {
			return []Hop{{run, again[0]}}
		}
		for _, step := range run.Steps {
			if step.Does == Invoke && f.Feeds(step.Call, queue) {
				if rest := f.cycleFrom(step.Call, goal, queue, seen, hops-1); rest != nil {
					return append([]Hop{{run, step}}, rest...)
				}
			}
			if queue == Microtask && step.Call.Role == Emit && step.Fork == nil {
				if heard, found := f.hopThrough(step.Call, goal); found {
					return []Hop{{run, step}, heard}
				}
			}
		}
	}
	return nil
}

// hopThrough finds a lasting listener of an emit that makes a call.
func (f *Facts) hopThrough(emit Call, goal Node) (Hop, bool) {
	for _, listener := range f.Listeners(emit) {
		for _, run := range f.Deliveries(listener, emit) {
			leaves := slices.ContainsFunc(run.Steps, func(s Step) bool { return s.Call.Role == Unsubscribe })
			if again := run.Invocations(goal); len(again) > 0 && listener.Role == Subscribe && !leaves {
				return Hop{run, again[0]}, true
			}
		}
	}
	return Hop{}, false
}

// Feeds reports whether a call puts a callback on a queue, where Microtask covers nextTick too.
func (f *Facts) Feeds(call Call, queue Queue) bool {
	switch {
	case call.Takes == NoArg:
		return false
	case queue == AnyQueue:
		return call.Queue != Sync && call.Queue != Listener
	case call.Role == Then:
		return queue == Microtask && f.Wait(call.Subject()).Kind == Microtasks
	}
	return call.Queue == queue || call.Queue == Tick && queue == Microtask
}

// Conflict is a pair of accesses whose order shows.
type Conflict struct{ A, B Step }

// Conflicts lists the pairs of accesses to one place, one from each list, that do not commute.
func Conflicts(a, b []Step) []Conflict {
	byRoot := map[Node][]Step{}
	for _, step := range b {
		if isAccess(step) {
			byRoot[step.Place.Root] = append(byRoot[step.Place.Root], step)
		}
	}
	var conflicts []Conflict
	for _, x := range a {
		for _, y := range byRoot[x.Place.Root] {
			if isAccess(x) && x.Place.Meets(y.Place) && !commute(x, y, a, b) {
				conflicts = append(conflicts, Conflict{x, y})
			}
		}
	}
	return conflicts
}

// isAccess leaves out the reads that are only the first half of an update such as `n += 1`.
func isAccess(step Step) bool {
	return step.Does == Write || step.Does == Read && !step.Has(syntax.Target)
}

func commute(x, y Step, a, b []Step) bool {
	switch {
	case x.Does == Read && y.Does == Read:
		return true
	case x.Does == Read:
		return tallies(x, y, a, b)
	case y.Does == Read:
		return tallies(y, x, b, a)
	case x.Change == Count || x.Change == Insert || x.Change == Drain:
		return x.Change == y.Change && scales(x) == scales(y) && (x.Method() != "set" || x.Place.Keyed() || y.Place.Keyed())
	}
	return x.Change == Replace && y.Change == Replace && (x.Place.Keyed() || sameConstant(x.Last(), y.Last()))
}

// scales reports whether a write multiplies or divides, which does not commute with adding.
func scales(write Step) bool {
	return write.Change == Count && strings.ContainsAny(write.Operator(), "*/%")
}

// tallies reports whether a read belongs to a count that both sides keep, as in `if (--left === 0)`,
// where whoever comes last sees the same total. A read of a whole object needs a read on the other side too.
func tallies(read, write Step, own, others []Step) bool {
	return (write.Change == Count || write.Change == Insert || write.Place.Keyed() || write.Place.Path != read.Place.Path) && !spreadsIn(write, read) &&
		slices.ContainsFunc(own, func(step Step) bool {
			return step.Change == write.Change && step.Place.Overlaps(read.Place)
		}) &&
		(len(read.Place.Path) >= len(write.Place.Path) || slices.ContainsFunc(others, func(step Step) bool {
			return step.Does == Read && isAccess(step) && step.Place.Overlaps(read.Place)
		}))
}

func sameConstant(a, b Node) bool {
	return IsScalar(a) && a.Alike(b)
}
