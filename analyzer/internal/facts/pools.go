package facts

import (
	"iter"
	"slices"
	"sync"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// pool is a list, Map, Set or object in a variable or a field, every use of which can be followed. It holds Node's
// handles, emitters or instances of the project's classes, which cannot be told apart.
type pool struct {
	stored []Node // the expressions that are put in
	takers []Node // the lookups, and the variables and patterns of loops, that get them out
}

// isLookup reports whether a taker gets one item by its key, and so is no variable of a loop.
func isLookup(taker Node) bool { return taker.Is(syntax.Index, syntax.Call) }

// handles are the kinds of Node's object, besides plain emitters, that are followed through a pool.
var handles = []string{"WriteStream", "ChildProcess", "Server", "ClientSocket", "Worker"}

// IsPool reports whether a variable or a field is a collection whose items can be followed.
func (f *Facts) IsPool(holder Node) bool { return f.far.poolIn(holder) != nil }

// poolIn describes the pool that a variable or a field of `this` holds, if it holds one.
func (r *resolver) poolIn(holder Node) *pool {
	made := holder.Symbol().Init()
	if isOwnField(holder) {
		made = r.initialField(thisClass(holder), holder.Name()).Node
	}
	if !made.Is(syntax.Array, syntax.Object, syntax.New, syntax.Call) {
		return nil
	}
	p, known := r.pools[made]
	if !known {
		r.pools[made] = nil
		if p = readPool(made, holder); p != nil && (!r.holdsHandles(p) || !r.isKeptToItself(holder)) {
			p = nil
		}
		r.pools[made] = p
	}
	return p
}

// thisClass is the class, or whatever else has the method, whose `this` a node sees.
func thisClass(n Node) Node { return thisFunc(n).Parent().Parent() }

func isOwnField(n Node) bool {
	return n.Kind() == syntax.Member && n.Child(0).Kind() == syntax.This && thisClass(n).Kind() == syntax.Class
}

// isKeptToItself reports whether a holder is set once, and no other file may use it if it is a field.
func (r *resolver) isKeptToItself(holder Node) bool {
	if holder.Kind() == syntax.Ident {
		return !holder.Symbol().Reassigned()
	}
	class := Value{Kind: Instance, Class: thisClass(holder)}
	return len(r.definitions(class, holder.Name())) == 1 && len(r.users(holder.Name(), holder)) == 1
}

// readsOf lists the reads of a variable, or a file's reads of a field's name.
func readsOf(holder Node) iter.Seq[Node] {
	if holder.Kind() == syntax.Member {
		return holder.File().Accesses(holder.Name())
	}
	return holder.Symbol().Reads()
}

func readPool(made, holder Node) *pool {
	isMap, mapper := isNew(made, "Map"), Written(mapperOf(made))
	var p pool
	switch {
	case isMap && made.Arg(0).Exists():
		for pair := range Written(mapperOf(made.Arg(0))).Returns() {
			p.stored = append(p.stored, pair.Child(1))
		}
	case mapper.Kind() == syntax.Function && !mapper.Has(syntax.Async):
		p.stored = slices.Collect(mapper.Returns())
	case made.Is(syntax.Array, syntax.Object) && !made.Child(0).Exists(), (isMap || isNew(made, "Set")) && !made.Arg(0).Exists():
	default:
		return nil
	}
	count := 0
	for use := range readsOf(holder) {
		isOwn := use.Kind() == syntax.Ident || isOwnField(use) && thisClass(use) == thisClass(holder)
		if count++; count > maxCandidates || !isOwn || !p.noteUse(use, isMap) {
			return nil
		}
	}
	if len(p.stored) == 0 || len(p.stored) > maxResults {
		return nil
	}
	return &p
}

// noteUse records what a use of a pool, or of a view or copy of it, puts in or takes out. It is false for any other use.
func (p *pool) noteUse(use Node, givesPairs bool) bool {
	parent, call := use.Parent(), use.MethodCall()
	if parent.Receiver().Name() == "Object" {
		call = parent
	}
	switch method := call.Method(); {
	case method == "push", method == "add", method == "set":
		p.stored = append(p.stored, call.Last())
		return method != "push" || !call.Arg(1).Exists()
	case method == "get":
		return p.noteLookup(call)
	case method == "values", method == "entries":
		return p.noteUse(call, method == "entries")
	case method == "forEach", method == "map":
		callback := Written(call.Arg(0))
		return callback.Kind() == syntax.Function && p.noteTaker(callback.Child(0), givesPairs && !use.Is(syntax.Ident, syntax.Member))
	case copyOf(use).Exists():
		return p.noteUse(copyOf(use), givesPairs)
	case parent.Kind() == syntax.ForEach:
		return parent.Has(syntax.Keys) || p.noteTaker(parent.Child(1), givesPairs)
	case parent.Kind() == syntax.Index && parent.Child(0) == use && !givesPairs:
		if parent.Has(syntax.Target) {
			p.stored = append(p.stored, parent.Parent().Child(1))
		}
		return p.noteLookup(parent)
	default:
		return slices.Contains([]string{"has", "delete", "clear", "keys"}, method) || parent.Op() == "in" ||
			parent.Kind() == syntax.Member && (parent.Name() == "length" || parent.Name() == "size")
	}
}

// noteLookup is false for a key that tells items apart: a constant, a sum, or a second key in one function.
func (p *pool) noteLookup(lookup Node) bool {
	p.takers = append(p.takers, lookup)
	return lookup.Last().Is(syntax.Ident, syntax.Member) && !slices.ContainsFunc(p.takers, func(other Node) bool {
		return isLookup(other) && other.Func() == lookup.Func() && !other.Last().Alike(lookup.Last())
	})
}

func (p *pool) noteTaker(target Node, isPair bool) bool {
	if isPair && target.Kind() != syntax.Array {
		return false
	} else if isPair {
		target = target.Child(1)
	}
	p.takers = append(p.takers, target)
	return target.Is(syntax.Ident, syntax.Object, syntax.None)
}

// treatsAllAlike reports whether nothing suggests that two uses of a pool mean different items.
func (p *pool) treatsAllAlike() bool {
	takers := slices.DeleteFunc(slices.Clone(p.takers), func(taker Node) bool { return isLookup(taker) && taker.Has(syntax.Target) })
	return each(takers, func(taker Node) bool {
		if !isLookup(taker) {
			return p.takesEvery(loopOf(taker))
		}
		isHelper := taker.Func().Kind() != syntax.Program && !GivenTo(taker.Func()).Exists() // each caller has a key of its own
		return !isHelper && each(takers, func(other Node) bool { return !isLookup(other) || other.Last().AlikeBy(taker.Last(), standForOneKey) })
	})
}

// standForOneKey reports whether two variables are the same, or each belong to one of two separate callbacks, such as two routes.
func standForOneKey(a, b Node) bool {
	first, second := a.Symbol().Decl().Func(), b.Symbol().Decl().Func()
	return a.Symbol() == b.Symbol() || GivenTo(first).Exists() && GivenTo(second).Exists() && !first.Contains(second) && !second.Contains(first)
}

// takesEvery reports whether a loop over a pool picks no items, pairs none, and does not run ahead of a new one.
func (p *pool) takesEvery(loop Node) bool {
	return !hasBranches(loop) && !slices.ContainsFunc(p.takers, func(other Node) bool { return loop.Body().Contains(other) }) &&
		!slices.ContainsFunc(p.stored, func(item Node) bool { return item.Func().Contains(loop) && loop.Before(item) })
}

// loopOf is the loop or the callback that declares a variable, alone or as one of a pair.
func loopOf(variable Node) Node {
	if pair := variable.Parent(); pair.Kind() == syntax.Array {
		return pair.Parent()
	}
	return variable.Parent()
}

func hasBranches(loop Node) bool {
	for range loop.Body().Own(syntax.If, syntax.Conditional, syntax.Switch, syntax.Logical) {
		return true
	}
	return false
}

// holdsHandles reports whether all that is put in a pool is a handle that a call makes, or a record with one.
// Emitters and instances count as handles where they are all treated alike.
func (r *resolver) holdsHandles(p *pool) bool {
	treatsAllAlike := sync.OnceValue(p.treatsAllAlike)
	isHandle := func(v Value) bool {
		return v.Is(syntax.Call, syntax.New) && (v.Kind == External && slices.Contains(handles, v.Name) ||
			(v.Kind == Instance || v.Name == "EventEmitter") && treatsAllAlike())
	}
	return each(r.storedIn(p, nil), func(item Value) bool {
		if item.Node.Kind() != syntax.Object {
			return isHandle(item)
		}
		for _, property := range item.Children() {
			if value := property.Child(0); value.Is(syntax.Ident, syntax.Call, syntax.New) && isHandle(only(r.values(item.With(value)))) {
				return true
			}
		}
		return false
	})
}

// storedIn lists the values that are put in a pool. A variable that is stored may first have been looked up in it.
func (r *resolver) storedIn(p *pool, frame *Frame) (values []Value) {
	for _, stored := range p.stored {
		sources := []Node{stored}
		if stored.Symbol().Reassigned() {
			sources = nil
			for target := range stored.Symbol().Targets() {
				if value := target.Parent().Child(1); !slices.Contains(p.takers, value) {
					sources = append(sources, value)
				}
			}
		}
		for _, source := range sources {
			values = r.union(values, r.values(Expr{source, frame.scope(source.Func())}))
		}
	}
	return values
}

// pooled lists what a lookup, or the variable of a loop, gets out of a pool. It is empty if there is no pool.
func (r *resolver) pooled(taker Expr) []Value {
	if p := r.poolIn(listUnder(taker.Node)); p != nil && slices.Contains(p.takers, taker.Node) {
		return r.storedIn(p, taker.Frame)
	}
	return nil
}

// ListBehind is the collection, as it is named there, whose items a loop or a callback gives to a variable.
func ListBehind(item Node) Node { return listUnder(item.Symbol().Decl()) }

// listUnder is the collection that a lookup is made in, or that a loop with some variable goes over, past views and copies.
func listUnder(taker Node) Node {
	n := taker
	if !isLookup(taker) {
		if n = loopOf(n); n.Kind() == syntax.Function {
			if n = GivenTo(n); n.Method() != "forEach" && n.Method() != "map" {
				return Node{}
			}
		}
	}
	for {
		switch receiver := n.Receiver(); {
		case n.Is(syntax.ForEach, syntax.Index, syntax.Array, syntax.Spread):
			n = n.Child(0)
		case receiver.Name() == "Object", receiver.Name() == "Array":
			n = n.Arg(0)
		case receiver.Exists():
			n = receiver
		case n.Is(syntax.Ident, syntax.Member):
			return n
		default:
			return Node{}
		}
	}
}

// intoPool follows a value that is put in a pool to where it is taken out, and reports whether there is such a pool.
func (w *follower) intoPool(item Node) bool {
	holder := item.Parent()
	if holder.Kind() == syntax.Array {
		holder = holder.Parent()
	}
	var collection Node
	switch holder.Kind() {
	case syntax.Call:
		collection = holder.Receiver()
	case syntax.Assign:
		collection = holder.Child(0).Child(0)
	case syntax.Return:
		made := GivenTo(item.Func())
		if made.PassedTo().Exists() {
			made = made.PassedTo()
		}
		collection = made.Parent().Child(0)
	}
	p := w.poolIn(collection)
	if p == nil || !slices.Contains(p.stored, item) {
		return false
	}
	if holder.Kind() == syntax.Assign {
		w.reach(holder)
	}
	for _, taker := range p.takers {
		if !isLookup(taker) {
			w.into(taker)
			w.Escapes = w.Escapes || taker.Kind() == syntax.Object
		} else if !taker.Has(syntax.Target) {
			w.reach(taker)
		}
	}
	return true
}
