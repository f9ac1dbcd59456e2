package facts

import (
	"regexp"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// streamEvents keep coming, whoever emits them.
var streamEvents = []string{"data", "line", "change", "readable", "reconnect"}

// KeepsComing reports whether an event is one of streamEvents.
func KeepsComing(event string) bool { return slices.Contains(streamEvents, event) }

// watchers call back at every change.
var watchers = []string{"fs.watch", "fs.watchFile"}

// lastEvents come once in an emitter's life, or mark its end.
var lastEvents = strings.Fields("close end exit error finish listening ready open spawn online response socket " +
	"upgrade disconnect timeout abort aborted destroy done start secureConnect")

// sessionEvents are those of lastEvents that a program's own bus may emit again after a break.
var sessionEvents = strings.Fields("ready open online start done")

// Recurs reports whether a link runs its function again and again: a handler, an interval, or a
// listener for an event that keeps coming.
func (f *Facts) Recurs(link Link) bool {
	if link.Context == Worker {
		return link.Role == Subscribe
	}
	if link.Kind() == syntax.Call && link.Opaque() {
		return slices.Contains(watchers, f.Value(link.With(link.Callee())).Name)
	}
	if link.Context != NoContext || link.Role != Subscribe {
		return f.ContextOf(link).Repeats()
	}
	event, emitter := f.Event(link.Call), f.Value(link.Subject())
	switch {
	case KeepsComing(event):
		return true
	case slices.Contains(sessionEvents, event) && emitter.Name == "EventEmitter" && IsTop(emitter.Func()):
		return f.isEmittedOften(link.Call, event)
	case event == "" || slices.Contains(lastEvents, event) || f.FiresOf(emitter, event) != Unstated:
		return false
	case event == "connect" && strings.HasPrefix(emitter.Name, "net."):
		return false // unlike a package's client, a socket does not reconnect by itself
	case emitter.Kind == External && emitter.Name != "EventEmitter":
		return true
	}
	return f.isEmittedOften(link.Call, event)
}

// isEmittedOften reports whether the project emits an event in a loop, twice in a row, or from a handler.
func (f *Facts) isEmittedOften(subscription Call, event string) bool {
	emitters := map[Node]bool{}
	for _, emit := range f.Emits(subscription.Subject(), event) {
		often := emitters[emit.Func()] || emit.Loop().Exists() || f.FirstRoute(emit.Node, func(route *Route) Choice {
			if route.Context.Repeats() || route.Role == Iterate || route.Loop().Exists() || route.Direct && f.overlaps(route.Link) {
				return Accept
			}
			return Follow
		}) != nil
		if emitters[emit.Func()] = true; often {
			return true
		}
	}
	return false
}

var (
	lifecycle = regexp.MustCompile(`(?i)init|config|setup|start|load|ready|shutdown|stop`)
	transfer  = regexp.MustCompile(`(?i)(up|down|pay)load`)
)

// IsLifecycleCommand reports whether a route's handler gets to n only for a message that sets a child process
// or a worker up or ends it, and so comes once.
func (f *Facts) IsLifecycleCommand(route *Route, n Node) bool {
	if route.Context != Message && route.Context != Worker || !route.Subscribes() {
		return false
	}
	sender := f.Value(route.Subject())
	if route.Context == Message && sender.Kind != Unknown && sender.Kind != Computed && sender.Name != "process" {
		return false
	}
	if sender.Name == "process" && startsServer(route, n) {
		return true
	}
	for ; route != nil; route = route.Inner {
		if slices.ContainsFunc(f.GuardsWithin(At(route.Onward(n)), Node{}), picksLifecycle) {
			return true
		}
		if route.Inner != nil && !handsOnMessage(route) {
			break
		}
	}
	return false
}

// picksLifecycle reports whether a guard is a case for such a command, or compares a part of the message with one.
func picksLifecycle(guard Guard) bool {
	label := guard.Clause.Child(0)
	if test := guard.Plain(); IsEquality(test.Node) && test.Holds == (test.Op()[0] == '=') && !guard.Inexact &&
		rootOf(test.With(test.Child(0))).Symbol().Decl().Func() == test.Func() {
		label = test.Child(1)
	}
	return lifecycle.MatchString(label.Name()) && !transfer.MatchString(label.Name())
}

// handsOnMessage reports whether a route's outermost function gives its first parameter to the next one.
func handsOnMessage(route *Route) bool {
	message := route.Func.Child(0).Symbol()
	return route.Inner.Direct && message.Decl().Exists() && route.Inner.Arg(0).Symbol() == message
}

// Concurrently chooses the routes on which a call can start while another is still waiting.
func (f *Facts) Concurrently() func(*Route) Choice {
	var started []Call // the calls on the way that nothing waits for at once
	return func(route *Route) Choice {
		switch {
		case route.Context == Interval && route.Is("timers.setInterval"), route.Is("timers.setTimeout"):
			return Ignore // interval-overlap judges the one, and the other waits for itself
		case f.Recurs(route.Link), route.Is("*.map", "*.flatMap", "*.forEach", "Array.from"), route.Direct && f.overlaps(route.Link):
			return Accept
		case !route.Inline():
			return Ignore
		case route.Direct && !Consumer(route.Node).Is(syntax.Await, syntax.Return):
			if slices.ContainsFunc(started, func(other Call) bool { return f.startsBefore(other, route.Call) || f.startsBefore(route.Call, other) }) {
				return Accept
			}
			started = append(started, route.Call)
		}
		return Follow
	}
}

// startsBefore reports whether one call is followed by another, on the same object, with no await between.
func (f *Facts) startsBefore(a, b Call) bool {
	return a.Func() == b.Func() && Reaches(a.Node, b.Node) &&
		slices.Equal(f.awaitsBefore(a.Node), f.awaitsBefore(b.Node)) &&
		(!a.Receiver().Exists() || f.Same(a.Subject(), b.Subject()))
}

// overlaps reports whether a call is not awaited, and is made in a loop or beside another of the same function.
func (f *Facts) overlaps(link Link) bool {
	if Consumer(link.Node).Is(syntax.Await, syntax.Return, syntax.Yield) {
		return false
	}
	return link.Loop().Exists() && f.outrunsCall(link.Loop(), link.Node) || slices.ContainsFunc(f.Links(link.Func), func(other Link) bool {
		return other.Direct && f.startsBefore(link.Call, other.Call)
	})
}

// outrunsCall reports whether a loop starts its next round with a call's promise still open: it does not wait at all, or
// goes through all of a list, lets go of that promise and waits only for other work.
func (f *Facts) outrunsCall(loop, call Node) bool {
	if !Suspends(loop) {
		return true
	}
	if loop.Kind() != syntax.ForEach || f.Call(Original(At(loop.Child(0)))).Queue == Timer || IsConditional(call) || Yields(loop) || len(Exits(loop)) > 0 {
		return false
	}
	awaits := slices.Collect(loop.Body().Awaits())
	return len(awaits) == 0 || isLetGoIn(loop, call) && each(awaits, f.awaitsWork)
}

// isLetGoIn reports whether a loop drops a promise, or pushes it on to a list for which it has no other use.
func isLetGoIn(loop, promise Node) bool {
	push := Consumer(promise)
	list := push.Receiver().Symbol()
	return promise.Parent().Kind() == syntax.Statement || push.Method() == "push" && list.Decl().Exists() &&
		!slices.ContainsFunc(slices.Collect(list.Reads()), func(use Node) bool { return loop.Contains(use) && use != push.Receiver() })
}

// awaitsWork reports whether an await is of I/O, or of a package's method, and so is no sleep and no wait for a signal.
func (f *Facts) awaitsWork(await Node) bool {
	work := f.Call(At(await.Child(0)))
	return work.Queue == IO || work.Method() != "" && work.Opaque() && work.Arg(0).Exists() && work.Arg(0).Kind() != syntax.Number
}

// startsServer reports whether a route always passes a call of `listen` on its way to n.
func startsServer(route *Route, n Node) bool {
	for ; route != nil; route = route.Inner {
		for call := range route.Func.Own(syntax.Call) {
			if call.Method() == "listen" && Dominates(call, route.Onward(n)) {
				return true
			}
		}
	}
	return false
}
