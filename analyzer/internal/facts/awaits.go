package facts

import (
	"slices"
	"sort"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Awaits lists the awaits of a function or top level.
func (f *Facts) Awaits(fn Node) []Node {
	awaits, known := f.awaits[fn]
	if !known && (fn.Has(syntax.Async) || fn.Kind() == syntax.Program && fn.File().ESM) {
		awaits = slices.DeleteFunc(slices.Collect(fn.Awaits()), f.IsPruned)
		f.awaits[fn] = awaits
	}
	return awaits
}

// AwaitsAfter lists the nearest awaits of n's function that follow it.
func (f *Facts) AwaitsAfter(n Node) []Node {
	all := f.Awaits(n.Func())
	first := sort.Search(len(all), func(i int) bool { return beginsAfter(all[i], n) })
	return all[first:min(len(all), first+maxRivals)]
}

// AwaitsUpTo lists the nearest awaits of n's function that precede it or hold it.
func (f *Facts) AwaitsUpTo(n Node) []Node {
	all := f.Awaits(n.Func())
	end := sort.Search(len(all), func(i int) bool { return beginsAfter(all[i], n) })
	return all[max(0, end-maxRivals):end]
}

// awaitsBefore lists the nearest awaits that its function always passes before n.
func (f *Facts) awaitsBefore(n Node) []Node {
	var awaits []Node
	for _, await := range f.AwaitsUpTo(n) {
		if Dominates(await, n) || loopsOver(await, n) {
			awaits = append(awaits, await)
		}
	}
	return awaits
}

// loopsOver reports whether an await is a `for await` with n in its body.
func loopsOver(await, n Node) bool { return await.Kind() == syntax.ForEach && await.Body().Contains(n) }

// followsAwait reports whether n's function has passed an await, on whichever path, when n runs.
func (f *Facts) followsAwait(n Node) bool {
	return len(f.lastAwaitsIf(n, Microtasks, f.isAlwaysEntered)) > 0
}

// lastAwaits lists the awaits of which one is the last to wait at least so long before n, latest first. They lie in the
// nearest statement that has such an await on each of its branches. A loop is taken to run.
func (f *Facts) lastAwaits(n Node, least WaitKind) []Node {
	return f.lastAwaitsIf(n, least, Node.IsLoop)
}

// lastAwaitsIf is the same, given which loops run.
func (f *Facts) lastAwaitsIf(n Node, least WaitKind, runs func(loop Node) bool) []Node {
	var last, waiting []Node // the latter are the nodes that cannot be passed without one of the former
	for _, await := range slices.Backward(f.AwaitsUpTo(n)) {
		if loopsOver(await, n) {
			return []Node{await}
		}
		isFollowed := slices.ContainsFunc(waiting, func(part Node) bool { return part.Contains(await) })
		if isFollowed || !Reaches(await, n) || least > Microtasks && f.Awaited(At(await)).Kind < least {
			continue
		}
		last, waiting = append(last, await), append(waiting, await)
		for parent, child := range await.Ancestors() {
			if isBranch(parent, child) && (parent.Contains(n) || !waitsOnEachBranch(parent, waiting, runs)) {
				break
			}
			if parent.Contains(n) {
				return slices.DeleteFunc(last, func(other Node) bool { return !child.Contains(other) })
			}
			waiting = append(waiting, parent)
		}
	}
	return nil
}

// waitsOnEachBranch reports whether every way through a choice is among some nodes, or jumps away.
// A loop that runs has no way past its body.
func waitsOnEachBranch(choice Node, waiting []Node, runs func(loop Node) bool) bool {
	waits := func(branch Node) bool { return slices.Contains(waiting, branch) || leaves(branch) != syntax.None }
	switch choice.Kind() {
	case syntax.If, syntax.Conditional:
		return waits(choice.Child(1)) && waits(choice.Child(2))
	case syntax.Switch:
		hasDefault := false
		for i, clause := range choice.Children() {
			end := leaves(clause.Last())
			fallsOn := end == syntax.None && clause != choice.Last()
			if i > 0 && !slices.Contains(waiting, clause) && !fallsOn && end != syntax.Return && end != syntax.Throw {
				return false
			}
			hasDefault = hasDefault || i > 0 && !clause.Child(0).Exists()
		}
		return hasDefault
	}
	return choice.IsLoop() && runs(choice)
}
