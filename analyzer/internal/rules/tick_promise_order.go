package rules

import (
	"fmt"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

var tickPromiseOrder = &Rule{
	ID:       "tick-promise-order",
	Summary:  "Code needs a nextTick to run before a promise callback, in a place where the promise goes first.",
	Severity: finding.Warning,
	Check:    checkTickPromiseOrder,
	Judge:    tickPromiseOrderJudge,
}

func checkTickPromiseOrder(p *Pass) {
	for _, tick := range p.CallsTo("process.nextTick") {
		for race := range p.Races(tick.Node, facts.Microtask) {
			if !p.AreTwins(race.Own.On, race.Other.Start.Call) {
				checkReversed(p, p.Unprepared(lessOutdated(p, race)))
			}
		}
	}
}

func checkReversed(p *Pass, race facts.Race) {
	tick, promise := race.Own.On, race.Other.Start
	tickFirst := race.Own.Start.Precedes(promise)
	found := report{Help: "use `queueMicrotask` in place of `process.nextTick`, or chain the second step on the first"}
	marks := []finding.Mark{site(tick.Node), other(promise.Node)}
	conflicts := slices.DeleteFunc(race.Conflicts(), func(c facts.Conflict) bool {
		return c.A.Does == facts.Read || c.B.Does == facts.Write && !tickFirst || endsAlike(p, race, c)
	})
	switch {
	case len(conflicts) > 0:
		write, access := conflicts[0].A, conflicts[0].B
		found.Message = fmt.Sprintf("this nextTick changes %s only after code on the promise queue has used it", state(write))
		found.Related = related{note(access.Node, "the promise callback %s %s here", verb(access), state(access))}
		marks = append(marks, watch(write), watch(access))
	case p.Hears(race.Own, race.Other):
		found.Message = "this nextTick adds its listener only after a promise callback has emitted the event"
		found.Related = related{note(promise.Node, "this callback runs first")}
		marks = append(marks, emitterMarks(race)...)
	case tickFirst && p.BothPrint(withoutDebugOutput(p, race)):
		found.Message = "this nextTick prints after the promise callback that follows it, not before"
		found.Related = related{note(promise.Node, "this callback runs first")}
	default:
		return
	}
	turns := p.TurnsOf(race.Own.Start)
	i := slices.IndexFunc(turns, func(turn facts.Turn) bool {
		return turn.Microtask && (!turn.At.Exists() || turn.At.File() == race.Frame.Func.File())
	})
	if i < 0 {
		return
	}
	where := "an ES module's top level runs"
	if turns[i].At.Exists() {
		where = "code after an await or in a promise callback runs"
		found.Related = append(found.Related, note(turns[i].At, "the code runs as a microtask from here on"))
	}
	found.Why = where + " inside the microtask queue, which Node empties before it returns to the nextTick queue"
	if tickFirst && !tick.Arg(1).Exists() && !p.Unit.Declares("queueMicrotask") {
		found.Fix = unsafeFix("Use queueMicrotask", replace(tick.Callee(), "queueMicrotask"))
	}
	p.Report(tick.Node, found, marks...)
}

// withoutDebugOutput drops what the tick prints through an optional logger, whose lines nobody orders.
func withoutDebugOutput(p *Pass, race facts.Race) facts.Race {
	race.Own.Steps = slices.DeleteFunc(slices.Clone(race.Own.Steps), func(s step) bool {
		return s.Call.Role == facts.Output && p.IsDebugOutput(s)
	})
	return race
}

// emitterMarks watches the subscriptions and emits of the two callbacks.
func emitterMarks(race facts.Race) (marks []finding.Mark) {
	for _, s := range slices.Concat(race.Own.Steps, race.Other.Steps) {
		if s.Call.Subscribes() {
			marks = append(marks, mark(finding.Write, s.Node))
		} else if s.Call.Role == facts.Emit {
			marks = append(marks, mark(finding.Read, s.Node))
		}
	}
	return marks
}

// The fault is a promise callback using the shared state while the tick that was queued with it
// has yet to run, where one of the two changes what the other sees.
var tickPromiseOrderJudge = &evidence.Judge{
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
			seen := run.Saw("the promise callback ran before the tick that it depends on", append(moments, visibleMoment("only then the tick", late))...)
			if run.Never(evidence.Is(evidence.Reached, finding.Write)) && early.Kind == evidence.Printed {
				seen.Assumptions = []string{"the lines are meant to come in the order of the source"}
			}
			return seen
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
	case e.Value.Text == "":
		return evidence.Say(e.At, "%s runs this", who)
	case e.Role == finding.Read:
		return evidence.Say(e.At, "%s reads %s", who, e.Value.Text)
	}
	return evidence.Say(e.At, "%s sets %s", who, e.Value.Text)
}
