package rules

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// The part of emit-recursion in which the emit is Node's own: adding a listener emits 'newListener' first.

func checkNewListenerHooks(p *Pass) {
	for _, hook := range p.CallsWhere(func(c call) bool { return c.Role == facts.Subscribe && c.Arg(0).Name() == "newListener" }) {
		if p.Event(hook) != "newListener" || p.Type(p.Value(hook.Subject())) == "" {
			continue
		}
		for _, run := range p.Runs(hook) {
			if added := addedEachTime(p, run, hook); added.Exists() {
				p.Report(added.Node, report{
					Message: "adding a listener here emits 'newListener', which runs this code again without end, until the stack overflows",
					Related: related{note(hook.Callee(), "the listener that leads back here is added to the same emitter")},
					Why:     "an emitter calls its 'newListener' listeners synchronously, before it adds a listener",
					Help:    "listen for 'newListener' with `once`, or guard against entering the listener again",
				}, site(added.Node))
			}
		}
	}
}

// addedEachTime finds a subscription that a 'newListener' listener makes at once, and would make again for that very one.
func addedEachTime(p *Pass, run *facts.Run, hook call) step {
	for _, s := range run.Steps {
		switch {
		case s.Fork != nil:
		case s.Does == facts.Pause || s.Call.Role == facts.Unsubscribe:
			return step{}
		case s.Call.Subscribes() && s.Frame == run.Frame && len(run.Repeaters(s)) == 0 && p.Identical(s.Call.Subject(), hook.Subject()) &&
			!slices.ContainsFunc(p.Guards(s.Expr, run.Frame), func(guard facts.Guard) bool { return !letsSameEventPass(p, guard, s) }):
			return s
		}
	}
	return step{}
}

// letsSameEventPass reports whether a guard only compares a listener's first parameter with a name, in a way that
// the event of a subscription meets.
func letsSameEventPass(p *Pass, guard facts.Guard, on step) bool {
	test := guard.Plain()
	isEvent := func(n Node) bool {
		return facts.Param(n).Exists() && facts.Param(n) == on.Func().Child(0) && !n.Symbol().Reassigned()
	}
	wantsEqual, compares := map[string]bool{"===": test.Holds, "==": test.Holds, "!==": !test.Holds, "!=": !test.Holds}[test.Op()]
	if !compares || test.Inexact || !isEvent(test.Child(0)) || test.Child(1).Kind() != syntax.String {
		return false
	}
	return isEvent(on.Arg(0)) || p.Event(on.Call) != "" && (p.Event(on.Call) == test.Child(1).Name()) == wantsEqual
}
