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
	for _, timer := range p.CallsTo("timers.setTimeout", "timers.promises.setTimeout") {
		if !mayBeShorter(p, timer, 2) {
			continue
		}
		for race := range p.Races(timer.Node) {
			if ms, known := p.Delay(race.Own.On); known && ms < 2 && race.Other.Queue == facts.Immediate {
				reportTimerRace(p, race, ms)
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
	switch conflicts := race.Conflicts(); {
	case len(conflicts) > 0:
		conflict := conflicts[0]
		found.Message = fmt.Sprintf("%s: %s", orderDecides(conflict), racer)
		found.Related = related{note(conflict.B.Node, "the immediate %s %s here", verb(conflict.B), state(conflict.B))}
		marks = append(marks, watch(conflict.A), watch(conflict.B))
	case p.Hears(race.Own, race.Other), p.Hears(race.Other, race.Own):
		found.Message = "the event may be emitted before its listener is added: " + racer
	case p.BothPrint(race):
		found.Message = "the output may come in either order: " + racer
	case p.FeedOneRace(race.Own.On, race.Other.On):
		found.Message = "either may settle the result: " + racer
	default:
		return
	}
	if slices.ContainsFunc(p.TurnsOf(race.Own.Start), isOrderOpen) {
		found.Related = append(found.Related, note(immediate, "the immediate is scheduled here"))
		p.Report(timer, found, marks...)
	}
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
			return !differ && run.First(evidence.Is(evidence.Ran).And(run.From(finding.Site))) != nil
		})(runs)
	},
}

var timerRaceAspects = []evidence.Aspect{
	evidence.Ending, evidence.Output, evidence.Answers, evidence.Files, evidence.FinalState, evidence.Readings,
}
