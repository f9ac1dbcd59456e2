package facts

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Loops lists the file's loops that only a condition ends: their own, or that of the generator which feeds them.
func (f *Facts) Loops() []Node {
	loops := slices.Clip(f.outlined().loops)
	for _, loop := range f.outlined().overCalls {
		if f.producer(At(loop)).Exists() {
			loops = append(loops, loop)
		}
	}
	return loops
}

// producer is the loop in a generator that gives a `for…of` its items, where nothing but its test ends that generator and
// no item has to be waited for.
func (f *Facts) producer(loop Expr) Expr {
	if loop.Kind() != syntax.ForEach || loop.Has(syntax.Keys) {
		return Expr{}
	}
	subject := loop.With(loop.Child(0))
	generator := only(f.near.call(subject).Funcs)
	if !generator.Has(syntax.Lazy) || generator.Name != "" {
		return Expr{}
	}
	inner := Expr{generator.Body().Last(), f.Invoke(generator, subject)}
	if !inner.Is(syntax.While, syntax.DoWhile) || !Yields(inner.Node) || len(Exits(inner.Node)) > 0 {
		return Expr{}
	}
	for n := range generator.Own(syntax.Yield, syntax.Return, syntax.Throw) {
		delegates := strings.HasPrefix(strings.TrimSpace(strings.TrimPrefix(n.Source(), "yield")), "*")
		if n.Kind() != syntax.Yield || delegates || handsOut(n.Child(0), inner.Test()) || loop.Has(syntax.Async) && f.Wait(inner.With(n.Child(0))).Kind != Microtasks {
			return Expr{}
		}
	}
	return inner
}

// handsOut reports whether an item may let its receiver change what a test reads.
func handsOut(item, test Node) bool {
	return item.Kind() == syntax.This || item.Kind() != syntax.Call && slices.ContainsFunc(slices.Collect(test.Own(syntax.Ident)), func(read Node) bool {
		return Mentions(item, read.Symbol())
	})
}
