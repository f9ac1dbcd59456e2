package rules

import (
	"fmt"
	"slices"
	"sync"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

var childExitBeforeOutput = &Rule{
	ID:       "child-exit-before-output",
	Summary:  "A child's collected output is used on 'exit', when its pipes may still hold data.",
	Severity: finding.Warning,
	Check:    checkChildExitBeforeOutput,
	Judge:    childExitBeforeOutputJudge,
}

func checkChildExitBeforeOutput(p *Pass) {
	inFile := sync.OnceValue(func() map[Node][]call { return outputSubscriptions(p, p.Calls()) })
	inRun, iterated := map[*facts.Run]map[Node][]call{}, map[*facts.Run]map[Node][]step{}
	for _, exit := range p.CallsWhere(func(c call) bool { return listensFor(p, c, "exit") }) {
		for run, s := range p.Occurrences(exit.Node) {
			child := p.Value(s.Call.Subject())
			if child.Name != "ChildProcess" {
				continue
			}
			if inRun[run] == nil {
				inRun[run], iterated[run] = outputSubscriptions(p, callsIn(run)), iteratedSteps(p, run)
			}
			calls := slices.Concat(inFile()[child.Node], inRun[run][child.Node])
			collected, ended := listenerSteps(p, calls, "data", "line", "readable"), listenerSteps(p, calls, "end", "close")
			consumed := callbackSteps(p, calls, func(c call) bool { return c.Role == facts.Then }) // as in `text(child.stdout).then(…)`
			collected = slices.Concat(collected, iterated[run][child.Node], writerSteps(p, calls), madeFrom(collected, ended), consumed)
			onExit, onClose := stepsOnExit(p, run, s), listenerSteps(p, p.Subscriptions(p.Flow(child.Node), "close"), "close")
			ended = slices.Concat(ended, consumed, countsIn(onClose))
			mayBeEarly := func(use step) bool {
				return !p.IsGuarded(use, run.Frame, ended) && !isKnownToHaveEnded(p, use, run, onClose, onExit)
			}
			for _, conflict := range growingFirst(facts.Conflicts(collected, onExit)) {
				write, read := conflict.A, conflict.B
				if write.Does == facts.Write && read.Does == facts.Read && mayBeEarly(read) && !isMemo(p, write) && !isNumbering(write, read) && !keepsTimer(p, write, collected) {
					reportEarlyOutput(p, exit, report{
						Message: fmt.Sprintf("%s may be incomplete on 'exit': the child's pipes can still hold output", state(read)),
						Related: related{note(write.Node, "the output is collected here"), note(read.Node, "and used here")},
					})
				}
			}
			checkSinks(p, exit, sinksOf(p, child.Node, calls), onExit, mayBeEarly)
		}
	}
}

// growingFirst puts ahead the conflicts over state that is added to. That is most likely the output, so it is the state to name.
func growingFirst(conflicts []facts.Conflict) []facts.Conflict {
	var growing, others []facts.Conflict
	for _, conflict := range conflicts {
		if conflict.A.Change == facts.Append {
			growing = append(growing, conflict)
		} else {
			others = append(others, conflict)
		}
	}
	return append(growing, others...)
}

// isKnownToHaveEnded reports whether a read happens only where a stream says that it has ended, or behind a flag that
// the child's 'close' raises and its 'exit' does not.
func isKnownToHaveEnded(p *Pass, read step, run *facts.Run, onClose, onExit []step) bool {
	return slices.ContainsFunc(p.Guards(read.Expr, run.Frame), func(guard facts.Guard) bool {
		guard = guard.Plain()
		flag := p.Place(guard.Expr)
		sets := func(s step) bool { return s.Does == facts.Write && s.Place.Overlaps(flag) }
		return guard.Holds && (guard.Kind() == syntax.Member && guard.Name() == "readableEnded" ||
			slices.ContainsFunc(onClose, sets) && !slices.ContainsFunc(onExit, sets))
	})
}

// isMemo reports whether a write only notes, once, that something has been seen or set up.
func isMemo(p *Pass, write step) bool {
	return assignsIfEmpty(write) || write.Change == facts.Replace && slices.ContainsFunc(p.GuardsWithin(write.Expr, Node{}), func(guard facts.Guard) bool {
		return p.Place(guard.With(guard.Absent())).Overlaps(write.Place)
	})
}

// keepsTimer reports whether a write is to a place for a timer's handle, such as one that any output puts off.
func keepsTimer(p *Pass, write step, collected []step) bool {
	return slices.ContainsFunc(collected, func(s step) bool {
		return s.Call.Is("timers.clearTimeout", "timers.clearInterval") && p.Place(s.With(s.Arg(0))) == write.Place
	})
}

// isNumbering reports whether two accesses are to a helper's own counter, such as the id of its next message.
func isNumbering(write, read step) bool {
	return write.Func() == read.Func() && (write.Change == facts.Count || write.Stored().Kind() == syntax.Number)
}

func callsIn(run *facts.Run) []call {
	var calls []call
	for s := range run.Own(facts.Invoke) {
		calls = append(calls, s.Call)
	}
	return calls
}

// outputSubscriptions picks the calls that subscribe to, pipe or consume a child's stdout or stderr, by the call that made the child.
func outputSubscriptions(p *Pass, calls []call) map[Node][]call {
	byChild := map[Node][]call{}
	for _, c := range calls {
		stream := c.Subject()
		if c.Is("*.then") && c.Parent().Kind() == syntax.Statement && isConsumer(p, stream) {
			stream.Node = stream.Arg(0)
		} else if !c.Subscribes() && !c.Is("*.pipe") {
			continue
		}
		if child := childOf(p, stream); child.Exists() {
			byChild[child] = append(byChild[child], c)
		}
	}
	return byChild
}

// listenerSteps lists the steps of the listeners that subscriptions add for some events.
func listenerSteps(p *Pass, subscriptions []call, events ...string) []step {
	return callbackSteps(p, subscriptions, func(c call) bool { return c.Subscribes() && slices.Contains(events, p.Event(c)) })
}

// callbackSteps lists the steps of the callbacks that some of the calls are given.
func callbackSteps(p *Pass, calls []call, counts func(call) bool) (steps []step) {
	for _, c := range calls {
		if counts(c) {
			for _, callback := range p.Runs(c) {
				steps = append(steps, callback.Steps...)
			}
		}
	}
	return steps
}

// madeFrom picks the writes that store something made of what has been collected, such as the joined chunks.
func madeFrom(collected, steps []step) (writes []step) {
	for _, conflict := range facts.Conflicts(collected, steps) {
		for _, s := range steps {
			if read := conflict.B; read.Does == facts.Read && s.Does == facts.Write && s.Frame == read.Frame && s.Stored().Contains(read.Node) {
				writes = append(writes, s)
			}
		}
	}
	return writes
}

// countsIn picks the steps that count, as those do by which the last of 'exit' and 'close' goes on.
func countsIn(steps []step) []step {
	return slices.DeleteFunc(slices.Clone(steps), func(s step) bool { return s.Does != facts.Write || s.Change != facts.Count })
}

// iteratedSteps lists the steps of the `for await` loops over a child's output that a run starts and leaves running,
// by the call that made the child.
func iteratedSteps(p *Pass, run *facts.Run) map[Node][]step {
	byChild := map[Node][]step{}
	for _, s := range run.Steps {
		if s.Does != facts.Pause || s.Fork == nil || !facts.Consumer(s.Fork.Call).Is(syntax.Statement, syntax.Unary) || s.Fork.Call.MethodCall().Method() == "then" {
			continue
		}
		if loop := s.Parent(); loop.Kind() == syntax.ForEach {
			child := childOf(p, s.Expr)
			byChild[child] = append(byChild[child], run.Inside(s.With(loop.Body()), facts.Write)...)
		}
	}
	return byChild
}

// childOf is the call that made the owner of a stream, or of the one that it gets its data from through readline or a pipe.
func childOf(p *Pass, stream expr) Node {
	if v := p.Value(stream); v.Name == "readline.Interface" {
		stream, _ = p.Option(v.With(v.Arg(0)), "input")
	}
	stream = p.PipeSource(stream)
	if stream.Kind() == syntax.Index && p.Value(stream.With(stream.Child(0))).Name == "ChildProcess" {
		return p.Value(stream.With(stream.Child(0))).Node
	}
	if v := p.Value(stream); v.Part {
		return v.Node
	}
	streams := p.Values(stream)
	if len(streams) == 0 || slices.ContainsFunc(streams, func(v facts.Value) bool { return !v.Part || v.Node != streams[0].Node }) {
		return Node{}
	}
	return streams[0].Node
}

// stepsOnExit lists what runs on the event: the listener, and the code that awaits it.
func stepsOnExit(p *Pass, run *facts.Run, exit step) []step {
	var steps []step
	for _, listener := range runsOnEvent(p, exit.Call) {
		steps = append(steps, facts.Promptly(listener.Steps)...)
	}
	for _, s := range steps {
		if defersBriefly(s.Call) {
			for _, later := range p.Runs(s.Call) {
				steps = append(steps, facts.Promptly(later.Steps)...)
			}
		}
	}
	if pause, found := run.NextPause(exit); found && settlesOn(p, pause.With(pause.Child(0)), exit.Call, 2) {
		steps = append(steps, p.Continuation(run, pause).Steps...)
	}
	return steps
}

// settlesOn reports whether a promise is that of an 'exit', or combines it with others that say nothing of the output.
func settlesOn(p *Pass, promise expr, exit call, depth int) bool {
	combined := p.Call(facts.Original(promise))
	if combined.Role != facts.Combine {
		own := p.PromiseOf(exit)
		return own.Exists() && facts.Maker(promise).Node == own || p.Wait(promise).On.Node == exit.Node
	}
	list, found := facts.Original(combined.With(combined.Arg(0))), false
	for _, item := range list.Children() {
		own := depth > 0 && settlesOn(p, list.With(item), exit, depth-1)
		if found = found || own; !own && !saysNothingOfOutput(p, list.With(item)) {
			return false
		}
	}
	return found && list.Kind() == syntax.Array
}

// saysNothingOfOutput reports whether a promise is a deadline, or waits for an error or an exit.
func saysNothingOfOutput(p *Pass, promise expr) bool {
	wait := p.Wait(promise)
	if wait.Kind != facts.EventLoop || p.Call(facts.Original(promise)).Role == facts.Combine {
		return false
	}
	return listensFor(p, wait.On, "exit", "error") || wait.On.Queue == facts.Timer && p.CanReject(promise)
}

// reportEarlyOutput advises 'close', unless the finding comes with advice of its own.
func reportEarlyOutput(p *Pass, exit call, found report) {
	found.Why = "'exit' says that the process has ended, and 'close' that its output has been read as well"
	if found.Help == "" {
		found.Help, found.Fix = "listen for 'close' instead", closeInstead(exit)
	}
	p.Report(exit.Node, found, site(exit.Node))
}

func closeInstead(exit call) *finding.Fix {
	if exit.Role == facts.AwaitEvent {
		return renameEvent("Wait for 'close'", exit.Subject().Next(), "close")
	}
	return renameEvent("Listen for 'close'", exit.Arg(0), "close")
}

// The fault is a schedule in which the site hears 'exit' ahead of some output, with a different
// result from one in which it does not.
var childExitBeforeOutputJudge = &evidence.Judge{
	Setups: []evidence.Setup{{Executions: 32}, {Executions: 32, Command: evidence.Noisy}, {Executions: 32, Command: evidence.Failing}},
	Compare: func(a, b *evidence.Run) *evidence.Sighting {
		whole, cut := a.First(evidence.Is(evidence.Heard, finding.Site)), b.First(evidence.Is(evidence.Heard, finding.Site))
		if whole == nil || cut == nil {
			return nil
		}
		received := func(run *evidence.Run, exit *evidence.Event) int {
			return len(run.All(evidence.Is(evidence.ChildOutput).Of(exit.Subject).Before(exit)))
		}
		inA, inB, differ := evidence.Differ(a, b, evidence.Ending, evidence.OutputInAnyOrder, evidence.Answers, evidence.Files)
		if !differ || received(a, whole) <= received(b, cut) {
			return nil
		}
		return &evidence.Sighting{
			Summary: fmt.Sprintf("when 'exit' comes before the output, the program %s; otherwise it %s", inB, inA),
			Accounts: []evidence.Account{
				{Run: a, Result: inA, Moments: []finding.Moment{{Text: "the output arrives"}, evidence.Say(whole.At, "'exit' fires")}},
				{Run: b, Result: inB, Moments: []finding.Moment{evidence.Say(cut.At, "'exit' fires"), {Text: "the output is still in the pipe"}}},
			},
		}
	},
}
