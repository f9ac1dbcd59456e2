package rules

import (
	"cmp"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// The part of blocking-call in which the body of a loop stands for a handler.

// roundRoute finds a `for await` over an interval, or over requests or messages, whose body leads to n.
func roundRoute(p *Pass, n Node) (*facts.Route, facts.Context) {
	if source := roundsAround(p, n); source.Exists() {
		return &facts.Route{Link: facts.Link{Call: source}}, p.RoundContext(source)
	}
	inner := p.FirstRoute(n, func(route *facts.Route) facts.Choice {
		switch {
		case !route.Inline() || isHarmlessAt(p, route.Node) || route.IsDoubtful(n, reach(p, route, n)):
			return facts.Ignore
		case roundsAround(p, route.Node).Exists():
			return facts.Accept
		}
		return facts.Follow
	})
	if inner == nil {
		return nil, facts.NoContext
	}
	source := roundsAround(p, inner.Node)
	return &facts.Route{Link: facts.Link{Call: source}, Inner: inner}, p.RoundContext(source)
}

// roundsAround is the call that drives a loop around n, where n runs in round after round.
func roundsAround(p *Pass, n Node) call {
	for loop := n.Loop(); loop.Exists(); loop = loop.Loop() {
		if loop.Kind() != syntax.ForEach || !loop.Has(syntax.Async) {
			continue
		}
		source := p.Call(facts.Original(facts.At(loop.Child(0))))
		if p.RoundContext(source).Repeats() && !endsLoop(n, loop) && !isLazyIn(p, n, loop) {
			return source
		}
	}
	return call{}
}

// endsLoop reports whether n runs only as a loop ends.
func endsLoop(n, loop Node) bool {
	return slices.ContainsFunc(facts.Exits(loop), func(exit Node) bool {
		return exit.Contains(n) || exit.Parent().Kind() == syntax.Block && exit.Parent().Contains(n)
	})
}

// isLazyIn reports whether n runs only while a variable from outside a loop is empty, or depends on a cache that its
// own branch fills.
func isLazyIn(p *Pass, n, loop Node) bool {
	return slices.ContainsFunc(p.GuardsWithin(facts.At(n), loop), func(guard facts.Guard) bool {
		if empty := guard.Absent().Symbol(); empty.Reassigned() && !loop.Contains(empty.Decl()) {
			return true
		}
		branch := guard.Node
		for branch.Exists() && !branch.Contains(n) {
			branch = branch.Parent()
		}
		asked := cmp.Or(guard.Absent(), guard.Node)
		if start := asked.Symbol().Init(); loop.Contains(start) {
			asked = start
		}
		for part := range asked.Own(syntax.Ident) {
			if !loop.Contains(part.Symbol().Decl()) && slices.ContainsFunc(p.Writers(p.Place(facts.At(part))), func(write step) bool {
				return branch.Contains(write.Node) && (write.Change == facts.Insert || write.Stored().Contains(n))
			}) {
				return true
			}
		}
		return false
	})
}
