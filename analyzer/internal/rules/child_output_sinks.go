package rules

import (
	"fmt"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// A sink is a stream, hash or file that a child's output is handed on to.
type sink struct {
	fill   call // the pipe, or the call in a 'data' listener
	object expr
}

// sinksOf lists where a child's output goes, given the calls on its streams.
func sinksOf(p *Pass, child Node, calls []call) (sinks []sink) {
	for _, c := range calls {
		if c.Is("*.pipe") {
			sinks = append(sinks, sink{c, c.With(c.Arg(0))})
		}
	}
	for _, s := range listenerSteps(p, calls, "data", "line") {
		if s.Does == facts.Invoke && (slices.Contains([]string{"write", "send", "update", "push"}, s.Method()) || s.Call.File == facts.WritesFile) {
			sinks = append(sinks, sink{s.Call, s.Call.Subject()})
		}
	}
	// What goes back to the child is of no use once it has gone.
	return slices.DeleteFunc(sinks, func(k sink) bool { return childOf(p, k.object) == child })
}

// isFinishedBy reports whether a step takes a sink to be complete.
func (k sink) isFinishedBy(p *Pass, s step) bool {
	if s.Call.File == facts.ReadsFile {
		return readsWholeFile(s.Call) && p.Changes(k.fill, s.With(s.Arg(0)))
	}
	ends := slices.Contains([]string{"end", "close", "digest"}, s.Method()) || s.Method() == "push" && s.Arg(0).Kind() == syntax.Nullish
	return ends && len(s.Call.Funcs) == 0 && p.Same(s.Call.Subject(), k.object)
}

// checkSinks finds a sink that is ended or read back on 'exit'. One that is ended only on failure is given up on.
func checkSinks(p *Pass, exit call, sinks []sink, onExit []step, mayBeEarly func(step) bool) {
	for _, k := range sinks {
		for _, s := range onExit {
			if s.Does != facts.Invoke || !k.isFinishedBy(p, s) || !mayBeEarly(s) ||
				s.Call.File == facts.NoFile && slices.ContainsFunc(p.GuardsWithin(s.Expr, Node{}), leavesSuccess) {
				continue
			}
			found := report{
				Message: fmt.Sprintf("%s comes too early on 'exit': the child's pipes can still hold output", callee(s.Node)),
				Related: related{note(k.fill.Node, "the output is handed on here"), note(s.Node, "and taken to be complete here")},
			}
			if s.Call.File == facts.ReadsFile && !k.fill.Blocks {
				found.Help = "wait for the file's writes to finish, as with `pipeline`"
			}
			reportEarlyOutput(p, exit, found)
			return
		}
	}
}

// leavesSuccess reports whether a guard picks a special case, as opposed to an exit code of 0 or whatever remains.
func leavesSuccess(guard facts.Guard) bool {
	testsZero := guard.Op() == "!" || (guard.Op() == "===" || guard.Op() == "==") && guard.Last().Kind() == syntax.Number
	return guard.Holds != testsZero
}

// writerSteps lists the steps of the project's own streams that a child's output is piped into.
func writerSteps(p *Pass, calls []call) (steps []step) {
	for _, c := range calls {
		if !c.Is("*.pipe") {
			continue
		}
		made := facts.Original(c.With(c.Arg(0)))
		for _, name := range []string{"write", "transform"} {
			option, _ := p.Option(made.With(made.Arg(0)), name)
			for _, fn := range p.Funcs(option) {
				steps = append(steps, p.Run(p.Invoke(fn, made)).Steps...)
			}
		}
	}
	return steps
}
