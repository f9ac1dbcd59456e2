package rules

import (
	"fmt"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

var timeoutImmediateRace = &Rule{
	ID:       "timeout-immediate-race",
	Summary:  "A 0 or 1 ms timeout and an immediate can run in either order, and the order shows.",
	Severity: finding.Warning,
	Check:    checkTimeoutImmediateRace,
	Judge:    timeoutImmediateRaceJudge,
}

func checkTimeoutImmediateRace(p *Pass) {
	for _, timer := range p.CallsTo(facts.Timeouts...) {
		if !mayBeShorter(p, timer, 2) {
			continue
		}
		for race := range p.Races(timer.Node, facts.Immediate) {
			if ms, known := p.Delay(race.Own.On); known && ms < 2 && !p.AreTwins(race.Own.On, race.Other.On) &&
				!polls(p, race, race.Own, race.Other) && !polls(p, race, race.Other, race.Own) &&
				!waitsItsTurn(p, race.Run, race.Own, race.Other) && !waitsItsTurn(p, race.Run, race.Other, race.Own) &&
				!p.IsWithdrawn(race.Run, race.Own) && !p.IsWithdrawn(race.Run, race.Other) {
				reportTimerRace(p, p.Unprepared(lessOutdated(p, race)), ms)
			}
			if p.Reported(timer.Node) {
				break
			}
		}
	}
}

func reportTimerRace(p *Pass, race facts.Race, ms float64) {
	timer, immediate := race.Own.On.Node, race.Other.On.Node
	found := report{
		Why:  "from the main script or an immediate, either can run first, depending on whether 1 ms has passed when the loop checks its timers",
		Help: "schedule the second from the first one's callback, or put both on the same queue",
	}
	racer := fmt.Sprintf("this %s timer races a `setImmediate` callback", milliseconds(ms))
	marks := []finding.Mark{site(timer), other(immediate)}
	conflicts := slices.DeleteFunc(race.Conflicts(), func(c facts.Conflict) bool { return endsAlike(p, race, c) })
	switch file := p.SharedFile(race); {
	case len(conflicts) > 0:
		conflict := conflicts[0]
		found.Message = fmt.Sprintf("%s: %s", orderDecides(conflict), racer)
		found.Related = related{note(conflict.B.Node, "the immediate %s %s here", verb(conflict.B), state(conflict.B))}
		marks = append(marks, watch(conflict.A), watch(conflict.B))
	case p.Hears(race.Own, race.Other), p.Hears(race.Other, race.Own):
		found.Message = "the event may be emitted before its listener is added: " + racer
	case file.Exists():
		found.Message = fmt.Sprintf("the file %s may be reached in either order: %s", code(file), racer)
	case p.Cancels(race.Other, race.Own), p.Cancels(race.Own, race.Other):
		found.Message = "one callback may run before the other has cancelled it: " + racer
	case p.BothPrint(race):
		found.Message = "the output may come in either order: " + racer
	case p.FeedOneRace(race.Own.On, race.Other.On):
		found.Message = "the result may come from either side: " + racer
	default:
		return
	}
	if slices.ContainsFunc(p.TurnsOf(race.Own.Start), isOrderOpen) {
		found.Related = append(found.Related, note(immediate, "the immediate is scheduled here"))
		p.Report(timer, found, marks...)
	}
}

// polls reports whether a task schedules itself again for as long as another has not run.
func polls(p *Pass, race facts.Race, task, other facts.Task) bool {
	return slices.ContainsFunc(task.Steps, func(s step) bool {
		return s.Call.Takes == facts.FirstArg && task.Frame != nil && leadsTo(p, s.With(s.Arg(0)), task.Frame.Func) &&
			p.IsGuarded(s, race.Frame, other.Steps) && !slices.ContainsFunc(task.Steps, func(write step) bool {
			return write.Does == facts.Write && !write.Place.OwnedBy(task.Frame) && (write.Reaches(s) || s.Reaches(write))
		})
	})
}

// leadsTo reports whether a callback is a function, or calls it.
func leadsTo(p *Pass, callback expr, fn Node) bool {
	given := p.Value(callback).Node
	return given == fn || slices.ContainsFunc(p.Links(fn), func(link facts.Link) bool { return link.Direct && link.Node.Func() == given })
}

// isOrderOpen is false in the timers and poll phases, from which the check phase always comes first.
func isOrderOpen(turn facts.Turn) bool {
	return turn.Context == facts.Startup || turn.Queue == facts.Immediate
}

// orderDecides says what an open order does to shared state.
func orderDecides(conflict facts.Conflict) string {
	if conflict.A.Does == facts.Write && conflict.B.Does == facts.Write {
		return state(conflict.A) + " may be changed in either order"
	}
	return state(conflict.A) + " may be read before or after it is changed"
}

// The fault is two schedules that differ in which callback is first, and so in their results.
var timeoutImmediateRaceJudge = &evidence.Judge{
	Setups: []evidence.Setup{{Executions: 32}},
	Compare: func(a, b *evidence.Run) *evidence.Sighting {
		return evidence.Race(a, b, timerRaceAspects...)
	},
	Clears: func(runs []*evidence.Run) bool {
		return evidence.Always(func(run *evidence.Run) bool {
			_, _, differ := evidence.Differ(runs[0], run, timerRaceAspects...)
			printed := evidence.Is(evidence.Printed)
			// A result that nothing prints may differ unseen, unless the order is always the same.
			isSeen := run.First(printed.And(run.From(finding.Site))) != nil && run.First(printed.And(run.From(finding.Other))) != nil
			return !differ && (isSeen || len(runs) == 1) && run.First(evidence.Is(evidence.Ran).And(run.From(finding.Site))) != nil
		})(runs)
	},
}

var timerRaceAspects = []evidence.Aspect{
	evidence.Ending, evidence.Output, evidence.Answers, evidence.Files, evidence.ExitCode, evidence.FinalState, evidence.Readings,
}
