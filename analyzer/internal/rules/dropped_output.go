package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

// The part of missed-event in which a child's output is first read after a wait. When a child exits, Node
// throws away what nothing has begun to read.

func checkDroppedOutput(p *Pass, spawn call) {
	if len(p.AwaitsAfter(spawn.Node)) == 0 {
		return
	}
	child, flow := p.Child(spawn), p.Flow(spawn.Node)
	if flow.Escapes || child.IPC || child.Detached ||
		slices.ContainsFunc([]string{"stdio", "stdin", "kill"}, func(name string) bool { return len(flow.Reads(name)) > 0 }) {
		return // it may run until the program makes it end
	}
	ends, terse := p.Subscriptions(flow, "exit", "close"), isTerse(p, spawn)
	isFinite := len(ends) > 0 || terse
	if child.Stdout && (terse || !isLeftFull(p, flow, ends)) {
		checkFirstRead(p, spawn, usesOfStream(flow, "stdout"), ends, isFinite)
	}
	if child.Stderr {
		checkFirstRead(p, spawn, usesOfStream(flow, "stderr"), ends, isFinite)
	}
}

// checkFirstRead judges the uses of one stream, given the waits for the child's end and whether it is known to have one.
func checkFirstRead(p *Pass, spawn call, uses []Node, ends []call, isFinite bool) {
	var first, at Node
	for _, stream := range uses {
		isFinite = isFinite || readsToEnd(p, stream)
		here := reachedAt(p, spawn.Func(), stream)
		if !here.Exists() {
			return
		}
		if takesData(p, stream) && (!at.Exists() || here.Before(at)) {
			first, at = stream, here
		}
	}
	if !isFinite || !wantsData(p, first) {
		return
	}
	gap := gapBefore(p, spawn, first, at)
	if !gap.Exists() || slices.ContainsFunc(ends, func(end call) bool { return gap.Before(reachedAt(p, spawn.Func(), end.Node)) }) {
		return // a wait for the end that comes as late is reported itself
	}
	p.Report(first, report{
		Message: fmt.Sprintf("%s is read only after a wait, and its data is lost if the child has exited by then", emitter(first)),
		Related: related{note(spawn.Callee(), "the child starts here"), note(gap, "it can exit during this wait")},
		Why:     "when a child exits, Node throws away the output that nothing has begun to read",
		Help:    "start to read before the wait, and keep the promise or the data until it is needed",
	}, site(first), other(spawn.Node))
}

// usesOfStream lists the expressions that give one of a child's streams, or the reads of a variable that keeps it.
func usesOfStream(child *facts.Flow, name string) (uses []Node) {
	for _, read := range child.Reads(name) {
		switch {
		case read.Kind() == syntax.Property:
			uses = slices.AppendSeq(uses, read.Child(0).Symbol().Reads())
		case read.Parent().Kind() == syntax.Declarator && read.Parent().Child(0).Kind() == syntax.Ident:
			uses = slices.AppendSeq(uses, read.Parent().Child(0).Symbol().Reads())
		default:
			uses = append(uses, read)
		}
	}
	return uses
}

// reachedAt is where a function reaches n at once: n itself, a promise whose executor holds it, or the call of a helper that does.
func reachedAt(p *Pass, fn, n Node) Node {
	if n.Func() == fn {
		return n
	}
	if hostOf(p, n) == fn {
		return facts.GivenTo(n.Func())
	}
	if links := p.Links(hostOf(p, n)); len(links) == 1 && links[0].Direct && links[0].Node.Func() == fn {
		return links[0].Node
	}
	return Node{}
}

// takesData is false for a test of a stream, and for the calls that leave its data where it is.
func takesData(p *Pass, stream Node) bool {
	isPaused := stream.MethodCall().Method() == "pause" && stream.MethodCall().Parent().Kind() == syntax.Statement
	return mayRead(p, stream) && !isPaused && stream.Parent().Op() != "!" && stream.Parent().Test() != stream
}

// wantsData reports whether a use of a stream is for what it holds, unlike `resume` or a look at its state.
func wantsData(p *Pass, stream Node) bool {
	use := p.Call(facts.At(stream.MethodCall()))
	if use.Is("*.setEncoding") {
		return wantsData(p, use.Node)
	}
	if taker := p.Call(facts.At(stream.PassedTo())); taker.Exists() {
		return taker.Role != facts.Output && !taker.Listens() && !taker.Is(finishedCalls...)
	}
	return stream.Parent().Kind() == syntax.ForEach || stream.Parent().Kind() == syntax.Property && stream.Parent().Name() == "input" ||
		slices.Contains([]string{"pipe", "read", "toArray"}, use.Method()) || use.Subscribes() && p.Event(use) == "data"
}

// readsToEnd reports whether a use of a stream counts on its end, which shows that the child is no server.
func readsToEnd(p *Pass, stream Node) bool {
	reader, use := stream.PassedTo(), p.Call(facts.At(stream.MethodCall()))
	return stream.Parent().Kind() == syntax.ForEach || stream.MethodCall().Method() == "toArray" || p.Call(facts.At(reader)).Is(pipelineCalls...) ||
		isConsumer(p, facts.At(reader)) || use.Subscribes() && p.Event(use) == "end"
}

// isConsumer recognises a call of `text` or its kin, which read a stream to its end.
func isConsumer(p *Pass, c expr) bool {
	return strings.HasPrefix(p.Value(c.With(c.Callee())).Name, "stream/consumers.")
}

// gapBefore finds an await that lets a child end, on every way from its start to a place where its stream is read.
func gapBefore(p *Pass, spawn call, stream, at Node) Node {
	for _, await := range p.AwaitsAfter(spawn.Node) {
		if !facts.Dominates(await, at) || !facts.Dominates(spawn.Node, await) {
			continue
		}
		wait := p.Awaited(facts.At(await))
		if wait.Kind == facts.Microtasks {
			continue
		}
		if wait.Kind == facts.EventLoop {
			event, subject := p.Event(wait.On), p.Value(wait.On.Subject())
			if subject.Node == spawn.Node && subject.Name == "ChildProcess" && (event == "exit" || event == "close") {
				return await
			}
			if subject.Node == spawn.Node || event == "spawn" || defersBriefly(wait.On) || wait.On.Queue == facts.Immediate {
				continue
			}
		}
		if !drawsOn(await, facts.VariableOf(spawn.Node), maxDerivations) && !drawsOn(await, p.RootVariable(facts.At(stream)), maxDerivations) {
			return await
		}
	}
	return Node{}
}

// maxDerivations is how many variables are followed from an await back to a child.
const maxDerivations = 2

// drawsOn reports whether an expression uses a variable, itself or through others that are made from it.
func drawsOn(n Node, variable syntax.Symbol, depth int) bool {
	for ident := range n.All(syntax.Ident) {
		if ident.Symbol() == variable || depth > 0 && ident.Symbol().Decl().Func() == n.Func() && drawsOn(ident.Symbol().Init(), variable, depth-1) {
			return true
		}
	}
	return false
}

// sawDroppedOutput finds the site giving a stream whose data has been thrown away.
func sawDroppedOutput(run *evidence.Run) *evidence.Sighting {
	for late := range run.Each(evidence.Is(evidence.Left, finding.Site)) {
		if run.First(evidence.Is(evidence.OutputDropped).Of(late.Subject).Before(late)) != nil {
			return run.Saw("the child's output had been thrown away when the code began to read it",
				evidence.Say(finding.Span{}, "the child exits, and its unread output is dropped"), evidence.Say(late.At, "reads too late"))
		}
	}
	return nil
}
