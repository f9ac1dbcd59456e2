package facts

import (
	"cmp"
	"iter"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Link is an edge of the call graph: a place that runs a function, or hands it to something that will.
type Link struct {
	Call
	Func   Node
	Direct bool // the call is of Func itself

	via *handover // how the function got there
}

// Inline reports whether the function runs before the call returns.
func (l Link) Inline() bool {
	return l.Direct || l.Known() && l.Queue == Sync && l.Context == NoContext
}

var (
	startup  = &API{Context: Startup}
	uncalled = &API{Context: Uncalled}
)

// Links lists what runs a function. A top level, and a function that nothing runs, each have one link
// without a call, whose Context says so.
func (f *Facts) Links(fn Node) []Link {
	links, known := f.links[fn]
	if known {
		return links
	}
	if fn.Kind() == syntax.Program {
		links = []Link{{Call: Call{API: startup}, Func: fn}}
	} else if links = append(f.far.linksTo(fn), f.accessesOf(fn)...); len(links) == 0 {
		links = []Link{{Call: Call{API: uncalled}, Func: fn}}
		if f.isStoredHandler(fn) {
			links[0].Call = Call{Expr: At(fn), API: storedRoute}
		}
	}
	f.links[fn] = links
	return links
}

// onward lists the links of a function that a search has come to, each with the handovers that the
// search has yet to pass on its way out. A helper that calls a callback does so only for the caller that
// gave it that callback, so the helper's other links are left out.
func (f *Facts) onward(fn Node, pending *handover) iter.Seq2[Link, *handover] {
	return func(yield func(Link, *handover) bool) {
		isOwn := func(Link) bool { return true }
		for h := pending; h != nil; h = h.earlier {
			if h.fn == fn {
				isOwn, pending = func(link Link) bool { return link.Node == h.call }, h.earlier
				break
			}
			if h.fn == fn.Func() && f.isReturned(fn) {
				for h.earlier != nil && h.earlier.fn == h.call.Func() && h.call.Parent().Kind() == syntax.Return {
					h = h.earlier // one wrapper passes on the result of another
				}
				isOwn, pending = func(link Link) bool { return f.usesResult(link, h.call) }, h.earlier
				break
			}
		}
		for _, link := range f.Links(fn) {
			if isOwn(link) && !yield(link, link.via.onto(pending)) {
				return
			}
		}
	}
}

// isReturned reports whether a function is the result of the one that holds it.
func (f *Facts) isReturned(fn Node) bool {
	return fn.Parent().Kind() == syntax.Return || slices.ContainsFunc(f.Flow(fn).Uses, func(use Node) bool {
		return use.Parent().Kind() == syntax.Return && use.Func() == fn.Func()
	})
}

// usesResult reports whether a link runs the function that a call of a wrapper returned.
func (f *Facts) usesResult(link Link, wrapping Node) bool {
	return link.Contains(wrapping) && wrapping.Func() == link.Node.Func() || slices.ContainsFunc(f.Flow(wrapping).Uses, func(use Node) bool {
		return link.Contains(use) && use.Func() == link.Node.Func()
	})
}

func (h *handover) onto(rest *handover) *handover {
	if h == nil || rest == nil {
		return cmp.Or(h, rest)
	}
	return &handover{h.call, h.fn, h.earlier.onto(rest)}
}

func (r *resolver) linksTo(fn Node) []Link {
	source := ClassOf(fn)
	if fn.Kind() == syntax.Field {
		if fn.Has(syntax.Static) { // runs where its class is defined
			return []Link{{Call: Call{Expr: At(fn.Parent()), API: noAPI}, Func: fn, Direct: true}}
		}
		source = fn.Parent()
	}
	links := r.decorated(fn)
	flow := r.flow(source)
	wrapped := r.wrappedAs(flow, fn)
	for i, use := range flow.Uses {
		if wrapped.Exists() && flow.via[i] == nil && use.Name() == wrapped.Name() && use.CalledBy().Exists() {
			continue // this calls the wrapper
		}
		if link, found := r.linkAt(use, source); found {
			link.Func, link.via = fn, flow.via[i]
			links = append(links, link)
		}
	}
	if source.Kind() == syntax.Class {
		links = append(links, r.viaHeirs(source, fn)...)
	}
	return links
}

// viaHeirs lists the links of a class's constructor or field through subclasses that have no constructor of their own.
func (r *resolver) viaHeirs(class, fn Node) (links []Link) {
	heirs := r.heirsWhere(class, func(heir Node) bool { return !Constructor(heir).Exists() })
	for _, heir := range heirs[:min(len(heirs), maxCallers-1)] {
		for _, use := range r.flow(heir).Uses {
			if link, found := r.linkAt(use, class); found {
				link.Func = fn
				links = append(links, link)
			}
		}
	}
	return links
}

// linkAt finds out whether a use of a function or class runs it.
func (r *resolver) linkAt(use, source Node) (Link, bool) {
	if call := use.CalledBy(); call.Exists() || isReflective(use.MethodCall()) {
		if !call.Exists() {
			call = use.MethodCall()
		}
		return Link{Call: Call{Expr: At(call), API: noAPI}, Direct: true}, true
	}
	switch parent := use.Parent(); {
	case parent.Kind() == syntax.Class && parent.Child(0) == use:
		call := superCall(parent)
		return Link{Call: Call{Expr: At(call), API: noAPI}, Direct: true}, call.Exists()
	case source.Kind() == syntax.Class:
	case parent.Is(syntax.Export, syntax.Property, syntax.Array):
		return r.asHandler(use)
	case r.hearsWebSocket(use):
		return Link{Call: Call{Expr: At(parent), API: webMessage}}, true
	case use.PassedTo().Exists():
		return r.linkAsArgument(use, source)
	}
	return Link{}, false
}

func superCall(class Node) Node {
	for super := range Constructor(class).Own(syntax.Super) {
		if call := super.CalledBy(); call.Exists() {
			return call
		}
	}
	return Node{}
}

func (r *resolver) linkAsArgument(arg, source Node) (Link, bool) {
	call := r.call(At(arg.PassedTo()))
	if !call.Opaque() {
		return Link{Call: call}, call.takes(arg)
	}
	// An unknown call whose result is a handler wraps the function, as in app.get(path, guard(fn)).
	if outer := r.call(At(call.PassedTo())); outer.Context.Repeats() && outer.takes(call.Node) {
		return Link{Call: outer}, true
	}
	if call.Method() == "bind" {
		return Link{}, false
	}
	if r.mayBeWrappedHandler(source) {
		if link, found := r.asHandler(arg); found {
			return link, true
		}
	}
	return Link{Call: call}, true
}

// enterLink is the frame in which a link runs its function.
func (f *Facts) enterLink(link Link, caller *Frame) *Frame {
	link.Frame = caller
	return f.enterAs(Value{Expr: At(link.Func)}, link)
}

// enterClosure is the same, with the variables of the one call of a factory that made the function, where that is known.
func (f *Facts) enterClosure(link Link, caller *Frame) *Frame {
	link.Frame = caller
	fn := Value{Expr: At(link.Func)}
	if maker := link.Func.Func(); maker.Kind() != syntax.Function || maker.Contains(link.Node) || !link.Exists() {
		return f.enterAs(fn, link)
	}
	sources := link.Callbacks()
	if link.Direct {
		sources = []Expr{link.With(link.Callee())}
	}
	var closures []Value
	for _, source := range sources {
		closures = append(closures, f.Values(source)...)
	}
	if closures = slices.DeleteFunc(closures, func(v Value) bool { return v.Node != link.Func }); len(closures) == 1 {
		fn = closures[0]
	}
	return f.enterAs(fn, link)
}

func (f *Facts) enterAs(fn Value, link Link) *Frame {
	if link.Direct && link.Func.Parent().Has(syntax.Setter) {
		return f.setterFrame(fn, link.Expr)
	}
	if link.Direct {
		return f.Invoke(fn, link.Expr)
	}
	return f.CallBack(fn, link.Call)
}

// HasFewCallers is a cheap first look at whether a function may have a single caller.
func (f *Facts) HasFewCallers(fn Node) bool {
	name, count := propertyName(fn), 0
	for _, unit := range f.users(name, fn) {
		for range unit.Accesses(name) {
			if count++; count > 2 {
				return ClassOf(fn) != fn
			}
		}
	}
	return true
}
