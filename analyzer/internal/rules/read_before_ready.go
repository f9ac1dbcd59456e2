package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

var readBeforeReady = &Rule{
	ID:       "read-before-ready",
	Summary:  "A value that an asynchronous callback sets is read before that callback can have run.",
	Severity: finding.Error,
	Check:    checkReadBeforeReady,
	Judge:    readBeforeReadyJudge,
}

const whyNotReady = "an asynchronous callback, or the code after an await in `forEach`, runs only when the current code has finished"

func checkReadBeforeReady(p *Pass) {
	checkImportedReads(p)
	for _, fn := range p.Awaiting() {
		checkDroppedRecursion(p, fn)
	}
	for _, starter := range p.Starters() {
		fn := starter.Func
		checkNextThen(p, fn)
		checkFilledItems(p, fn)
		if !facts.SharesVariables(fn, func(initial Node) bool { return mayBeginResult(p, initial) }) &&
			!runsAtStartup(p, fn) && !hasUnseenStore(fn) && !endsAStream(fn) && !usesOuterResult(p, fn) && !makesInstance(p, fn) {
			continue
		}
		run := p.Run(p.Enter(fn))
		checkPromptThens(p, run)
		for _, task := range p.Tasks(run) {
			if bringsResults(p, task) {
				checkEarlyEnd(p, run, task)
			} else if !p.HearsFromOutside(task.On) || isStaged(run, task) {
				continue
			}
			for _, write := range p.Eventually(task) {
				if write.Does == facts.Write && write.Change != facts.Drain && !isTasksOwn(task, write) && !isReturnedByHelper(run, task, write) {
					checkEarlyReads(p, run, task, write)
				}
			}
		}
	}
}

// makesInstance reports whether a function makes an object of one of the project's classes, and lets no other code have it.
func makesInstance(p *Pass, fn Node) bool {
	for made := range fn.Own(syntax.New) {
		if made.Parent().Kind() == syntax.Declarator && p.Value(facts.At(made)).Kind == facts.Instance &&
			!slices.ContainsFunc(slices.Collect(made.Parent().Child(0).Symbol().Reads()), func(use Node) bool { return use.Parent().Kind() != syntax.Member }) {
			return true
		}
	}
	return false
}

// bringsResults is false for a listener, as the code in between may emit, and for a handler or a dialogue,
// whose state is meant to change later.
func bringsResults(p *Pass, task facts.Task) bool {
	return (!task.On.Subscribes() || isIO(p, task)) && task.On.Context == facts.NoContext && !task.On.Is("readline.Interface.question")
}

// isStaged reports whether a run goes on to make up an event, or to type an answer itself.
func isStaged(run *facts.Run, task facts.Task) bool {
	return slices.ContainsFunc(run.After(task.Start), func(s step) bool {
		return s.Does == facts.Invoke && (s.Method() == "emit" || s.Method() == "write" && !task.On.Subscribes() && s.Receiver().Alike(task.On.Receiver()))
	})
}

func needsIO(p *Pass, task facts.Task) bool { return isIO(p, task) || p.HearsFromOutside(task.On) }

// isTasksOwn reports whether a write is to a variable that comes to be only once a callback runs.
func isTasksOwn(task facts.Task, write step) bool {
	return task.Start.Does == facts.Invoke && write.Place.OwnedBy(task.Frame)
}

// isReturnedByHelper reports whether a write is to a variable that a helper returns unfilled, which is reported there.
func isReturnedByHelper(run *facts.Run, task facts.Task, write step) bool {
	helper := write.Place.Frame
	return helper != nil && helper != run.Frame && task.On.Role != facts.Subscribe && task.Start.Frame.Within(helper) &&
		slices.ContainsFunc(slices.Collect(helper.Func.Returns()), func(result Node) bool {
			return result.Kind() == syntax.Ident && result.Symbol().Decl() == write.Place.Root &&
				(write.Place.Path == "" || !isRecord(result.Symbol().Init()) || !result.Symbol().Init().Child(0).Exists())
		})
}

func reportEarlyRead(p *Pass, at Node, task facts.Task, read, write step) {
	p.Report(at, report{
		Message: fmt.Sprintf("%s is always read before the callback that sets it has run", state(read)),
		Related: related{note(write.Node, "%s is set here, later", state(write))},
		Why:     whyNotReady,
		Help:    "use the value inside the callback, or await the work first",
	}, watch(read), watch(write), other(task.On.Node))
}

func checkEarlyReads(p *Pass, run *facts.Run, task facts.Task, write step) {
	if p.Claimed(write.Node) {
		return
	}
	isUnseen, isNeverInTime := isWrittenUnseen(p, run, task, write), isNeverReadInTime(p, run, task, write)
	if !isUnseen && !isNeverInTime && !bringsResults(p, task) {
		return
	}
	mayPoll := !isNeverInTime && (!isUnseen || !needsIO(p, task))
	for read := range run.Accesses(write.Place) {
		if read.Does == facts.Write && !isUnseen && !isPlaceholder(p, read.With(read.Last())) ||
			read.Does == facts.Read && (mayPoll && (checksReadiness(run, task, read) || fallsBackMeanwhile(p, read)) || isAssertedEmpty(p, read) || forbidsEarlyCall(p, read, write)) {
			return // it has another source, or the code checks whether it is ready
		}
		if read.Does != facts.Read || !task.Start.Precedes(read) || !comesFirst(p, run, task, read) || !isUnseen && !usesContents(p, read, write, task) ||
			isForNoItems(p, run, task, read) || isUnseen && servesWrite(read.Node) ||
			isShownBeforeAndAfter(p, task, read, write) {
			continue
		}
		if write.Place.Keyed() && !read.Place.Keyed() && write.Place.Root.Kind() == syntax.Class {
			return // options are copied onto an instance, and any of its fields would match
		}
		if loop := read.In(run.Frame).Loop(); loop.Exists() && facts.Suspends(loop) || !isUnseen && !startsEmpty(p, run, write) || isReload(p, run, task, write) ||
			isOnlyWhenSet(p, run, task, read) || wantsStartValue(p, run, task, read, write) || p.Claimed(read.Node) {
			return
		}
		if read.File() != p.Unit.File && facts.Meet(task.Start.Expr, read.Expr) != run.Frame {
			return // the other file reports it
		}
		reportEarlyRead(p, p.Here(run, read), task, read, write)
		return
	}
}

// comesFirst reports whether a read always precedes a task: no await lies between them, or only such
// as end before the event loop runs.
func comesFirst(p *Pass, run *facts.Run, task facts.Task, read step) bool {
	return run.Together(task.Start, read) || outlastsMicrotasks(task) && task.Start.Reaches(read) && !waitsAmong(p, task, run.Before(read))
}

// outlastsMicrotasks reports whether a task waits for the event loop. A package's promise is taken to, where the code
// tries to wait for it by awaiting the `forEach` or `map` around it.
func outlastsMicrotasks(task facts.Task) bool {
	fork := task.Start.Fork
	return task.Queue >= facts.Timer && (task.On.Known() ||
		fork != nil && (isInForEach(task) || fork.Call.Method() == "map") && fork.Call.Parent().Kind() == syntax.Await)
}

// waitsAmong reports whether one of some steps is an await that lets the event loop run once a task has started.
// A timer that an awaited helper leaves behind is meant to go on in the background.
func waitsAmong(p *Pass, task facts.Task, steps []step) bool {
	start, isWork := task.Start, isIO(p, task) || isInForEach(task)
	start.Fork = nil
	return slices.ContainsFunc(steps, func(s step) bool {
		return s.Does == facts.Pause && s.Fork == nil && start.Precedes(s) && p.Awaited(s.Expr).Kind != facts.Microtasks &&
			(!isWork || len(p.Call(s.With(s.Child(0))).Funcs) != 1 || p.WaitsAfter(start, s))
	})
}

// checksReadiness reports whether a read decides a branch, itself or as the result of a helper. The
// results of a `forEach` are never ready, so a test of them is no such check.
func checksReadiness(run *facts.Run, task facts.Task, read step) bool {
	if isInForEach(task) && read.Place.OwnedBy(run.Frame) {
		return false
	}
	for e := read.Expr; ; e = e.Caller() {
		if facts.Decides(e.Node) {
			return true
		}
		if e.Frame == run.Frame {
			return false
		}
	}
}

// fallsBackMeanwhile recognises `cached ?? 'loading'` in a function that other calls ask again.
func fallsBackMeanwhile(p *Pass, read step) bool {
	choice := read.Parent()
	return choice.Kind() == syntax.Logical && choice.Child(0) == read.Node && read.Place.Root.Func() != read.Func() && len(p.Links(read.Func())) > 1
}

// isInForEach reports whether a task is the rest of a `forEach` callback, whose promise nothing can await.
func isInForEach(task facts.Task) bool {
	return task.Start.Fork != nil && task.Start.Fork.Call.Method() == "forEach"
}

// isNeverReadInTime reports whether a variable is read only by its own function, and only between the start of
// some I/O and the next await. A test of it has one outcome, and so is neither a poll nor a cache check.
func isNeverReadInTime(p *Pass, run *facts.Run, task facts.Task, write step) bool {
	place := write.Place
	if place.Root.Kind() != syntax.Ident || !needsIO(p, task) ||
		place.Root.Func() != run.Frame.Func && !isOuterResult(p, run.Frame.Func, write) {
		return false
	}
	for read := range run.Accesses(place) {
		if read.Does == facts.Write || !task.Start.Precedes(read) || !run.Together(task.Start, read) {
			return false
		}
	}
	for use := range place.Root.Symbol().Reads() {
		if write.Child(0).Contains(use) {
			continue
		}
		isHandedOn := use.Parent().Kind() == syntax.Export || write.Child(0).Kind() != syntax.Ident && use.Parent().Kind() != syntax.Member
		if use.Func() != run.Frame.Func || use.Loop().Exists() || isHandedOn {
			return false
		}
	}
	return true
}

// isOnlyWhenSet reports whether a read lies behind a test of something that the task sets, or after a
// loop that waits for that.
func isOnlyWhenSet(p *Pass, run *facts.Run, task facts.Task, read step) bool {
	later := p.Eventually(task)
	return p.IsGuarded(step{Expr: read.Expr}, run.Frame, later) ||
		slices.ContainsFunc(run.Before(read), func(s step) bool {
			if s.Does != facts.Read || task.Frame != nil && s.Frame.Within(task.Frame) { // the task's own loops hold up no reader
				return false
			}
			at := s.In(run.Frame)
			return s.Loop().Test().Contains(s.Node) && p.IsGuarded(s, s.Frame, later) ||
				at.Loop().Test().Contains(at) && slices.ContainsFunc(later, func(write step) bool {
					return write.Does == facts.Write && write.Place.Overlaps(s.Place)
				})
		})
}

// startsEmpty reports whether a place holds nothing of use until a write, each time that a run gets there.
func startsEmpty(p *Pass, run *facts.Run, write step) bool {
	initial, known := p.Initial(write.Place)
	// A lasting variable that goes from one constant to another holds a state, not a result.
	isResult := write.Change == facts.Replace && (write.Place.OwnedBy(run.Frame) || !isDefault(write.Stored()))
	if !known || bringsNoResult(p, initial, write) {
		return false
	}
	standsIn := isResult && (isDefault(initial.Node) || isRecord(initial.Node) && write.Place.OwnedBy(run.Frame))
	if !standsIn && !isPlaceholder(p, initial) {
		return false
	}
	if write.Place.OwnedBy(run.Frame) || run.Frame.Func.Kind() == syntax.Program &&
		write.Place.Root.Func() == run.Frame.Func && write.Place.Root.Kind() == syntax.Ident || isOuterResult(p, run.Frame.Func, write) {
		return true
	}
	// State that outlives the function may have been set by an earlier call, or from elsewhere.
	return runsAtStartup(p, run.Frame.Func) && !isHandedOnAround(p, run.Frame.Func, write.Place.Root) && !isSetElsewhere(p, write)
}

// isSetElsewhere reports whether another function gives a write's place a value of use.
func isSetElsewhere(p *Pass, write step) bool {
	return slices.ContainsFunc(p.Writers(write.Place), func(other step) bool {
		return other.Func() != write.Func() && !isPlaceholder(p, other.With(other.Last()))
	})
}

// runsAtStartup reports whether code is a top level, or is called from one place on it or in its main function.
// A callback that runs once for such code counts too.
func runsAtStartup(p *Pass, fn Node) bool {
	for range 3 {
		if !p.HasFewCallers(fn) {
			return false
		}
		links := p.Links(fn)
		if len(links) != 1 || !links[0].Direct && (!callsBackOnce(p, links[0].Call) || links[0].Loop().Exists()) {
			return links[0].Context == facts.Startup
		}
		fn = links[0].Node.Func()
	}
	return false
}

func isPlaceholder(p *Pass, value expr) bool {
	switch value.Kind() {
	case syntax.None, syntax.Nullish:
		return true
	case syntax.Number, syntax.Boolean:
		return value.Number() == 0
	case syntax.String:
		return value.Name() == ""
	case syntax.Array, syntax.Object:
		return !value.Child(0).Exists()
	}
	if !value.Is(syntax.Call, syntax.New) {
		return false
	}
	switch arg := value.Arg(0); p.Value(value.With(value.Callee())).Name {
	case "Array":
		return !value.Arg(1).Exists() && arg.Kind() != syntax.Spread
	case "Object.create", "Buffer.alloc", "Buffer.from":
		return isPlaceholder(p, value.With(arg))
	}
	return p.Call(value).Is("Map", "Set") && !value.Arg(0).Exists()
}

// isDefault reports whether an initial value is a constant that a result is meant to replace.
func isDefault(value Node) bool { return value.Is(syntax.String, syntax.Number, syntax.Boolean) }

// isRecord reports whether an initial value is a small object of plain data.
func isRecord(value Node) bool {
	const mostNodes = 16
	return value.Kind() == syntax.Object && value.Size() <= mostNodes && len(slices.Collect(value.All(syntax.Function, syntax.Spread))) == 0
}

// The fault is a read that work already under way then overtakes, with no second look afterwards.
var readBeforeReadyJudge = &evidence.Judge{
	Setups: []evidence.Setup{{}, {Outlive: true}}, // using the empty value often throws
	See: func(run *evidence.Run) *evidence.Sighting {
		return cmp.Or(seeOvertakenRead(run), seeEarlyEnd(run))
	},
	Clears: evidence.Always(func(run *evidence.Run) bool {
		write, read := run.Last(evidence.Is(evidence.Left, finding.Write)), run.First(evidence.Is(evidence.Reached, finding.Read))
		return write != nil && read != nil && write.Index < read.Index
	}),
}

func seeOvertakenRead(run *evidence.Run) *evidence.Sighting {
	for _, stale := range run.StaleReads() {
		again := evidence.Is(evidence.Reached).After(stale.Write).And(func(e *evidence.Event) bool {
			return e.Mark == stale.Read.Mark && e.Value.Key != stale.Read.Value.Key
		})
		start := run.Hit(stale.Write.Via)
		isUnderWay := run.InFlight(stale.Write, stale.Read) || start != nil && start.Task == stale.Read.Task && start.Index < stale.Read.Index
		if isUnderWay && run.Never(again) {
			return run.Saw(fmt.Sprintf("the code read %s, and only later did the callback change it to %s", stale.Read.Value.Text, stale.Outdated.Value.Text),
				evidence.Say(stale.Read.At, "reads %s", stale.Read.Value.Text),
				evidence.Say(stale.Write.At, "the callback changes it to %s", stale.Outdated.Value.Text))
		}
	}
	return nil
}
