package rules

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Changes to files of whose end nothing can learn, and the waits that they can outlast.

// forgottenAt finds the call that starts such a change, given the step that makes it.
func forgottenAt(p *Pass, run *facts.Run, write step) (start step, found bool) {
	if t, found := transferOf(p, write.Call); found {
		return write, t.isLeftAlone(p)
	}
	if write.Call.Is("WriteStream.end") {
		return write, isUnattended(p, p.Value(write.Call.Subject()))
	}
	if !startsChange(write.Call) {
		return step{}, false
	}
	start, found = droppedAt(p, run, write)
	return start, found && endsQuietly(p, run, write, start, func(s step) bool { return s.Place.OwnedBy(s.Frame) })
}

// startsChange reports whether a call has the thread pool write, make, move or remove a file.
func startsChange(c call) bool {
	return c.Queue == facts.IO && (c.File == facts.WritesFile || c.Creates)
}

// droppedAt finds the call that starts an operation, itself or through helpers that wait for it, and does not wait in turn.
func droppedAt(p *Pass, run *facts.Run, op step) (step, bool) {
	if !op.Call.Promise {
		return op, len(p.Runs(op.Call)) == 1
	}
	for e := op.Expr; ; e = e.Caller() {
		user := facts.Consumer(e.Node)
		isAwaitedList := e.Method() == "map" && user.Parent().Kind() == syntax.Statement && p.Awaited(e.With(user)).Kind == facts.Microtasks
		if user.Kind() == syntax.Statement || user.Op() == "void" || isAwaitedList || declaresUnread(user) {
			calls := run.Invocations(e.Node)
			if i := slices.IndexFunc(calls, func(s step) bool { return s.Expr == e }); i >= 0 {
				return calls[i], true
			}
			return step{}, false
		}
		if !user.Is(syntax.Await, syntax.Return) || e.Frame == run.Frame ||
			len(p.Call(e.Caller()).Funcs) == 0 && !p.Call(e.Caller()).Is("*.forEach", "*.map") {
			return step{}, false
		}
	}
}

// declaresUnread recognises the declaration of a variable that nothing reads.
func declaresUnread(n Node) bool {
	if n.Kind() != syntax.Declarator || n.Child(0).Kind() != syntax.Ident || n.Has(syntax.Using) {
		return false
	}
	for range n.Child(0).Symbol().Reads() {
		return false
	}
	return true
}

// endsQuietly reports whether all that follows from an operation is to print, to end the process, or a write that is allowed.
func endsQuietly(p *Pass, run *facts.Run, op, start step, allows func(write step) bool) bool {
	whole := start.Node
	for whole.MethodCall().Exists() {
		whole = whole.MethodCall()
	}
	own := run.During(start.With(whole))
	return !run.Partial && !slices.ContainsFunc(p.Eventually(facts.Task{Steps: own}), func(s step) bool {
		switch {
		case slices.ContainsFunc(own, func(o step) bool { return o.Expr == s.Expr }) && !op.Precedes(s):
			return false
		case s.Does == facts.Write:
			return !allows(s)
		case s.Call.Role == facts.Then:
			return len(p.Runs(s.Call)) < len(s.Args()) && !isOutput(p, s.With(s.Last()))
		}
		return s.Does == facts.Invoke && len(s.Call.Funcs) == 0 && !prints(s) && s.Call.Role != facts.Pure && !s.Call.Collection &&
			!s.Call.Is("process.exit") && !p.IsError(s.Expr)
	})
}

// isOutput recognises a printing function that is passed as a value, as in `catch(console.error)`.
func isOutput(p *Pass, fn expr) bool {
	return slices.Contains([]string{"console.log", "console.error", "console.warn"}, p.Value(fn).Name)
}

// mentionOfFile finds the path of a call's file within an expression.
func mentionOfFile(p *Pass, write call, e expr) Node {
	for n := range e.Own(syntax.Ident, syntax.Member, syntax.String) {
		if p.Changes(write, e.With(n)) {
			return n
		}
	}
	return Node{}
}

// isPlainIO reports whether a call ends by itself: it is one operation, or the wait for a file stream to finish.
func isPlainIO(p *Pass, c call) bool {
	if c.Listens() {
		return p.Value(c.Subject()).Name == "WriteStream" && p.Event(c) != "error"
	}
	return c.Queue == facts.IO
}

// isQuickIO leaves out commands, the network and the user, which in practice take longer than a write.
func isQuickIO(p *Pass, c call) bool {
	return isPlainIO(p, c) && (c.File != facts.NoFile || c.Is("Server.close", "WriteStream.end") || c.Listens())
}

// maxOutlasted is how many other waits a forgotten write is taken to be able to outlast.
const maxOutlasted = 2

// mayOutlast reports whether a write that nothing waits for may well be pending after some pauses.
func mayOutlast(p *Pass, run *facts.Run, write step, pauses []step) bool {
	if len(pauses) > maxOutlasted {
		return false
	}
	start, found := forgottenAt(p, run, write)
	return found && !slices.ContainsFunc(pauses, func(pause step) bool {
		wait := p.Awaited(pause.Expr)
		return isPartOf(pause, start) || len(run.Repeaters(pause)) > 0 || wait.Kind != facts.EventLoop || !isQuickIO(p, wait.On)
	})
}

// isPartOf reports whether a step is in what a call invokes, or in the `then` that is chained to it.
func isPartOf(s, c step) bool {
	at := s.In(c.Frame)
	return (c.Frame == nil || s.Frame.Within(c.Frame)) && (at == c.Node || s.Does == facts.Invoke && at.Contains(c.Node))
}

// mayWaitFor is false for a pause on plain I/O, or on a package's function that is given no way to watch
// a write's file: its path, a function or another package's object.
func mayWaitFor(p *Pass, pause, write step) bool {
	wait := p.Awaited(pause.Expr)
	switch awaited := p.Call(pause.With(pause.Child(0))); {
	case !p.WaitsAfter(write, pause):
		return false
	case wait.Kind == facts.EventLoop:
		return !isPlainIO(p, wait.On)
	default:
		isPackage := awaited.Opaque() && p.Value(awaited.With(awaited.Callee())).Kind == facts.External
		return !isPackage || mentionOfFile(p, write.Call, awaited.Expr).Exists() || slices.ContainsFunc(awaited.Args(), func(arg Node) bool {
			kind := p.Value(awaited.With(arg)).Kind
			return kind == facts.Func || kind == facts.External
		})
	}
}
