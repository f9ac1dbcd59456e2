package rules

import (
	"slices"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/trace"
)

// The fault is the parent being kept alive by nothing but the site's daemon, which it is not waiting for.
var detachedChildAttachedJudge = evidence.Judge{
	Setups: []evidence.Setup{{Command: evidence.Daemon}},
	See: func(run *evidence.Run) *evidence.Sighting {
		for child := range run.Each(evidence.Is(evidence.Spawned, finding.Site)) {
			onlyItsHandles := len(run.Waiting) > 0 && !slices.ContainsFunc(run.Waiting, func(w *evidence.Waiter) bool { return w.Owner != child.Subject })
			isUnreffed := !slices.ContainsFunc(run.Waiting, func(w *evidence.Waiter) bool { return w.API == "child process" })
			if run.Order.End == trace.Running && child.Name == "detached" && onlyItsHandles && (isUnreffed || run.Never(waitsForChild(child))) {
				return run.Saw("the parent had nothing left to do, but could not exit",
					evidence.Say(child.At, "starts the daemon"), evidence.Say(child.At, "the %s keeps the parent alive", run.Waiting[0].API))
			}
		}
		return nil
	},
}
