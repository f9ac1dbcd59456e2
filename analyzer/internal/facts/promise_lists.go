package facts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// serialWait is an await that takes a list's promises one at a time.
type serialWait struct {
	await Node
	key   string // the property of each item that holds its promise, if the item is not one itself
}

// pairValue is the key of the value in an item such as `[name, value]`.
const pairValue = "1"

// awaitsEach finds how the code around a list, a Map or an object waits for its promises one at a time.
func awaitsEach(list Node, isMap bool) serialWait {
	variable, givesPairs := list.Symbol(), isMap
	if call := list.MethodCall(); call.Method() == "shift" || call.Method() == "pop" {
		return awaitedInLoop(call)
	}
	view := cmp.Or(list.MethodCall(), list.PassedTo())
	if isView := view.Receiver() == list || view.Receiver().Name() == "Object"; isView && slices.Contains([]string{"values", "entries"}, view.Method()) {
		list, givesPairs = view, view.Method() == "entries"
	} else if view.Receiver().Name() == "Object" && view.Method() == "keys" {
		return awaitOfEntry(view.Parent(), variable)
	}
	list = outermostCopy(list)
	switch user := list.Parent(); {
	case user.Kind() == syntax.Index && user.Child(0) == list && changesInLoop(user.Child(1)):
		return awaitedInLoop(user)
	case user.Method() == "fromAsync" && user.Parent().Kind() == syntax.Await && !givesPairs:
		return serialWait{await: user.Parent()}
	case user.Kind() != syntax.ForEach || user.Child(0) != list:
		return serialWait{}
	case user.Has(syntax.Keys):
		return awaitOfEntry(user, variable)
	case givesPairs:
		return awaitOfItem(user, user.Child(1).Child(1))
	case user.Has(syntax.Async) && user.Child(1).Kind() != syntax.Array:
		return serialWait{await: user}
	default:
		return awaitOfItem(user, user.Child(1))
	}
}

// outermostCopy is the last of the lists that are made of all the promises in one: `[...list].filter(Boolean)`.
func outermostCopy(list Node) Node {
	switch call, spread := list.MethodCall(), list.Parent(); {
	case call.Method() == "filter" && call.Arg(0).Name() == "Boolean", call.Method() == "slice" && !call.Arg(0).Exists():
		return outermostCopy(call)
	case spread.Kind() == syntax.Spread && spread.Parent().Kind() == syntax.Array && spread.Parent().Child(0) == spread && !spread.Next().Exists():
		return outermostCopy(spread.Parent())
	}
	return list
}

// changesInLoop reports whether an index is a variable that can differ between the rounds of the loop around it.
func changesInLoop(index Node) bool {
	loop := index.Loop()
	for target := range index.Symbol().Targets() {
		if loop.Contains(target) {
			return true
		}
	}
	return loop.Contains(index.Symbol().Decl())
}

// awaitOfEntry finds `await object[key]` in a loop over an object's keys.
func awaitOfEntry(loop Node, object syntax.Symbol) serialWait {
	if loop.Kind() != syntax.ForEach {
		return serialWait{}
	}
	for key := range loop.Child(1).Symbol().Reads() {
		if entry := key.Parent(); entry.Kind() == syntax.Index && entry.Child(0).Symbol() == object {
			return awaitedInLoop(entry)
		}
	}
	return serialWait{}
}

func awaitedInLoop(item Node) serialWait {
	if item.Parent().Kind() != syntax.Await || !item.Loop().Exists() {
		return serialWait{}
	}
	return serialWait{await: item.Parent()}
}

// awaitOfItem finds a loop's await of its item, or of a property of that.
func awaitOfItem(loop, item Node) serialWait {
	for await := range loop.Awaits() {
		awaited, key := await.Child(0), ""
		if awaited.Kind() == syntax.Member {
			awaited, key = awaited.Child(0), awaited.Name()
		}
		switch decl := awaited.Symbol().Decl(); {
		case !decl.Exists(), await.Kind() == syntax.ForEach: // what a `for await` goes through is no promise
		case awaited.Symbol() == item.Symbol():
			return serialWait{await, key}
		case key == "" && decl.Parent().Kind() == syntax.Property && decl.Parent().Parent() == item:
			return serialWait{await, decl.Parent().Name()}
		case key == "" && item.Kind() == syntax.Array && decl == item.Child(1):
			return serialWait{await, pairValue}
		}
	}
	return serialWait{}
}

// mapperOf is the callback that makes the items of the array that a call returns.
func mapperOf(call Node) Node {
	switch {
	case call.Method() == "map":
		return call.Arg(0)
	case call.Method() == "from" && call.Receiver().Name() == "Array":
		return call.Arg(1)
	}
	return Node{}
}

// mapsLazily reports whether a `map` may be that of an iterator, a stream or a cursor, which makes each item on demand.
func (f *Facts) mapsLazily(call Node, wait serialWait) bool {
	if call.Method() != "map" {
		return false
	}
	source := f.Call(Original(At(call.Receiver())))
	switch {
	case source.Receiver().Name() == "Object":
		return false
	case source.Is("*.values", "*.keys", "*.entries") || only(source.Funcs).Has(syntax.Lazy):
		return true
	case wait.await.Kind() != syntax.ForEach:
		return false
	}
	v := f.Value(source.Expr)
	isArray := slices.ContainsFunc([]string{"Array.", "JSON.", "process.argv", "fs.readdir", "fs.promises.readdir"}, func(prefix string) bool {
		return strings.HasPrefix(v.Name, prefix)
	})
	return v.Kind == External && !isArray && !source.Is("*.split") || v.Kind == Instance || v.Kind == Unknown && wait.await.Contains(call)
}

// mappedProperty is the value that a `map` gives a property of each item, unless its callback has another use for it.
func (f *Facts) mappedProperty(call Node, key string) Expr {
	mapper := only(f.Funcs(At(mapperOf(call))))
	for result := range mapper.Returns() {
		item := Expr{result, f.CallBack(mapper, f.Call(At(call)))}
		value, _ := f.Option(item, key)
		if result.Kind() == syntax.Array && key == pairValue {
			value = item.With(result.Child(1))
		}
		if !mapper.Has(syntax.Async) && !isSharedValue(value) {
			return value
		}
	}
	return Expr{}
}

func isSharedValue(value Expr) bool { return len(slices.Collect(value.Symbol().Reads())) > 1 }
