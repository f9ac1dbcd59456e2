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
			marks := []finding.Mark{site(exit.Node)}
			if needsLoopFirst(p, p.Call(facts.At(pending))) {
				marks = append(marks, mark(finding.Gap, pending)) // any other role would keep later rules off the write
			}
			p.Report(exit.Node, cutOff(pending, exitCodeInstead(exit)), marks...)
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
	if start := run.Last(evidence.Is(evidence.Left, finding.Gap).Before(exit)); start != nil && start.Step == exit.Step {
		return run.Saw("the process exited in the callback that began a transfer, before any of its data could move", evidence.Say(start.At, "begins the transfer"), exits)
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
