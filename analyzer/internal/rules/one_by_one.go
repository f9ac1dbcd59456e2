package rules

import (
	"cmp"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// checkOneByOne finds, for missed-event, a loop that waits in turn for an event of emitters which are all under way.
// The wait may be all that a helper does.
func checkOneByOne(p *Pass, l listening) {
	wait := cmp.Or(p.PromiseRunning(l.at.Func()), l.at)
	checkWaitInLoop(p, l, l.subject, wait)
	helper, param := wait.Func(), facts.Param(l.subject)
	if wait.Parent().Kind() == syntax.Await {
		wait = wait.Parent()
	} else if wait.Parent().Kind() != syntax.Return {
		return
	}
	if param.Parent() != helper || !facts.IsSoleWork(wait) || mayPrompt(l.subject, helper) {
		return
	}
	for _, link := range p.Links(helper) {
		if item := link.Arg(param.Position()); link.Direct && link.Loop().Exists() && !checksState(p, listening{link.Node, item, l.event}) {
			checkWaitInLoop(p, l, item, link.Node)
		}
	}
}

// mayPrompt reports whether some code has another use for an emitter, or its list's entry, that may bring an event about.
func mayPrompt(emitter, code Node) bool {
	variable := emitter
	if emitter.Is(syntax.Index, syntax.Member) {
		variable = emitter.Child(0)
	}
	for use := range code.All(syntax.Ident) {
		if use.Symbol() != variable.Symbol() {
			continue
		}
		if variable != emitter && use.Parent().Kind() == emitter.Kind() {
			use = use.Parent()
		}
		if slices.Contains(prompts, use.MethodCall().Method()) || use != emitter && use.PassedTo().Exists() && (use.Kind() != syntax.Member || use.Alike(emitter)) {
			return true
		}
	}
	return false
}

func checkWaitInLoop(p *Pass, l listening, item, wait Node) {
	loop, list := wait.Loop(), Node{}
	if loop.Kind() == syntax.ForEach && loop.Child(1).Contains(p.RootVariable(facts.At(item)).Decl()) {
		list = loop.Child(0)
	} else if item.Kind() == syntax.Index && loop.Child(0).Contains(item.Child(1).Symbol().Decl()) && isFilledBefore(p, item.Child(0), loop) {
		list = item.Child(0)
	}
	if !list.Exists() || wait.Parent().Kind() != syntax.Await || checksState(p, l) || mayPrompt(item, loop) {
		return
	}
	if list.Method() == "values" || list.Method() == "entries" {
		list = list.Receiver()
	}
	if losesEntries(p, list) {
		return
	}
	emitters := p.Pooled(facts.At(item))
	if listed := p.Values(facts.At(item)); len(emitters) == 0 && (len(listed) > 1 || p.IsPool(list)) {
		emitters = listed
	}
	if len(emitters) > 0 && !slices.ContainsFunc(emitters, func(v facts.Value) bool {
		fires := p.FiresOf(v, l.event)
		return fires != facts.ByItself && fires != facts.AfterEnd && fires != facts.AfterListen
	}) {
		reportMissed(p, l, step{Expr: emitters[0].Expr}, wait.Parent())
	}
}

// losesEntries reports whether other code deletes from a set or a map, so that a loop over it meets only those that are left.
func losesEntries(p *Pass, list Node) bool {
	return list.Exists() && slices.ContainsFunc(p.Writers(p.Object(facts.At(list))), func(write step) bool {
		return write.Method() == "delete" && write.Func() != list.Func()
	})
}

// isFilledBefore reports whether only the code ahead of a loop changes a list.
func isFilledBefore(p *Pass, list, loop Node) bool {
	return !slices.ContainsFunc(p.Writers(p.Object(facts.At(list))), func(write step) bool {
		return write.Func() != loop.Func() || loop.Contains(write.Node) || !write.Before(loop)
	})
}
