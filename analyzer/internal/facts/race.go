package facts

import (
	"iter"
	"slices"
	"sort"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Race is a pair of tasks that one stretch of a run starts, with no await between them.
type Race struct {
	*Run
	Own, Other Task
}

// maxRivals is how many tasks on either side of one are paired with it, which keeps long scripts linear.
const maxRivals = 24

// Races lists the tasks of a queue that are started together with the one that a call makes, in the function
// that holds the call and in its callers. What follows the next await is one of them.
func (f *Facts) Races(call Node, queue Queue) iter.Seq[Race] {
	return func(yield func(Race) bool) {
		for _, host := range f.Hosts(call) {
			if host.Kind() == syntax.Function && !host.Has(syntax.Async) && f.startedIn(host, starterDepth).Any < 2 {
				continue
			}
			run := f.Run(f.Enter(host))
			tasks := f.Tasks(run)
			for _, i := range f.waitingOn(run)[call] {
				own, rivals := tasks[i], f.Rivals(tasks, i)
				if next, found := f.Resumption(run, own.Start); found && next.On.Node != call {
					rivals = append(rivals, next)
				} else {
					own.Steps = slices.Concat(own.Steps, next.Steps)
				}
				for _, other := range rivals {
					if other.Queue != queue || !run.Together(own.Start, other.Start) {
						continue
					}
					race := Race{run, own, other}
					race.Own.Steps, race.Other.Steps = f.withListeners(race.Own.Steps), f.withListeners(other.Steps)
					if !yield(race) {
						return
					}
				}
			}
		}
	}
}

// waitingOn lists, for each call, the indexes of the run's tasks that wait for it.
func (f *Facts) waitingOn(run *Run) map[Node][]int {
	if run.waiting == nil {
		run.waiting = map[Node][]int{}
		for i, task := range f.Tasks(run) {
			run.waiting[task.On.Node] = append(run.waiting[task.On.Node], i)
		}
	}
	return run.waiting
}

// TasksBefore lists the tasks that a run starts shortly before a step.
func (f *Facts) TasksBefore(run *Run, step Step) []Task {
	tasks := f.Tasks(run)
	end := sort.Search(len(tasks), func(i int) bool { return tasks[i].Start.index >= step.index })
	return tasks[max(0, end-maxRivals):end]
}

// Rivals lists the tasks near one, except those that wait for the same call, or for one another.
func (f *Facts) Rivals(tasks []Task, i int) []Task {
	near := slices.Clone(tasks[max(0, i-maxRivals):min(len(tasks), i+maxRivals)])
	return slices.DeleteFunc(near, func(other Task) bool {
		return other.On.Expr == tasks[i].On.Expr || f.follows(other.Start, tasks[i]) || f.follows(tasks[i].Start, other)
	})
}

// follows reports whether a step awaits, or is the `then` of, a promise that a task has a part in, or may have.
func (f *Facts) follows(step Step, earlier Task) bool {
	queue := []Expr{step.Call.Subject()}
	if step.Does == Pause {
		queue[0] = step.With(step.Child(0))
	} else if step.Call.Role != Then {
		return false
	}
	for i := 0; i < len(queue) && i < maxRivals; i++ {
		switch e := Original(queue[i]); {
		case !e.Exists():
		case startsWith(earlier, e), f.mayStandFor(queue[i], earlier):
			return true
		case e.Method() == "all" || e.Method() == "allSettled":
			queue = append(queue, e.With(e.Arg(0)))
		case e.Is(syntax.Array, syntax.Spread):
			for _, item := range e.Children() {
				queue = append(queue, e.With(item))
			}
		case f.Call(e).Role == Then:
			queue = append(queue, e.With(e.Receiver()))
		case e.Kind() == syntax.Call && !f.Call(e).Known() && slices.ContainsFunc(e.Args(), func(arg Node) bool {
			return arg.Kind() == syntax.Ident && startsWith(earlier, Original(e.With(arg)))
		}):
			return true // a wrapper, as in `withTimeout(loading)`
		default:
			if maker := Original(e.With(e.Receiver())); maker.Kind() == syntax.Call {
				queue = append(queue, maker)
			}
		}
	}
	return false
}

// mayStandFor reports whether a stored promise, or list of them, may be one that settles only once a task has ended.
func (f *Facts) mayStandFor(stored Expr, task Task) bool {
	if !stored.Is(syntax.Ident, syntax.Member, syntax.Index) {
		return false
	}
	if origin := Original(stored); origin.Kind() == syntax.Call && f.Call(origin).Opaque() {
		return false
	}
	wait := f.Wait(stored)
	return wait.Kind == Unseen || wait.Kind == EventLoop && (wait.On.Node == task.On.Node && (wait.On.Frame == nil || wait.On.Frame == task.On.Frame) ||
		wait.On.Role == AwaitEvent && task.emits())
}

func (t Task) emits() bool {
	return slices.ContainsFunc(t.Steps, func(step Step) bool { return step.Call.Role == Emit })
}

// startsWith reports whether a task is started by a call, or by the code that it runs.
func startsWith(task Task, call Expr) bool {
	for e := task.Start.Expr; e.Exists(); e = e.Caller() {
		if e.Node == call.Node && (call.Frame == nil || e.Frame == call.Frame) {
			return true
		}
		if e.Frame == nil {
			break
		}
	}
	return false
}

// Without is a task less what it does only once another has ended.
func (f *Facts) Without(t, other Task) Task {
	var steps []Step
	for _, step := range t.Steps {
		if !f.follows(step, other) {
			steps = append(steps, step)
		} else if step.Does == Pause {
			break
		}
	}
	t.Steps = steps
	return t
}

// Together reports whether two steps can both run, in either order, with no await between them.
func (r *Run) Together(a, b Step) bool {
	if b.index < a.index {
		a, b = b, a
	}
	b.Fork = nil
	return a.Reaches(b) && !r.PausesBetween(a, b)
}

// Conflicts lists the pairs of accesses that show the order of the tasks: A is Own's, B is Other's.
func (r Race) Conflicts() []Conflict {
	return Conflicts(Promptly(r.Own.Steps), Promptly(r.Other.Steps))
}

// Promptly cuts a task's steps at the first await that it comes to.
func Promptly(steps []Step) []Step {
	if len(steps) > 0 && steps[0].Does == Pause && steps[0].Fork != nil {
		for len(steps) > 0 && steps[0].Does == Pause {
			steps = steps[1:] // the awaits with which a fork begins
		}
	}
	if end := slices.IndexFunc(steps, func(step Step) bool { return step.Does == Pause }); end >= 0 {
		return steps[:end]
	}
	return steps
}

// IsDebugOutput reports whether a helper prints only on a condition of its own.
func (f *Facts) IsDebugOutput(print Step) bool {
	return print.Frame.Caller != nil && print.Frame.Call.Callee().Exists() && !print.Func().PassedTo().Exists() &&
		print.Frame.Call.Func().Exists() && len(f.GuardsWithin(print.Expr, Node{})) > 0
}

// BothPrint reports whether both tasks write output, to the console or to one stream.
func (f *Facts) BothPrint(r Race) bool {
	writes := func(step Step) bool {
		return step.Does == Invoke && (step.Method() == "write" || step.Method() == "end")
	}
	return slices.ContainsFunc(Promptly(r.Own.Steps), func(a Step) bool {
		return (printsNews(a) || writes(a)) && !f.IsGuarded(a, r.Frame, r.Other.Steps) &&
			slices.ContainsFunc(Promptly(r.Other.Steps), func(b Step) bool {
				return (printsNews(a) && printsNews(b) || writes(a) && writes(b) && a.Receiver().Alike(b.Receiver())) && !r.printsAlike(a, b)
			})
	})
}

// printsNews reports whether a step prints, unless that is only to tell of a failure that it has caught.
func printsNews(s Step) bool {
	return s.Call.Role == Output && (!s.Call.Is("console.error", "console.warn") || !OnFailure(s.Node))
}

// printsAlike reports whether both tasks run one function, in which two steps print fixed texts.
func (r Race) printsAlike(a, b Step) bool {
	isConstant := func(print Step) bool {
		return print.Func() == r.Own.Frame.Func && len(print.Func().Params()) == 0 &&
			!slices.ContainsFunc(print.Args(), func(arg Node) bool { return arg.Kind() != syntax.String })
	}
	return r.Own.Frame != nil && r.Other.Frame != nil && r.Own.Frame.Func == r.Other.Frame.Func && isConstant(a) && isConstant(b)
}

// SharedFile is the path of a file that one task changes at once and the other uses.
func (f *Facts) SharedFile(r Race) Node {
	for _, a := range Promptly(r.Own.Steps) {
		for _, b := range Promptly(r.Other.Steps) {
			if a.Call.File != NoFile && b.Call.File != NoFile && a.Call.Blocks && b.Call.Blocks &&
				(f.Affects(a.Call, b.Call).Exists() || f.Affects(b.Call, a.Call).Exists()) {
				return a.Arg(0)
			}
		}
	}
	return Node{}
}

// Hears reports whether one task subscribes to an event that another emits.
func (f *Facts) Hears(listening, emitting Task) bool {
	return slices.ContainsFunc(Promptly(emitting.Steps), func(emit Step) bool {
		return emit.Call.Role == Emit && slices.ContainsFunc(Promptly(listening.Steps), func(on Step) bool {
			return on.Call.Subscribes() && f.Event(on.Call) == f.Event(emit.Call) && f.Same(on.Call.Subject(), emit.Call.Subject())
		})
	})
}

// Resumption is what a run does after the first await that follows a step. There is none after a
// Promise.all, which waits for several tasks.
func (f *Facts) Resumption(run *Run, step Step) (Task, bool) {
	pause, found := run.NextPause(step)
	if !found || f.Call(pause.With(pause.Child(0))).Is("Promise.all", "Promise.allSettled") {
		return Task{}, false
	}
	task := f.Continuation(run, pause)
	if task.Queue >= Timer && !f.WaitsAfter(step, pause) {
		task = waitingTask(task, Wait{})
	}
	return task, true
}

// Continuation is what a run does after a pause, up to the next one, as a task.
func (f *Facts) Continuation(run *Run, pause Step) Task {
	task := waitingTask(Task{Start: pause, Frame: run.Frame}, f.Awaited(pause.Expr))
	for _, step := range run.After(pause) {
		if step.Fork != pause.Fork || !pause.Reaches(step) {
			continue
		}
		if step.Does == Pause && (step.Frame == pause.Frame || !pause.Frame.Within(step.Frame)) || len(task.Steps) > maxInlineSteps {
			break
		}
		if step.Does != Pause {
			task.Steps = append(task.Steps, step)
		}
	}
	return task
}

// NextPause is the first await of a run that can come after a step.
func (r *Run) NextPause(step Step) (Step, bool) {
	for pause := range r.pausesAfter(step, nil) {
		if step.Reaches(pause) {
			return pause, true
		}
	}
	return Step{}, false
}
