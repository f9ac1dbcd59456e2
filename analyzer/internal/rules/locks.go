package rules

import (
	"regexp"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

var lockName = regexp.MustCompile(`(?i)(^|[a-z_.])(lock|mutex|semaphore|acquire)`)

// notLocks takes the words that only end in "lock" out of a name.
var notLocks = strings.NewReplacer("block", "", "Block", "", "clock", "", "Clock", "")

func isNamedLock(c Node) bool { return lockName.MatchString(notLocks.Replace(c.Callee().Name())) }

// isSetOnce reports whether a write fills a place that is still empty, and that nothing empties again unless it has failed.
func isSetOnce(p *Pass, write step) bool {
	isLazy := write.Op() == "??=" || write.Op() == "||=" || slices.ContainsFunc(p.GuardsWithin(write.Expr, Node{}), func(guard facts.Guard) bool {
		return guard.Absent().Alike(write.Child(0))
	})
	return isLazy && write.Kind() == syntax.Assign && !slices.ContainsFunc(p.Writers(write.Place), func(other step) bool {
		return other.Node != write.Node && followsSetUp(other) && !facts.OnFailure(other.Node)
	})
}

// followsSetUp reports whether a write is in a function other than a constructor, and so gives no start value.
func followsSetUp(write step) bool {
	return write.Func().Kind() == syntax.Function && facts.ClassOf(write.Func()) == write.Func()
}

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
		awaited, reads := p.Call(pause.With(pause.Child(0))), p.Tested(run, *pause)
		if awaited.Opaque() && isNamedLock(awaited.Node) {
			return true
		}
		if awaited.Queue != facts.IO { // which is given data, and no promise
			reads = append(reads, run.Sources(pause.Expr)...)
		}
		for _, read := range reads {
			if !read.Place.OwnedBy(run.Frame) && !read.Place.Overlaps(before.Place) &&
				slices.ContainsFunc(writes, func(s *step) bool {
					return s.Place.Overlaps(read.Place) && (s.Change != facts.Count || p.Awaited(pause.Expr).Kind == facts.Unseen) && !isSetOnce(p, *s)
				}) {
				return true
			}
		}
	}
	return false
}

// takesLockFile reports whether a run makes a fixed file before a step, with no wait, and goes on only if it was not there.
func takesLockFile(p *Pass, run *facts.Run, before step) bool {
	return slices.ContainsFunc(run.Before(before), func(s step) bool {
		path := s.Arg(0)
		isFixed := path.Kind() == syntax.String || facts.IsTop(path.Symbol().Decl().Func()) && !path.Symbol().Reassigned()
		if !s.Call.Is("fs.writeFileSync", "fs.openSync") || !isFixed {
			return false
		}
		flag, _ := p.Option(s.With(s.Arg(2)), "flag")
		if s.Call.Is("fs.openSync") {
			flag = s.With(s.Arg(1))
		}
		if strings.Contains(p.Text(flag), "x") { // a file that stays is only being made if it is missing
			return slices.ContainsFunc(run.After(before), func(later step) bool {
				return later.Call.Is(removals...) && later.Arg(0).Alike(path)
			})
		}
		return slices.ContainsFunc(p.Guards(before.Expr, run.Frame), func(guard facts.Guard) bool {
			test := guard.With(guard.Absent())
			return p.Call(test).Is("fs.existsSync") && test.Arg(0).Alike(path) &&
				!slices.ContainsFunc(run.Before(s), func(wait step) bool { return wait.Does == facts.Pause && test.Before(wait.Node) })
		})
	})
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
