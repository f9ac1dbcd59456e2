package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

const (
	maxFlowDepth  = 2   // values being followed at once: a result, its function, a list that holds that
	maxUses       = 400 // expressions that one value is followed to
	maxCandidates = 160 // accesses of a property name that are tested for one value or event
)

// Flow is where a value goes.
type Flow struct {
	Uses    []Node // the expressions that may evaluate to it
	Escapes bool   // it also goes where it cannot be followed

	via []*handover // for each of Uses
}

// handover is a call that passed a value to a function of the project, on its way to a use.
type handover struct {
	call, fn Node
	earlier  *handover
}

// Flow follows the value of an expression forwards: through variables, properties, imports,
// arguments and results.
func (f *Facts) Flow(source Node) *Flow { return f.far.flow(source) }

// Calls lists the calls `value.name(…)`.
func (flow *Flow) Calls(names ...string) []Node {
	var calls []Node
	for _, use := range flow.Uses {
		if call := use.MethodCall(); slices.Contains(names, call.Method()) {
			calls = append(calls, call)
		}
	}
	return calls
}

// Reads lists the expressions `value.name`, and the properties of patterns that take it out.
func (flow *Flow) Reads(name string) []Node {
	var reads []Node
	for _, use := range flow.Uses {
		switch parent := use.Parent(); {
		case parent.Kind() == syntax.Member && parent.Name() == name, parent.Kind() == syntax.Index && parent.Child(0) == use:
			reads = append(reads, parent)
		case parent.Is(syntax.Declarator, syntax.Assign) && parent.Child(0).Kind() == syntax.Object:
			for _, property := range parent.Child(0).Children() {
				if property.Name() == name {
					reads = append(reads, property)
				}
			}
		}
	}
	return reads
}

type follower struct {
	*resolver
	*Flow
	source  Node
	seen    map[Node]bool
	current *handover
}

func (r *resolver) flow(source Node) *Flow {
	if flow := r.flows[source]; flow != nil {
		return flow
	}
	if r.following >= maxFlowDepth {
		return &Flow{Escapes: true}
	}
	r.following++
	defer func() { r.following-- }()
	w := follower{resolver: r, Flow: &Flow{}, source: source, seen: map[Node]bool{}}
	r.flows[source] = w.Flow
	w.reach(source)
	if source.Is(syntax.Function, syntax.Class) {
		w.intoVariable(source.Symbol())
	}
	for i := 0; i < len(w.Uses); i++ {
		w.current = w.via[i]
		w.advance(w.Uses[i])
	}
	return w.Flow
}

func (w *follower) reach(n Node) {
	switch {
	case len(w.Uses) >= maxUses:
		w.Escapes = true
	case !w.seen[n]:
		w.seen[n] = true
		w.Uses, w.via = append(w.Uses, n), append(w.via, w.current)
	}
}

// advance takes the value one step on from an expression that has it.
func (w *follower) advance(use Node) {
	if w.source.Is(syntax.Call, syntax.New) && w.intoPool(use) {
		return
	}
	switch parent := use.Parent(); parent.Kind() {
	case syntax.Declarator, syntax.Default:
		w.into(parent.Child(0))
	case syntax.Assign:
		w.into(parent.Child(0))
		w.reach(parent)
	case syntax.Await, syntax.Logical:
		w.reach(parent)
	case syntax.Unary, syntax.Index:
		if number := asNumber(use); number.Exists() && w.call(At(w.source)).Queue == Timer {
			w.reach(number) // a timer's number stands for the timer
		}
	case syntax.Conditional, syntax.Sequence:
		if use != parent.Child(0) && !isForOthers(use) {
			w.reach(parent)
		}
	case syntax.Member:
		if call := use.MethodCall(); call.Method() == "bind" || call.Exists() && w.call(At(call)).Returns == itsReceiver {
			w.reach(call)
			w.intoListener(call)
		}
	case syntax.Call, syntax.New:
		if use != parent.Child(0) {
			w.intoCall(use, w.call(At(parent)))
		}
	case syntax.Return:
		w.outOf(use.Func())
	case syntax.Property, syntax.Field, syntax.Export:
		w.intoProperty(parent)
	case syntax.Array:
		w.intoArray(use)
	case syntax.Spread, syntax.Yield, syntax.Other:
		w.Escapes = true
	}
}

// asNumber is the expression `+value` or `value[Symbol.toPrimitive]()` around a value, if there is one.
func asNumber(value Node) Node {
	switch parent := value.Parent(); {
	case parent.Kind() == syntax.Unary && parent.Op() == "+":
		return parent
	case parent.Kind() == syntax.Index && parent.Child(1).Name() == "toPrimitive":
		return parent.CalledBy()
	}
	return Node{}
}

// intoListener follows an emitter to the `this` of a listener that is added to it.
func (w *follower) intoListener(call Node) {
	if listener := Written(call.Arg(1)); listener.Kind() == syntax.Function && !listener.Has(syntax.Arrow) && w.call(At(call)).Subscribes() {
		for this := range listener.All(syntax.This) {
			if thisFunc(this) == listener {
				w.reach(this)
			}
		}
	}
}

func (w *follower) into(target Node) {
	switch target.Kind() {
	case syntax.Ident:
		w.intoVariable(target.Symbol())
	case syntax.Member:
		w.intoProperty(target)
	case syntax.Index, syntax.Spread:
		w.Escapes = true
	}
}

func (w *follower) intoVariable(symbol syntax.Symbol) {
	for read := range symbol.Reads() {
		w.reach(read)
	}
}

func (w *follower) intoCall(arg Node, call Call) {
	if call.Is("*.set") && arg == call.Arg(1) {
		w.intoMap(call.Receiver().Symbol(), call.Arg(0))
	}
	if call.Is("*.push", "*.add") {
		w.intoRegistry(call.Receiver())
	}
	if call.Returns == itsArgument && arg == call.Arg(0) || call.Is("util.promisify") {
		w.reach(call.Node)
	}
	if call.Opaque() || call.Change != NoChange || call.Role == Settle || call.Role == Emit || call.Forwards > 0 && !call.takes(arg) {
		w.Escapes = true
	}
	for _, callee := range call.Funcs {
		callee.Node = w.constructor(callee.Node)
		frame := w.Invoke(callee, call.Expr)
		taken := false
		for _, param := range callee.Params() {
			if given, _ := frame.argument(param); given.Node == arg {
				w.current = &handover{call.Node, callee.Node, w.current}
				w.into(param.Bare())
				w.current = w.current.earlier
				taken = param.Bare().Kind() == syntax.Ident
			}
		}
		w.Escapes = w.Escapes || !taken
	}
}

// constructor is the function that takes a class's arguments, which may be an ancestor's.
func (r *resolver) constructor(class Node) Node {
	if own := Constructor(class); own.Exists() {
		return own
	}
	for _, ancestor := range r.ancestors(class) {
		if inherited := Constructor(ancestor.Node); ancestor.Kind == Func && inherited.Exists() {
			return inherited
		}
	}
	return Node{}
}

func (w *follower) outOf(fn Node) {
	links := w.linksTo(fn)
	w.Escapes = w.Escapes || len(links) == 0
	for _, link := range links {
		if link.Direct {
			w.reach(link.Node)
		} else if link.Role != Executor && link.Queue < Timer || link.Context != NoContext {
			w.Escapes = true
		}
	}
}

// intoProperty follows the value to the accesses of a property's name that resolve back to it.
func (w *follower) intoProperty(definition Node) {
	onThis := definition.Kind() == syntax.Field || definition.Kind() == syntax.Member && definition.Child(0).Kind() == syntax.This
	w.Escapes = w.Escapes || !onThis || !w.holds(w.values(At(w.source))) // no access resolves back to an unknown value
	if isModuleExports(definition) {
		w.intoImporters(definition)
		return
	}
	w.intoLookups(definition)
	tested := 0
	for _, unit := range w.users(definition.Name(), definition) {
		for access := range unit.Accesses(definition.Name()) {
			if tested++; tested > maxCandidates {
				w.Escapes = true
				return
			}
			if access.Kind() == syntax.Member && (w.holds(w.values(At(access))) || w.overrides(access, definition)) {
				w.reach(access)
			} else if access.Kind() == syntax.Property && w.holds(w.assigned(At(access.Child(0)))) {
				w.into(access.Child(0).Bare())
			}
		}
	}
}

func (w *follower) intoImporters(definition Node) {
	for _, importer := range w.importers(definition) {
		for _, module := range importer.Modules {
			if w.imported(module) == w.unit(definition) {
				w.reach(module)
				if module.Parent().Kind() == syntax.Member && module.Parent().Name() == "default" {
					w.reach(module.Parent())
				}
			}
		}
	}
}

func (w *follower) holds(values []Value) bool {
	own := only(w.values(At(w.source)))
	return slices.ContainsFunc(values, func(v Value) bool {
		isSameClosure := own.Kind == Func && own.Frame != nil && v.Expr == own.Expr // the source is a wrapper's result
		return isSameClosure || v.Node == w.source && (v.Kind != External || v.Name == own.Name)
	})
}

// overrides reports whether an access is `this.name` in an ancestor of the class that defines or sets name.
func (w *follower) overrides(access, definition Node) bool {
	class := definition.Parent()
	if definition.Kind() == syntax.Member && definition.Child(0).Kind() == syntax.This {
		class = thisClass(definition)
	}
	if access.Child(0).Kind() != syntax.This || class.Kind() != syntax.Class {
		return false
	}
	self := only(w.values(At(access.Child(0))))
	return self.Kind == Instance && w.inherits(class, self.Class)
}
