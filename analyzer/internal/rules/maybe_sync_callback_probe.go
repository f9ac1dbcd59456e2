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
			handedOn := run.First(evidence.Is(evidence.Ran).And(func(e *evidence.Event) bool { return e.Via == call.Hit })) != nil
			switch {
			case call.Role == finding.Site && call.Step == frame.Step:
				now = cmp.Or(now, call)
			case call.Role == finding.Other && (call.Step > frame.Step || handedOn):
				later = cmp.Or(later, call)
			}
		}
		if now == nil || later == nil {
			return nil
		}
		return run.Saw("one call ran the callback before it returned, and another ran it afterwards",
			evidence.Say(now.At, "one call runs the callback at once"), evidence.Say(later.At, "another runs it after returning"))
	},
}
