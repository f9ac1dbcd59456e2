package facts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Call is a call or `new`, with what it invokes.
type Call struct {
	Expr
	*API          // never nil; empty for anything that the table lacks
	Funcs []Value // the project's functions and classes that it may invoke

	defers bool // it is one of several schedulers: its first argument runs later, but the phase is unknown
}

var noAPI = &API{}

// Call resolves a Call or New node. For any other node it finds nothing.
func (f *Facts) Call(e Expr) Call { return f.far.call(e) }

// Known reports whether the call is of an API in the table.
func (c Call) Known() bool { return c.API != noAPI }

// Is reports whether the call is of one of the named APIs.
func (c Call) Is(names ...string) bool { return slices.Contains(names, c.Name) }

// Applied is the API that a call runs, and what names it. For `files.filter(fs.existsSync)` that is the argument.
func (f *Facts) Applied(call Call) (*API, Node) {
	if call.Role == Iterate && call.Takes == FirstArg && call.Arg(0).Is(syntax.Ident, syntax.Member) {
		if api := f.api(only(f.near.values(call.With(call.Arg(0)))).Name); api != nil {
			return api, call.Arg(0)
		}
	}
	return call.API, call.Callee()
}

// Opaque reports whether nothing is known about what the call runs.
func (c Call) Opaque() bool { return !c.Known() && len(c.Funcs) == 0 }

// Subscribes reports whether the call adds a listener.
func (c Call) Subscribes() bool { return c.Role == Subscribe || c.Role == SubscribeOnce }

// Listens reports whether the call adds a listener, or gives a promise for an event.
func (c Call) Listens() bool { return c.Subscribes() || c.Role == AwaitEvent }

// picksEntry reports whether the call looks up one entry of a collection.
func (c Call) picksEntry() bool { return c.Collection && c.Role == Pure || c.Is("*.find") }

// Subject is the emitter of a subscription, or the object of any other method call.
func (c Call) Subject() Expr {
	if c.Role == AwaitEvent {
		return c.With(c.Arg(0))
	}
	return c.With(c.Receiver())
}

// Event is the event that a call subscribes to, waits for, removes or emits. It is empty if unknown.
func (f *Facts) Event(c Call) string {
	if c.Role == AwaitEvent {
		return f.far.text(c.With(c.Arg(1)))
	}
	return f.far.text(c.With(c.Arg(0)))
}

// Callbacks lists the arguments that an API calls.
func (c Call) Callbacks() []Expr {
	var callbacks []Expr
	if c.Takes != NoArg {
		for _, arg := range c.Args() {
			if c.takes(arg) {
				callbacks = append(callbacks, c.With(arg))
			}
		}
	}
	return callbacks
}

func (c Call) takes(arg Node) bool {
	if !arg.Is(syntax.Function, syntax.Ident, syntax.Member, syntax.Index, syntax.Call, syntax.Logical, syntax.Conditional, syntax.Module) {
		return false
	}
	switch c.Takes {
	case FirstArg:
		return arg == c.Arg(0)
	case SecondArg:
		return arg == c.Arg(1)
	case LastArg:
		return !arg.Next().Exists()
	}
	return c.Takes == EveryArg
}

// callees lists the values that a call invokes, looking through `.call` and `.apply`.
func (r *resolver) callees(e Expr) []Value {
	if isReflective(e.Node) {
		values := r.values(e.With(e.Receiver()))
		if slices.ContainsFunc(values, func(v Value) bool { return v.Kind == Func || v.Kind == External }) {
			return values
		}
	}
	return r.values(e.With(e.Callee()))
}

func (r *resolver) call(e Expr) Call {
	call := Call{Expr: e, API: noAPI}
	if !e.Is(syntax.Call, syntax.New) {
		return call
	}
	var rival *API
	callees := r.callees(e)
	for i, callee := range callees {
		if callee.Kind == Func {
			call.Funcs = r.union(call.Funcs, callees[i:i+1:i+1])
		} else if api := r.api(callee.Name); api != nil && !call.Known() {
			call.API = api
		} else if api != nil && areOpposed(call.API, api) {
			rival = api
		}
	}
	if rival != nil {
		call.defers = isScheduler(call.API) && isScheduler(rival)
		call.API = oneOf(Original(e.With(e.Callee())), call.API, rival)
	}
	if call.promiseForm != nil && r.unit(e.Node).hasFSExtra && r.lacksCallback(call) {
		call.API = call.promiseForm
	}
	if call.Is("readline.Interface.question") && only(r.values(e.With(e.Last()))).Kind != Func {
		call.API = noAPI // the form that gives a promise
	}
	if call.Opaque() {
		call.API = r.method(e, callees)
	}
	if call.Subscribes() {
		call.API = r.subscription(call)
	}
	return call
}

func (f *Facts) api(name string) *API {
	if api := f.extra[name]; api != nil || name == "" {
		return api
	}
	return apis[name]
}

// method finds the API for a method that means the same on any object, such as `then` or `on`.
func (r *resolver) method(e Expr, callees []Value) *API {
	name := e.Method()
	if len(r.extra) > 0 && r.extra["*."+name] != nil {
		return r.extra["*."+name]
	}
	api := cmp.Or(r.routeAPI(e), methods[name])
	if api == nil || api.Collection && !mayBeCollection(e.Node, only(callees)) && !r.mayBeArray(e.With(e.Receiver())) {
		return noAPI
	}
	return api
}

// mayBeArray reports whether an array literal is among the values of an expression, beside those from a package.
func (r *resolver) mayBeArray(e Expr) bool {
	return slices.ContainsFunc(r.values(e), func(v Value) bool { return v.Node.Kind() == syntax.Array })
}

// mayBeCollection tells map.set(…) from redis.set(…).
func mayBeCollection(call Node, method Value) bool {
	if method.Kind != External && IsThis(call.Receiver()) {
		return false
	}
	if method.Kind != External {
		return call.Parent().Kind() != syntax.Await || methods[call.Method()].Change == Drain ||
			call.Method() == "get" && !call.Arg(1).Exists()
	}
	owner, _, _ := strings.Cut(strings.ReplaceAll(method.Name, "(", "."), ".")
	return slices.Contains([]string{"Map", "Set", "WeakMap", "WeakSet", "Array", "Object", "JSON", "process"}, owner)
}

func (r *resolver) eventOf(emitter, name Expr) event {
	text := r.text(name)
	if row, known := events[eventKey{r.typeOf(only(r.values(emitter))), text}]; known {
		return row
	}
	return events[eventKey{"*", text}]
}

// RoundContext is the context of the rounds of a `for await` over a call's ticks or events.
func (f *Facts) RoundContext(source Call) Context {
	switch {
	case source.Is("timers.promises.setInterval"):
		return Interval
	case source.Is("events.on"):
		return f.far.eventOf(source.With(source.Arg(0)), source.With(source.Arg(1))).Context
	}
	return NoContext
}

// subscription refines the API of `on` or `once` by what the table knows of the event.
func (r *resolver) subscription(call Call) *API {
	row := r.eventOf(call.Subject(), call.With(call.Arg(0)))
	if row.Context == NoContext && row.Params == nil {
		return call.API
	}
	api := *call.API
	api.Params = row.Params
	if call.Role == Subscribe || !row.Context.Repeats() {
		api.Context = row.Context
	}
	return &api
}

// FiresOf says how an event of an emitter comes about.
func (f *Facts) FiresOf(emitter Value, event string) Fires {
	fires := events[eventKey{f.Type(emitter), event}].Fires
	if fires == ByItself && f.Call(emitter.Expr).File != NoFile {
		if fd, _ := f.Option(emitter.With(emitter.Arg(1)), "fd"); fd.Exists() {
			return Unstated // a stream on a descriptor has nothing to open
		}
	}
	return fires
}
