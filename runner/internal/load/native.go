package load

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"

	"github.com/looplint/looplint/internal/resolve"
	"github.com/looplint/looplint/internal/trace"
	"github.com/looplint/looplint/runner/internal/host"
)

// Observer hears what the program in one realm does.
type Observer interface {
	// Enter is called for every call of a function in the program.
	Enter()
	// Work is called for every iteration of a loop in the program.
	// A loop is open-ended unless it is a for-in, a for-of or a for with an update.
	Work(openEnded bool)
	// Await says that the next promise reaction to be registered is that of an await at this site.
	Await(trace.Site)
	// Fail stops the run.
	Fail(*trace.Failure)
}

// Native makes the Go half of the module systems, which scripts know as native('load').
func (l *Loader) Native(observer Observer) host.Native {
	return func(realm *host.Realm) any {
		// Otherwise a sourceMappingURL comment in evaluated text would make goja read the real disk.
		realm.VM.SetParserOptions(parser.WithDisableSourceMaps)
		return &native{loader: l, realm: realm, observer: observer}
	}
}

// native's methods are described by Native in js/internal/modules/native.js.
type native struct {
	loader   *Loader
	realm    *host.Realm
	observer Observer
	stack    stackGuard
}

func (n *native) Resolve(from, specifier string, importing bool) string {
	kind := resolve.Require
	if importing {
		kind = resolve.Import
	}
	return n.loader.resolve(request{from, specifier, kind})
}

// RefuseUnseen stops the run if a path that did not resolve leads out of the project, or to something that
// the program has written: an error that it was not found could be wrong. The site is that of an import
// statement, if it is one.
func (n *native) RefuseUnseen(from, specifier string, site *trace.Site) {
	target := path.Clean(specifier)
	if !path.IsAbs(target) {
		target = path.Join(path.Dir(from), specifier)
	}
	for _, ending := range []string{"", ".js", ".json", "/index.js"} {
		n.refuseWritten(target + ending)
	}
	if !strings.HasPrefix(target+"/", root) {
		message := fmt.Sprintf("'%s' is outside the project; name a wider one with --root", specifier)
		n.stopOn(&trace.Failure{Site: *cmp.Or(site, new(n.loader.Site(n.realm.VM))), Message: message})
	}
}

// refuseWritten stops the run if the program has changed the file at a path: modules are compiled once
// for all executions, from the project as it was.
func (n *native) refuseWritten(absolute string) {
	if n.realm.Changed(absolute) {
		message := fmt.Sprintf("loading '%s', which the program has changed, is not modelled", absolute)
		n.stopOn(&trace.Failure{Site: n.loader.Site(n.realm.VM), Message: message})
	}
}

func (n *native) Builtin(specifier string) string {
	if name, ok := resolve.Builtin(specifier); ok {
		return name
	}
	return ""
}

func (n *native) BuiltinNames() []any {
	var names []any
	for _, name := range resolve.BuiltinNames() {
		names = append(names, name)
	}
	return names
}

func (n *native) IsModelled(name string) bool { return host.HasScript("node/" + name) }

func (n *native) Read(absolute string) string {
	n.refuseWritten(absolute)
	text, failure := n.loader.read(strings.TrimPrefix(absolute, root))
	n.stopOn(failure)
	return text
}

func (n *native) Compile(absolute string) *unit {
	n.refuseWritten(absolute)
	u, failure := n.loader.unit(absolute)
	n.stopOn(failure)
	return u
}

func (n *native) CompileText(text string) *unit {
	u, failure := n.loader.evaluated(text)
	n.stopOn(failure)
	return u
}

func (n *native) StartOf(absolute string) trace.Site {
	return trace.Site{File: strings.TrimPrefix(absolute, root), Line: 1, Column: 1}
}

func (n *native) PlaceNextReaction(file string, line, column int) {
	n.observer.Await(trace.Site{File: file, Line: line, Column: column})
}

func (n *native) stopOn(failure *trace.Failure) {
	if failure != nil {
		n.observer.Fail(failure)
		panic(n.realm.VM.NewGoError(failure))
	}
}

// Instantiate returns the function that holds a unit's code. The arguments that it hands to the
// wrapper are those that package rewrite names.
func (n *native) Instantiate(u *unit, imports, importer, language goja.Value) (goja.Value, error) {
	vm := n.realm.VM
	work := func(call goja.FunctionCall) goja.Value {
		n.observer.Work(len(call.Arguments) > 0)
		return goja.Undefined()
	}
	enter := func(goja.FunctionCall) goja.Value {
		n.stack.check(vm)
		n.observer.Enter()
		return goja.Undefined()
	}
	await := func(call goja.FunctionCall) goja.Value {
		n.observer.Await(u.site(int(call.Argument(1).ToInteger())))
		return call.Argument(0)
	}
	outer, err := vm.RunProgram(u.program)
	if err != nil {
		return nil, err
	}
	inScope, _ := goja.AssertFunction(outer)
	wrapper, err := inScope(imports)
	if err != nil {
		return nil, err
	}
	bind, _ := goja.AssertFunction(wrapper)
	return bind(goja.Undefined(), vm.ToValue(work), vm.ToValue(enter), vm.ToValue(await), vm.ToValue(n.Polish), importer, language)
}
