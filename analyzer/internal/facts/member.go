package facts

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// maxPath is how many properties of an External are followed.
const maxPath = 6

// property names a property of the objects that one literal, class, function or file makes.
type property struct {
	owner Node
	kind  ValueKind
	name  string
}

func (v Value) owner() Node {
	if v.Kind == Instance {
		return v.Class
	}
	return v.Node
}

func (r *resolver) members(objects []Value, name string) []Value {
	var values []Value
	for _, object := range objects {
		values = r.union(values, r.member(object, name))
	}
	if len(values) == 0 && len(objects) > 0 {
		// A CommonJS module is its own default export.
		if name == "default" {
			return objects
		}
		return unknown
	}
	return values
}

// member lists the values of an object's property. It is empty if no definition is found.
func (r *resolver) member(object Value, name string) []Value {
	switch {
	case object.Kind == External:
		return r.externalMember(object, name)
	case object.Kind == Unknown || object.Kind == Computed || name == "":
		return unknown
	case object.Kind == Func && name == "prototype":
		return r.one(Value{Kind: Instance, Class: object.Node})
	}
	values := r.ownMember(object, object, name)
	key := property{object.owner(), object.Kind, name}
	isMerged := object.Kind == Literal && len(r.bases(object)) > 0
	if len(values) > 0 && !isMerged || slices.Contains(r.inheriting, key) {
		return values
	}
	r.inheriting = append(r.inheriting, key)
	defer func() { r.inheriting = r.inheriting[:len(r.inheriting)-1] }()
	if isMerged {
		lookup := mergedProperty{object.Expr, name}
		if _, known := r.merges[lookup]; !known {
			r.merges[lookup] = r.merged(object, name, values)
		}
		return r.merges[lookup]
	}
	for _, base := range r.bases(object) {
		if base.Kind == Instance {
			values = r.union(values, r.ownMember(base, object, name))
		} else if base.Kind != Unknown {
			values = r.union(values, r.member(base, name))
		}
		if len(values) > 0 {
			break
		}
	}
	return values
}

func (r *resolver) externalMember(object Value, name string) []Value {
	switch {
	case object.Name == "module" && name == "exports" && object.Exists():
		return r.exportsOf(object.Node)
	case name == "default" || name == "prototype":
		return r.one(object)
	case object.Name == "globalThis":
		return r.external(name)
	case strings.Count(object.Name, ".") >= maxPath:
		return unknown
	}
	object.Name, object.Part = canonical(object.Name+"."+name), true
	return r.one(object)
}

// ownMember evaluates the definitions that holder has for a property of object.
func (r *resolver) ownMember(holder, object Value, name string) []Value {
	definitions := r.definitions(holder, name)
	if len(definitions) > maxAssignments {
		return unknown
	}
	var values []Value
	for _, definition := range definitions {
		values = r.union(values, r.remember(Expr{definition, r.makerFrame(object, definition)}, r.definedBy))
	}
	return values
}

// makerFrame is the frame in which a definition ran for this very object, if it ran as it was made.
func (r *resolver) makerFrame(object Value, definition Node) *Frame {
	switch {
	case object.Kind == Literal:
		return object.Frame
	case object.Kind != Instance || !object.Exists():
		return nil
	case definition.Kind() == syntax.Field:
		return r.Invoke(Value{Expr: At(definition)}, object.Expr)
	case definition.Func() == Constructor(object.Class):
		return r.Invoke(Value{Expr: At(definition.Func())}, object.Expr)
	}
	return nil
}

func (r *resolver) definedBy(definition Expr) []Value {
	value := definition.With(definition.Child(0))
	switch {
	case definition.Kind() == syntax.Member:
		return r.assigned(definition)
	case definition.Kind() == syntax.Field:
		return r.orAnnotated(r.values(value), definition.Node)
	case definition.Has(syntax.Setter):
		return nil
	case definition.Has(syntax.Getter):
		var values []Value
		for result := range value.Returns() {
			values = r.union(values, r.values(value.With(result)))
		}
		return values
	}
	return r.values(value)
}

// definitions lists the places in an object's own file that give it a property.
func (f *Facts) definitions(object Value, name string) []Node {
	file := object.owner().File()
	i, known := f.definedAs(property{object.owner(), object.Kind, name})
	if !known {
		if _, sorted := f.definedAs(property{owner: file.Root(), name: name}); !sorted {
			f.sortDefinitions(file, name)
		}
	}
	return *f.defined.at(i)
}

var nameSeed = maphash.MakeSeed()

func (f *Facts) definedAs(key property) (index int, known bool) {
	return f.defined.find(mix(key.owner.Hash(), maphash.String(nameSeed, key.name)), key)
}

// sortDefinitions sorts all the definitions of a name in a file by their objects.
func (f *Facts) sortDefinitions(file *syntax.File, name string) {
	for definition := range file.Definitions(name) {
		if key, literal := holderOf(definition); literal {
			f.define(key, definition)
		}
	}
	for definition := range file.Definitions(name) {
		if definition.Kind() == syntax.Member || mixedInto(definition.Parent()).Exists() {
			f.noteStore(definition)
		}
	}
}

func (f *Facts) define(key property, definition Node) {
	i, _ := f.definedAs(key)
	if list := f.defined.at(i); !slices.Contains(*list, definition) {
		*list = append(*list, definition)
	}
}

// holderOf is the literal, class or file in which a definition is written.
func holderOf(definition Node) (key property, literal bool) {
	key = property{owner: definition.Parent(), kind: Instance, name: definition.Name()}
	switch {
	case definition.Kind() == syntax.Export:
		key.owner, key.kind = definition.File().Root(), Exports
	case key.owner.Kind() == syntax.Object:
		key.kind = Literal
	case definition.Has(syntax.Static):
		key.kind = Func
	}
	return key, definition.Kind() != syntax.Member
}

func (f *Facts) noteStore(store Node) {
	holder := store.Child(0)
	if store.Kind() != syntax.Member {
		holder = mixedInto(store.Parent())
	}
	// This is a question of its own, whatever question led to it.
	entered := f.near.entered
	f.near.entered = 0
	for _, v := range f.near.values(At(holder)) {
		if key := (property{v.owner(), v.Kind, store.Name()}); key.owner.File() == store.File() && v.Kind != Unknown {
			f.define(key, store)
		}
	}
	f.near.entered = entered
}

// mixedInto is the object that takes a literal's properties, in `A.prototype = {…}` or
// `Object.assign(a, {…})`.
func mixedInto(literal Node) Node {
	switch parent := literal.Parent(); {
	case literal.Kind() != syntax.Object:
	case parent.Kind() == syntax.Assign && parent.Child(0).Name() == "prototype":
		return parent.Child(0)
	case parent.Method() == "assign" && parent.Arg(0) != literal:
		return parent.Arg(0)
	}
	return Node{}
}

// bases lists where else an object's properties come from, nearest first.
func (r *resolver) bases(object Value) []Value {
	var bases []Value
	switch object.Kind {
	case Instance:
		for _, class := range r.ancestors(object.Class) {
			switch class.Kind {
			case Func:
				bases = append(bases, Value{Kind: Instance, Class: class.Node})
			case External:
				bases = append(bases, Value{Kind: External, Name: r.resultName(class.Name), Expr: object.Expr})
			}
		}
	case Func:
		if object.Node.Kind() == syntax.Class {
			bases = r.values(object.With(object.Child(0)))
		}
	case Literal:
		if object.Node.Kind() == syntax.Object {
			bases = r.remember(object.Expr, r.spreads)
		}
	case Exports:
		bases = r.reexports(object.Node)
	}
	return bases
}

func (r *resolver) reexports(root Node) []Value {
	values, known := r.supers[root]
	if !known {
		for export := range root.Own(syntax.ExportAll) {
			values = append(values, r.values(At(export.Child(0)))...)
		}
		r.supers[root] = values
	}
	return values
}

// exportsOf lists what importing a file gives: what it assigns to module.exports, or else the object
// that holds its named exports.
func (r *resolver) exportsOf(root Node) []Value {
	return r.remember(At(root), func(Expr) []Value {
		var values []Value
		for definition := range root.File().Definitions("exports") {
			if isModuleExports(definition) {
				values = r.union(values, r.assigned(At(definition)))
			}
		}
		if len(values) == 0 {
			values = r.one(Value{Kind: Exports, Expr: At(root)})
		}
		return values
	})
}

func isModuleExports(n Node) bool {
	object := n.Child(0)
	return n.Kind() == syntax.Member && n.Name() == "exports" &&
		object.Kind() == syntax.Ident && object.Name() == "module" && !object.Symbol().Decl().Exists()
}
