package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// The part of write-not-finished in which code goes on after a pipe or a pipeline has only begun to fill a file.

var (
	pipelineCalls = []string{"stream.pipeline", "stream.promises.pipeline"}
	transferCalls = append([]string{"*.pipe"}, pipelineCalls...)
)

// A transfer is a pipe or a pipeline into a file stream.
type transfer struct {
	head   expr   // the stream that it starts from
	source string // the type of that
	file   expr
}

func transferOf(p *Pass, c call) (t transfer, found bool) {
	if !c.Is(transferCalls...) {
		return t, false
	}
	args, source := c.Args(), c.With(c.Arg(0))
	i := slices.IndexFunc(args, func(arg Node) bool { return p.Value(c.With(arg)).Name == "WriteStream" })
	if i < 0 || isLog(p, p.Value(c.With(args[i]))) {
		return t, false
	}
	if c.Is("*.pipe") {
		source = c.Subject()
	}
	head := p.PipeSource(source)
	return transfer{head, p.Value(head).Name, c.With(args[i])}, true
}

// isLeftAlone reports whether a transfer is an upload, download or copy whose end nothing waits for.
func (t transfer) isLeftAlone(p *Pass) bool {
	return slices.Contains([]string{"Request", "ClientResponse", "ReadStream"}, t.source) && isUnattended(p, p.Value(t.file))
}

// readsWholeFile reports whether a call reads, measures or copies the file at its first argument.
func readsWholeFile(c call) bool {
	return c.File != facts.NoFile && slices.Contains([]string{"readFile", "stat", "copyFile"}, c.Verb())
}

// checkAfterTransfer finds a use of the file, or word that it is there. An asynchronous use is io-race's, unless
// the transfer is awaited in vain.
func checkAfterTransfer(p *Pass, start call) {
	for run, s := range p.Occurrences(start.Node) {
		t, found := transferOf(p, s.Call)
		if !found {
			continue
		}
		after := straightAfter(p, run, s)
		var early step
		inVain := fromAwaitOf(s, after)
		if i := slices.IndexFunc(after, func(later step) bool {
			isOwn := later.Call.Blocks || len(inVain) > 0 && inVain[0].Precedes(later)
			uses := streamsFile(p, later.Call) || isOwn && (readsWholeFile(later.Call) || movesUnopened(p, run, t, later))
			return uses && p.Changes(s.Call, later.With(later.Arg(0))) && !usesAnotherFile(p, run, p.Value(t.file), later) ||
				announcesTransfer(p, run, t, s, later)
		}); i >= 0 {
			early = after[i]
		} else if early = printedAfterAwait(p, t, inVain); !early.Exists() {
			continue
		}
		help := "await `pipeline` from `node:stream/promises` in place of `pipe`"
		if start.Is(pipelineCalls...) {
			help = "await `pipeline` from `node:stream/promises`, or go on in its callback"
		}
		reportGoesAhead(p, run, early, t.file, report{Related: related{note(start.Node, "this only starts the writing")}, Help: help})
		return
	}
}

func streamsFile(p *Pass, c call) bool { return c.Is("fs.createReadStream") || sendsFile(p, c) }

// movesUnopened reports whether a step is a rename for which a transfer's stream has had no time to open its file.
func movesUnopened(p *Pass, run *facts.Run, t transfer, s step) bool {
	return s.Call.File != facts.NoFile && s.Call.Verb() == "rename" && slices.ContainsFunc(run.Invocations(p.Value(t.file).Node), func(open step) bool {
		return open.Precedes(s) && slices.ContainsFunc(straightAfter(p, run, open), func(later step) bool { return later.Expr == s.Expr })
	})
}

// checkAfterRequest finds a read of a file straight after the request whose response is to be piped into it.
func checkAfterRequest(p *Pass, start call) {
	request := p.Call(facts.At(facts.GivenTo(start.Func())))
	if t, _ := transferOf(p, start); t.source != "ClientResponse" || request.Queue != facts.IO {
		return
	}
	for run, s := range p.Occurrences(request.Node) {
		transfer := p.Call(expr{Node: start.Node, Frame: p.CallBack(facts.Value{Expr: s.With(start.Func())}, s.Call)})
		t, found := transferOf(p, transfer)
		if !found {
			continue
		}
		after := straightAfter(p, run, s)
		i := slices.IndexFunc(after, func(later step) bool {
			return (streamsFile(p, later.Call) || readsWholeFile(later.Call)) && p.Changes(transfer, later.With(later.Arg(0)))
		})
		if i >= 0 && !allowsForAbsence(p, after[i], s) && !mayGetOldFile(p, run, after[i], s) &&
			!movesOn(p, run, p.Call(p.Value(t.file).Expr), run.Between(s, after[i])) {
			reportGoesAhead(p, run, after[i], t.file, report{
				Related: related{note(request.Node, "this only starts the download")},
				Help:    "go on after the file stream's 'finish', or await a promise that is resolved then",
			})
			return
		}
	}
}

// mayGetOldFile reports whether a read is behind a test of its own, or one of the file system that it shares with a request.
// The download may then only refresh what is there.
func mayGetOldFile(p *Pass, run *facts.Run, read, request step) bool {
	shared := p.Guards(request.Expr, run.Frame)
	return slices.ContainsFunc(p.Guards(read.Expr, run.Frame), func(guard facts.Guard) bool {
		test := guard.Plain()
		return !slices.Contains(shared, guard) || test.Holds && p.Call(test.Expr).File != facts.NoFile
	})
}

// fromAwaitOf gives the steps after a start from its own await on, or from that of a helper around it. It is empty if there is none.
func fromAwaitOf(start step, after []step) []step {
	i := slices.IndexFunc(after, func(s step) bool {
		return s.Does == facts.Pause && start.Frame.Within(s.Frame) && s.Contains(start.In(s.Frame))
	})
	if i < 0 {
		return nil
	}
	return after[i:]
}

// printedAfterAwait finds the line that is printed among the steps that begin where a transfer is awaited in vain.
func printedAfterAwait(p *Pass, t transfer, steps []step) step {
	if len(steps) == 0 || !t.isLeftAlone(p) {
		return step{}
	}
	if success := successIn(p, steps, p.Value(t.file)); success.Exists() && prints(success) && success.Frame == steps[0].Frame &&
		facts.AlwaysFollows(success.Node, steps[0].Node) {
		return success
	}
	return step{}
}

// checkOnChildClose finds a read of the file that a child's output is piped to, as soon as the child has closed its side.
func checkOnChildClose(p *Pass, pipe call) {
	t, found := transferOf(p, pipe)
	if !found || !strings.HasPrefix(t.source, "ChildProcess.") || !pipe.Is("*.pipe") || !isUnattended(p, p.Value(t.file)) {
		return
	}
	for _, wait := range p.Subscriptions(p.Flow(childOf(p, pipe.Subject())), "close") {
		for run, s := range p.Occurrences(wait.Node) {
			if slices.ContainsFunc(stepsOnExit(p, run, s), func(use step) bool {
				return readsWholeFile(use.Call) && p.Changes(pipe, use.With(use.Arg(0))) &&
					!slices.ContainsFunc(p.GuardsWithin(use.Expr, Node{}), leavesSuccess)
			}) {
				p.Report(wait.Node, report{
					Message: fmt.Sprintf("the file is read when the child closes, but %s may still be writing", emitter(t.file.Node)),
					Related: related{note(pipe.Node, "the data goes to the file here")},
					Why:     notFlushed,
					Help:    "wait for the file stream's 'finish' too, as with `pipeline`",
				}, site(wait.Node), other(t.file.Node))
			}
		}
	}
}

var answerMethods = []string{"end", "send", "json"}

// answersSuccess reports whether a step completes a response that says the work is done.
func answersSuccess(p *Pass, run *facts.Run, s step) bool {
	return s.Does == facts.Invoke && slices.Contains(answerMethods, s.Method()) &&
		strings.HasPrefix(p.Value(s.With(s.Callee())).Name, "Response.") && !claimsNoSuccess(p, run, s)
}

// announcesTransfer reports whether a step says that an upload, download or copy is done, while nothing waits for its file.
// A pipeline's callback does not help an upload that is always answered at once.
func announcesTransfer(p *Pass, run *facts.Run, t transfer, start, s step) bool {
	if s.Does != facts.Invoke {
		return false
	}
	follows := s.Frame == start.Frame && facts.AlwaysFollows(s.Node, start.Node)
	if t.source == "Request" && answersSuccess(p, run, s) {
		return t.isLeftAlone(p) || follows && start.Call.Is(pipelineCalls...) && facts.Consumer(start.Node).Kind() == syntax.Statement
	}
	file := p.Value(t.file)
	givesOnly := func(result Node) bool { return !result.Exists() || p.SamePath(s.With(result), file.With(file.Arg(0))) }
	resolves := s.Call.Role == facts.Settle && p.Value(s.With(s.Callee())).Name == "Promise.<resolve>" && givesOnly(s.Arg(0))
	callsBack := follows && t.source != "Request" && isLastParameter(s.Callee()) &&
		(!s.Arg(0).Exists() || s.Arg(0).Kind() == syntax.Nullish && givesOnly(s.Arg(1))) && facts.IsLast(s.Node)
	return (resolves || callsBack) && t.isLeftAlone(p)
}

func isLastParameter(n Node) bool {
	return facts.Param(n).Exists() && !facts.Param(n).Next().Has(syntax.Target)
}
