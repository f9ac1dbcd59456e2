package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/trace"
)

var exitDropsWork = &Rule{
	ID:       "exit-drops-work",
	Summary:  "The process exits while writes are pending, or starts asynchronous work as it exits.",
	Severity: finding.Warning,
	Check:    checkExitDropsWork,
	Judge:    exitDropsWorkJudge,
}

func checkExitDropsWork(p *Pass) {
	lost := map[[2]Node]bool{} // a function's exits after one write are one fault
	for _, exit := range p.CallsTo("process.exit") {
		if pending := pendingAt(p, exit); pending.Exists() && !lost[[2]Node{pending, exit.Func()}] {
			lost[[2]Node{pending, exit.Func()}] = true
			p.Report(exit.Node, cutOff(pending, exitCodeInstead(exit)), site(exit.Node))
		}
	}
	checkHandedExits(p)
	for _, subscription := range p.CallsWhere(func(c call) bool { return c.Context == facts.Exit }) {
		for _, run := range p.Runs(subscription) {
			checkExitHandler(p, run)
		}
	}
}

func cutOff(pending Node, fix *finding.Fix) report {
	return report{
		Message: fmt.Sprintf("`process.exit` may cut off what %s has yet to write", callee(pending)),
		Related: related{note(pending, "this write may still be pending")},
		Why:     "writes to files are asynchronous, as are those to a full pipe, and `process.exit` does not wait for them",
		Help:    "set `process.exitCode` and let the process end by itself, or exit in the write's callback",
		Fix:     fix,
	}
}

// checkHandedExits finds `process.exit` itself as the callback, as in `main().then(process.exit)`.
func checkHandedExits(p *Pass) {
	for exit := range p.Unit.Accesses("exit") {
		if !exit.PassedTo().Exists() || p.Value(facts.At(exit)).Name != "process.exit" {
			continue
		}
		var pending Node
		switch taker := p.Call(facts.At(exit.PassedTo())); {
		case defersBriefly(taker):
			pending = pendingAfterDeferral(p, taker)
		case taker.Is("*.then", "*.finally") && taker.Arg(0) == exit:
			pending = leftPendingBy(p, taker)
		default:
			pending = pipeEndedBy(p, taker).Node
		}
		if pending.Exists() {
			p.Report(exit, cutOff(pending, nil), site(exit))
		}
	}
}

// pendingAfterDeferral finds a write that outlasts a tick, a microtask or an immediate.
func pendingAfterDeferral(p *Pass, deferral call) Node {
	write := pendingBefore(p, deferral.Node, false)
	if deferral.Is("timers.setImmediate") && !outlastsTurn(p, p.Call(facts.At(write))) {
		return Node{}
	}
	return write
}

// pendingBefore finds a write that a call's own turn of the event loop has started, or a forgotten one from shortly before.
// With laterTurn, the call only schedules what counts, so only a forgotten one does.
func pendingBefore(p *Pass, at Node, laterTurn bool) Node {
	for run, s := range p.Occurrences(at) {
		var pauses []step
		for _, earlier := range slices.Backward(run.Before(s)) {
			if earlier.Does == facts.Pause && earlier.Fork == s.Fork && earlier.Reaches(s) && p.Awaited(earlier.Expr).Kind != facts.Microtasks &&
				!hasWaitedInside(p, run, earlier) {
				if pauses = append(pauses, earlier); len(pauses) > maxOutlasted {
					break
				}
			}
			if earlier.Does == facts.Invoke && earlier.Reaches(s) &&
				(len(pauses) == 0 && !laterTurn || mayOutlast(p, run, earlier, pauses) && len(p.GuardsWithin(s.Expr, Node{})) == 0) &&
				isSlowWrite(p, run, earlier, s) && !isKeptApart(p, run, earlier, s) {
				return earlier.Node
			}
		}
	}
	return Node{}
}

// hasWaitedInside reports whether an await is of a helper that waits only for its own awaits, which the run lists too.
func hasWaitedInside(p *Pass, run *facts.Run, pause step) bool {
	helper := p.Call(pause.With(pause.Child(0)))
	return len(helper.Funcs) == 1 && p.GivesNothingToAwait(helper.Funcs[0].Node) &&
		slices.ContainsFunc(run.Inside(helper.Expr, facts.Pause), func(s step) bool { return s.Fork == pause.Fork })
}

func pendingAt(p *Pass, exit call) Node {
	if pending := pendingBefore(p, exit.Node, false); pending.Exists() {
		return pending
	}
	if pending := pendingAsCalledBack(p, exit.Node); pending.Exists() {
		return pending
	}
	pending := pendingAfterFirst(p, exit.Node)
	for _, link := range p.Links(exit.Func()) {
		if !pending.Exists() && link.Direct && p.IsExit(link.Node) {
			pending = pendingAsCalledBack(p, link.Node)
		}
	}
	return pending
}

// pendingAsCalledBack finds a write that is still pending when the callback that holds an exit gets to run.
func pendingAsCalledBack(p *Pass, exit Node) Node {
	comesAtOnce := func() bool { return !facts.Suspends(exit.Func()) && len(p.GuardsWithin(facts.At(exit), Node{})) == 0 }
	for _, link := range p.Links(exit.Func()) {
		if defersBriefly(link.Call) && comesAtOnce() {
			if write := pendingAfterDeferral(p, link.Call); write.Exists() {
				return write
			}
		}
		if pipe := pipeEndedBy(p, link.Call); pipe.Exists() && !needsFlush(p, link.Call, exit, pipe.With(pipe.Arg(0))) {
			return pipe.Node
		}
		if listensForEnd(p, link.Call) && comesAtOnce() {
			if write := writtenUntil(p, link); write.Exists() {
				return write
			}
		}
		if write := pendingAlongside(p, link, exit); write.Exists() {
			return write
		}
		if !link.Direct && isQuickIO(p, link.Call) && comesAtOnce() && !isEndedLater(p, link.Call) {
			if write := pendingBefore(p, link.Node, true); write.Exists() {
				return write
			}
		}
		if link.Is("*.then", "*.finally") && facts.Written(link.Arg(0)) == exit.Func() && !facts.Suspends(exit.Func()) {
			return leftPendingBy(p, link.Call)
		}
	}
	return Node{}
}

// isEndedLater reports whether a call listens to a stream that only other functions end.
func isEndedLater(p *Pass, listen call) bool {
	if !listen.Listens() {
		return false
	}
	ends := p.Flow(p.Value(listen.Subject()).Node).Calls("end", "close")
	return len(ends) > 0 && !slices.ContainsFunc(ends, func(end Node) bool { return slices.Contains(p.Hosts(end), listen.Func()) })
}

// outlastsTurn reports whether a write has to open its file or read its data first, and so outlasts a turn of the event loop.
func outlastsTurn(p *Pass, write call) bool {
	return write.File == facts.WritesFile && write.PutsText() || p.PipesToFile(write)
}

// isJustMade reports whether the code that uses a stream has made it, and has had no wait since.
func isJustMade(p *Pass, stream expr) bool {
	made := p.Value(stream).Node
	return made.Func() == stream.Func() && !slices.ContainsFunc(p.AwaitsAfter(made), func(await Node) bool { return await.Before(stream.Node) })
}

// isKeptApart reports whether conditions keep an exit from coming while a write is pending.
func isKeptApart(p *Pass, run *facts.Run, write, exit step) bool {
	return exitsAtOnce(p, write, exit) || isFlaggedOff(p, run, write, exit) || isCounted(p, run, write, exit) ||
		waitsForEnd(p, run, write, exit) || asksIfFlushed(p, write, exit)
}

// isCounted reports whether an exit depends on state that changes both as a write starts and in its callback.
func isCounted(p *Pass, run *facts.Run, write, exit step) bool {
	for _, raise := range run.Inside(write.With(write.Parent().Parent()), facts.Write) {
		isSame := func(s step) bool { return s.Place.Overlaps(raise.Place) }
		isUndone := slices.ContainsFunc(p.Runs(write.Call), func(done *facts.Run) bool {
			return slices.ContainsFunc(done.Steps, func(s step) bool { return s.Does == facts.Write && isSame(s) })
		})
		if isUndone && slices.ContainsFunc(p.Tested(run, exit), isSame) {
			return true
		}
	}
	return false
}

// exitsAtOnce reports whether the block of a write, or of a call that leads to it, goes on to an exit of its own, ahead of another.
func exitsAtOnce(p *Pass, write, later step) bool {
	meet := facts.Meet(write.Expr, later.Expr)
	for at := write.Expr; ; at = at.Caller() {
		block := at.Parent().Parent()
		if at.Frame == meet {
			return !block.Contains(later.In(meet)) && p.EndsInExit(block)
		}
		if p.EndsInExit(block) {
			return true
		}
	}
}

// isFlaggedOff reports whether the branch of a write raises a flag that has to be down for the exit.
func isFlaggedOff(p *Pass, run *facts.Run, write, exit step) bool {
	block := write.Parent().Parent()
	return slices.ContainsFunc(run.Inside(write.With(block), facts.Write), func(s step) bool {
		raised, _ := p.Truth(s.With(s.Last()))
		return raised && s.Parent().Parent() == block && slices.ContainsFunc(p.Guards(exit.Expr, run.Frame), func(guard facts.Guard) bool {
			return s.Place.Overlaps(p.Place(guard.With(guard.Absent())))
		})
	})
}

// leftPendingBy finds a write that the work before a `then` starts after its last wait, or forgets, as `main` may in
// `main().then(() => process.exit())`.
func leftPendingBy(p *Pass, then call) Node {
	run := workBefore(p, then)
	var pending step
	var pauses []step
	for _, s := range run.Steps {
		switch user := facts.Consumer(s.Node); {
		case s.Does == facts.Pause && s.Fork != nil && s.Fork.Call.Method() == "forEach" && s.Fork.Call.Parent().Kind() == syntax.Statement:
		case s.Does == facts.Pause && p.Awaited(s.Expr).Kind != facts.Microtasks:
			pauses = append(pauses, s)
		case s.Does != facts.Invoke:
		case (user.Kind() == syntax.Return || s.Frame == nil) && len(s.Call.Funcs) == 0 && p.Wait(s.Expr).Kind != facts.Microtasks:
			return Node{} // the promise may well wait for the writes
		case isSlowWrite(p, run, s, step{Expr: then.Expr}):
			pending, pauses = s, nil
		}
	}
	if !pending.Exists() || len(pauses) == 0 {
		return pending.Node
	}
	pauses = slices.DeleteFunc(pauses, func(pause step) bool { return hasWaitedInside(p, run, pause) })
	if !mayOutlast(p, run, pending, pauses) {
		return Node{}
	}
	return pending.Node
}

// workBefore is the run of the expression that a `then` is called on, or of an earlier `then`'s callback that returns nothing.
func workBefore(p *Pass, then call) *facts.Run {
	before := p.Call(then.Subject())
	if callback := before.With(before.Arg(0)); before.Is("*.then") && callback.Kind() == syntax.Function && len(slices.Collect(callback.Returns())) == 0 {
		return p.Run(p.CallBack(p.Value(callback), before))
	}
	return p.RunPart(then.Subject())
}

var openFileWrites = []string{
	"WriteStream.write", "WriteStream.end", "fs.write", "fs.writev",
	"fs.promises.open().write", "fs.promises.open().writeFile", "fs.promises.open().appendFile",
}

func isSlowWrite(p *Pass, run *facts.Run, s, exit step) bool {
	if s.Call.Role != facts.Output {
		_, access := p.FileOf(s.Call)
		writes := s.Call.Is(openFileWrites...) || p.PipesToFile(s.Call) || fileFedBy(p, s.Call).Exists() ||
			logsToFile(p, s.Call) || sendsBulk(p, s.Call) || startsSending(p, s.Call) ||
			s.Call.Queue == facts.IO && (access == facts.WritesFile || s.Call.Creates)
		return writes && !isLastTried(run, s, exit)
	}
	if slices.ContainsFunc(p.MethodCalls("setBlocking"), func(c Node) bool { return c.Arg(0).Number() != 0 }) {
		return false
	}
	meet := facts.Meet(s.Expr, exit.Expr)
	// Output that a helper prints on some other condition is usually on a path of its own.
	isAside := s.Frame != exit.Frame && slices.ContainsFunc(p.Guards(s.Expr, meet), func(guard facts.Guard) bool {
		return (!guard.Inexact || guard.Kind() == syntax.Block) && guard.Frame != meet
	})
	isMessage := s.Call.Is("console.error", "console.warn") && (s.Frame != meet || s.Loop().Exists() || s.Arg(0).Method() != "join" || s.Arg(1).Exists())
	if isAside || facts.Handles(exit.In(meet), s.In(meet)) || isMessage ||
		s.Method() == "write" && (s.Arg(1).Exists() || facts.Decides(s.Node)) {
		return false
	}
	// A logger deep down loops over the lines of one message.
	isDirect := s.Frame.Depth()-meet.Depth() <= 2 && (s.Frame == meet || !s.In(meet).Arg(0).Is(syntax.String, syntax.Template))
	inLoop := isDirect && slices.ContainsFunc(run.Repeaters(s), func(loop expr) bool {
		holdsExit := exit.Frame.Within(loop.Frame) && loop.Contains(exit.In(loop.Frame))
		return !holdsExit && !isWrittenOut(p, loop) && !isLastRound(loop, s.In(loop.Frame))
	})
	return inLoop || slices.ContainsFunc(s.Args(), func(arg Node) bool { return p.IsBulk(s.With(arg)) })
}

// logsToFile recognises a method of a `new Console(…)` that prints to a file stream.
func logsToFile(p *Pass, c call) bool {
	isError := c.Method() == "error" || c.Method() == "warn"
	if !isError && c.Method() != "log" && c.Method() != "info" {
		return false
	}
	console := p.Value(c.Subject())
	if console.Name != "console.Console()" {
		return false
	}
	stdout, stderr := console.With(console.Arg(0)), console.With(console.Arg(1))
	if options := stdout; options.Kind() == syntax.Object {
		stdout, _ = p.Option(options, "stdout")
		stderr, _ = p.Option(options, "stderr")
	}
	if isError && stderr.Exists() {
		stdout = stderr
	}
	return p.Value(stdout).Name == "WriteStream"
}

// startsSending recognises an HTTP request with a body, a datagram, or data for a socket that has yet to connect, that
// nothing waits for. None leaves in the same tick.
func startsSending(p *Pass, c call) bool {
	if facts.Consumer(c.Node).Kind() != syntax.Statement {
		return false
	}
	switch p.Value(c.With(c.Callee())).Name {
	case "fetch":
		body, _ := p.Option(c.With(c.Arg(1)), "body")
		return body.Exists()
	case "ClientRequest.write", "ClientRequest.end", "dgram.createSocket().send":
		return c.Arg(0).Exists() && c.Arg(0).Kind() != syntax.Function
	case "ClientSocket.write", "ClientSocket.end":
		return c.Arg(0).Exists() && c.Arg(0).Kind() != syntax.Function && isJustMade(p, c.Subject())
	}
	return false
}

// sendsBulk recognises a `process.send` of a list that grows, or of an object that holds one. Short messages leave at once.
func sendsBulk(p *Pass, c call) bool {
	if c.Method() != "send" || c.Arg(1).Exists() || p.Value(c.Subject()).Name != "process" {
		return false
	}
	message := c.With(c.Arg(0))
	grows := func(n Node) bool {
		return p.IsCollection(message.With(n)) && slices.ContainsFunc(p.Writers(p.Object(message.With(n))), func(write step) bool {
			return write.Change == facts.Append && write.Loop().Exists() && !isWrittenOut(p, write.With(write.Loop()))
		})
	}
	return grows(message.Node) || message.Kind() == syntax.Object &&
		slices.ContainsFunc(slices.Collect(message.Own(syntax.Property)), func(property Node) bool { return grows(property.Child(0)) })
}

// isLastRound reports whether the block that holds a call ends by leaving a loop, and by no `continue` before that.
func isLastRound(loop expr, n Node) bool {
	block := n.Parent().Parent()
	return block.Kind() != syntax.If && n.Loop() == loop.Node && slices.Contains(facts.Exits(loop.Node), block.Last()) &&
		len(slices.Collect(block.Own(syntax.Continue))) == 0
}

// isLastTried reports whether an exit is in the catch clause of a `try` that calls nothing after a write.
func isLastTried(run *facts.Run, write, exit step) bool {
	return write.Frame == exit.Frame && facts.Handles(exit.Node, write.Node) && !slices.ContainsFunc(run.After(write), func(s step) bool {
		return (s.Does == facts.Invoke || s.Does == facts.Pause) && facts.Handles(exit.Node, s.In(exit.Frame))
	})
}

// isWrittenOut reports whether a loop's subject is a list or table in the source that nothing adds to, such as a help text.
func isWrittenOut(p *Pass, loop expr) bool {
	subject := loop.With(loop.Receiver())
	if loop.Kind() == syntax.ForEach {
		subject.Node = loop.Child(0)
	}
	if p.Call(subject).Is("Object.entries", "Object.keys", "Object.values") {
		subject.Node = subject.Arg(0)
	}
	literal := facts.Original(subject)
	return literal.Is(syntax.Array, syntax.Object) && literal.Child(0).Exists() &&
		len(slices.Collect(literal.Own(syntax.Spread, syntax.Call))) == 0 && len(p.Writers(p.Object(subject))) == 0
}

// exitCodeInstead applies only where nothing follows the call, which would otherwise get to run.
func exitCodeInstead(exit call) *finding.Fix {
	if statement := exit.Parent(); statement != exit.Func().Body().Last() ||
		statement.Kind() != syntax.Statement || !exit.Arg(0).Exists() || exit.Method() == "" {
		return nil
	}
	status := copied(exit.Arg(0))
	if exit.Arg(0).Span().Start < exit.Span().Start { // it is computed by the statement before, and given here by name
		status = strings.Trim(exit.Source()[len(exit.Callee().Source()):], "(,) \t\r\n")
	}
	return unsafeFix("Set process.exitCode", replace(exit.Node, exit.Receiver().Source()+".exitCode = "+status))
}

func checkExitHandler(p *Pass, run *facts.Run) {
	for _, s := range run.Steps {
		isAsync := s.Call.Queue >= facts.Timer && s.Call.Queue <= facts.IO
		if !isAsync || s.Call.Role == facts.Spawn || s.Call.Is("Server.close", "WriteStream.close") || isIncidental(p, run, s) {
			continue
		}
		at := s.In(run.Frame)
		p.Report(at, report{
			Message: fmt.Sprintf("%s may never finish: the event loop does not run again after an 'exit' handler", callee(at)),
			Why:     "the process ends as soon as its 'exit' listeners return, dropping any timers and I/O that they started",
			Help:    "use a synchronous call here, or do the work earlier, on 'beforeExit' or a signal",
		}, site(at))
	}
}

// isIncidental reports whether a helper starts some work only on a condition, and that work is a timer or
// lies too deep to be what the handler is for.
func isIncidental(p *Pass, run *facts.Run, s step) bool {
	depth := s.Frame.Depth() - run.Frame.Depth()
	return (depth > 2 || depth > 1 && s.Call.Queue != facts.IO) && slices.ContainsFunc(p.Guards(s.Expr, run.Frame), func(guard facts.Guard) bool {
		return guard.Frame != run.Frame
	})
}

// The fault is work that the process ends without doing: bytes or writes pending at the site's
// exit call, or a task that the site starts while the process is exiting.
var exitDropsWorkJudge = &evidence.Judge{
	Setups: []evidence.Setup{{Executions: 8, Signals: true}},
	See: func(run *evidence.Run) *evidence.Sighting {
		if run.Order.End != trace.Exit {
			return nil
		}
		if exit := run.First(evidence.Is(evidence.Exited, finding.Site)); exit != nil {
			return lostAtExit(run, exit)
		}
		for task := range run.Each(evidence.Is(evidence.Scheduled, finding.Site)) {
			isLeft := slices.ContainsFunc(run.Waiting, func(w *evidence.Waiter) bool { return w.API == task.Name })
			isExiting := task.Phase == "exit" || run.First(evidence.Is(evidence.Exited).Before(task)) != nil
			if isExiting && isLeft && run.Never(evidence.Is(evidence.Ran).Of(task.Subject)) {
				return run.Saw(fmt.Sprintf("%s was started while the process was exiting, which did not wait for it", task.Name),
					evidence.Say(task.At, "starts %s in the 'exit' handler", task.Name), evidence.Say(finding.Span{}, "the process ends"))
			}
		}
		return nil
	},
}

var writingAPI = regexp.MustCompile(`(?i)write|append|rename|copy|stub`)

func lostAtExit(run *evidence.Run, exit *evidence.Event) *evidence.Sighting {
	exits := evidence.Say(exit.At, "the process exits")
	if exit.Count > 0 {
		return run.Saw(fmt.Sprintf("the process exited with %d bytes not yet written to a file", exit.Count), exits)
	}
	for _, waiter := range run.Waiting {
		if waiter.Queue != "" && writingAPI.MatchString(waiter.API) {
			return run.Saw(fmt.Sprintf("the process exited before %s had completed", waiter.API), evidence.Say(waiter.At, "starts %s", waiter.API), exits)
		}
	}
	const pipeBytes = 64 << 10
	printed := 0
	for output := range run.Each(evidence.Is(evidence.Printed).And(func(e *evidence.Event) bool { return e.Task == exit.Task })) {
		printed += output.Count
	}
	if printed <= pipeBytes {
		return nil
	}
	seen := run.Saw(fmt.Sprintf("the process printed %d bytes, more than a pipe holds, and exited without waiting for the rest to be taken", printed), exits)
	seen.Assumptions = []string{"the output goes to a pipe whose reader is slower than the program"}
	return seen
}
