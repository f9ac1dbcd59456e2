package rules

import (
	"cmp"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// The part of missed-event in which the code's own call has emitted the event, as in `job.run(); job.on('done', …)`.

// checkAfterEmit finds a listener on a new object, after the one call that emits the event before it returns. A method
// that is given a value, such as `set`, or that may not emit, is likely to be called again by any code that can.
func checkAfterEmit(p *Pass, l listening) {
	made := facts.Original(facts.At(l.subject))
	if made.Receiver().Kind() == syntax.New {
		made.Node = made.Receiver()
	}
	if made.Kind() != syntax.New || made.Func() != l.at.Func() || l.event == "" || l.at.Loop().Exists() {
		return
	}
	v := p.Value(made)
	isOwn := p.Type(v) == "EventEmitter" && isDrivenOnlyHere(p, l)
	if v.Kind != facts.Instance && !isOwn || checksState(p, l) {
		return
	}
	run := p.Run(p.Enter(l.at.Func()))
	for _, s := range run.Invocations(l.at) {
		emit, found := soleEmitBefore(p, run, s, s.With(l.subject), l.event)
		if !found || !emit.Reaches(s) || mayHaveListener(p, run, emit) || servesLateListeners(p, run, emit) {
			continue
		}
		isPlainStep := emit.Frame.Caller == run.Frame && !emit.Frame.Call.Arg(0).Exists() && len(p.Guards(emit.Expr, emit.Frame)) == 0
		if !goesOnAfterWait(run, emit) &&
			(isPlainStep || isOwn && len(p.Emits(s.Call.Subject(), "")) == 0 && !isTestBody(p, l.at.Func()) && !handsOutInstance(v.Class)) {
			reportMissed(p, l, emit, Node{})
		}
	}
}

// maxOwnUses is how many uses of an emitter's variable are looked at.
const maxOwnUses = 64

// isDrivenOnlyHere reports whether an emitter is in a variable that is never handed on, and that gets a call other than
// a subscription ahead of this one.
func isDrivenOnlyHere(p *Pass, l listening) bool {
	variable, isDriven, uses := l.subject.Symbol(), false, 0
	if variable.Init().Kind() != syntax.New || variable.Reassigned() {
		return false
	}
	for use := range variable.Reads() {
		user := p.Call(facts.At(cmp.Or(use.MethodCall(), use.PassedTo())))
		member := use.Parent()
		isField := member.Kind() == syntax.Member && !user.Exists() && member.Name() != "emit" && !p.Method(facts.At(use), member.Name()).Exists()
		isChained := user.Subscribes() && user.Parent().Kind() != syntax.Statement && !user.MethodCall().Exists()
		if uses++; uses > maxOwnUses || isChained || !isField && (user.Subject().Node != use || member.Kind() == syntax.Index) {
			return false
		}
		isDriven = isDriven || !isField && !user.Listens() && use.Before(l.at)
	}
	return isDriven
}

// handsOutInstance reports whether a class has any use for `this` other than its members, or takes `emit` from it.
func handsOutInstance(class Node) bool {
	for self := range class.All(syntax.This) {
		if member := self.Parent(); member.Kind() != syntax.Member || member.Name() == "emit" && !member.CalledBy().Exists() {
			return true
		}
	}
	return false
}

// goesOnAfterWait reports whether a step is in a loop that awaits.
func goesOnAfterWait(run *facts.Run, s step) bool {
	return slices.ContainsFunc(run.Repeaters(s), func(loop expr) bool { return facts.Suspends(loop.Node) })
}

// soleEmitBefore finds an event's only emit, made directly or by a method that has been called, as in `await client.connect()`.
func soleEmitBefore(p *Pass, run *facts.Run, before step, subject expr, event string) (step, bool) {
	for emit := range facts.Only(run.Before(before), facts.Invoke, nil) {
		if emit.Call.Role != facts.Emit || p.Event(emit.Call) != event ||
			!p.Same(expr{Node: emit.In(run.Frame).Receiver(), Frame: run.Frame}, subject) {
			continue
		}
		if emits := p.Emits(subject, event); len(emits) == 1 && emits[0].Node == emit.Node && hasOneWayIn(p, run, emit) {
			return emit, true
		}
	}
	return step{}, false
}

// hasOneWayIn reports whether a step is reached through calls that nothing else makes. The `forEach` of a stream, or of
// what a package gives, may call back later.
func hasOneWayIn(p *Pass, run *facts.Run, s step) bool {
	for frame := s.Frame; frame != run.Frame; frame = frame.Caller {
		links := p.Links(frame.Func)
		if len(links) != 1 || !links[0].Direct && p.Value(expr{Node: frame.Call.Receiver(), Frame: frame.Caller}).Kind == facts.External {
			return false
		}
	}
	return true
}
