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
	if pause.Does != facts.Pause {
		return ticketsBefore(p, run, write) > 0
	}
	return slices.ContainsFunc(p.Tested(run, write), func(test step) bool {
		return pause.Precedes(test) && !run.PausesBetween(test, write) && slices.ContainsFunc(run.Before(pause), func(s step) bool {
			return takesTicket(s, test) && !test.Place.OwnedBy(run.Frame) || cancelsEarlier(run, s, test)
		})
	})
}

// ticketsBefore counts how often a run changes a ticket that one of its callbacks checks before it writes.
func ticketsBefore(p *Pass, run *facts.Run, write step) (tickets int) {
	for _, guard := range p.Guards(write.Expr, run.Frame) {
		for _, test := range p.Run(guard.Frame).Sources(guard.Expr) {
			for s := range run.Accesses(test.Place) {
				if takesTicket(s, test) && guard.Contains(test.In(guard.Frame)) && !test.Place.OwnedBy(guard.Frame) {
					tickets++
				}
			}
		}
	}
	return tickets
}

// takesTicket reports whether a step changes the shared side of a comparison such as `mine === latest`.
func takesTicket(s, test step) bool {
	isConstant := func(n Node) bool { return isDefault(n) || n.Kind() == syntax.Nullish }
	if s.Does != facts.Write || s.Place != test.Place || s.Change != facts.Count && isConstant(s.Last()) {
		return false
	}
	mine := cmp.Or(test.Next(), test.Previous())
	switch test.Parent().Op() {
	case "===", "!==", "==", "!=":
		return !isConstant(mine) && mine.Symbol().Decl().Func().Kind() != syntax.Program
	case "<", "<=", ">", ">=":
		taken := facts.Original(test.With(mine))
		return taken.Contains(s.Node) || taken.Alike(test.Node)
	}
	return false
}

// cancelsEarlier reports whether a step aborts the call before, or leaves the next one a function that sets the tested flag.
func cancelsEarlier(run *facts.Run, s, test step) bool {
	if test.Kind() == syntax.Member && test.Name() == "aborted" {
		return s.Does == facts.Invoke && s.Method() == "abort"
	}
	return s.Does == facts.Write && !s.Place.OwnedBy(run.Frame) && s.Stored().Kind() == syntax.Function && test.Place.OwnedBy(run.Frame) &&
		slices.ContainsFunc(slices.Collect(test.Symbol().Targets()), s.Stored().Contains)
}
