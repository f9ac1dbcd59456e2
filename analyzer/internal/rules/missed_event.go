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

var missedEvent = &Rule{
	ID:       "missed-event",
	Summary:  "A listener is added only after a wait, during which its event may already have fired.",
	Severity: finding.Warning,
	Check:    checkMissedEvent,
	Judge:    missedEventJudge,
}

// listening is a subscription, or a `for await` over lines.
type listening struct {
	at      Node
	subject Node
	event   string
}

var (
	// openings are events after which an emitter's others are still to come.
	openings = strings.Fields("spawn listening open connect secureConnect ready online")
	// openers are the methods that bring those about, enders those that bring an emitter's end, and prompts those that bring any event.
	openers = strings.Fields("listen connect start")
	enders  = strings.Fields("kill end close destroy terminate disconnect")
	prompts = slices.Concat(enders, strings.Fields("send write postMessage pause"), openers)
)

func checkMissedEvent(p *Pass) {
	for _, c := range p.CallsWhere(func(c call) bool { return c.Listens() }) {
		l := listening{c.Node, c.Subject().Node, p.Event(c)}
		checkLate(p, l)
		checkOneByOne(p, l)
		checkAfterEmit(p, l)
		checkSpent(p, l)
	}
	for _, spawn := range p.CallsTo("child_process.spawn") {
		checkDroppedOutput(p, spawn)
	}
	for _, n := range p.MethodCalls("addEventListener") {
		if n.Arg(0).Name() == "abort" && n.Arg(0).Kind() == syntax.String {
			checkLate(p, listening{n, n.Receiver(), "abort"})
		}
	}
	for _, loop := range p.Iterations() {
		if p.Value(facts.At(loop.Child(0))).Name == "readline.Interface" {
			checkLate(p, listening{loop.Child(0), loop.Child(0), "line"})
		} else if on := p.Call(facts.At(loop.Child(0))); on.Is("events.on") {
			checkLate(p, listening{on.Node, on.Arg(0), p.Text(on.With(on.Arg(1)))})
		}
	}
}

func checkLate(p *Pass, l listening) {
	if l.event == "" || !mayComeLate(p, l) || !slices.ContainsFunc(p.Values(facts.At(l.subject)), facts.Value.Exists) ||
		checksState(p, l) || losesEntries(p, facts.ListBehind(l.subject)) || l.event == "abort" && heedsAbort(p, l) {
		return
	}
	awaitsHere := len(p.Awaits(l.at.Func()))+len(p.Awaits(l.at.Func().Func())) > 0
	for _, host := range p.Hosts(l.at) {
		if len(p.Awaits(host)) > 0 || awaitsHere && (host.Kind() == syntax.Program || isGivenTo(p, l, host)) {
			checkAfterAwait(p, l, p.Run(p.Enter(host)))
		}
	}
	// A promise's executor runs at once, so the callback around it is what counts.
	fn := l.at.Func()
	if link := p.Links(fn)[0]; link.Role == facts.Executor {
		fn = link.Func.Func()
	}
	// So does a callback that does nothing but call a helper.
	if links := p.Links(fn); len(links) == 1 && links[0].Direct && !fn.Has(syntax.Async) && facts.IsSoleWork(links[0].Node) {
		fn = links[0].Node.Func()
	}
	for _, link := range p.Links(fn) {
		if link.Is("timers.setTimeout", "*.then") || link.Queue == facts.IO && link.Returns == "" {
			checkInCallback(p, l, link)
		}
	}
}

// isGivenTo reports whether the emitter is one that Node gives to a handler, such as a new connection.
func isGivenTo(p *Pass, l listening, handler Node) bool {
	return slices.ContainsFunc(p.Values(facts.At(l.subject)), func(v facts.Value) bool { return v.Kind == facts.External && v.Parent() == handler })
}

// mayComeLate is a cheap first look: the subscription is in a callback, after an await, or in a helper
// with few callers that is given its emitter.
func mayComeLate(p *Pass, l listening) bool {
	fn, variable := l.at.Func(), p.RootVariable(facts.At(l.subject))
	if len(p.Awaits(fn)) > 0 {
		return true
	}
	for assign := range p.AssignmentsTo(l.subject) {
		if assign.Child(1).Is(syntax.Call, syntax.New) && facts.Dominates(assign, l.at) {
			return false // whatever it held before the wait has been replaced
		}
	}
	isMadeHere := variable.Decl().Func() == fn && variable.Init().Is(syntax.Call, syntax.New)
	return !isMadeHere && (fn.PassedTo().Exists() || p.HasFewCallers(fn))
}

func checkAfterAwait(p *Pass, l listening, run *facts.Run) {
	for _, s := range run.Invocations(l.at) {
		if s.Fork != nil && run.Frame.Func.Kind() != syntax.Program && !isGivenTo(p, l, run.Frame.Func) {
			continue
		}
		subject, list := s.With(l.subject), facts.ListBehind(l.subject)
		if listed := p.Values(subject); len(listed) > 1 && list.Exists() && listed[0].Is(syntax.Call, syntax.New) {
			subject = listed[0].Expr
		}
		if emit, found := soleEmitBefore(p, run, s, subject, l.event); found && emit.Frame.Caller == run.Frame &&
			emit.In(run.Frame).Parent().Kind() == syntax.Await {
			reportMissed(p, l, emit, emit.In(run.Frame).Parent())
		}
		start, started := startOf(p, run, s, subject, l.event)
		for _, pause := range slices.Backward(run.Before(s)) {
			if !started || pause.Does != facts.Pause || pause.Fork != s.Fork || !pause.Reaches(s) || start.Exists() && !start.Reaches(pause) {
				continue
			}
			if p.WaitsAfter(start, pause) && isGap(p, pause.Expr, p.Awaited(pause.Expr), subject, l.event) {
				made := p.Value(subject).Node
				if isNew := made.Func() == pause.Func() && pause.Before(made); !isNew && !isPrompted(p, run.After(pause), subject, l.event) &&
					!isBackInTime(p, run, start, s) {
					reportMissed(p, l, start, pause.Node)
				}
				break
			}
		}
		if started && start.Exists() && list.Func() == run.Frame.Func && !isPrompted(p, run.After(start), subject, l.event) {
			for _, await := range p.AwaitsAround(start.In(run.Frame), list) {
				reportMissed(p, l, start, await)
			}
		}
	}
}

// isBackInTime reports whether a timer sets an event off, and the run only sleeps for a much shorter time before it listens.
func isBackInTime(p *Pass, run *facts.Run, timer, listen step) bool {
	if !timer.Exists() || !timer.Call.Is("timers.setTimeout", "AbortSignal.timeout") {
		return false
	}
	var awaits []expr
	for pause := range facts.Only(run.Before(listen), facts.Pause, listen.Fork) {
		if !timer.Precedes(pause) {
			continue
		}
		if len(run.Repeaters(pause)) > 0 {
			return false
		}
		awaits = append(awaits, pause.Expr)
	}
	ms, known := p.Delay(timer.Call)
	return known && p.EndWellBefore(awaits, ms)
}

func checkInCallback(p *Pass, l listening, link facts.Link) {
	run := p.Run(p.Enter(link.Node.Func()))
	for _, s := range run.Invocations(link.Node) {
		wait := facts.Wait{Kind: facts.EventLoop, On: s.Call}
		if link.Role == facts.Then {
			wait = p.Wait(s.Call.Subject())
		}
		for _, callback := range p.Runs(s.Call) {
			subject := expr{Node: l.subject, Frame: callback.Frame}
			for _, listen := range callback.Invocations(l.at) {
				subject.Frame = listen.Frame
			}
			start, started := startOf(p, run, s, subject, l.event)
			if !started || callback.Frame.Func != link.Func {
				continue
			}
			made := p.Value(subject).Node
			isNew := link.Func.Contains(made) || len(callback.Invocations(made)) > 0
			if !isNew && isGap(p, s.Call.Subject(), wait, subject, l.event) && !isPrompted(p, callback.Steps, subject, l.event) {
				reportMissed(p, l, start, link.Callee())
			}
		}
	}
}

// startOf finds the step, before another, from which an event may fire. The step is empty when the
// event could fire from the start, as on a new connection. There is none if a listener is there in time.
func startOf(p *Pass, run *facts.Run, before step, subject expr, event string) (start step, found bool) {
	v := p.Value(subject)
	fires := p.FiresOf(v, event)
	if v.Name == "SocketIO.Socket" {
		fires = facts.ByItself
	}
	found = fires == facts.ByItself && v.Parent() == run.Frame.Func
	for _, s := range run.Before(before) {
		switch {
		case s.Does != facts.Invoke || s.Fork != nil && s.Fork != before.Fork:
		case s.Call.Listens() && s.Node != before.Node &&
			p.Event(s.Call) == event && p.Same(s.Call.Subject(), subject):
			if !found && fires != facts.Unstated || !run.PausesBetween(start, s) {
				return step{}, false
			}
		case s.Method() == "pause" && p.Same(s.Call.Subject(), subject):
			return step{}, false
		case !found && s.Reaches(before) && setsOff(p, s, v, fires):
			start, found = s, true
		}
	}
	if !found && fires == facts.Unstated && v.Exists() {
		if top := v.Func(); top.Kind() == syntax.Program && top.File() != p.Unit.File && runsAtStartup(p, run.Frame.Func) {
			if _, found = emittingTask(p, p.Tasks(p.Run(p.Enter(top))), before, subject, event); found {
				return step{}, true // the module that made the emitter started it as it was loaded
			}
		}
		return emittingTask(p, p.TasksBefore(run, before), before, subject, event)
	}
	return start, found
}

func setsOff(p *Pass, s step, emitter facts.Value, fires facts.Fires) bool {
	onEmitter := func() bool { return p.Value(s.Call.Subject()).Same(emitter) }
	switch fires {
	case facts.ByItself:
		return s.Node == emitter.Node && (s.Frame == emitter.Frame || emitter.Frame == nil)
	case facts.AfterListen:
		return s.Method() == "listen" && (s.Node == emitter.Node || onEmitter())
	case facts.AfterClose:
		return s.Method() == "close" && onEmitter()
	case facts.AfterEnd:
		return s.Method() == "end" && onEmitter() || s.Call.Is("*.pipe") && p.Value(s.With(s.Arg(0))).Same(emitter)
	case facts.WhenFlowing:
		return (s.Call.Is("*.pipe", "*.resume") || s.Call.Subscribes() && p.Event(s.Call) == "data") && onEmitter()
	}
	return false
}

// emittingTask finds work that a run has started and that emits one of the project's own events, once.
func emittingTask(p *Pass, tasks []facts.Task, before step, subject expr, event string) (step, bool) {
	for _, task := range tasks {
		leadsToIt := before.Fork != nil && task.Start.Does == facts.Pause && task.Start.Fork == before.Fork
		if task.Start.Node == before.Node || leadsToIt || task.On.Role == facts.Subscribe || task.On.Context != facts.NoContext ||
			len(p.Cycle(task.On, facts.Timer)) > 0 {
			continue
		}
		if slices.ContainsFunc(p.Eventually(task), func(s step) bool {
			return s.Call.Role == facts.Emit && p.Event(s.Call) == event && p.Same(s.Call.Subject(), subject) || event == "abort" && aborts(p, s, subject)
		}) {
			return task.Start, true
		}
	}
	return step{}, false
}

// isGap reports whether a wait lets the event pass. One for an earlier event of the same emitter does not.
func isGap(p *Pass, waiting expr, wait facts.Wait, subject expr, event string) bool {
	origin := p.Origin(subject)
	switch {
	case wait.Kind == facts.Microtasks:
		return false
	case wait.Kind == facts.Unseen:
		return !facts.Mentions(waiting.Node, p.RootVariable(subject)) && !listsWaitsFor(p, waiting, origin) || event == "exit" && waiting.Kind() == syntax.Member
	case wait.On.Node == origin.Node:
		return false
	case !p.Origin(wait.On.Subject()).Same(origin):
		return true
	}
	awaited := p.Event(wait.On)
	isReadyAtOnce := event == "ready" && (awaited == "open" || awaited == "connect") && p.FiresOf(p.Value(subject), event) != facts.Unstated
	if isReadyAtOnce || p.EmittedTogether(subject, awaited, event) {
		return true
	}
	isEarly := slices.Contains(openings, awaited) || awaited == "message" || awaited == "data"
	return wait.On.Queue == facts.Listener && !isEarly && p.FiresOf(p.Value(subject), event) != facts.Unstated &&
		(event != "close" || awaited == "exit") && awaited != event
}

// listsWaitsFor reports whether an await is of a list that has been filled with waits for an emitter.
func listsWaitsFor(p *Pass, await expr, emitter facts.Value) bool {
	list := await.With(await.Child(0).Arg(0))
	return list.Kind() == syntax.Ident && slices.ContainsFunc(p.Writers(p.Object(list)), func(write step) bool {
		wait := p.Wait(write.With(write.Last()))
		return wait.Kind == facts.EventLoop && p.Origin(wait.On.Subject()).Node == emitter.Node
	})
}

// isPrompted reports whether the code after the wait is what brings the event about.
func isPrompted(p *Pass, steps []step, subject expr, event string) bool {
	if name := p.Value(subject).Name; event != "close" && (name == "WebSocket" || name == "SocketIO.Socket") ||
		name == "readline.Interface" {
		return false
	}
	origin, methods := p.Origin(subject), prompts
	signal, _ := p.Option(origin.With(origin.Last()), "signal")
	if slices.Contains(openings, event) {
		methods = openers
	}
	return slices.ContainsFunc(steps, func(s step) bool {
		return s.Does == facts.Invoke && (slices.Contains(methods, s.Method()) &&
			(p.Origin(s.Call.Subject()).Same(origin) || slices.ContainsFunc(p.Values(s.Call.Subject()), origin.Same)) ||
			(event == "exit" || event == "close") && endsChild(p, s, origin, signal))
	})
}

// endsChild reports whether a call ends a child by its pid or its signal, or pipes in the input that it waits for.
func endsChild(p *Pass, s step, child facts.Value, signal expr) bool {
	given := s.With(s.Arg(0))
	if s.Method() == "kill" || s.Method() == "pipe" && p.Value(given).Name == "ChildProcess.stdin" {
		if given.Op() == "-" {
			given.Node = given.Child(0) // a process group
		}
		return p.Origin(given).Same(child)
	}
	return signal.Exists() && aborts(p, s, signal)
}

// checksState reports whether a subscription is behind a look at its emitter, such as `if (!server.listening)`.
func checksState(p *Pass, l listening) bool {
	variable := p.RootVariable(facts.At(l.subject))
	for n := l.at; n.Exists(); n = p.PromiseRunning(n.Func()) {
		for _, guard := range p.GuardsWithin(facts.At(n), Node{}) {
			isBound := l.subject.Kind() == syntax.Index && guard.Op() == "<" && guard.Node == n.Loop().Test()
			if (!guard.Inexact || guard.Clause.Exists()) && !isBound && !isOutdated(p, guard, n) && (facts.Mentions(guard.Node, variable) || isTakenFrom(guard.Node, variable) || isFlag(p, guard.Expr) ||
				l.subject.Kind() != syntax.Ident && slices.ContainsFunc(slices.Collect(guard.Own(l.subject.Kind())), l.subject.Alike)) {
				return true
			}
		}
	}
	return false
}

// isOutdated reports whether an await always lies between a test and n.
func isOutdated(p *Pass, test facts.Guard, n Node) bool {
	return slices.ContainsFunc(p.AwaitsAfter(test.Node), func(await Node) bool {
		return !test.Contains(await) && !await.Contains(n) && facts.Dominates(await, n) && p.Awaited(facts.At(await)).Kind != facts.Microtasks
	})
}

// isTakenFrom reports whether a test is of a variable that holds a property of another, as after `const { listening } = server`.
func isTakenFrom(test Node, object syntax.Symbol) bool {
	for ident := range test.Own(syntax.Ident) {
		holder := ident.Symbol().Decl().Parent()
		if holder.Kind() == syntax.Property {
			holder = holder.Parent().Parent()
		}
		if value := holder.Child(1); holder.Kind() == syntax.Declarator && !value.Is(syntax.Call, syntax.Await) && facts.Mentions(value, object) {
			return true
		}
	}
	return false
}

// isFlag reports whether a test is of a flag or a status that some callback sets, other than a signal's.
func isFlag(p *Pass, test expr) bool {
	kind := syntax.Boolean
	if facts.IsEquality(test.Node) && test.Child(1).Kind() == syntax.String {
		test.Node, kind = test.Child(0), syntax.String
	} else if test.Op() == "!" {
		test.Node = test.Child(0)
	}
	return slices.ContainsFunc(p.Writers(p.Place(test)), func(write step) bool {
		given := facts.GivenTo(write.Func())
		return write.Last().Kind() == kind && write.Func() != test.Func() && given.Exists() && !strings.HasPrefix(given.Arg(0).Name(), "SIG")
	})
}

func reportMissed(p *Pass, l listening, start step, gap Node) {
	p.Report(l.at, report{
		Message: fmt.Sprintf("%s may already have emitted '%s' by the time this listens for it", emitter(l.subject), l.event),
		Related: related{note(start.Node, "the event can fire from here on"), note(gap, "the event loop runs during this wait")},
		Why:     "an emitter does not keep events for listeners that come later",
		Help:    "subscribe first, and keep the promise or the data until it is needed",
	}, site(l.at))
}

// The fault is subscribing at the site to an event that has already fired, unheard by this code. Where a child
// is marked too, it is the loss of that child's output.
var missedEventJudge = &evidence.Judge{
	Setups: []evidence.Setup{{Executions: 16}, {Executions: 16, Slow: true}, {Executions: 4, Impatient: true}, {Executions: 64, MaxStallMs: 1000},
		{Executions: 4, Slow: true, Command: evidence.Noisy}},
	See: func(run *evidence.Run) *evidence.Sighting {
		if run.First(evidence.Is(evidence.Reached, finding.Other)) != nil {
			return sawDroppedOutput(run) // a stream's reader copes with the events that it has missed
		}
		for late := range run.Each(evidence.Is(evidence.Subscribed, finding.Site)) {
			earlier := evidence.Is(evidence.Subscribed, finding.Site).Of(late.Subject).Before(late).And(func(e *evidence.Event) bool {
				return e.Value.Key == late.Value.Key
			})
			if late.Count > 0 && run.First(earlier) == nil {
				return run.Saw(fmt.Sprintf("%s had already fired when the code subscribed to it", late.Value.Text),
					evidence.Say(finding.Span{}, "%s fires", late.Value.Text), evidence.Say(late.At, "subscribes too late"))
			}
		}
		return nil
	},
}
