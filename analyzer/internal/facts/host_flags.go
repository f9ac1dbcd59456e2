package facts

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// The state of Node's own objects that a repetition can wait for, and who changes it.

// hostFlags are properties of Node's objects that change when the event loop runs, and otherwise only through flagSetters.
var hostFlags = strings.Fields("aborted connecting listening exitCode signalCode readyState pending destroyed closed " +
	"writableFinished writableNeedDrain writableLength readableEnded bufferedAmount")

// flagSetters are the methods that change a flag without the event loop.
var flagSetters = map[string][]string{"aborted": {"abort"}, "destroyed": {"destroy"}, "connecting": {"destroy"}}

// isChangedByNode recognises a flag of one of Node's objects, and a stream that is asked for what I/O has brought,
// where neither unseen code nor a call from a queue before `first` may change them.
func (r *Repetition) isChangedByNode(e Expr, first Queue) bool {
	if r.takesChunk(e.With(e.MethodCall())) {
		return !slices.ContainsFunc(r.Steps, func(s Step) bool {
			return s.Does == Invoke && s.Call.Opaque() && !r.takesChunk(s.Expr) || s.Call.Role == Emit || s.Call.Change == Append
		})
	}
	holder := e.With(e.Child(0))
	return e.Kind() == syntax.Member && slices.Contains(hostFlags, e.Name()) && !r.Opaque && r.Value(holder).Kind == External &&
		!r.setsFlagInTime(holder, e.Name(), first)
}

// takesChunk recognises `read()` on a stream that only the event loop fills.
func (f *Facts) takesChunk(call Expr) bool {
	return call.Method() == "read" && slices.Contains(ioStreams, only(f.near.values(call.With(call.Receiver()))).Name)
}

// setsFlagInTime reports whether the program may set a flag of one of Node's objects while a repetition lasts: from the
// repetition itself, from a queue before `first`, or from the code that goes on once the repetition has been started.
func (r *Repetition) setsFlagInTime(holder Expr, flag string, first Queue) bool {
	object := r.Value(holder) // a signal counts as made where its controller is
	if object.Kind != External || !object.Exists() || flagSetters[flag] == nil {
		return false
	}
	return slices.ContainsFunc(r.Flow(object.Node).Calls(flagSetters[flag]...), func(call Node) bool {
		isCall := func(s Step) bool { return s.Node == call }
		if slices.ContainsFunc(r.Steps, isCall) {
			return true
		}
		if call.Func() == r.loop.Func() || slices.ContainsFunc(r.leaving, isCall) || each(r.Turns(call), r.followsEnd) {
			return false // it cleans up afterwards
		}
		late, early := r.timing(Step{Expr: At(call)}, first)
		return early || !late && first >= Timer
	})
}

// followsEnd reports whether a turn starts with an await, or a `then`, of the function that holds a loop.
func (r *Repetition) followsEnd(turn Turn) bool {
	promise := turn.At.Receiver()
	if turn.At.Kind() == syntax.Await {
		promise = turn.At.Child(0)
	}
	return r.loop.Exists() && only(r.Call(Original(At(promise))).Funcs).Node == r.loop.Func()
}

// throwsOnAbort recognises a `throwIfAborted()` whose signal the program may abort while the repetition lasts.
func (r *Repetition) throwsOnAbort(step Step) bool {
	return step.Does == Invoke && step.Method() == "throwIfAborted" && !isCaughtIn(step.Node, r.loop) &&
		r.setsFlagInTime(step.With(step.Receiver()), "aborted", Timer)
}
