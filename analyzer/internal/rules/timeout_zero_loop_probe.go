package rules

import (
	"fmt"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

// The fault is a chain of timers from the site, each set by the one before, that asks for no delay
// and is made to wait at every step.
var timeoutZeroLoopJudge = evidence.Judge{
	See: func(run *evidence.Run) *evidence.Sighting {
		const leastSteps = 3
		steps, began := map[int]int{}, map[int]float64{} // by the hit that set the timer
		var last *evidence.Event
		for timer := range run.Each(evidence.Is(evidence.Scheduled, finding.Site)) {
			if timer.Queue != "timer" || timer.Ms > 1 {
				continue
			}
			// An await resumes as the code before it, so the link is the task that is running.
			previous := run.First(evidence.Is(evidence.Ran).And(func(e *evidence.Event) bool { return e.Task == timer.Task }))
			steps[timer.Hit], began[timer.Hit] = 0, timer.TimeMs
			if previous != nil {
				if before, chained := steps[previous.Via]; chained {
					steps[timer.Hit], began[timer.Hit] = before+1, began[previous.Via]
				}
			}
			if last == nil || steps[timer.Hit] > steps[last.Hit] {
				last = timer
			}
		}
		if last == nil || steps[last.Hit] < leastSteps {
			return nil
		}
		took := evidence.Duration(last.TimeMs - began[last.Hit])
		return run.Saw(fmt.Sprintf("%d steps spent %s waiting for timers", steps[last.Hit], took),
			evidence.Say(last.At, "waits 1 ms, %d times in a row", steps[last.Hit]))
	},
}
