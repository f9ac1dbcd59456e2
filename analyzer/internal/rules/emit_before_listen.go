package rules

import (
	"fmt"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

var emitBeforeListen = &Rule{
	ID:       "emit-before-listen",
	Summary:  "A constructor or factory emits an event before any caller can have subscribed.",
	Severity: finding.Error,
	Check:    checkEmitBeforeListen,
	Judge:    emitBeforeListenJudge,
}

func checkEmitBeforeListen(p *Pass) {
	for _, emit := range p.CallsWhere(func(c call) bool { return c.Role == facts.Emit }) {
		if !facts.Makes(emit.Func()) && !p.HasFewCallers(emit.Func()) && !facts.Param(emit.Arg(0)).Exists() {
			continue
		}
		for _, host := range p.Hosts(emit.Node) {
			if !facts.Makes(host) {
				continue
			}
			run := p.Run(p.Enter(host))
			for _, s := range run.Invocations(emit.Node) {
				if s.Fork == nil && isUnreachableYet(p, run, s) && !mayHaveListener(p, run, s) && isMeantForCaller(p, run, s) &&
					!servesLateListeners(p, run, s) && !isAskedFirst(p, run, s) {
					reportEarlyEmit(p, emit, host)
				}
			}
		}
	}
}

// isUnreachableYet reports whether the emitter is the object that the run is making for its caller.
func isUnreachableYet(p *Pass, run *facts.Run, emit step) bool {
	fn, subject := run.Frame.Func, emit.Call.Subject()
	v := p.Value(subject)
	if v.Kind == facts.Instance && !v.Exists() {
		return p.IsThis(subject) && v.Class == facts.ClassOf(fn) && (v.Class != fn || p.Type(v) != "")
	}
	if p.Type(v) == "" || v.Node.Kind() != syntax.New {
		return false
	}
	if class := facts.ClassOf(fn); class != fn && subject.Kind() == syntax.Member && p.IsThis(subject.With(subject.Child(0))) {
		return v.Func() == fn || v.Func().Parent() == class && !v.Func().Has(syntax.Static)
	}
	return v.Frame.Within(run.Frame) && givesOutLater(p, run, emit)
}

// givesOutLater reports whether an emitter reaches the caller of a run after an emit: returned, promised or passed to a callback.
func givesOutLater(p *Pass, run *facts.Run, emit step) bool {
	fn, subject, at := run.Frame.Func, emit.Call.Subject(), emit.In(run.Frame)
	for result := range fn.Returns() {
		if (at == result || facts.Reaches(at, result)) && carries(p, expr{Node: result, Frame: run.Frame}, subject) {
			return true
		}
	}
	return slices.ContainsFunc(run.Steps, func(s step) bool {
		givesOut := s.Call.Role == facts.Settle && run.Together(s, emit) || facts.Param(s.Callee()).Func() == fn && emit.Reaches(s)
		return s.Does == facts.Invoke && s.Fork == nil && givesOut &&
			slices.ContainsFunc(s.Args(), func(arg Node) bool { return carries(p, s.With(arg), subject) })
	})
}

// carries reports whether a value is an emitter, or an object or array that is written with it.
func carries(p *Pass, value, emitter expr) bool {
	isEmitter := func(n Node) bool { return p.Same(value.With(n), emitter) }
	return isEmitter(value.Node) || value.Is(syntax.Object, syntax.Array) && slices.ContainsFunc(slices.Collect(value.Own(syntax.Ident)), isEmitter)
}

// mayHaveListener reports whether the run has subscribed, or let other code at the emitter, before it emits.
func mayHaveListener(p *Pass, run *facts.Run, emit step) bool {
	subject, event, overrides := emit.Call.Subject(), p.Event(emit.Call), subscribingOverrides(p, emit.Call)
	return slices.ContainsFunc(run.Before(emit), func(s step) bool {
		switch {
		case s.Does == facts.Pause:
			return s.Fork == nil && run.Frame.Func.Kind() == syntax.Function && !run.Frame.Func.Has(syntax.Async)
		case s.Call.Listens():
			heard := p.Event(s.Call)
			return p.Same(s.Call.Subject(), subject) && (heard == event || heard == "" || event == "")
		case s.Does == facts.Invoke && facts.IsThis(s.Receiver()) && slices.Contains(overrides, s.Method()):
			return true
		case s.Does == facts.Invoke && (s.Call.Opaque() || s.Call.Role == facts.Emit && s.Node != emit.Node) && s.Method() != "call":
			return slices.ContainsFunc(s.Args(), func(arg Node) bool { return carries(p, s.With(arg), subject) })
		}
		return false
	})
}

// subscribingOverrides names the methods in whose own version a subclass subscribes to an emit's event.
func subscribingOverrides(p *Pass, emit call) (names []string) {
	for _, listener := range p.Listeners(emit) {
		for _, host := range p.Hosts(listener.Node) {
			method := host.Parent()
			if method.Kind() == syntax.Property && method.Parent().Child(0).Exists() && host != p.Method(emit.Subject(), method.Name()) {
				names = append(names, method.Name())
			}
		}
	}
	return names
}

// servesLateListeners reports whether an emitter sees each new listener, in its own `on` or through 'newListener',
// and may then tell it what it has missed.
func servesLateListeners(p *Pass, run *facts.Run, emit step) bool {
	subject := emit.Call.Subject()
	hooks := []Node{p.Method(subject, "on"), p.Method(subject, "once"), p.Method(subject, "addListener")}
	for _, s := range run.Steps {
		if s.Call.Subscribes() && p.Event(s.Call) == "newListener" && p.Same(s.Call.Subject(), subject) {
			hooks = append(hooks, p.Value(s.With(s.Arg(1))).Node)
		}
	}
	return slices.ContainsFunc(hooks, func(hook Node) bool { return mayReplay(p, hook) })
}

// isAskedFirst reports whether every listener is added only while some state is not yet as the run leaves it before it emits.
func isAskedFirst(p *Pass, run *facts.Run, emit step) bool {
	listeners := p.Listeners(emit.Call)
	return len(listeners) > 0 && !slices.ContainsFunc(listeners, func(listener call) bool {
		own := p.Run(p.Enter(listener.Func()))
		return !slices.ContainsFunc(own.Invocations(listener.Node), func(on step) bool {
			return slices.ContainsFunc(p.Tested(own, on), func(test step) bool { return isShutOut(p, run, emit, test, on) })
		})
	})
}

// isShutOut reports whether the last change before an emit to what a subscription is tested by keeps it from being made.
func isShutOut(p *Pass, run *facts.Run, emit, test, on step) bool {
	for _, write := range slices.Backward(run.Before(emit)) {
		if write.Does == facts.Write && write.Place.Overlaps(test.Place) {
			return facts.IsScalar(write.Stored()) && slices.ContainsFunc(p.GuardsWithin(on.Expr, Node{}), func(guard facts.Guard) bool {
				isMet, asks := guard.After(write, test)
				return asks && !isMet
			})
		}
	}
	return false
}

// mayReplay reports whether a function that is given an event and a listener emits, or has a use for the listener
// other than to check its type and subscribe it.
func mayReplay(p *Pass, hook Node) bool {
	var subscriptions []Node
	for n := range hook.All(syntax.Call) {
		if c := p.Call(facts.At(n)); c.Role == facts.Emit {
			return true
		} else if c.Subscribes() || n.Receiver().Kind() == syntax.Super {
			subscriptions = append(subscriptions, n)
		}
	}
	listener := hook.Child(1)
	if rest := hook.Child(0); rest.Kind() == syntax.Spread {
		listener = rest.Child(0)
	}
	for use := range listener.Bare().Symbol().Reads() {
		if use.Parent().Kind() != syntax.Unary && !slices.ContainsFunc(subscriptions, func(n Node) bool { return n.Contains(use) }) {
			return true
		}
	}
	return false
}

// isMeantForCaller leaves out a method that merely happens to emit when the constructor uses it too.
func isMeantForCaller(p *Pass, run *facts.Run, emit step) bool {
	if emit.Frame == run.Frame {
		return true
	}
	heard, always := len(p.Listeners(emit.Call)) > 0, len(p.Guards(emit.Expr, run.Frame)) == 0
	if heard && always && emit.Frame.Caller == run.Frame && (!emit.Frame.Call.Arg(0).Exists() || facts.Param(emit.Arg(0)).Exists()) {
		return true
	}
	for frame := emit.Frame; frame != run.Frame; frame = frame.Caller {
		isLocal := heard && frame.Func.Func() == run.Frame.Func
		if len(p.Links(frame.Func)) > 1 && !isLocal && frame.Func.Kind() == syntax.Function && facts.ClassOf(frame.Func) == frame.Func {
			return false
		}
	}
	return heard || always
}

func reportEarlyEmit(p *Pass, emit call, maker Node) {
	found := report{
		Message: fmt.Sprintf("no listener can receive this %s event: %s has not yet returned the emitter", eventName(emit.Arg(0)), funcName(maker, "the function")),
		Why:     "`emit` calls only the listeners that are there at that moment, and throws if an 'error' has none",
		Help:    "emit in `process.nextTick`, after the caller has subscribed",
	}
	if listeners := p.Listeners(emit); len(listeners) > 0 {
		found.Related = related{note(listeners[0].Callee(), "this listener is added too late")}
	}
	if emit.Parent().Kind() == syntax.Statement && !p.Unit.Declares("process") && !facts.Suspends(emit.Node) {
		found.Fix = unsafeFix("Emit in process.nextTick", replace(emit.Node, "process.nextTick(() => "+copied(emit.Node)+")"))
	}
	p.Report(emit.Node, found, site(emit.Node))
}

// The fault is an emit that nobody hears, when a listener for it then arrives, or when the event
// is 'error' and so is thrown.
var emitBeforeListenJudge = &evidence.Judge{
	See: func(run *evidence.Run) *evidence.Sighting {
		for emit := range run.Each(evidence.Is(evidence.Emitted, finding.Site).And(func(e *evidence.Event) bool { return e.Count == 0 })) {
			unheard := evidence.Say(emit.At, "emits %s to no listener", emit.Value.Text)
			late := run.First(evidence.Is(evidence.Subscribed).Of(emit.Subject).After(emit).And(func(e *evidence.Event) bool {
				return e.Value.Key == emit.Value.Key
			}))
			if late != nil {
				return run.Saw(fmt.Sprintf("%s fired before its listener was added", emit.Value.Text), unheard,
					evidence.Say(late.At, "the listener is added too late"))
			}
			if emit.Name == "error" && run.Never(evidence.Is(evidence.Left).In(emit.Hit)) {
				return run.Saw("'error' fired with no listener, so it was thrown at the caller", unheard)
			}
		}
		return nil
	},
	Clears: evidence.Always(func(run *evidence.Run) bool {
		emits := run.All(evidence.Is(evidence.Emitted, finding.Site))
		return len(emits) > 0 && !slices.ContainsFunc(emits, func(e *evidence.Event) bool { return e.Count == 0 })
	}),
}
