package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Properties that get their value as their object is made and keep it, such as the options that a constructor stores.

// setting is the expression that gave a property its only value.
func (f *Facts) setting(property Expr) (value Expr, known bool) {
	if !rootOf(property).Is(syntax.This, syntax.Ident) || property.Has(syntax.Optional) || property.Child(0).Has(syntax.Optional) {
		return Expr{}, false
	}
	object := only(f.near.values(property.With(property.Child(0)))) // the callers in sight may not be all
	if !object.Exists() || object.Kind != Instance && object.Node.Kind() != syntax.Object {
		return Expr{}, false
	}
	definitions := f.definitions(object, property.Name())
	if len(definitions) != 1 || property.Frame.isInside(object.Node) { // its constructor may not have got that far
		return Expr{}, false
	}
	definition := definitions[0]
	value = Expr{definition.Child(0), f.far.makerFrame(object, definition)}
	if definition.Kind() == syntax.Member {
		value.Node = definition.Next()
		known = object.Kind == Instance && definition.Func() == Constructor(object.Class) && definition.Parent().Op() == "=" &&
			!IsConditional(definition) && definition.Func() != property.Func()
	} else {
		known = definition.Parent() == object.owner() && value.Kind() != syntax.Function && len(f.far.mergedParts(object.owner())) == 0
	}
	return value, known && !f.mayBeReplaced(property) && f.isKeptAsSet(object.Node, definition)
}

// isKeptAsSet reports whether nothing else assigns a property of this name, or may merge one into the object.
func (f *Facts) isKeptAsSet(object, definition Node) bool {
	key := [2]Node{object, definition}
	kept, known := f.keptAsSet[key]
	if !known {
		holder := object.Parent()
		kept = !f.hasRival(definition) && !f.mayMergeInto(f.exposures(object), definition.Name()) &&
			(holder.Kind() != syntax.Property || f.isKeptAsSet(holder.Parent(), holder))
		f.keptAsSet[key] = kept
	}
	return kept
}

// mayMergeInto reports whether one of an object's uses may give it a property unseen, as a package's `merge` does.
func (f *Facts) mayMergeInto(uses []Node, name string) bool {
	return len(uses) > maxCandidates || f.isConfigured(slices.Values(uses), name) || slices.ContainsFunc(uses, func(use Node) bool {
		return use.PassedTo().Arg(0) == use && f.Call(At(use.PassedTo())).Opaque()
	})
}

// exposures lists the uses that index an object or pass it on, those of `this` in its own and inherited methods included.
func (f *Facts) exposures(object Node) []Node {
	if uses, known := f.exposed[object]; known {
		return uses
	}
	uses, made := slices.Clone(f.Flow(object).Uses), f.Value(At(object))
	for _, holder := range append([]Value{made}, f.far.bases(made)...) {
		uses = slices.AppendSeq(uses, holder.owner().All(syntax.This))
	}
	f.exposed[object] = slices.DeleteFunc(uses, func(use Node) bool { return use.Parent().Kind() != syntax.Index && !use.PassedTo().Exists() })
	return f.exposed[object]
}

// isSetOn reports whether code may assign a property through a variable, itself or in a helper.
func (f *Facts) isSetOn(variable syntax.Symbol, name string) bool {
	key := property{owner: variable.Decl(), name: name}
	isSet, known := f.setOn[key]
	if !known {
		var uses []Node
		for use := range variable.Reads() {
			if uses = append(uses, use); len(uses) > maxCandidates {
				break // too many to rule a merge out
			}
		}
		isSet = slices.ContainsFunc(uses, func(use Node) bool { return f.maySet(use, name) }) || f.mayMergeInto(uses, name)
		f.setOn[key] = isSet
	}
	return isSet
}

// hasRival reports whether a property of the same name is assigned anywhere but in another constructor.
func (f *Facts) hasRival(definition Node) bool {
	tested := 0
	for other := range f.namesakes(definition) {
		isOwn := other.Child(0).Kind() == syntax.This && ClassOf(other.Func()) != other.Func()
		if tested++; tested > maxCandidates || other != definition && (other.Kind() == syntax.Member && !isOwn || mixedInto(other.Parent()).Exists()) {
			return true
		}
	}
	return false
}
