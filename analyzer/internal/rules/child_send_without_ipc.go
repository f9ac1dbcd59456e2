package rules

import (
	"fmt"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

var childSendWithoutIPC = &Rule{
	ID:       "child-send-without-ipc",
	Summary:  "`send` is called on a child process that has no IPC channel.",
	Severity: finding.Error,
	Check:    checkChildSendWithoutIPC,
	Judge:    childSendWithoutIPCJudge,
}

func checkChildSendWithoutIPC(p *Pass) {
	for _, n := range p.MethodCalls("send") {
		if send := p.Call(facts.At(n)); send.Is("ChildProcess.send") {
			checkSend(p, send, p.Values(send.Subject()))
		} else if send.Opaque() {
			checkSend(p, send, p.Pooled(send.Subject()))
		}
	}
}

func checkSend(p *Pass, send call, children []facts.Value) {
	if send.Has(syntax.Optional) || len(children) == 0 || slices.ContainsFunc(children, func(v facts.Value) bool {
		child := p.Child(p.Call(v.Expr))
		return child.Role != facts.Spawn || !child.Known || child.IPC
	}) {
		return
	}
	if fn := send.Func(); facts.IsMethodNamed(fn, "send") && p.Links(fn)[0].Context == facts.Uncalled {
		return // a wrapper's unused method, there to fill an interface
	}
	spawn := children[0].Node
	if isGivenSend(p, send, spawn) {
		return
	}
	for _, guard := range p.GuardsWithin(send.Expr, Node{}) {
		if !guard.Inexact && asksForChannel(p.SpelledOut(guard).Node) {
			return
		}
	}
	p.Report(send.Node, report{
		Message: fmt.Sprintf("%s always throws: this child has no IPC channel", callee(send.Node)),
		Related: related{note(spawn.Callee(), "it is started here, without one")},
		Why:     "a child has a `send` method only if it was forked, or spawned with 'ipc' in its `stdio`",
		Help:    "start it with `fork`, or with `spawn` and an 'ipc' entry in `stdio`",
	}, site(send.Node), other(spawn))
}

// isGivenSend reports whether the program gives a child a `send` of its own.
func isGivenSend(p *Pass, send call, spawn Node) bool {
	return slices.ContainsFunc(p.Writers(p.Place(send.With(send.Callee()))), func(write step) bool { return accessed(write).Name() == "send" }) ||
		slices.ContainsFunc(p.Flow(spawn).Uses, func(use Node) bool {
			if member := use.Parent(); member.Kind() == syntax.Member {
				return member.Name() == "send" && member.Has(syntax.Target)
			}
			edit := facts.At(use.PassedTo())
			if edit.Arg(0) != use {
				return false
			}
			switch p.Value(edit.With(edit.Callee())).Name {
			case "Object.defineProperty":
				return p.Text(edit.With(edit.Arg(1))) == "send"
			case "Object.assign", "Object.defineProperties":
				given, known := p.Option(edit.With(edit.Arg(1)), "send")
				return given.Exists() || !known || edit.Arg(2).Exists()
			}
			return false
		})
}

// asksForChannel reports whether a test looks at a sign of an IPC channel, or at a variable that a pattern has filled with one.
func asksForChannel(test Node) bool {
	signs := []string{"send", "connected", "channel"}
	for ident := range test.Own(syntax.Ident) {
		if taken := ident.Symbol().Decl().Parent(); taken.Kind() == syntax.Property && slices.Contains(signs, taken.Name()) {
			return true
		}
	}
	return facts.NamesProperty(test, signs...)
}

// The fault is the site throwing because its child has no send method.
var childSendWithoutIPCJudge = &evidence.Judge{
	Setups: []evidence.Setup{{}, {Command: evidence.Daemon}},
	See: func(run *evidence.Run) *evidence.Sighting {
		for send := range run.Each(evidence.Is(evidence.NoChannel, finding.Site)) {
			child := run.First(evidence.Is(evidence.Spawned).Of(send.Subject))
			if child != nil && run.Never(evidence.Is(evidence.Left).In(send.Hit)) {
				return run.Saw("the child has no send method, so the call threw a TypeError",
					evidence.Say(child.At, "the child starts with no IPC channel"), evidence.Say(send.At, "send is undefined, and the call throws"))
			}
		}
		return nil
	},
}
