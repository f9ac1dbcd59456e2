package rules

import (
	"fmt"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

// Responses, file streams and hashes hold state as variables do: `write` and `update` fill them, and `end` and `digest` use them.

// fillsStream reports whether a step adds data to a response, a file stream or a hash.
func fillsStream(p *Pass, s step) bool {
	if s.Does != facts.Invoke || s.Method() != "write" && s.Method() != "update" {
		return false
	}
	return slices.Contains([]string{"Response", "WriteStream", "crypto.createHash()", "crypto.createHmac()"}, p.Value(s.Call.Subject()).Name)
}

// endsFilled reports whether a step completes what another fills, whatever has happened so far.
func endsFilled(p *Pass, s, fill step, frame *facts.Frame) bool {
	return s.Does == facts.Invoke && isEnding(s.Node) && p.Same(s.Call.Subject(), fill.Call.Subject()) &&
		isPlainPath(p, s, frame) && isPlainPath(p, fill, frame)
}

// isPlainPath reports whether nothing but an earlier return on a callback's error keeps a step from running.
func isPlainPath(p *Pass, s step, frame *facts.Frame) bool {
	return !slices.ContainsFunc(p.Guards(s.Expr, frame), func(guard facts.Guard) bool { return guard.Holds || !facts.Param(guard.Node).Exists() })
}

// endsAStream is a cheap first look at whether a function completes a stream or hash itself.
func endsAStream(fn Node) bool {
	for c := range fn.Own(syntax.Call) {
		if isEnding(c) {
			return true
		}
	}
	return false
}

func isEnding(c Node) bool { return c.Method() == "end" || c.Method() == "digest" }

// checkEarlyEnd finds a stream or hash that is completed before a task has filled it.
func checkEarlyEnd(p *Pass, run *facts.Run, task facts.Task) {
	for _, fill := range task.Steps {
		if !fillsStream(p, fill) {
			continue
		}
		if task.On.Is("timers.setTimeout") && releaseOf(p, task.On) != neverReleased {
			return // the timer may never fire
		}
		for _, end := range run.After(task.Start) {
			if end.Fork == nil && endsFilled(p, end, fill, run.Frame) && task.Start.Reaches(end) && comesFirst(p, run, task, end) {
				p.Report(p.Here(run, end), report{
					Message: fmt.Sprintf("%s always runs before the callback that supplies the data", callee(end.Node)),
					Related: related{note(fill.Node, "the data comes here, later")},
					Why:     whyNotReady,
					Help:    "finish it inside the callback, or await the work first",
				}, site(end.Node), mark(finding.Write, fill.Node), other(task.On.Node))
				return
			}
		}
	}
}

// seeEarlyEnd finds work that was under way at the site, and supplied its data only afterwards.
func seeEarlyEnd(run *evidence.Run) *evidence.Sighting {
	for end := range run.Each(evidence.Is(evidence.Reached, finding.Site)) {
		for fill := range run.Each(evidence.Is(evidence.Reached, finding.Write).After(end)) {
			if start := run.Hit(fill.Via); start != nil && start.Task == end.Task && start.Index < end.Index {
				return run.Saw("the data came only after the code had finished with it",
					evidence.Say(end.At, "finishes"), evidence.Say(fill.At, "the callback supplies data"))
			}
		}
	}
	return nil
}

// streamClash finds a step that fills a stream in one list, while only the other list ends it.
// Where both do, the second is a deadline or a clean-up.
func streamClash(p *Pass, run *facts.Run, filling, ending []step) (fill, end step) {
	for _, fill := range filling {
		if !fillsStream(p, fill) {
			continue
		}
		ends := func(s step) bool { return endsFilled(p, s, fill, run.Frame) }
		if i := slices.IndexFunc(ending, ends); i >= 0 && !slices.ContainsFunc(filling, ends) {
			return fill, ending[i]
		}
	}
	return step{}, step{}
}
