package facts

import (
	"cmp"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// redefines reports whether each round gives a variable a new definition.
func (r *Repetition) redefines(e Expr) bool {
	decl := e.Symbol().Decl()
	if scope := e.Frame.scope(decl.Func()); scope != nil && scope.Call.Exists() && !scope.Func.Contains(r.loop) {
		call := Expr{scope.Call, scope.Caller}.In(r.frame)
		return !call.Func().Contains(r.loop) || r.loop.Contains(call) // a factory that ran before the loop ran once
	}
	return r.loop.Body().Contains(decl)
}

// steady says how long an expression keeps its value.
func (r *Repetition) steady(e Expr) Hold {
	if r.operands++; r.operands > maxOperands {
		return Hold{}
	}
	if r.isStalled(e) || e.Kind() == syntax.Update && r.isStalled(e.With(e.Child(0))) {
		return Hold{Lasts: Forever}
	}
	switch e.Kind() {
	case syntax.Ident, syntax.Member, syntax.Index:
		return r.steadyState(e)
	case syntax.Call, syntax.New:
		if Param(e.Callee()).Exists() && !e.Arg(0).Exists() {
			return r.steadyCall(r.Call(e)) // the condition of a helper such as waitUntil
		}
		return r.steadyCall(r.near.call(e))
	case syntax.Update, syntax.Yield, syntax.Function:
		return Hold{}
	case syntax.Assign:
		if e.Op() != "=" {
			return Hold{}
		}
		return r.steady(e.With(e.Child(1)))
	}
	if e.Op() == "in" {
		return r.steady(e.With(e.Child(0))).and(r.steadyKeys(e.With(e.Child(1))))
	}
	hold := Hold{Lasts: Forever}
	for _, child := range e.Children() {
		hold = hold.and(r.steady(e.With(child)))
	}
	return hold
}

func (r *Repetition) steadyState(e Expr) Hold {
	if e.Kind() == syntax.Member && e.Name() == "lastIndex" {
		return Hold{} // each match of a regular expression moves it
	}
	root, hold := e, Hold{Lasts: Forever}
	for root.Is(syntax.Member, syntax.Index) {
		hold = hold.and(r.steady(e.With(root.Child(1))))
		if root = e.With(root.Child(0)); r.getter(root) != nil {
			hold = hold.and(r.steady(root))
		}
	}
	switch {
	case root.Kind() == syntax.Ident && r.loop.Kind() == syntax.ForEach && Mentions(r.loop.Child(1), root.Symbol()):
		return Hold{} // each round has another item
	case root.Kind() == syntax.Ident && r.redefines(root) && !r.passesOn(root):
		// An argument or a local of each round is as steady as what it is made of.
		if promise := thenSubject(root); promise.Exists() {
			return hold.and(r.steady(promise))
		}
		definition := cmp.Or(destructured(root), Definition(root))
		if !definition.Exists() || Param(root.Node).Exists() && !isOuterPath(definition) && !definition.Is(syntax.String, syntax.Number, syntax.Boolean) {
			return Hold{}
		}
		if slices.ContainsFunc(r.Writers(r.Place(root)), func(write Step) bool { return write.Change != Drain }) {
			return Hold{}
		}
		return hold.and(r.steady(definition))
	case !root.Is(syntax.Ident, syntax.This):
		return hold.and(r.steady(root))
	}
	place, variable := r.Place(e), r.Place(root)
	for _, step := range r.Steps {
		if step.Does == Write && (step.Place.Overlaps(place) || step.Place == variable && step.Change == Replace) {
			if step.Change != Replace || step.Kind() != syntax.Assign {
				return Hold{}
			}
			// Storing anything but the time, or a fresh look at other state, may be the very change that ends the repetition.
			stored := r.steady(step.With(step.Last()))
			isLook := place.Path == "" && step.Func() == place.Root.Func() && step.Last().Is(syntax.Await, syntax.Call, syntax.Member) &&
				stored.Lasts == Forever && len(stored.Reads) > 0
			if hold = hold.and(stored); hold.Lasts != UntilTime && !isLook {
				return Hold{}
			}
		}
	}
	if getter := r.getter(e); getter != nil {
		return hold.and(r.steadyResult(getter))
	}
	if place.Exists() && hold.Lasts == Forever && (e.Kind() != syntax.Ident || place.Path != "" || place.Root.Symbol().Reassigned() || r.IsCollection(e)) {
		hold.Reads = append(hold.Reads, Step{Expr: e, Does: Read, Place: place})
	}
	return hold
}

// thenSubject is the call whose promise gives a `then` callback its parameter.
func thenSubject(param Expr) Expr {
	fn := Param(param.Node).Parent()
	then, frame := GivenTo(fn), param.Frame.scope(fn)
	if then.Method() != "then" || Written(then.Arg(0)) != fn || then.Receiver().Kind() != syntax.Call || frame == nil {
		return Expr{}
	}
	return Expr{then.Receiver(), frame.Caller}
}

// destructured is the value that a pattern takes a constant from, if one does.
func destructured(variable Expr) Expr {
	pattern := variable.Symbol().Decl().Parent()
	if pattern.Kind() == syntax.Property {
		pattern = pattern.Parent()
	}
	if !pattern.Is(syntax.Array, syntax.Object) || pattern.Parent().Kind() != syntax.Declarator || variable.Symbol().Reassigned() {
		return Expr{}
	}
	return Expr{pattern.Next(), variable.Frame.scope(pattern.Func())}
}

// passesOn reports whether a parameter is, through every call, one variable from outside the repetition.
func (r *Repetition) passesOn(param Expr) bool {
	original := param
	for Param(original.Node).Exists() && Definition(original).Exists() {
		original = Definition(original)
	}
	if !Param(original.Node).Exists() && original.Symbol().Decl().Func() == param.Symbol().Decl().Func() {
		return false // a local of the round before
	}
	return original != param && original.Is(syntax.Ident, syntax.This) && !r.redefines(original) && !original.Symbol().Reassigned()
}

// isOuterPath reports whether an argument is a variable of the top level, or a property of one or of `this`.
func isOuterPath(arg Expr) bool {
	root := rootOf(arg)
	return root.Kind() == syntax.This || root.Symbol().Decl().Func().Kind() == syntax.Program
}

func (r *Repetition) steadyCall(call Call) Hold {
	hold := Hold{Lasts: Forever}
	switch {
	case call.Role == Clock && (call.Kind() == syntax.Call || !call.Arg(0).Exists()):
		return Hold{Lasts: UntilTime}
	case call.Is("fs.existsSync"):
		return Hold{Lasts: UntilTime}.and(r.steady(call.With(call.Arg(0))))
	case call.Is("*.some", "*.every", "*.find", "*.findIndex", "*.filter", "*.reduce"):
		return r.steadySearch(call)
	case call.Is("Object.keys", "Object.values", "Object.entries", "Object.hasOwn"):
		return r.steadyKeys(call.With(call.Arg(0))).and(r.steady(call.With(call.Arg(1))))
	case call.Role == Pure || call.Role == Clock || copiesView(call) || matchesPattern(call.Expr):
		if call.Collection && !r.IsCollection(call.Subject()) {
			return Hold{}
		}
		for _, operand := range append(call.Args(), call.Receiver()) {
			hold = hold.and(r.steady(call.With(operand)))
		}
	case len(call.Funcs) == 1 && call.Kind() == syntax.Call && call.Frame.of(call.Funcs[0].Node) == nil:
		return r.steadyResult(r.Invoke(call.Funcs[0], call.Expr))
	default:
		return Hold{}
	}
	return hold
}

func (r *Repetition) steadyResult(frame *Frame) Hold {
	hold := Hold{Lasts: Forever}
	for result := range frame.Func.Returns() {
		hold = hold.and(r.steady(Expr{result, frame}))
		for _, guard := range r.GuardsWithin(Expr{result, frame}, Node{}) {
			hold = hold.and(r.steady(guard.Expr))
		}
	}
	return hold
}
