package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Counts that are meant to end a repetition, but are the same in every round.

// isStalled reports whether a variable is such a count: each round declares it anew, or leaves it to its default,
// or passes it on as `n++`, which is the old value.
func (r *Repetition) isStalled(count Expr) bool {
	symbol := count.Symbol()
	decl := symbol.Decl()
	if count.Kind() != syntax.Ident || !decl.Exists() || !r.redefines(count) {
		return false
	}
	writes := slices.DeleteFunc(slices.Collect(symbol.Targets()), func(target Node) bool { return target == decl })
	if len(writes) > 1 {
		return false
	}
	var change Node
	if len(writes) == 1 {
		change = writes[0].Parent()
	}
	start := symbol.Init()
	if param := Param(count.Node); param.Exists() {
		arg, known := count.Frame.scope(decl.Func()).argument(param)
		if !known || arg.Exists() {
			return known && arg.Node == change && change.IsPostfix() && !change.Loop().Exists()
		}
		start = param.Child(1)
	}
	return start.Kind() == syntax.Number && (!change.Exists() || isCountedOnce(change, decl))
}

// isCountedOnce reports whether a change is a step up or down that is taken once after a declaration, always or in its only test.
func isCountedOnce(change, decl Node) bool {
	isStep := change.Kind() == syntax.Update || change.Op() == "+=" && change.Last().Kind() == syntax.Number
	isSoleUse := IsTested(change) && len(slices.Collect(decl.Symbol().Reads())) == 0
	isSure := !IsConditional(change) && !Caught(change)
	return isStep && change.Func() == decl.Func() && change.Loop() == decl.Loop() && (isSure || isSoleUse)
}
