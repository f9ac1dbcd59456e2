package rules

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// The part of missed-event in which a function makes a list of emitters, waits, and then listens to each of them.

func checkLateForAll(p *Pass, l listening) {
	list := visitedList(l.subject)
	_, visit := visitOf(list)
	if !visit.Exists() || len(p.Awaits(visit.Func())) == 0 || !list.Is(syntax.Ident, syntax.Array) || list.Symbol().Reassigned() {
		return
	}
	emitters := p.PooledIn(facts.At(list))
	if list.Kind() == syntax.Array {
		emitters = p.Values(facts.At(l.subject))
	}
	if len(emitters) == 0 || checksState(p, l) || bearsOn(p, l, l.subject.Symbol()) || !isOnlyVisited(p, l, list) {
		return
	}
	var gap Node
	for _, emitter := range emitters {
		made := madeAt(p, l, emitter.Expr, list)
		signal, _ := p.Option(emitter.With(emitter.Last()), "signal")
		if p.FiresOf(emitter, l.event) != facts.ByItself || !made.Exists() || signal.Exists() {
			return
		}
		if gap = gapBetween(p, emitter, made, list); !gap.Exists() {
			return
		}
	}
	reportMissed(p, l, step{Expr: emitters[0].Expr}, gap)
}

// visitedList is the list whose items a variable takes in turn, in a loop or as the parameter of a `map` or `forEach`.
func visitedList(item Node) Node {
	holder := item.Symbol().Decl().Parent()
	if holder.Kind() == syntax.ForEach {
		return holder.Child(0)
	}
	if use := facts.SoleUse(holder); holder.Kind() == syntax.Function && facts.Param(item).Position() == 0 {
		return use.PassedTo().Receiver()
	}
	return Node{}
}

// visitOf finds the loop, `map` or `forEach` that goes over a list, and the variable for its items if it is written there.
func visitOf(list Node) (item, visit Node) {
	if loop := list.Parent(); loop.Kind() == syntax.ForEach && loop.Child(0) == list {
		return loop.Child(1), loop
	}
	if each := list.MethodCall(); each.Method() == "map" || each.Method() == "forEach" {
		if params := facts.Written(each.Arg(0)).Params(); len(params) > 0 {
			item = params[0]
		}
		return item, each
	}
	return Node{}, Node{}
}

// isOnlyVisited reports whether the other uses of a list only fill it, or go over it with no bearing on an event.
func isOnlyVisited(p *Pass, l listening, list Node) bool {
	for use := range list.Symbol().Reads() {
		if use == list || use.MethodCall().Method() == "push" || use.Parent().Name() == "length" {
			continue
		}
		if item, _ := visitOf(use); item.Kind() != syntax.Ident || bearsOn(p, l, item.Symbol()) {
			return false
		}
	}
	return true
}

// bearsOn reports whether some use of an emitter may bring an event about, or listen for it.
func bearsOn(p *Pass, l listening, emitter syntax.Symbol) bool {
	for use := range emitter.Reads() {
		taker := p.Call(facts.At(use.PassedTo()))
		if method := use.MethodCall(); method.Exists() {
			taker = p.Call(facts.At(method))
		}
		switch parent := use.Parent(); {
		case use == l.subject:
		case taker.Listens():
			if p.Event(taker) == l.event || p.Event(taker) == "" {
				return true
			}
		case use.PassedTo().Method() == "push" && use.PassedTo().Receiver().Symbol() == visitedList(l.subject).Symbol(),
			parent.Kind() == syntax.Array && (parent == visitedList(l.subject) || parent == visitedList(l.subject).Symbol().Init()), parent.Kind() == syntax.Return:
		case parent.Kind() != syntax.Member, taker.Exists(), parent.Name() == "stdin", parent.Name() == "pid" && parent.PassedTo().Method() == "kill":
			return true
		}
	}
	return false
}

// madeAt is the call in a list's function that makes an emitter, itself or through helpers and callbacks. It is empty
// if the emitter has a use on its way into the list that bears on the event.
func madeAt(p *Pass, l listening, e expr, list Node) Node {
	for ; e.Exists(); e = e.Caller() {
		holder := e.Parent()
		if variable := holder.Child(0).Symbol(); e.MethodCall().Exists() || holder.Kind() == syntax.Assign ||
			holder.Kind() == syntax.Declarator && variable != list.Symbol() && bearsOn(p, l, variable) {
			break
		}
		if e.Func() == list.Func() || e.Frame == nil {
			return facts.Outermost(e.Node, list.Func())
		}
	}
	return Node{}
}

// gapBetween finds an await for something else that comes after an emitter is made, and before its list is gone over.
func gapBetween(p *Pass, emitter facts.Value, made, list Node) Node {
	for _, await := range slices.Concat(p.AwaitsAfter(made), p.AwaitsAround(made, list)) {
		isBetween := facts.Reaches(await, list) && !await.Contains(list) && !facts.Excludes(made, await)
		if isBetween && (!made.Before(await) || await.Contains(made) || facts.Reaches(made, await)) && p.MayReachLoop(await) && !mayAwaitThem(p, await, emitter, list) {
			return await
		}
	}
	return Node{}
}

// mayAwaitThem reports whether an await may be for the emitters of a list themselves, or for promises made earlier.
func mayAwaitThem(p *Pass, await Node, emitter facts.Value, list Node) bool {
	awaited := await.Child(0)
	if awaited.Kind() == syntax.Ident && await.Kind() == syntax.Await || awaited.Receiver().Name() == "Promise" && awaited.Arg(0).Kind() == syntax.Ident {
		return true
	}
	return slices.ContainsFunc(slices.Collect(awaited.All(syntax.Ident)), func(ident Node) bool {
		return list.Kind() == syntax.Ident && ident.Symbol() == list.Symbol() || p.Value(facts.At(ident)).Node == emitter.Node
	})
}
