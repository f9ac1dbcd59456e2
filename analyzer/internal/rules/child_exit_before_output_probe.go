package rules

import (
	"fmt"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

// The fault is a schedule in which the site hears 'exit' ahead of some output, with a different
// result from one in which it does not.
var childExitBeforeOutputJudge = evidence.Judge{
	Setups: []evidence.Setup{{Executions: 32}, {Executions: 32, Command: evidence.Noisy}},
	Compare: func(a, b *evidence.Run) *evidence.Sighting {
		whole, cut := a.First(evidence.Is(evidence.Heard, finding.Site)), b.First(evidence.Is(evidence.Heard, finding.Site))
		if whole == nil || cut == nil {
			return nil
		}
		received := func(run *evidence.Run, exit *evidence.Event) int {
			return len(run.All(evidence.Is(evidence.ChildOutput).Of(exit.Subject).Before(exit)))
		}
		inA, inB, differ := evidence.Differ(a, b, evidence.Ending, evidence.OutputInAnyOrder, evidence.Answers, evidence.Files)
		if !differ || received(a, whole) <= received(b, cut) {
			return nil
		}
		return &evidence.Sighting{
			Summary: fmt.Sprintf("when 'exit' comes before the output, the program %s; otherwise it %s", inB, inA),
			Accounts: []evidence.Account{
				{Run: a, Result: inA, Moments: []finding.Moment{{Text: "the output arrives"}, evidence.Say(whole.At, "'exit' fires")}},
				{Run: b, Result: inB, Moments: []finding.Moment{evidence.Say(cut.At, "'exit' fires"), {Text: "the output is still in the pipe"}}},
			},
		}
	},
}
