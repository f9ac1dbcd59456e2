package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/trace"
)

var timeoutNotCleared = &Rule{
	ID:       "timeout-not-cleared",
	Summary:  "A deadline timer is never cleared, so it holds the process open after the work is done.",
	Severity: finding.Warning,
	Check:    checkTimeoutNotCleared,
	Judge:    timeoutNotClearedJudge,
}

// shortDelay is the length in ms below which nobody notices a timer that is left running.
const shortDelay = 50

func checkTimeoutNotCleared(p *Pass) {
	for _, timer := range p.CallsTo(facts.Timeouts...) {
		if ms, known := p.Delay(timer); known && ms < shortDelay {
			continue
		}
		released := releaseOf(p, timer)
		if released == releasedAnyway && !isPutAside(p, timer) {
			continue
		}
		rival := cmp.Or(rivalOf(p, timer), rivalInCaller(p, timer), abortedBy(p, timer), otherCaller(p, timer))
		if !rival.Exists() || released == releasedOnFailure && p.NeedsFailure(rival, timer.Node) || exitsAfter(p, rival) || exitsAfter(p, timer.Node) {
			continue
		}
		found := report{
			Message: "this deadline timer is never cleared, so it keeps the process alive after the work it races has finished",
			Related: related{note(rival, "the work that it races settles the result here")},
			Why:     "settling a promise does not cancel the timer, which holds the event loop and its callback until it fires",
			Help:    "keep the timer and call `clearTimeout` in a `finally`",
		}
		if released == releasedOnFailure {
			found.Message = "this deadline timer is cleared only when the work it races fails, so it keeps the process alive after a success"
		}
		if timer.Promise {
			found.Help = "pass a `signal` and abort it in a `finally`, or pass `ref: false`"
		} else if isAlsoAPause(p, timer, rival) {
			found.Help = "give the deadline a timer of its own, and call `clearTimeout` in a `finally`"
		} else if timer.Parent().Is(syntax.Statement, syntax.Return) {
			end := timer.Span()
			end.Start = end.End
			found.Fix = unsafeFix("Add .unref()", finding.Edit{Span: end, Text: ".unref()"})
		}
		p.Report(timer.Node, found, site(timer.Node))
	}
}

// isAlsoAPause reports whether a timer is in a helper, such as `sleep`, that some caller uses outside any race.
// There the timer has to keep the process alive.
func isAlsoAPause(p *Pass, timer call, rival Node) bool {
	helper := hostOf(p, timer.Node)
	return !helper.Contains(rival) && slices.ContainsFunc(p.Links(helper), func(link facts.Link) bool { return len(p.Contests(link.Node)) == 0 })
}

// hostOf is the function that n is in, or the one around it if that is a promise's executor.
func hostOf(p *Pass, n Node) Node {
	fn := n.Func()
	if p.PromiseRunning(fn).Exists() {
		return fn.Func()
	}
	return fn
}

// release says when something may clear or unref a timer.
type release uint8

const (
	neverReleased release = iota
	releasedOnFailure
	releasedAnyway
)

func releaseOf(p *Pass, timer call) release {
	parent := timer.Parent()
	switch {
	case timer.Promise && mayLetGo(p, timer):
		return releasedAnyway
	case timer.Promise, parent.Kind() == syntax.Statement,
		parent.Kind() == syntax.Return && p.PromiseRunning(timer.Func()).Exists():
		return neverReleased
	}
	handle := p.Flow(timer.Node)
	if handle.Escapes || len(handle.Calls("unref", "close")) > 0 {
		return releasedAnyway
	}
	released := neverReleased
	for _, use := range handle.Uses {
		if !isDisposedOf(use) && !use.PassedTo().Exists() {
			continue
		}
		if facts.Written(timer.Arg(0)).Contains(use) || followsOwnPromise(p, timer, use) {
			continue // clearing it once it has fired is too late
		}
		if !p.NeedsFailure(use, timer.Node) {
			return releasedAnyway
		}
		released = releasedOnFailure
	}
	return released
}

// isDisposedOf recognises the use of a value in `value[Symbol.dispose]` or `using held = value`.
func isDisposedOf(use Node) bool {
	return use.Parent().Has(syntax.Using) || use.Parent().Kind() == syntax.Index && use.Parent().Child(1).Name() == "dispose"
}

// followsOwnPromise reports whether n is in a callback that is chained to a promise which only the timer settles.
func followsOwnPromise(p *Pass, timer call, n Node) bool {
	then := p.Call(facts.At(facts.GivenTo(n.Func())))
	promise := then.Receiver()
	if then.Role != facts.Then || promise.Kind() != syntax.New || facts.ExecutorOf(promise) != timer.Func() {
		return false
	}
	resolves, rejects, _ := facts.Settlers(promise)
	return !slices.ContainsFunc(slices.Concat(resolves, rejects), func(use Node) bool { return !timer.Contains(use) })
}

// isPutAside reports whether a timer is kept, but only where no code gets at it again.
func isPutAside(p *Pass, timer call) bool {
	return !timer.Promise && !slices.ContainsFunc(p.Flow(timer.Node).Uses, func(use Node) bool {
		holder := use.Parent()
		isNamed := holder.Is(syntax.Declarator, syntax.Assign) && holder.Child(0).Kind() == syntax.Ident && !holder.Has(syntax.Using)
		return !isNamed && holder.Kind() != syntax.Statement && !p.IsPutAside(use) || holder.Kind() == syntax.Property && clearsUnnamed(use.File())
	})
}

// clearsUnnamed reports whether a file may clear a timer in a property without naming that: by a key, or with all others.
func clearsUnnamed(file *syntax.File) bool {
	for use := range file.Global("clearTimeout").Reads() {
		if timer := use.Parent().Arg(0); use.PassedTo().Exists() || timer.Kind() == syntax.Index || facts.ListBehind(timer).Exists() {
			return true
		}
	}
	return false
}

// mayLetGo reports whether the options of a promised timer may unref it, or give it a signal that something aborts.
func mayLetGo(p *Pass, timer call) bool {
	options := timer.With(timer.Arg(2))
	if timer.Is("timers.promises.scheduler.wait") {
		options.Node = timer.Arg(1)
	}
	if !options.Exists() {
		return false
	}
	ref, refKnown := p.Option(options, "ref")
	signal, signalKnown := p.Option(options, "signal")
	holds, _ := p.Truth(ref)
	return !refKnown || !signalKnown || ref.Exists() && !holds || signal.Exists() && !isIdleSignal(p, p.Value(signal))
}

// isIdleSignal recognises the signal of a controller that nothing aborts.
func isIdleSignal(p *Pass, signal facts.Value) bool {
	if signal.Name != "AbortController().signal" || signal.Node.Kind() != syntax.New {
		return false
	}
	controller := p.Flow(signal.Node)
	return !controller.Escapes && len(controller.Reads("abort")) == 0
}

// rivalOf finds the Promise.race that a timer is in, or the other path that settles its promise.
func rivalOf(p *Pass, timer call) Node {
	promise := cmp.Or(p.PromiseOf(timer), failedBy(p, timer))
	if !promise.Exists() || !timer.Promise && (timer.Func() != facts.ExecutorOf(promise) || len(p.Cycle(timer, facts.Timer)) > 0) {
		return Node{}
	}
	return otherSettler(p, timer, promise, timer.Node)
}

// rivalInCaller is the same for a timer in a helper that a promise's executor calls.
func rivalInCaller(p *Pass, timer call) Node {
	helper := timer.Func()
	if timer.Promise || helper.Kind() != syntax.Function || helper.PassedTo().Exists() {
		return Node{}
	}
	for _, link := range p.Links(helper) {
		promise := p.PromiseAround(link.Node)
		if !link.Direct || !promise.Exists() {
			continue
		}
		armed := expr{Node: timer.Node, Frame: p.Invoke(facts.Value{Expr: facts.At(helper)}, link.Expr)}
		if p.PromiseOf(p.Call(armed)) != promise || p.RuledOut(armed, armed.Frame) || len(p.Cycle(timer, facts.Timer)) > 0 {
			continue
		}
		rival := otherSettler(p, timer, promise, link.Node)
		isGiven := slices.ContainsFunc(link.Args(), func(arg Node) bool {
			callback := p.Value(link.With(arg))
			return callback.Kind == facts.Func && callback.Contains(rival)
		})
		if rival.Exists() && !helper.Contains(rival) && !isGiven {
			return rival
		}
	}
	return Node{}
}

// otherSettler finds what races a timer, which a call in its promise's executor starts.
func otherSettler(p *Pass, timer call, promise, start Node) Node {
	for _, contest := range p.Contests(promise) {
		if len(contest.Entrants) > 1 && !isTheWork(p, timer, promise, contest) {
			return contest.Node
		}
	}
	if resolves := p.OtherResolves(promise, start); !timer.Promise && len(resolves) > 0 {
		return resolves[0]
	}
	return Node{}
}

// failedBy is the promise around a timer that rejects it by destroying a request or socket with an error.
func failedBy(p *Pass, timer call) Node {
	for destroy := range facts.Written(timer.Arg(0)).All(syntax.Call) {
		if destroy.Method() == "destroy" && destroy.Arg(0).Kind() == syntax.New {
			return p.PromiseAround(timer.Node)
		}
	}
	return Node{}
}

// longDelay is the length in ms from which a script's abort is taken for a deadline, and not for a planned end.
const longDelay = 5000

// abortedBy finds the awaited work that is given the signal of a controller which a timer aborts.
func abortedBy(p *Pass, timer call) Node {
	fn := timer.Func()
	if fn.Kind() == syntax.Program {
		if ms, _ := p.Delay(timer); ms < longDelay {
			return Node{}
		}
	}
	for abort := range facts.Written(timer.Arg(0)).All(syntax.Member) {
		if abort.Name() != "abort" {
			continue
		}
		controller := p.Value(facts.At(abort.Child(0)))
		if controller.Name != "AbortController()" || controller.Func() != fn {
			continue
		}
		for _, signal := range signalsOf(p, controller.Node) {
			work := p.Call(facts.At(facts.TakerOf(signal.Parent().Parent())))
			if work.Promise && work.Queue == facts.IO && facts.Consumer(work.Node).Is(syntax.Await, syntax.Return) {
				return work.Node
			}
		}
	}
	return Node{}
}

// signalsOf lists the mentions of a controller's signal, also by a variable that it is put in.
func signalsOf(p *Pass, controller Node) (mentions []Node) {
	for _, read := range p.Flow(controller).Reads("signal") {
		variable := read.Child(0)
		if read.Kind() != syntax.Property {
			mentions, variable = append(mentions, read), read.Previous()
		}
		if variable.Has(syntax.Target) {
			mentions = slices.AppendSeq(mentions, variable.Symbol().Reads())
		}
	}
	return mentions
}

// otherCaller finds the work that races a timer to a function's callback, where the timer passes it an error.
func otherCaller(p *Pass, timer call) Node {
	if timer.Promise || timer.Func().Kind() != syntax.Function {
		return Node{}
	}
	fails := false
	for _, arg := range timer.Args() {
		for made := range facts.Written(arg).All(syntax.New) {
			fails = fails || strings.HasSuffix(made.Callee().Name(), "Error") && made.PassedTo().Exists()
		}
	}
	if !fails {
		return Node{}
	}
	for _, param := range timer.Func().Params() {
		calls := p.CallsOf(param)
		i := slices.IndexFunc(calls, func(c facts.Callback) bool {
			return c.Later && c.Start != timer.Node && (facts.Reaches(c.Start, timer.Node) || facts.Reaches(timer.Node, c.Start))
		})
		if i >= 0 && slices.ContainsFunc(calls, func(c facts.Callback) bool { return c.Start == timer.Node }) {
			return calls[i].Start
		}
	}
	return Node{}
}

// isTheWork reports whether a timer is the work in a race, whose deadline is another, longer timer.
func isTheWork(p *Pass, timer call, promise Node, contest facts.Contest) bool {
	own, _ := p.Numbers(facts.DelayOf(timer))
	return slices.ContainsFunc(contest.Entrants, func(entrant Node) bool {
		rival := p.Wait(facts.At(entrant))
		if !rival.IsFor(facts.Timer) || rival.On.Node == timer.Node {
			return false
		}
		if releaseOf(p, rival.On) != neverReleased {
			return true
		}
		limits, _ := p.Numbers(facts.DelayOf(rival.On))
		return !p.CanReject(facts.At(promise)) && len(own) > 0 && (len(limits) == 0 || slices.Max(own) < slices.Max(limits))
	})
}

// exitsAfter reports whether the code around a race ends the process by itself when all goes well.
func exitsAfter(p *Pass, n Node) bool {
	fn := hostOf(p, n)
	return p.CallersExit(fn) || p.AlwaysExitsAfter(n) || slices.ContainsFunc(p.CallsTo("process.exit"), func(exit call) bool {
		if !fn.Contains(exit.Node) || !n.Before(exit.Node) {
			return n.Contains(exit.Node)
		}
		status, constant := p.Number(exit.With(exit.Arg(0)))
		return !constant || status == 0 || exit.Func() == fn && facts.AlwaysFollows(exit.Node, n)
	})
}

// The fault is the site's timer keeping the loop alive after the work has reported its result,
// and then firing to no effect.
var timeoutNotClearedJudge = &evidence.Judge{
	See: func(run *evidence.Run) *evidence.Sighting {
		const leastIdleMs = 20
		for timer := range run.Each(evidence.Is(evidence.Scheduled, finding.Site)) {
			fired := run.First(evidence.Is(evidence.Ran).Of(timer.Subject))
			if timer.Queue != "timer" || fired == nil || fired.Count == 0 {
				continue
			}
			done := run.Last(evidence.Match(isResult).Or(isIOCompletion).After(timer).Before(fired).And(func(e *evidence.Event) bool { return e.Step > timer.Step }))
			effect := evidence.Match(isResult).Or(evidence.Is(evidence.Scheduled)).And(func(e *evidence.Event) bool { return e.Task == fired.Task })
			if done != nil && fired.TimeMs-done.TimeMs >= leastIdleMs && run.Never(effect) {
				idle := evidence.Duration(fired.TimeMs - done.TimeMs)
				harm := "was still pending"
				if run.Order.End == trace.Exit && run.Never(evidence.Is(evidence.Ran).After(fired)) {
					harm = "kept the event loop alive for"
				}
				return run.Saw(fmt.Sprintf("the timer %s %s after the work was done", harm, idle),
					evidence.Say(done.At, "the work is done"), evidence.Say(timer.At, "the timer fires %s later, to no effect", idle))
			}
		}
		return nil
	},
}

func isResult(e *evidence.Event) bool {
	return e.Kind == evidence.Printed || e.Kind == evidence.Answered || e.Kind == evidence.Unhandled || e.Kind == evidence.Crashed
}

func isIOCompletion(e *evidence.Event) bool {
	return e.Kind == evidence.Ran && e.Queue == "io" && e.Place.File != ""
}
