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
		if array.Node.Kind() != syntax.Array || !array.Child(0).Exists() || array.Child(maxValues).Exists() {
			return unknown
		}
		items := r.remember(array.Expr, r.laterItems)
		if position >= 0 && staysAt(array.Node, position) {
			items = r.values(array.With(array.Child(position)))
		}
		values = r.union(values, items)
	}
	return values
}

func (r *resolver) items(array Expr) []Value {
	var values []Value
	for _, item := range array.Children() {
		values = r.union(values, r.values(array.With(item)))
	}
	return values
}

// laterItems lists what an array literal may hold by the time it is read.
func (r *resolver) laterItems(array Expr) []Value {
	if isEdited(array.Node) {
		return r.union(r.items(array), unknown)
	}
	return r.items(array)
}

// staysAt reports whether the item that is written at a position is the one that is found there.
func staysAt(array Node, position int) bool {
	for i, item := range array.Children() {
		if i < position && item.Kind() == syntax.Spread {
			return false
		}
	}
	return !isEdited(array)
}

var listEdits = []string{"push", "unshift", "shift", "splice", "reverse", "sort", "fill"}

// isEdited reports whether the variable that holds an array literal is used to add, replace or move items.
func isEdited(array Node) bool {
	if array.Parent().Kind() != syntax.Declarator {
		return false
	}
	for use := range array.Parent().Child(0).Symbol().Reads() {
		if item := use.Parent(); item.Kind() == syntax.Index && item.Has(syntax.Target) || slices.Contains(listEdits, use.MethodCall().Method()) {
			return true
		}
	}
	return false
}

// spreads lists the objects that are spread into a literal.
func (r *resolver) spreads(object Expr) []Value {
	var values []Value
	for _, property := range object.Children() {
		if property.Kind() == syntax.Spread {
			values = append(values, r.values(object.With(property.Child(0)))...)
		}
	}
	return values
}

// merged lists the values of a property of a literal with spreads, given those of its own definitions. The last part
// that has the property decides. One that cannot be seen may replace a constant, but is taken to leave functions and
// objects as they are.
func (r *resolver) merged(object Value, name string, own []Value) []Value {
	var parts []Node
	for _, part := range object.Children() {
		if part.Kind() == syntax.Spread {
			parts = append(parts, part.Child(0))
		} else if part.Name() == name {
			parts = nil
		}
	}
	var values []Value
	isOpen := false
	for _, part := range slices.Backward(parts) {
		var given []Value
		for _, source := range r.values(object.With(part)) {
			if source.Kind == Unknown || source.Kind == Computed || source.Kind == External {
				isOpen = true
			} else {
				given = r.union(given, r.member(source, name))
			}
		}
		values = r.union(values, given)
		if Original(object.With(part)).Kind() == syntax.Object && len(given) > 0 && !slices.ContainsFunc(given, isUnknown) {
			if !slices.ContainsFunc(r.definitions(object, name), func(n Node) bool { return n.Parent() != object.Node }) {
				own = nil
			}
			break
		}
	}
	values = r.union(own, values)
	if isOpen && slices.ContainsFunc(values, func(v Value) bool { return v.Is(syntax.String, syntax.Number, syntax.Boolean) }) {
		return r.union(values, unknown)
	}
	return values
}

func isUnknown(v Value) bool { return v.Kind == Unknown }
