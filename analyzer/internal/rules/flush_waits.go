package rules

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Ways in which code waits for a stream to flush.

var finishedCalls = []string{"stream.finished", "stream.promises.finished"}

var flushStates = []string{"writableFinished", "writableLength", "closed"}

// hasFinished reports whether a run has waited for a stream's last write by the time that it ends or closes the stream.
func hasFinished(p *Pass, run *facts.Run, end step) bool {
	isIt := func(stream expr) bool { return p.Same(stream, end.Call.Subject()) }
	return slices.ContainsFunc(run.Before(end), func(s step) bool {
		if s.Does != facts.Pause || s.Fork != end.Fork || !s.Dominates(end) {
			return false
		}
		awaited := p.Awaited(s.Expr)
		if awaited.Kind != facts.EventLoop {
			return false
		}
		wait := awaited.On
		if wait.Is(pipelineCalls...) { // an argument after the last stream may ask to leave it open
			return wait.Last().Kind() != syntax.Object && slices.ContainsFunc(wait.Args(), func(arg Node) bool { return isIt(wait.With(arg)) })
		}
		return wait.Is(finishedCalls...) && isIt(wait.With(wait.Arg(0))) || awaitsFlush(p, wait) && isIt(wait.Subject())
	})
}

// isWatched reports whether anything waits for a stream to finish.
func isWatched(p *Pass, stream facts.Value) bool {
	flow := p.Flow(stream.Node)
	waits := p.Subscriptions(flow, "finish", "close", "") // the last is any event that is not known
	for _, use := range flow.Uses {
		if wait := p.Call(facts.At(use.PassedTo())); wait.Queue == facts.IO {
			waits = append(waits, wait)
		}
	}
	return slices.ContainsFunc(waits, func(wait call) bool { return !isInVain(p, wait) })
}

// isInVain reports whether a wait's promise is dropped, or a wait that gives none is awaited.
func isInVain(p *Pass, wait call) bool {
	if wait.Promise {
		return wait.Parent().Kind() == syntax.Statement
	}
	if promise := p.PromiseOf(wait); promise.Kind() == syntax.New {
		return promise.Parent().Kind() == syntax.Statement && p.Value(wait.With(wait.Last())).Name == "Promise.<resolve>"
	}
	return wait.Parent().Kind() == syntax.Await && p.Awaited(facts.At(wait.Parent())).Kind == facts.Microtasks
}

// isUnattended reports whether nothing can learn that a stream has flushed: no wait, no callback of a write, no look
// at its state and no code that cannot be seen.
func isUnattended(p *Pass, stream facts.Value) bool {
	flow := p.Flow(stream.Node)
	return !flow.Escapes && !isWatched(p, stream) && !givesCallback(p, flow.Calls("write", "end", "close")) &&
		!slices.ContainsFunc(flushStates, func(name string) bool { return len(flow.Reads(name)) > 0 })
}

// givesCallback reports whether one of some calls of a stream's methods asks to be called back.
func givesCallback(p *Pass, calls []Node) bool {
	return slices.ContainsFunc(calls, func(c Node) bool {
		last := p.Value(facts.At(c.Last()))
		return c.Arg(1).Exists() && c.Last().Kind() != syntax.String || c.Arg(0).Exists() && (last.Kind == facts.Func || last.Name == "Promise.<resolve>")
	})
}

// isAwaited reports whether a promise for a stream is one of a list, as in a `Promise.all`.
func isAwaited(p *Pass, stream facts.Value) bool {
	return slices.ContainsFunc(p.Flow(stream.Node).Uses, func(use Node) bool {
		return p.Call(facts.At(use.PassedTo())).Promise && use.PassedTo().Parent().Kind() == syntax.Array
	})
}

// isAwaitedApart reports whether the function that makes a promise keeps it, and also awaits one for the end of a stream.
func isAwaitedApart(p *Pass, stream facts.Value, resolve expr) bool {
	promise := p.Value(resolve)
	if promise.Name != "Promise.<resolve>" || facts.Consumer(promise.Node).Kind() == syntax.Return || len(p.Contests(promise.Node)) > 0 {
		return false
	}
	flow := p.Flow(stream.Node)
	waits := p.Subscriptions(flow, "finish", "close")
	for _, use := range flow.Uses {
		if wait := p.Call(facts.At(use.PassedTo())); wait.Is(finishedCalls...) {
			waits = append(waits, wait)
		}
	}
	return slices.ContainsFunc(waits, func(wait call) bool {
		other := p.PromiseOf(wait)
		return other != promise.Node && other.Func() == promise.Func() && slices.ContainsFunc(p.Flow(other).Uses, func(use Node) bool {
			return facts.Consumer(use).Is(syntax.Await, syntax.Array)
		})
	})
}

// asksIfFlushed reports whether a step depends on a test, made after a write, of how far its stream has got.
func asksIfFlushed(p *Pass, write, later step) bool {
	meet := facts.Meet(write.Expr, later.Expr)
	return slices.ContainsFunc(p.GuardsSince(write.Expr, later.Expr, meet), func(guard facts.Guard) bool {
		return write.In(meet).Before(guard.In(meet)) && testsFlush(p, guard, func(stream expr) bool {
			return p.Same(stream, write.Call.Subject()) || write.Call.Role == facts.Output && p.Value(stream).Name == "process.stdout"
		})
	})
}

func testsFlush(p *Pass, guard facts.Guard, isStream func(expr) bool) bool {
	guard = p.SpelledOut(guard)
	return !guard.Inexact && slices.ContainsFunc(slices.Collect(guard.Own(syntax.Member)), func(read Node) bool {
		return slices.Contains(flushStates, read.Name()) && isStream(guard.With(read.Child(0)))
	})
}

// needsFlush reports whether a call in a listener depends on a stream's own state, or on what its last listeners change.
func needsFlush(p *Pass, listen call, n Node, stream expr) bool {
	flushed := listenerSteps(p, p.Subscriptions(p.Flow(p.Value(stream).Node), "finish", "close"), "finish", "close")
	return slices.ContainsFunc(p.Runs(listen), func(run *facts.Run) bool {
		return slices.ContainsFunc(run.Invocations(n), func(s step) bool {
			return p.IsGuarded(s, run.Frame, flushed) || slices.ContainsFunc(p.Guards(s.Expr, run.Frame), func(guard facts.Guard) bool {
				return testsFlush(p, guard, func(e expr) bool { return p.Same(e, stream) })
			})
		})
	})
}
