package rules

import (
	"fmt"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

var awaitRace = &Rule{
	ID:       "await-race",
	Summary:  "Shared state is read before an await and written after it, while other calls can run in between.",
	Severity: finding.Warning,
	Check:    checkAwaitRace,
	Judge:    awaitRaceJudge,
}

// maxRoutes is how many of a function's callers are tried.
const maxRoutes = 6

// maxRaceDistance is how far away overlapping calls may start. Further off, something between usually serialises them.
const maxRaceDistance = 6

func checkAwaitRace(p *Pass) {
	for _, fn := range p.Awaiting() {
		if !p.MayWriteLate(fn) {
			continue
		}
		own := p.Outline(fn)
		judged := map[Node][]staleWrite{} // by read
		for write := range own.Own(facts.Write) {
			isLocal := write.Place.OwnedBy(own.Frame) && !facts.Param(write.Place.Root).Exists()
			isError := write.Op() == "=" && write.Stored().Symbol().Decl().Parent().Kind() == syntax.Catch
			marksFailure := (write.Stored().Kind() == syntax.Boolean || isError) && facts.OnFailure(write.Site().Node)
			if isLocal || marksFailure || !own.PausesBetween(step{}, write) {
				continue
			}
			if stale, found := findStale(p, own, write); found && stale.pause.Frame == own.Frame && stale.read.Frame.Depth() <= own.Frame.Depth()+1 &&
				!p.Claimed(write.Node) && !slices.ContainsFunc(judged[stale.read.Node], stale.repeats) && !learnsIfFirst(own, stale) &&
				!isStopFlag(stale) && !notesDirectory(p, stale) {
				judged[stale.read.Node] = append(judged[stale.read.Node], stale)
				checkConcurrent(p, stale)
				checkSiblings(p, stale)
			}
		}
	}
}

// repeats reports whether two writes that rest on one read are one fault: they are alternatives, or a count's up and down.
func (s staleWrite) repeats(earlier staleWrite) bool {
	return !earlier.write.Reaches(s.write) || facts.Handles(s.write.Node, earlier.write.Node) ||
		s.write.Change == facts.Count && earlier.write.Change == facts.Count
}

// learnsIfFirst reports whether a call finds out, as it writes, that another has been there: it tests what `delete`
// gives, or reads a flag or a set afresh, as in `const first = !seen; seen = true`.
func learnsIfFirst(run *facts.Run, stale staleWrite) bool {
	write := stale.write
	isFreshRead := func(s step) bool {
		return s.Does == facts.Read && s.Frame == write.Site().Frame && concerns(s, write) && stale.pause.Precedes(s) && !run.PausesBetween(s, write)
	}
	switch write.Method() {
	case "delete":
		return facts.Decides(write.Node)
	case "add":
		return slices.ContainsFunc(run.Before(write), func(s step) bool {
			return isFreshRead(s) && (s.Method() == "has" || s.Parent().Kind() == syntax.Declarator) && facts.Decides(s.Node)
		})
	}
	return write.Stored().Kind() == syntax.Boolean && slices.ContainsFunc(run.Before(write), isFreshRead)
}

// isStopFlag recognises `while (!done) { …; if (last) done = true; }`, where it does not matter how many calls end the loop.
func isStopFlag(stale staleWrite) bool {
	if stale.write.Stored().Kind() != syntax.Boolean || !stale.write.Site().Loop().Test().Contains(stale.read.Node) {
		return false
	}
	branch := stale.write.Site().Parent().Parent()
	if branch.Kind() == syntax.Block && len(slices.Collect(branch.Own(syntax.Statement))) == 1 {
		branch = branch.Parent()
	}
	return branch.Kind() == syntax.If
}

// notesDirectory reports whether a flag only saves a recursive `mkdir`, which any number of calls may make.
func notesDirectory(p *Pass, stale staleWrite) bool {
	made, block := p.Call(stale.pause.With(stale.pause.Child(0))), stale.write.Site().Parent().Parent()
	if !made.Is("fs.promises.mkdir") || stale.write.Stored().Kind() != syntax.Boolean || !block.Contains(made.Node) {
		return false
	}
	return p.TurnsOn(made, "recursive") && len(slices.Collect(block.Own(syntax.Statement))) == 2
}

func checkConcurrent(p *Pass, stale staleWrite) {
	tried := 0
	overlapping := throughPools(p, stale.write, pastCallbacks(p, p.Concurrently()))
	for route := range p.Routes(stale.pause.Node, pastSingleRounds(p, pastListedSteps(p, stale.write, overlapping))) {
		if p.IsLifecycleCommand(route, stale.pause.Node) || isReentry(route, stale.pause.Node) || route.IsDoubtful(stale.pause.Node, maxRaceDistance) ||
			hasLockingDecorator(p, route) {
			continue
		}
		frames := p.FramesAlong(route)
		root := frames[0]
		run, handoffs := lastPart(p, route, frames)
		if run == nil {
			continue
		}
		for _, write := range run.Writes(stale.write.Node) {
			if !isShared(p, write, root) {
				continue
			}
			if here, found := findStale(p, run, write); found && !excludesCalls(p, run, here.pause, write, root) && !takesLock(p, run, here.read, write) &&
				!sharesPromise(p, run, here) && !hasOwnObject(p, route, root, here) && !pausesSource(p, route, run, here) &&
				!slices.ContainsFunc(handoffs, func(h handoff) bool { return h.takesTurns(p, here, root) }) {
				reportAwaitRace(p, stale, route)
				return
			}
		}
		if tried++; tried == maxRoutes {
			return
		}
	}
}

// checkSiblings finds a call of another function, in the same `Promise.all`, that changes the state from
// which a write computes its value.
func checkSiblings(p *Pass, stale staleWrite) {
	if facts.IsTested(stale.read.Node) || stale.write.Stored().Kind() == syntax.Boolean || stale.write.Place.Keyed() {
		return
	}
	for _, link := range p.Links(stale.pause.Func()) {
		list := link.Parent()
		if !link.Direct || list.Kind() != syntax.Array || p.Call(facts.At(facts.TakerOf(list))).Role != facts.Combine {
			continue
		}
		run := p.Run(p.Enter(list.Func()))
		for _, write := range run.Writes(stale.write.Node) {
			if write.In(run.Frame) != link.Node {
				continue
			}
			here, found := findStale(p, run, write)
			if found && slices.ContainsFunc(run.During(expr{Node: list, Frame: run.Frame}), func(s step) bool {
				return s.Does == facts.Write && s.Node != write.Node && s.Place == write.Place && (s.Fork != nil || here.read.Precedes(s)) &&
					s.In(run.Frame) != link.Node && !heedsClaim(p, run, s, here.pause)
			}) && !takesLock(p, run, here.read, write) {
				reportAwaitRace(p, stale, &facts.Route{Link: link})
			}
		}
	}
}

// isReentry reports whether the overlapping calls are started by a function that has itself just been through
// the code at the route's end, as a `start` does that initialises and then calls itself for each job.
func isReentry(route *facts.Route, end Node) bool {
	return slices.ContainsFunc(route.Calls(end), func(c Node) bool {
		start := facts.Outermost(route.Node, c.Func())
		return c != end && c.Func() != route.Func && c.Parent().Kind() == syntax.Await && start.Exists() && facts.Reaches(c, start)
	})
}

// pausesSource reports whether a 'data' listener pauses its stream before it waits, and shares its state with no other stream's.
func pausesSource(p *Pass, route *facts.Route, run *facts.Run, stale staleWrite) bool {
	return route.Subscribes() && p.Event(route.Call) == "data" && stale.write.Place.Root.Func() == route.Node.Func() &&
		slices.ContainsFunc(run.Before(stale.pause), func(s step) bool {
			return s.Does == facts.Invoke && s.Method() == "pause" && s.Dominates(stale.pause) && mayBeSame(p, s.Call.Subject(), route.Subject())
		})
}

// sharesPromise reports whether overlapping calls all await one stored promise, and so store one result.
func sharesPromise(p *Pass, run *facts.Run, stale staleWrite) bool {
	promise := facts.Original(stale.pause.With(stale.pause.Child(0)))
	if promise.Kind() == syntax.Assign {
		promise.Node = promise.Child(0)
	}
	place := p.Place(promise)
	return place.Overlaps(stale.write.Place) || stale.write.Change != facts.Count && !place.OwnedBy(run.Frame) &&
		slices.ContainsFunc(run.Before(stale.pause), func(s step) bool { return s.Does == facts.Write && s.Place.Overlaps(place) })
}

// isShared reports whether all invocations like root write to the same place.
func isShared(p *Pass, write step, root *facts.Frame) bool {
	return !write.Place.OwnedBy(root) && (write.Place.Path == "" || p.Outlives(write.With(accessed(write)), root))
}

func reportAwaitRace(p *Pass, stale staleWrite, route *facts.Route) {
	fn, at := stale.pause.Func(), stale.write.Node
	if at.File() != p.Unit.File {
		at = stale.write.In(stale.pause.Frame)
	}
	p.Report(at, report{
		Message: fmt.Sprintf("%s may have changed since it was read: another call of %s can run during the await", state(stale.write), funcName(fn, "this function")),
		Related: related{
			note(stale.read.Node, "%s is read here", state(stale.read)),
			note(stale.pause.Node, "other calls can run during this await"),
			note(route.Callee(), "calls that overlap start here"),
		},
		Why:  "two calls can both read the old state before either of them writes",
		Help: "change the state before the await, store the promise in place of its result, or check again after the await",
	}, mark(finding.Frame, fn), watch(stale.read), watch(stale.write))
}

// The fault is one call writing on the strength of a read that another call has since made untrue.
var awaitRaceJudge = &evidence.Judge{
	Setups: []evidence.Setup{{Executions: 2}, {Bursts: []int{3, 12}}, {Executions: 4, Again: true, Undriven: true}},
	See: func(run *evidence.Run) *evidence.Sighting {
		for _, stale := range run.StaleReads() {
			ownFlow := func(e *evidence.Event) bool { return e.Flow == stale.Read.Flow }
			if stale.Read.Flow == 0 || stale.Write.Flow == 0 || ownFlow(stale.Write) {
				continue
			}
			act := run.First(evidence.Is(evidence.Left, finding.Write).After(stale.Write).And(ownFlow))
			if act == nil || act.Step == stale.Read.Step {
				continue
			}
			// Calls that share one pending promise wake together and store the same result.
			sharedResult := act.Task == stale.Write.Task && act.Task > stale.Read.Task && act.Value.Key == stale.Write.Value.Key
			if sharedResult || run.First(evidence.Is(evidence.Reached, finding.Read).After(stale.Write).Before(act).And(ownFlow)) != nil {
				continue
			}
			return run.Saw(fmt.Sprintf("a call read %s, and acted on it after another call had changed it to %s", stale.Read.Value.Text, stale.Outdated.Value.Text),
				evidence.Say(stale.Read.At, "call A reads %s, then awaits", stale.Read.Value.Text),
				evidence.Say(stale.Write.At, "call B changes it to %s", stale.Outdated.Value.Text),
				evidence.Say(act.At, "call A writes all the same, and leaves %s", act.Value.Text))
		}
		return nil
	},
}
