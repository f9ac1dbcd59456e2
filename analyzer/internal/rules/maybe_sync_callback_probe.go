package rules

import (
	"cmp"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

// The fault is both timings: one call that calls back before it returns, and one that does so later.
var maybeSyncCallbackJudge = evidence.Judge{
	Setups: []evidence.Setup{{Bursts: []int{1}}, {Again: true}},
	See: func(run *evidence.Run) *evidence.Sighting {
		var now, later *evidence.Event
		for call := range run.Each(evidence.Is(evidence.Reached, finding.Site, finding.Other)) {
			frame := run.Hit(call.Flow)
			if frame == nil {
				continue
			}
			// A call that hands the callback on ends with nothing of the caller's having run.
			ranInside := evidence.Is(evidence.Printed).Or(evidence.Is(evidence.Answered)).Or(evidence.Is(evidence.Heard)).In(call.Hit)
			handedOn := run.First(evidence.Is(evidence.Left).In(call.Hit)) != nil &&
				run.First(ranInside.And(func(e *evidence.Event) bool { return e.Step == call.Step })) == nil
			schedules := run.First(evidence.Is(evidence.Scheduled).In(call.Hit).And(func(e *evidence.Event) bool {
				return evidence.Covers(call.At, e.Origin)
			})) != nil
			switch {
			case call.Role == finding.Site && call.Step == frame.Step && !schedules:
				now = cmp.Or(now, call)
			case call.Role == finding.Other && (call.Step > frame.Step || handedOn):
				later = cmp.Or(later, call)
			}
		}
		if now == nil || later == nil {
			return nil
		}
		return run.Saw("one call ran the callback before it returned, and another left it for later",
			evidence.Say(now.At, "one call runs the callback at once"), evidence.Say(later.At, "another leaves it for later"))
	},
}
