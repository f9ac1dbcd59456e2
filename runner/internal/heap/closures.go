package heap

import (
	"fmt"
	"reflect"
	"runtime"
	"sync"
	"unsafe"

	"github.com/dop251/goja"
)

// goja keeps part of every pending promise and bound function in Go closures, which reflection cannot open. Go lays a
// closure out as its code followed by what it captured, so for those few, the walk
// reads that as a struct. Each layout is first tried on a sample, and one that does not fit is not used.

// captured describes what a closure has captured, and reports whether its layout is known.
func (w *Walker) captured(function reflect.Value) bool {
	layout, known := closureLayouts()[runtime.FuncForPC(function.Pointer()).Name()]
	if !known || !function.CanAddr() {
		return false
	}
	w.dynamic(openClosure(function, layout))
	return true
}

func openClosure(function reflect.Value, layout reflect.Type) reflect.Value {
	return reflect.NewAt(layout, *(*unsafe.Pointer)(function.Addr().UnsafePointer()))
}

// The layouts. Fields that only the walk reads are exported, so that they do not look unused.
type (
	nativeCall = func(goja.FunctionCall) goja.Value
	capability struct{ promise, Resolve, Reject *goja.Object }

	// resolver is behind a promise's resolve and reject functions.
	resolver struct {
		_       uintptr
		settled *bool
		promise *goja.Promise
	}

	// tally is how Promise.all and Promise.allSettled collect their results.
	tally struct {
		values     *[]goja.Value
		index      int
		remaining  *int
		capability *capability
	}

	gatherer struct {
		_      uintptr
		Called *bool
		tally
	}

	settledGatherer struct {
		_      uintptr
		Called *bool
		_      *goja.Runtime
		Status goja.Value
		key    string
		tally
	}

	finalizer struct {
		_        uintptr
		Callback nativeCall
		vm       *goja.Runtime
		species  *goja.Object
	}

	boundCall struct {
		_      uintptr
		args   []goja.Value
		Target nativeCall
		this   goja.Value
	}

	boundConstruct struct {
		_      uintptr
		args   []goja.Value
		bound  *goja.Object
		Target func([]goja.Value, *goja.Object) *goja.Object
	}
)

const closureSamples = `
	var resolve, reject, promise = new Promise((...both) => ([resolve, reject] = both));
	var spy = (...names) => Object.assign(Promise.resolve(), { then: (...both) => names.map((name, i) => (globalThis[name] = both[i])) });
	var all = Promise.all([promise, promise, spy('gather')]);
	var settled = Promise.allSettled([promise, promise, spy('gatherSettled')]);
	spy('thenFinally', 'catchFinally').finally(() => {});
	var bound = function () {}.bind(promise, 1, 2);
	var functions = [() => {}, function () {}, { method() {} }.method, async () => {}, async function () {}, { async method() {} }.method];`

// layouts maps the name of a closure's code to its layout.
type layouts map[string]reflect.Type

// learn adds the layout of the closure in a field of a native function, if the sample fits it.
func learn[T any](known layouts, sample goja.Value, field string, fits func(*T) bool) {
	function, layout := implementation(sample).Elem().FieldByName(field), reflect.TypeFor[T]()
	if fits(openClosure(function, layout).Interface().(*T)) {
		known[runtime.FuncForPC(function.Pointer()).Name()] = layout
	}
}

var closureLayouts = sync.OnceValue(func() layouts {
	known, vm := layouts{}, goja.New()
	if _, err := vm.RunString(closureSamples); err != nil {
		return known
	}
	promise, bound := vm.Get("promise"), vm.Get("bound")
	isThirdOf := func(t tally, result string) bool {
		return t.index == 2 && len(*t.values) == 3 && *t.remaining == 3 && t.capability.promise == vm.Get(result)
	}
	for _, name := range []string{"resolve", "reject"} {
		learn(known, vm.Get(name), "f", func(r *resolver) bool { return r.promise == promise.Export() && !*r.settled })
	}
	for _, name := range []string{"thenFinally", "catchFinally"} {
		learn(known, vm.Get(name), "f", func(f *finalizer) bool { return f.vm == vm && f.species == vm.Get("Promise") })
	}
	learn(known, vm.Get("gather"), "f", func(g *gatherer) bool { return isThirdOf(g.tally, "all") })
	learn(known, vm.Get("gatherSettled"), "f", func(g *settledGatherer) bool { return isThirdOf(g.tally, "settled") && g.key == "value" })
	learn(known, bound, "f", func(b *boundCall) bool { return len(b.args) == 2 && b.this == promise })
	learn(known, bound, "construct", func(b *boundConstruct) bool { return len(b.args) == 2 && b.bound == bound })

	functions := vm.Get("functions").ToObject(vm)
	for _, key := range functions.Keys() {
		known.addMethodValues(implementation(functions.Get(key)).Type(), "Call", "vmCall", "construct")
	}
	interpreter, _ := reflect.TypeFor[goja.Runtime]().FieldByName("vm")
	if runner, ok := interpreter.Type.Elem().FieldByName("curAsyncRunner"); ok {
		known.addMethodValues(runner.Type, "onFulfilled", "onRejected")
	}
	return known
})

// implementation returns the pointer that goja keeps behind an object.
func implementation(object goja.Value) reflect.Value {
	return reflect.ValueOf(object).Elem().FieldByName("self").Elem()
}

// addMethodValues adds the closures of expressions such as `f.Call`, which capture only the receiver.
func (known layouts) addMethodValues(receiver reflect.Type, methods ...string) {
	layout := reflect.StructOf([]reflect.StructField{{Name: "Code", Type: reflect.TypeFor[uintptr]()}, {Name: "Receiver", Type: receiver}})
	for _, method := range methods {
		known[fmt.Sprintf("%s.(*%s).%s-fm", receiver.Elem().PkgPath(), receiver.Elem().Name(), method)] = layout
	}
	// A method may be promoted from the struct that the receiver starts with.
	if first := receiver.Elem().Field(0); first.Anonymous && first.Type.Kind() == reflect.Struct {
		known.addMethodValues(reflect.PointerTo(first.Type), methods...)
	}
}
