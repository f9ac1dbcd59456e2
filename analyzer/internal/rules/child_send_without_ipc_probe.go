package rules

import (
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

// The fault is the site throwing because its child has no send method.
var childSendWithoutIPCJudge = evidence.Judge{
	See: func(run *evidence.Run) *evidence.Sighting {
		for send := range run.Each(evidence.Is(evidence.NoChannel, finding.Site)) {
			child := run.First(evidence.Is(evidence.Spawned).Of(send.Subject))
			if child != nil && run.Never(evidence.Is(evidence.Left).In(send.Hit)) {
				return run.Saw("the child has no send method, so the call threw a TypeError",
					evidence.Say(child.At, "the child starts with no IPC channel"), evidence.Say(send.At, "send is undefined, and the call throws"))
			}
		}
		return nil
	},
}
