package rules

import (
	"iter"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// The part of read-before-ready in which a variable holds something of use in time, such as a fallback, a heading or the
// cached items. Reading it early is then a fault only if no code can ever see what the callback brings.

// hasUnseenStore is a cheap first look at whether a callback assigns to a variable that only the function itself reads.
func hasUnseenStore(fn Node) bool {
	variables := fn.Params()
	for declarator := range fn.Own(syntax.Declarator) {
		if variable := declarator.Child(0); variable.Symbol().Reassigned() {
			variables = append(variables, variable)
		}
	}
	return slices.ContainsFunc(variables, func(variable Node) bool {
		for target := range variable.Bare().Symbol().Targets() {
			if target.Func() != fn {
				return isReadOnlyBy(fn, variable.Bare())
			}
		}
		return false
	})
}

func isReadOnlyBy(fn, variable Node) bool {
	for _, uses := range []iter.Seq[Node]{variable.Symbol().Reads(), variable.Symbol().Targets()} {
		for use := range uses {
			if use != variable && (use.Parent().Kind() == syntax.Export || use.Func() != fn && !servesWrite(use)) {
				return false
			}
		}
	}
	return true
}

// isWrittenUnseen reports whether all that is done with a variable that a task changes is to use it up before the task
// can have run, or to give it other parts.
func isWrittenUnseen(p *Pass, run *facts.Run, task facts.Task, write step) bool {
	variable, fn := write.Place.Root, run.Frame.Func
	switch {
	case variable.Kind() != syntax.Ident, fn.Has(syntax.Lazy), task.On.Is("timers.setInterval"),
		variable.Symbol().Init().Contains(task.Start.In(run.Frame)):
		return false
	case facts.IsScalar(write.Stored()) && (write.Stored().Kind() == syntax.Nullish || !needsIO(p, task) && !isInForEach(task)):
		return false // a release, or a trace of what has run
	case write.Child(0).Symbol() != variable.Symbol() && (countsDown(write) || !changesFreshPart(p, write, variable)):
		return false
	case variable.Func() != fn && !isOuterResult(p, fn, write), !isReadOnlyBy(fn, variable):
		return false
	}
	for access := range run.Accesses(write.Place) {
		if access.Does == facts.Write && !goesAlongside(run, task, access, write) ||
			access.Does == facts.Read && !servesWrite(access.Node) && !usesUp(p, run, task, access, write) {
			return false
		}
	}
	return true
}

// addsToResult reports whether a write adds to what a place holds.
func addsToResult(write step) bool {
	return write.Change == facts.Append || write.Change == facts.Insert || write.Change == facts.Count && !countsDown(write) ||
		write.Change == facts.Replace && write.Place.Keyed()
}

func countsDown(write step) bool { return strings.HasPrefix(write.Operator(), "-") }

// goesAlongside reports whether a prompt write gives a result its start, or a part that a task does not. An entry that
// is made along with the task stands in for the task's, and a count that goes both ways is of work in progress.
func goesAlongside(run *facts.Run, task facts.Task, prompt, late step) bool {
	switch {
	case prompt.Node == late.Node && facts.IsScalar(late.Stored()):
		return false // a flag by which the caller tells whether the callback has run at once
	case prompt.Change == facts.Count:
		return countsDown(prompt) == countsDown(late)
	case !run.Together(task.Start, prompt), facts.OnFailure(prompt.Node):
		return true
	case prompt.Place.Keyed():
		return false
	}
	return addsToResult(prompt) || prompt.Change == facts.Replace && prompt.Precedes(task.Start)
}

// mayBeginResult reports whether an initial value is plain data, which no other code holds.
func mayBeginResult(p *Pass, initial Node) bool {
	if initial.Kind() == syntax.Object {
		const mostNodes = 64
		return initial.Size() <= mostNodes && len(slices.Collect(initial.Own(syntax.Function))) == 0
	}
	return initial.Kind() == syntax.Array || isDefault(initial) || isPlaceholder(p, facts.At(initial)) ||
		initial.Method() == "map" || initial.Method() == "fill" || p.Call(facts.At(initial)).Is("JSON.parse", "Array.from", "Map", "Set")
}

// changesFreshPart reports whether a write changes an object that a variable's declaration makes, and not one that it takes in.
func changesFreshPart(p *Pass, write step, variable Node) bool {
	object, initial := write.Child(0).Child(0), variable.Symbol().Init()
	return initial.Exists() && !variable.Symbol().Reassigned() && !facts.Param(variable).Exists() && mayBeginResult(p, initial) &&
		(object.Kind() == syntax.Ident || initial.Contains(p.Value(write.With(object)).Node))
}

// servesWrite reports whether a use of a variable only serves to change it: as part of the write, or in the test for one.
func servesWrite(use Node) bool {
	for parent, child := range use.Ancestors() {
		switch {
		case parent.Is(syntax.Assign, syntax.Update):
			isTest := slices.Contains([]string{"||=", "&&=", "??="}, parent.Op())
			return isUnused(parent) && (child == parent.Child(0) || parent.Child(0).Symbol() == use.Symbol()) && (!isTest || onlyComputes(parent))
		case parent.Kind() == syntax.Call && slices.Contains([]string{"push", "unshift", "add", "set"}, parent.Method()):
			return isUnused(parent) && child == parent.Callee()
		case parent.Kind() == syntax.If:
			statements := slices.Collect(parent.Own(syntax.Statement, syntax.Return, syntax.Throw))
			return len(statements) == 1 && statements[0].Child(0).Op() == "=" && statements[0].Child(0).Child(0).Symbol() == use.Symbol() &&
				onlyComputes(parent)
		case parent.Kind() >= syntax.Declarator, parent.Is(syntax.Call, syntax.New) && !isComputation(parent):
			return false
		}
	}
	return false
}

func isComputation(c Node) bool {
	return slices.Contains([]string{"concat", "replace", "replaceAll", "slice", "trim", "max", "min"}, c.Method())
}

func onlyComputes(n Node) bool {
	return !slices.ContainsFunc(slices.Collect(n.Own(syntax.Call, syntax.New)), func(c Node) bool { return !isComputation(c) })
}

// isUnused reports whether an expression is a statement, or all that a callback does.
func isUnused(n Node) bool {
	if n.Parent().Kind() == syntax.Statement {
		return true
	}
	taker := facts.GivenTo(n.Func())
	return taker.Exists() && facts.IsSoleWork(n) && (facts.Consumer(taker).Kind() == syntax.Statement || isUnused(taker))
}

// usesUp reports whether a read takes what a variable holds before a task has run, and keeps no hold on the variable.
func usesUp(p *Pass, run *facts.Run, task facts.Task, read, write step) bool {
	loop := read.In(run.Frame).Loop()
	if read.Parent().Kind() == syntax.ForEach {
		loop = read.Parent()
	}
	polls := facts.Suspends(loop) || loop.Exists() && facts.Decides(read.Node) && !loop.Body().Contains(task.Start.In(run.Frame))
	isSource := task.On.Subscribes() && task.On.Subject().Contains(read.Node)
	isCopied := !isOfWhole(read, write) || consumes(p, read, task) && !mayBeHandle(p, task, read)
	return isCopied && !isInAssertion(p, read) && !polls && !isSource &&
		(!task.Start.Reaches(read) || run.Together(task.Start, read))
}

// mayBeHandle reports whether a read gives out a list or record through which its receiver may follow a task.
func mayBeHandle(p *Pass, task facts.Task, read step) bool {
	parcel, _ := parcelOf(read.Node)
	if read.Parent().Is(syntax.Member, syntax.Spread, syntax.ForEach) || serialises(p, p.Call(read.With(parcel.PassedTo()))) {
		return false
	}
	initial, _ := p.Initial(read.Place)
	return read.Precedes(task.Start) || initial.Kind() == syntax.Object && !isInForEach(task) &&
		(parcel.Parent().Kind() != syntax.Return || !isSerialisedByCaller(p, read.Func()))
}
