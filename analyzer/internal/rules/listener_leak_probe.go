package rules

import (
	"fmt"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

// The fault is listeners from the site piling up on one emitter, added one event or input at a
// time, and still there when every input has been answered or has hung up.
var listenerLeakJudge = evidence.Judge{
	Setups: []evidence.Setup{{Bursts: []int{1, 1, 1, 1, 1, 1}}},
	See: func(run *evidence.Run) *evidence.Sighting {
		const leastKept = 3
		for kept := range run.Each(evidence.Is(evidence.Kept, finding.Site)) {
			if kept.Count >= leastKept && len(run.Unanswered(kept)) == 0 {
				return run.Saw(fmt.Sprintf("%d listeners for %s had piled up on one emitter, and none was removed", kept.Count, kept.Value.Text),
					evidence.Say(kept.At, "adds a %s listener each time; %d remain at the end", kept.Value.Text, kept.Count))
			}
		}
		return nil
	},
}
