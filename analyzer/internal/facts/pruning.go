package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Leaving out the branches that cannot be taken. Deciding a test may mean searching the project, so it is done only
// to look again at a file that seems to have a hazard.

type pruning struct {
	neverMet  map[Guard]bool
	recursive map[Node]bool
	ends      map[Node]Node // by block: the first of its statements that always jumps, or else the last
	passable  map[Expr]int  // by block: how many of its first exits may be passed
}

// Pruned makes the runs of fresh facts leave out the branches that constants and arguments close.
func (f *Facts) Pruned() *Facts {
	f.pruning = &pruning{map[Guard]bool{}, map[Node]bool{}, map[Node]Node{}, map[Expr]int{}}
	return f
}

// IsPruned reports whether pruned facts leave n out, however its function is called.
func (f *Facts) IsPruned(n Node) bool { return f.pruning != nil && f.isPruned(n, maxCallerLevels) }

func (f *Facts) isPruned(n Node, levels int) bool {
	for ; n.Exists(); n = n.Func() {
		if n.Kind() == syntax.Function && levels > 0 && each(f.allLinks(n), func(link Link) bool { return f.isPruned(link.Node, levels-1) }) {
			return true
		}
		if n.Kind() == syntax.Function && n.Parent().Is(syntax.Block, syntax.Program, syntax.Case) {
			continue // a declaration is hoisted above the exits before it
		}
		for parent, child := range n.Ancestors() {
			if guard, found := guardOf(At(parent), child); found && f.isNeverMet(guard) || f.followsJump(parent, child) ||
				f.leavesBefore(At(parent), child, f.pruning.passable, f.isNeverMet) {
				return true
			}
		}
	}
	return false
}

func isJump(statement Node) bool {
	return statement.Is(syntax.Return, syntax.Throw, syntax.Break, syntax.Continue)
}

// followsJump reports whether a statement comes after a `return` or the like in its own block.
func (f *Facts) followsJump(block, statement Node) bool {
	if !block.Is(syntax.Block, syntax.Program, syntax.Case) {
		return false
	}
	end, known := f.pruning.ends[block]
	if !known {
		for end = block.Child(0); end.Next().Exists() && !isJump(end); {
			end = end.Next()
		}
		f.pruning.ends[block] = end
	}
	return end != statement && end.Before(statement)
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
	return f.pruning != nil && (isJump(statement.Node) || mayLeave(statement.Node) && slices.ContainsFunc(exitGuards(statement), f.closes))
}

// possibleValues is Values, less those that pruned facts know a helper not to compute or return for its arguments.
func (f *Facts) possibleValues(e Expr) []Value {
	if f.pruning == nil {
		return f.Values(e)
	}
	isLeftOut := func(e Expr) bool { return e.Frame != nil && !f.callsItself(e.Func()) && f.RuledOut(e, e.Frame) }
	values := slices.Clone(f.Values(e))
	if call := Original(e); len(values) > 1 && call.Kind() == syntax.Call {
		if helpers := f.Call(call).Funcs; len(helpers) == 1 {
			frame := f.Invoke(helpers[0], call)
			values = nil
			for result := range frame.Func.Returns() {
				if !isLeftOut(Expr{result, frame}) {
					values = append(values, f.Values(Expr{result, frame})...)
				}
			}
		}
	}
	return slices.DeleteFunc(values, func(v Value) bool { return v.Kind == Computed && isLeftOut(v.Expr) })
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
		failsIn := func(frame *Frame) bool {
			framed := guard
			framed.Frame = frame
			return f.fails(framed)
		}
		never = failsIn(nil) || f.inEveryCall(guard.Node, Node{}, maxCallerLevels, failsIn) || f.onEveryInstance(guard.Node, failsIn)
		f.pruning.neverMet[guard] = never
	}
	return never
}
