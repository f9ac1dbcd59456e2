package rules

import (
	"fmt"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

// The fault is subscribing at the site to an event that has already fired, unheard by this code.
var missedEventJudge = evidence.Judge{
	Setups: []evidence.Setup{{Executions: 16}, {Executions: 16, Slow: true}, {Executions: 64, MaxStallMs: 1000}},
	See: func(run *evidence.Run) *evidence.Sighting {
		for late := range run.Each(evidence.Is(evidence.Subscribed, finding.Site)) {
			earlier := evidence.Is(evidence.Subscribed, finding.Site).Of(late.Subject).Before(late).And(func(e *evidence.Event) bool {
				return e.Value.Key == late.Value.Key
			})
			if late.Count > 0 && run.First(earlier) == nil {
				return run.Saw(fmt.Sprintf("%s had already fired when the code subscribed to it", late.Value.Text),
					evidence.Say(finding.Span{}, "%s fires", late.Value.Text), evidence.Say(late.At, "subscribes too late"))
			}
		}
		return nil
	},
}
