package facts

import (
	"iter"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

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
	case op == "=" && slices.Contains([]string{"+", "*", "|", "&", "^"}, value.Op()) && value.Child(1).Alike(target) &&
		target.Symbol().Init().Kind() == syntax.Number:
		return Count
	case op == "=" && unitesWith(value, target):
		return Insert
	case value.Receiver().Name() == "Math" && (value.Method() == "max" || value.Method() == "min") &&
		slices.ContainsFunc(value.Args(), func(arg Node) bool { return arg.Kind() == target.Kind() && arg.Name() == target.Name() }):
		return Count
	case replaces(e.Node):
		return Replace
	}
	return Count
}

// unitesWith recognises `set.union(more)` and `new Set([...set, more])`.
func unitesWith(value, set Node) bool {
	first := value.Arg(0).Child(0)
	return value.Method() == "union" && value.Receiver().Alike(set) ||
		value.Kind() == syntax.New && value.Callee().Name() == "Set" && first.Kind() == syntax.Spread && first.Child(0).Alike(set)
}

// Operator is the operator by which a write computes its value: "+" for both `n += 1` and `n = n + 1`.
func (s Step) Operator() string {
	if s.Op() == "=" {
		return s.Child(1).Op()
	}
	return strings.TrimSuffix(s.Op(), "=")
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
	writers := f.appendWriters(nil, place)
	if place.Root.Kind() == syntax.Class && place.Path != "" {
		writers = f.appendKinWriters(writers, place)
	}
	return writers
}

// appendKinWriters adds the writes by a class's ancestors and, if the object may be one of theirs, by its heirs.
func (f *Facts) appendKinWriters(writers []Step, place Place) []Step {
	var kin []Node
	if !place.Made.Exists() {
		kin = f.far.heirs(place.Root)
	}
	for _, ancestor := range f.far.ancestors(place.Root) {
		if ancestor.Kind == Func {
			kin = append(kin, ancestor.Node)
		}
	}
	for _, place.Root = range kin {
		writers = f.appendWriters(writers, place)
	}
	return writers
}

func (f *Facts) appendWriters(writers []Step, place Place) []Step {
	take := func(key writersKey) {
		for _, write := range f.writersOf(key)[place.Root] {
			if len(writers) == maxSources {
				return
			}
			if write.Place.Overlaps(place) && !slices.ContainsFunc(writers, func(s Step) bool { return s.Node == write.Node }) {
				writers = append(writers, write)
			}
		}
	}
	if place.Root.Kind() == syntax.Ident {
		take(writersKey{from: place.Root})
	}
	for name := range strings.SplitSeq(strings.TrimPrefix(place.Path, globalKey), ".") {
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
	for _, unit := range f.globalUsers(key.name, key.from) {
		mentions = append(mentions, unit.Definitions(key.name), unit.Accesses(key.name))
		if len(f.globals[key.name]) > 0 {
			mentions = append(mentions, unit.Global(key.name).Idents())
		}
	}
	for _, nodes := range mentions {
		for n := range nodes {
			n = pathFrom(n)
			var write Step
			if whole := patternAround(n); whole != n && whole.Parent().Kind() == syntax.Assign {
				write = Step{Expr: At(whole.Parent()), Does: Write, Place: f.Place(At(n)), Change: Replace}
			} else if n.Has(syntax.Target) || n.CalledBy().Exists() && methods[n.Name()] != nil {
				write = f.writeAt(At(n.Parent()))
			} else if n.Kind() == syntax.Property {
				write = f.mergeOf(At(n))
			}
			if write.Exists() {
				writers[write.Place.Root] = append(writers[write.Place.Root], write)
			}
		}
	}
	f.writers[key] = writers
	return writers
}

// patternAround is the outermost pattern that a target is part of, or else that target.
func patternAround(target Node) Node {
	for target.Has(syntax.Target) && target.Parent().Has(syntax.Target) {
		target = target.Parent()
	}
	return target
}

// Site is where a write is made, or else the call of the helper that does nothing but make it, such as `setState(value)`.
func (s Step) Site() Expr {
	if s.Frame.Depth() < 2 || !s.Frame.bound || s.Frame.Call.Kind() != syntax.Call || !IsSoleWork(s.Node) {
		return s.Expr
	}
	return s.Caller()
}

// Stored is what a write stores. For a helper's parameter it is the argument, where that is known.
func (s Step) Stored() Node {
	value := s.With(s.Last())
	for Param(value.Node).Exists() && Definition(value).Exists() {
		value = Definition(value)
	}
	return value.Node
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

// mergeOf describes what `Object.assign(target, { key: value })` does with one property of the literal. Such a write has no
// value where rules look for one. So only pruned facts have it, where it can excuse a finding but make none.
func (f *Facts) mergeOf(property Expr) Step {
	call := property.With(property.Parent().PassedTo())
	if f.pruning == nil || property.Name() == "" || !call.Arg(0).Is(syntax.Ident, syntax.Member, syntax.This) || !f.near.call(call).Is("Object.assign") {
		return Step{}
	}
	return Step{Expr: call, Does: Write, Place: f.Object(call.With(call.Arg(0))).with("." + property.Name()), Change: Replace}
}

var reflectedWriters = []string{"Object.defineProperty", "Reflect.defineProperty", "Reflect.set"}

func (f *Facts) writesByReflection(call Expr) bool {
	return slices.Contains(reflectedWriters, only(f.near.values(call.With(call.Callee()))).Name)
}

// reflectedWrite describes `Object.defineProperty(target, key, …)` and its kin. Only pruned facts have it, as with mergeOf.
func (f *Facts) reflectedWrite(call Call) Step {
	if f.pruning == nil || !f.writesByReflection(call.Expr) {
		return Step{}
	}
	return Step{Expr: call.Expr, Does: Write, Place: f.Object(call.With(call.Arg(0))).with(f.key(call.With(call.Arg(1)))), Change: Replace}
}

// Initial lists the values that a place starts with, where its declaration or constructor shows them.
func (f *Facts) Initial(place Place) (value Expr, known bool) {
	switch root := place.Root; {
	case root.Kind() == syntax.Ident && root.Parent().Kind() == syntax.Declarator:
		value = Expr{root.Symbol().Init(), place.Frame}
	case f.isAccumulator(root):
		value = Expr{root.Next(), place.Frame}
	case root.Kind() == syntax.Object:
		value = Expr{root, place.Frame}
	case root.Is(syntax.Class, syntax.Function) && place.Path != "":
		key := firstKey(place.Path)
		value, place.Path = f.initialField(root, key[1:]), place.Path[len(key):]
	case strings.HasPrefix(place.Path, globalKey):
		return Expr{}, true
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

// isAccumulator recognises `found` in `walk(dir, found = [])`, which only the function's calls of itself pass.
func (f *Facts) isAccumulator(decl Node) bool {
	param, fn := decl.Parent(), decl.Func()
	return decl.Kind() == syntax.Ident && hasEmptyDefault(param) && !slices.ContainsFunc(f.Links(fn), func(link Link) bool {
		return !link.Direct || !fn.Contains(link.Node) && (link.Arg(param.Position()).Exists() || link.Last().Kind() == syntax.Spread)
	})
}

func hasEmptyDefault(param Node) bool {
	return param.Kind() == syntax.Default && param.Parent().Kind() == syntax.Function &&
		param.Child(1).Is(syntax.Array, syntax.Object) && !param.Child(1).Child(0).Exists()
}
