package rules

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// mayBeRemoved reports whether some code can take a subscription's listener off again while the process runs.
func mayBeRemoved(p *Pass, subscription call) bool {
	listener := subscription.With(subscription.Arg(1))
	removals, complete := p.Removals(p.Event(subscription))
	return !complete || isRemovedIndirectly(p, subscription) || slices.ContainsFunc(removals, func(removal call) bool {
		// In a listener, `this` is the emitter.
		isOwn := removal.Receiver().Kind() == syntax.This && p.Value(listener).Node == removal.Func() && !removal.Func().Has(syntax.Arrow)
		if isDiscarded(p, removal.Func()) || isAtShutdown(p, removal.Func(), subscription) || comesTooSoon(removal.Node, listener.Node) || !isOwn && !mayBeSame(p, removal.Subject(), subscription.Subject()) {
			return false
		}
		// A function or a bind that is written out in either call is one of a kind.
		removed := removal.Arg(1)
		isListener := func(v facts.Value) bool { return v.Node == listener.Node && listener.Kind() == syntax.Function }
		return !removed.Exists() || slices.ContainsFunc(p.Values(removal.With(removed)), isListener) || isAnyListener(removed) ||
			!isFresh(listener.Node) && !isFresh(removed) && mayBeSame(p, removal.With(removed), listener)
	})
}

// isAtShutdown reports whether a function only listens for the end of the process, and a subscription is made elsewhere.
func isAtShutdown(p *Pass, fn Node, subscription call) bool {
	return subscription.Context == facts.NoContext && fn.Func().Kind() == syntax.Program && !slices.ContainsFunc(p.Links(fn), func(link facts.Link) bool {
		return link.Context != facts.Exit && !slices.Contains([]string{"SIGINT", "SIGTERM"}, p.Event(link.Call))
	})
}

// isMadeEachTime reports whether a variable names a function that each call of the function around it makes anew.
func isMadeEachTime(listener Node) bool {
	symbol := listener.Symbol()
	decl := symbol.Decl()
	return (decl.Kind() == syntax.Function || isFresh(symbol.Init())) && !symbol.Reassigned() && decl.Func() == listener.Func() &&
		!facts.IsTop(decl.Func()) && decl.Loop() == listener.Loop()
}

// comesTooSoon recognises `off(name, listener); on(name, listener)` with a new function, which cannot have been added yet.
func comesTooSoon(removal, listener Node) bool {
	return removal.Arg(1).Symbol() == listener.Symbol() && removal.Func() == listener.Func() && removal.Before(listener) && isMadeEachTime(listener)
}

// isAnyListener reports whether a variable goes through the list that an emitter's `listeners` gives.
func isAnyListener(variable Node) bool {
	each := variable.Symbol().Decl().Parent()
	list := each.PassedTo().Receiver()
	if each.Kind() == syntax.ForEach {
		list = each.Child(0)
	}
	method := facts.Original(facts.At(list)).Method()
	return method == "listeners" || method == "rawListeners"
}

// isRemovedIndirectly recognises `bus[method](name, listener)`, a removal through `bind`, `call` or `apply`, and a call
// of unseen code that is given both the emitter and the listener.
func isRemovedIndirectly(p *Pass, subscription call) bool {
	isEmitter := func(arg Node) bool { return p.Same(facts.At(arg), subscription.Subject()) }
	for use := range subscription.Arg(1).Symbol().Reads() {
		c := use.PassedTo()
		if use.Parent().Kind() == syntax.Array {
			c = use.Parent().PassedTo()
		}
		switch {
		case c.Callee().Kind() == syntax.Index && use == c.Arg(1):
			return true
		case slices.Contains([]string{"bind", "call", "apply"}, c.Method()):
			if namesRemoval(c.Receiver()) || c.Receiver().Name() == "Reflect" && namesRemoval(c.Arg(0)) {
				return true
			}
		case c.Exists() && c.Method() != subscription.Method() && p.Call(facts.At(c)).Opaque() && slices.ContainsFunc(c.Args(), isEmitter):
			return true
		}
	}
	return false
}

// namesRemoval reports whether an expression may be an emitter's method for removing a listener.
func namesRemoval(method Node) bool {
	names := []string{"off", "removeListener"}
	taken := method.Symbol().Decl().Parent()
	return facts.NamesProperty(facts.Original(facts.At(method)).Node, names...) || taken.Kind() == syntax.Property && slices.Contains(names, taken.Name())
}

// isDiscarded reports whether a way to unsubscribe, a function or the object that has it, is returned to callers that all drop it.
func isDiscarded(p *Pass, disposer Node) bool {
	if holder := disposer.Parent().Parent(); holder.Kind() == syntax.Object {
		if then, _ := p.Option(facts.At(holder), "then"); then.Exists() {
			return false // an await calls it
		}
		disposer = holder
	}
	if facts.IsNeverUsed(disposer) {
		return true
	}
	if !disposer.Parent().Is(syntax.Return, syntax.Declarator, syntax.Block) || disposer.Func().Kind() != syntax.Function {
		return false
	}
	flow, isReturned := p.Flow(disposer), false
	for _, use := range flow.Uses {
		switch user := use.Parent(); {
		case user.Kind() == syntax.Return:
			isReturned = true
		case user.Kind() == syntax.Declarator && user.Child(0).Kind() == syntax.Ident && !user.Has(syntax.Using):
		case !user.Is(syntax.Statement, syntax.Await, syntax.Block):
			return false
		}
	}
	return isReturned && !flow.Escapes
}

func isFresh(listener Node) bool {
	return listener.Kind() == syntax.Function || listener.Method() == "bind"
}

func mayBeSame(p *Pass, a, b expr) bool {
	isUnseen := func(e expr) bool {
		return p.Value(e).Kind == facts.Unknown || strings.Contains(p.Value(e).Name, "Map().get()")
	}
	return p.Same(a, b) || isUnseen(a) || isUnseen(b)
}
