package rules

import (
	"fmt"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

// The fault is the call blocking again and again, not once, while a second input or a due timer waits.
var blockingCallJudge = evidence.Judge{
	Setups: []evidence.Setup{{Bursts: []int{2}}, {Bursts: []int{2}, Bystander: true}},
	See: func(run *evidence.Run) *evidence.Sighting {
		blocks := run.All(evidence.Is(evidence.Blocked, finding.Site).And(func(e *evidence.Event) bool { return e.Task > 0 }))
		if len(blocks) == 0 || blocks[0].Task == blocks[len(blocks)-1].Task {
			return nil
		}
		for _, block := range blocks {
			blocking := evidence.Say(block.At, "%s holds the thread", block.Name)
			if open := run.Unanswered(block); len(open) >= 2 {
				return run.Saw(fmt.Sprintf("with two inputs at once (%s), one had to wait while %s ran for the other", open[0].Name, block.Name),
					evidence.Say(finding.Span{}, "two at once: %s", open[0].Name), blocking,
					evidence.Say(finding.Span{}, "the other is held up until it returns"))
			}
			late := run.First(evidence.Is(evidence.Ran).After(block).And(func(e *evidence.Event) bool {
				return e.Queue == "timer" && block.TimeMs-block.Ms <= e.Ms && e.Ms+1 < block.TimeMs
			}))
			if late != nil {
				return run.Saw(fmt.Sprintf("a timer fell due while %s ran, and fired %s late", block.Name, evidence.Duration(late.TimeMs-late.Ms)),
					blocking, evidence.Say(late.At, "the timer fires %s late", evidence.Duration(late.TimeMs-late.Ms)))
			}
		}
		return nil
	},
}
