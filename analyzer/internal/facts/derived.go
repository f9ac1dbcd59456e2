package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Recomputes reports whether a conflict is only about a value that both tasks work out afresh from shared state once they
// have changed that state, as in `mean = total / count`. Whichever is last leaves the same value.
func (f *Facts) Recomputes(c Conflict, a, b []Step) bool {
	if c.B.Does == Read {
		c.A, c.B, a, b = c.B, c.A, b, a
	}
	own := slices.IndexFunc(a, func(s Step) bool {
		return s.Does == Write && s.Op() == "=" && s.Change == Replace && c.A.Frame.Within(s.Frame) && s.Contains(c.A.In(s.Frame))
	})
	if own < 0 {
		return false
	}
	return slices.ContainsFunc(b, func(again Step) bool {
		if again.Does != Write || again.Place != a[own].Place || IsConditional(again.Node) || !f.hasSameInputs(a[own].Expr, again.Expr) {
			return false
		}
		if c.A.Does == Write {
			return c.A.Expr == a[own].Expr && c.B.Expr == again.Expr
		}
		return c.B.Precedes(again)
	})
}

// hasSameInputs reports whether two assignments are spelled alike, and use nothing that belongs to only one of their calls.
func (f *Facts) hasSameInputs(a, b Expr) bool {
	inputs := func(e Expr) (places []Place) {
		for n := range e.Child(1).All(syntax.Ident, syntax.This) {
			if n.Name() == "arguments" || n.Kind() == syntax.This && !f.Object(e.With(n)).Exists() {
				places = append(places, Place{Root: n, Frame: e.Frame})
			} else if !e.Contains(n.Symbol().Decl()) {
				places = append(places, f.Place(e.With(n)), f.Object(e.With(n)))
			}
		}
		return places
	}
	return a.Alike(b.Node) && !Suspends(a.Node) && slices.Equal(inputs(a), inputs(b))
}
