package rules

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// The part of missed-event in which the code has already waited for the very event, in another way.

func checkSpent(p *Pass, l listening) {
	if l.event != "finish" && l.event != "end" && l.event != "listening" {
		return
	}
	host, subject := hostOf(p, l.at), facts.At(l.subject)
	if len(p.Awaits(host)) == 0 || p.FiresOf(p.Value(subject), l.event) == facts.Unstated || l.subject.Symbol().Reassigned() || checksState(p, l) {
		return
	}
	run := p.Run(p.Enter(host))
	for _, s := range run.Invocations(l.at) {
		for pause := range facts.Only(run.Before(s), facts.Pause, nil) {
			wait := pause.Node
			if wait.Kind() != syntax.Await {
				wait = wait.Parent()
			}
			if pause.Frame == run.Frame && wait.Before(l.at) && pause.Dominates(s) && outlastsEvent(p, wait, subject, l.event) &&
				!slices.ContainsFunc(run.After(pause), func(later step) bool { return later.Does == facts.Invoke && later.Method() == "listen" }) {
				reportMissed(p, l, step{}, pause.Node)
			}
		}
	}
}

// outlastsEvent reports whether an await, or a `for await`, is over only once an event has fired.
func outlastsEvent(p *Pass, wait Node, subject expr, event string) bool {
	is := func(n Node) bool { return p.Same(facts.At(n), subject) }
	if wait.Kind() == syntax.ForEach {
		return event == "end" && is(wait.Child(0)) && len(facts.Exits(wait)) == 0
	}
	switch c := p.Call(facts.At(wait.Child(0))); {
	case c.Promise && c.Title() == "stream.pipeline", c.Is("stream.promises.pipeline"):
		return event == "finish" && is(c.Last()) || event == "end" && is(c.Arg(0))
	case c.Promise && c.Title() == "stream.finished", c.Is("stream.promises.finished"):
		return is(c.Arg(0)) && !c.Arg(1).Exists()
	case c.Role == facts.Executor:
		resolves, _, _ := facts.Settlers(c.Node)
		if len(resolves) != 1 {
			return false
		}
		taker := resolves[0].PassedTo()
		return is(taker.Receiver()) && (taker.Method() == "end" && event == "finish" || taker.Method() == "listen" && event == "listening")
	}
	return false
}
