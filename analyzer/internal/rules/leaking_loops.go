package rules

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// leakingLoop finds a loop that subscribes, round after round, to an emitter from outside it: to await a promise
// that the listener settles, or because it goes on for as long as the program does.
func leakingLoop(p *Pass, subscription call) Node {
	awaitsInLoop := func(fn Node) bool {
		return slices.ContainsFunc(p.Awaits(fn), func(await Node) bool { return await.Loop().Exists() || await.IsLoop() })
	}
	if p.Event(subscription) == "" || !slices.ContainsFunc(p.Hosts(subscription.Node), awaitsInLoop) {
		return Node{}
	}
	for run, s := range p.Occurrences(subscription.Node) {
		loop, emitter := s.In(run.Frame).Loop(), s.Call.Subject()
		if !loop.Exists() {
			continue
		}
		repeats := isAwaitedAgain(p, subscription, s.In(run.Frame)) ||
			staysInService(p, loop) && isInEachRound(p, run, s, loop) && !mayBeAnother(p, emitter)
		if repeats && isFromOutside(p, run, emitter, loop) && !p.RunsOnce(subscription.Node) && !countsListeners(p, subscription.Node) {
			return loop
		}
	}
	return Node{}
}

// isAwaitedAgain reports whether a loop awaits a subscription's promise at some call, and goes round with the listener
// still there. A retry does not: it goes round only when its `once` has been used up.
func isAwaitedAgain(p *Pass, subscription call, at Node) bool {
	return at.Parent().Kind() == syntax.Await && p.PromiseAround(subscription.Node).Exists() &&
		(subscription.Role != facts.SubscribeOnce || !facts.Caught(at) || len(facts.Exits(at.Loop())) == 0)
}

var endlessInputs = []string{"readline.Interface", "process.stdin", "Socket", "ClientSocket", "events.on()", "timers.promises.setInterval()"}

// staysInService reports whether a loop ends only when its input does, or when other code changes a flag.
func staysInService(p *Pass, loop Node) bool {
	if len(facts.Exits(loop)) > 0 {
		return false
	}
	if loop.Kind() == syntax.ForEach {
		return slices.Contains(endlessInputs, p.Value(facts.At(loop.Child(0))).Name)
	}
	flag := facts.Guard{Expr: facts.At(loop.Test())}.Plain().Expr
	isFlag := flag.Is(syntax.Ident, syntax.Member) && !facts.IsCount(flag.Node) &&
		!slices.ContainsFunc(p.Writers(p.Place(flag)), func(write step) bool {
			return write.Stored().Kind() != syntax.Boolean || loop.Contains(write.Node)
		})
	return facts.Suspends(loop) && (isFlag || flag.Is(syntax.None, syntax.Boolean, syntax.Number))
}

// isInEachRound reports whether a step depends on no condition inside a loop or its helpers.
func isInEachRound(p *Pass, run *facts.Run, s step, loop Node) bool {
	return !slices.ContainsFunc(p.Guards(s.Expr, run.Frame), func(guard facts.Guard) bool {
		return guard.Frame != run.Frame || loop.Body().Contains(guard.Node)
	})
}

// isFromOutside reports whether an emitter is made, and its variable declared, outside a loop of a run's own function.
func isFromOutside(p *Pass, run *facts.Run, emitter expr, loop Node) bool {
	made, anchor := p.Value(emitter), p.Anchor(emitter)
	if anchor.Kind() == syntax.Call && loop.Contains(anchor.Node) && !facts.IsTop(made.Func()) {
		return false // a helper makes one in each round
	}
	isOutside := made.Exists() && !loop.Contains(made.Node) && (!made.Frame.Within(run.Frame) || !loop.Contains(made.In(run.Frame)))
	return (isOutside || made.Name == "process" || made.Name == "process.stdin") && !loop.Contains(anchor.Symbol().Decl())
}
