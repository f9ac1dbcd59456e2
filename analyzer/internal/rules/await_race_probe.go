package rules

import (
	"fmt"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

// The fault is one call writing on the strength of a read that another call has since made untrue.
var awaitRaceJudge = evidence.Judge{
	Setups: []evidence.Setup{{Executions: 4, Bursts: []int{3, 12}}, {Executions: 4, Again: true}},
	See: func(run *evidence.Run) *evidence.Sighting {
		for _, stale := range run.StaleReads() {
			ownFlow := func(e *evidence.Event) bool { return e.Flow == stale.Read.Flow }
			if stale.Read.Flow == 0 || stale.Write.Flow == 0 || ownFlow(stale.Write) {
				continue
			}
			act := run.First(evidence.Is(evidence.Left, finding.Write).After(stale.Write).And(ownFlow))
			if act == nil || act.Step == stale.Read.Step {
				continue
			}
			// Calls that share one pending promise wake together and store the same result.
			sharedResult := act.Task == stale.Write.Task && act.Task > stale.Read.Task && act.Value.Key == stale.Write.Value.Key
			if sharedResult || run.First(evidence.Is(evidence.Reached, finding.Read).After(stale.Write).Before(act).And(ownFlow)) != nil {
				continue
			}
			return run.Saw(fmt.Sprintf("a call read %s, and acted on it after another call had changed it to %s", stale.Read.Value.Text, stale.Outdated.Value.Text),
				evidence.Say(stale.Read.At, "call A reads %s, then awaits", stale.Read.Value.Text),
				evidence.Say(stale.Write.At, "call B changes it to %s", stale.Outdated.Value.Text),
				evidence.Say(act.At, "call A writes all the same, and leaves %s", act.Value.Text))
		}
		return nil
	},
}
