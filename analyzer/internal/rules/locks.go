package rules

import (
	"regexp"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

var lockName = regexp.MustCompile(`(?i)(^|[a-z_.])(lock|mutex|semaphore|acquire)`)

// takesLock reports whether a run waits its turn before a step: it awaits shared state that it also
// changes, or something that cannot be seen and is named like a lock.
func takesLock(p *Pass, run *facts.Run, before step) bool {
	var writes, pauses []*step
	earlier := run.Before(before)
	for i := range earlier {
		switch s := &earlier[i]; s.Does {
		case facts.Write:
			writes = append(writes, s)
		case facts.Pause:
			pauses = append(pauses, s)
		}
	}
	for _, pause := range pauses {
		if p.Call(pause.With(pause.Child(0))).Opaque() && lockName.MatchString(pause.Child(0).Callee().Name()) {
			return true
		}
		for _, read := range slices.Concat(run.Sources(pause.Expr), p.Tested(run, *pause)) {
			if !read.Place.OwnedBy(run.Frame) && !read.Place.Overlaps(before.Place) &&
				slices.ContainsFunc(writes, func(s *step) bool {
					return s.Place.Overlaps(read.Place) && (s.Change != facts.Count || p.Awaited(pause.Expr).Kind == facts.Unseen)
				}) {
				return true
			}
		}
	}
	return false
}

var queueName = regexp.MustCompile(`(?i)synchroni[sz]ed|serial|sequential|exclusive|queue|memoiz`)

// hasLockingDecorator reports whether the calls of a method on a route have to take turns.
func hasLockingDecorator(p *Pass, route *facts.Route) bool {
	for ; route != nil; route = route.Inner {
		for decorator := route.Func.Next(); decorator.Kind() == syntax.Decorator; decorator = decorator.Next() {
			maker := decorator.Child(0)
			if maker.Kind() == syntax.Call {
				maker = maker.Callee()
			}
			v := p.Value(facts.At(maker))
			if v.Kind == facts.External && (lockName.MatchString(v.Name) || queueName.MatchString(v.Name)) || v.Kind == facts.Func && facts.DefersCall(v.Node) {
				return true
			}
		}
	}
	return false
}
