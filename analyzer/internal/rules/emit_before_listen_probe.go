package rules

import (
	"fmt"
	"slices"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

// The fault is an emit that nobody hears, when a listener for it then arrives, or when the event
// is 'error' and so is thrown.
var emitBeforeListenJudge = evidence.Judge{
	See: func(run *evidence.Run) *evidence.Sighting {
		for emit := range run.Each(evidence.Is(evidence.Emitted, finding.Site).And(func(e *evidence.Event) bool { return e.Count == 0 })) {
			unheard := evidence.Say(emit.At, "emits %s to no listener", emit.Value.Text)
			late := run.First(evidence.Is(evidence.Subscribed).Of(emit.Subject).After(emit).And(func(e *evidence.Event) bool {
				return e.Value.Key == emit.Value.Key
			}))
			if late != nil {
				return run.Saw(fmt.Sprintf("%s fired before its listener was added", emit.Value.Text), unheard,
					evidence.Say(late.At, "the listener is added too late"))
			}
			if emit.Name == "error" && run.Never(evidence.Is(evidence.Left).In(emit.Hit)) {
				return run.Saw("'error' fired with no listener, so it was thrown at the caller", unheard)
			}
		}
		return nil
	},
	Clears: evidence.Always(func(run *evidence.Run) bool {
		emits := run.All(evidence.Is(evidence.Emitted, finding.Site))
		return len(emits) > 0 && !slices.ContainsFunc(emits, func(e *evidence.Event) bool { return e.Count == 0 })
	}),
}
