package facts

import (
	"cmp"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// A predicate is a function that only returns a test, such as `isLoaded()`.

// soleResult is what a function returns, if that is all it does.
func soleResult(fn Node) Node {
	statement := fn.Body()
	if statement.Kind() == syntax.Block {
		statement = statement.Child(0)
	}
	if statement.Kind() != syntax.Return {
		return Node{}
	}
	return statement.Child(0)
}

// asksPredicate reports whether a condition is left to a getter or function that only returns a test, as in `!isLoaded()`.
func (f *Facts) asksPredicate(guard Guard) bool {
	guard.Node = cmp.Or(guard.Absent(), guard.Plain().Node)
	predicate := only(f.Call(guard.Expr).Funcs).Node
	if guard.Kind() == syntax.Member {
		if getter := f.getter(guard.Expr); getter != nil {
			predicate = getter.Func
		}
	}
	return soleResult(predicate).Exists()
}

// asked is the test that a call by name leaves to a predicate.
func (f *Facts) asked(call Expr) Expr {
	if call.Kind() != syntax.Call || call.Callee().Kind() != syntax.Ident {
		return Expr{}
	}
	return f.soleResultOf(only(f.near.call(call).Funcs), call)
}

// soleResultOf is what a call of a function gives at once, if the function does nothing but return it.
func (f *Facts) soleResultOf(fn Value, call Expr) Expr {
	result := soleResult(fn.Node)
	if !result.Exists() || fn.Has(syntax.Async|syntax.Lazy) {
		return Expr{}
	}
	return Expr{result, f.Invoke(fn, call)}
}

// SpelledOut is a guard with the test of its predicate, if it calls one, in place of that call.
func (f *Facts) SpelledOut(guard Guard) Guard {
	plain := guard.Plain()
	if plain.Expr = f.asked(plain.Expr); plain.Exists() {
		return plain
	}
	return guard
}

// answer is operand, but also looks into a predicate.
func (f *Facts) answer(e Expr) operand {
	test := f.asked(e)
	if !test.Exists() {
		return f.operand(e)
	}
	if truth, known := outcome(test, maxNamedTests, f.operand); known && e.Parent().Kind() != syntax.Binary {
		return operand{typeOf: "boolean", truthy: truth} // outside a comparison, only its truth is asked for
	}
	return f.operand(test)
}
