package facts

import (
	"slices"
	"sort"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Turn says where in a turn of the event loop some code runs.
type Turn struct {
	Queue     Queue // of the macrotask: Timer, Immediate, IO or Listener, or Sync if Context says
	Context   Context
	Microtask bool // the code runs while the microtask queue drains
	IsTicked  bool // a nextTick lies on the way to it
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
	case link.Queue.IsPrompt():
		at.IsTicked = at.IsTicked || link.Queue == Tick
		if !at.settled && link.Queue == Microtask {
			at.Microtask, at.At = true, link.Node
		}
		if at.settled = true; link.Role != Then || !s.resumes(s.Wait(link.Subject()), at.Turn) {
			s.visit(link.Node, at)
		}
	default:
		at.Queue, at.Context = link.Queue, link.Context
		if link.Context == Startup && !at.settled {
			at.Microtask = s.unit(link.Func).IsModule()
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
		awaits = slices.DeleteFunc(slices.Collect(fn.Awaits()), f.IsPruned)
		f.awaits[fn] = awaits
	}
	return awaits
}

// AwaitsAfter lists the nearest awaits of n's function that follow it.
func (f *Facts) AwaitsAfter(n Node) []Node {
	all := f.Awaits(n.Func())
	first := sort.Search(len(all), func(i int) bool { return beginsAfter(all[i], n) })
	return all[first:min(len(all), first+maxRivals)]
}

// AwaitsUpTo lists the nearest awaits of n's function that precede it or hold it.
func (f *Facts) AwaitsUpTo(n Node) []Node {
	all := f.Awaits(n.Func())
	end := sort.Search(len(all), func(i int) bool { return beginsAfter(all[i], n) })
	return all[max(0, end-maxRivals):end]
}

// awaitsBefore lists the nearest awaits that its function always passes before n.
func (f *Facts) awaitsBefore(n Node) []Node {
	var awaits []Node
	for _, await := range f.AwaitsUpTo(n) {
		if Dominates(await, n) || await.Kind() == syntax.ForEach && await.Body().Contains(n) {
			awaits = append(awaits, await)
		}
	}
	return awaits
}
