package rules

import (
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

// The fault is two schedules that differ in which callback is first, and so in their results.
var timeoutImmediateRaceJudge = evidence.Judge{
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
