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

var writeNotFinished = &Rule{
	ID:       "write-not-finished",
	Summary:  "Success is reported before a file stream has flushed.",
	Severity: finding.Warning,
	Check:    checkWriteNotFinished,
	Judge:    writeNotFinishedJudge,
}

const notFlushed = "a file stream writes in the background, and has everything on disk only at 'finish'"

func checkWriteNotFinished(p *Pass) {
	for _, end := range p.CallsTo("WriteStream.end", "WriteStream.close") {
		checkAfterEnd(p, end, call{})
		checkResolvedByFirst(p, end)
	}
	if slices.ContainsFunc(p.CallsTo("*.pipe"), p.PipesToFile) {
		for _, n := range p.MethodCalls("end") {
			end := p.Call(facts.At(n))
			if pipe := fileFedBy(p, end); pipe.Exists() {
				checkAfterEnd(p, end, pipe)
			}
		}
	}
	for _, start := range p.CallsWhere(func(c call) bool { return c.Is(pipelineCalls...) || p.PipesToFile(c) }) {
		checkAfterTransfer(p, start)
		checkAfterRequest(p, start)
		checkOnChildClose(p, start)
		checkResolvedByFirst(p, start)
	}
	for _, c := range p.CallsWhere(func(c call) bool {
		return c.Listens() || c.Is(finishedCalls...)
	}) {
		if pipe := pipeEndedBy(p, c); pipe.Exists() && !staysOpen(p, c, pipe) {
			checkOnEnd(p, c, pipe)
		} else if awaitsFlush(p, c) {
			checkResolvedByFirst(p, c)
		}
	}
}

// checkAfterEnd looks at what follows the end of a file stream, or of a stream that a pipe leads into one.
func checkAfterEnd(p *Pass, end, pipe call) {
	given, _ := facts.GivenThrough(end.Func())
	if on := p.Call(facts.At(given)); on.Subscribes() &&
		(p.Event(on) == "finish" && p.Same(on.Subject(), end.Subject()) || p.Event(on) == "error") {
		return
	}
	if p.Call(facts.At(end.PassedTo())).Is(finishedCalls...) {
		return
	}
	for run, s := range p.Occurrences(end.Node) {
		if hasFinished(p, run, s) {
			continue
		}
		file := s.Call.Subject()
		if pipe.Exists() {
			file = pipe.With(pipe.Arg(0))
		}
		stream := p.Value(file)
		if pipeEndsHere(p, end) || len(p.Funcs(s.With(s.Last()))) > 0 && s.Arg(0).Exists() {
			return
		}
		after := straightAfter(p, run, s)
		if putOff := brieflyPutOff(p, after); len(putOff) > 0 && !isWatched(p, stream) {
			after = append(after, putOff...)
		}
		success := successIn(p, after, stream)
		if !success.Exists() && !pipe.Exists() && s.Fork == nil && isUnattended(p, stream) && !isLog(p, stream) {
			if use, _ := firstUseOfFile(p, run, s, s); use.Exists() && needsStreamLater(p, run, s, use) {
				success = use
			}
		}
		if success.Exists() && !claimsNoSuccess(p, run, success) && !notesRotation(p, s, after, success) &&
			!asksIfFlushed(p, s, success) && !usesAnotherFile(p, run, stream, success) {
			reportGoesAhead(p, run, success, file, report{
				Related: related{note(end.Node, "this only asks the stream to finish")},
				Help:    "go on in the callback of `end`, on 'finish', or after `finished` from `node:stream/promises`",
			})
			return
		}
	}
}

// notesRotation reports whether a line is printed after a new stream has taken the place of the ended one, and so tells of that.
func notesRotation(p *Pass, end step, after []step, line step) bool {
	return prints(line) && slices.ContainsFunc(after, func(s step) bool {
		return s.Does == facts.Write && s.Precedes(line) && s.Child(0).Alike(end.Receiver()) && p.Call(s.With(s.Last())).Is("fs.createWriteStream")
	})
}

// usesAnotherFile reports whether the path of a stream has been changed by the time that a step uses it.
func usesAnotherFile(p *Pass, run *facts.Run, stream facts.Value, use step) bool {
	if use.Call.File == facts.NoFile {
		return false
	}
	opens := run.Invocations(stream.Node)
	if len(opens) == 0 {
		return false
	}
	if opens[0].Expr == use.Expr { // an earlier invocation has opened the stream
		return isNamedAfresh(p, run, use)
	}
	return !slices.ContainsFunc(opens, func(open step) bool { return !movesOn(p, run, open.Call, run.Between(open, use)) })
}

// isNamedAfresh reports whether each invocation may open another file: the path comes from a parameter, or from
// state that has just changed.
func isNamedAfresh(p *Pass, run *facts.Run, open step) bool {
	return movesOn(p, run, open.Call, run.Before(open)) ||
		slices.ContainsFunc(run.Sources(open.With(open.Arg(0))), func(part step) bool { return facts.Param(part.Place.Root).Exists() })
}

func reportGoesAhead(p *Pass, run *facts.Run, early step, stream expr, found report) {
	found.Message = fmt.Sprintf("%s goes ahead before %s has finished writing its file", callee(early.Node), emitter(stream.Node))
	found.Why = notFlushed
	at := p.Here(run, early)
	p.Report(at, found, site(at), mark(finding.Read, at), other(stream.Node))
}

// maxCallsAhead is how many calls of a function still count as straight after one. Those inside its helpers are not counted.
const maxCallsAhead = 40

// straightAfter lists the steps that follow one before the event loop can run.
func straightAfter(p *Pass, run *facts.Run, s step) []step {
	var after []step
	calls := 0
	for _, later := range run.After(s) {
		if later.Does == facts.Invoke && later.Frame == run.Frame {
			calls++
		}
		if calls > maxCallsAhead || later.Does == facts.Pause && later.Fork == s.Fork && p.WaitsAfter(s, later) {
			break
		}
		if later.Fork == s.Fork && s.Reaches(later) {
			after = append(after, later)
		}
	}
	return after
}

// pipeEndsHere reports whether a call is in the 'end' listener of a pipe's source, which is reported itself.
func pipeEndsHere(p *Pass, c call) bool {
	return slices.ContainsFunc(p.Links(c.Func()), func(link facts.Link) bool { return pipeEndedBy(p, link.Call).Exists() })
}

// pipeEndedBy finds the pipe into a file whose reading side a call waits for.
func pipeEndedBy(p *Pass, wait call) call {
	source := wait.Subject()
	if wait.Is(finishedCalls...) {
		source = wait.With(wait.Arg(0))
	} else if !wait.Subscribes() && wait.Role != facts.AwaitEvent || !saysAllIsRead(p, wait) {
		return call{}
	}
	return p.FileBehind(source)
}

// saysAllIsRead reports whether an event is one that a pipe's source has when it is through.
func saysAllIsRead(p *Pass, wait call) bool {
	event := p.Event(wait)
	return event == "end" || (event == "finish" || event == "close") && isTransform(p, wait.Subject()) ||
		event == "close" && p.Value(wait.Subject()).Name == "ReadStream"
}

// isTransform reports whether a stream that is written to and read from passes its data on, unlike a socket.
func isTransform(p *Pass, stream expr) bool {
	return facts.Original(stream).Is(syntax.Call, syntax.New) && !strings.HasSuffix(p.Value(stream).Name, "Socket")
}

// fileFedBy finds the pipe that takes what a call writes to a transform into a file.
func fileFedBy(p *Pass, write call) call {
	if write.Method() != "write" && write.Method() != "end" || !isTransform(p, write.Subject()) {
		return call{}
	}
	return p.FileBehind(write.Subject())
}

// staysOpen reports whether a pipe leaves its file open for more, and a listener on its source does not end it either.
func staysOpen(p *Pass, wait, pipe call) bool {
	option, _ := p.Option(pipe.With(pipe.Arg(1)), "end")
	ends, known := p.Truth(option)
	return known && !ends && !slices.ContainsFunc(p.Runs(wait), func(run *facts.Run) bool {
		return slices.ContainsFunc(run.Steps, func(s step) bool { return s.Call.Is("WriteStream.end", "WriteStream.close") })
	})
}

// claimsNoSuccess reports whether a response has been given the status of a failure, or 202 for work that is still going on.
func claimsNoSuccess(p *Pass, run *facts.Run, response step) bool {
	return setsNoSuccess(p, response) || slices.ContainsFunc(run.Before(response), func(s step) bool {
		return s.Frame == response.Frame && s.Is(syntax.Assign, syntax.Call) && facts.Dominates(s.Node, response.Node) && setsNoSuccess(p, s)
	})
}

func setsNoSuccess(p *Pass, s step) bool {
	status := s.Arg(0)
	if s.Kind() == syntax.Assign && s.Child(0).Name() == "statusCode" {
		status = s.Child(1)
	} else if !slices.Contains([]string{"writeHead", "status", "sendStatus"}, s.Method()) {
		return false
	}
	code, _ := p.Number(s.With(status))
	return code >= 400 || code == 202
}

func checkOnEnd(p *Pass, wait, pipe call) {
	stream := p.Value(pipe.With(pipe.Arg(0)))
	reports := wait.Promise && isLastWait(p, wait.Node) && !isWatched(p, stream) && !givesCallback(p, p.Flow(stream.Node).Calls("end", "close"))
	for _, callback := range wait.Callbacks() {
		reports = reports || isSuccessCallback(p, callback) && !isAwaitedApart(p, stream, callback)
	}
	for _, run := range runsOnEvent(p, wait) {
		reports = reports || successIn(p, facts.Promptly(run.Steps), stream).Exists()
	}
	if !reports {
		return
	}
	found := report{
		Message: fmt.Sprintf("this reports success when the reading side ends, but %s may still be writing", emitter(pipe.Arg(0))),
		Related: related{note(pipe.Node, "the data goes to the file here")},
		Why:     notFlushed,
		Help:    "listen for 'finish' on the file stream, or use `pipeline`",
	}
	if file := pipe.Arg(0); wait.Subscribes() && wait.Parent().Kind() == syntax.Statement && wait.Receiver().Kind() == syntax.Ident &&
		file.Kind() == syntax.Ident && pipe.Func() == wait.Func() && file.Symbol().Decl().Before(wait.Node) {
		found.Fix = renameEvent("Listen for 'finish' on "+file.Name(), wait.Arg(0), "finish", replace(wait.Receiver(), file.Name()))
	}
	p.Report(wait.Node, found, site(wait.Node), other(pipe.Arg(0)))
}

// isLastWait reports whether a promise is awaited or returned: at once, through a variable, or in a race.
func isLastWait(p *Pass, promise Node) bool {
	uses := []Node{promise}
	if promise.Parent().Kind() == syntax.Declarator {
		uses = slices.Collect(promise.Parent().Child(0).Symbol().Reads())
	}
	for _, contest := range p.Contests(promise) {
		uses = append(uses, contest.Node)
	}
	return slices.ContainsFunc(uses, func(use Node) bool { return facts.Consumer(use).Is(syntax.Await, syntax.Return) })
}

var removals = []string{"fs.unlink", "fs.rm", "fs.unlinkSync", "fs.rmSync", "fs.promises.rm", "fs.promises.unlink"}

// successIn finds a step that tells someone the file is ready, or uses it. There is none where the
// file is discarded, or the process exits, which exit-drops-work reports.
func successIn(p *Pass, steps []step, stream facts.Value) step {
	if slices.ContainsFunc(steps, func(s step) bool {
		return s.Call.Is("process.exit") || s.Call.Is("fs.existsSync") && slices.ContainsFunc(steps, func(removal step) bool {
			return removal.Call.Is(removals...) && p.SamePath(removal.With(removal.Arg(0)), s.With(s.Arg(0)))
		})
	}) {
		return step{}
	}
	var printed step
	for _, s := range steps {
		if s.Does != facts.Invoke {
			continue
		}
		name, called, result := p.Value(s.With(s.Callee())).Name, s.With(s.Callee()), s.Arg(0)
		if defersBriefly(s.Call) {
			called, result = facts.Original(s.With(s.Arg(0))), s.Arg(1)
		}
		switch path, _ := p.FileOf(s.Call); {
		case s.Call.Role == facts.Settle && (p.Wait(s.With(s.Arg(0))).Kind == facts.EventLoop && !p.Call(s.With(s.Arg(0))).Is("WriteStream.end") ||
			s.Arg(0).Exists() && isAwaited(p, stream) || isAwaitedApart(p, stream, called)):
			// The promise goes on waiting, or gives some other result beside the one that waits for the file.
		case isMereYield(p, s, called) && isWatched(p, stream):
		case isSuccessCallback(p, called) && !p.IsError(s.With(result)) && (!isGivenToListener(p, called.Node) || !isWatched(p, stream)),
			strings.HasPrefix(name, "Response.") && s.Method() != "on":
			if !isAlternative(p, s, stream) {
				return s
			}
		case s.Call.File != facts.NoFile && s.Call.File != facts.NeedsFile && !s.Call.Is(removals...) && p.SamePath(path, stream.With(stream.Arg(0))):
			if !s.Call.Is("fs.writeFile", "fs.writeFileSync", "fs.promises.writeFile") || !isAlternative(p, s, stream) {
				return s
			}
		case (s.Call.Role == facts.Emit && p.Event(s.Call) != "error" || name == "process.send" || name == "worker_threads.parentPort.postMessage") &&
			!isWatched(p, stream) && !isLog(p, stream):
			return s
		case s.Call.Is("console.log", "console.info") && !printed.Exists() && !isWatched(p, stream) && !isLog(p, stream) && !p.IsDebugOutput(s):
			printed = s
		}
	}
	return printed
}

// isMereYield reports whether a promise is resolved only to let the loop turn, as `new Promise((go) => setImmediate(go))` is.
func isMereYield(p *Pass, s step, resolve expr) bool {
	promise := p.Value(resolve)
	return promise.Name == "Promise.<resolve>" && defersBriefly(s.Call) && s.Func() == facts.ExecutorOf(promise.Node) && facts.IsSoleWork(s.Node)
}

// defersBriefly reports whether a call puts a function off, but by too little to count as a wait for I/O.
func defersBriefly(c call) bool {
	return c.Is("process.nextTick", "queueMicrotask", "timers.setImmediate")
}

// brieflyPutOff lists what the functions that some steps defer briefly are sure to do.
func brieflyPutOff(p *Pass, steps []step) (putOff []step) {
	for _, s := range steps {
		if !defersBriefly(s.Call) || s.Arg(0).Kind() != syntax.Function {
			continue
		}
		for _, run := range p.Runs(s.Call) {
			for _, later := range facts.Promptly(run.Steps) {
				if later.Does == facts.Invoke && len(p.Guards(later.Expr, run.Frame)) == 0 {
					putOff = append(putOff, later)
				}
			}
		}
	}
	return putOff
}

// isAlternative reports whether a step is for a special case, such as empty input, while other code waits for the stream.
func isAlternative(p *Pass, s step, stream facts.Value) bool {
	return isWatched(p, stream) && len(p.GuardsWithin(s.Site(), Node{})) > 0
}

// isSuccessCallback reports whether an expression is a promise's resolve, or a function's callback.
func isSuccessCallback(p *Pass, e expr) bool {
	name := p.Value(e).Name
	return name == "Promise.<resolve>" || name != "Promise.<reject>" && facts.Param(e.Node).Exists()
}

// isGivenToListener reports whether a callback comes with an event, and so only tells the emitter to go on.
func isGivenToListener(p *Pass, callback Node) bool {
	return p.Call(facts.At(facts.GivenTo(facts.Param(callback).Func()))).Subscribes()
}

// isLog reports whether a stream appends, so that a message after its end is not about its file.
func isLog(p *Pass, stream facts.Value) bool {
	flags, _ := p.Option(stream.With(stream.Arg(1)), "flags")
	return strings.HasPrefix(p.Text(flags), "a")
}

// The fault is the report being made while its own file stream has bytes to write.
var writeNotFinishedJudge = &evidence.Judge{
	Setups: []evidence.Setup{{Executions: 32}, {Again: true}, {Outlive: true}}, // a file that is not there yet makes a read throw
	See: func(run *evidence.Run) *evidence.Sighting {
		goesAhead := run.First(evidence.Is(evidence.Reached, finding.Read)) != nil // whatever it subscribes to, as a read stream does
		for site := range run.Each(evidence.Is(evidence.Reached, finding.Site)) {
			report, stream := site, streamOf(run, site)
			if !goesAhead && run.First(evidence.Is(evidence.Subscribed).In(site.Hit)) != nil {
				report = run.First(evidence.Is(evidence.Heard).In(site.Hit))
			}
			if report == nil || stream == nil {
				continue
			}
			if held := run.First(evidence.Is(evidence.Unflushed).In(site.Hit).Of(stream.Subject).After(report)); held != nil {
				return run.Saw(fmt.Sprintf("success was reported with %d bytes not yet written to the file", held.Count),
					evidence.Say(site.At, "reports success, with %d bytes still in the stream's buffer", held.Count))
			}
			// The bytes may still be in a transform on their way to the file.
			if run.First(evidence.Is(evidence.Flushed).Of(stream.Subject).After(report)) != nil {
				return run.Saw("success was reported while the file was still being written",
					evidence.Say(site.At, "reports success"), evidence.Say(finding.Span{}, "more bytes reach the file"))
			}
		}
		return nil
	},
}

// streamOf finds the file stream that one pass through the site is about. Code names the two in the same order each time.
func streamOf(run *evidence.Run, site *evidence.Event) *evidence.Event {
	isStream := evidence.Is(evidence.Left, finding.Other)
	if run.First(isStream.Before(run.First(evidence.Is(evidence.Reached, finding.Site)))) == nil {
		return run.First(isStream.After(site))
	}
	return run.Last(isStream.Before(site))
}
