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

var ioRace = &Rule{
	ID:       "io-race",
	Summary:  "I/O operations can finish in either order, or after a timer that waits for them, and the order shows.",
	Severity: finding.Warning,
	Check:    checkIORace,
	Judge:    ioRaceJudge,
}

func checkIORace(p *Pass) {
	checkFilesInFlight(p)
	for _, starter := range p.Starters() {
		if starter.IO == 0 || starter.IsAlone() && !offsetsByOne(starter.Func) && !mayEndInCallback(starter.Func) {
			continue
		}
		run := p.Run(p.Enter(starter.Func))
		tasks, suspends := p.Tasks(run), facts.Suspends(starter.Func)
		for i, task := range tasks {
			if !isIO(p, task) {
				continue
			}
			checkLastIndex(p, run, task)
			checkFirstDone(p, run, task)
			if suspends {
				checkForgottenResult(p, run, task)
			}
			for _, rival := range p.Rivals(tasks, i) {
				checkPair(p, run, task, rival)
				checkSlowListener(p, run, task, rival)
			}
			if next, found := p.Resumption(run, task.Start); found {
				checkPair(p, run, task, next)
				checkSlowListener(p, run, task, next)
			}
		}
	}
	checkForgottenFiles(p)
}

func isIO(p *Pass, task facts.Task) bool {
	if task.On.Subscribes() {
		event := p.Event(task.On)
		source := task.On.Subject()
		if event == "data" || event == "end" {
			source = p.PipeSource(source)
		}
		emitters := p.Values(source)
		return event != "error" && len(emitters) > 0 && !slices.ContainsFunc(emitters, func(emitter facts.Value) bool {
			return p.FiresOf(emitter, strings.Replace(event, "data", "end", 1)) == facts.Unstated
		})
	}
	return task.Queue == facts.IO && !task.On.Is("Server.listen", "Server.close", "App.listen", "Koa.listen")
}

func checkPair(p *Pass, run *facts.Run, io, rival facts.Task) {
	first, second := placeIn(run, io), placeIn(run, rival)
	// A stored promise does not tell which invocation made it, or when.
	isStored := rival.On.Frame == nil && rival.Start.Does == facts.Pause
	if first == second || io.On.Expr == rival.On.Expr || isStored || !isNear(run, io) || !isNear(run, rival) ||
		!run.Together(io.Start, rival.Start) && !isAwaitedInVain(p, run, io, rival) || facts.Handles(second, first) {
		return
	}
	switch {
	case rival.On.Is(facts.Timeouts...):
		checkTimerWait(p, run, io, p.Without(rival, io))
	case isIO(p, rival) && first.Before(second) && !p.Reported(second) && !isOneSource(p, io.On, rival.On) &&
		!waitsItsTurn(p, run, io, rival) && !waitsForEnd(p, run, operationOf(run, io), operationOf(run, rival)):
		checkTwoOperations(p, run, p.Without(io, rival), p.Without(rival, io))
	}
}

// isAwaitedInVain reports whether no await between the starts of two operations lets the event loop run.
func isAwaitedInVain(p *Pass, run *facts.Run, first, second facts.Task) bool {
	next := operationOf(run, second)
	return operationOf(run, first).Call.Queue == facts.IO && first.Start.Does == facts.Invoke && next.Does == facts.Invoke &&
		first.Start.Reaches(next) && slices.ContainsFunc(straightAfter(p, run, first.Start), func(s step) bool { return s.Expr == next.Expr })
}

// maxTaskDepth is how many calls from a run an operation may start and still be that run's own doing.
const maxTaskDepth = 4

// isNear is false for a promise that some other run made, and for the inner workings of a deep helper.
func isNear(run *facts.Run, task facts.Task) bool {
	limit := maxTaskDepth
	if task.Queue == facts.Timer {
		limit /= 2 // a sleep helper and its promise
	}
	return task.On.Frame.Within(run.Frame) && task.On.Frame.Depth()-run.Frame.Depth() <= limit ||
		!task.On.Known() || task.On.Func() == run.Frame.Func
}

// placeIn is the call of the run's own function that starts a task's operation.
func placeIn(run *facts.Run, task facts.Task) Node {
	if task.On.Frame.Within(run.Frame) {
		return task.On.In(run.Frame)
	}
	return task.Start.In(run.Frame)
}

// isOneSource reports whether two operations are on one stream, child or request, whose events have an order.
func isOneSource(p *Pass, a, b call) bool {
	return isOneOrigin(p, a, b) ||
		slices.ContainsFunc([]call{a, b}, func(c call) bool { return c.Role == facts.Subscribe && (p.Event(c) == "data" || p.Event(c) == "line") })
}

// isOneOrigin reports whether two calls may be on parts of one object from Node.
func isOneOrigin(p *Pass, a, b call) bool {
	others := originsOf(p, b)
	return slices.ContainsFunc(originsOf(p, a), func(origin Node) bool {
		return slices.Contains(others, origin) && (a.Node != b.Node || p.Same(a.Subject(), b.Subject()) && origin != a.Node)
	})
}

// originsOf lists the calls that may have made the object of a call, or else that call itself.
func originsOf(p *Pass, c call) (origins []Node) {
	for _, object := range p.Values(c.Subject()) {
		if object.Kind == facts.External && object.Exists() {
			origins = append(origins, object.Node)
		}
	}
	if len(origins) == 0 {
		return []Node{c.Node}
	}
	return origins
}

func checkTwoOperations(p *Pass, run *facts.Run, first, second facts.Task) {
	at, earlier := placeIn(run, second), placeIn(run, first)
	found := report{
		Related: related{note(earlier, "the other operation starts here")},
		Why:     whyUnordered,
		Help:    "start the second when the first has finished, or collect both results and then combine them",
	}
	adds := strings.HasSuffix(first.On.Name, "appendFile") || continuesDescriptor(first.On)
	if first.On.Node == second.On.Node && adds && len(p.Claims(run, first.Start)) > 0 {
		return // the calls settle between them, before they wait, which of them get to add to the file
	}
	a, b := p.Eventually(first), p.Eventually(second)
	if vieForLock(p, first.On, second.On, a) {
		return
	}
	marks := []finding.Mark{site(second.On.Node), other(first.On.Node)}
	if path := sharedFile(p, first.On, second.On); path.Exists() && !areMadeToRace(p, first.On, second.On) && !movesOn(p, run, first.On, stepsBetween(run, first, second)) {
		found.Message = fmt.Sprintf("%s and %s may reach the file %s in either order", callee(earlier), callee(at), code(path))
		p.Report(at, found, marks...)
		return
	}
	if write := laterFileClash(p, run, a, b); write.Exists() {
		found.Message = fmt.Sprintf("the file %s may be written in either order: this operation races %s", code(write.Arg(0)), rival(earlier, at))
		p.Report(at, found, marks...)
		return
	}
	for _, sides := range [][2][]step{{a, b}, {b, a}} {
		if fill, end := streamClash(p, run, sides[0], sides[1]); fill.Exists() {
			found.Message = fmt.Sprintf("%s may come before %s: this operation races %s", callee(end.Node), callee(fill.Node), rival(earlier, at))
			p.Report(at, found, marks...)
			return
		}
	}
	endsAtOnce := !slices.ContainsFunc(a, func(s step) bool { return s.Does == facts.Pause || s.Call.Known() && s.Call.Queue != facts.Sync })
	if endsAtOnce && p.AreTwins(first.On, second.On) {
		return
	}
	for _, conflict := range facts.Conflicts(a, b) {
		if isDeliberate(p, run, conflict.A, a, b) || isDeliberate(p, run, conflict.B, a, b) ||
			supersedes(p, run, first, second, conflict.A) || loadsTwice(p, run, first, second, conflict) ||
			p.IsOrderless(conflict) || p.Recomputes(conflict, a, b) || p.Claimed(conflict.A.Node) || p.Claimed(conflict.B.Node) {
			continue
		}
		found.Message = fmt.Sprintf("%s: this operation races %s", orderDecides(conflict), rival(earlier, at))
		found.Related = append(found.Related, note(conflict.B.Node, "its callback %s %s here", verb(conflict.B), state(conflict.B)))
		p.Report(at, found, append(marks, watch(conflict.A), watch(conflict.B))...)
		return
	}
}

// rival names the earlier of two calls, with its arguments if the two invoke the same.
func rival(earlier, later Node) string {
	if callee(earlier) == callee(later) {
		return "the earlier " + code(earlier)
	}
	return callee(earlier)
}

// isDeliberate reports whether an access allows for either order: it checks first, keeps an error, a timer or the
// time, queues a task, or adds to a list that gets sorted.
func isDeliberate(p *Pass, run *facts.Run, access step, tasks ...[]step) bool {
	if keepsBooks(p, access) || access.Change == facts.Append && len(p.Funcs(access.With(access.Last()))) > 0 {
		return true
	}
	return p.IsGuarded(access, run.Frame, tasks...) || access.Change == facts.Append && p.IsSorted(access.Place)
}

// keepsBooks reports whether a step stores an error, a timer or the time.
func keepsBooks(p *Pass, s step) bool {
	if s.Does != facts.Write {
		return false
	}
	stored := facts.Original(s.With(s.Last()))
	source := p.Call(stored)
	return p.IsError(stored) || source.Role == facts.Clock || source.Is("timers.setTimeout")
}

// writerOf finds the call by which a task changes a file: its own operation, or one that follows from it.
func writerOf(p *Pass, io facts.Task, steps []step) call {
	for _, s := range slices.Concat([]step{{Call: io.On}}, steps) {
		if _, access := p.FileOf(s.Call); access == facts.WritesFile || s.Call.Creates {
			return s.Call
		}
	}
	return call{}
}

func checkTimerWait(p *Pass, run *facts.Run, io, timer facts.Task) {
	if timer.On.Takes != facts.NoArg && releaseOf(p, timer.On) != neverReleased ||
		len(p.Cycle(timer.On, facts.AnyQueue)) > 0 || timer.Start.Loop().Exists() || pollsByRecursion(p, run, io, timer) {
		return // a deadline, or polling
	}
	at := placeIn(run, timer)
	found := report{
		Related: related{note(placeIn(run, io), "the operation starts here")},
		Why:     "no delay is long enough: a slow disk or a busy thread pool can hold I/O up for any time",
		Help:    "go on from the operation's own callback, event or promise",
	}
	marks := []finding.Mark{site(timer.On.Node), other(io.On.Node)}
	done, later := p.Eventually(io), p.Eventually(timer)
	if writer := writerOf(p, io, done); writer.Exists() && !movesOn(p, run, io.On, run.After(io.Start)) {
		for _, s := range later {
			if s.Call.File == facts.NoFile {
				continue
			}
			if path := p.Affects(writer, s.Call); path.Exists() && !p.IsGuarded(s, run.Frame, done, onceEnded(p, run, io.Start)) {
				found.Message = fmt.Sprintf("this timer may fire before %s has been written", code(path.Node))
				found.Related = append(found.Related, note(s.Node, "the file is used here"))
				p.Report(at, found, marks...)
			}
		}
	}
	if fill, end := streamClash(p, run, done, later); fill.Exists() && !io.On.Subscribes() {
		found.Message = fmt.Sprintf("%s may come before %s: this timer does not wait for %s", callee(end.Node), callee(fill.Node), callee(placeIn(run, io)))
		p.Report(at, found, marks...)
		return
	}
	for _, conflict := range facts.Conflicts(done, later) {
		if write, read := conflict.A, conflict.B; write.Does == facts.Write &&
			read.Does == facts.Read && !p.IsGuarded(read, run.Frame, done) && !visitsTheRest(read, write) && !endsSampling(p, io, later, read) {
			found.Message = fmt.Sprintf("%s may be read before it is set: this timer does not wait for %s", state(read), callee(placeIn(run, io)))
			found.Related = append(found.Related, note(read.Node, "%s is read here", state(read)))
			p.Report(at, found, append(marks, watch(write), watch(read))...)
			return
		}
	}
}

// pollsByRecursion reports whether the promise of a timer comes from a helper that calls itself, unless it finds what
// some I/O sets.
func pollsByRecursion(p *Pass, run *facts.Run, io, timer facts.Task) bool {
	for e := timer.On.Expr; e.Frame != run.Frame && e.Frame.Within(run.Frame); e = e.Caller() {
		helper := e.Func()
		if slices.ContainsFunc(p.Links(helper), func(again facts.Link) bool { return again.Direct && helper.Contains(again.Node) }) &&
			p.IsGuarded(step{Expr: e}, e.Frame, p.Eventually(io)) {
			return true
		}
	}
	return false
}

// endsSampling reports whether a timer stops a stream before it looks at what has come so far.
func endsSampling(p *Pass, io facts.Task, timer []step, read step) bool {
	return io.On.Subscribes() && p.Event(io.On) == "data" && slices.ContainsFunc(timer, func(s step) bool {
		return s.Does == facts.Invoke && slices.Contains([]string{"destroy", "pause", "close", "kill"}, s.Method()) &&
			s.Dominates(read) && isOneOrigin(p, s.Call, io.On)
	})
}

// visitsTheRest reports whether a loop goes over the entries that a callback has not yet taken out, however many they are.
func visitsTheRest(read, write step) bool {
	entries := read.Node
	if call := read.MethodCall(); call.Method() == "values" {
		entries = call
	}
	if entries.Parent().Kind() == syntax.Spread {
		entries = entries.Parent().Parent()
	}
	method := entries.MethodCall().Method()
	return write.Change == facts.Drain && (entries.Parent().Kind() == syntax.ForEach || method == "forEach" || method == "map")
}

// The fault is two schedules that differ in which party is first, and so in what they leave.
// The order of printed lines alone does not count, nor do the passing values of a counter.
var ioRaceJudge = &evidence.Judge{
	// A timer that waits for I/O loses only when the I/O takes longer than the timer.
	Setups: []evidence.Setup{{Executions: 48}, {Executions: 200, MaxStallMs: 60_000}},
	See:    seeLastIndex,
	Compare: func(a, b *evidence.Run) *evidence.Sighting {
		if seen := evidence.RaceInFlight(a, b, evidence.Ending, evidence.OutputInAnyOrder, evidence.Answers, evidence.Files); seen != nil {
			return seen
		}
		if seen := evidence.Race(a, b, evidence.Ending, evidence.OutputInAnyOrder, evidence.Answers, evidence.Files, evidence.FinalState); seen != nil {
			return seen
		}
		return seeOvertakenListener(a, b)
	},
}
