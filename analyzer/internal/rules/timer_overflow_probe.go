package rules

import (
	"fmt"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/trace"
)

// The fault is the site's timer firing at once because its delay did not fit.
var timerOverflowJudge = evidence.Judge{
	See: func(run *evidence.Run) *evidence.Sighting {
		for overflow := range run.Each(evidence.Is(evidence.Overflowed, finding.Site)) {
			fired := run.First(evidence.Is(evidence.Ran).And(func(e *evidence.Event) bool { return e.Queue == "timer" && e.Via == overflow.Hit }))
			if fired != nil {
				after := evidence.Duration(max(fired.TimeMs-overflow.TimeMs, 1))
				return run.Saw(fmt.Sprintf("a timer set for %s ms fired after %s", overflow.Value.Text, after),
					evidence.Say(overflow.At, "asks for %s ms", overflow.Value.Text), evidence.Say(overflow.At, "fires after %s", after))
			}
			if run.Order.End == trace.Exit {
				return run.Saw(fmt.Sprintf("a timer set for %s ms was cut to 1 ms, with a TimeoutOverflowWarning", overflow.Value.Text),
					evidence.Say(overflow.At, "asks for %s ms, and gets 1", overflow.Value.Text))
			}
		}
		return nil
	},
	Clears: evidence.Always(func(run *evidence.Run) bool { return run.Never(evidence.Is(evidence.Overflowed)) }),
}
