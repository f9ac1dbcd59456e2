package facts

import "github.com/looplint/looplint/analyzer/internal/syntax"

// IsError reports whether an expression is a new object, or a variable that is handed a failure: that of a
// catch clause or callback, of an 'error' listener, or the first parameter of a callback in Node's style.
func (f *Facts) IsError(e Expr) bool {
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
			return link.Is("*.catch") || link.Arg(1).Contains(fn)
		case link.Known() && link.Exists():
			return link.Queue == IO && link.Params == nil
		}
	}
	// Where the caller is unknown, the sign is `if (first)` at the top of the function.
	return Mentions(fn.Body().Child(0).Test(), e.Symbol())
}
