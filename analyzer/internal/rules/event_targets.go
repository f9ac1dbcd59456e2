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
	return isFresh(listener) || made.Func() == listener.Func() && isFresh(made.Node) && len(slices.Collect(listener.Symbol().Reads())) == 1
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
