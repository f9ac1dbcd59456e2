package rules

import (
	"cmp"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Calls that follow each other at once, where the first keeps the second from starting its work.

// waitsItsTurn reports whether a call that starts a task shuts out a later one: it changes state which that one
// tests, as a busy flag does, and nothing changes it back in between.
func waitsItsTurn(p *Pass, run *facts.Run, first, second facts.Task) bool {
	first.Start, second.Start = operationOf(run, first), operationOf(run, second)
	firstCall := first.Start.In(run.Frame)
	return firstCall != first.Start.Node && slices.ContainsFunc(p.Tested(run, second.Start), func(test step) bool {
		if test.Place.OwnedBy(test.Frame) || !first.Start.Precedes(test) {
			return false
		}
		changes := slices.DeleteFunc(slices.Clone(run.Before(test)), func(s step) bool {
			return s.Does != facts.Write || s.Fork != nil || !s.Place.Overlaps(test.Place) || s.In(run.Frame).Before(firstCall)
		})
		if len(changes) == 0 || changes[0].In(run.Frame) != firstCall || slices.ContainsFunc(changes[1:], func(s step) bool {
			return !s.Alike(changes[0].Node) || s.Change != facts.Append && s.In(run.Frame) == test.In(run.Frame)
		}) {
			return false
		}
		switch claim := changes[0]; {
		case !slices.ContainsFunc(run.Around(test), func(s step) bool {
			return s.Does == facts.Write && s.In(run.Frame) == test.In(run.Frame) && s.Alike(claim.Node)
		}):
			return false // only a flag that both calls raise is a lock
		case !asksIfIdle(test):
			return p.Call(facts.Original(claim.With(claim.Last()))).Role == facts.Clock // a throttle
		case (claim.Change == facts.Replace || claim.Change == facts.Insert) && !test.Place.Keyed() && claim.Place.Path == test.Place.Path:
			return !keepsOpen(p, run, claim, test, second.Start)
		default:
			return isReleased(p, claim, first)
		}
	})
}

// waitsForEnd reports whether a step is taken only once an earlier operation has ended: it depends on state that the
// operation changes back, or sets as the step needs it, when it ends.
func waitsForEnd(p *Pass, run *facts.Run, start, later step) bool {
	return slices.ContainsFunc(p.Tested(run, later), func(test step) bool {
		if !start.Precedes(test) || !asksIfIdle(test) {
			return false
		}
		isChange := func(s step) bool { return s.Does == facts.Write && s.Place.Overlaps(test.Place) }
		changes := slices.DeleteFunc(slices.Clone(run.Before(test)), func(s step) bool {
			return s.Fork != nil || !isChange(s) || s.In(run.Frame) != start.In(run.Frame) && !start.Precedes(s)
		})
		return len(changes) <= 1 && slices.ContainsFunc(onceEnded(p, run, start), func(end step) bool {
			switch {
			case !isChange(end) || facts.OnFailure(end.Node):
				return false
			case len(changes) == 0:
				return end.Stored().Kind() == syntax.Boolean && keepsOpen(p, run, end, test, later)
			}
			return !changes[0].Alike(end.Node) && !keepsOpen(p, run, changes[0], test, later)
		})
	})
}

// onceEnded lists what is done when an operation has ended: in its callback, in a `then`, or after its await.
func onceEnded(p *Pass, run *facts.Run, start step) []step {
	steps := slices.DeleteFunc(slices.Clone(run.After(start)), func(s step) bool { return s.Fork == nil || !start.Frame.Within(s.Fork) })
	for _, task := range p.Tasks(run) {
		if task.On.Expr == start.Expr {
			steps = append(steps, p.Eventually(task)...)
		}
	}
	return steps
}

// operationOf is the step that starts what a task waits for. The task itself may start later, with a `then`.
func operationOf(run *facts.Run, task facts.Task) step {
	for _, s := range run.Invocations(task.On.Node) {
		if s.Expr == task.On.Expr {
			return s
		}
	}
	return task.Start
}

// isReleased reports whether the code that adds to a count, a set or a queue for a task also takes from it.
func isReleased(p *Pass, claim step, task facts.Task) bool {
	return slices.ContainsFunc(p.Writers(claim.Place), func(release step) bool {
		return release.Node != claim.Node && (release.Change == facts.Drain || release.Change == facts.Count) &&
			(task.On.Func().Contains(release.Node) || claim.Func().Contains(release.Node))
	})
}

// keepsOpen reports whether a write leaves a variable as full, or as empty, as a step needs it.
func keepsOpen(p *Pass, run *facts.Run, write, test, guarded step) bool {
	empties := isPlaceholder(p, write.With(write.Last()))
	return slices.ContainsFunc(p.Guards(guarded.Expr, run.Frame), func(guard facts.Guard) bool {
		guard.Holds = guard.Holds == empties
		return guard.Absent() == test.Node
	})
}

// asksIfIdle is false for a comparison with data or with a limit, which may let any number of calls through.
func asksIfIdle(test step) bool {
	other := facts.Original(facts.At(cmp.Or(test.Next(), test.Previous())))
	if isEnum := other.Kind() == syntax.Member && !facts.Param(other.Child(0)).Exists(); isEnum && facts.IsEquality(test.Parent()) {
		return true
	}
	return test.Parent().Kind() != syntax.Binary || isConstant(other.Node) && (other.Kind() != syntax.Number || other.Number() <= 1)
}
