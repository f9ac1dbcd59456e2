package rules

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
)

// Changes by two racing callbacks whose order does not show in the end.

// endsAlike reports whether a conflict leaves the same state in either order.
func endsAlike(p *Pass, race facts.Race, c facts.Conflict) bool {
	return bothKeepBooks(p, race, c.A.Place) || gathersToSort(p, race, c.A.Place) || p.IsOrderless(c) || p.Recomputes(c, race.Own.Steps, race.Other.Steps)
}

// bothKeepBooks reports whether the callbacks store an error, a timer or the time by one assignment, as a debounce does.
func bothKeepBooks(p *Pass, race facts.Race, place facts.Place) bool {
	return slices.ContainsFunc(race.Own.Steps, func(own step) bool {
		return own.Place == place && keepsBooks(p, own) && (p.IsError(own.With(own.Last())) || len(own.Func().Params()) == 0) &&
			slices.ContainsFunc(race.Other.Steps, func(s step) bool { return s.Node == own.Node })
	})
}

// gathersToSort reports whether both callbacks add to a list that gets sorted.
func gathersToSort(p *Pass, race facts.Race, list facts.Place) bool {
	adds := func(s step) bool { return s.Change == facts.Append && s.Place.Overlaps(list) }
	return slices.ContainsFunc(race.Own.Steps, adds) && slices.ContainsFunc(race.Other.Steps, adds) && p.IsSorted(list)
}
