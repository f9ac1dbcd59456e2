package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Where a kept promise can get its first handler.

// maxFirstUses is how many paths from a promise to its first use are followed.
const maxFirstUses = 4

// firstUses lists the reads of a variable that can be the first after a call, since those ahead of them are on other paths.
func firstUses(variable, call Node) (uses []Node) {
	for use := firstUse(variable, call, ""); use.Exists() && len(uses) < maxFirstUses; use = firstUse(variable, use, "") {
		if slices.ContainsFunc(uses, func(earlier Node) bool {
			return earlier.Func() != use.Func() || Reaches(earlier, use) && !waitsForFullList(earlier, call)
		}) {
			break
		}
		uses = append(uses, use)
	}
	return uses
}

// waitsForFullList reports whether a use of a list is behind a test such as `list.length >= size`, in the loop that fills it.
func waitsForFullList(use, call Node) bool {
	for branch := range use.Ancestors() {
		if branch.Contains(call) {
			break
		}
		if test := branch.Test(); branch.Kind() == syntax.If && branch.Child(1).Contains(use) && branch.Loop().Contains(call) {
			size, bound := test.Child(0), test.Child(1)
			return slices.Contains([]string{">=", ">", "===", "=="}, test.Op()) && size.Kind() == syntax.Member &&
				size.Child(0).Symbol() == use.Symbol() && (bound.Kind() != syntax.Number || bound.Number() > 1)
		}
	}
	return false
}

// asksIfSet reports whether a use only tests that there is a value, as in `if (promise)`.
func asksIfSet(use Node) bool {
	switch parent := use.Parent(); {
	case parent.Op() == "&&":
		return parent.Child(0) == use || asksIfSet(parent)
	case parent.Kind() == syntax.Binary:
		return parent.Child(1).Kind() == syntax.Nullish
	default:
		return parent.Test() == use || parent.Op() == "!"
	}
}

// isPrinted recognises an argument of the global console's methods, which add no handler to a promise.
func isPrinted(use Node) bool {
	printer := use.PassedTo().Receiver()
	return printer.Kind() == syntax.Ident && printer.Name() == "console" && !printer.Symbol().Decl().Exists()
}

// IsSparedBy reports whether an await is in a branch, apart from the first use, that a test of the kept variable picks.
// There the promise may be missing, or have been handled.
func (k Kept) IsSparedBy(await Node) bool {
	for parent, branch := range await.Ancestors() {
		if branch.Contains(k.FirstUse) || k.FirstUse.Kind() != syntax.Ident {
			break
		}
		test := parent.Test()
		if parent.Kind() == syntax.Logical {
			test = parent.Child(0)
		}
		if test != branch && Mentions(test, k.FirstUse.Symbol()) {
			return true
		}
	}
	return false
}

// useInNextRound is the await that a loop comes back to, where it fetches ahead: `await next; next = load()`.
func useInNextRound(target Node) Node {
	assign, loop := target.Parent(), target.Loop()
	if assign.Kind() != syntax.Assign || assign.Last().Kind() != syntax.Call || !loop.Exists() || loop.Contains(target.Symbol().Decl()) {
		return Node{}
	}
	for use := range target.Symbol().Reads() {
		if use.Loop() != loop {
			continue
		}
		if use.Parent().Kind() == syntax.Await {
			return use
		}
		break
	}
	return Node{}
}

// firstUse is the first read of a variable after a call, or of its property if a key is given.
func firstUse(variable, call Node, key string) Node {
	for use := range variable.Symbol().Reads() {
		member := use.Parent()
		switch {
		case !call.Before(use) || isFilling(use, key) || asksIfSet(use) || isPrinted(use):
		case key == "":
			return use
		case member.Kind() != syntax.Member:
			return Node{}
		case member.Name() == key:
			return member
		}
	}
	return Node{}
}

// onlyUseOfField is the first read of a field after an assignment to it, if no other function reads it.
func onlyUseOfField(target Node) Node {
	var first Node
	for use := range target.File().Accesses(target.Name()) {
		if use.Func() != target.Func() {
			return Node{}
		}
		if target.Parent().Before(use) && (!first.Exists() || use.Before(first)) {
			first = use
		}
	}
	return first
}

// isAwaitedThrough reports whether what is surely a promise goes to a call that is awaited, as in `await withTimeout(promise)`.
func (f *Facts) isAwaitedThrough(promise Expr, use Node) bool {
	if taker := use.PassedTo(); !taker.Exists() || !Consumer(taker).Is(syntax.Await, syntax.Return) {
		return false
	}
	made := f.Call(promise)
	return made.Promise || only(made.Funcs).Has(syntax.Async) && !only(made.Funcs).Has(syntax.Lazy)
}

// AwaitsOfNextRound lists the awaits that the loops which fill a list with promises come back to.
func (f *Facts) AwaitsOfNextRound(k Kept) []Node {
	if !keeperOf(k.Call).isList || k.FirstUse.Kind() != syntax.Ident {
		return nil
	}
	return f.AwaitsAround(k.Start(), k.FirstUse)
}

// AwaitsAround lists the awaits ahead of a call in the loops that fill a list with its results, and end before a use of that.
func (f *Facts) AwaitsAround(start, use Node) (awaits []Node) {
	list := use.Symbol()
	for loop := start.Loop(); loop.Exists() && !loop.Contains(use) && !loop.Contains(list.Decl()); loop = loop.Loop() {
		if isUsedEachRound(list, loop, start) ||
			slices.ContainsFunc(Exits(loop), func(exit Node) bool { return exit.Parent().Contains(start) && start.Before(exit) }) {
			break
		}
		for await := range loop.Awaits() {
			isAhead := await == loop || await.Loop() == loop && !await.Contains(start) && Dominates(await, start)
			if isAhead && len(awaits) < maxRivals && f.mayReachLoop(await) {
				awaits = append(awaits, await)
			}
		}
	}
	return awaits
}

// isUsedEachRound reports whether a loop does more with a list than fill it, and wait for it once it is full.
func isUsedEachRound(list syntax.Symbol, loop, call Node) bool {
	for use := range list.Reads() {
		if loop.Contains(use) && !isFilling(use, "") && !waitsForFullList(use, call) {
			return true
		}
	}
	return false
}

// mayReachLoop reports whether an await, or a round of a `for await`, may let the event loop run.
func (f *Facts) mayReachLoop(await Node) bool {
	if await.Kind() == syntax.Await {
		return f.Awaited(At(await)).Kind != Microtasks
	}
	source := Original(At(await.Child(0)))
	if generator := only(f.Call(source).Funcs); generator.Exists() {
		return slices.ContainsFunc(f.Awaits(generator.Node), func(own Node) bool { return f.Awaited(At(own)).Kind != Microtasks })
	}
	return !f.isPlainList(source)
}
