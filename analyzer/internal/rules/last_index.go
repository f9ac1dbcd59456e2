package rules

import (
	"cmp"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

// The part of io-race in which a loop starts an operation for each item, and takes the end of one for the end of all:
// that of the last item, or whichever comes first.

// offsetsByOne is a cheap first look at whether a function may look for the last index of a list.
func offsetsByOne(fn Node) bool {
	for n := range fn.All(syntax.Binary) {
		if (n.Op() == "-" || n.Op() == "+") && n.Child(1).Number() == 1 {
			return true
		}
	}
	return false
}

// mayEndInCallback is a cheap first look at whether a callback in a function may resolve its promise or end a stream.
func mayEndInCallback(fn Node) bool {
	resolve := fn.Child(0).Symbol()
	isExecutor := facts.GivenTo(fn).Kind() == syntax.New
	for n := range fn.All(syntax.Call) {
		if n.Func() != fn && (isEnding(n) || isExecutor && n.Arg(0).Exists() && n.Callee().Symbol() == resolve) {
			return true
		}
	}
	return false
}

// checkFirstDone finds a loop's callback that adds its part to a result or a stream, and always goes on to hand that over.
func checkFirstDone(p *Pass, run *facts.Run, task facts.Task) {
	loops := run.Repeaters(task.Start)
	if len(loops) == 0 || loops[0].Frame != run.Frame || task.On.Subscribes() || task.Start.Fork != nil || !isStartedForEach(p, run, task.Start) {
		return
	}
	for i, done := range task.Steps {
		if done.Does != facts.Invoke || done.Frame != task.Frame || !handsOver(p, loops[0], done) || !comesOnSuccess(p, done.Node) {
			continue
		}
		if part := partHandedOver(p, task.Steps[:i], done); part.Exists() {
			p.Report(placeOfOperation(run, task), report{
				Message: callee(done.Node) + " runs as soon as one item is done, whichever that is",
				Related: related{note(done.Node, "the work is taken to be done here")},
				Why:     whyUnordered,
				Help:    helpToCount,
			}, mark(finding.Gap, part.Node), other(task.On.Node), site(done.Node))
			return
		}
	}
}

// partHandedOver finds the one of a callback's steps that adds to the stream which a call ends, or to the result that it is given.
func partHandedOver(p *Pass, steps []step, done step) step {
	for _, part := range steps {
		isGiven := func(s step) bool {
			return s.Does == facts.Read && done.Contains(s.Node) && s.Place.Overlaps(part.Place)
		}
		if isEnding(done.Node) {
			if fillsStream(p, part) && p.Same(done.Call.Subject(), part.Call.Subject()) {
				return part
			}
		} else if part.Does == facts.Write && addsToResult(part) && !part.Place.OwnedBy(done.Frame) && slices.ContainsFunc(steps, isGiven) {
			return part
		}
	}
	return step{}
}

// handsOver reports whether a step resolves a promise, or ends a stream, that all rounds of a loop share.
func handsOver(p *Pass, loop expr, s step) bool {
	if isEnding(s.Node) {
		return s.Receiver().Kind() == syntax.Ident && isOutside(loop, facts.Original(s.Call.Subject()))
	}
	resolve := p.Value(s.With(s.Callee()))
	return resolve.Name == "Promise.<resolve>" && facts.ExecutorOf(resolve.Node).Contains(loop.Node)
}

// isOutside reports whether a value is made, or declared, in a function around a loop and not in the loop.
func isOutside(loop, value expr) bool {
	at := cmp.Or(value.Symbol().Decl(), value.Node)
	return at.Func().Contains(loop.Node) && !loop.Contains(at) && !value.Symbol().Reassigned()
}

const helpToCount = "count the operations that have finished, or use `Promise.all`"

// placeOfOperation is a task's own call if the run's function holds it, and otherwise the call that leads to it.
func placeOfOperation(run *facts.Run, task facts.Task) Node {
	if at := placeIn(run, task); !at.Contains(task.On.Node) {
		return at
	}
	return task.On.Node
}

func checkLastIndex(p *Pass, run *facts.Run, task facts.Task) {
	loops := run.Repeaters(task.Start)
	isChained := task.Start.Call.Role == facts.Then && facts.Consumer(task.Start.Node).Is(syntax.Assign, syntax.Declarator)
	if len(loops) == 0 || loops[0].Frame != run.Frame || loops[0].IsLoop() && p.Interruptions(loops[0].Node).Suspends || isChained {
		return
	}
	loop, steps := loops[0].Node, p.Eventually(task)
	for _, s := range steps {
		if s.Does == facts.Pause && !startsAfresh(p, s.With(s.Child(0))) {
			return // it may wait for the item before
		}
		what, write := concludes(p, loop, s, steps)
		if what == "" || p.Claimed(write.Node) {
			continue
		}
		for _, guard := range p.GuardsWithin(s.Site(), Node{}) {
			if picksLastItem(guard, loop) {
				reportLastIndex(p, run, task, what, guard.Node, s, write)
				return
			}
		}
	}
}

// concludes says how a step takes a loop's work to be done, if it does: it reads what a write gathers, reports success,
// ends a stream that the loop fills, or exits.
func concludes(p *Pass, loop Node, s step, steps []step) (what string, write step) {
	if s.Does == facts.Invoke {
		endsFill := func(fill step) bool { return fillsStream(p, fill) && p.Same(s.Call.Subject(), fill.Call.Subject()) }
		isOfItem := func(n Node) bool { return loop.Contains(n.Symbol().Decl()) }
		if isSuccessCallback(p, s.With(s.Callee())) && !slices.ContainsFunc(slices.Collect(s.Own(syntax.Ident)), isOfItem) ||
			s.Call.Is("process.exit") || isEnding(s.Node) && slices.ContainsFunc(steps, endsFill) {
			return callee(s.Node) + " may run before all items are done", step{}
		}
	}
	if s.Does != facts.Read || s.Place.Keyed() || loop.Contains(s.Place.Root) || s.Place.OwnedBy(s.Frame) || servesWrite(s.Node) || facts.Decides(s.Node) {
		return "", step{}
	}
	for _, write := range steps {
		if write.Does == facts.Write && addsToResult(write) && write.Place.Overlaps(s.Place) {
			return state(s) + " may be read before it is complete", write
		}
	}
	return "", step{}
}

func reportLastIndex(p *Pass, run *facts.Run, task facts.Task, what string, test Node, conclusion, write step) {
	marks := []finding.Mark{mark(finding.Gap, test), other(task.On.Node)}
	if write.Exists() {
		marks = append(marks, watch(conclusion), watch(write))
	} else {
		marks = append(marks, site(conclusion.Node))
	}
	p.Report(placeOfOperation(run, task), report{
		Message: what + ": the operation for the last item need not finish last",
		Related: related{note(test, "this picks the last item, whenever it finishes"), note(conclusion.Node, "the work is taken to be done here")},
		Why:     whyUnordered,
		Help:    helpToCount,
	}, marks...)
}

// startsAfresh reports whether a promise is that of a call made on the spot, and stands for no others.
func startsAfresh(p *Pass, promise expr) bool {
	return promise.Is(syntax.Call, syntax.New) && p.Call(promise).Role != facts.Combine
}

// picksLastItem recognises `i === list.length - 1` and `i + 1 === list.length`, for the index of one round of a loop.
func picksLastItem(guard facts.Guard, loop Node) bool {
	test := guard.Plain()
	holds, compares := map[string]bool{"===": true, "==": true, ">=": true, "!==": false, "!=": false, "<": false}[test.Op()]
	if test.Inexact || !compares || holds != test.Holds {
		return false
	}
	index, bound := test.Child(0), facts.Original(test.With(test.Child(1))).Node
	switch {
	case bound.Op() == "-" && bound.Child(1).Number() == 1:
		bound = bound.Child(0)
	case index.Op() == "+" && index.Child(1).Number() == 1:
		index = index.Child(0)
	default:
		return false
	}
	decl := index.Symbol().Decl()
	isIndex := loop.Kind() == syntax.Call && decl == facts.Written(loop.Arg(0)).Child(1) || loop.IsLoop() && loop.Contains(decl) && !loop.Body().Contains(decl)
	return index.Kind() == syntax.Ident && isIndex && facts.IsCount(facts.Original(test.With(bound)).Node)
}

// seeLastIndex finds an operation that was still under way when another item's callback took all to be done.
func seeLastIndex(run *evidence.Run) *evidence.Sighting {
	tested := evidence.Is(evidence.Reached, finding.Gap)
	if run.Never(tested) {
		return nil
	}
	for done := range run.Each(evidence.Is(evidence.Reached, finding.Site)) {
		if late := run.First(tested.After(done)); late != nil && late.Task != done.Task && run.InFlight(late, done) {
			return run.Saw("one item finished after another had ended the work",
				evidence.Say(done.At, "one item takes the work to be done"), evidence.Say(late.At, "another item finishes"))
		}
	}
	return seeOvertakenRead(run)
}
