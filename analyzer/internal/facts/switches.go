package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// RuledOut reports whether the calls from a frame to e pass a literal, or leave out an argument, that keeps
// e from running, as `save(state, { sync: false })` does with the code behind `if (sync)`.
func (f *Facts) RuledOut(e Expr, from *Frame) bool {
	for parent, child := range e.Ancestors() {
		if guard, found := guardOf(e.With(parent), child); found && f.fails(guard) || f.leavesBefore(e.With(parent), child, f.passable, f.fails) ||
			parent.Kind() == syntax.Default && child == parent.Child(1) && f.isSupplied(e.With(parent)) {
			return true
		}
	}
	if f.callsTheOther(e) || e.Frame != nil && e.Frame.outer != nil && e.Func().Parent().Kind() == syntax.Default && f.isSupplied(Expr{e.Func().Parent(), e.Frame.outer}) {
		return true
	}
	return e.Frame.Depth() > from.Depth() && (f.runsAnother(e.Frame) || f.RuledOut(e.Caller(), from))
}

// runsAnother reports whether the call of a frame gets its function from an argument, such as an object with callbacks,
// in which this caller has passed another.
func (f *Facts) runsAnother(frame *Frame) bool {
	call := Expr{frame.Call, frame.Caller}
	if call.Kind() != syntax.Call || IsThis(call.Receiver()) || call.Receiver().Kind() == syntax.Super {
		return false
	}
	sources := append(f.Call(call).Callbacks(), call.With(call.Callee()))
	if isReflective(call.Node) {
		sources = append(sources, call.With(call.Receiver()))
	}
	isIt := func(v Value) bool { return v.Node == frame.Func }
	mayBeIt := func(v Value) bool { return isIt(v) || v.Kind != Func }
	sources = slices.DeleteFunc(sources, func(source Expr) bool { return !slices.ContainsFunc(f.Values(At(source.Node)), isIt) })
	return len(sources) > 0 && !slices.ContainsFunc(sources, func(source Expr) bool { return slices.ContainsFunc(f.Values(source), mayBeIt) })
}

// isSupplied reports whether an invocation gives a parameter or an option a value, so that its default is not computed.
func (f *Facts) isSupplied(target Expr) bool {
	value, known := f.passedTo(target, maxAliases)
	if !known && target.Parent().Kind() == syntax.Function {
		value, _ = target.Frame.argument(target.Node)
	}
	switch value = Original(value); value.Kind() {
	case syntax.Member, syntax.Index, syntax.Conditional, syntax.Logical, syntax.Spread:
		return false
	case syntax.Ident:
		return !value.Symbol().Reassigned() && f.Value(value).Func().Kind() == syntax.Program
	}
	return !isUndefined(value.Node) && value.Op() != "void" && !f.Call(value).Is("*.get", "*.find", "*.shift", "*.pop")
}

// leavesBefore reports whether an invocation always takes one of a block's early exits ahead of a statement.
// The statements of a long block all ask about the same exits, so those that may be passed are judged once, and
// counted in passable.
func (f *Facts) leavesBefore(block Expr, statement Node, passable map[Expr]int, fails func(Guard) bool) bool {
	exits := f.exitsBefore(block.Node, statement)
	for i := passable[block]; i < len(exits); i++ {
		guard := exits[i]
		guard.Frame = block.Frame
		if fails(guard) {
			return true
		}
		passable[block] = i + 1
	}
	return false
}

// fails reports whether a guard is never met in its frame.
func (f *Facts) fails(guard Guard) bool {
	if guard.Parent().Kind() == syntax.Switch {
		return f.avoids(guard.Expr, guard.Clause)
	}
	if guard.Inexact || !guard.Exists() || guard.Size() > maxInlineSize { // `for (;;)` has no test
		return false
	}
	if op := guard.Parent().Op(); op == "??" || op == "??=" {
		value := f.operand(guard.Expr)
		return value.typeOf != "" && !value.isNullish()
	}
	truth, known := outcome(guard.Expr, maxNamedTests, f.answer)
	return known && truth != guard.Holds
}

// IsSwitchedOff is RuledOut for a route. A search asks at each link and the answer takes a walk along the route, so
// only the calls nearest to its end count. A function that calls itself may pass other arguments.
func (f *Facts) IsSwitchedOff(route *Route, end Node) bool {
	if route.hops > maxAliases {
		return false
	}
	outermost, innermost := f.Frames(route)
	return f.RuledOut(Expr{end, innermost}, outermost) && !slices.ContainsFunc(f.Links(end.Func()), func(again Link) bool {
		return again.Direct && again.Node.Func() == end.Func() && !f.RuledOut(Expr{end, f.enterLink(again, innermost)}, outermost)
	})
}
