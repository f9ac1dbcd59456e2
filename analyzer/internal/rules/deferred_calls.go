package rules

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Calls that overlap although each is made from a callback, as in a handler's `req.on('end', …)`.

// pastCallbacks makes a choice of concurrent routes go on past a callback that runs once for each call that hands it over.
// A timer is left out, as it is the usual way to merge calls or to space them out.
func pastCallbacks(choose func(*facts.Route) facts.Choice) func(*facts.Route) facts.Choice {
	return func(route *facts.Route) facts.Choice {
		choice := choose(route)
		if choice == facts.Ignore && route.Known() && route.Context == facts.NoContext && route.Queue != facts.Sync && route.Queue != facts.Timer &&
			!route.Is("*.catch") && route.Arg(0).Name() != "error" {
			return facts.Follow
		}
		return choice
	}
}

// handoff is a step by which one part of a route leaves the rest to a callback.
type handoff struct {
	run  *facts.Run
	step step
}

// lastPart gives the run of a route's innermost callback, or of its root, and the handoffs that lead there.
// The run is nil if one of them is out of sight.
func lastPart(p *Pass, route *facts.Route) (run *facts.Run, handoffs []handoff) {
	frames := p.FramesAlong(route)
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
	if excludesCalls(p, h.run, h.step, stale.write, root) || takesLock(p, h.run, h.step) {
		return true
	}
	if h.step.Call.Subscribes() {
		return !isEndOfOwn(p, h.step.Call, root)
	}
	if h.step.Call.Role != facts.Then || dropsPromise(stale.pause) {
		return false
	}
	promise := facts.Original(h.step.Call.Subject())
	return slices.ContainsFunc(h.run.Inside(promise, facts.Invoke), func(s step) bool { return s.Call.Opaque() && isNamedLock(s.Node) }) ||
		slices.ContainsFunc(h.run.Sources(h.step.Call.Subject()), func(read step) bool {
			return !read.Place.OwnedBy(root) && slices.ContainsFunc(h.run.Around(h.step), func(s step) bool {
				return s.Does == facts.Write && s.Place.Overlaps(read.Place) && !isSetOnce(p, s)
			})
		}) || p.Wait(promise).Kind == facts.Unseen && !p.Call(promise).Opaque()
}

// dropsPromise reports whether a callback starts the work that pauses in a statement of its own, so that nothing can wait for it.
func dropsPromise(pause step) bool {
	return pause.Fork != nil && pause.Fork.Call.Parent().Kind() == syntax.Statement && facts.GivenTo(pause.Fork.Call.Func()).Method() == "then"
}

// isEndOfOwn reports whether a subscription is to the end of something that belongs to one call, such as its request.
func isEndOfOwn(p *Pass, subscription call, root *facts.Frame) bool {
	return slices.Contains([]string{"end", "finish", "close", "exit"}, p.Event(subscription)) && !p.Outlives(subscription.Subject(), root)
}
