package facts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

const (
	maxResolveDepth = 200 // expressions being resolved at once
	maxResolveCalls = 10  // calls entered for one question
	maxResults      = 4   // return statements of one function
	maxAssignments  = 12  // to one variable or property; with more it counts as Unknown
)

// resolver finds the values of expressions by following definitions backwards.
type resolver struct {
	*Facts
	callers *resolver // finds the arguments of a parameter that no frame binds; may be nil

	memo      *table[Expr, []Value]
	supers    map[Node][]Value // what a class extends, or a file re-exports
	edited    map[Node]bool    // by array literal
	parts     map[Node][]Node  // what is merged into an object literal
	merges    map[mergedProperty][]Value
	flows     map[Node]*Flow
	pools     map[Node]*pool // by the expression that makes the collection
	depth     int
	entered   int
	following int
	// inheriting holds the lookups that have gone on to an object's bases, which may form a cycle.
	inheriting []property
}

func newResolver(f *Facts, callers *resolver, memo *table[Expr, []Value]) *resolver {
	return &resolver{
		Facts: f, callers: callers,
		memo: memo, supers: map[Node][]Value{}, flows: map[Node]*Flow{}, pools: map[Node]*pool{},
		edited: map[Node]bool{}, parts: map[Node][]Node{}, merges: map[mergedProperty][]Value{},
	}
}

func (r *resolver) values(e Expr) []Value {
	if r.depth == 0 {
		r.entered = 0
	}
	if r.depth > maxResolveDepth {
		return unknown
	}
	r.depth++
	values := r.evaluate(e)
	r.depth--
	return values
}

func (r *resolver) evaluate(e Expr) []Value {
	switch e.Kind() {
	case syntax.None, syntax.Nullish:
		return nil
	case syntax.Ident:
		return r.variable(e)
	case syntax.Function, syntax.Class:
		return r.one(Value{Kind: Func, Expr: e})
	case syntax.Object, syntax.Array:
		return r.one(Value{Kind: Literal, Expr: e})
	case syntax.This:
		return r.this(e)
	case syntax.Super:
		return r.super(e)
	case syntax.Member:
		return r.members(r.values(e.With(e.Child(0))), e.Name())
	case syntax.Index:
		if items := r.pooled(e); len(items) > 0 {
			return items
		}
		objects := r.values(e.With(e.Child(0)))
		if only(objects).Node.Kind() == syntax.Object {
			return r.members(objects, r.text(e.With(e.Child(1))))
		}
		return r.itemAt(objects, e.Child(1))
	case syntax.Module:
		return r.module(e.Node)
	case syntax.Call, syntax.New:
		return r.remember(e, r.result)
	case syntax.Await:
		return r.values(e.With(e.Child(0)))
	case syntax.Sequence:
		return r.values(e.With(e.Child(1)))
	case syntax.Assign:
		return r.assigned(e.With(e.Child(0)))
	case syntax.Conditional:
		if taken, known := onNode(e.Child(1)); taken && known {
			return r.values(e.With(e.Child(1)))
		} else if known {
			return r.values(e.With(e.Child(2)))
		}
		return r.union(r.values(e.With(e.Child(1))), r.values(e.With(e.Child(2))))
	case syntax.Logical:
		if e.Op() == "&&" {
			return r.values(e.With(e.Child(1)))
		}
		return r.union(r.values(e.With(e.Child(0))), r.values(e.With(e.Child(1))))
	case syntax.Unary:
		if e.Op() == "void" {
			return nil
		}
	case syntax.Spread, syntax.Yield:
		return unknown
	}
	return r.one(Value{Kind: Computed, Expr: e})
}

// remember computes values once. While it does, a definition that refers to itself adds nothing.
func (r *resolver) remember(key Expr, compute func(Expr) []Value) []Value {
	i, known := r.memo.find(key.hash(), key)
	if !known {
		values := compute(key)
		*r.memo.at(i) = values
	}
	return *r.memo.at(i)
}

func (r *resolver) variable(e Expr) []Value {
	decl := e.Symbol().Decl()
	if decl.Exists() {
		return r.remember(Expr{decl, e.Frame.scope(decl.Func())}, r.declared)
	}
	switch e.Name() {
	case "exports":
		return r.exportsOf(e.File().Root())
	case "module":
		return r.one(Value{Kind: External, Name: "module", Expr: At(e.File().Root())})
	}
	return r.external(e.Name())
}

func (r *resolver) external(name string) []Value {
	return r.one(Value{Kind: External, Name: canonical(name)})
}

func (r *resolver) declared(decl Expr) []Value {
	var values []Value
	if decl.Kind() != syntax.Ident {
		values = r.values(decl)
	}
	count := 0
	for target := range decl.Symbol().Targets() {
		if count++; count > maxAssignments {
			return unknown
		}
		branch := branchAssigning(target)
		taken, known := onNode(branch)
		if known && taken && count == 2 && branch.Parent().Parent() == decl.Parent().Parent().Parent() {
			values = nil // what the variable was declared with is only a fallback
		}
		if taken || !known {
			values = r.union(values, r.assigned(decl.With(target)))
		}
	}
	return r.orAnnotated(values, decl.Node)
}

// orAnnotated falls back on a TypeScript annotation, which is all that injected dependencies have.
func (r *resolver) orAnnotated(values []Value, decl Node) []Value {
	if r.callers == nil || len(values) > 1 || only(values).Kind != Unknown || !decl.Type().Exists() {
		return values
	}
	switch class := only(r.values(At(decl.Type()))); class.Kind {
	case Func:
		return r.one(Value{Kind: Instance, Class: class.Node})
	case External:
		return r.one(Value{Kind: External, Name: r.resultName(class.Name), Expr: At(decl)})
	}
	return values
}

// assigned lists the values that one assignment, declaration or parameter gives its target.
func (r *resolver) assigned(target Expr) []Value {
	parent := target.With(target.Parent())
	if parent.Is(syntax.ForEach, syntax.Function, syntax.Array) {
		if items := r.pooled(target); len(items) > 0 {
			return items
		}
	}
	switch parent.Kind() {
	case syntax.Declarator:
		return r.values(parent.With(parent.Child(1)))
	case syntax.Assign:
		if replaces(parent.Node) {
			return r.values(parent.With(parent.Child(1)))
		}
	case syntax.Default:
		given := r.assigned(parent)
		if _, known := target.Frame.argument(parent.Node); len(given) > 0 && known &&
			(parent.Parent().Kind() == syntax.Function || only(given).Kind != Unknown) {
			return given
		}
		return r.union(given, r.values(parent.With(parent.Child(1))))
	case syntax.Property:
		return r.members(slices.DeleteFunc(slices.Clone(r.assigned(parent.With(parent.Parent()))), isEmptyDefault), parent.Name())
	case syntax.Array:
		return r.elements(r.assigned(parent), target.Position())
	case syntax.ForEach:
		if !parent.Has(syntax.Keys) {
			return r.looped(parent.With(parent.Child(0)))
		}
	case syntax.Function:
		return r.parameter(target)
	}
	return unknown
}

// isEmptyDefault recognises the `{}` in `({ a = 1 } = {})`, which nothing can give a property.
func isEmptyDefault(v Value) bool {
	return v.Node.Kind() == syntax.Object && !v.Child(0).Exists() &&
		v.Parent().Kind() == syntax.Default && v.Parent().Child(0).Kind() == syntax.Object
}

// replaces reports whether an assignment stores its right side as it is.
func replaces(assign Node) bool {
	op := assign.Op()
	return op == "=" || op == "??=" || op == "||=" || op == "&&="
}

func (r *resolver) parameter(param Expr) []Value {
	fn := param.Parent()
	frame := param.Frame.scope(fn)
	if arg, known := frame.argument(param.Node); known {
		return r.values(arg)
	}
	if call := GivenTo(fn); call.Exists() {
		if call := r.call(Expr{call, param.Frame}); call.takes(cmp.Or(SoleUse(fn), fn)) && call.Forwards == 0 {
			return r.given(call, param)
		}
	}
	if r.callers == nil {
		return unknown
	}
	links := r.callers.linksTo(fn)
	if len(links) == 0 || len(links) > maxCallers {
		return unknown
	}
	var values []Value
	for _, link := range links {
		if arg, known := r.enterLink(link, nil).argument(param.Node); known {
			values = r.union(values, r.values(arg))
		} else {
			values = r.union(values, r.given(link.Call, param))
		}
	}
	return values
}

// maxCallers is how many calls of a function are searched for its arguments.
const maxCallers = 24

// given lists what an API passes for a parameter of its callback.
func (r *resolver) given(call Call, param Expr) []Value {
	position := param.Position()
	switch {
	case call.Role == Executor && position < 2:
		return r.one(Value{Kind: External, Name: call.Params[position], Expr: call.Expr, Part: true})
	case position < len(call.Params):
		return r.one(Value{Kind: External, Name: call.Params[position], Expr: param})
	case call.Is("*.then") && position == 0 && Written(call.Arg(0)).Contains(param.Node):
		return r.values(call.With(call.Receiver()))
	case call.Role == Iterate && position == 0:
		return r.looped(call.With(call.Receiver()))
	}
	return unknown
}

func (r *resolver) module(n Node) []Value {
	if unit := r.imported(n); unit != nil {
		return r.exportsOf(unit.Root())
	}
	if strings.HasPrefix(n.Name(), ".") {
		return unknown
	}
	return r.external(strings.TrimPrefix(n.Name(), "node:"))
}
