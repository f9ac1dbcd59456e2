package rules

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// pastSingleRounds makes a choice of concurrent routes go on past a loop over a list of one item, where nothing else
// calls the functions that it leads through.
func pastSingleRounds(p *Pass, choose func(*facts.Route) facts.Choice) func(*facts.Route) facts.Choice {
	return func(route *facts.Route) facts.Choice {
		choice := choose(route)
		if choice != facts.Accept || !holdsOneItem(p, soleListOf(route)) {
			return choice
		}
		for link := route; link != nil; link = link.Inner {
			if len(p.Links(link.Func)) > 1 {
				return choice
			}
		}
		return facts.Follow
	}
}

// soleListOf is the list that a route goes through, if no other loop is around it.
func soleListOf(route *facts.Route) Node {
	switch loop := route.Loop(); {
	case route.Role == facts.Iterate && !loop.Exists():
		return route.Receiver()
	case route.Direct && loop.Kind() == syntax.ForEach && !loop.Loop().Exists():
		return loop.Child(0)
	}
	return Node{}
}

// holdsOneItem reports whether a list is written out with one item, and has no other use that could add to it.
func holdsOneItem(p *Pass, use Node) bool {
	list := facts.Original(facts.At(use)).Node
	if list.Kind() != syntax.Array || list.Child(0).Kind() == syntax.Spread || list.Child(1).Exists() || facts.Param(use).Exists() {
		return false
	}
	flow := p.Flow(list)
	return list == use || !flow.Escapes && !slices.ContainsFunc(flow.Uses, func(other Node) bool { return other != list && other != use })
}
