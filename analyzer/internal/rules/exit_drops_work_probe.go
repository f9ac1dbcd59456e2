package rules

import (
	"fmt"
	"regexp"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/trace"
)

// The fault is work that the process ends without doing: bytes or writes pending at the site's
// exit call, or a task that the site starts while the process is exiting.
var exitDropsWorkJudge = evidence.Judge{
	Setups: []evidence.Setup{{Executions: 4, Signals: true}},
	See: func(run *evidence.Run) *evidence.Sighting {
		if run.Order.End != trace.Exit {
			return nil
		}
		if exit := run.First(evidence.Is(evidence.Exited, finding.Site)); exit != nil {
			return lostAtExit(run, exit)
		}
		for task := range run.Each(evidence.Is(evidence.Scheduled, finding.Site)) {
			if task.Phase == "exit" && run.Never(evidence.Is(evidence.Ran).Of(task.Subject)) {
				return run.Saw(fmt.Sprintf("%s was started while the process was exiting, and never completed", task.Name),
					evidence.Say(task.At, "starts %s in the 'exit' handler", task.Name), evidence.Say(finding.Span{}, "the process ends"))
			}
		}
		return nil
	},
}

var writingAPI = regexp.MustCompile(`(?i)write|append|rename|copy|stub`)

func lostAtExit(run *evidence.Run, exit *evidence.Event) *evidence.Sighting {
	exits := evidence.Say(exit.At, "the process exits")
	if unflushed := run.Hit(exit.Hit).Count; unflushed > 0 {
		return run.Saw(fmt.Sprintf("the process exited with %d bytes not yet written to a file", unflushed), exits)
	}
	for _, waiter := range run.Waiting {
		if waiter.Queue != "" && writingAPI.MatchString(waiter.API) {
			return run.Saw(fmt.Sprintf("the process exited before %s had completed", waiter.API), evidence.Say(waiter.At, "starts %s", waiter.API), exits)
		}
	}
	const pipeBytes = 64 << 10
	printed := 0
	for output := range run.Each(evidence.Is(evidence.Printed).And(func(e *evidence.Event) bool { return e.Task == exit.Task })) {
		printed += output.Count
	}
	if printed <= pipeBytes {
		return nil
	}
	seen := run.Saw(fmt.Sprintf("the process printed %d bytes, more than a pipe holds, and exited without waiting for the rest to be taken", printed), exits)
	seen.Assumptions = []string{"the output goes to a pipe whose reader is slower than the program"}
	return seen
}
