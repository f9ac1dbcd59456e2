package evidence

import (
	"fmt"
	"maps"
	"slices"

	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/trace"
)

// Race finds two runs in which the callbacks from the Site and Other marks come in different
// orders, everything else keeps its order, and the results differ in one of the aspects.
func Race(a, b *Run, aspects ...Aspect) *Sighting {
	ofA, ofB := contendersIn(a), contendersIn(b)
	// Runs that were stopped at different points differ for that reason alone.
	bothEnded := a.Order.End == trace.Exit && b.Order.End == trace.Exit
	if a.Truncated || b.Truncated || !bothEnded && !maps.Equal(ofA.counts(), ofB.counts()) {
		return nil
	}
	sameBut := func(role finding.Role) bool { return slices.Equal(ofA.without(role), ofB.without(role)) }
	if slices.Equal(ofA.roles(), ofB.roles()) || !sameBut(finding.Site) && !sameBut(finding.Other) {
		return nil
	}
	inA, inB, differ := Differ(a, b, aspects...)
	if !differ {
		return nil
	}
	var assumptions []string
	if _, _, shows := Differ(a, b, Ending, Output, Answers, Files, ExitCode); !shows {
		assumptions = []string{unusedState}
	}
	return &Sighting{
		Assumptions: assumptions,
		Summary:     fmt.Sprintf("one schedule %s, and another %s", inA, inB),
		Accounts:    []Account{{a, ofA.moments(), inA}, {b, ofB.moments(), inB}},
	}
}

// RaceInFlight finds two runs in which the site is a synchronous call, made while the Other mark's I/O is under way,
// and whose results differ although their callbacks come in the same order and at the same times.
func RaceInFlight(a, b *Run, aspects ...Aspect) *Sighting {
	start, use := inFlightAtSite(a)
	if again, _ := inFlightAtSite(b); start == nil || again == nil || a.Truncated || b.Truncated {
		return nil
	}
	if !slices.Equal(a.Assumptions, b.Assumptions) {
		return nil // a file that was made up in one run only is a difference of the driver's making
	}
	ofA, ofB := a.All(Is(Ran)), b.All(Is(Ran))
	if len(ofA) != len(ofB) && a.Order.End != trace.Exit && b.Order.End != trace.Exit {
		return nil // stopped at different points
	}
	for i := range min(len(ofA), len(ofB)) {
		if x, y := ofA[i], ofB[i]; x.Place != y.Place || x.Name != y.Name || x.TimeMs != y.TimeMs {
			return nil
		}
	}
	inA, inB, differ := Differ(a, b, aspects...)
	if !differ {
		return nil
	}
	moments := []finding.Moment{Say(start.At, "starts %s", start.Name), Say(use.At, "uses the file, which that may or may not have reached")}
	return &Sighting{
		Summary:  fmt.Sprintf("one schedule %s, and another %s", inA, inB),
		Accounts: []Account{{a, moments, inA}, {b, moments, inB}},
	}
}

// inFlightAtSite finds a site that schedules nothing, and I/O that the Other mark has started earlier in the same macrotask.
func inFlightAtSite(r *Run) (start, use *Event) {
	if use = r.First(Is(Reached, finding.Site)); use == nil || r.First(Is(Scheduled).In(use.Hit)) != nil {
		return nil, nil
	}
	return r.Last(Is(Scheduled, finding.Other).Before(use).And(func(e *Event) bool { return e.Queue == "io" && e.Task == use.Task })), use
}

// unusedState is the assumption behind two runs that differ only in state, which the program may well allow for.
const unusedState = "the state matters, although these runs print, answer and write the same"

// contenders is the macrotasks of a run, each with the role of the mark that it descends from.
type contenders []contender

type contender struct {
	ran  *Event
	role finding.Role
}

func contendersIn(r *Run) (all contenders) {
	fromSite, fromOther := r.From(finding.Site), r.From(finding.Other)
	if first := r.First(Is(Reached, finding.Site)); first != nil && r.First(Is(Reached, finding.Other).And(func(e *Event) bool { return e.At == first.At })) != nil {
		// Both parties go through one call in a helper. The first to do so is the other party.
		fromOther = func(e *Event) bool { return e.Via == first.Hit }
		fromSite = fromSite.And(func(e *Event) bool { return e.Via != first.Hit })
	}
	macrotasks := Is(Ran).And(func(e *Event) bool { return e.Queue != "tick" })
	if r.First(macrotasks.And(fromOther)) == nil {
		// A call on a stream only adds to I/O that the stream began elsewhere.
		fromOther = func(e *Event) bool { return e.Queue == "io" }
	}
	for ran := range r.Each(macrotasks) {
		switch {
		case fromSite(ran):
			all = append(all, contender{ran, finding.Site})
		case fromOther(ran):
			all = append(all, contender{ran, finding.Other})
		default:
			all = append(all, contender{ran, ""})
		}
	}
	return all
}

func (all contenders) roles() (roles []finding.Role) {
	for _, c := range all {
		if c.role != "" {
			roles = append(roles, c.role)
		}
	}
	return roles
}

// counts is how often the program's callbacks from each place ran.
func (all contenders) counts() map[Place]int {
	counts := map[Place]int{}
	for _, c := range all {
		if c.ran.Place.File != "" {
			counts[c.ran.Place]++
		}
	}
	return counts
}

// without lists the distinct places of the other tasks, in the order in which they first ran.
func (all contenders) without(role finding.Role) (places []Place) {
	for _, c := range all {
		if c.role != role && !slices.Contains(places, c.ran.Place) {
			places = append(places, c.ran.Place)
		}
	}
	return places
}

// moments shows the last task of each stretch in which one party runs.
func (all contenders) moments() (moments []finding.Moment) {
	const most = 4
	all = slices.DeleteFunc(slices.Clone(all), func(c contender) bool { return c.role == "" })
	for i, c := range all {
		if len(moments) < most && (i+1 == len(all) || all[i+1].role != c.role) {
			moments = append(moments, Say(c.ran.At, "%s calls back", c.ran.Name))
		}
	}
	return moments
}
