package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Work counts the asynchronous work that some code starts, as far as a quick look shows.
type Work struct {
	Any int
	IO  int // of Any
}

// Starter is a function, or a top level, that starts work without waiting for it.
type Starter struct {
	Func Node
	Work
}

// IsAlone reports whether a starter has one piece of work, and nothing of its own to do later.
func (s Starter) IsAlone() bool { return s.Any == 1 && !Suspends(s.Func) }

// starterDepth is how many helpers deep a call is searched for the work that it starts.
const starterDepth = 2

// Starters lists the file's starters. It spares the rules about races the runs of all other functions.
func (f *Facts) Starters() []Starter {
	if f.starters != nil {
		return f.starters
	}
	f.starters = []Starter{}
	index := map[Node]int{}
	for _, call := range f.Calls() {
		work := f.started(call, starterDepth)
		if user := Consumer(call.Node).Kind(); work.Any == 0 || user == syntax.Yield || user == syntax.Await && !f.outlastsAwait(call, work) {
			continue
		}
		fn := call.Func()
		if _, known := index[fn]; !known {
			index[fn] = len(f.starters)
			f.starters = append(f.starters, Starter{Func: fn})
		}
		f.starters[index[fn]].Any++
		f.starters[index[fn]].IO += min(work.IO, 1)
	}
	return f.starters
}

// ImportedStarters lists the top levels of the small files that this one imports, where they start I/O.
func (f *Facts) ImportedStarters() []Node {
	var tops []Node
	for _, module := range f.Unit.Modules {
		unit := f.imported(module)
		if unit == nil || len(unit.eventful) == 0 || module.Has(syntax.Async) || module.Func().Kind() != syntax.Program {
			continue
		}
		if top := unit.Root(); !slices.Contains(tops, top) && f.startedIn(top, 1).IO > 0 {
			tops = append(tops, top)
		}
	}
	return tops
}

// outlastsAwait reports whether awaiting a call cannot wait for its work, for want of a promise of that work.
func (f *Facts) outlastsAwait(call Call, work Work) bool {
	if work.IO > 0 && f.Awaited(At(Consumer(call.Node))).Kind == Microtasks && !f.mayBeMadeThenable(call) {
		return true
	}
	fn := only(call.Funcs)
	for range fn.Returns() {
		return false
	}
	return call.givesNoPromise() || fn.Exists() && (!Suspends(fn.Node) || f.leavesWorkBehind(fn.Node))
}

// leavesWorkBehind reports whether an async function starts work after its last await.
func (f *Facts) leavesWorkBehind(fn Node) bool {
	awaits := f.Awaits(fn)
	if len(awaits) == 0 || fn.Size() > maxInlineSize {
		return false
	}
	for call := range fn.Own(syntax.Call) {
		if awaits[len(awaits)-1].Before(call) && call.Parent().Kind() == syntax.Statement && f.mayMatter(call) &&
			f.started(f.near.call(At(call)), 0).Any > 0 {
			return true
		}
	}
	return false
}

func (f *Facts) started(call Call, depth int) Work {
	switch {
	case call.Subscribes() && call.Context != NoContext:
		if f.HearsFromOutside(call) {
			return Work{Any: 1}
		}
		return Work{}
	case call.Subscribes():
		resolver := f.near
		if event := call.Arg(0).Name(); depth == starterDepth && Param(rootOf(call.Subject()).Node).Exists() &&
			(event == "data" || event == "line" || event == "end") {
			resolver = f.far // a helper that is given a request or a stream to read
		}
		emitters := resolver.values(call.Subject())
		if len(emitters) == 0 || slices.ContainsFunc(emitters, func(v Value) bool {
			return resolver.typeOf(v) == "" || resolver.typeOf(v) == "EventEmitter"
		}) {
			return Work{}
		}
		return Work{Any: 1, IO: 1}
	case call.Queue == IO, f.PipesToFile(call):
		return Work{Any: 1, IO: 1}
	case call.Queue != Sync && call.Role != Pure:
		return Work{Any: 1}
	case call.Takes != NoArg:
		call.Funcs = f.near.values(call.With(call.Arg(0)))
		depth++
	}
	if fn := only(call.Funcs); depth > 0 && fn.Kind == Func && (fn.File() == call.Node.File() || len(f.unit(fn.Node).eventful) > 0) {
		return f.startedIn(f.near.constructor(fn.Node), depth-1)
	}
	return Work{}
}

func (f *Facts) startedIn(fn Node, depth int) Work {
	key := funcDepth{fn, depth}
	i, known := f.work.find(mix(fn.Hash(), uint64(depth)), key)
	work := *f.work.at(i)
	if known || !fn.Exists() || fn.Size() > maxInlineSize {
		return work
	}
	if fn.Has(syntax.Async) {
		work.Any++
	}
	for call := range fn.Own(syntax.Call, syntax.New) {
		if !f.mayMatter(call) {
			continue
		}
		inner := f.started(f.near.call(At(call)), depth)
		work = Work{work.Any + inner.Any, work.IO + inner.IO}
	}
	*f.work.at(i) = work
	return work
}

type funcDepth struct {
	fn    Node
	depth int
}

// SharesVariables reports whether fn declares a variable that a callback could change: one that a nested
// function uses, or a list or object that it passes to a call.
func SharesVariables(fn Node, initial func(Node) bool) bool {
	for declarator := range fn.Own(syntax.Declarator, syntax.Default) {
		variable := declarator.Child(0).Symbol()
		if declarator.Kind() == syntax.Default && !hasEmptyDefault(declarator) || !initial(declarator.Child(1)) {
			continue
		}
		for use := range variable.Targets() {
			if use.Func() != fn {
				return true
			}
		}
		for use := range variable.Reads() {
			if use.Func() != fn || use.PassedTo().Exists() && !variable.Reassigned() {
				return true
			}
		}
	}
	return false
}

// smallHelper is the most nodes that a helper has which does little but store something.
const smallHelper = 100

// MayWriteLate is a cheap first look at whether a function changes anything but its own variables after an await.
func (f *Facts) MayWriteLate(fn Node) bool {
	first := f.Awaits(fn)[0]
	for n := range fn.Own(syntax.Assign, syntax.Update, syntax.Call) {
		if !first.Before(n) {
			continue
		}
		if isWrite(n, fn) {
			return true
		}
		if user := n.Parent(); n.Kind() == syntax.Call &&
			(user.Kind() == syntax.Statement || user.Kind() == syntax.Await && user.Parent().Kind() == syntax.Statement) {
			if helper := only(f.near.call(At(n)).Funcs); helper.Exists() && helper.Size() <= smallHelper && writes(helper.Node) {
				return true
			}
		}
	}
	return false
}

func writes(fn Node) bool {
	for n := range fn.Own(syntax.Assign, syntax.Update, syntax.Call) {
		if isWrite(n, fn) {
			return true
		}
	}
	return false
}

// isWrite reports whether a node looks like a write to anything but a variable of fn's own, or what that
// variable was made with.
func isWrite(n, fn Node) bool {
	target := n.Child(0)
	if method := methods[n.Method()]; n.Kind() == syntax.Call && (method == nil || method.Change == NoChange) {
		return false
	}
	variable := rootOf(At(target)).Symbol()
	return variable.Decl().Func() != fn || target.Kind() != syntax.Ident && !variable.Init().Is(syntax.Object, syntax.Array, syntax.New)
}
