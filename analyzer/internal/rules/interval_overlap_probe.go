package rules

import (
	"slices"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

// The fault is a run of the callback beginning before an earlier one has written, and both writing.
var intervalOverlapJudge = evidence.Judge{
	Setups: []evidence.Setup{{Slow: true}, {Executions: 8, MaxStallMs: 600_000}},
	See: func(run *evidence.Run) *evidence.Sighting {
		starts := run.All(evidence.Is(evidence.Reached, finding.Frame).And(run.From(finding.Site)))
		lateWrite := func(start *evidence.Event) *evidence.Event {
			return run.Last(evidence.Is(evidence.Left, finding.Write).And(func(e *evidence.Event) bool {
				return e.Flow == start.Hit && e.Task > start.Task
			}))
		}
		latest := map[int]*evidence.Event{} // by the hit that set the interval
		for _, second := range starts {
			first := latest[second.Via]
			if latest[second.Via] = second; first == nil {
				continue
			}
			firstWrite, secondWrite := lateWrite(first), lateWrite(second)
			if first.Task == second.Task || firstWrite == nil || secondWrite == nil || firstWrite.Index < second.Index {
				continue
			}
			writes := []finding.Moment{
				evidence.Say(firstWrite.At, "run 1 leaves %s", firstWrite.Value.Text),
				evidence.Say(secondWrite.At, "run 2 leaves %s", secondWrite.Value.Text),
			}
			if secondWrite.Index < firstWrite.Index {
				slices.Reverse(writes)
			}
			site := run.Hit(first.Via).At
			return run.Saw("a run began while the one before it was still awaiting, and both then wrote",
				evidence.Say(site, "run 1 begins, and awaits"), evidence.Say(site, "run 2 begins"), writes[0], writes[1])
		}
		return nil
	},
}
