package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/trace"
)

var detachedChildAttached = &Rule{
	ID:       "detached-child-attached",
	Summary:  "A detached child still keeps its parent from exiting.",
	Severity: finding.Warning,
	Check:    checkDetachedChildAttached,
	Judge:    detachedChildAttachedJudge,
}

func checkDetachedChildAttached(p *Pass) {
	for _, spawn := range p.CallsWhere(func(c call) bool { return c.Role == facts.Spawn }) {
		child := p.Child(spawn)
		if !child.Detached {
			continue
		}
		flow := p.Flow(spawn.Node)
		if isSupervised(p, flow) || isEndedForIt(p, child, flow) || p.LeadsToExit(spawn.Node) || p.ExitsSoonAfter(spawn.Node) || p.CallersExit(spawn.Func()) {
			continue
		}
		found := report{Why: "`detached` only gives the child its own process group; the parent still waits for its handle, its pipes and its IPC channel"}
		switch unrefs := isUnreffed(p, flow); {
		case !unrefs && flow.Escapes:
			continue
		case child.Stdout && !isLetGo(flow, "stdout"), child.Stderr && !isLetGo(flow, "stderr"):
			found.Message, found.Help = "its output is piped to the parent", "set `stdio` to 'ignore', or to files"
		case child.IPC && len(flow.Calls("disconnect")) == 0 && !isLetGo(flow, "channel") && !childDisconnects(p):
			found.Message, found.Help = "its IPC channel stays open", "call `disconnect` on the child, or spawn it without a channel"
		case !unrefs:
			found.Message, found.Help = "nothing calls `unref` on it", "call `unref` on the child"
			if !child.IPC {
				found.Fix = callAfter(spawn.Node, ".unref()", false)
			}
		default:
			continue
		}
		found.Message = "the parent cannot exit while this detached child runs: " + found.Message
		p.Report(spawn.Node, found, site(spawn.Node))
	}
}

// isSupervised reports whether the parent means to stay: it waits for the child or kills it, and after
// an `unref` still takes its output.
func isSupervised(p *Pass, child *facts.Flow) bool {
	waits, kills, unrefs := len(p.Subscriptions(child, "exit", "close")) > 0, len(child.Calls("kill")) > 0, len(child.Calls("unref")) > 0
	return waits && (kills || len(child.Reads("stdout")) > 0) || !unrefs && (waits || kills) ||
		slices.ContainsFunc(child.Reads("pid"), func(pid Node) bool {
			return slices.ContainsFunc(p.Flow(pid).Uses, func(use Node) bool { return use.Parent().Op() == "-" })
		})
}

// isEndedForIt reports whether a child that is not unref'd is killed by its own options, or by being disposed of.
func isEndedForIt(p *Pass, child facts.Child, flow *facts.Flow) bool {
	timeout, _ := p.Option(child.Options, "timeout")
	signal, _ := p.Option(child.Options, "signal")
	ms, isFixed := p.Number(timeout)
	return len(flow.Calls("unref")) == 0 && (timeout.Exists() && (!isFixed || ms > 0) || signal.Exists() ||
		slices.ContainsFunc(flow.Uses, isDisposedOf))
}

// isUnreffed reports whether `unref` is called on a child before it has ended or failed, or is its 'spawn' listener.
func isUnreffed(p *Pass, child *facts.Flow) bool {
	ends := p.Subscriptions(child, "error", "exit", "close")
	isInTime := func(unref Node) bool { return !comesAfter(unref, ends) }
	return slices.ContainsFunc(child.Calls("unref"), isInTime) || slices.ContainsFunc(p.Subscriptions(child, "spawn"), func(c call) bool {
		return slices.Contains(child.Reads("unref"), c.Arg(1))
	})
}

// isLetGo reports whether one of a child's streams is closed or unref'd, itself or in a loop over several.
func isLetGo(child *facts.Flow, stream string) bool {
	isReleased := func(use Node) bool {
		return use.MethodCall().Method() == "destroy" || use.MethodCall().Method() == "unref"
	}
	releasesEach := func(list Node) bool {
		var item Node
		if loop := list.Parent(); loop.Kind() == syntax.ForEach {
			item = loop.Child(1)
		} else if each := list.MethodCall(); each.Method() == "forEach" {
			item = facts.Written(each.Arg(0)).Child(0)
		}
		return slices.ContainsFunc(slices.Collect(item.Symbol().Reads()), isReleased)
	}
	return stream != "channel" && slices.ContainsFunc(child.Reads("stdio"), releasesEach) ||
		slices.ContainsFunc(usesOfStream(child, stream), func(read Node) bool { return isReleased(read) || releasesEach(read.Parent()) })
}

// childDisconnects reports whether this file, which may be the child's script too, closes the channel from that side.
func childDisconnects(p *Pass) bool {
	return slices.ContainsFunc(p.MethodCalls("disconnect"), func(n Node) bool { return p.Value(facts.At(n.Receiver())).Name == "process" })
}

// The fault is the parent being kept alive by nothing but the site's daemon, which it is not waiting for.
var detachedChildAttachedJudge = &evidence.Judge{
	Setups: []evidence.Setup{{Command: evidence.Daemon}},
	See: func(run *evidence.Run) *evidence.Sighting {
		spawned := evidence.Is(evidence.Spawned, finding.Site)
		onlyTheirHandles := len(run.Waiting) > 0 && !slices.ContainsFunc(run.Waiting, func(w *evidence.Waiter) bool { return run.Never(spawned.Of(w.Owner)) })
		isLetGo := !slices.ContainsFunc(run.Waiting, func(w *evidence.Waiter) bool { return w.API == "child process" })
		for child := range run.Each(spawned) {
			if run.Order.End == trace.Running && child.Name == "detached" && onlyTheirHandles && (isLetGo || run.Never(waitsForChild(child))) {
				return run.Saw("the parent had nothing left to do, but could not exit",
					evidence.Say(child.At, "starts the daemon"), evidence.Say(child.At, "the %s keeps the parent alive", run.Waiting[0].API))
			}
			if idle := idleUntilEnd(run, child); idle >= noticeableIdleMs && child.Name == "detached" && run.Never(waitsForChild(child)) {
				return run.Saw(fmt.Sprintf("the parent had nothing left to do, but could not exit for %s, until the child did", evidence.Duration(idle)),
					evidence.Say(child.At, "starts the daemon"), evidence.Say(child.At, "the child ends %s after the parent's last work", evidence.Duration(idle)))
			}
		}
		return nil
	},
}

// noticeableIdleMs is well above the time that a child takes to start.
const noticeableIdleMs = 200

// idleUntilEnd is how long a parent that ended with its child had then been doing nothing but wait for it.
func idleUntilEnd(run *evidence.Run, child *evidence.Event) float64 {
	ended := run.First(evidence.Is(evidence.ChildEnded).Of(child.Subject))
	if run.Order.End != trace.Exit || run.Truncated || ended == nil {
		return 0
	}
	isOwnWork := evidence.Is(evidence.Ran).And(func(e *evidence.Event) bool { return e.Place.File != "" && e.Place != child.Place })
	last := cmp.Or(run.Last(isOwnWork.Or(isResult).After(child)), child)
	return ended.TimeMs - last.TimeMs
}
