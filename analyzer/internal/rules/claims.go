package rules

import (
	"cmp"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Telling the claims that keep a second call out of a wait from those that only look as if they did.

// isGuardedBy reports whether a claim that holds during a pause, ahead of a write, is of a kind that keeps calls out.
func isGuardedBy(p *Pass, run *facts.Run, pause, write step, keepsOut func(facts.Claim) bool) bool {
	claims, tested := p.Claims(run, pause), p.Checked(run, pause)
	return len(claims) >= facts.MaxClaims || slices.ContainsFunc(claims, func(claim facts.Claim) bool {
		test := claim.Test
		if !test.Exists() {
			return true
		}
		decides := slices.ContainsFunc(tested, func(read step) bool { return read.Expr == test.Expr })
		return keepsOut(claim) && (decides || test.Place.Overlaps(write.Place) || !onlyPicksBranch(test)) && !isGivenUp(p, run, test, pause)
	})
}

// onlyPicksBranch reports whether every call goes on at once past a test, and none learns how it went, as with a lazy set-up.
func onlyPicksBranch(test step) bool {
	for parent, child := range test.Ancestors() {
		if parent.Kind() == syntax.If && child == parent.Test() || parent.Kind() == syntax.Statement {
			return !parent.Child(2).Exists() &&
				!slices.ContainsFunc(slices.Collect(parent.Own(syntax.Throw, syntax.Await, syntax.Return, syntax.Assign)), tellsOutcome)
		}
	}
	return false
}

// tellsOutcome reports whether a throw, an await, a return or an assignment in a branch can hold up or turn away its caller.
func tellsOutcome(n Node) bool {
	if n.Kind() == syntax.Assign {
		return n.Child(0).Symbol().Decl().Func() == n.Func()
	}
	return n.Child(0).Exists()
}

// isGivenUp reports whether a flag that a run raises is down again while its work is still waiting.
func isGivenUp(p *Pass, run *facts.Run, test, pause step) bool {
	var raised, lowered bool
	for _, s := range run.After(test) {
		if s.Does != facts.Write || s.Place != test.Place || facts.OnFailure(s.Node) {
			continue
		}
		switch opens := keepsOpen(p, run, s, test, pause); {
		case opens && raised && isInFinallyAround(s, test) && len(p.Writers(s.Place)) <= maxFlagWriters:
			return true
		case pause.Precedes(s) && !isAheadOfWork(run, pause, s):
		case !opens:
			raised, lowered = true, false
		case raised && (s.Dominates(pause) || facts.AlwaysFollows(s.Site().Node, pause.In(s.Site().Frame)) && pause.Frame.Within(s.Site().Frame)):
			lowered = true
		}
	}
	return lowered
}

// maxFlagWriters is how many writes a plain busy flag has: its start value, one to raise it and one to lower it.
const maxFlagWriters = 3

// isInFinallyAround reports whether a write is always made by the `finally` of a `try` that holds a test, and so by
// a call that the test has turned away too.
func isInFinallyAround(write, test step) bool {
	try := facts.FinallyOf(write.Site().Node)
	return try.Child(0).Contains(test.Node) && write.Site().Frame == test.Frame && !facts.Suspends(try.Child(2))
}

// isAheadOfWork reports whether a step that follows a pause in the source does not wait for it: the work is not awaited,
// or is returned from a `try` whose `finally` has the step.
func isAheadOfWork(run *facts.Run, pause, later step) bool {
	site := later.Site()
	if pause.Frame.Within(site.Frame) && pause.Frame != site.Frame {
		if call, try := pause.In(site.Frame), facts.FinallyOf(site.Node); facts.Consumer(call).Kind() == syntax.Return && try.Child(0).Contains(call) {
			return !facts.Suspends(try.Child(2))
		}
	}
	isUnawaited := pause.Does == facts.Invoke && later.Fork == pause.Fork || pause.Fork != nil && later.Fork == nil
	return isUnawaited && !run.PausesBetween(pause, later)
}

// admitsSeveral reports whether a claim is a count that is held to a limit above 1, or that picks every nth call.
func admitsSeveral(p *Pass, run *facts.Run, claim facts.Claim, pause step) bool {
	count := claim.Test.Node
	if count.Parent().Kind() == syntax.Update {
		count = count.Parent()
	}
	comparison := count.Parent()
	if claim.Write.Change != facts.Count || comparison.Kind() != syntax.Binary || comparison.Child(0) != count || p.NeedsEnough(run, pause, count) {
		return false
	}
	limit, known := p.Number(claim.Test.With(comparison.Child(1)))
	if comparison.Op() != "%" && (count != claim.Test.Node || claim.Write.Precedes(claim.Test)) {
		limit-- // the count may include this call
	}
	return known && limit > 1 && slices.Contains([]string{"<", "<=", ">", ">=", "%"}, comparison.Op())
}

// isForOneKey reports whether a claim is on an entry that each call names with its own input, while a write is to
// state that all keys share.
func isForOneKey(p *Pass, claim facts.Claim, write step, root *facts.Frame) bool {
	owner := cmp.Or(write.Place.Made, write.Place.Root)
	isCommon := !write.Place.Keyed() && owner.Is(syntax.Ident, syntax.New) && facts.IsTop(owner.Func()) && !owner.Loop().Exists()
	return isCommon && claim.Test.Place.Keyed() && facts.Param(p.Object(keyOf(claim.Write)).Root).Func() == root.Func
}

// takesNextItem reports whether a claim only moves a loop on through a list of jobs, as each worker of a pool does.
func takesNextItem(run *facts.Run, claim facts.Claim, pause step) bool {
	take := claim.Write
	return (take.Change == facts.Count || take.Method() == "shift" || take.Method() == "pop") && take.Loop().Exists() &&
		slices.Contains(run.Repeaters(pause), take.With(take.Loop())) &&
		!slices.ContainsFunc(run.Around(take), func(s step) bool { return s.Does == facts.Write && s.Node != take.Node && s.Place.Overlaps(take.Place) })
}

// excludesCalls reports whether a run keeps other calls from a write for as long as it pauses.
func excludesCalls(p *Pass, run *facts.Run, pause, write step, root *facts.Frame) bool {
	return isGuardedBy(p, run, pause, write, func(claim facts.Claim) bool {
		return claim.Write.Place.Overlaps(write.Place) ||
			!admitsSeveral(p, run, claim, pause) && !isForOneKey(p, claim, write, root) && !takesNextItem(run, claim, pause)
	})
}

// heedsClaim reports whether a step of another call depends on a flag that keeps calls out during a pause.
func heedsClaim(p *Pass, run *facts.Run, other, pause step) bool {
	return isGuardedBy(p, run, pause, other, func(claim facts.Claim) bool {
		return !claim.Write.Place.Overlaps(other.Place) && !admitsSeveral(p, run, claim, pause) &&
			slices.ContainsFunc(p.Checked(run, other), func(test step) bool { return test.Place.Overlaps(claim.Write.Place) })
	})
}

// limitsRuns reports whether a run of an interval keeps the next from starting, or lets only so many overlap.
func limitsRuns(p *Pass, run *facts.Run, pause, write step) bool {
	return isGuardedBy(p, run, pause, write, func(claim facts.Claim) bool {
		return !admitsSeveral(p, run, claim, pause) || slices.ContainsFunc(p.Writers(claim.Write.Place), func(other step) bool {
			return other.Node != claim.Write.Node && followsSetUp(other)
		})
	})
}
