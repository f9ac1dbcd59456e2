package rules

import (
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

// The fault is the site's child stopping on a full pipe for good, while the program waits for it.
var childPipeNotDrainedJudge = evidence.Judge{
	Setups: []evidence.Setup{{Command: evidence.Chatty}},
	See: func(run *evidence.Run) *evidence.Sighting {
		for child := range run.Each(evidence.Is(evidence.Spawned, finding.Site)) {
			stuck := run.First(evidence.Is(evidence.PipeFull).Of(child.Subject)) != nil &&
				run.Never(evidence.Is(evidence.ChildOutput).Or(evidence.Is(evidence.ChildEnded)).Of(child.Subject))
			if wait := run.First(waitsForChild(child)); stuck && wait != nil {
				return run.Saw("the child filled its pipe and stopped, so the program waited for ever",
					evidence.Say(child.At, "the child fills its pipe, which nobody reads"), evidence.Say(wait.At, "%s never fires", wait.Value.Text))
			}
		}
		return nil
	},
}

func waitsForChild(child *evidence.Event) evidence.Match {
	return evidence.Is(evidence.Subscribed).Of(child.Subject).And(func(e *evidence.Event) bool { return e.Name == "exit" || e.Name == "close" })
}
