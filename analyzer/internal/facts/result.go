package facts

import (
	"cmp"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// result lists what a call or `new` evaluates to.
func (r *resolver) result(e Expr) []Value {
	if e.Method() == "get" {
		if items := r.pooled(e); len(items) > 0 {
			return items
		}
	}
	call := r.call(e)
	switch {
	case e.Method() == "bind" && call.Returns != itsArgument:
		return r.bound(e)
	case call.Returns == itsReceiver:
		return r.values(e.With(e.Receiver()))
	case call.Returns == itsArgument:
		return r.values(e.With(e.Arg(0)))
	case call.Is("util.promisify"):
		return promisified(r.values(e.With(e.Arg(0))))
	case call.Is("*.find"):
		return r.elements(r.values(e.With(e.Receiver())), -1)
	case call.Returns != "":
		return r.one(Value{Kind: External, Name: call.Returns, Expr: e})
	}
	var values []Value
	for _, callee := range r.callees(e) {
		switch {
		case (callee.Name == "module.createRequire()" || callee.Name == "process.getBuiltinModule") &&
			e.Arg(0).Kind() == syntax.String && !strings.HasPrefix(e.Arg(0).Name(), "."):
			values = r.union(values, r.external(strings.TrimPrefix(e.Arg(0).Name(), "node:")))
		case callee.Kind == External:
			values = r.union(values, r.one(Value{Kind: External, Name: r.resultName(callee.Name), Expr: e}))
		case callee.Kind == Func && e.Kind() == syntax.New:
			values = r.union(values, r.one(Value{Kind: Instance, Class: callee.Node, Expr: e}))
		case callee.Kind == Func:
			values = r.union(values, r.returned(callee, e))
		case callee.Kind != Exports:
			values = r.union(values, unknown)
		}
	}
	return values
}

// bound lists what `bind` returns. An API whose first arguments are bound no longer fits its row.
func (r *resolver) bound(bind Expr) []Value {
	values := r.values(bind.With(bind.Receiver()))
	if bind.Arg(1).Exists() && only(values).Kind == External && !cmp.Or(r.api(values[0].Name), noAPI).Blocks {
		return unknown
	}
	return values
}

func (r *resolver) returned(fn Value, call Expr) []Value {
	if call.Frame.of(fn.Node) != nil {
		return nil
	}
	if r.entered++; r.entered > maxResolveCalls || fn.Has(syntax.Lazy) || fn.Name != "" ||
		fn.Size() > maxInlineSize && call.Func().Kind() != syntax.Program {
		return unknown
	}
	results := make([]Node, 0, maxResults)
	for result := range fn.Returns() {
		if len(results) == maxResults {
			return unknown
		}
		results = append(results, result)
	}
	var values []Value
	for _, result := range results {
		values = r.union(values, r.values(Expr{result, r.Invoke(fn, call)}))
	}
	return values
}

func (r *resolver) resultName(callee string) string {
	if api := r.api(callee); api != nil && api.Returns != "" {
		return api.Returns
	}
	return callee + "()"
}

// promised ends the Name of what util.promisify returns.
const promised = "+promise"

// IsPromisified reports whether a value is what `util.promisify` has made of a function.
func (v Value) IsPromisified() bool { return strings.HasSuffix(v.Name, promised) }

func promisified(values []Value) []Value {
	var result []Value
	for _, v := range values {
		v.Name = canonical(v.Name + promised)
		result = append(result, v)
	}
	return result
}
