package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

var listenerLeak = &Rule{
	ID:       "listener-leak",
	Summary:  "A listener is added to a long-lived emitter again and again, and never removed.",
	Severity: finding.Warning,
	Check:    checkListenerLeak,
	Judge:    listenerLeakJudge,
}

func checkListenerLeak(p *Pass) {
	for _, subscription := range p.CallsWhere(func(c call) bool { return c.Subscribes() && (c.Func().Kind() != syntax.Program || c.Loop().Exists()) }) {
		if subscription.Role == facts.SubscribeOnce && !isRare(p, subscription) || !subscription.Arg(1).Exists() {
			continue
		}
		if occasion, calls := repetitionOf(p, subscription); occasion != "" && !mayBeRemoved(p, subscription) {
			reportLeak(p, subscription, occasion, calls)
		}
	}
	for _, subscription := range lastingTargetListeners(p) {
		if occasion, calls := repetitionOf(p, subscription); occasion != "" {
			reportLeak(p, subscription, occasion, calls)
		}
	}
}

// isRare reports whether an event so seldom comes that `once` leaks too: it is among the process's last, or the failure
// of something that a promise waits for.
func isRare(p *Pass, subscription call) bool {
	const largestExecutor = 1000 // in nodes
	return subscription.Context != facts.NoContext || p.Event(subscription) == "error" && subscription.Func().Size() <= largestExecutor &&
		p.PromiseAround(subscription.Node).Exists() && !waitsToOpen(p, subscription)
}

// waitsToOpen reports whether a subscription's promise is for the opening of its emitter, which comes only once.
func waitsToOpen(p *Pass, subscription call) bool {
	return slices.ContainsFunc(slices.Collect(subscription.Func().Own(syntax.Call)), func(n Node) bool {
		sibling := p.Call(facts.At(n))
		return sibling.Subscribes() && slices.Contains(openings, p.Event(sibling)) && mayBeSame(p, sibling.Subject(), subscription.Subject())
	})
}

// repetitionOf says on what occasion a subscription to one emitter is made again, if it is, and through which calls.
func repetitionOf(p *Pass, subscription call) (occasion string, calls related) {
	if leakingLoop(p, subscription).Exists() {
		return "round of a loop", nil
	}
	route := p.RepeatedRoute(subscription.Node, func(runsOnce func(Node) bool) *facts.Route { return leakingRoute(p, subscription, runsOnce) })
	if route == nil {
		return "", nil
	}
	occasion, context := "event", p.ContextOf(route.Link)
	if context != facts.NoContext {
		occasion = "run of " + handlerName(context)
	} else if isRestart(p, route, subscription.Node) {
		occasion = "restart after " + eventName(route.Arg(0))
	}
	return occasion, chain(route, context)
}

func reportLeak(p *Pass, subscription call, occasion string, calls related) {
	p.Report(subscription.Node, report{
		Message: fmt.Sprintf("%s gains another %s listener on every %s, and none is removed", emitter(subscription.Receiver()), eventName(subscription.Arg(0)), occasion),
		Chain:   calls,
		Why:     "the emitter outlives each of these runs, so its listeners pile up, hold their memory and all run on every event",
		Help:    "remove the listener when its work is over, or add it once, outside",
	}, site(subscription.Node))
}

// maxLinks is how many edges of the call graph are searched for a handler.
const maxLinks = 48

// maxLeakDistance is how far from a subscription its handler may be, along a route with conditions.
const maxLeakDistance = 8

func leakingRoute(p *Pass, subscription call, runsOnce func(Node) bool) *facts.Route {
	if made := p.Value(subscription.Subject()); made.Exists() && !made.Part &&
		made.Func() == subscription.Func() && made.Is(syntax.Call, syntax.New) {
		return nil
	}
	tried, seen := 0, 0
	for route := range p.Routes(subscription.Node, func(route *facts.Route) facts.Choice {
		switch seen++; {
		case seen > maxLinks, runsOnce(route.Onward(subscription.Node)), countsListeners(p, route.Onward(subscription.Node)):
			return facts.Ignore
		case route.IsDoubtful(subscription.Node, maxLeakDistance), route.Queue == facts.Timer && isLastTick(p, route, subscription.Node),
			p.IsLifecycleCommand(route, subscription.Node), route.Context == facts.NoContext && picksOne(p, route, subscription.Node),
			p.IsSwitchedOff(route, subscription.Node), isStepOfTest(p, route.Call):
			return facts.Ignore
		case p.Recurs(route.Link), isRestart(p, route, subscription.Node):
			return facts.Accept
		case route.Context != facts.NoContext || route.Subscribes() && !comesOnceForEach(p, route.Call):
			return facts.Ignore
		}
		return facts.Follow
	}) {
		root, inner := p.Frames(route)
		if isLongLived(p, expr{Node: subscription.Receiver(), Frame: inner}, root, route) {
			return route
		}
		if tried++; tried == maxRoutes {
			break
		}
	}
	return nil
}

// isStepOfTest reports whether a test's code listens to a package's emitter, for an event that is not known to keep coming.
func isStepOfTest(p *Pass, listener call) bool {
	if !listener.Subscribes() || listener.Context != facts.NoContext || facts.KeepsComing(p.Event(listener)) {
		return false
	}
	emitter := p.Value(listener.Subject())
	return emitter.Kind == facts.External && emitter.Name != "EventEmitter" && isTestCode(p, listener.Node)
}

// comesOnceForEach reports whether a listener runs once for each emitter that its function makes or is handed by a server:
// at its opening or its end, or by `once`.
func comesOnceForEach(p *Pass, listener call) bool {
	event, emitter := p.Event(listener), p.Value(listener.Subject())
	isOnce := slices.Contains(openings, event) || slices.Contains(endings, event) || listener.Role == facts.SubscribeOnce && event != "error"
	return isOnce && (emitter.Func() == listener.Func() || emitter.Name == "Request")
}

// isRestart reports whether a listener for the end of a connection or a child starts it anew, and so will run again,
// and whether every start gets to n.
func isRestart(p *Pass, route *facts.Route, n Node) bool {
	if !route.Subscribes() || !slices.Contains([]string{"close", "end", "exit", "disconnect"}, p.Event(route.Call)) {
		return false
	}
	calls := route.Calls(n)
	start := slices.IndexFunc(calls, func(c Node) bool { return c.Func() == route.Node.Func() || reconnects(p, c.Func(), route.Call) })
	return start >= 0 && !slices.ContainsFunc(calls[start:], facts.IsConditional)
}

// reconnects reports whether a function connects the very socket that a lasting listener is on.
func reconnects(p *Pass, fn Node, listener call) bool {
	return listener.Role == facts.Subscribe && slices.ContainsFunc(slices.Collect(fn.Own(syntax.Call)), func(c Node) bool {
		return c.Method() == "connect" && p.Same(facts.At(c.Receiver()), listener.Subject())
	})
}

// picksOne reports whether a listener gets to n only for the event whose argument equals some variable.
func picksOne(p *Pass, route *facts.Route, n Node) bool {
	return route.Subscribes() && slices.ContainsFunc(p.GuardsWithin(facts.At(route.Onward(n)), Node{}), func(guard facts.Guard) bool {
		return guard.Holds && guard.Op() == "===" && guard.Child(1).Kind() == syntax.Ident && facts.Mentions(guard.Child(0), route.Func.Child(0).Symbol())
	})
}

// countsListeners reports whether a look at the listeners that are there guards some code.
func countsListeners(p *Pass, n Node) bool {
	return slices.ContainsFunc(p.GuardsWithin(facts.At(n), Node{}), func(guard facts.Guard) bool {
		return !guard.Inexact && looksAtListeners(p, facts.Original(p.SpelledOut(guard).Plain().Expr))
	})
}

func looksAtListeners(p *Pass, test expr) bool {
	for n := range test.Own(syntax.Call) {
		if (n.Method() == "includes" || n.Method() == "indexOf") && isMadeEachTime(n.Arg(0)) {
			return false // a new function is never among them
		}
		if name := p.Value(test.With(n.Callee())).Name; strings.HasSuffix(name, ".getEventListeners") || strings.HasSuffix(name, ".listenerCount") {
			return true
		}
	}
	return facts.NamesProperty(test.Node, "listeners", "rawListeners", "listenerCount", "eventNames")
}

func isLongLived(p *Pass, emitter expr, root *facts.Frame, route *facts.Route) bool {
	for emitter.Method() != "" && p.Call(emitter).Subscribes() {
		emitter.Node = emitter.Receiver()
	}
	if name := facts.Original(emitter).Name(); route.Context == facts.Request && (name == "socket" || name == "connection") {
		// With keep-alive, one socket carries many requests.
		if anchor := p.Anchor(emitter); facts.Param(anchor.Node).Parent() == root.Func && anchor.Node != facts.Original(emitter).Node {
			return !neverEnds(p, root.Func.Child(1), maxStreamHelpers)
		}
	}
	if v := p.Value(emitter); route.Context == facts.Request && v.Name == "Request.socket" && v.Parent() == root.Func {
		return !neverEnds(p, root.Func.Child(1), maxStreamHelpers)
	}
	if list := facts.ListBehind(emitter.Node); list.Exists() {
		return staysListed(p, emitter, list) && p.Outlives(emitter.With(list), root) && !isCallersOwn(p.Anchor(emitter.With(list)), route)
	}
	return p.Outlives(emitter, root) && !isCallersOwn(p.Anchor(emitter), route) && !mayBeAnother(p, emitter)
}

// staysListed reports whether a loop takes every emitter of a collection as it is, and leaves it there for the next time.
// Only an emitter's own end may take it out.
func staysListed(p *Pass, emitter expr, list Node) bool {
	loop := emitter.Symbol().Decl().Parent()
	isEnded := func(use Node) bool { return slices.Contains(enders, use.MethodCall().Method()) }
	if !p.IsCollection(emitter.With(list)) && !p.IsPool(list) || list.MethodCall().Method() == "splice" || list.MethodCall().Method() == "filter" ||
		len(p.GuardsWithin(emitter, loop)) > 0 || slices.ContainsFunc(slices.Collect(emitter.Symbol().Reads()), isEnded) {
		return false
	}
	return !slices.ContainsFunc(p.Writers(p.Object(emitter.With(list))), func(write step) bool {
		remover := p.Call(facts.At(facts.GivenTo(write.Func())))
		isRemoval := write.Change == facts.Drain || write.Change == facts.Replace && write.Method() != "set" && facts.ClassOf(write.Func()) == write.Func()
		return isRemoval && (!remover.Subscribes() || !slices.Contains(endings, p.Event(remover)))
	})
}

// mayBeAnother reports whether an emitter is picked by a key, or is kept where some function puts new ones.
func mayBeAnother(p *Pass, emitter expr) bool {
	place := p.Place(facts.Original(emitter))
	return place.Keyed() || place.Exists() && slices.ContainsFunc(p.Writers(place), func(write step) bool {
		return write.Change == facts.Replace && len(write.Place.Path) <= len(place.Path) && facts.ClassOf(write.Func()) == write.Func() &&
			write.Func().Kind() != syntax.Program
	})
}

// maxStreamHelpers is how many helpers deep a response is followed.
const maxStreamHelpers = 2

// neverEnds reports whether a handler streams its response and leaves it open, so that no request follows on the socket.
// It may leave that to helpers, to some depth.
func neverEnds(p *Pass, response Node, depth int) bool {
	var write Node
	for use := range response.Symbol().Reads() {
		switch c := use.MethodCall(); {
		case c.Method() == "write":
			write = facts.Outermost(c, response.Func())
		case depth > 0 && use.PassedTo().Exists() && neverEnds(p, p.TakenAs(use).Decl(), depth-1):
			write = facts.Outermost(use.PassedTo(), response.Func())
		case (c.Method() == "end" || use.PassedTo().Exists()) && (use.Func() != response.Func() || facts.Reaches(write, use)):
			return false
		}
	}
	return write.Exists()
}

// isCallersOwn reports whether an emitter belongs to one call of a function that passes a callback away, to a
// handler elsewhere. Each run of that handler may well call back for another such call.
func isCallersOwn(emitter expr, route *facts.Route) bool {
	owner := emitter.Func()
	if emitter.Kind() == syntax.Ident {
		owner = emitter.Symbol().Decl().Func()
	}
	if owner.Kind() != syntax.Function || owner.Contains(route.Node) {
		return false
	}
	for route = route.Inner; route != nil; route = route.Inner {
		if route.Direct && route.Func.PassedTo().Exists() && owner.Contains(route.Func) {
			return true
		}
	}
	return false
}

// The fault is listeners from the site piling up on one emitter, added one event or input at a
// time, and still there when every input has been answered or has hung up.
var listenerLeakJudge = &evidence.Judge{
	Setups: []evidence.Setup{{Bursts: []int{1, 1, 1, 1, 1, 1}}},
	See: func(run *evidence.Run) *evidence.Sighting {
		const leastKept = 3
		for kept := range run.Each(evidence.Is(evidence.Kept, finding.Site)) {
			if kept.Count >= leastKept && len(run.Unanswered(kept)) == 0 {
				return run.Saw(fmt.Sprintf("%d listeners for %s had piled up on one emitter, and none was removed", kept.Count, kept.Value.Text),
					evidence.Say(kept.At, "adds a %s listener each time; %d remain at the end", kept.Value.Text, kept.Count))
			}
		}
		return nil
	},
}
