package facts

import (
	"iter"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Properties that a subclass or other code replaces, so that the definition in sight may not be the one in force.

// dispatchesElsewhere reports whether a route starts with a call on, or the making of, an object whose class has another
// method than the one that the route reaches through `this`, and no other way leads to the code at its end.
func (f *Facts) dispatchesElsewhere(route *Route, end Node) bool {
	if !route.Direct || isReflective(route.Node) {
		return false
	}
	object := At(route.Receiver())
	if route.Kind() == syntax.New {
		object.Node = route.Node
	}
	isOnThis := func(link Link) bool {
		return link.Direct && (IsThis(link.Receiver()) || link.Callee().Kind() == syntax.Super)
	}
	isOverridden := func(link Link) bool {
		method := f.Method(object, link.Method())
		return method.Exists() && method != link.Func
	}
	for hop, hops := route.Inner, 0; hop != nil && hops < maxHops && isOnThis(hop.Link); hop, hops = hop.Inner, hops+1 {
		if v := f.Value(object); v.Kind != Instance || !v.Exists() {
			return false
		}
		if isOverridden(hop.Link) {
			return !f.mayLeadTo(route.Func, end, func(link Link) bool { return isOnThis(link) && isOverridden(link) })
		}
	}
	return false
}

// maxDetours is how many functions are searched for another way to a piece of code.
const maxDetours = 64

// mayLeadTo reports whether a function may reach a node by links that are not closed.
func (f *Facts) mayLeadTo(fn, end Node, isClosed func(Link) bool) bool {
	reached := []Node{end.Func()}
	for i := 0; i < len(reached); i++ {
		for _, link := range f.Links(reached[i]) {
			if caller := link.Node.Func(); caller.Exists() && !slices.Contains(reached, caller) && !isClosed(link) {
				if reached = append(reached, caller); caller == fn || len(reached) > maxDetours {
					return true
				}
			}
		}
	}
	return false
}

// mayBeReplaced reports whether a property may get a value from somewhere that its lookup does not see.
func (f *Facts) mayBeReplaced(property Expr) bool {
	if property.Kind() != syntax.Member {
		return false
	}
	object := f.Value(property.With(property.Child(0)))
	key := replacedKey{object.owner(), property.Name(), object.Exists()}
	replaced, known := f.replaced[key]
	if !known {
		switch object.Kind {
		case Instance:
			replaced = !object.Exists() && f.isRedefinedBelow(object.Class, key.name) ||
				f.isConfigured(f.far.constructor(object.Class).Own(syntax.This), key.name)
		case Literal:
			replaced = f.isConfigured(VariableOf(object.Node).Reads(), key.name)
		}
		f.replaced[key] = replaced
	}
	return replaced
}

// replacedKey is a property of one known object of a class or literal, or of any.
type replacedKey struct {
	owner   Node
	name    string
	isKnown bool
}

// isRedefinedBelow reports whether a class that inherits from another has a definition of its own for a property.
func (f *Facts) isRedefinedBelow(class Node, name string) bool {
	return len(f.redefinitions(class, name)) > 0
}

func (f *Facts) redefinitions(class Node, name string) (definitions []Node) {
	for _, heir := range f.far.heirs(class) {
		definitions = append(definitions, f.definitions(Value{Kind: Instance, Class: heir}, name)...)
	}
	return definitions
}

// heirs lists the first of the classes that extend a class, directly or not.
func (r *resolver) heirs(class Node) []Node { return r.heirsWhere(class, Node.Exists) }

// heirsWhere is the same, but stops at any class that fails a test.
func (r *resolver) heirsWhere(class Node, test func(Node) bool) []Node {
	classes := []Node{class}
	for i := 0; i < len(classes) && i < maxCallers; i++ {
		for _, use := range r.flow(classes[i]).Uses {
			if heir := use.Parent(); heir.Kind() == syntax.Class && heir.Child(0) == use && test(heir) && !slices.Contains(classes, heir) {
				classes = append(classes, heir)
			}
		}
	}
	return classes[1:]
}

// filledIn is the method that a call on `this` runs, where the class leaves it empty, or has no base and leaves it
// out, and just one heir has it.
func (f *Facts) filledIn(call Call) Value {
	if !IsThis(call.Receiver()) || !call.Opaque() && !isPlaceholder(only(call.Funcs).Node) {
		return Value{}
	}
	self := only(f.near.values(call.Subject()))
	if self.Kind != Instance || self.Exists() || self.Class.Kind() != syntax.Class ||
		call.Opaque() && (self.Class.Child(0).Exists() || len(f.definitions(self, call.Method())) > 0) ||
		f.isRedefinedBelow(self.Class, FuncName(thisFunc(Original(At(call.Receiver())).Node))) {
		return Value{}
	}
	if found := f.redefinitions(self.Class, call.Method()); len(found) == 1 && IsMethodNamed(found[0].Child(0), call.Method()) {
		return Value{Kind: Func, Expr: At(found[0].Child(0))}
	}
	return Value{}
}

// isPlaceholder reports whether a function does nothing, or only throws.
func isPlaceholder(fn Node) bool {
	return fn.Kind() == syntax.Function && fn.Body().Child(0).Is(syntax.None, syntax.Throw)
}

// isConfigured reports whether one of an object's first uses sets a computed key, merges in an object that may have a
// property, or passes it to a function that does either or sets the property.
func (f *Facts) isConfigured(uses iter.Seq[Node], name string) bool {
	tested := 0
	for use := range uses {
		if tested++; tested > maxCandidates {
			break
		}
		if f.takesUnseen(use, name) {
			return true
		}
		for param := range f.TakenAs(use).Reads() {
			if f.maySet(param, name) {
				return true
			}
		}
	}
	return false
}

// maySet reports whether a use of an object assigns a property, by its name or unseen.
func (f *Facts) maySet(use Node, name string) bool {
	return use.Parent().Has(syntax.Target) && use.Parent().Name() == name || f.takesUnseen(use, name)
}

func (f *Facts) takesUnseen(use Node, name string) bool {
	parent := use.Parent()
	if parent.Kind() == syntax.Index {
		return parent.Has(syntax.Target) && parent.Child(0) == use
	}
	return parent.Arg(0) == use && f.Call(At(use.PassedTo())).Is("Object.assign") && slices.ContainsFunc(parent.Args()[1:], func(source Node) bool {
		return source.Kind() != syntax.Object && len(f.far.members(f.Values(At(source)), name)) > 0
	})
}
