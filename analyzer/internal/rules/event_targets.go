package rules

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// lastingTargetListeners lists the file's `addEventListener` calls on a signal or a plain EventTarget that add
// a new function each time, which nothing can take away again.
func lastingTargetListeners(p *Pass) []call {
	var calls []call
	for _, n := range p.MethodCalls("addEventListener") {
		if n.Func().Kind() == syntax.Program || !isKeptNowhere(n.Arg(1)) {
			continue
		}
		c := p.Call(facts.At(n))
		targets := p.Values(c.Subject())
		if len(targets) > 0 && !slices.ContainsFunc(targets, isUnknownTarget) && !endsByItself(p, c) {
			calls = append(calls, c)
		}
	}
	return calls
}

func isUnknownTarget(v facts.Value) bool {
	return v.Name != "AbortController().signal" && v.Name != "EventTarget()"
}

// isKeptNowhere reports whether a listener is made beside the call that adds it, and is used for nothing else.
func isKeptNowhere(listener Node) bool {
	made := facts.Original(facts.At(listener))
	return isFresh(facts.Written(listener)) || made.Func() == listener.Func() && isFresh(made.Node) && len(slices.Collect(listener.Symbol().Reads())) == 1
}

// endsByItself reports whether a listener's options may remove it. A signal fires but once, so `once` does nothing for it.
func endsByItself(p *Pass, c call) bool {
	options := c.With(c.Arg(2))
	if options.Is(syntax.None, syntax.Boolean) {
		return false
	}
	signal, known := p.Option(options, "signal")
	once, _ := p.Option(options, "once")
	return !known || signal.Exists() || once.Exists() && p.Event(c) != "abort"
}

// aborts reports whether a step calls `abort` on the controller of a signal.
func aborts(p *Pass, s step, signal expr) bool {
	v := p.Value(signal)
	return s.Does == facts.Invoke && s.Method() == "abort" && v.Name == "AbortController().signal" && p.Value(s.Call.Subject()).Node == v.Node
}

// heedsAbort reports whether the code that listens to a signal may learn in another way that it has fired: its
// function, or one around it, uses the signal for anything else, such as `throwIfAborted` or an option of awaited work.
func heedsAbort(p *Pass, l listening) bool {
	for use := range p.RootVariable(facts.At(l.subject)).Reads() {
		isOtherUse := !l.at.Contains(use) && use.MethodCall().Method() != "abort" && !facts.NamesProperty(use.Parent().Parent(), "removeEventListener")
		if isOtherUse && use.Func().Contains(l.at) {
			return true
		}
	}
	return false
}
