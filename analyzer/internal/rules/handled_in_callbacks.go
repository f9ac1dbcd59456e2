package rules

import (
	"fmt"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/finding"
)

// checkHandledInCallbacks finds a promise that gets its handler only in a later callback, as `second` does in
// `first.then(() => second).catch(…)`.
func checkHandledInCallbacks(p *Pass) {
	for _, later := range p.CallsWhere(func(c call) bool {
		return c.Is("timers.setTimeout", "timers.setImmediate", "*.then") || c.File != facts.NoFile
	}) {
		for _, callback := range later.Callbacks() {
			if fn := facts.Written(callback.Node); facts.GivenTo(fn) == later.Node {
				checkHandledIn(p, fn, later)
			}
		}
	}
}

func checkHandledIn(p *Pass, callback Node, later call) {
	for use := range callback.Own(syntax.Ident) {
		variable := use.Symbol()
		made := variable.Init()
		isMadeAhead := made.Is(syntax.Call, syntax.New) && made.Func() == later.Func() && made.Before(later.Node) && !variable.Reassigned()
		if isMadeAhead && takesRejection(use, later) && facts.HoldsAllReads(callback, variable) &&
			!isTestBody(p, later.Func()) && mayRejectBefore(p, made, later) {
			p.Report(made, report{
				Message: fmt.Sprintf("if %s rejects before the callback that handles it has run, by default that crashes the process", code(use)),
				Related: related{note(use, "it is handled only here")},
				Why:     whyUnhandled,
				Help:    "attach a `.catch` at once, or wait for the promises together with `Promise.all`",
			}, site(made), mark(finding.Gap, later.Node))
		}
	}
}

// takesRejection reports whether a use of a promise, in the callback of a call, is ready for its failure.
func takesRejection(use Node, later call) bool {
	end, isCaught := endOfChain(use)
	if !isCaught && later.Is("*.then") && end.Parent().Is(syntax.Return, syntax.Await) {
		_, isCaught = endOfChain(later.Node)
	}
	return isCaught
}

// endOfChain follows the calls of `then` on a promise to the last, unless a handler for its failure comes first.
func endOfChain(promise Node) (end Node, isCaught bool) {
	for next := promise.MethodCall(); next.Method() == "then" || next.Method() == "catch"; promise, next = next, next.MethodCall() {
		if next.Method() == "catch" || next.Arg(1).Exists() {
			return next, true
		}
	}
	return promise, promise.Parent().Kind() == syntax.Await && facts.Caught(promise)
}

// mayRejectBefore reports whether a promise can fail by itself, with no handler, before a call gets to its callback.
func mayRejectBefore(p *Pass, made Node, later call) bool {
	promise, gap := facts.At(made), facts.Wait{Kind: facts.EventLoop, On: later}
	if later.Role == facts.Then {
		gap = p.Wait(later.Subject())
	}
	if gap.Kind != facts.EventLoop || gap.On.Queue == facts.Sync || !p.CanReject(promise) || p.ComesHandled(promise) ||
		facts.IsDeferred(made) || onlyStoresReject(made, made.Func(), func(Node) bool { return true }) {
		return false
	}
	wait := p.Wait(promise)
	if wait.Kind == facts.Microtasks || gap.IsFor(facts.Immediate) {
		return wait.Kind == facts.Microtasks
	}
	if own, sleeps := p.OpeningSleep(promise); sleeps {
		delay, isKnown := p.Delay(gap.On)
		return gap.IsFor(facts.Timer) && isKnown && own.Ms < delay
	}
	return wait.IsFor(facts.IO) // a package's promise may start only when it is asked for its result
}
