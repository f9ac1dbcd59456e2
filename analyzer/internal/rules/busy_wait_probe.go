package rules

import (
	"fmt"
	"math"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/trace"
)

// The fault is the loop holding one callback while due work waits: for long enough to make that
// work visibly late, or lap after lap until the run is given up.
var busyWaitJudge = evidence.Judge{
	Setups: []evidence.Setup{{}, {Bystander: true}},
	See: func(run *evidence.Run) *evidence.Sighting {
		const visibleMs = 16 // longer than the slices of a time-boxed batch
		const leastLaps, lapMs = 10, 0.05
		for _, spin := range run.Stretches {
			held, waiter := "for "+evidence.Duration(spin.ToMs-spin.FromMs), evidence.Overdue(spin.Waiting, spin.ToMs-visibleMs)
			if run.Order.End == trace.Blocked && spin.LastStep == run.Steps && spin.Count >= leastLaps && run.EndMs-spin.ToMs < lapMs {
				held, waiter = fmt.Sprintf("for %d laps with no end in sight", spin.Count), evidence.Overdue(spin.Waiting, math.Inf(1))
			} else if spin.ToMs-spin.FromMs < visibleMs {
				continue
			}
			if waiter != nil {
				return run.Saw(fmt.Sprintf("the loop held the thread %s, and %s had to wait", held, waiter.Name()),
					evidence.Say(waiter.At, "%s is scheduled", waiter.Name()),
					evidence.Say(spin.At, "spins %s, so that callback cannot run", held))
			}
		}
		return nil
	},
}
