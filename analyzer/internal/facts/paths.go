package facts

import (
	"cmp"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// SamePath reports whether two expressions surely give the same text.
func (f *Facts) SamePath(a, b Expr) bool {
	if a, b = Original(a), Original(b); a != b {
		a, b = Original(cmp.Or(f.Formula(a), a)), Original(cmp.Or(f.Formula(b), b))
	}
	switch {
	case !a.Exists() || a.Kind() != b.Kind():
		return a.Exists() && b.Exists() && f.Text(a) != "" && f.Text(a) == f.Text(b)
	case a == b:
		return true
	case a.Kind() == syntax.String:
		return a.Name() == b.Name()
	case isOwnFolder(a.Node) && isOwnFolder(b.Node):
		return a.File() == b.File()
	case a.Is(syntax.Ident, syntax.Member):
		p, q := f.Place(a), f.Place(b)
		return p.Overlaps(q) && p.Path == q.Path && !p.Keyed() || f.takeSameItems(a, b)
	}
	return a.AlikeBy(b.Node, func(x, y Node) bool { return x.Name() == y.Name() || f.takeSameItems(a.With(x), b.With(y)) }) && f.sameOperands(a, b)
}

// isOwnFolder recognises `__dirname` and `import.meta.dirname`.
func isOwnFolder(n Node) bool {
	return n.Kind() == syntax.Ident && n.Name() == "__dirname" && !n.Symbol().Decl().Exists() || n.Kind() == syntax.Member && n.Source() == "import.meta.dirname"
}

// Formula is what a call of a plain function gives, if the function does nothing but return it.
func (f *Facts) Formula(call Expr) Expr {
	if call.Kind() != syntax.Call || call.Method() != "" {
		return Expr{}
	}
	result := f.soleResultOf(only(f.Call(call).Funcs), call)
	if !result.Exists() || usesArguments(result.Node) {
		return Expr{}
	}
	return result
}

// takeSameItems reports whether two variables are those of two loops that each go over all of one list, which stays as it is.
func (f *Facts) takeSameItems(a, b Expr) bool {
	if a.Kind() != syntax.Ident || a.Symbol() == b.Symbol() {
		return false
	}
	list := ListBehind(a.Node)
	takesAll := func(item Node) bool {
		loop, own := item.Symbol().Decl().Parent(), ListBehind(item)
		isFirst := loop.Kind() == syntax.Function && loop.Child(0) == item.Symbol().Decl() && GivenTo(loop).Receiver() == own
		return own.Symbol() == list.Symbol() && own.Func() == list.Func() && (isFirst || loop.Child(0) == own) &&
			!item.Symbol().Reassigned() && !hasBranches(loop)
	}
	return list.Kind() == syntax.Ident && takesAll(a.Node) && takesAll(b.Node) && !list.Symbol().Reassigned() && !f.near.isEdited(list.Symbol().Init())
}

// sameOperands compares the variables of two expressions that are spelled alike.
func (f *Facts) sameOperands(a, b Expr) bool {
	for effect := range a.All(syntax.Call, syntax.New, syntax.Update, syntax.Assign) {
		if f.Call(a.With(effect)).Role != Pure {
			return false
		}
	}
	return slices.EqualFunc(slices.Collect(a.All(syntax.Ident)), slices.Collect(b.All(syntax.Ident)), func(x, y Node) bool {
		p, q := Original(a.With(x)), Original(b.With(y))
		return p == q || x.Symbol() == y.Symbol() && !x.Symbol().Decl().Exists() || p.Is(syntax.String, syntax.Ident) && f.SamePath(p, q)
	})
}
