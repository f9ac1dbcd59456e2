package rules

import (
	"slices"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

// The fault is emits at the site nesting until the stack gives out.
var emitRecursionJudge = evidence.Judge{
	See: func(run *evidence.Run) *evidence.Sighting {
		const leastDepth = 100
		for _, nest := range run.Stretches {
			if nest.Open >= leastDepth && nest.Steps == 1 && run.First(evidence.Is(evidence.Left, finding.Site)) == nil {
				return run.Saw("each emit called the listener that emits again, until the stack overflowed",
					evidence.Say(nest.At, "emits from within its own listener, %d levels deep, and never returns", nest.Open))
			}
		}
		return nil
	},
	Clears: evidence.Always(func(run *evidence.Run) bool {
		return !slices.ContainsFunc(run.Stretches, func(nest *evidence.Stretch) bool { return nest.Open > 0 })
	}),
}
