package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// IsOrderless reports whether both sides add to a list that is read, but only in ways that ignore the order of its items.
func (f *Facts) IsOrderless(c Conflict) bool {
	list := c.A.Place
	if c.A.Change != Append || c.B.Change != Append || list.Root.Kind() != syntax.Ident || list.Path != "" || list.Root.Symbol().Init().Kind() != syntax.Array {
		return false
	}
	isRead := false
	for use := range list.Root.Symbol().Reads() {
		if use.MethodCall().Method() == "push" && use.MethodCall().Parent().Is(syntax.Statement, syntax.Return) {
			continue
		}
		if isRead = true; !f.ignoresOrder(use) {
			return false
		}
	}
	return isRead
}

func (f *Facts) ignoresOrder(use Node) bool {
	call, parent := use.MethodCall(), use.Parent()
	takerIs := func(arg Node, names ...string) bool {
		return arg.PassedTo().Exists() && slices.Contains(names, f.Value(At(arg.PassedTo().Callee())).Name)
	}
	switch {
	case parent.Kind() == syntax.Spread:
		return takerIs(parent, "Math.max", "Math.min")
	case call.Method() == "reduce":
		sum := call.Arg(0).Body().Child(0)
		return call.Arg(1).Kind() == syntax.Number && sum.Op() == "+" && sum.Child(0).Symbol() == call.Arg(0).Child(0).Symbol() && len(call.Arg(0).Params()) == 2
	case call.Exists():
		return slices.Contains([]string{"some", "every", "includes"}, call.Method())
	}
	return parent.Kind() == syntax.Member && parent.Name() == "length" || takerIs(use, "Object.fromEntries", "Map") ||
		takerIs(use, "Set") && slices.Contains([]string{"size", "has"}, parent.Parent().Name())
}
