package facts

import (
	"iter"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Action is what a step does.
type Action uint8

// The actions.
const (
	Read Action = iota + 1
	Write
	Invoke
	Pause // an await, or the end of a block with an `await using`
)

// Step is one thing that running a function does.
type Step struct {
	Expr
	Does   Action
	Place  Place  // of a Read or Write
	Change Change // of a Write
	Call   Call   // of an Invoke
	// Fork is set on the steps of an async function that was called without await, from its first
	// await on. They happen after the caller has gone on.
	Fork  *Frame
	index int
}

// Run is what a function does, in the order of evaluation, with its helpers and the callbacks that
// run at once written out in place. Every branch is in it, unless the facts are pruned, and each loop's body once.
type Run struct {
	Frame   *Frame
	Steps   []Step
	Partial bool // some helpers were too deep or too long to write out

	sources      map[Expr][]Step
	pauses       map[*Frame][]int // by fork
	calls, roots map[Node][]int
	writes       map[Node][]int
	frames       map[*Frame][2]int
	waiting      map[Node][]int
	asserted     []int
}

// Run lists the steps of an invocation.
func (f *Facts) Run(frame *Frame) *Run {
	run := f.runs[frame]
	if run == nil {
		run = f.RunPart(Expr{frame.Func.Body(), frame})
		f.runs[frame] = run
	}
	return run
}

// RunPart lists the steps of one statement or expression.
func (f *Facts) RunPart(e Expr) *Run { return f.walk(e, maxInlineDepth) }

// Sketch is a run of a function or statement without its helpers: a cheap first look.
func (f *Facts) Sketch(e Expr) *Run {
	run := f.sketches[e]
	if run == nil {
		run = f.walk(e, 0)
		f.sketches[e] = run
	}
	return run
}

// Outline is a run of a function with only its nearest helpers.
func (f *Facts) Outline(fn Node) *Run { return f.walk(Expr{fn.Body(), f.Enter(fn)}, outlineDepth) }

func (f *Facts) walk(e Expr, depth int) *Run {
	w := walker{Facts: f, Run: &Run{Frame: e.Frame, Steps: f.stepArena.spare(shortRun)}, budget: maxInlineSteps, depth: depth}
	w.visit(e)
	w.Steps = f.stepArena.keep(w.Steps)
	return w.Run
}

// Runs lists the runs of the functions that an API was given.
func (f *Facts) Runs(call Call) []*Run {
	var runs []*Run
	for _, callback := range call.Callbacks() {
		for _, fn := range f.Funcs(callback) {
			runs = append(runs, f.Run(f.CallBack(fn, call)))
		}
	}
	return runs
}

// Own lists the steps of one action that are not in a fork.
func (r *Run) Own(action Action) iter.Seq[Step] { return Only(r.Steps, action, nil) }

// Only lists the steps of one action in one fork.
func Only(steps []Step, action Action, fork *Frame) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		for i := range steps {
			if steps[i].Does == action && steps[i].Fork == fork && !yield(steps[i]) {
				return
			}
		}
	}
}

// shortRun is the length up to which a search of the steps costs less than an index. Longer scripts need
// one to stay linear.
const shortRun = 400

// keyed lists the indexes of the steps that have a key. The index is made on first use.
func (r *Run) keyed(index *map[Node][]int, keyOf func(*Step) Node, key Node) (found []int) {
	if !key.Exists() {
		return nil
	}
	if len(r.Steps) <= shortRun {
		for i := range r.Steps {
			if keyOf(&r.Steps[i]) == key {
				found = append(found, i)
			}
		}
		return found
	}
	if *index == nil {
		*index = map[Node][]int{}
		for i := range r.Steps {
			if own := keyOf(&r.Steps[i]); own.Exists() {
				(*index)[own] = append((*index)[own], i)
			}
		}
	}
	return (*index)[key]
}

// Invocations lists the steps that make a call, or await a node, one for each way in which the run reaches it.
func (r *Run) Invocations(call Node) []Step { return r.at(r.keyed(&r.calls, invoked, call)) }

// Writes is the same for an assignment, or a call that changes a place.
func (r *Run) Writes(write Node) []Step { return r.at(r.keyed(&r.writes, writing, write)) }

func (r *Run) at(indexes []int) []Step {
	var steps []Step
	for _, i := range indexes {
		steps = append(steps, r.Steps[i])
	}
	return steps
}

func invoked(step *Step) Node {
	if step.Does == Invoke || step.Does == Pause {
		return step.Node
	}
	return Node{}
}

func writing(step *Step) Node {
	if step.Does == Write {
		return step.Node
	}
	return Node{}
}

// Accesses lists the reads and writes of a place that are not in a fork.
func (r *Run) Accesses(place Place) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		all := r.keyed(&r.roots, accessedRoot, place.Root)
		for _, i := range all[:min(len(all), horizon)] {
			if r.Steps[i].Place.Meets(place) && !yield(r.Steps[i]) {
				return
			}
		}
	}
}

func accessedRoot(step *Step) Node {
	if step.Fork == nil {
		return step.Place.Root
	}
	return Node{}
}

// within lists the steps from the first that an invocation takes to its last.
func (r *Run) within(invocation *Frame) []Step {
	if r.frames == nil {
		r.frames = map[*Frame][2]int{}
		for start, end := 0, 0; start < len(r.Steps); start = end {
			for end < len(r.Steps) && r.Steps[end].Frame == r.Steps[start].Frame {
				end++
			}
			for frame := r.Steps[start].Frame; frame != nil && frame.Depth() >= r.Frame.Depth(); frame = frame.Caller {
				extent, known := r.frames[frame]
				if !known {
					extent[0] = start
				}
				r.frames[frame] = [2]int{extent[0], end}
			}
		}
	}
	extent := r.frames[invocation]
	return r.Steps[extent[0]:extent[1]]
}

// horizon is how many steps a rule sees on either side of one.
const horizon = 600

// Before lists the steps that come shortly before a step.
func (r *Run) Before(step Step) []Step { return r.Steps[max(0, step.index-horizon):step.index] }

// After lists the steps that come shortly after a step.
func (r *Run) After(step Step) []Step {
	return r.Steps[step.index+1 : min(len(r.Steps), step.index+1+horizon)]
}

// Between lists those of the steps shortly before one that are not before another.
func (r *Run) Between(from, to Step) []Step {
	return r.Steps[min(max(from.index, to.index-horizon), to.index):to.index]
}

// Around lists the steps shortly before and after a step, and the step itself.
func (r *Run) Around(step Step) []Step {
	return r.Steps[max(0, step.index-horizon):min(len(r.Steps), step.index+1+horizon)]
}

// pausesAfter lists the awaits of one fork that come after a step.
func (r *Run) pausesAfter(step Step, fork *Frame) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		first, _ := slices.BinarySearch(r.pauses[fork], step.index+1)
		for _, i := range r.pauses[fork][first:] {
			if !yield(r.Steps[i]) {
				return
			}
		}
	}
}

// PausesBetween reports whether an await can come after a and before b.
func (r *Run) PausesBetween(a, b Step) bool {
	for pause := range r.pausesAfter(a, b.Fork) {
		if pause.index >= b.index {
			break
		}
		if (!a.Exists() || a.Reaches(pause)) && pause.Reaches(b) {
			return true
		}
	}
	return false
}

// Precedes reports whether this step comes before another in their run.
func (s Step) Precedes(other Step) bool { return s.index < other.index }

// Reaches reports whether another step of the same run can come after this one.
func (s Step) Reaches(other Step) bool {
	frame := Meet(s.Expr, other.Expr)
	a, b := s.In(frame), other.In(frame)
	return s.index < other.index && (a == b && !areAlternatives(s.Frame, other.Frame, frame) || a != b && a.Contains(b) || Reaches(a, b) && !Excludes(a, b))
}

// areAlternatives reports whether two frames lead back to different functions that one call may invoke.
func areAlternatives(a, b, caller *Frame) bool {
	if a == caller || b == caller {
		return false
	}
	for a.Caller != caller {
		a = a.Caller
	}
	for b.Caller != caller {
		b = b.Caller
	}
	return a.bound && b.bound && a.Call.Kind() == syntax.Call && a.Func.Kind() == syntax.Function && b.Func.Kind() == syntax.Function
}

// Dominates reports whether this step has always run when another of the same run does.
func (s Step) Dominates(other Step) bool {
	frame := Meet(s.Expr, other.Expr)
	for e := s.Expr; e.Frame != frame; e = e.Caller() {
		for parent, child := range e.Ancestors() {
			if isBranch(parent, child) {
				return false
			}
		}
	}
	a, b := s.In(frame), other.In(frame)
	return s.index < other.index && (a == b || Dominates(a, b))
}
