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
	isLazy := assignsIfEmpty(write) || slices.ContainsFunc(p.GuardsWithin(write.Expr, Node{}), func(guard facts.Guard) bool {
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
// changes, or something that cannot be seen and is named like a lock. A lock may also be an atomic cell,
// or a file that is kept until a later step.
func takesLock(p *Pass, run *facts.Run, before, until step) bool {
	var writes, pauses []*step
	earlier := run.Before(before)
	for i := range earlier {
		switch s := &earlier[i]; s.Does {
		case facts.Write:
			writes = append(writes, s)
		case facts.Pause:
			pauses = append(pauses, s)
		case facts.Invoke:
			if swapsAtomically(p, *s) {
				return true
			}
		}
	}
	for _, pause := range pauses {
		awaited, reads := p.Call(pause.With(pause.Child(0))), heldUpBy(p, run, *pause, until)
		if awaited.Opaque() && isNamedLock(awaited.Node) || waitsForTicket(p, run, *pause, before) {
			return true
		}
		if awaited.Queue != facts.IO { // which is given data, and no promise
			reads = append(reads, run.Sources(pause.Expr)...)
		}
		for _, read := range reads {
			if read.Place.OwnedBy(run.Frame) || read.Place.Overlaps(until.Place) {
				continue
			}
			if leavesOwnPromise(p, run, *pause, read, until) ||
				slices.ContainsFunc(writes, func(s *step) bool {
					return s.Place.Overlaps(read.Place) && (s.Change != facts.Count || p.Awaited(pause.Expr).Kind == facts.Unseen) && !isSetOnce(p, *s)
				}) {
				return true
			}
		}
	}
	return holdsLockFile(p, run, before, until)
}

// leavesOwnPromise reports whether a call puts the promise of a step's work in the place that it has awaited, for the
// next call to await. It has to do so before it pauses, or look again each time it wakes.
func leavesOwnPromise(p *Pass, run *facts.Run, pause, awaited, work step) bool {
	for e := work.Expr; e.Frame.Depth() > run.Frame.Depth(); {
		e = e.Caller()
		isAtOnce := pause.Frame != e.Frame && pause.Frame.Within(e.Frame) && pause.In(e.Frame) == e.Node
		looksAgain := pause.Loop().Test().Contains(awaited.Node) && !slices.ContainsFunc(p.AwaitsAfter(pause.Node), func(await Node) bool {
			return await.Func() == e.Func() && !pause.Loop().Contains(await) && await.Before(e.Node) && !await.Contains(e.Node)
		})
		if (isAtOnce || looksAgain) && isStoredAt(p, run, e.Node, awaited.Place) {
			return true
		}
	}
	return false
}

// isStoredAt reports whether a run writes the promise of a call, or one that is chained to it, to a place.
func isStoredAt(p *Pass, run *facts.Run, promise Node, place facts.Place) bool {
	stores := []Node{facts.Consumer(promise)}
	if stores[0].Kind() == syntax.Declarator {
		for use := range stores[0].Child(0).Symbol().Reads() {
			stores = append(stores, facts.Consumer(use))
		}
	}
	return slices.ContainsFunc(stores, func(store Node) bool {
		return slices.ContainsFunc(run.Writes(store), func(write step) bool { return write.Place.Overlaps(place) && !isSetOnce(p, write) })
	})
}

// heldUpBy lists the tests that make a call pause on its way to a step. A test that turns it away is not among them, and
// nor is one that has it sleep once and then go on regardless.
func heldUpBy(p *Pass, run *facts.Run, pause, until step) []step {
	tests := p.Tested(run, pause)
	if len(tests) == 0 || pause.Loop().Exists() {
		return tests
	}
	if p.Awaited(pause.Expr).IsFor(facts.Timer) && len(run.Repeaters(pause)) == 0 {
		return nil
	}
	turnAway := p.Tested(run, until)
	return slices.DeleteFunc(tests, func(test step) bool {
		return slices.ContainsFunc(turnAway, func(other step) bool { return other.Expr == test.Expr })
	})
}

// waitsForTicket recognises `const mine = next++; while (serving !== mine) await …`, where `serving` goes up after a step.
func waitsForTicket(p *Pass, run *facts.Run, pause, before step) bool {
	test := pause.Loop().Test()
	if !slices.Contains([]string{"!==", "!=", "<", ">"}, test.Op()) || pause.Loop().Contains(before.Node) {
		return false
	}
	isCounted := func(side Node, among []step) bool {
		return side.Kind() != syntax.Binary && slices.ContainsFunc(run.Sources(pause.With(side)), func(read step) bool {
			return !read.Place.OwnedBy(run.Frame) && slices.ContainsFunc(among, func(s step) bool { return s.Change == facts.Count && s.Place == read.Place })
		})
	}
	isTicket := func(mine, serving Node) bool {
		return p.Place(pause.With(mine)).OwnedBy(run.Frame) && isCounted(mine, run.Before(pause)) && isCounted(serving, run.After(before))
	}
	return isTicket(test.Child(0), test.Child(1)) || isTicket(test.Child(1), test.Child(0))
}

// swapsAtomically reports whether a step sets a cell with `Atomics`, and branches on what it held.
func swapsAtomically(p *Pass, s step) bool {
	return s.Does == facts.Invoke && (s.Method() == "compareExchange" || s.Method() == "exchange") &&
		p.Value(s.With(s.Receiver())).Name == "Atomics" && facts.Decides(s.Node)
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
