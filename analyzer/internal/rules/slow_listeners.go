package rules

import (
	"fmt"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/trace"
)

// The parts of io-race and exit-drops-work in which a stream ends while its listener is still at work on the last items.

// checkSlowListener finds an 'end' or 'close' listener that uses what a 'data' or 'line' listener gathers only after I/O of its own.
func checkSlowListener(p *Pass, run *facts.Run, items, end facts.Task) {
	if !feedsUntil(p, items, end.On) {
		return
	}
	all := p.Eventually(items)
	work, prompt := slowWorkOf(p, items)
	if !work.Start.Exists() || steersStream(all) {
		return
	}
	found := report{
		Why:  "a stream ends when it has called its listeners, whether or not the work that they started has finished",
		Help: "read with `for await`, or collect the promises and await them all at the end",
	}
	late, atEnd := p.Eventually(work), facts.Promptly(end.Steps)
	if fill, last := streamClash(p, run, late, atEnd); fill.Exists() {
		found.Message = fmt.Sprintf("%s may come before %s: the stream does not wait for %s", callee(last.Node), callee(fill.Node), callee(work.On.Node))
		p.Report(placeIn(run, end), found, site(end.On.Node), other(work.On.Node))
		return
	}
	for _, conflict := range facts.Conflicts(late, atEnd) {
		write, read := conflict.A, conflict.B
		isAlsoPrompt := slices.ContainsFunc(prompt, func(s step) bool { return s.Does == facts.Write && s.Place.Overlaps(write.Place) })
		isRepeated := slices.ContainsFunc(all, func(s step) bool { return s.Node == read.Node })
		if write.Change != facts.Append && write.Change != facts.Count && write.Change != facts.Insert || read.Does != facts.Read || isAlsoPrompt || isRepeated ||
			p.IsGuarded(read, run.Frame, all) || !usesContents(p, read, write, work) || p.Claimed(write.Node) {
			continue
		}
		found.Message = fmt.Sprintf("%s may be read before the last items are in it: the stream does not wait for %s", state(read), callee(work.On.Node))
		found.Related = related{note(write.Node, "%s is changed here, after that", state(write))}
		p.Report(placeIn(run, end), found, site(end.On.Node), other(work.On.Node), watch(write), watch(read))
		return
	}
}

// feedsUntil reports whether a task listens for the items of a file or of stdin, and a call for their end.
func feedsUntil(p *Pass, items facts.Task, end call) bool {
	return items.Frame != nil && listensFor(p, items.On, "data", "line") && listensForEnd(p, end) &&
		p.Same(items.On.Subject(), end.Subject()) && readsFileOrStdin(p, items.On.Subject())
}

// runsOnEvent lists the runs of a call's listener, or of the `then` on its promise for the event.
func runsOnEvent(p *Pass, wait call) []*facts.Run {
	if then := p.Call(wait.With(wait.MethodCall())); wait.Promise && then.Is("*.then") {
		return p.Runs(then)
	}
	return p.Runs(wait)
}

func listensFor(p *Pass, c call, events ...string) bool {
	return c.Listens() && slices.Contains(events, p.Event(c))
}

func listensForEnd(p *Pass, c call) bool { return listensFor(p, c, "end", "close") }

// writtenUntil finds, for exit-drops-work, a write to a file that is started for each item of the stream whose end a call waits for.
func writtenUntil(p *Pass, end facts.Link) Node {
	run := p.Run(p.Enter(end.Node.Func()))
	tasks := p.Tasks(run)
	i := slices.IndexFunc(tasks, func(task facts.Task) bool { return task.Start.Node == end.Node })
	if i < 0 {
		return Node{}
	}
	for _, items := range p.Rivals(tasks, i) {
		if !feedsUntil(p, items, tasks[i].On) || steersStream(p.Eventually(items)) {
			continue
		}
		for _, s := range items.Steps {
			if s.Does == facts.Invoke && s.Call.Role != facts.Output && isSlowWrite(p, run, s, tasks[i].Start) {
				return s.Node
			}
		}
	}
	return Node{}
}

// steersStream reports whether a listener pauses or ends a stream, and so has a say in when the end comes.
func steersStream(steps []step) bool {
	return slices.ContainsFunc(steps, func(s step) bool {
		return s.Does == facts.Invoke && slices.Contains([]string{"pause", "close", "destroy"}, s.Method())
	})
}

// readsFileOrStdin leaves out connections and dialogues, whose end is no sign that some result is complete.
func readsFileOrStdin(p *Pass, stream expr) bool {
	source := p.Value(p.PipeSource(stream))
	if source.Name == "readline.Interface" {
		input := facts.Original(source.With(source.Arg(0)))
		if input.Kind() == syntax.Object {
			if output, _ := p.Option(input, "output"); output.Exists() {
				return false
			}
			input, _ = p.Option(input, "input")
		}
		source = p.Value(p.PipeSource(input))
	}
	return source.Name == "ReadStream" || source.Name == "process.stdin"
}

// slowWorkOf splits a listener's steps at the first I/O that it awaits or starts.
func slowWorkOf(p *Pass, listener facts.Task) (work facts.Task, prompt []step) {
	run := p.Run(listener.Frame)
	for pause := range run.Own(facts.Pause) {
		on := p.Call(pause.With(pause.Child(0)))
		if wait := p.Awaited(pause.Expr); wait.Kind == facts.EventLoop {
			on = wait.On
		} else if on.Kind() != syntax.Call || !on.Opaque() {
			continue
		}
		late := slices.DeleteFunc(slices.Clone(run.After(pause)), func(s step) bool { return !pause.Reaches(s) })
		return facts.Task{Start: pause, On: on, Steps: late}, run.Before(pause)
	}
	for _, task := range p.Tasks(run) {
		if task.Queue == facts.IO {
			return task, slices.DeleteFunc(slices.Clone(run.Steps), func(s step) bool { return s.Fork != nil })
		}
	}
	return facts.Task{}, nil
}

// seeOvertakenListener finds two runs of which only one has made its last write when the site's listener reads, and
// whose results differ. A stream ends in a tick, which evidence.Race does not count as a contender.
func seeOvertakenListener(a, b *evidence.Run) *evidence.Sighting {
	readA, writeA := lastAccesses(a)
	readB, writeB := lastAccesses(b)
	if readA == nil || readB == nil || readA.Value.Key == readB.Value.Key || (readA.Index < writeA.Index) == (readB.Index < writeB.Index) {
		return nil
	}
	inA, inB, differ := evidence.Differ(a, b, evidence.Ending, evidence.OutputInAnyOrder, evidence.Answers, evidence.Files)
	if !differ {
		return nil
	}
	account := func(run *evidence.Run, read, write *evidence.Event, result string) evidence.Account {
		moments := []finding.Moment{evidence.Say(write.At, "makes its last change"), evidence.Say(read.At, "reads %s", read.Value.Text)}
		if read.Index < write.Index {
			slices.Reverse(moments)
		}
		return evidence.Account{Run: run, Moments: moments, Result: result}
	}
	return &evidence.Sighting{
		Summary:  fmt.Sprintf("one schedule %s, and another %s", inA, inB),
		Accounts: []evidence.Account{account(a, readA, writeA, inA), account(b, readB, writeB, inB)},
	}
}

// lastAccesses gives both the last read and the last write of a complete run whose site subscribes, or neither.
func lastAccesses(run *evidence.Run) (read, write *evidence.Event) {
	read, write = run.Last(evidence.Is(evidence.Reached, finding.Read)), run.Last(evidence.Is(evidence.Left, finding.Write))
	if read == nil || write == nil || run.Truncated || run.Order.End != trace.Exit || run.First(evidence.Is(evidence.Subscribed, finding.Site)) == nil {
		return nil, nil
	}
	return read, write
}
