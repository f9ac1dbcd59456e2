package facts

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// isNoPromise reports whether an expression starts work but gives nothing that an await would wait for.
func (f *Facts) isNoPromise(e Expr) bool {
	if call := f.near.call(e); call.givesNoPromise() && !f.isReadable(call.Subject()) && !f.isPromise(call.Subject()) || f.callsBackInstead(call) {
		return true
	}
	given := Original(e)
	return given.Method() == "pipe" && f.PipesToFile(f.Call(given)) || given.Kind() == syntax.Array ||
		given.Method() == "map" && !given.Arg(1).Exists() && f.isPlainList(given.With(given.Receiver())) || f.subscribesToNode(given)
}

// isPromise reports whether an expression is plainly a promise. If that has a `map`, as Bluebird's do, it waits for its callbacks.
func (f *Facts) isPromise(e Expr) bool {
	role := f.near.call(Original(e)).Role
	return role == Then || role == Combine || strings.HasPrefix(only(f.near.values(e)).Name, "bluebird")
}

// isPlainList reports whether an expression is an array, or has been awaited and so is no promise with a `map` of its own.
func (f *Facts) isPlainList(e Expr) bool {
	for part := Original(e); part.Method() == "filter" || part.Method() == "slice"; part = e {
		e = part.With(part.Receiver())
	}
	made := Original(e)
	return f.IsCollection(e) || made.Kind() == syntax.Await || f.near.Value(made).Name == "process.argv" ||
		f.near.call(made).Is("Object.keys", "Object.values", "Object.entries", "*.split", "fs.readdirSync", "JSON.parse")
}

// returnsNoPromise reports whether a call is of a helper that waits for nothing and gives back no promise either.
func (f *Facts) returnsNoPromise(e Expr) bool {
	helper := only(f.near.call(e).Funcs)
	return e.Kind() == syntax.Call && helper.Name == "" && helper.Exists() && helper.Size() <= maxInlineSize && !Suspends(helper.Node) &&
		each(slices.Collect(helper.Returns()), func(result Node) bool { return f.isNoPromise(Expr{result, f.Invoke(helper, e)}) })
}

// GivesNothingToAwait reports whether none of a function's results is a promise that waits for the event loop.
func (f *Facts) GivesNothingToAwait(fn Node) bool {
	return !slices.ContainsFunc(slices.Collect(fn.Returns()), func(result Node) bool {
		return !f.isNoPromise(At(result)) && f.Wait(At(result)).Kind != Microtasks
	})
}

// callsBackInstead reports whether an I/O API is given a callback, and so returns no promise.
func (f *Facts) callsBackInstead(call Call) bool {
	return call.Takes == LastArg && call.Queue == IO && only(f.near.values(call.With(call.Last()))).Kind == Func
}

// subscribesToNode recognises `stream.on(…)`, which gives the emitter back. One from a package may be a promise as well, so
// what `pipe` was given counts only where the chain has to listen for its end.
func (f *Facts) subscribesToNode(e Expr) bool {
	emitter, hearsEnd := e, false
	for i := 0; i < maxAliases && (emitter.Method() == "on" || emitter.Method() == "once"); i++ {
		hearsEnd = hearsEnd || slices.Contains([]string{"end", "finish", "close"}, emitter.Arg(0).Name())
		emitter = Original(emitter.With(emitter.Receiver()))
	}
	return emitter != e && (slices.Contains(nodeEmitters, f.near.call(emitter).Returns) || slices.Contains(ioStreams, only(f.near.values(emitter)).Name) ||
		hearsEnd && emitter.Method() == "pipe" && f.isReadable(f.PipeSource(emitter.With(emitter.Receiver()))))
}

// mayBeMadeThenable reports whether a helper returns an emitter, which it may have given a `then` in ways that cannot be seen.
func (f *Facts) mayBeMadeThenable(call Call) bool {
	if len(call.Funcs) == 0 {
		return false
	}
	kind := f.Type(f.Value(call.Expr))
	return kind == "EventEmitter" || slices.Contains(nodeEmitters, kind)
}

// combinesNoPromise reports whether a `Promise.all` has nothing to wait for, as when its items are lists of promises.
func (f *Facts) combinesNoPromise(e Expr) bool {
	if f.near.call(e).Role != Combine {
		return false
	}
	list := Original(e.With(e.Arg(0)))
	if list.Size() > maxInlineSize {
		return false
	}
	if list.Method() == "filter" && Written(list.Arg(0)).Has(syntax.Async) {
		return f.isNoPromise(list) && f.Wait(list.With(list.Receiver())).Kind == Microtasks
	}
	var items []Node
	if list.Kind() == syntax.Array && list.Node == e.Arg(0) {
		for _, item := range list.Children() {
			items = append(items, item)
		}
	} else if mapper := mapperOf(list.Node); mapper.Kind() == syntax.Function && !Suspends(mapper) {
		items = slices.Collect(mapper.Returns())
	}
	return each(items, func(item Node) bool { return f.isNoPromise(list.With(item)) })
}

// givesNoPromise recognises the calls that people await in vain: `forEach`, `map`, `filter`, timers and a stream's writes.
func (c Call) givesNoPromise() bool {
	return c.Is("*.forEach", "*.map", "*.filter") && Written(c.Arg(0)).Has(syntax.Async) && c.Receiver().Name() != "Promise" ||
		c.Takes == FirstArg && (c.Queue == Timer || c.Queue == Immediate) ||
		c.Is("WriteStream.write", "WriteStream.end")
}

// isReadable reports whether an expression is a stream, whose `forEach` waits for its callbacks.
func (f *Facts) isReadable(e Expr) bool {
	name := only(f.near.values(e)).Name
	return strings.HasPrefix(name, "stream.Readable") || name == "ReadStream"
}
