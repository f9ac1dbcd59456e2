package rules

import (
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

// The fault is a promise callback using the shared state while the tick that was queued with it
// has yet to run, where one of the two changes what the other sees.
var tickPromiseOrderJudge = evidence.Judge{
	See: func(run *evidence.Run) *evidence.Sighting {
		for tick := range run.Each(evidence.Is(evidence.Scheduled, finding.Site)) {
			ran := run.First(evidence.Is(evidence.Ran).Of(tick.Subject))
			if tick.Queue != "tick" || ran == nil {
				continue
			}
			resumed := evidence.Is(evidence.Left, finding.Read, finding.Write).And(func(e *evidence.Event) bool { return e.Step > tick.Step })
			early := run.First(run.From(finding.Other).Or(resumed).After(tick).Before(ran).And(isVisible))
			late := run.First(run.From(finding.Site).After(ran).And(isVisible))
			if early == nil || late == nil {
				continue
			}
			moments := []finding.Moment{evidence.Say(tick.At, "the tick is queued"), visibleMoment("the promise callback", early)}
			return run.Saw("the promise callback ran before the tick that it depends on", append(moments, visibleMoment("only then the tick", late))...)
		}
		return nil
	},
	Clears: evidence.Always(func(run *evidence.Run) bool {
		tick := run.Last(evidence.Is(evidence.Ran).And(run.From(finding.Site)))
		other := run.First(run.From(finding.Other).And(isVisible))
		return tick != nil && other != nil && tick.Index < other.Index
	}),
}

func isVisible(e *evidence.Event) bool {
	return e.Kind == evidence.Printed || e.Kind == evidence.Left && (e.Role == finding.Read || e.Role == finding.Write)
}

func visibleMoment(who string, e *evidence.Event) finding.Moment {
	switch {
	case e.Kind == evidence.Printed:
		return evidence.Say(e.At, "%s prints", who)
	case e.Role == finding.Read:
		return evidence.Say(e.At, "%s reads %s", who, e.Value.Text)
	}
	return evidence.Say(e.At, "%s sets %s", who, e.Value.Text)
}
