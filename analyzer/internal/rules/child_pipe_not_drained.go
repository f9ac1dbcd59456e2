package rules

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/finding"
)

var childPipeNotDrained = &Rule{
	ID:       "child-pipe-not-drained",
	Summary:  "The parent waits for a child whose piped stdout nobody reads, so the child stops when the pipe fills.",
	Severity: finding.Warning,
	Check:    checkChildPipeNotDrained,
}

func checkChildPipeNotDrained(p *Pass) {
	for _, spawn := range p.CallsWhere(func(c call) bool { return c.Role == facts.Spawn }) {
		if !p.Child(spawn).Stdout {
			continue
		}
		flow := p.Flow(spawn.Node)
		waits := p.Subscriptions(flow, "exit", "close")
		isRead := len(flow.Reads("stdio")) > 0 || slices.ContainsFunc(flow.Reads("stdout"), func(stdout Node) bool { return mayRead(p, stdout) })
		if isRead || flow.Escapes || len(waits) == 0 || len(flow.Calls("unref")) > 0 {
			continue
		}
		p.Report(spawn.Node, report{
			Message: "this child may never end: its stdout is a pipe that nothing reads",
			Related: related{note(waits[0].Callee(), "the parent waits for it here")},
			Why:     "once the pipe's buffer is full, the child blocks on its next write",
			Help:    "set its stdout to 'ignore' or 'inherit', or read it",
			Fix:     callAfter(spawn.Node, ".stdout.resume()", true),
		}, site(spawn.Node))
	}
}

// mayRead is false for the uses of a stream that leave its data where it is.
func mayRead(p *Pass, stream Node) bool {
	use := p.Call(facts.At(stream.MethodCall()))
	if use.Subscribes() && use.Parent().Kind() == syntax.Statement {
		return !slices.Contains([]string{"error", "end", "close"}, p.Event(use))
	}
	return !use.Is("*.setEncoding") || use.Parent().Kind() != syntax.Statement
}
