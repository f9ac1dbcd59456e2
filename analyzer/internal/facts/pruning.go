package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Leaving out the branches that cannot be taken. Deciding a test may mean searching the project, so it is done only
// to look again at a file that seems to have a hazard.

// maxCallerLevels is how far out the arguments of a function's callers are followed to decide a test.
const maxCallerLevels = 2

type pruning struct {
	neverMet  map[Guard]bool
	recursive map[Node]bool
	openExits map[Node]int // by block: how many of its first exits may be passed
}

// Pruned makes the runs of fresh facts leave out the branches that constants and arguments close.
func (f *Facts) Pruned() *Facts {
	f.pruning = &pruning{map[Guard]bool{}, map[Node]bool{}, map[Node]int{}}
	return f
}

// IsPruned reports whether pruned facts leave n out, however its function is called.
func (f *Facts) IsPruned(n Node) bool {
	for ; f.pruning != nil && n.Exists(); n = n.Func() {
		if n.Kind() == syntax.Function && n.Parent().Is(syntax.Block, syntax.Program, syntax.Case) {
			continue // a declaration is hoisted above the exits before it
		}
		for parent, child := range n.Ancestors() {
			if guard, found := guardOf(At(parent), child); found && f.isNeverMet(guard) || f.alwaysLeavesBefore(parent, child) {
				return true
			}
		}
	}
	return false
}

// alwaysLeavesBefore reports whether every invocation takes one of a block's early exits ahead of a statement.
func (f *Facts) alwaysLeavesBefore(block, statement Node) bool {
	exits, open := f.exitsBefore(block, statement), f.pruning.openExits
	for open[block] < len(exits) && !f.isNeverMet(exits[open[block]]) {
		open[block]++
	}
	return open[block] < len(exits)
}

// prunes reports whether pruned facts leave out a child of a node.
func (f *Facts) prunes(parent Expr, child Node) bool {
	if f.pruning == nil {
		return false
	}
	guard, found := guardOf(parent, child)
	return found && f.closes(guard)
}

// prunesRest reports whether they leave out what follows a statement in its block.
func (f *Facts) prunesRest(statement Expr) bool {
	return f.pruning != nil && mayLeave(statement.Node) && slices.ContainsFunc(exitGuards(statement), f.closes)
}

// closes reports whether a guard fails in its frame. A run does not write out recursion, so the frame of a function
// that calls itself stands for other arguments too.
func (f *Facts) closes(guard Guard) bool {
	return f.fails(guard) && !f.callsItself(guard.Func()) || f.isNeverMet(guard)
}

func (f *Facts) callsItself(fn Node) bool {
	recursive, known := f.pruning.recursive[fn]
	if !known {
		recursive = len(f.SelfCalls(fn)) > 0
		f.pruning.recursive[fn] = recursive
	}
	return recursive
}

// isNeverMet reports whether a guard fails in every invocation that the project can make.
func (f *Facts) isNeverMet(guard Guard) bool {
	guard.Frame = nil
	never, known := f.pruning.neverMet[guard]
	if !known {
		never = f.fails(guard)
		for fn := guard.Func(); !never && fn.Exists(); fn = fn.Func() {
			never = f.inEveryCall(fn, Node{}, maxCallerLevels, func(frame *Frame) bool {
				framed := guard
				framed.Frame = frame
				return f.fails(framed)
			})
		}
		f.pruning.neverMet[guard] = never
	}
	return never
}

// inEveryCall reports whether all calls of a function can be seen, and their frames pass a test. Where a function
// hands its parameters on to itself, they are those of its other callers.
func (f *Facts) inEveryCall(fn, callee Node, levels int, test func(*Frame) bool) bool {
	if levels == 0 || !f.hasKnownCallers(fn) {
		return false
	}
	tried := false
	for _, link := range f.Links(fn) {
		if fn == callee && link.Node.Func() == fn {
			continue
		}
		from := func(caller *Frame) bool { return test(f.enterLink(link, caller)) }
		if tried = true; !from(nil) && !f.inEveryCall(link.Node.Func(), fn, levels-1, from) {
			return false
		}
	}
	return tried
}

// hasKnownCallers reports whether a function's parameters are filled by a few calls that name it. One that is
// exported, stored, bound or handed to a helper may have others.
func (f *Facts) hasKnownCallers(fn Node) bool {
	if fn.Kind() != syntax.Function || len(fn.Params()) == 0 || f.Flow(fn).Escapes || len(f.Links(fn)) > maxCallers {
		return false
	}
	isHandedOn := func(use Node) bool {
		return use != fn && use.Kind() != syntax.Ident || use.Parent().Is(syntax.Assign, syntax.Field)
	}
	return !slices.ContainsFunc(f.Flow(fn).Uses, isHandedOn) && !slices.ContainsFunc(f.Links(fn), func(link Link) bool { return link.via != nil })
}
