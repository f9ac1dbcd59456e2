package rules

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

var childPipeNotDrained = &Rule{
	ID:       "child-pipe-not-drained",
	Summary:  "The parent waits for a child whose piped stdout nobody reads, so the child stops when the pipe fills.",
	Severity: finding.Warning,
	Check:    checkChildPipeNotDrained,
	Judge:    childPipeNotDrainedJudge,
}

func checkChildPipeNotDrained(p *Pass) {
	for _, spawn := range p.CallsWhere(func(c call) bool { return c.Role == facts.Spawn }) {
		if !p.Child(spawn).Stdout || isTerse(p, spawn) {
			continue
		}
		flow := p.Flow(spawn.Node)
		waits := p.Subscriptions(flow, "exit", "close")
		if !isLeftFull(p, flow, waits) || flow.Escapes || len(flow.Calls("unref")) > 0 || isKilledAtOnce(p, spawn, flow) {
			continue
		}
		p.Report(spawn.Node, report{
			Message: "this child may never end: its stdout is a pipe that nothing reads while it runs",
			Related: related{note(waits[0].Callee(), "the parent waits for it here")},
			Why:     "once the pipe's buffer is full, the child blocks on its next write",
			Help:    "set its stdout to 'ignore' or 'inherit', or read it",
			Fix:     callAfter(spawn.Node, ".stdout.resume()", true),
		}, site(spawn.Node))
	}
}

// isLeftFull reports whether the program waits for a child's end, and does not read its stdout until then.
func isLeftFull(p *Pass, child *facts.Flow, waits []call) bool {
	return len(waits) > 0 && len(child.Reads("stdio")) == 0 && !slices.ContainsFunc(child.Reads("stdout"), func(stdout Node) bool {
		return mayRead(p, stdout) && !comesAfter(stdout, waits)
	})
}

// isKilledAtOnce reports whether the function that starts a child always goes on to end it, with no wait in between.
func isKilledAtOnce(p *Pass, spawn call, flow *facts.Flow) bool {
	return slices.ContainsFunc(flow.Calls("kill"), func(kill Node) bool {
		ends := !kill.Arg(0).Exists() || slices.Contains([]string{"SIGTERM", "SIGKILL", "SIGINT"}, p.Text(facts.At(kill.Arg(0))))
		return ends && kill.Func() == spawn.Func() && facts.AlwaysFollows(kill, spawn.Node) &&
			!slices.ContainsFunc(p.AwaitsAfter(spawn.Node), func(await Node) bool { return await.Before(kill) })
	})
}

// comesAfter reports whether some code runs only once the child has ended, which is too late to keep it going.
func comesAfter(n Node, waits []call) bool {
	return slices.ContainsFunc(waits, func(wait call) bool {
		return wait.Subscribes() && facts.Written(wait.Arg(1)).Contains(n) ||
			wait.Parent().Kind() == syntax.Await && wait.Func() == n.Func() && facts.Dominates(wait.Parent(), n)
	})
}

// mayRead is false for the uses of a stream that leave its data where it is.
func mayRead(p *Pass, stream Node) bool {
	use := p.Call(facts.At(stream.MethodCall()))
	if use.Subscribes() && use.Parent().Kind() == syntax.Statement {
		return !slices.Contains([]string{"error", "end", "close"}, p.Event(use))
	}
	return !use.Is("*.setEncoding") || use.Parent().Kind() != syntax.Statement
}

// The fault is the site's child stopping on a full pipe for good, while the program waits for it.
var childPipeNotDrainedJudge = &evidence.Judge{
	Setups: []evidence.Setup{{Command: evidence.Chatty}},
	See: func(run *evidence.Run) *evidence.Sighting {
		for child := range run.Each(evidence.Is(evidence.Spawned, finding.Site)) {
			stuck := run.First(evidence.Is(evidence.PipeFull).Of(child.Subject)) != nil &&
				run.Never(evidence.Is(evidence.ChildOutput).Or(evidence.Is(evidence.ChildEnded)).Of(child.Subject))
			if wait := run.First(waitsForChild(child)); stuck && wait != nil {
				return run.Saw("the child filled its pipe and stopped, so the program waited for ever",
					evidence.Say(child.At, "the child fills its pipe, which nobody reads"), evidence.Say(wait.At, "'%s' never fires", wait.Name))
			}
		}
		return nil
	},
}

func waitsForChild(child *evidence.Event) evidence.Match {
	return evidence.Is(evidence.Subscribed).Of(child.Subject).And(func(e *evidence.Event) bool { return e.Name == "exit" || e.Name == "close" })
}
