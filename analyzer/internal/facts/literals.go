package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// What array and object literals hold, given their spreads and later changes.

// elements lists the items of array literals at a position, or at any position if it is negative.
func (r *resolver) elements(arrays []Value, position int) []Value {
	var values []Value
	for _, array := range arrays {
		if view, isView := r.viewed(array, position); isView {
			values = r.union(values, view)
			continue
		}
		if array.Node.Kind() != syntax.Array || !array.Child(0).Exists() || array.Child(maxValues).Exists() {
			return unknown
		}
		if position >= 0 && r.staysAt(array.Node, position) {
			values = r.union(values, r.values(array.With(array.Child(position))))
		} else {
			values = r.union(values, r.remember(array.Expr, r.laterItems))
		}
	}
	return values
}

// entryPair is the Name of any `[key, value]` in the result of Object.entries.
const entryPair = "Object.entries().pair"

// viewed lists the items of what Object.values or Object.entries returns, or the item of a pair at a position.
func (r *resolver) viewed(list Value, position int) (items []Value, isView bool) {
	switch {
	case list.Name == "Object.entries()":
		return r.one(Value{Kind: External, Name: entryPair, Expr: list.Expr, Part: true}), true
	case list.Name == "Object.values()", list.Name == entryPair && position == 1:
		return r.remember(list.With(list.Callee()), r.propertyValues), true
	}
	return nil, false
}

// propertyValues lists the values of the object literal that is passed to a callee.
func (r *resolver) propertyValues(callee Expr) []Value {
	object := only(r.values(callee.With(callee.Next())))
	if object.Node.Kind() != syntax.Object || !object.Child(0).Exists() || object.Child(maxValues).Exists() || len(r.mergedParts(object.Node)) > 0 {
		return unknown
	}
	var values []Value
	for _, property := range object.Children() {
		values = r.union(values, r.member(object, property.Name()))
	}
	if r.isEdited(object.Node) {
		return r.union(values, unknown)
	}
	return values
}

// itemAt lists what `list[key]` may be.
func (r *resolver) itemAt(arrays []Value, key Node) []Value {
	if key.Kind() != syntax.Number {
		return r.elements(arrays, -1)
	}
	if values := r.elements(arrays, int(key.Number())); len(values) > 0 {
		return values
	}
	return unknown
}

func (r *resolver) items(array Expr) []Value {
	var values []Value
	for _, item := range array.Children() {
		if item.Kind() == syntax.Spread {
			values = r.union(values, r.elements(r.values(array.With(item.Child(0))), -1))
		} else {
			values = r.union(values, r.values(array.With(item)))
		}
	}
	return values
}

// laterItems lists what an array literal may hold by the time it is read.
func (r *resolver) laterItems(array Expr) []Value {
	if r.isEdited(array.Node) {
		return r.union(r.items(array), unknown)
	}
	return r.items(array)
}

// staysAt reports whether the item that is written at a position is the one that is found there.
func (r *resolver) staysAt(array Node, position int) bool {
	for i, item := range array.Children() {
		if i < position && item.Kind() == syntax.Spread {
			return false
		}
	}
	return !r.isEdited(array)
}

var listEdits = []string{"push", "unshift", "shift", "splice", "reverse", "sort", "fill"}

// isEdited reports whether the variable that holds a literal is used to add, replace or move items.
func (r *resolver) isEdited(array Node) bool {
	edited, known := r.edited[array]
	if !known {
		edited = slices.ContainsFunc(slices.Collect(VariableOf(array).Reads()), func(use Node) bool {
			item := use.Parent()
			return item.Is(syntax.Index, syntax.Member) && item.Has(syntax.Target) || item.Method() == "assign" && item.Arg(0) == use ||
				slices.Contains(listEdits, use.MethodCall().Method())
		})
		r.edited[array] = edited
	}
	return edited
}

// fixedEntry is what `table.get('key')` finds in a constant Map that is written out in full and only ever looked at.
func (f *Facts) fixedEntry(lookup Expr) (entry Expr) {
	table, key := f.Value(lookup.With(lookup.Receiver())), f.Text(lookup.With(lookup.Arg(0)))
	variable := VariableOf(table.Node)
	if key == "" || table.Arg(0).Kind() != syntax.Array || table.Arg(0).Child(maxCandidates).Exists() ||
		variable != lookup.Receiver().Symbol() || variable.Reassigned() {
		return Expr{}
	}
	looks := 0
	for use := range variable.Reads() {
		method := use.MethodCall().Method()
		if looks++; looks > maxCandidates || method != "get" && method != "has" {
			return Expr{}
		}
	}
	for _, pair := range table.Arg(0).Children() {
		switch name := fixedKey(pair.Child(0)); {
		case pair.Kind() != syntax.Array || name == "":
			entry = Expr{} // it may have the same key
		case name == key:
			entry = table.With(pair.Child(1))
		}
	}
	return entry
}

// mergedParts lists what is copied into an object literal, by a spread or `Object.assign`.
func (r *resolver) mergedParts(object Node) []Node {
	parts, known := r.parts[object]
	if known {
		return parts
	}
	for _, part := range object.Children() {
		if part.Kind() == syntax.Spread {
			parts = append(parts, part.Child(0))
		}
	}
	if call := object.Parent(); call.Method() == "assign" && call.Receiver().Name() == "Object" && call.Arg(0) == object {
		parts = append(parts, call.Args()[1:]...)
	}
	if len(parts) > 0 {
		r.parts[object] = parts
	}
	return parts
}

// spreads lists the objects that are copied into a literal.
func (r *resolver) spreads(object Expr) []Value {
	var values []Value
	for _, part := range r.mergedParts(object.Node) {
		values = append(values, r.values(object.With(part))...)
	}
	return values
}

// mergedProperty is the key under which a result of merged is kept, as spreads can reach one object by many ways.
type mergedProperty struct {
	object Expr
	name   string
}

// merged lists the values of a property of a literal with spreads, given those of its own definitions. The last part
// that has the property decides. One that cannot be seen may replace a constant, but is taken to leave functions and
// objects as they are.
func (r *resolver) merged(object Value, name string, own []Value) []Value {
	var values []Value
	isOpen := false
	definitions := r.definitions(object, name)
	for _, part := range slices.Backward(r.mergedParts(object.Node)) {
		if slices.ContainsFunc(definitions, func(n Node) bool { return n.Parent() == object.Node && part.Before(n) }) {
			break
		}
		var given []Value
		sources := r.values(object.With(part))
		for _, source := range sources {
			if source.Kind == Unknown || source.Kind == Computed || source.Kind == External {
				isOpen = true
			} else {
				given = r.union(given, r.member(source, name))
			}
		}
		values = r.union(values, given)
		isCertain := only(sources).Kind == Literal && Original(object.With(part)).Is(syntax.Object, syntax.Call)
		if isCertain && len(given) > 0 && !slices.ContainsFunc(given, isUnknown) {
			if !slices.ContainsFunc(definitions, func(n Node) bool { return n.Parent() != object.Node }) {
				own = nil
			}
			break
		}
	}
	if values = r.union(own, values); len(values) == 0 {
		return r.fromPackage(object, name)
	}
	if isOpen && slices.ContainsFunc(values, func(v Value) bool { return v.Is(syntax.String, syntax.Number, syntax.Boolean) }) {
		return r.union(values, unknown)
	}
	return values
}

// fromPackage takes a property that no visible part of a literal has to come from the first part that is not seen into.
func (r *resolver) fromPackage(object Value, name string) []Value {
	for _, base := range r.bases(object) {
		if base.Kind == External || base.Kind == Computed {
			return r.member(base, name)
		}
	}
	return nil
}

func isUnknown(v Value) bool { return v.Kind == Unknown }
