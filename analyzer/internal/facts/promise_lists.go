package facts

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// serialWait is an await that takes a list's promises one at a time.
type serialWait struct {
	await Node
	key   string // the property of each item that holds its promise, if the item is not one itself
}

// awaitsEach finds how the code around a list, or a Map, waits for its promises one at a time.
func awaitsEach(list Node, isMap bool) serialWait {
	givesPairs := isMap
	switch call := list.MethodCall(); call.Method() {
	case "values", "entries":
		list, givesPairs = call, call.Method() == "entries"
	case "shift", "pop":
		return awaitedInLoop(call)
	}
	switch user := list.Parent(); {
	case user.Kind() == syntax.Index && user.Child(0) == list && user.Child(1).Kind() == syntax.Ident:
		return awaitedInLoop(user)
	case user.Method() == "fromAsync" && user.Parent().Kind() == syntax.Await && !givesPairs:
		return serialWait{await: user.Parent()}
	case user.Kind() != syntax.ForEach || user.Child(0) != list || user.Has(syntax.Keys):
		return serialWait{}
	case givesPairs:
		return awaitOfItem(user, user.Child(1).Child(1))
	case user.Has(syntax.Async):
		return serialWait{await: user}
	default:
		return awaitOfItem(user, user.Child(1))
	}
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
		case !decl.Exists():
		case awaited.Symbol() == item.Symbol():
			return serialWait{await, key}
		case key == "" && decl.Parent().Kind() == syntax.Property && decl.Parent().Parent() == item:
			return serialWait{await, decl.Parent().Name()}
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
		if value, _ := f.Option(Expr{result, f.CallBack(mapper, f.Call(At(call)))}, key); !mapper.Has(syntax.Async) && !isSharedValue(value) {
			return value
		}
	}
	return Expr{}
}

func isSharedValue(value Expr) bool { return len(slices.Collect(value.Symbol().Reads())) > 1 }
