package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Tasks that are written to work whichever of them runs first.

// Unprepared is a race less the steps that allow for either order: those that wait for the other task, and work that
// both would do in the same way, which falls to the first or to the last of them.
func (f *Facts) Unprepared(r Race) Race {
	switch {
	case r.Own.endsAtOnce() && r.Other.endsAtOnce() && f.isSameWork(r.Own, r.Other) && f.clears(r.Own, r.Other) == f.clears(r.Other, r.Own):
		r.Own.Steps, r.Other.Steps = nil, nil
	case len(r.Conflicts()) > 0:
		own, other := f.sideOf(r.Run, r.Own, r.Other), f.sideOf(r.Run, r.Other, r.Own)
		r.Own.Steps, r.Other.Steps = f.unprepared(own, other), f.unprepared(other, own)
	}
	return r
}

func (t Task) endsAtOnce() bool { return len(Promptly(t.Steps)) == len(t.Steps) }

// side is what one task of a race does at once, and which of that depends on its rival.
type side struct {
	Task
	// early are the steps taken only until the rival has run, and late those taken only once it has.
	early, late []checked
}

// checked is a step, with the read of what the rival changes that it depends on.
type checked struct {
	Step
	test Step
}

func (f *Facts) sideOf(run *Run, task, rival Task) side {
	s := side{Task: task}
	if s.Steps = Promptly(task.Steps); len(s.Steps) == 0 {
		return s
	}
	steps := slices.Clip(s.Steps)
	if i := slices.IndexFunc(task.Steps, func(step Step) bool { return step.Does == Pause && steps[0].Precedes(step) }); i >= 0 {
		steps = append(steps, task.Steps[i])
	} else if task.Frame == run.Frame {
		pause, _ := run.NextPause(steps[0])
		steps = append(steps, pause)
	}
	reads, changes := changedReads(s.Steps, Promptly(rival.Steps))
	type tests struct{ early, late []Step }
	byGuard := map[Guard]tests{}
	for _, step := range steps {
		for _, guard := range f.Guards(step.With(effectOf(step.Node)), task.Frame) {
			own, known := byGuard[guard]
			if !known {
				own.early, own.late = s.testsIn(guard, reads, changes)
				byGuard[guard] = own
			}
			for _, test := range own.early {
				s.early = append(s.early, checked{step, test})
			}
			for _, test := range own.late {
				s.late = append(s.late, checked{step, test})
			}
		}
	}
	return s
}

// testsIn picks the reads by which a guard is met only before the rival's changes to them, and only after.
func (s side) testsIn(guard Guard, reads, changes []Step) (early, late []Step) {
	opposite := guard
	opposite.Holds = !guard.Holds
	for i, read := range reads {
		isMet, asks := guard.After(changes[i], read)
		if isMet && !s.changesBefore(read) || guard.isCountedTo(changes[i], read) {
			late = append(late, read)
		} else if isPassed, _ := opposite.After(changes[i], read); asks && !isMet || isPassed {
			early = append(early, read)
		}
	}
	return early, late
}

// changesBefore reports whether a task has itself changed what it reads, so that the read may not show its rival.
func (s side) changesBefore(read Step) bool {
	return slices.ContainsFunc(s.Steps, func(write Step) bool {
		return write.Does == Write && write.Precedes(read) && write.Place.Overlaps(read.Place)
	})
}

// effectOf is the part of a step that runs whenever it changes anything: of `a ??= b` and `a = a ?? b`, that is `b`.
func effectOf(n Node) Node {
	switch value := n.Child(1); {
	case n.Kind() != syntax.Assign || !value.Exists():
		return n
	case value.Kind() == syntax.Logical && value.Child(0).Alike(n.Child(0)):
		return value.Child(1)
	default:
		return value
	}
}

// changedReads lists the first reads of what a rival writes, each with the last such write.
func changedReads(steps, rival []Step) (reads, changes []Step) {
	for _, read := range steps {
		if read.Does != Read || len(reads) == maxSources {
			continue
		}
		for _, write := range slices.Backward(rival) {
			if write.Does == Write && write.Place.Overlaps(read.Place) {
				reads, changes = append(reads, read), append(changes, write)
				break
			}
		}
	}
	return reads, changes
}

func (f *Facts) unprepared(s, rival side) []Step {
	steps := slices.Clone(s.Steps)
	if batcher := s.batcher(rival); batcher != nil {
		return slices.DeleteFunc(steps, func(step Step) bool { return step.Frame.Within(batcher) })
	}
	if i := slices.IndexFunc(s.early, func(c checked) bool { return f.putsOff(c, s, rival) }); i >= 0 && !slices.ContainsFunc(steps, s.counts) {
		return steps[:slices.IndexFunc(steps, s.early[i].test.is)]
	}
	if s.looksLast(rival) && rival.looksLast(s) && f.isSameWork(s.only(s.late), rival.only(rival.late), s.late[0].test.Node, rival.late[0].test.Node) {
		steps = slices.DeleteFunc(steps, func(step Step) bool {
			return slices.ContainsFunc(s.late, func(c checked) bool { return c.is(step) || c.test.is(step) })
		})
	}
	if f.isSameWork(s.only(s.early), rival.only(rival.early)) && s.actsOnce() && rival.actsOnce() {
		steps = slices.DeleteFunc(steps, func(step Step) bool {
			return step.Does != Read && slices.ContainsFunc(s.early, func(c checked) bool { return c.is(step) })
		})
	}
	return steps
}

func (s Step) is(other Step) bool { return s.Expr == other.Expr && s.Does == other.Does }

// batcher is the invocation in which a task adds to a batch for its rival, and sees to it that a task like the rival will follow.
func (s side) batcher(rival side) *Frame {
	for _, again := range s.Steps {
		if again.Does != Invoke || again.Node != rival.On.Node {
			continue
		}
		for frame := again.Frame; frame.Within(s.Frame); frame = frame.Caller {
			if slices.ContainsFunc(s.Steps, func(add Step) bool {
				return add.Frame == frame && (add.Change == Append || add.Change == Insert) && rival.takesFrom(add.Place)
			}) {
				return frame
			}
		}
		if slices.ContainsFunc(s.late, func(c checked) bool { return c.is(again) }) {
			return s.Frame
		}
	}
	return nil
}

// takesFrom reports whether a task goes through a collection, or takes something out of it.
func (s side) takesFrom(list Place) bool {
	return slices.ContainsFunc(s.Steps, func(step Step) bool {
		return (step.Does == Read && step.MethodCall().Method() != "push" || step.Change == Drain) && step.Place.Overlaps(list)
	})
}

// only is the task with no steps but some checked ones.
func (s side) only(list []checked) Task {
	s.Steps = nil
	for _, c := range list {
		s.Steps = append(s.Steps, c.Step)
	}
	s.Steps = slices.CompactFunc(s.Steps, Step.is)
	return s.Task
}

// putsOff reports whether an early step leaves the work until the rival has run: to a listener for its event, a list that
// it goes through, what follows an await, or a callback that takes the work up again.
func (f *Facts) putsOff(c checked, s, rival side) bool {
	switch {
	case c.Does == Pause:
		queue := waitingTask(Task{}, f.Awaited(c.Expr)).Queue
		return queue != Microtask && queue != IO &&
			!slices.ContainsFunc(s.early, func(early checked) bool { return early.Does == Invoke && early.Call.Role == Output })
	case c.Call.Subscribes():
		return f.Hears(Task{Steps: []Step{c.Step}}, rival.Task)
	case c.Change == Append:
		return rival.takesFrom(c.Place)
	case c.Call.Queue != Tick && c.Call.Queue != Timer && c.Call.Queue != Immediate:
		return false
	}
	return slices.ContainsFunc(f.Eventually(Task{Steps: []Step{c.Step}}), func(again Step) bool {
		return again.Does == Read && again.Place.Overlaps(c.test.Place)
	})
}

// counts reports whether a step adds to something that outlasts the task, which then shows how often it had to wait.
// A limit on its tries is not that.
func (s side) counts(step Step) bool {
	return (step.Change == Count || step.Change == Append) && !step.Place.OwnedBy(s.Frame) &&
		!slices.ContainsFunc(s.early, func(c checked) bool { return c.is(step) && step.Change == Append }) &&
		!slices.ContainsFunc(s.Steps, func(read Step) bool { return read.Does == Read && read.Place == step.Place && IsTested(read.Node) })
}

// looksLast reports whether a task tests what its rival sets only after it has itself set all that the rival then uses.
func (s side) looksLast(rival side) bool {
	return len(s.late) > 0 && len(rival.late) > 0 && !slices.ContainsFunc(s.Steps, func(write Step) bool {
		test := s.late[0].test
		return write.Does == Write && test.Precedes(write) && !write.Contains(test.Node) &&
			!slices.ContainsFunc(s.late, func(c checked) bool { return c.is(write) }) &&
			slices.ContainsFunc(rival.late, func(c checked) bool { return write.Place.Overlaps(c.Place) || write.Place.Overlaps(c.test.Place) })
	})
}

// actsOnce reports whether the early steps set what they are tested by, and nothing tells the task whether it took them.
func (s side) actsOnce() bool {
	test := s.early[0].test
	isTest := func(step Step) bool { return step.Does == Read && step.Place.Overlaps(test.Place) }
	if !s.Steps[slices.IndexFunc(s.Steps, isTest)].is(test) || !slices.ContainsFunc(s.early, func(c checked) bool {
		return (c.Change == Replace || c.Change == Insert) && c.Place.Overlaps(test.Place)
	}) {
		return false
	}
	if test.Frame == s.Frame || test.Frame.Call.Parent().Kind() == syntax.Statement {
		return true
	}
	for result := range test.Func().Returns() {
		if !slices.ContainsFunc(s.Steps, func(step Step) bool { return result.Contains(step.Node) && step.Place.Overlaps(test.Place) }) {
			return false
		}
	}
	return true
}
