package rules

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// The part of read-before-ready in which a callback gathers its result in a variable of the code around it.

// carriedOn lists the functions around fn, innermost first, for as long as one run of each leads to one run of fn.
func carriedOn(p *Pass, fn Node) (hosts []Node) {
	const mostHosts = 4
	for len(hosts) < mostHosts {
		given := p.Call(facts.At(facts.SoleUse(fn).PassedTo()))
		if !callsBackOnce(p, given) && !answersRequest(p, given, fn) || given.Func() != fn.Func() || given.Loop().Exists() {
			break
		}
		fn = fn.Func()
		hosts = append(hosts, fn)
	}
	return hosts
}

func callsBackOnce(p *Pass, c call) bool {
	if c.Subscribes() {
		event := p.Event(c)
		return (event == "end" || event == "close" || event == "finish") && p.FiresOf(p.Value(c.Subject()), event) != facts.Unstated
	}
	if c.Queue == facts.Timer && c.Parent().Kind() != syntax.Statement {
		return false // it may be refreshed
	}
	return c.Role == facts.Executor || c.Queue != facts.Sync && c.Queue != facts.Listener && c.Context == facts.NoContext
}

// answersRequest recognises the `(error, result)` callback that a request handler gives to a package.
func answersRequest(p *Pass, c call, callback Node) bool {
	return c.Kind() == syntax.Call && c.Opaque() && len(callback.Params()) == 2 &&
		slices.ContainsFunc(p.Links(c.Func()), func(link facts.Link) bool { return link.Context == facts.Request })
}

// usesOuterResult is a cheap first look at whether a function reads such a variable.
func usesOuterResult(p *Pass, fn Node) bool {
	hosts := carriedOn(p, fn)
	if len(hosts) == 0 {
		return false
	}
	for use := range fn.Own(syntax.Ident) {
		if decl := use.Symbol().Decl(); decl.Parent().Kind() == syntax.Declarator && slices.Contains(hosts, decl.Func()) &&
			mayBeginResult(p, use.Symbol().Init()) {
			return true
		}
	}
	return false
}

// isOuterResult reports whether a place is as good as a callback's own: it is made afresh for the callback's one run,
// and no other code fills it or hands it on.
func isOuterResult(p *Pass, fn Node, write step) bool {
	variable := write.Place.Root
	if variable.Kind() != syntax.Ident || !slices.Contains(carriedOn(p, fn), variable.Func()) {
		return false
	}
	isForeign := func(n Node) bool { return !fn.Contains(n) && !write.Contains(n) }
	return !slices.ContainsFunc(p.Writers(write.Place), func(other step) bool { return isForeign(other.Node) }) &&
		!slices.ContainsFunc(slices.Collect(variable.Symbol().Reads()), func(use Node) bool {
			return isForeign(use) && p.Call(facts.At(use.PassedTo())).Role != facts.Output
		})
}

// isHandedOnAround reports whether the code around a function gives a variable's list or object to code that may fill it.
func isHandedOnAround(p *Pass, fn, variable Node) bool {
	return variable.Kind() == syntax.Ident && variable.Symbol().Init().Is(syntax.Array, syntax.Object, syntax.New) &&
		slices.ContainsFunc(slices.Collect(variable.Symbol().Reads()), func(use Node) bool {
			taker := use.PassedTo()
			return taker.Exists() && use.Func() != fn && use.Func().Contains(fn) && !p.Call(facts.At(taker)).Known()
		})
}
