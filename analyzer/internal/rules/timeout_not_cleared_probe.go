package rules

import (
	"fmt"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

// The fault is the site's timer keeping the loop alive after the work has reported its result,
// and then firing to no effect.
var timeoutNotClearedJudge = evidence.Judge{
	See: func(run *evidence.Run) *evidence.Sighting {
		const leastIdleMs = 20
		for timer := range run.Each(evidence.Is(evidence.Scheduled, finding.Site)) {
			fired := run.First(evidence.Is(evidence.Ran).Of(timer.Subject))
			if timer.Queue != "timer" || fired == nil || fired.Count == 0 {
				continue
			}
			done := run.Last(evidence.Match(isResult).Or(isIOCompletion).After(timer).Before(fired).And(func(e *evidence.Event) bool { return e.Step > timer.Step }))
			effect := evidence.Match(isResult).Or(evidence.Is(evidence.Scheduled)).And(func(e *evidence.Event) bool { return e.Task == fired.Task })
			if done != nil && fired.TimeMs-done.TimeMs >= leastIdleMs && run.Never(effect) {
				idle := evidence.Duration(fired.TimeMs - done.TimeMs)
				return run.Saw(fmt.Sprintf("the timer kept the event loop alive for %s after the work was done", idle),
					evidence.Say(done.At, "the work is done"), evidence.Say(timer.At, "the timer fires %s later, to no effect", idle))
			}
		}
		return nil
	},
}

func isResult(e *evidence.Event) bool {
	return e.Kind == evidence.Printed || e.Kind == evidence.Answered || e.Kind == evidence.Unhandled || e.Kind == evidence.Crashed
}

func isIOCompletion(e *evidence.Event) bool {
	return e.Kind == evidence.Ran && e.Queue == "io" && e.Place.File != ""
}
