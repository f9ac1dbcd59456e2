package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// AreTwins reports whether the callbacks of two calls do the very same, so that it cannot show which one ran first.
func (f *Facts) AreTwins(a, b Call) bool {
	if len(a.Callbacks()) != 1 || len(b.Callbacks()) != 1 || !f.givesAlike(a, b) {
		return false
	}
	first, second := a.Callbacks()[0], b.Callbacks()[0]
	if fn := f.Value(first); fn.Kind == Unknown && first.Kind() == syntax.Member || seesItsCaller(first, fn) {
		return false
	}
	x, y := Original(first.With(Written(first.Node))), Original(second.With(Written(second.Node)))
	return x == y || a.Frame == b.Frame && isSameCode(first.Node, second.Node) ||
		x.Kind() == syntax.Function && x.Frame == y.Frame && isSameCode(x.Node, y.Node)
}

// givesAlike reports whether two calls pass their callbacks the same arguments, or the first callback ignores them.
func (f *Facts) givesAlike(a, b Call) bool {
	if a.Forwards > 0 && b.Forwards > 0 {
		return slices.EqualFunc(forwarded(a), forwarded(b), func(x, y Node) bool {
			return x.Is(syntax.String, syntax.Number, syntax.Boolean) && x.Alike(y)
		})
	}
	fn := f.Value(a.Callbacks()[0])
	return fn.Kind == Func && len(fn.Params()) == 0 && !usesArguments(fn.Node)
}

// seesItsCaller reports whether a callback uses a `this` that the API gives it.
func seesItsCaller(callback Expr, fn Value) bool {
	return fn.Kind == Func && !fn.Has(syntax.Arrow) && Original(callback).Method() != "bind" && len(slices.Collect(fn.Own(syntax.This))) > 0
}

func forwarded(call Call) []Node {
	args := call.Args()
	return args[min(len(args), call.Forwards):]
}

// isSameCode reports whether two callbacks are written alike, on the same outer variables. A call may give another
// function each time, and a variable may be given one, so neither counts.
func isSameCode(a, b Node) bool {
	switch {
	case a.Method() == "bind":
		return b.Method() == "bind" && slices.EqualFunc(append(a.Args(), a.Receiver()), append(b.Args(), b.Receiver()), isSameCode)
	case a.Kind() == syntax.Call, a.Kind() == syntax.Ident && a.Symbol().Reassigned():
		return false
	}
	locals := map[syntax.Symbol]syntax.Symbol{}
	return a.AlikeBy(b, func(x, y Node) bool {
		if x.Kind() == syntax.Function {
			locals[x.Symbol()] = y.Symbol()
			return x.Has(syntax.Async) == y.Has(syntax.Async)
		}
		if x.Kind() != syntax.Ident || !a.Contains(x.Symbol().Decl()) {
			return x.Name() == y.Name() && x.Symbol().Decl() == y.Symbol().Decl()
		}
		if _, known := locals[x.Symbol()]; !known {
			locals[x.Symbol()] = y.Symbol()
		}
		return locals[x.Symbol()] == y.Symbol() && b.Contains(y.Symbol().Decl())
	})
}

// isSameWork reports whether what two tasks do at once has an effect, and the same one on the same conditions.
// Conditions that are no more than one of some tests are taken to be the same.
func (f *Facts) isSameWork(a, b Task, tests ...Node) bool {
	conditions := func(s Step, t Task) []Guard {
		return slices.DeleteFunc(f.Guards(s.Expr, t.Frame), func(g Guard) bool {
			g.Holds = !g.Holds
			return slices.Contains(tests, f.SpelledOut(g).Absent())
		})
	}
	ofA, ofB := effectsOf(a), effectsOf(b)
	return len(ofA) > 0 && slices.EqualFunc(ofA, ofB, func(x, y Step) bool {
		budget := maxNamesCompared
		return f.isSameInput(x.Expr, y.Expr, &budget) && slices.EqualFunc(conditions(x, a), conditions(y, b), func(g, h Guard) bool {
			return g.Holds == h.Holds && g.Clause == h.Clause && f.isSameInput(g.Expr, h.Expr, &budget)
		})
	})
}

// effectsOf lists a task's prompt writes, and its calls of code outside the project but for those that clear a timer.
func effectsOf(t Task) (effects []Step) {
	for _, s := range Promptly(t.Steps) {
		if s.Does == Write || s.Does == Invoke && len(s.Call.Funcs) == 0 && !s.Call.clearsTimer() {
			effects = append(effects, s)
		}
	}
	return effects
}

// maxNamesCompared bounds the names that are traced to tell whether two steps do the same.
const maxNamesCompared = 256

// isSameInput reports whether two expressions are written alike, and each name in them stands for the same.
func (f *Facts) isSameInput(a, b Expr, budget *int) bool {
	return a.AlikeBy(b.Node, func(m, n Node) bool {
		x, y, decl := a.With(m), b.With(n), m.Symbol().Decl()
		switch {
		case m.Kind() == syntax.This:
			return f.Value(x).Exists() && f.Same(x, y)
		case m.Kind() != syntax.Ident, a.Contains(decl), !decl.Exists():
			return m.Name() == n.Name() && m.Name() != "arguments"
		}
		if *budget--; *budget < 0 {
			return false
		}
		own, other := x.Frame.scope(decl.Func()), y.Frame.scope(decl.Func())
		if decl == n.Symbol().Decl() && (own == other ||
			own != nil && other != nil && f.isSameInput(Expr{own.Call, own.Caller}, Expr{other.Call, other.Caller}, budget)) {
			return true
		}
		x, y = Definition(x), Definition(y)
		return x.Exists() && f.isSameInput(x, y, budget)
	})
}
