package heap

import (
	"reflect"
	"runtime"
	"strings"
	"sync"
	"unsafe"

	"github.com/dop251/goja"
)

// goja keeps part of every pending promise in Go closures, which reflection cannot open. Go lays a
// closure out as its code followed by what it captured, so for the few that promises use, the walk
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

// resolver is behind a promise's resolve and reject functions.
type resolver struct {
	_       uintptr // the code
	settled *bool
	promise *goja.Promise
}

// gatherer is behind the function that Promise.all gives to each of its promises.
type gatherer struct {
	_          uintptr // the code
	called     *bool
	values     *[]goja.Value
	index      int
	remaining  *int
	capability *struct{ promise, resolve, reject *goja.Object }
}

const closureSamples = `
	var resolve, reject, gather, promise = new Promise((...both) => ([resolve, reject] = both));
	var spy = Object.assign(Promise.resolve(), { then(fulfilled) { gather = fulfilled; } });
	var all = Promise.all([promise, promise, spy]);
	var functions = [() => {}, function () {}, { method() {} }.method, async () => {}, async function () {}, { async method() {} }.method];`

// closureLayouts maps the name of a closure's code to its layout.
var closureLayouts = sync.OnceValue(func() map[string]reflect.Type {
	layouts, vm := map[string]reflect.Type{}, goja.New()
	if _, err := vm.RunString(closureSamples); err != nil {
		return layouts
	}
	// sample opens the closure of a global native function.
	sample := func(global string, layout reflect.Type) (name string, captured any) {
		function := implementation(vm.Get(global)).Elem().FieldByName("f")
		return runtime.FuncForPC(function.Pointer()).Name(), openClosure(function, layout).Interface()
	}
	for _, global := range []string{"resolve", "reject"} {
		name, captured := sample(global, reflect.TypeFor[resolver]())
		if r := captured.(*resolver); r.promise == vm.Get("promise").Export() && !*r.settled {
			layouts[name] = reflect.TypeFor[resolver]()
		}
	}
	name, captured := sample("gather", reflect.TypeFor[gatherer]())
	if g := captured.(*gatherer); g.index == 2 && len(*g.values) == 3 && *g.remaining == 3 && g.capability.promise == vm.Get("all") {
		layouts[name] = reflect.TypeFor[gatherer]()
	}

	functions := vm.Get("functions").ToObject(vm)
	for _, key := range functions.Keys() {
		addMethodValues(layouts, implementation(functions.Get(key)).Type(), "Call", "vmCall")
	}
	interpreter, _ := reflect.TypeFor[goja.Runtime]().FieldByName("vm")
	if runner, ok := interpreter.Type.Elem().FieldByName("curAsyncRunner"); ok {
		addMethodValues(layouts, runner.Type, "onFulfilled", "onRejected")
	}
	return layouts
})

// implementation returns the pointer that goja keeps behind an object.
func implementation(object goja.Value) reflect.Value {
	return reflect.ValueOf(object).Elem().FieldByName("self").Elem()
}

// addMethodValues adds the closures of expressions such as `f.Call`, which capture only the receiver.
func addMethodValues(layouts map[string]reflect.Type, receiver reflect.Type, methods ...string) {
	layout := reflect.StructOf([]reflect.StructField{{Name: "Code", Type: reflect.TypeFor[uintptr]()}, {Name: "Receiver", Type: receiver}})
	for _, method := range methods {
		layouts[strings.Join([]string{receiver.Elem().PkgPath(), "(*" + receiver.Elem().Name() + ")", method + "-fm"}, ".")] = layout
	}
	// A method may be promoted from the struct that the receiver starts with.
	if first := receiver.Elem().Field(0); first.Anonymous && first.Type.Kind() == reflect.Struct {
		addMethodValues(layouts, reflect.PointerTo(first.Type), methods...)
	}
}
