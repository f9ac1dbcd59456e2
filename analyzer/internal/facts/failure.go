package facts

import "github.com/looplint/looplint/analyzer/internal/syntax"

// IsError reports whether an expression is a new object, or a variable that is handed a failure: that of a
// catch clause or callback, of an 'error' listener, or the first parameter of a callback in Node's style or of a helper
// to which one of those is passed.
func (f *Facts) IsError(e Expr) bool { return f.isError(e, 1) }

func (f *Facts) isError(e Expr, depth int) bool {
	if e = Original(e); e.Kind() != syntax.Ident {
		return e.Kind() == syntax.New
	}
	decl := e.Symbol().Decl()
	if decl.Parent().Kind() == syntax.Catch {
		return true
	}
	fn := decl.Parent()
	if fn.Kind() != syntax.Function || fn.Child(0) != decl {
		return false
	}
	for _, link := range f.Links(fn) {
		switch {
		case link.Subscribes():
			return f.Event(link.Call) == "error"
		case link.Role == Then:
			return link.Is("*.catch") || Written(link.Arg(1)).Contains(fn)
		case link.Known() && link.Exists():
			return link.Queue == IO && link.Params == nil && !link.Is("fs.exists")
		case link.Direct && link.Arg(0).Kind() == syntax.Ident && depth > 0 && f.isError(At(link.Arg(0)), depth-1):
			return true
		}
	}
	// Where the caller is unknown, the sign is `if (first)` at the top of the function.
	return Mentions(fn.Body().Child(0).Test(), e.Symbol())
}

// NeedsFailure reports whether n runs only after something has failed, which another node does not share:
// in a catch clause, a `catch` callback or an 'error' listener, or behind `if (err)`.
func (f *Facts) NeedsFailure(n, other Node) bool {
	for ; n.Exists() && !n.Contains(other); n = n.Func() {
		for parent, child := range n.Ancestors() {
			if parent.Contains(other) && child.Contains(other) {
				break
			}
			isThen := parent.Kind() == syntax.If && child == parent.Child(1)
			if child.Kind() == syntax.Catch || isThen && f.isGivenError(parent.Test()) {
				return true
			}
		}
		if taker := f.Call(At(GivenTo(n))); n.Kind() == syntax.Function && (f.hearsFailures(taker) || taker.Is("*.then") && Written(taker.Arg(1)) == n) {
			return true
		}
	}
	return false
}

func (f *Facts) hearsFailures(call Call) bool {
	return call.Is("*.catch") || call.Subscribes() && f.Event(call) == "error"
}

// followsFailure reports whether a link runs its function only after a failure.
func (f *Facts) followsFailure(link Link) bool {
	return f.hearsFailures(link.Call) || f.NeedsFailure(link.Node, Node{})
}

// isGivenError reports whether a test is the first parameter of a callback that Node gives a failure to.
func (f *Facts) isGivenError(test Node) bool {
	param := Param(test)
	taker := f.Call(At(GivenTo(param.Parent())))
	return param.Exists() && taker.Known() && f.IsError(At(test))
}
