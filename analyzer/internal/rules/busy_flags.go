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
	return firstCall != first.Start.Node && slices.ContainsFunc(p.Checked(run, second.Start), func(test step) bool {
		if test.Place.OwnedBy(test.Frame) || !first.Start.Precedes(test) {
			return false
		}
		changes := changesSince(run, first.Start, test)
		if len(changes) == 0 || changes[0].In(run.Frame) != firstCall || slices.ContainsFunc(changes[1:], func(s step) bool {
			return !s.Alike(changes[0].Node) || s.Change != facts.Append && s.In(run.Frame) == test.In(run.Frame)
		}) {
			return false
		}
		switch claim := changes[0]; {
		case !slices.ContainsFunc(wholeCall(run, test), func(s step) bool { return s.Does == facts.Write && s.Alike(claim.Node) }):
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
	return slices.ContainsFunc(p.TestedAfter(run, start, later), func(test step) bool {
		if !asksIfIdle(test) {
			return false
		}
		changes := slices.CompactFunc(changesSince(run, start, test), func(a, b step) bool { return a.Node == b.Node })
		return len(changes) <= 1 && slices.ContainsFunc(onceEnded(p, run, start), func(end step) bool {
			switch {
			case end.Does != facts.Write || !end.Place.Overlaps(test.Place) || facts.OnFailure(end.Node):
				return false
			case len(changes) == 0:
				return end.Stored().Kind() == syntax.Boolean && keepsOpen(p, run, end, test, later)
			}
			return !changes[0].Alike(end.Node) && !keepsOpen(p, run, changes[0], test, later)
		})
	})
}

// wholeCall lists the steps of the run's own call that leads to a step, with any `then` that is chained to it.
func wholeCall(run *facts.Run, s step) []step {
	call := s.In(run.Frame)
	if user := facts.Consumer(call); user.Kind() == syntax.Statement {
		call = user
	}
	return run.During(expr{Node: call, Frame: run.Frame})
}

// changesSince lists the prompt writes to what a test reads, from the call that leads to an earlier step on.
func changesSince(run *facts.Run, start, test step) (changes []step) {
	if call := wholeCall(run, start); len(call) > 0 {
		start = call[0]
	}
	for s := range facts.Only(run.Between(start, test), facts.Write, nil) {
		if s.Place.Overlaps(test.Place) {
			changes = append(changes, s)
		}
	}
	return changes
}

// onceEnded lists what the call that starts an operation does later: in callbacks, or after an await.
func onceEnded(p *Pass, run *facts.Run, start step) []step {
	call := wholeCall(run, start)
	resumed := slices.DeleteFunc(slices.Clone(call), func(s step) bool { return s.Fork == nil })
	return append(resumed, p.Eventually(facts.Task{Steps: call})[len(call):]...)
}

// operationOf is the step that starts what a task waits for. The task itself may start later, with a `then`.
func operationOf(run *facts.Run, task facts.Task) step {
	if task.On.Expr != task.Start.Expr && task.On.Frame.Within(run.Frame) {
		for _, s := range run.Inside(task.On.Expr, facts.Invoke) {
			if s.Expr == task.On.Expr {
				return s
			}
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
	return slices.ContainsFunc(p.Guards(guarded.Expr, run.Frame), func(guard facts.Guard) bool {
		isMet, _ := guard.After(write, test)
		return isMet
	})
}

// asksIfIdle is false for a comparison with data or with a limit, which may let any number of calls through.
func asksIfIdle(test step) bool {
	other := facts.Original(facts.At(cmp.Or(test.Next(), test.Previous())))
	if isEnum := other.Kind() == syntax.Member && !facts.Param(other.Child(0)).Exists(); isEnum && facts.IsEquality(test.Parent()) {
		return true
	}
	return test.Parent().Kind() != syntax.Binary || facts.IsScalar(other.Node) && (other.Kind() != syntax.Number || other.Number() <= 1)
}
