package rules

import (
	"fmt"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/finding"
)

// checkHandledInTimers finds `const promise = load(); setTimeout(() => promise.catch(…))`.
func checkHandledInTimers(p *Pass) {
	for _, timer := range p.CallsWhere(func(c call) bool { return c.Is("timers.setTimeout", "timers.setImmediate") }) {
		for _, callback := range p.Funcs(timer.With(timer.Arg(0))) {
			if facts.GivenTo(callback.Node) != timer.Node || isTestBody(p, timer.Func()) {
				continue
			}
			for use := range callback.Own(syntax.Ident) {
				made := use.Symbol().Init()
				if takesRejection(use) && made.Is(syntax.Call, syntax.New) && made.Func() == timer.Func() && made.Before(timer.Node) &&
					isOnlyUsedIn(use.Symbol(), callback.Node) && mayRejectBefore(p, made, timer) {
					p.Report(made, report{
						Message: fmt.Sprintf("if %s rejects before the timer fires, it has no handler yet, and by default that crashes the process", code(use)),
						Related: related{note(use, "it is handled only here")},
						Why:     whyUnhandled,
						Help:    "attach a `.catch` at once",
					}, site(made), mark(finding.Gap, timer.Node))
				}
			}
		}
	}
}

// takesRejection reports whether a use of a promise is ready for its failure.
func takesRejection(use Node) bool {
	if use.Parent().Kind() == syntax.Await {
		return facts.Caught(use)
	}
	for next := use.MethodCall(); next.Method() == "then" || next.Method() == "catch"; next = next.MethodCall() {
		if next.Method() == "catch" || next.Arg(1).Exists() {
			return true
		}
	}
	return false
}

func isOnlyUsedIn(variable syntax.Symbol, fn Node) bool {
	for use := range variable.Reads() {
		if !fn.Contains(use) {
			return false
		}
	}
	return !variable.Reassigned()
}

// mayRejectBefore reports whether a promise can fail by itself, with no handler, before a timer fires.
func mayRejectBefore(p *Pass, made Node, timer call) bool {
	promise := facts.At(made)
	if !p.CanReject(promise) || p.ComesHandled(promise) || facts.IsDeferred(made) || onlyStoresReject(made, made.Func(), func(Node) bool { return true }) {
		return false
	}
	wait := p.Wait(promise)
	if wait.Kind == facts.Microtasks || !timer.Is("timers.setTimeout") {
		return wait.Kind == facts.Microtasks
	}
	delay, isKnown := p.Delay(timer)
	if own, sleeps := p.OpeningSleep(promise); sleeps {
		return isKnown && own.Ms < delay
	}
	return wait.IsFor(facts.IO) // a package's promise may start only when it is asked for its result
}
