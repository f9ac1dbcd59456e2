package rules

import (
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

// The fault is the site's own promise being reported as an unhandled rejection.
var lateRejectionHandlerJudge = evidence.Judge{
	Setups: []evidence.Setup{{Executions: 8}, {Executions: 8, Reject: true, Slow: true}},
	See: func(run *evidence.Run) *evidence.Sighting {
		for promise := range run.Each(evidence.Is(evidence.Left, finding.Site)) {
			if lost := run.First(evidence.Is(evidence.Unhandled).Of(promise.Subject)); lost != nil {
				return run.Saw("the promise rejected before anything handled it, which is an unhandled rejection",
					evidence.Say(promise.At, "the promise is made, and the function awaits something else"),
					evidence.Say(finding.Span{}, "it rejects with %s, unhandled", lost.Value.Text))
			}
		}
		return nil
	},
}
