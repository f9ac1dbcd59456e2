package rules

import (
	"github.com/looplint/looplint/internal/evidence"
)

// The fault is two schedules that differ in which completion is first, and so in what they leave.
// The order of printed lines alone does not count, nor do the passing values of a counter.
var ioRaceJudge = evidence.Judge{
	// A timer that waits for I/O loses only when the I/O takes longer than the timer.
	Setups: []evidence.Setup{{Executions: 48}, {Executions: 200, MaxStallMs: 60_000}},
	Compare: func(a, b *evidence.Run) *evidence.Sighting {
		return evidence.Race(a, b, evidence.Ending, evidence.OutputInAnyOrder, evidence.Answers, evidence.Files, evidence.FinalState)
	},
}
