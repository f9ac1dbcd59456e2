package facts

import (
	"iter"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Place is somewhere that state is kept: a variable, or a path of properties from one.
type Place struct {
	// Root is a variable's declaration, a class (for its instances), an object literal or a Program
	// (for its exports).
	Root  Node
	Made  Node   // for a class, the `new` that made the instance, if known
	Frame *Frame // the invocation that the root belongs to; nil at the top level, or if unknown
	Path  string // such as ".users.*.name", where * is any key
}

// Exists reports whether the place is known.
func (p Place) Exists() bool { return p.Root.Exists() }

// Overlaps reports whether one place is the other, or a part of it.
func (p Place) Overlaps(q Place) bool {
	if !p.Exists() || p.Root != q.Root || p.Made.Exists() && q.Made.Exists() && p.Made != q.Made ||
		p.Frame != nil && q.Frame != nil && p.Frame != q.Frame {
		return false
	}
	for a, b := p.Path, q.Path; a != "" && b != ""; {
		x, y := firstKey(a), firstKey(b)
		if x != y && x != anyKey && y != anyKey {
			return false
		}
		a, b = a[len(x):], b[len(y):]
	}
	return true
}

const anyKey = ".*"

func firstKey(path string) string {
	if end := strings.IndexByte(path[1:], '.'); end >= 0 {
		return path[:end+1]
	}
	return path
}

// Keyed reports whether the place is one of many entries, picked by a key that is not constant.
func (p Place) Keyed() bool { return strings.Contains(p.Path, anyKey) }

// OwnedBy reports whether each invocation like frame has a place of its own.
func (p Place) OwnedBy(frame *Frame) bool { return p.Frame.Within(frame) }

func (p Place) with(key string) Place {
	if p.Exists() && key != ".length" && key != ".size" && strings.Count(p.Path, ".") < maxPath {
		p.Path += key
	}
	return p
}

// Place is where the value of a variable or property is kept.
func (f *Facts) Place(e Expr) Place { return f.place(e, maxAliases) }

// Object is the place that stands for the object which an expression refers to, whichever alias it uses.
func (f *Facts) Object(e Expr) Place { return f.object(e, maxAliases) }

func (f *Facts) place(e Expr, aliases int) Place {
	if aliases == 0 {
		return Place{}
	}
	switch e.Kind() {
	case syntax.Ident:
		if imported := Definition(e); imported.Child(0).Kind() == syntax.Module && !imported.Child(0).Has(syntax.Required) {
			return f.place(imported, aliases-1)
		}
		decl := e.Symbol().Decl()
		return Place{Root: decl, Frame: e.Frame.scope(decl.Func())}
	case syntax.Member:
		object := f.object(e.With(e.Child(0)), aliases-1)
		if object.Root.Kind() == syntax.Program && object.Path == "" {
			for _, export := range f.definitions(Value{Kind: Exports, Expr: At(object.Root)}, e.Name()) {
				if export.Kind() == syntax.Export {
					return f.place(At(export.Child(0)), aliases-1)
				}
			}
		}
		return object.with("." + e.Name())
	case syntax.Index:
		return f.object(e.With(e.Child(0)), aliases-1).with(f.key(e.With(e.Child(1))))
	case syntax.Call:
		if call := f.near.call(e); call.picksEntry() {
			return f.object(call.Subject(), aliases-1).with(f.key(e.With(e.Arg(0))))
		}
	}
	return Place{}
}

func (f *Facts) key(e Expr) string {
	if e = Original(e); e.Kind() == syntax.String {
		return "." + strings.ReplaceAll(e.Name(), ".", "_")
	} else if e.Kind() == syntax.Number {
		return "." + e.Source()
	}
	return anyKey
}

func (f *Facts) object(e Expr, aliases int) Place {
	if aliases == 0 {
		return Place{}
	}
	v := only(f.near.values(e))
	variable := v.Parent().Child(0)
	switch {
	case v.Kind == Instance:
		return Place{Root: v.Class, Made: v.Node, Frame: v.Frame.scope(v.Func())}
	case v.Kind == Exports, v.Kind == Func:
		return Place{Root: v.Node}
	case v.Kind != Computed && !v.Part && !strings.HasSuffix(v.Name, "Map().get()") && v.Parent().Kind() == syntax.Declarator && variable.Symbol().Init() == v.Node && !variable.Symbol().Reassigned():
		return f.place(v.With(variable), aliases)
	}
	if loop := e.Symbol().Decl().Parent(); loop.Kind() == syntax.ForEach && !loop.Has(syntax.Keys|syntax.Async) {
		list := Original(Expr{loop.Child(0), e.Frame.scope(loop.Func())})
		if list.Method() == "filter" || list.Method() == "values" {
			list.Node = list.Receiver()
		}
		if f.IsCollection(list) {
			return f.object(list, aliases-1).with(anyKey)
		}
	}
	if alias := Definition(e); alias.Exists() {
		if place := f.object(alias, aliases-1); place.Exists() {
			return place
		}
	}
	if v.Kind == Literal && !e.Is(syntax.Ident, syntax.Member, syntax.Index) {
		return Place{Root: v.Node, Frame: v.Frame.scope(v.Func())}
	}
	if e.Kind() == syntax.This {
		if frame := e.Frame.scope(thisFunc(e.Node)); frame != nil && frame.this.Exists() {
			return f.object(Expr{frame.this, frame.Caller}, aliases-1)
		}
	}
	return f.place(e, aliases)
}

// Change is the way in which a write changes a place.
type Change uint8

// The changes.
const (
	NoChange Change = iota
	Replace
	Count  // arithmetic, which commutes
	Append // adds to a list or a text, whose order shows
	Insert // adds to a set or a map
	Drain  // takes something out
)

// assignment describes what an Assign or Update does.
func (f *Facts) assignment(e Expr) Change {
	target, value := e.Child(0), e.Child(1)
	switch op := e.Op(); {
	case op == "delete", target.Kind() == syntax.Member && target.Name() == "length":
		return Drain
	case op == "+=" && f.isText(e.With(target)):
		return Append
	case op == "=" && value.Kind() == syntax.Binary && value.Child(0).Kind() == target.Kind() && value.Child(0).Name() == target.Name():
		if f.isText(e.With(target)) {
			return Append
		}
		return Count
	case value.Receiver().Name() == "Math" && (value.Method() == "max" || value.Method() == "min") &&
		slices.ContainsFunc(value.Args(), func(arg Node) bool { return arg.Kind() == target.Kind() && arg.Name() == target.Name() }):
		return Count
	case replaces(e.Node):
		return Replace
	}
	return Count
}

func (f *Facts) isText(e Expr) bool {
	for _, v := range f.near.values(e) {
		if v.Is(syntax.String, syntax.Template) {
			return true
		}
	}
	return false
}

// changed is the place that a method of a collection changes.
func (f *Facts) changed(call Call) Place {
	place := f.Object(call.Subject())
	if call.Is("*.set", "*.add", "*.delete") {
		return place.with(f.key(call.With(call.Arg(0))))
	}
	return place
}

// Writers lists the writes to a place that can be found by its names. A variable's declaration is not one.
func (f *Facts) Writers(place Place) []Step {
	var writers []Step
	take := func(key writersKey) {
		for _, write := range f.writersOf(key)[place.Root] {
			if write.Place.Overlaps(place) && !slices.ContainsFunc(writers, func(s Step) bool { return s.Node == write.Node }) && len(writers) < maxSources {
				writers = append(writers, write)
			}
		}
	}
	if place.Root.Kind() == syntax.Ident {
		take(writersKey{from: place.Root})
	}
	for name := range strings.SplitSeq(place.Path, ".") {
		if name != "" {
			take(writersKey{place.Root.File().Root(), name})
		}
	}
	return writers
}

// writersKey is a variable's declaration, or a property name as seen from a file.
type writersKey struct {
	from Node
	name string
}

// writersOf lists the writes through a variable or a property name, by the root of their places.
func (f *Facts) writersOf(key writersKey) map[Node][]Step {
	if known := f.writers[key]; known != nil {
		return known
	}
	writers := map[Node][]Step{}
	mentions := []iter.Seq[Node]{key.from.Symbol().Targets(), key.from.Symbol().Reads()}
	for _, unit := range f.users(key.name, key.from) {
		mentions = append(mentions, unit.Definitions(key.name), unit.Accesses(key.name))
	}
	for _, nodes := range mentions {
		for n := range nodes {
			for n.Parent().Is(syntax.Member, syntax.Index) && n.Parent().Child(0) == n {
				n = n.Parent()
			}
			if n.Has(syntax.Target) || n.CalledBy().Exists() && methods[n.Name()] != nil {
				write := f.writeAt(At(n.Parent()))
				writers[write.Place.Root] = append(writers[write.Place.Root], write)
			}
		}
	}
	f.writers[key] = writers
	return writers
}

// writeAt describes an assignment, update or call as a write. Its Place is empty if it is none.
func (f *Facts) writeAt(e Expr) Step {
	switch e.Kind() {
	case syntax.Assign, syntax.Update:
		return Step{Expr: e, Does: Write, Place: f.Place(e.With(e.Child(0))), Change: f.assignment(e)}
	case syntax.Call:
		return f.writeBy(f.near.call(e))
	}
	return Step{}
}

// writeBy describes what a call does to a collection, or to a variable's object that it merges data into.
func (f *Facts) writeBy(call Call) Step {
	switch {
	case call.Change != NoChange:
		return Step{Expr: call.Expr, Does: Write, Place: f.changed(call), Change: call.Change}
	case call.Is("Object.assign") && call.Arg(0).Is(syntax.Ident, syntax.Member) && call.Arg(1).Kind() != syntax.Object:
		return Step{Expr: call.Expr, Does: Write, Place: f.Object(call.With(call.Arg(0))), Change: Append}
	}
	return Step{}
}

// Initial lists the values that a place starts with, where its declaration or constructor shows them.
func (f *Facts) Initial(place Place) (value Expr, known bool) {
	switch root := place.Root; {
	case root.Kind() == syntax.Ident && root.Parent().Kind() == syntax.Declarator:
		value = Expr{root.Symbol().Init(), place.Frame}
	case root.Kind() == syntax.Object:
		value = Expr{root, place.Frame}
	case root.Is(syntax.Class, syntax.Function) && place.Path != "":
		key := firstKey(place.Path)
		value, place.Path = f.initialField(root, key[1:]), place.Path[len(key):]
	default:
		return Expr{}, false
	}
	for path := place.Path; path != "" && value.Kind() == syntax.Object; path = path[len(firstKey(path)):] {
		if value, known = f.spreadOption(value, firstKey(path)[1:]); !known {
			return Expr{}, false
		}
	}
	return value, true
}

func (f *Facts) initialField(class Node, name string) Expr {
	var value Node
	for _, definition := range f.definitions(Value{Kind: Instance, Class: class}, name) {
		if definition.Kind() == syntax.Field && !value.Exists() {
			value = definition.Child(0)
		} else if definition.Func() == Constructor(class) {
			value = definition.Next()
		}
	}
	return At(value)
}
