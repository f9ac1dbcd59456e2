package facts

import (
	"cmp"
	"iter"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Kept is a promise that a function puts in a variable, a property or a list, to await it later.
type Kept struct {
	Call     Node // makes the promise, or the object or list that holds it
	Promise  Expr
	FirstUse Node // of where it is kept: after the call, or else in the next round of a loop around both
	Each     Node // the await that takes its list's promises one at a time, if one does
}

// MakesList reports whether the call gives a list of promises.
func (k Kept) MakesList() bool { return mapperOf(k.Call).Exists() }

// Start is the call, or the `forEach` around it, in the function that awaits the promise. It is empty if another makes the call.
func (k Kept) Start() Node {
	if fn := k.Call.Func(); fn != k.FirstUse.Func() {
		if each := fn.PassedTo(); each.Method() == "forEach" && each.Func() == k.FirstUse.Func() {
			return each
		}
		return Node{}
	}
	return k.Call
}

// makingCalls lists the calls of a function, and those with which the callbacks of its `forEach` calls fill its collections.
func makingCalls(fn Node) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for call := range fn.Own(syntax.Call, syntax.New) {
			if !yield(call) {
				return
			}
			if callback := call.Arg(0); call.Method() == "forEach" && callback.Kind() == syntax.Function && !callback.Has(syntax.Async) {
				for inner := range callback.Own(syntax.Call, syntax.New) {
					if k := keeperOf(inner); k.isList && belongsTo(k.target, fn) && !yield(inner) {
						return
					}
				}
			}
		}
	}
}

// belongsTo reports whether a variable is declared in fn, or could be: fn runs once, and no other code reads it.
func belongsTo(variable, fn Node) bool {
	decl := variable.Symbol().Decl()
	return decl.Func() == fn || decl.Parent().Kind() == syntax.Declarator && IsTop(fn) && HoldsAllReads(fn, variable.Symbol())
}

// HoldsAllReads reports whether no code outside a function reads a variable.
func HoldsAllReads(fn Node, variable syntax.Symbol) bool {
	for use := range variable.Reads() {
		if !fn.Contains(use) {
			return false
		}
	}
	return true
}

// KeptPromises lists the results of calls that fn keeps and later awaits.
func (f *Facts) KeptPromises(fn Node) []Kept {
	var kept []Kept
	for call := range makingCalls(fn) {
		add := func(promise Expr, use Node) {
			if use.Func() == fn && (isAwaitedUse(use) && !f.isReturnedValue(call, use) || f.isAwaitedThrough(promise, use)) {
				kept = append(kept, Kept{Call: call, Promise: promise, FirstUse: use})
			}
		}
		switch k := keeperOf(call); {
		case k.isList && (k.target.Contains(call) || belongsTo(k.target, fn)):
			uses := []Node{k.target}
			if k.target.Kind() == syntax.Ident {
				uses = firstUses(k.target, call)
			}
			for _, use := range uses {
				if promise, each := f.listed(call, k, use); each.Func() == fn {
					kept = append(kept, Kept{call, promise, use, each})
				} else if k.key == "" && !k.isMap && !k.ofPairs && !use.Contains(call) {
					add(At(call), use)
				}
			}
		case k.isList && k.target.Kind() == syntax.Array:
			for _, item := range k.target.Children() {
				add(At(call), firstUse(item, call, ""))
			}
		case k.isList:
		case k.target.Kind() == syntax.Member && k.target.Child(0).Kind() == syntax.This:
			add(At(call), onlyUseOfField(k.target))
		case k.target.Kind() == syntax.Object:
			for _, property := range k.target.Children() {
				if use := firstUse(property.Child(0), call, ""); use.Parent().Kind() == syntax.Await {
					add(f.heldPromise(call, property.Name()), use)
				}
			}
		case !belongsTo(k.target, fn):
		case IsDeferred(call) && k.key == "":
			add(At(call), firstUse(k.target, call, "promise"))
		case k.key != "":
			use := firstUse(k.target, call, "")
			if wait := awaitsEach(use, false); wait.key == "" && wait.await.Func() == fn {
				kept = append(kept, Kept{call, At(call), use, wait.await})
			} else {
				add(At(call), cmp.Or(firstUse(k.target, call, k.key), useInNextRound(k.target)))
			}
		default:
			uses := firstUses(k.target, call)
			if len(uses) == 0 {
				add(At(call), useInNextRound(k.target))
			}
			for _, use := range uses {
				add(At(call), use)
				if held := use.Parent(); held.Kind() == syntax.Member && held.Parent().Kind() == syntax.Await {
					add(f.heldPromise(call, held.Name()), held)
				}
			}
		}
	}
	return kept
}

// listed finds the promise that a call puts in a list, and the await by which a use of the list takes each in turn.
func (f *Facts) listed(call Node, k keeper, use Node) (promise Expr, each Node) {
	switch wait := awaitsEach(use, k.isMap); {
	case !wait.await.Exists() || f.mapsLazily(call, wait):
	case use.Loop().Contains(call) && wait.await.Contains(use) && (use.Parent().Kind() == syntax.Index || len(f.GuardsWithin(At(use), use.Loop().Body())) == 0):
		// It may be the item that was just added.
	case k.ofPairs && wait.key == "":
		return f.mappedProperty(call, pairValue), wait.await
	case k.ofPairs:
	case wait.key == k.key:
		return At(call), wait.await
	case mapperOf(call).Exists():
		return f.mappedProperty(call, wait.key), wait.await
	}
	return Expr{}, Node{}
}

// GivenPromises lists the promises that calls in fn's file make as its arguments, and that it awaits.
func (f *Facts) GivenPromises(fn Node) []Kept {
	var kept []Kept
	for _, await := range f.Awaits(fn) {
		use := await.Child(0)
		param := Param(use)
		if param.Parent() != fn || use.Symbol().Reassigned() || isSharedValue(At(use)) || await == f.Awaits(fn)[0] {
			continue
		}
		for _, link := range f.Links(fn) {
			call := link.Arg(param.Position())
			if link.Direct && !isReflective(link.Node) && call.Kind() == syntax.Call && call.File() == fn.File() && call.Func() != fn &&
				f.Wait(At(call)).Kind == EventLoop {
				kept = append(kept, Kept{Call: call, Promise: At(call), FirstUse: use})
			}
		}
	}
	return kept
}

// KeptForMain lists the promises that a top level makes for one function, which it calls, to await.
func (f *Facts) KeptForMain(main Node) []Kept {
	var kept []Kept
	for _, await := range f.Awaits(main) {
		variable := await.Child(0).Symbol()
		call := variable.Init()
		if call.Kind() != syntax.Call || !IsTop(call.Func()) || call.Func() == main ||
			isSharedValue(At(await.Child(0))) {
			continue
		}
		if links := f.Links(main); len(links) == 1 && links[0].Direct && links[0].Node.Func() == call.Func() && call.Before(links[0].Node) {
			kept = append(kept, Kept{Call: call, Promise: At(call), FirstUse: await.Child(0)})
		}
	}
	return kept
}

// heldPromise is a property of the object that a helper returns, unless the helper has another use for it.
func (f *Facts) heldPromise(call Node, name string) Expr {
	if IsDeferred(call) && name == "promise" {
		return At(call)
	}
	value, _ := f.Option(At(call), name)
	if isSharedValue(value) {
		return Expr{}
	}
	return value
}
