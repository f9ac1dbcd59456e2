package rules

import (
	"cmp"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Code that lets calls overlap, but takes the result of only the one that started last.

// dropsStaleResult reports whether a run writes after a wait only if no later call has replaced or cancelled it.
func dropsStaleResult(p *Pass, run *facts.Run, pause, write step) bool {
	if slices.ContainsFunc(run.Before(pause), func(s step) bool { return s.Frame == pause.Frame && abortsWork(p, s) }) {
		return true
	}
	if pause.Does != facts.Pause {
		return outdates(p, run, run.Before(pause), write)
	}
	return slices.ContainsFunc(p.TestedAfter(run, pause, write), func(test step) bool {
		return !run.PausesBetween(test, write) && marksLatest(run.Before(pause), test, run.Frame)
	})
}

// supersedes reports whether the start of one operation makes the callback of an earlier one drop its write.
func supersedes(p *Pass, run *facts.Run, first, second facts.Task, write step) bool {
	if write.Does != facts.Write {
		return false
	}
	between := stepsBetween(run, first, second)
	return slices.ContainsFunc(between, func(s step) bool { return abortsWork(p, s) }) || outdates(p, run, between, write)
}

// lessOutdated is a race less what its earlier task no longer does once the later one has been started.
func lessOutdated(p *Pass, race facts.Race) facts.Race {
	first, second := &race.Own, &race.Other
	if second.Start.Precedes(first.Start) {
		first, second = second, first
	}
	if between := race.Between(first.Start, second.Start); slices.ContainsFunc(between, func(s step) bool { return s.Does == facts.Write }) {
		first.Steps = slices.DeleteFunc(slices.Clone(first.Steps), func(s step) bool { return s.Does != facts.Pause && outdates(p, race.Run, between, s) })
	}
	return race
}

// outdates reports whether one of some steps changes what a callback checks before it writes.
func outdates(p *Pass, run *facts.Run, steps []step, write step) bool {
	for _, guard := range p.Guards(write.Expr, run.Frame) {
		for _, test := range p.Run(guard.Frame).Sources(guard.Expr) {
			if guard.Contains(test.In(guard.Frame)) && marksLatest(steps, test, guard.Frame) {
				return true
			}
		}
	}
	return false
}

// marksLatest reports whether one of some steps lets a test tell the latest invocation like frame from earlier ones.
func marksLatest(steps []step, test step, frame *facts.Frame) bool {
	return slices.ContainsFunc(steps, func(s step) bool {
		return takesTicket(s, test) && !test.Place.OwnedBy(frame) || leavesCanceller(s, test)
	})
}

// takesTicket reports whether a step changes the shared side of a comparison such as `mine === latest`.
func takesTicket(s, test step) bool {
	if s.Does != facts.Write || s.Place != test.Place || s.Change != facts.Count && facts.IsScalar(s.Last()) {
		return false
	}
	mine := cmp.Or(test.Next(), test.Previous())
	switch {
	case facts.IsEquality(test.Parent()):
		return !facts.IsScalar(mine) && mine.Symbol().Decl().Func().Kind() != syntax.Program
	case test.Parent().Kind() == syntax.Binary:
		taken := facts.Original(test.With(mine))
		return taken.Contains(s.Node) || taken.Alike(test.Node)
	}
	return false
}

// leavesCanceller reports whether a call stores, for the next one, a function that sets a flag which it tests.
func leavesCanceller(s, test step) bool {
	return s.Does == facts.Write && !s.Place.OwnedBy(s.Frame) && s.Stored().Kind() == syntax.Function && test.Symbol().Decl().Func() == s.Func() &&
		slices.ContainsFunc(slices.Collect(test.Symbol().Targets()), s.Stored().Contains)
}

// abortsWork reports whether a step aborts a controller, in a function that has a use for a signal.
func abortsWork(p *Pass, s step) bool {
	return isAbort(p, s) && !p.Object(s.Call.Subject()).IsAnewIn(s.Frame) &&
		slices.ContainsFunc(slices.Collect(s.Func().All(syntax.Member, syntax.Property)), func(n Node) bool { return n.Name() == "signal" })
}

func isAbort(p *Pass, s step) bool {
	return s.Does == facts.Invoke && s.Method() == "abort" && p.Value(s.Call.Subject()).Name == "AbortController()"
}
