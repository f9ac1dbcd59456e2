package facts

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// RuledOut reports whether the calls from a frame to e pass a literal, or leave out an argument, that keeps
// e from running, as `save(state, { sync: false })` does with the code behind `if (sync)`.
func (f *Facts) RuledOut(e Expr, from *Frame) bool {
	for parent, child := range e.Ancestors() {
		if guard, found := guardOf(e.With(parent), child); found && f.fails(guard) || f.leavesBefore(e.With(parent), child) ||
			parent.Kind() == syntax.Default && child == parent.Child(1) && f.isSupplied(e.With(parent)) {
			return true
		}
	}
	return e.Frame.Depth() > from.Depth() && f.RuledOut(Expr{e.Frame.Call, e.Frame.Caller}, from)
}

// isSupplied reports whether an invocation gives a parameter or an option a value, so that its default is not computed.
func (f *Facts) isSupplied(target Expr) bool {
	value, known := f.passedTo(target, maxAliases)
	if !known && target.Parent().Kind() == syntax.Function {
		value, _ = target.Frame.argument(target.Node)
	}
	if value = Original(value); value.Is(syntax.Ident, syntax.Member) {
		v := f.Value(value)
		return v.Exists() && v.Func().Kind() == syntax.Program && value.Kind() == syntax.Ident && !value.Symbol().Reassigned()
	}
	return !isUndefined(value.Node) && value.Op() != "void" && !value.Is(syntax.Index, syntax.Conditional, syntax.Logical, syntax.Spread) &&
		!f.Call(value).Is("*.get", "*.find", "*.shift", "*.pop")
}

// leavesBefore reports whether an invocation always takes one of a block's early exits ahead of a statement.
// The statements of a long block all ask about the same exits, so those that may be passed are judged once.
func (f *Facts) leavesBefore(block Expr, statement Node) bool {
	exits := f.exitsBefore(block.Node, statement)
	for i := f.passable[block]; i < len(exits); i++ {
		guard := exits[i]
		guard.Frame = block.Frame
		if f.fails(guard) {
			return true
		}
		f.passable[block] = i + 1
	}
	return false
}

// fails reports whether a guard is never met in its frame.
func (f *Facts) fails(guard Guard) bool {
	if guard.Parent().Kind() == syntax.Switch {
		return f.avoids(guard.Expr, guard.Clause)
	}
	if guard.Inexact {
		return false
	}
	if op := guard.Parent().Op(); op == "??" || op == "??=" {
		value := f.operand(guard.Expr)
		return value.typeOf != "" && !value.isNullish()
	}
	truth, known := f.outcome(guard.Expr)
	return known && truth != guard.Holds
}

// IsSwitchedOff is the same for a route that starts with a call. A search asks at each link and the answer takes
// a walk along the route, so only the calls nearest to its end count. A function that calls itself may pass other arguments.
func (f *Facts) IsSwitchedOff(route *Route, end Node) bool {
	if !route.Direct || route.hops > maxAliases {
		return false
	}
	outermost, innermost := f.Frames(route)
	return f.RuledOut(Expr{end, innermost}, outermost) && !slices.ContainsFunc(f.Links(end.Func()), func(again Link) bool {
		return again.Direct && again.Node.Func() == end.Func() && !f.RuledOut(Expr{end, f.enterLink(again, innermost)}, outermost)
	})
}

// IsFallback reports whether code runs only where `setImmediate` or `nextTick` is missing, and so never on Node.
func (f *Facts) IsFallback(n Node) bool {
	for ; n.Exists(); n = n.Func() {
		for _, guard := range f.GuardsWithin(At(n), Node{}) {
			test := Original(guard.Expr).Node
			subject, saysAbsent := test, false
			if test.Child(0).Op() == "typeof" {
				subject = test.Child(0).Child(0)
				saysAbsent = strings.HasPrefix(test.Op(), "!") != (test.Child(1).Name() == "undefined")
			}
			if !guard.Inexact && (subject.Name() == "setImmediate" || subject.Name() == "nextTick") && guard.Holds == saysAbsent {
				return true
			}
		}
	}
	return false
}

// passed is the expression that a caller wrote for a parameter, or for an option in one. It is empty if the
// caller wrote none and there is no default. Where all that is known is that it is an object, it is the variable.
func (f *Facts) passed(e Expr, depth int) (value Expr, known bool) {
	switch symbol := e.Symbol(); {
	case depth == 0:
		return Expr{}, false
	case e.Kind() == syntax.Member:
		object, known := f.passed(e.With(e.Child(0)), depth-1)
		return f.passedOption(object, known && !isSetOn(e.Child(0), e.Name()), e.Name(), depth)
	case e.Kind() != syntax.Ident:
		return e, true
	case symbol.Reassigned() && !isFirstLook(e.Node) || !symbol.Decl().Exists():
		return Expr{}, false
	default:
		if value, known = f.passedTo(Expr{symbol.Decl(), e.Frame.scope(symbol.Decl().Func())}, depth-1); known {
			return value, true
		}
		return e, startsAsObject(symbol) || isUsedAsObject(e.Node)
	}
}

// startsAsObject reports whether a variable is declared with an object, outside any branch.
func startsAsObject(variable syntax.Symbol) bool {
	value := variable.Init()
	return value.Is(syntax.Object, syntax.Array, syntax.New) && !isConditional(value)
}

// isSetOn reports whether code assigns a property through a variable.
func isSetOn(object Node, name string) bool {
	tested := 0
	for use := range object.Symbol().Reads() {
		if tested++; tested > maxCandidates {
			break
		}
		if member := use.Parent(); member.Has(syntax.Target) && member.Name() == name {
			return true
		}
	}
	return false
}

// isFirstLook reports whether a use of a parameter comes before anything can have been assigned to it, as in
// `options ??= load()`.
func isFirstLook(use Node) bool {
	param := use.Symbol().Decl()
	if !Param(use).Exists() || use.Func() != param.Func() || use.Loop().Exists() {
		return false
	}
	for target := range use.Symbol().Targets() {
		if target != param && target != use && (target.Before(use) || target.Func() != use.Func()) {
			return false
		}
	}
	return true
}

// isUsedAsObject reports whether a property of a variable has been read by the time of this use, which would have
// thrown had it been missing. A method or a length does not count, as an empty string has those.
func isUsedAsObject(use Node) bool {
	for earlier := range use.Symbol().Reads() {
		if !earlier.Before(use) {
			break
		}
		member := earlier.Parent()
		if member.Kind() == syntax.Member && !member.Has(syntax.Optional) && member.Name() != "length" && !member.CalledBy().Exists() &&
			!Caught(member) && !isSkippable(member) && Dominates(member, Outermost(use, member.Func())) {
			return true
		}
	}
	return false
}

// isSkippable reports whether n is in the arguments of an optional call, or on the right of `||=` or its like.
func isSkippable(n Node) bool {
	for parent, child := range n.Ancestors() {
		if child != parent.Child(0) && (parent.Kind() == syntax.Assign && parent.Op() != "=" || strings.Contains(parent.Callee().Source(), "?.") || parent.Has(syntax.Optional)) {
			return true
		}
	}
	return false
}

// passedTo is the same for a parameter's declaration, or a part of a pattern.
func (f *Facts) passedTo(target Expr, depth int) (value Expr, known bool) {
	switch parent := target.With(target.Parent()); parent.Kind() {
	case syntax.Function:
		if value, known = target.Frame.argument(target.Node); known {
			return f.passed(value, depth)
		}
	case syntax.Default:
		if value, known = f.passedTo(parent, depth); known && isUndefined(value.Node) {
			return f.passed(parent.With(parent.Child(1)), depth)
		}
		return value, known
	case syntax.Property:
		object, known := f.passedTo(parent.With(parent.Parent()), depth)
		return f.passedOption(object, known, parent.Name(), depth)
	case syntax.Declarator:
		if source := parent.With(parent.Child(1)); source.Is(syntax.Ident, syntax.Member) {
			return f.passed(source, depth)
		}
	}
	return Expr{}, false
}

// inherited lists what an object has although its literal does not say so.
var inherited = []string{"constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "toLocaleString", "toString", "valueOf"}

func (f *Facts) passedOption(object Expr, isKnown bool, name string, depth int) (value Expr, known bool) {
	if !isKnown || name == "" || slices.Contains(inherited, name) || !object.Is(syntax.None, syntax.Object) {
		return Expr{}, false
	}
	if !object.Exists() {
		return Expr{}, true
	}
	if value, known = f.Option(object, name); !known {
		return Expr{}, false
	}
	return f.passed(value, max(depth-1, 0))
}
