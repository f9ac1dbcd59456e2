package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Timers and immediates that are cleared before they can run.

// Cancels reports whether one task clears the timer or immediate of another, which would not do the same to it.
func (f *Facts) Cancels(task, target Task) bool {
	return f.clears(task, target) && !f.clears(target, task) && len(target.Steps) > 0
}

func (f *Facts) clears(by, of Task) bool {
	return slices.ContainsFunc(Promptly(by.Steps), func(s Step) bool { return f.isClearing(s, of) })
}

func (f *Facts) isClearing(s Step, of Task) bool {
	return s.Call.clearsTimer() && f.Value(s.With(s.Arg(0))).Node == of.On.Node
}

func (c Call) clearsTimer() bool { return c.Is("timers.clearTimeout", "timers.clearImmediate") }

// IsWithdrawn reports whether the function that starts a task always clears it again before it can run.
func (f *Facts) IsWithdrawn(run *Run, t Task) bool {
	handle := t.On.Parent().Child(0)
	if t.On.Parent().Kind() != syntax.Declarator || handle.Kind() != syntax.Ident || handle.Symbol().Reassigned() {
		return false
	}
	for use := range handle.Symbol().Reads() {
		if use.Func() == handle.Func() && AlwaysFollows(use.PassedTo(), t.On.Node) && slices.ContainsFunc(run.Invocations(use.PassedTo()), func(s Step) bool {
			return s.Frame == t.On.Frame && f.isClearing(s, t) && !run.PausesBetween(t.Start, s)
		}) {
			return true
		}
	}
	return false
}
