package facts

import (
	"iter"
	"slices"
)

// Route is a way in which a piece of code comes to run: a chain of links, outermost first.
type Route struct {
	Link
	Inner *Route // the link through which Func reaches the code; nil if Func holds it

	hops, branches int // the links inside this one, and those of them that depend on a condition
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
				route := queue[0].inner.outwards(link)
				if f.dispatchesElsewhere(route, n) {
					continue
				}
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

func (r *Route) outwards(link Link) *Route {
	if r == nil {
		return &Route{Link: link}
	}
	return &Route{Link: link, Inner: r, hops: r.hops + 1, branches: r.conditions(r.Node)}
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
	frames := f.FramesAlong(route)
	return frames[0], frames[len(frames)-1]
}

// FramesAlong lists the invocations of all a route's functions, outermost first.
func (f *Facts) FramesAlong(route *Route) (frames []*Frame) {
	for frame := (*Frame)(nil); route != nil; route = route.Inner {
		frame = f.enterClosure(route.Link, frame)
		frames = append(frames, frame)
	}
	return frames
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
		f.repeating[link.Node] = len(cycle) > 0 && hold.Lasts == Forever && !slices.ContainsFunc(cycle, func(hop Hop) bool { return OnFailure(hop.Next.Node) })
	}
	if f.repeating[link.Node] {
		return Interval
	}
	return NoContext
}

// conditions counts the calls of a route that depend on a condition.
func (r *Route) conditions(end Node) int {
	if IsConditional(end) {
		return r.branches + 1
	}
	return r.branches
}

// IsDoubtful reports whether a route has several conditions and is longer than a limit, so that the arguments may well
// rule it out. Each of its calls counts one, or two if it is in a branch.
func (r *Route) IsDoubtful(end Node, limit int) bool {
	branches := r.conditions(end)
	return branches > 1 && r.hops+1+branches > limit
}

// Calls lists the nodes by which a route leads from its outermost function to the code at its end.
func (r *Route) Calls(end Node) []Node {
	var calls []Node
	for ; r != nil; r = r.Inner {
		calls = append(calls, r.Onward(end))
	}
	return calls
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
