package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Where a value goes from a list, a Map or an object that serves as a table.

// intoArray follows an item of a literal list to where the list's items are taken out.
func (w *follower) intoArray(item Node) {
	w.Escapes = true
	array := item.Parent()
	if table := array.Parent().PassedTo(); table.Callee().Name() == "Map" && array.Child(1) == item {
		w.intoMap(VariableOf(table), array.Child(0))
	}
	if array.PassedTo().Callee().Name() == "Set" {
		w.intoRegistry(array.Parent())
	}
	for _, use := range w.flow(array).Uses {
		var position Node
		lookup := use.Parent()
		switch {
		case lookup.Kind() == syntax.Index && lookup.Child(0) == use:
			position = lookup.Child(1)
		case use.MethodCall().Method() == "at":
			lookup = use.MethodCall()
			position = lookup.Arg(0)
		default:
			w.intoLoop(use, w.into)
			continue
		}
		if w.mayFind(position, item) {
			w.reach(lookup)
		}
	}
}

// mayFind reports whether a position, which counts from the end if it is negative, may be that of an item in its list.
func (w *follower) mayFind(position, item Node) bool {
	if position.Kind() != syntax.Number || !w.staysAt(item.Parent(), item.Position()) {
		return true
	}
	index := int(position.Number())
	if index >= 0 {
		return index == item.Position()
	}
	for item = item.Next(); item.Exists() && item.Kind() != syntax.Spread && index < 0; item = item.Next() {
		index++
	}
	return index == -1 || item.Exists() && index < 0
}

// listCopies are the methods that, with no range, return all the items of a list.
var listCopies = []string{"slice", "sort", "toSorted", "reverse", "toReversed"}

// copiedList is the list whose items an expression such as `[...list]` or `list.slice()` has too, in some order.
func copiedList(n Node) Node {
	switch method := n.Method(); {
	case n.Kind() == syntax.Array && n.Child(0).Kind() == syntax.Spread && !n.Child(1).Exists():
		return n.Child(0).Child(0)
	case method == "from" && n.Receiver().Name() == "Array" && !n.Arg(1).Exists():
		return n.Arg(0)
	case slices.Contains(listCopies, method) && (method != "slice" || !n.Arg(0).Exists()):
		return n.Receiver()
	}
	return Node{}
}

// copyOf is the expression around a list that copies it, if there is one.
func copyOf(list Node) Node {
	for _, around := range []Node{list.Parent(), list.Parent().Parent()} {
		if copiedList(around) == list {
			return around
		}
	}
	return Node{}
}

// looped lists the items that a loop over a list, or over a copy of it, takes.
func (r *resolver) looped(list Expr) []Value {
	for source := copiedList(list.Node); source.Exists(); source = copiedList(source) {
		list.Node = source
	}
	return r.elements(r.values(list), -1)
}

// intoRegistry follows a function that is added to a list or a Set into the loops over it, if it stays there. One
// that is taken out again may run only once.
func (w *follower) intoRegistry(list Node) {
	if w.source.Kind() != syntax.Function {
		return
	}
	made := only(w.values(At(list)))
	if made.Node.Kind() != syntax.Array && made.Name != "Set()" || !w.isMadeOnce(made.Node) {
		return
	}
	uses := w.flow(made.Node).Uses
	if !slices.ContainsFunc(uses, func(use Node) bool {
		return use.Parent().Has(syntax.Target) || w.call(At(use.MethodCall())).Change == Drain
	}) {
		for _, use := range uses {
			w.intoLoop(use, w.into)
		}
	}
}

// isMadeOnce reports whether a list is made at a top level, or by a function or class that one top level runs once.
// The lists of several objects cannot be told apart.
func (w *follower) isMadeOnce(list Node) bool {
	if maker := list.Func(); maker.Kind() != syntax.Program {
		links := w.linksTo(maker)
		return len(links) == 1 && links[0].Direct && IsTop(links[0].Node.Func())
	}
	return true
}

// intoLoop gives bind the variable or pattern in which a loop or an array method takes each item of a list.
func (w *follower) intoLoop(list Node, bind func(target Node)) {
	for copied := copyOf(list); copied.Exists(); copied = copyOf(list) {
		list = copied
	}
	if loop := list.Parent(); loop.Kind() == syntax.ForEach && !loop.Has(syntax.Keys) {
		bind(loop.Child(1))
		return
	}
	call := w.call(At(list.MethodCall()))
	if callback := Written(call.Arg(0)); call.Role == Iterate && callback.Kind() == syntax.Function {
		if call.Method() == "reduce" {
			bind(callback.Child(1))
		} else {
			bind(callback.Child(0))
		}
	}
}

// intoPair binds the value in `[key, value]`.
func (w *follower) intoPair(pattern Node) {
	if pattern.Kind() == syntax.Array {
		w.into(pattern.Child(1))
	}
}

// intoView follows a value into a loop over the result of `values` or `entries`.
func (w *follower) intoView(call Node) {
	switch call.Method() {
	case "values":
		w.intoLoop(call, w.into)
	case "entries":
		w.intoLoop(call, w.intoPair)
	}
}

// intoMap follows a function that a Map holds under a key to the lookups that may find it, and to loops over the Map.
func (w *follower) intoMap(table syntax.Symbol, key Node) {
	if w.source.Kind() != syntax.Function {
		return
	}
	for use := range table.Reads() {
		switch call := use.MethodCall(); call.Method() {
		case "get":
			if mayBeSameKey(fixedKey(key), fixedKey(call.Arg(0))) {
				w.reach(call)
			}
		case "forEach":
			w.intoLoop(use, w.into)
		case "values", "entries":
			w.intoView(call)
		case "":
			w.intoLoop(use, w.intoPair)
		}
	}
}

// intoLookups follows a function in an object literal to where that is indexed, as in `routes[url]`, or looped over.
func (w *follower) intoLookups(property Node) {
	if property.Parent().Kind() != syntax.Object || w.source.Kind() != syntax.Function {
		return
	}
	for use := range VariableOf(property.Parent()).Reads() {
		if lookup := use.Parent(); lookup.Kind() == syntax.Index && lookup.Child(0) == use && !lookup.Has(syntax.Target) {
			if mayBeSameKey(property.Name(), fixedKey(lookup.Child(1))) {
				w.reach(lookup)
			}
		} else if use.PassedTo().Receiver().Name() == "Object" {
			w.intoView(lookup)
		}
	}
}

// mayBeSameKey takes an empty key for one that is not known.
func mayBeSameKey(a, b string) bool { return a == "" || b == "" || a == b }

// fixedKey is the text of a key that is a literal or a constant, and otherwise empty.
func fixedKey(key Node) string {
	if key = Original(At(key)).Node; key.Kind() == syntax.String {
		return key.Name()
	}
	return ""
}
