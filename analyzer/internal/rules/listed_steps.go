package rules

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// pastListedSteps makes a choice of concurrent routes go on past a loop that calls each function of a list once,
// where the function that holds a write is the only one to change its place.
func pastListedSteps(p *Pass, write step, choose func(*facts.Route) facts.Choice) func(*facts.Route) facts.Choice {
	fn := write.Func()
	if !facts.IsTop(fn.Func()) || fn.Loop().Exists() || !fn.Parent().Is(syntax.Array, syntax.Property, syntax.Call) {
		return choose
	}
	return func(route *facts.Route) facts.Choice {
		choice := choose(route)
		if choice == facts.Accept && len(p.Links(fn)) == 1 && callsEachItem(route, fn) &&
			!slices.ContainsFunc(p.Writers(write.Place), func(other step) bool { return other.Func() != fn }) {
			return facts.Follow
		}
		return choice
	}
}

// callsEachItem reports whether a route is a loop, in no other, that calls fn as one of its items.
func callsEachItem(route *facts.Route, fn Node) bool {
	if route.Role != facts.Iterate {
		loop := route.Loop()
		return route.Func == fn && route.Callee().Kind() == syntax.Ident && rowOf(route.Callee()).Parent() == loop && loop.Exists() && !loop.Loop().Exists()
	}
	item := route.Inner
	return item != nil && item.Func == fn && item.Direct && facts.Param(item.Callee()).Parent() == route.Func && !route.Loop().Exists() && !item.Loop().Exists()
}
