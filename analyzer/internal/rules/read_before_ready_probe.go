package rules

import (
	"fmt"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

// The fault is a read that work already under way then overtakes, with no second look afterwards.
var readBeforeReadyJudge = evidence.Judge{
	See: func(run *evidence.Run) *evidence.Sighting {
		for _, stale := range run.StaleReads() {
			again := evidence.Is(evidence.Reached).After(stale.Write).And(func(e *evidence.Event) bool {
				return e.Mark == stale.Read.Mark && e.Value.Key != stale.Read.Value.Key
			})
			if run.InFlight(stale.Write, stale.Read) && run.Never(again) {
				return run.Saw(fmt.Sprintf("the code read %s, and only later did the callback change it to %s", stale.Read.Value.Text, stale.Outdated.Value.Text),
					evidence.Say(stale.Read.At, "reads %s", stale.Read.Value.Text),
					evidence.Say(stale.Write.At, "the callback changes it to %s", stale.Outdated.Value.Text))
			}
		}
		return nil
	},
	Clears: evidence.Always(func(run *evidence.Run) bool {
		write, read := run.Last(evidence.Is(evidence.Left, finding.Write)), run.First(evidence.Is(evidence.Reached, finding.Read))
		return write != nil && read != nil && write.Index < read.Index
	}),
}
