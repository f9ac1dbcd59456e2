// Package host gives a goja runtime Node's globals and built-in modules.
//
// The modules are JavaScript files under js/, loaded on first use: js/node/NAME.js is the built-in
// module NAME, js/globals/NAME.js is the global NAME, and the rest is theirs to share. They are
// CommonJS with relative requires, and reach Go through native(name).
package host

import (
	"io/fs"
	"path"
	"slices"
	"time"

	"github.com/dop251/goja"
)

// Machine is what the processes of one execution share.
type Machine struct {
	Node  int   // the major version that is modelled
	Files fs.FS // the project, which programs see at /project

	Date func() time.Time `heap:"-"` // as the running process has it, without counting as a reading of the clock

	Variation Variation   `heap:"-"`
	Invented  []Invention `heap:"-"` // the kinds that the program has been given

	state map[string]any
}

// shared returns the value that the machine keeps under key, and makes it on first use.
func shared[T any](m *Machine, key string, create func() T) T {
	if m.state == nil {
		m.state = map[string]any{}
	}
	if _, ok := m.state[key]; !ok {
		m.state[key] = create()
	}
	return m.state[key].(T)
}

// Native makes the Go half of a module, once for each realm that asks for it.
type Native func(*Realm) any

// natives holds this package's own; each file adds its entry.
var natives = map[string]Native{}

// Realm is the JavaScript world of one process.
type Realm struct {
	*Machine
	VM *goja.Runtime

	extra   map[string]Native
	bound   map[string]goja.Value
	modules map[string]*goja.Object
}

// NewRealm starts a runtime. The extra natives are those of the loop and the loader.
func NewRealm(machine *Machine, extra map[string]Native) *Realm {
	vm := goja.New()
	vm.SetFieldNameMapper(goja.UncapFieldNameMapper())
	realm := &Realm{machine, vm, extra, map[string]goja.Value{}, map[string]*goja.Object{}}
	for _, name := range slices.Concat(globalNames(), singletonClasses, unmodelledGlobals) {
		realm.defineLazyGlobal(name)
	}
	return realm
}

// Require returns the exports of js/NAME.js. Like any JavaScript call from a native, it panics with
// what the script throws; from outside JavaScript, call it inside VM.Try.
func (r *Realm) Require(name string) goja.Value {
	if module, ok := r.modules[name]; ok {
		return module.Get("exports")
	}
	program, err := compiled(name)
	if err != nil {
		panic(r.VM.NewGoError(err))
	}
	module, exports := r.VM.NewObject(), r.VM.NewObject()
	check(module.Set("exports", exports))
	r.modules[name] = module
	wrapper, err := r.VM.RunProgram(program)
	check(err)
	require := func(call goja.FunctionCall) goja.Value {
		return r.Require(path.Join(path.Dir(name), call.Argument(0).String()))
	}
	run, _ := goja.AssertFunction(wrapper)
	if _, err := run(exports, module, exports, r.VM.ToValue(require), r.VM.ToValue(r.native)); err != nil {
		delete(r.modules, name)
		panic(err)
	}
	return module.Get("exports")
}

func (r *Realm) native(call goja.FunctionCall) goja.Value {
	name := call.Argument(0).String()
	if _, ok := r.bound[name]; !ok {
		create := r.extra[name]
		if create == nil {
			create = natives[name]
		}
		if create == nil {
			panic(r.VM.NewTypeError("no native named %s", name))
		}
		r.bound[name] = r.VM.ToValue(create(r))
	}
	return r.bound[name]
}

// defineLazyGlobal makes a global that turns into a plain property when it is first read or set.
func (r *Realm) defineLazyGlobal(name string) {
	global := r.VM.GlobalObject()
	settle := func(value goja.Value) goja.Value {
		check(global.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
		return value
	}
	get := func(goja.FunctionCall) goja.Value { return settle(r.global(name)) }
	set := func(call goja.FunctionCall) goja.Value { return settle(call.Argument(0)) }
	check(global.DefineAccessorProperty(name, r.VM.ToValue(get), r.VM.ToValue(set), goja.FLAG_TRUE, goja.FLAG_FALSE))
}

// check rethrows an error from goja inside JavaScript.
func check(err error) {
	if err != nil {
		panic(err)
	}
}
