package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Kept is a promise that a function puts in a variable, a property or a list, to await it later.
type Kept struct {
	Call     Node // makes the promise, or the object that holds it
	Promise  Expr
	FirstUse Node // of where it is kept, after the call
}

// KeptPromises lists the results of calls that fn keeps and later awaits.
func (f *Facts) KeptPromises(fn Node) []Kept {
	var kept []Kept
	for call := range fn.Own(syntax.Call, syntax.New) {
		add := func(promise Expr, use Node, isList bool) {
			if use.Func() == fn && isAwaitedUse(use) && (isList || use.Parent().Kind() != syntax.ForEach) && !f.isReturnedValue(call, use) {
				kept = append(kept, Kept{call, promise, use})
			}
		}
		target, key, isList := keeperOf(call)
		switch {
		case target.Kind() == syntax.Member && target.Child(0).Kind() == syntax.This && !isList:
			add(At(call), onlyUseOfField(target), false)
		case target.Kind() == syntax.Object:
			for _, property := range target.Children() {
				if use := firstUse(property.Child(0), call, ""); use.Parent().Kind() == syntax.Await {
					add(f.heldPromise(call, property.Name()), use, false)
				}
			}
		case target.Symbol().Decl().Func() == fn && call.Method() == "withResolvers" && key == "":
			add(At(call), firstUse(target, call, "promise"), false)
		case target.Symbol().Decl().Func() == fn:
			add(At(call), firstUse(target, call, key), isList)
			if held := firstUse(target, call, "").Parent(); key == "" && held.Kind() == syntax.Member && held.Parent().Kind() == syntax.Await {
				add(f.heldPromise(call, held.Name()), held, false)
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
		if call.Kind() != syntax.Call || call.Func().Kind() != syntax.Program || call.Func() == main ||
			len(slices.Collect(variable.Reads())) > 1 {
			continue
		}
		if links := f.Links(main); len(links) == 1 && links[0].Direct && links[0].Node.Func() == call.Func() && call.Before(links[0].Node) {
			kept = append(kept, Kept{call, At(call), await.Child(0)})
		}
	}
	return kept
}

// keeperOf finds what a call's result is stored in: the target itself, its property with a key, or its list.
func keeperOf(call Node) (target Node, key string, isList bool) {
	holder := call.Parent()
	switch holder.Kind() {
	case syntax.Array:
		holder, isList = holder.Parent(), true
	case syntax.Property:
		holder, key = holder.Parent().Parent(), holder.Name()
	}
	target = holder.Child(0)
	switch {
	case holder.Method() == "push" && key == "":
		return holder.Receiver(), "", true
	case holder.Kind() != syntax.Declarator && (holder.Kind() != syntax.Assign || holder.Parent().Kind() != syntax.Statement),
		call.Parent().Kind() == syntax.Property && (key == "" || target.Kind() != syntax.Ident):
		return Node{}, "", false
	case isList && target.Kind() == syntax.Array:
		return target.Child(call.Position()), "", false
	}
	return target, key, isList || call.Method() == "map"
}

// firstUse is the first read of a variable after a call, or of its property if a key is given.
func firstUse(variable, call Node, key string) Node {
	for use := range variable.Symbol().Reads() {
		member := use.Parent()
		switch {
		case !call.Before(use) || use.MethodCall().Method() == "push":
		case key == "":
			return use
		case member.Kind() != syntax.Member:
			return Node{}
		case member.Name() == key:
			return member
		}
	}
	return Node{}
}

// onlyUseOfField is the first read of a field after an assignment to it, if no other function reads it.
func onlyUseOfField(target Node) Node {
	var first Node
	for use := range target.File().Accesses(target.Name()) {
		if use.Func() != target.Func() {
			return Node{}
		}
		if target.Parent().Before(use) && (!first.Exists() || use.Before(first)) {
			first = use
		}
	}
	return first
}

// heldPromise is a property of the object that a helper returns, unless the helper has another use for it.
func (f *Facts) heldPromise(call Node, name string) Expr {
	if call.Method() == "withResolvers" && name == "promise" {
		return At(call)
	}
	value, _ := f.Option(At(call), name)
	if len(slices.Collect(value.Symbol().Reads())) > 1 {
		return Expr{}
	}
	return value
}
