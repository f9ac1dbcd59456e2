package facts

import (
	"iter"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// isMetOnce reports whether a guard of n has one of the forms that the path through n closes for good.
func (f *Facts) isMetOnce(guard Guard, n Node) bool {
	if !guard.Plain().Arg(0).Exists() {
		guard = f.SpelledOut(guard)
	}
	return f.isUsedUp(guard, n) || f.fillsGlobal(guard, n) || f.fillsList(guard, n) || f.fillsObject(guard, n) ||
		f.takesEntry(guard) || f.mergesFlag(guard, n)
}

// isUsedUp reports whether a guard is met only once, as `first` is ahead of `first = false`, `calls++ === 0`
// and `list.length === 1`. The path through n has to make that change, and nothing may undo it.
func (f *Facts) isUsedUp(guard Guard, n Node) bool {
	guard = guard.Plain()
	state, spends := guard.Node, func(write Step) bool { return write.Op() == "=" && isFalsy(write.Last()) }
	isMet := guard.Holds
	if op := state.Op(); slices.Contains(equalities, op) && state.Child(1).Kind() == syntax.Number {
		state, spends = state.Child(0), countsUp
		isMet = guard.Holds == (op[0] == '=')
		switch {
		case state.Op() == "++":
			state = state.Child(0)
		case state.Method() == "push":
			state, spends = state.Receiver(), grows(state.Receiver())
		case state.Kind() == syntax.Member && IsCount(state) && f.IsCollection(At(state.Child(0))):
			spends = grows(state.Child(0))
		}
	}
	if counter := firstCount(guard); counter.Exists() {
		state, spends, isMet = counter, countsUp, true
	}
	if bits := guard.Absent(); bits.Op() == "&" {
		state, isMet = bits.Child(0), true
		spends = func(write Step) bool { return write.Op() == "|=" }
	}
	if guard.Inexact || !isMet || !state.Is(syntax.Ident, syntax.Member, syntax.Index) || n.Func().Contains(rootOf(At(state)).Symbol().Decl()) {
		return false
	}
	writers := slices.DeleteFunc(f.Writers(f.Place(At(state))), func(write Step) bool { return ClassOf(write.Func()) != write.Func() })
	return each(writers, spends) && slices.ContainsFunc(writers, func(write Step) bool {
		block := write.Parent().Parent()
		return write.Func() == n.Func() && (Dominates(write.Node, n) || block.Kind() == syntax.Block && block.Contains(n) && Reaches(n, write.Node))
	})
}

// firstCount is the counter of a guard that needs `calls++` to be 0 or 1, as `!calls++` and `calls++ < 1` do.
func firstCount(guard Guard) Node {
	if count, most := guard.AtMost(); count.Op() == "++" && most <= 1 {
		return count.Child(0)
	}
	return Node{}
}

// grows gives the test of whether a write makes a collection larger for good. None does if a call is given the collection.
func grows(collection Node) func(Step) bool {
	uses := collection.Symbol().Reads()
	if collection.Kind() != syntax.Ident {
		uses = collection.File().Accesses(collection.Name())
	}
	seen := 0
	for use := range uses {
		if seen++; seen > maxCandidates {
			break
		}
		if use.PassedTo().Exists() {
			return func(Step) bool { return false }
		}
	}
	return func(write Step) bool {
		return write.Method() == "push" || write.Method() == "add" && !write.Arg(0).Is(syntax.String, syntax.Number)
	}
}

// countsUp recognises `n++`, `n += 1` and `n = (n ?? 0) + 1`.
func countsUp(write Step) bool {
	step := write.Last()
	if write.Op() == "=" {
		old := step.Child(0)
		if old.Kind() == syntax.Logical && isFalsy(old.Child(1)) {
			old = old.Child(0)
		}
		if !old.Alike(write.Child(0)) {
			return false
		}
		step = step.Child(1)
	}
	return write.Op() == "++" || write.Operator() == "+" && step.Kind() == syntax.Number && step.Number() > 0
}

// fillsGlobal recognises `if (!process.env.KEY) process.env.KEY = load()`, `globalThis[key] ??= load()` and the like,
// whose state may have no Place.
func (f *Facts) fillsGlobal(guard Guard, n Node) bool {
	object, key := f.entryOf(guard.Absent())
	if root := rootOf(At(object)); root.Kind() != syntax.Ident || root.Symbol().Decl().Exists() && !isGlobalObject(root.Node) {
		return false
	}
	mentions := n.File().Definitions(key.Name())
	if key.Kind() == syntax.Ident {
		if !IsTop(key.Symbol().Decl().Func()) || key.Symbol().Reassigned() {
			return false
		}
		mentions = key.Symbol().Reads()
	}
	isSet, seen := false, 0
	for entry := range mentions {
		if seen++; seen > maxCandidates {
			return true // too many to tell, so no finding rests on it
		}
		if key.Kind() == syntax.Ident {
			entry = entry.Parent()
		}
		write := entry
		if entry.Has(syntax.Target) {
			write = entry.Parent()
		}
		if written, _ := f.entryOf(entry); written.Alike(object) && (write != entry || entry.Kind() == syntax.Call) {
			if !write.Is(syntax.Assign, syntax.Call) || isFalsy(write.Last()) {
				return false
			}
			isSet = isSet || write.Func() == n.Func() && (write.Contains(n) || Reaches(n, write) || Reaches(write, n))
		}
	}
	return isSet
}

// entryOf takes apart `object.key`, `object[key]`, `key in object` and a reflected write.
func (f *Facts) entryOf(n Node) (object, key Node) {
	switch {
	case n.Kind() == syntax.Member:
		return n.Child(0), n
	case n.Kind() == syntax.Index && n.Child(1).Kind() == syntax.Ident:
		return n.Child(0), n.Child(1)
	case n.Op() == "in" && n.Child(0).Is(syntax.String, syntax.Ident):
		return n.Child(1), n.Child(0)
	case n.Kind() == syntax.Call && f.writesByReflection(At(n)):
		return n.Arg(0), n.Arg(1)
	}
	return Node{}, Node{}
}

// fillsList recognises `if (!list.length) list.push(...load())` and `if (!list.includes(name)) list.push(name)`, where
// the list lasts and nothing empties it.
func (f *Facts) fillsList(guard Guard, n Node) bool {
	list, item := lackingList(guard)
	if !list.Exists() || n.Func().Contains(rootOf(At(list)).Symbol().Decl()) {
		return false
	}
	adds := func(write Step) bool {
		return write.Change == Append || write.Method() == "add" || write.Method() == "set"
	}
	fills := func(write Step) bool {
		start := Outermost(write.Node, n.Func())
		return adds(write) && start.Exists() && (!item.Exists() || write.Arg(0).Alike(item)) && (Reaches(n, start) || Dominates(write.Node, n))
	}
	mayEmpty := func(write Step) bool { return !adds(write) && ClassOf(write.Func()) == write.Func() }
	writers := f.Writers(f.Object(At(list)))
	return slices.ContainsFunc(writers, fills) && !slices.ContainsFunc(writers, mayEmpty)
}

// lackingList is the collection that a guard requires to be empty, or to lack an item.
func lackingList(guard Guard) (list, item Node) {
	if test, most := guard.AtMost(); test.Method() == "includes" && most == 0 || test.Method() == "indexOf" && most == -1 {
		return test.Receiver(), test.Arg(0)
	}
	return guard.EmptyList(), Node{}
}

// takesEntry recognises `if (pending.delete(key))`, where the collection lasts and is added to only at start-up.
func (f *Facts) takesEntry(guard Guard) bool {
	guard = guard.Plain()
	entries := At(guard.Receiver())
	if guard.Inexact || !guard.Holds || guard.Method() != "delete" || !IsTop(rootOf(entries).Symbol().Decl().Func()) {
		return false
	}
	return f.Call(Original(entries)).Is("Map", "Set") && !slices.ContainsFunc(f.Writers(f.Object(entries)), func(write Step) bool {
		return write.Method() != "delete" && !IsTop(write.Func())
	})
}

// mergesFlag recognises `if (!config.ready) Object.assign(config, load(), { ready: true })`, where nothing else sets the flag.
func (f *Facts) mergesFlag(guard Guard, n Node) bool {
	flag := guard.Absent()
	if flag.Kind() != syntax.Member || n.Func().Contains(rootOf(At(flag)).Symbol().Decl()) {
		return false
	}
	for merge := range mergesAfter(n, flag.Child(0)) {
		if value, _ := f.Option(At(merge.Last()), flag.Name()); value.Kind() == syntax.Boolean && !isFalsy(value.Node) {
			return !slices.ContainsFunc(f.Writers(f.Place(At(flag))), func(write Step) bool { return write.Node != merge })
		}
	}
	return false
}

// fillsObject recognises `if (!Object.keys(config).length) Object.assign(config, load())`, where nothing else changes the object.
func (f *Facts) fillsObject(guard Guard, n Node) bool {
	keys, item := lackingList(guard)
	object := keys.Arg(0)
	if item.Exists() || keys.Method() != "keys" || !object.Is(syntax.Ident, syntax.Member) || n.Func().Contains(rootOf(At(object)).Symbol().Decl()) {
		return false
	}
	for range mergesAfter(n, object) {
		return !slices.ContainsFunc(f.Writers(f.Object(At(object))), func(write Step) bool { return ClassOf(write.Func()) == write.Func() })
	}
	return false
}

// mergesAfter lists the calls `Object.assign(object, …)` that hold n or come after it.
func mergesAfter(n, object Node) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for merge := range n.Func().Own(syntax.Call) {
			if merge.Method() == "assign" && merge.Arg(0).Alike(object) && (merge.Contains(n) || Reaches(n, merge)) && !yield(merge) {
				return
			}
		}
	}
}
