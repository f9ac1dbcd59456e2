package rules

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Calls that overlap although each is made from a callback, as in a handler's `req.on('end', …)`.

// pastCallbacks makes a choice of concurrent routes go on past a callback that runs once for each call that hands it over.
func pastCallbacks(p *Pass, choose func(*facts.Route) facts.Choice) func(*facts.Route) facts.Choice {
	return func(route *facts.Route) facts.Choice {
		choice := choose(route)
		if choice == facts.Ignore && p.ContextOf(route.Link) == facts.NoContext && followsEachCall(p, route.Link) {
			return facts.Follow
		}
		return choice
	}
}

// followsEachCall is false for a callback that only hears of failures, for a timer that may be cancelled or that spaces
// calls out, and for one that a package gets, unless it takes an error and a result.
func followsEachCall(p *Pass, link facts.Link) bool {
	switch {
	case link.Opaque():
		return link.Exists() && link.Func == link.Last() && isErrorFirst(link.Func) && !isNamedLock(link.Node)
	case link.Queue == facts.Timer:
		_, isFixed := p.Delay(link.Call)
		return isFixed && link.Parent().Kind() == syntax.Statement && !facts.OnFailure(link.Node)
	}
	return link.Queue != facts.Sync && !link.Is("*.catch") && (!link.Subscribes() || slices.Contains(endings, p.Event(link.Call)))
}

// isErrorFirst reports whether a function has a second parameter, and begins with a branch for when the first is set.
func isErrorFirst(fn Node) bool {
	first := fn.Body().Child(0)
	return fn.Child(1).Has(syntax.Target) && first.Kind() == syntax.If && facts.Param(first.Test()) == fn.Child(0)
}

// endings are the events with which a request, a stream or a child is over.
var endings = []string{"end", "finish", "close", "exit"}

// handoff is a step by which one part of a route leaves the rest to a callback.
type handoff struct {
	run  *facts.Run
	step step
}

// lastPart gives the run of a route's innermost callback, or of its root, and the handoffs that lead there.
// The run is nil if one of them is out of sight.
func lastPart(p *Pass, route *facts.Route, frames []*facts.Frame) (run *facts.Run, handoffs []handoff) {
	run = p.Run(frames[0])
	for _, frame := range frames[1:] {
		if route = route.Inner; route.Inline() {
			continue
		}
		steps := run.Invocations(route.Node)
		if len(steps) == 0 {
			return nil, nil
		}
		handoffs = append(handoffs, handoff{run, steps[0]})
		run = p.Run(p.CallBack(facts.Value{Expr: facts.At(frame.Func)}, steps[0].Call))
	}
	return run, handoffs
}

// takesTurns reports whether the callbacks of a handoff may be kept apart: by a claim, a lock or a chain of promises.
func (h handoff) takesTurns(p *Pass, stale staleWrite, root *facts.Frame) bool {
	if excludesCalls(p, h.run, h.step, stale.write, root) || takesLock(p, h.run, h.step, h.step) {
		return true
	}
	if h.step.Call.Subscribes() {
		return p.Outlives(h.step.Call.Subject(), root) // which may end only once for all calls
	}
	if h.step.Call.Role != facts.Then || dropsPromise(stale.pause) {
		return false
	}
	promise := facts.Original(h.step.Call.Subject())
	if promise.Kind() == syntax.Ident || facts.Param(h.step.Receiver()).Exists() {
		return true // a parameter, or a variable that changes, may hold the promise of the call before
	}
	return slices.ContainsFunc(h.run.Inside(promise, facts.Invoke), func(s step) bool { return s.Call.Opaque() && isNamedLock(s.Node) }) ||
		slices.ContainsFunc(h.run.Sources(h.step.Call.Subject()), func(read step) bool {
			return !read.Place.OwnedBy(root) && slices.ContainsFunc(h.run.Around(h.step), func(s step) bool {
				return s.Does == facts.Write && s.Place.Overlaps(read.Place) && !isSetOnce(p, s)
			})
		}) || h.run.Partial && len(p.Call(promise).Funcs) > 0
}

// dropsPromise reports whether a callback starts the work that pauses in a statement of its own, so that nothing can wait for it.
func dropsPromise(pause step) bool {
	return pause.Fork != nil && pause.Fork.Call.Parent().Kind() == syntax.Statement && facts.GivenTo(pause.Fork.Call.Func()).Method() == "then"
}
