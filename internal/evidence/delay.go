package evidence

import (
	"fmt"
	"slices"

	"github.com/looplint/looplint/internal/finding"
)

// Overdue returns work that was due by a time and so was kept waiting, or nil.
// I/O has no due time: it can complete at any moment.
func Overdue(waiting []*Waiter, byMs float64) *Waiter {
	i := slices.IndexFunc(waiting, func(w *Waiter) bool {
		return w.Queue == "timer" && w.DueMs <= byMs || w.Queue == "io" || w.Queue == "immediate"
	})
	if i < 0 {
		return nil
	}
	return waiting[i]
}

// Name is what to call a waiter in a sentence.
func (w *Waiter) Name() string { return "the " + w.API + " callback" }

// Duration puts virtual milliseconds in words.
func Duration(ms float64) string {
	if ms >= 10_000 {
		return fmt.Sprintf("%.0f s", ms/1000)
	}
	return fmt.Sprintf("%.0f ms", ms)
}

// Stale is a read whose value was changed before the reader acted on it.
type Stale struct {
	Read     *Event
	Outdated *Event
	Write    *Event // the one that changed it
}

// StaleReads returns the reads that a write in a later callback overtook.
func (r *Run) StaleReads() (stale []Stale) {
	for outdated := range r.Each(Is(Outdated)) {
		read, write := r.Hit(outdated.Hit), r.First(Is(Left).In(outdated.Subject))
		if read != nil && write != nil && write.Step != read.Step {
			stale = append(stale, Stale{read, outdated, write})
		}
	}
	return stale
}

// InFlight reports whether the callback in which effect happened stems from work that had been
// started, and had not finished, at an earlier event.
func (r *Run) InFlight(effect, at *Event) bool {
	if effect.Task == at.Task {
		return effect.Step > at.Step
	}
	for task := effect.Task; task > at.Task; {
		ran := r.First(Is(Ran).And(func(e *Event) bool { return e.Task == task }))
		if ran == nil {
			return false
		}
		scheduled := r.First(Is(Scheduled).Of(ran.Subject))
		if scheduled == nil {
			return false
		}
		if scheduled.Index < at.Index {
			return true
		}
		task = scheduled.Task
	}
	return false
}

// Race finds two runs in which the callbacks from the Site and Other marks come in different
// orders, everything else keeps its order, and the results differ in one of the aspects.
func Race(a, b *Run, aspects ...Aspect) *Sighting {
	if a.Truncated || b.Truncated {
		return nil
	}
	ofA, ofB := contendersIn(a), contendersIn(b)
	sameBut := func(role finding.Role) bool { return slices.Equal(ofA.without(role), ofB.without(role)) }
	if slices.Equal(ofA.roles(), ofB.roles()) || !sameBut(finding.Site) && !sameBut(finding.Other) {
		return nil
	}
	inA, inB, differ := Differ(a, b, aspects...)
	if !differ {
		return nil
	}
	return &Sighting{
		Summary:  fmt.Sprintf("one schedule %s, and another %s", inA, inB),
		Accounts: []Account{{a, ofA.moments(a), inA}, {b, ofB.moments(b), inB}},
	}
}

// contenders is the macrotasks of a run, each with the role of the mark that it descends from.
type contenders []contender

type contender struct {
	ran  *Event
	role finding.Role
}

func contendersIn(r *Run) (all contenders) {
	fromSite, fromOther := r.From(finding.Site), r.From(finding.Other)
	for ran := range r.Each(Is(Ran).And(func(e *Event) bool { return e.Queue != "tick" })) {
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
func (all contenders) moments(r *Run) (moments []finding.Moment) {
	const most = 4
	all = slices.DeleteFunc(slices.Clone(all), func(c contender) bool { return c.role == "" })
	for i, c := range all {
		if len(moments) < most && (i+1 == len(all) || all[i+1].role != c.role) {
			moments = append(moments, Say(r.Hit(c.ran.Via).At, "%s calls back", c.ran.Name))
		}
	}
	return moments
}
