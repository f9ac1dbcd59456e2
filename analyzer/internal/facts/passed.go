package facts

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// What the callers of an invocation wrote for its parameters and options.

// passed is the expression that a caller wrote for a parameter, or for an option in one. It is empty if the
// caller wrote none and there is no default. Where all that is known is that it is an object, it is the variable.
func (f *Facts) passed(e Expr, depth int) (value Expr, known bool) {
	switch symbol := e.Symbol(); {
	case depth == 0:
		return Expr{}, false
	case e.Kind() == syntax.Member:
		object, known := f.passed(e.With(e.Child(0)), depth-1)
		if value, known = f.passedOption(object, known && !f.isSetOn(e.Child(0).Symbol(), e.Name()), e.Name(), depth); known {
			return value, true
		}
		if value, known = f.setting(e); known {
			value, known = f.passed(value, depth-1)
		}
		return value, known && value.Kind() != syntax.Object // a stored object may have changed since
	case e.Op() == "??", e.Op() == "||":
		return f.passedOrElse(e, depth-1)
	case e.Kind() != syntax.Ident:
		return e, true
	case symbol.Reassigned() && !isFirstLook(e.Node) || !symbol.Decl().Exists():
		return Expr{}, false
	case symbol.Decl().Kind() == syntax.Function:
		return At(symbol.Decl()), true
	default:
		if value, known = f.passedTo(Expr{symbol.Decl(), e.Frame.scope(symbol.Decl().Func())}, depth-1); known {
			return value, true
		}
		return e, startsAsObject(symbol) || isUsedAsObject(e.Node)
	}
}

// passedOrElse is the same for `given ?? fallback` and `given || fallback`.
func (f *Facts) passedOrElse(choice Expr, depth int) (value Expr, known bool) {
	value, known = f.passed(choice.With(choice.Child(0)), depth)
	switch given := literalOperand(value.Node); {
	case !known || given.typeOf == "":
		return Expr{}, false
	case given.isNullish(), !given.truthy && choice.Op() == "||":
		return f.passed(choice.With(choice.Child(1)), depth)
	}
	return value, true
}

// startsAsObject reports whether a variable is declared with an object, outside any branch.
func startsAsObject(variable syntax.Symbol) bool {
	value := variable.Init()
	return value.Is(syntax.Object, syntax.Array, syntax.New) && !IsConditional(value)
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
	tested := 0
	for earlier := range use.Symbol().Reads() {
		if tested++; tested > maxCandidates || !earlier.Before(use) {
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
		if source := parent.With(parent.Child(1)); source.Is(syntax.Ident, syntax.Member, syntax.Logical) ||
			source.Is(syntax.Boolean, syntax.Number, syntax.String) && !IsConditional(source.Node) {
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
	if value, known = f.Option(object, name); !known || value.Parent().Has(syntax.Getter) {
		return Expr{}, false
	}
	return f.passed(value, max(depth-1, 0))
}
