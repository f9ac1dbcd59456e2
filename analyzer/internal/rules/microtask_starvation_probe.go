package rules

import (
	"fmt"
	"math"
	"slices"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/trace"
)

// The fault is a chain through the finding's own site that is still going when the run is given
// up, while other work waits. Running out of steps elsewhere, or with nothing waiting, is not.
var microtaskStarvationJudge = evidence.Judge{
	Setups: []evidence.Setup{{}, {Bystander: true}},
	See: func(run *evidence.Run) *evidence.Sighting {
		const leastLinks, mostStepsPerLink = 200, 50
		for _, chain := range run.Stretches {
			if run.Order.End != trace.Starved || chain.Steps < leastLinks || run.Steps-chain.LastStep > mostStepsPerLink {
				continue
			}
			if waiter := evidence.Overdue(run.Waiting, math.Inf(1)); waiter != nil {
				return run.Saw(fmt.Sprintf("the chain went round %d times without returning to the event loop, and %s never ran", chain.Count, waiter.Name()),
					evidence.Say(chain.At, "goes round %d times, and is still going", chain.Count),
					evidence.Say(waiter.At, "%s is still waiting", waiter.Name()))
			}
		}
		return nil
	},
	Clears: evidence.Always(func(run *evidence.Run) bool {
		return !slices.ContainsFunc(run.Stretches, func(chain *evidence.Stretch) bool { return chain.Steps >= 100 })
	}),
}
