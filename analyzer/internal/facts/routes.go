package facts

import (
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Route is a way in which a piece of code comes to run: a chain of links, outermost first.
type Route struct {
	Link
	Inner *Route // the link through which Func reaches the code; nil if Func holds it
}

// Choice is what a search does at a link.
type Choice uint8

// The choices.
const (
	Ignore Choice = iota
	Follow        // go on to what runs the link's call
	Accept        // the route is complete
)

// Routes searches outwards from a node, nearest first, and lists the routes that choose accepts.
func (f *Facts) Routes(n Node, choose func(*Route) Choice) iter.Seq[*Route] {
	return func(yield func(*Route) bool) {
		type entry struct {
			fn      Node
			inner   *Route
			pending *handover
		}
		queue, seen := []entry{{fn: n.Func()}}, map[Node]bool{n.Func(): true}
		for ; len(queue) > 0; queue = queue[1:] {
			for link, pending := range f.onward(queue[0].fn, queue[0].pending) {
				route := &Route{link, queue[0].inner}
				choice := choose(route)
				if choice == Accept && !yield(route) {
					return
				}
				if caller := link.Node.Func(); choice == Follow && caller.Exists() && !seen[caller] {
					seen[caller] = true
					queue = append(queue, entry{caller, route, pending})
				}
			}
		}
	}
}

// FirstRoute is the nearest route that choose accepts, or nil.
func (f *Facts) FirstRoute(n Node, choose func(*Route) Choice) *Route {
	for route := range f.Routes(n, choose) {
		return route
	}
	return nil
}

// Onward is the node in the route's outermost function that leads on to the code at its end.
func (r *Route) Onward(end Node) Node {
	if r.Inner == nil {
		return end
	}
	return r.Inner.Node
}

// Frames are the invocations of a route's outermost and innermost functions.
func (f *Facts) Frames(route *Route) (outermost, innermost *Frame) {
	outermost = f.enterLink(route.Link, nil)
	innermost = outermost
	for route = route.Inner; route != nil; route = route.Inner {
		innermost = f.enterLink(route.Link, innermost)
	}
	return outermost, innermost
}

// ContextOf is a link's context. A timeout that its own callback sets again counts as an
// interval, unless that is a retry, which ends by itself.
func (f *Facts) ContextOf(link Link) Context {
	if !link.Is("timers.setTimeout") {
		return link.Context
	}
	if _, known := f.repeating[link.Node]; !known {
		cycle := f.Cycle(link.Call, AnyQueue)
		_, hold := f.RepeatCycle(cycle)
		f.repeating[link.Node] = len(cycle) > 0 && hold.Lasts == Forever
	}
	if f.repeating[link.Node] {
		return Interval
	}
	return NoContext
}

// maxHosts bounds the callers in which a rule looks for the other party to a race.
const maxHosts = 12

// Hosts lists the function that holds n, and then the nearest ones that run it synchronously.
func (f *Facts) Hosts(n Node) []Node {
	hosts := []Node{n.Func()}
	for i := 0; i < len(hosts) && len(hosts) < maxHosts; i++ {
		for _, link := range f.Links(hosts[i]) {
			if host := link.Node.Func(); link.Inline() && len(hosts) < maxHosts && !slices.Contains(hosts, host) {
				hosts = append(hosts, host)
			}
		}
	}
	return hosts
}

// Turn says where in a turn of the event loop some code runs.
type Turn struct {
	Queue     Queue // of the macrotask: Timer, Immediate, IO or Listener, or Sync if Context says
	Context   Context
	Microtask bool // the code runs while the microtask queue drains
	At        Node // what makes it a microtask, if anything but being an ES module's top level does
}

// maxTurnFuncs bounds the search for the turns of one node.
const maxTurnFuncs = 40

// Turns lists the ways in which n can come to run.
func (f *Facts) Turns(n Node) []Turn {
	s := turnSearch{Facts: f, seen: map[Node]bool{}}
	s.visit(n, search{})
	return s.turns
}

type turnSearch struct {
	*Facts
	seen  map[Node]bool
	turns []Turn
}

// search is how far one path outwards has come.
type search struct {
	Turn
	settled bool // a tick or microtask has been passed, which decides Microtask
	pending *handover
}

// visit goes outwards to the macrotask.
func (s *turnSearch) visit(n Node, at search) {
	for _, await := range slices.Backward(s.awaitsBefore(n)) {
		if !at.settled {
			at.Microtask, at.At, at.settled = true, await, true
		}
		if s.resumes(s.Awaited(At(await)), at.Turn) {
			return
		}
	}
	fn := n.Func()
	if s.seen[fn] || len(s.seen) > maxTurnFuncs {
		return
	}
	s.seen[fn] = true
	for link, pending := range s.onward(fn, at.pending) {
		s.cross(link, search{at.Turn, at.settled, pending})
	}
}

func (s *turnSearch) cross(link Link, at search) {
	switch {
	case link.Inline():
		s.visit(link.Node, at)
	case link.Queue == Tick || link.Queue == Microtask:
		if !at.settled && link.Queue == Microtask {
			at.Microtask, at.At = true, link.Node
		}
		if at.settled = true; link.Role != Then || !s.resumes(s.Wait(link.Subject()), at.Turn) {
			s.visit(link.Node, at)
		}
	default:
		at.Queue, at.Context = link.Queue, link.Context
		if link.Context == Startup && !at.settled {
			at.Microtask = s.unit(link.Func).Module
		} else if !link.Known() {
			at.Context = Uncalled
		}
		s.add(at.Turn)
	}
}

// resumes adds the turn in which a wait ends, unless that is the turn in which it began.
func (s *turnSearch) resumes(wait Wait, turn Turn) bool {
	switch wait.Kind {
	case Microtasks:
		return false
	case Unseen:
		turn.Context = Uncalled
	case EventLoop:
		turn.Queue = wait.On.Queue
	}
	s.add(turn)
	return true
}

func (s *turnSearch) add(turn Turn) {
	if !slices.Contains(s.turns, turn) {
		s.turns = append(s.turns, turn)
	}
}

// Awaits lists the awaits of a function or top level.
func (f *Facts) Awaits(fn Node) []Node {
	awaits, known := f.awaits[fn]
	if !known && (fn.Has(syntax.Async) || fn.Kind() == syntax.Program && fn.File().ESM) {
		awaits = slices.Collect(fn.Awaits())
		f.awaits[fn] = awaits
	}
	return awaits
}

// AwaitsAfter lists the nearest awaits of n's function that follow it.
func (f *Facts) AwaitsAfter(n Node) []Node {
	all := f.Awaits(n.Func())
	first := sort.Search(len(all), func(i int) bool { return n.Before(all[i]) && !all[i].Contains(n) })
	return all[first:min(len(all), first+maxRivals)]
}

// awaitsBefore lists the nearest awaits that its function always passes before n.
func (f *Facts) awaitsBefore(n Node) []Node {
	all := f.Awaits(n.Func())
	end := sort.Search(len(all), func(i int) bool { return n.Before(all[i]) && !all[i].Contains(n) })
	var awaits []Node
	for _, await := range all[max(0, end-maxRivals):end] {
		if Dominates(await, n) || await.Kind() == syntax.ForEach && await.Body().Contains(n) {
			awaits = append(awaits, await)
		}
	}
	return awaits
}

// streamEvents keep coming, whoever emits them.
var streamEvents = []string{"data", "line", "change", "readable", "reconnect"}

// lastEvents come once in an emitter's life, or mark its end.
var lastEvents = strings.Fields("close end exit error finish listening ready open spawn online response socket " +
	"upgrade disconnect timeout abort aborted destroy done start secureConnect")

// Recurs reports whether a link runs its function again and again: a handler, an interval, or a
// listener for an event that keeps coming.
func (f *Facts) Recurs(link Link) bool {
	if link.Context != NoContext || link.Role != Subscribe {
		return f.ContextOf(link).Repeats()
	}
	event, emitter := f.Event(link.Call), f.Value(link.Subject())
	switch {
	case slices.Contains(streamEvents, event):
		return true
	case event == "" || slices.Contains(lastEvents, event) || f.FiresOf(emitter, event) != Unstated:
		return false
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

// Concurrently chooses the routes on which a call can start while another is still waiting.
func (f *Facts) Concurrently() func(*Route) Choice {
	var started []Call // the calls on the way that nothing waits for at once
	return func(route *Route) Choice {
		switch {
		case route.Context == Interval && route.Is("timers.setInterval"), route.Is("timers.setTimeout"):
			return Ignore // interval-overlap judges the one, and the other waits for itself
		case f.Recurs(route.Link), route.Is("*.map", "*.forEach", "Array.from"), route.Direct && f.overlaps(route.Link):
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
	return a.Node.Func() == b.Node.Func() && Reaches(a.Node, b.Node) &&
		slices.Equal(f.awaitsBefore(a.Node), f.awaitsBefore(b.Node)) &&
		(!a.Receiver().Exists() || f.Same(a.Subject(), b.Subject()))
}

// overlaps reports whether a call is not awaited, and is made in a loop or beside another of the same function.
func (f *Facts) overlaps(link Link) bool {
	if Consumer(link.Node).Is(syntax.Await, syntax.Return) {
		return false
	}
	return link.Loop().Exists() && !Suspends(link.Loop()) || slices.ContainsFunc(f.Links(link.Func), func(other Link) bool {
		return other.Direct && f.startsBefore(link.Call, other.Call)
	})
}
