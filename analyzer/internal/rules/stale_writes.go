package rules

import (
	"math"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Finding the read, from before a wait, that a write rests on.

// staleWrite is a write that relies on a read from before an await.
type staleWrite struct{ read, pause, write step }

// findStale finds the read that a write is based on, by a test or through its value, with a wait between.
func findStale(p *Pass, run *facts.Run, write step) (staleWrite, bool) {
	first := slices.IndexFunc(run.Before(write), func(s step) bool { return s.Does == facts.Read && concerns(s, write) })
	if first < 0 {
		return staleWrite{}, false
	}
	var pauses []step
	for s := range facts.Only(run.Before(write)[first:], facts.Pause, write.Fork) {
		if s.Reaches(write) && write.Frame.Within(s.Frame) {
			pauses = append(pauses, s)
		}
	}
	if len(pauses) == 0 {
		return staleWrite{}, false
	}
	tested, last := p.Tested(run, write), pauses[len(pauses)-1]
	if slices.ContainsFunc(tested, func(read step) bool {
		return last.Precedes(read) && (concerns(read, write) || isUpdatedWith(run, read, write))
	}) || fillsIn(write) || dropsStaleResult(p, run, pauses[0], write) {
		return staleWrite{}, false // checked again after the wait
	}
	asserted := slices.DeleteFunc(p.Asserted(run, write), func(read step) bool { return !last.Precedes(read) })
	if slices.ContainsFunc(asserted, func(read step) bool { return !concerns(read, write) && isUpdatedWith(run, read, write) }) {
		return staleWrite{}, false // a version is asserted after the wait
	}
	tested = append(tested, slices.DeleteFunc(p.Required(run, write), func(read step) bool { return !undoesRequirement(p, run, write, read, last) })...)
	isExcused := slices.ContainsFunc(asserted, func(read step) bool { return concerns(read, write) }) || countsFailures(run, write)
	tested = slices.DeleteFunc(tested, func(read step) bool {
		return isExcused || !concerns(read, write) || asksForType(read) || guardsOverflow(p, read, write)
	})
	for _, read := range slices.Concat(tested, run.Sources(write.Expr), flushedBy(p, run, write, last)) {
		if read.Place.OwnedBy(run.Frame) != write.Place.OwnedBy(run.Frame) {
			continue // a recursive call has variables of its own
		}
		for _, pause := range pauses {
			if concerns(read, write) && read.Reaches(pause) && letsOthersRun(p, pause) && !keepsOthersChanges(run, staleWrite{read, pause, write}, last) {
				return staleWrite{read, pause, write}, true
			}
		}
	}
	return staleWrite{}, false
}

// undoesRequirement reports whether a write takes away what a helper has required: it changes an amount, or fills a place that
// had to be empty. A single value that is set only on some condition may just record what the wait has shown.
func undoesRequirement(p *Pass, run *facts.Run, write, required, pause step) bool {
	switch test := required.Parent(); {
	case facts.OnFailure(write.Site().Node):
		return false
	case test.Kind() == syntax.If && !facts.IsCount(required.Node):
		fills := write.Change == facts.Insert || write.Change == facts.Replace && !isPlaceholder(p, facts.At(write.Stored()))
		return fills && !test.Child(2).Exists() && (write.Place.Keyed() || !facts.IsConditional(write.Node))
	case write.Change == facts.Count:
		isFloor := strings.HasPrefix(test.Op(), "<") && test.Child(0) == required.Node && test.Parent().Kind() == syntax.If
		return !isFloor || sign(write) <= 0
	case facts.IsCount(required.Node):
		return write.Change != facts.Replace
	}
	return write.Change != facts.Append && write.Last().Kind() == syntax.Binary && buildsOnFresh(run, pause, write)
}

// asksForType reports whether a read only checks what kind of value is there, ahead of a throw.
func asksForType(read step) bool {
	use := read.Parent()
	if use.Op() != "typeof" && use.Op() != "instanceof" && use.Method() != "isArray" {
		return false
	}
	return !facts.NamesProperty(use.Parent(), "undefined") && facts.ThrowsOn(read.Node)
}

// guardsOverflow reports whether a read only keeps a counter that goes up by one from the end of the integers.
func guardsOverflow(p *Pass, read, write step) bool {
	test := read.Parent()
	if test.Kind() != syntax.Binary || write.Op() != "++" && (write.Op() != "+=" || write.Last().Source() != "1") {
		return false
	}
	bound := test.Child(0)
	if bound == read.Node {
		bound = test.Child(1)
	}
	limit, known := p.Number(read.With(bound))
	return known && limit >= math.MaxInt32
}

// countsFailures reports whether a write raises or resets a circuit breaker's one count, which does not mind being overshot.
func countsFailures(run *facts.Run, write step) bool {
	isTally := func(s step) bool {
		return s.Does == facts.Write && s.Change == facts.Count && s.Place == write.Place && facts.OnFailure(s.Node)
	}
	return !write.Place.Keyed() && (isTally(write) || write.Stored().Source() == "0" && slices.ContainsFunc(run.After(write), isTally))
}

// flushedBy lists the reads that go into an await, if a write then empties a list that others add to, as a flush does.
func flushedBy(p *Pass, run *facts.Run, write, pause step) []step {
	stored := write.Stored()
	empties := write.Method() == "clear" ||
		write.Op() == "=" && (stored.Kind() == syntax.Array || write.Child(0).Name() == "length") && isPlaceholder(p, facts.At(stored))
	if !empties {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(run.Sources(pause.Expr)), func(read step) bool {
		return !read.Place.Overlaps(write.Place) || facts.IsCount(read.Node) || !slices.ContainsFunc(p.Writers(read.Place), func(other step) bool {
			return other.Change == facts.Append || other.Change == facts.Insert
		})
	})
}

// fillsIn recognises `state ??= value` with no await in it, which tests the state as it writes.
func fillsIn(write step) bool {
	return assignsIfEmpty(write) && !facts.Suspends(write.Node)
}

func assignsIfEmpty(write step) bool { return write.Op() == "??=" || write.Op() == "||=" }

// isUpdatedWith reports whether a read is of shared state that changes in the same block as a write, so
// that a test of it stands for both.
func isUpdatedWith(run *facts.Run, read, write step) bool {
	block := write.Parent().Parent()
	return !read.Place.OwnedBy(run.Frame) && slices.ContainsFunc(run.Inside(write.With(block), facts.Write), func(s step) bool {
		return s.Place.Overlaps(read.Place)
	})
}

// letsOthersRun counts the await of any function of the project: even one that needs only microtasks
// lets in the calls that were started alongside. An `import()` does too, but gives all of them the same module.
func letsOthersRun(p *Pass, pause step) bool {
	for module := range pause.All(syntax.Module) {
		if !module.Has(syntax.Required) || module.Func() != pause.Func() {
			return false
		}
	}
	if awaited := pause.Child(0); awaited.Kind() == syntax.Other && strings.HasPrefix(awaited.Source(), "import(") {
		return false
	}
	return p.Awaited(pause.Expr).Kind != facts.Microtasks ||
		pause.Child(0).Kind() == syntax.Call && !p.Call(pause.With(pause.Child(0))).Known()
}

// concerns reports whether a read is of the very state that a write changes, and not just of the object
// that holds it.
func concerns(read, write step) bool {
	if !read.Place.Overlaps(write.Place) {
		return false
	}
	path := write.Place.Path
	if write.Kind() == syntax.Call && facts.IsCount(read.Node) {
		path = ""
	}
	if key := keyAskedOf(read.Node); key.Exists() &&
		(strings.HasSuffix(path, ".*") || key.Alike(write.Child(0).Child(1)) || key.Kind() == syntax.String && strings.HasSuffix(path, "."+key.Name())) {
		path = path[:max(strings.LastIndexByte(path, '.'), 0)]
	}
	return read.Node != write.Arg(0) && strings.Count(read.Place.Path, ".") >= strings.Count(path, ".")
}

// keyAskedOf is the key in `key in object` or one of its kin.
func keyAskedOf(object Node) Node {
	switch {
	case object.Parent().Op() == "in":
		return object.Parent().Child(0)
	case object.PassedTo().Method() == "hasOwn":
		return object.PassedTo().Arg(1)
	case object.MethodCall().Method() == "hasOwnProperty":
		return object.MethodCall().Arg(0)
	}
	return Node{}
}
