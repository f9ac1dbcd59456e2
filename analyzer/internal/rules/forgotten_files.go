package rules

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// The part of io-race in which nothing can learn that a change to a file is over, and the file is used after other work.

func checkForgottenFiles(p *Pass) {
	hasOwn := slices.ContainsFunc(p.Calls(), startsChange)
	for _, starter := range p.Starters() {
		if starter.IO == 0 || starter.IsAlone() && !hasOwn {
			continue
		}
		run := p.Run(p.Enter(starter.Func))
		for _, write := range run.Steps {
			if write.Does == facts.Invoke && !write.Call.Is("WriteStream.end") && write.Frame.Depth()-run.Frame.Depth() <= maxTaskDepth {
				checkForgottenWrite(p, run, write)
			}
		}
	}
}

func checkForgottenWrite(p *Pass, run *facts.Run, write step) {
	start, found := forgottenAt(p, run, write)
	if !found || start.Fork != nil {
		return
	}
	use, path := firstUseOfFile(p, run, write, start)
	if !path.Exists() || sleepsFirst(p, run, start, write) || !startsChange(write.Call) && !needsStreamLater(p, run, write, use) {
		return
	}
	at, from := writtenIn(run, use), start.In(run.Frame)
	if !at.Contains(from) && !facts.Handles(at, from) && !p.Reported(use.In(run.Frame)) && !p.Reported(use.Node) {
		p.Report(at, report{
			Message: fmt.Sprintf("%s may reach the file %s before %s does, which nothing waits for", callee(at), code(path), callee(write.Node)),
			Related: related{note(start.Node, "this only starts the operation")},
			Why:     whyUnordered,
			Help:    "await or return the operation, or go on from its callback",
		}, site(use.Node), other(write.Node))
	}
}

// sleepsFirst reports whether a forgotten call puts its change off on purpose, as a delayed clean-up does.
func sleepsFirst(p *Pass, run *facts.Run, start, write step) bool {
	const longSleep = 1000 // in ms
	return write.Fork != nil && slices.ContainsFunc(run.Between(start, write), func(s step) bool {
		if s.Does != facts.Pause || s.Fork != write.Fork {
			return false
		}
		wait := p.Awaited(s.Expr)
		if !wait.IsFor(facts.Timer) {
			return false
		}
		ms, known := p.Delay(wait.On)
		return !known || ms >= longSleep
	})
}

// writtenIn is the call of the run's function that leads to a step, or the one in a callback that is written within that call.
func writtenIn(run *facts.Run, s step) Node {
	outer, e := s.In(run.Frame), s.Expr
	if !s.Frame.Within(run.Frame) {
		outer = facts.GivenTo(run.Frame.Func).MethodCall()
	}
	for e.Frame != nil && !outer.Contains(e.Node) {
		e = e.Caller()
	}
	return e.Node
}

// maxWaitsPassed is how many awaits a forgotten change is followed past.
const maxWaitsPassed = 8

// stepsAfterCall lists the calls, writes and awaits that the caller of a forgotten call goes on to.
func stepsAfterCall(p *Pass, run *facts.Run, start step) iter.Seq[step] {
	return func(yield func(step) bool) {
		for _, s := range run.After(start) {
			if s.Does != facts.Read && s.Fork == nil && !isPartOf(s, start) && start.Reaches(s) && !yield(s) {
				return
			}
		}
		slices.Values(nextInChain(p, run))(yield)
	}
}

// firstUseOfFile finds what first goes to the file of a write after the call that starts it, if that needs the write to be over.
func firstUseOfFile(p *Pass, run *facts.Run, write, start step) (step, Node) {
	passed, waits := 0, 0
	// Steps are large, and most searches find no use, so those that were passed are listed only on demand.
	hasMoved := func() bool {
		return movesOn(p, run, write.Call, slices.Collect(stepsAfterCall(p, run, start))[:passed])
	}
	for s := range stepsAfterCall(p, run, start) {
		if passed++; s.Does == facts.Pause {
			if waits++; waits > maxWaitsPassed || mayWaitFor(p, s, write) {
				break
			}
		}
		for use := range withCallback(p, s) {
			isRepeat := use.Call.File != facts.NoFile && use.Call.Verb() == write.Call.Verb() && p.SamePath(use.With(use.Arg(0)), write.With(write.Arg(0)))
			path := fileAtStake(p, write.Call, use)
			if !isRepeat && !path.Exists() {
				continue
			}
			if isRepeat || allowsForAbsence(p, use, start) || goesOnWriting(write.Call, use.Call) ||
				hasMoved() || isPipedInto(p, use.Call) && run.Together(start, s) {
				return step{}, Node{}
			}
			return use, path
		}
	}
	return step{}, Node{}
}

// needsStreamLater reports whether a use of a stream's file needs its contents, and comes only after other work.
func needsStreamLater(p *Pass, run *facts.Run, write, use step) bool {
	return (use.Call.File != facts.WritesFile && use.Call.File != facts.NeedsFile || use.Call.Creates) &&
		!slices.ContainsFunc(straightAfter(p, run, write), func(s step) bool { return s.Expr == use.Expr })
}

// nextInChain lists what the next `then` does at once, where a run is that of a `then` callback which returns nothing.
func nextInChain(p *Pass, run *facts.Run) []step {
	fn := run.Frame.Func
	then := facts.GivenTo(fn)
	next := p.Call(facts.At(then.MethodCall()))
	if !next.Is("*.then") || then.Method() != "then" || len(slices.Collect(fn.Returns())) > 0 ||
		len(p.Funcs(next.With(next.Arg(0)))) != 1 || len(p.Runs(next)) == 0 {
		return nil
	}
	return facts.Promptly(p.Runs(next)[0].Steps)
}

// withCallback lists a step, and what its callback does at once, unless that waits for a timer or an event.
func withCallback(p *Pass, s step) iter.Seq[step] {
	return func(yield func(step) bool) {
		if !yield(s) || s.Call.Queue == facts.Sync || s.Call.File == facts.NoFile && !defersBriefly(s.Call) {
			return
		}
		if runs := p.Runs(s.Call); len(runs) == 1 {
			for _, inner := range facts.Promptly(runs[0].Steps) {
				if !yield(inner) {
					return
				}
			}
		}
	}
}

// fileAtStake is the path at which a step needs what a call does to a file. A command needs the files that it is given.
func fileAtStake(p *Pass, write call, use step) Node {
	if use.Does != facts.Invoke {
		return Node{}
	}
	if use.Call.File != facts.NoFile || sendsFile(p, use.Call) {
		return pathAtStake(p, write, use.Call)
	}
	if strings.HasPrefix(use.Call.Name, "child_process.") && write.Verb() == "writeFile" {
		return mentionOfFile(p, write, use.Expr)
	}
	return Node{}
}

// goesOnWriting reports whether a use only puts more text in a file, or looks at the size of a log.
func goesOnWriting(write, use call) bool {
	return write.PutsText() && use.PutsText() || write.Verb() == "appendFile" && use.Verb() == "stat"
}

// allowsForAbsence reports whether a use of a file only asks if it is there, is repeated, or has its own way to go on without it.
func allowsForAbsence(p *Pass, use, start step) bool {
	if verb := use.Call.Verb(); verb == "exists" || verb == "access" || p.TurnsOn(use.Call, "force") {
		return true
	}
	meet := facts.Meet(use.Expr, start.Expr)
	for e := use.Expr; e.Exists(); e = e.Caller() {
		isShared := func(n Node) bool { return e.Frame == meet && n.Contains(start.In(meet)) }
		if e.MethodCall().Method() == "catch" && !e.Contains(start.Node) || facts.Caught(e.Node) && !isShared(facts.CatcherOf(e.Node)) ||
			e.Loop().Exists() && e.Loop().Kind() != syntax.ForEach && !isShared(e.Loop()) {
			return true
		}
		if e.Frame == meet {
			break
		}
	}
	return false
}
