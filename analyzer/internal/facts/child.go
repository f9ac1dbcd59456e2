package facts

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Child is how a call sets up a child process.
type Child struct {
	Call
	Known          bool // its options can be seen; if not, the rest is unset
	Options, Stdio Expr // empty where they are left out
	Stdout, Stderr bool // they are pipes to the parent
	IPC            bool
	Detached       bool
}

// Child describes a call of spawn, fork, exec or execFile.
func (f *Facts) Child(call Call) Child {
	child := Child{Call: call, Known: true}
	forks := call.Is("child_process.fork")
	if !forks && !call.Is("child_process.spawn") {
		// exec and execFile ignore stdio and detached, and read the output themselves.
		return child
	}
	if child.Options, child.Known = f.childOptions(call); child.Options.Exists() {
		child.Stdio, child.Known = f.Option(child.Options, "stdio")
		child.Detached = f.isSet(child.Options, "detached")
		if f.isEditedElsewhere(child.Options, "stdio") || f.isEditedElsewhere(child.Stdio, "") {
			return Child{Call: call}
		}
	}
	piped := !forks || f.isSet(child.Options, "silent")
	child.Stdout, child.Stderr, child.IPC = piped, piped, forks
	if child.Stdio.Exists() {
		child.Known = f.readStdio(&child)
	}
	if !child.Known {
		return Child{Call: call}
	}
	return child
}

func (f *Facts) isSet(options Expr, name string) bool {
	option, _ := f.Option(options, name)
	set, _ := f.Truth(option)
	return set
}

// childOptions finds the options, which follow the list of arguments if there is one.
func (f *Facts) childOptions(call Call) (options Expr, known bool) {
	for _, arg := range call.Args() {
		if arg.Kind() == syntax.Spread {
			return Expr{}, false
		}
	}
	second, third := call.With(call.Arg(1)), call.With(call.Arg(2))
	switch {
	case len(f.Values(third)) > 0:
		return third, true
	case f.Value(second).Node.Kind() == syntax.Object:
		return second, true
	}
	return Expr{}, true
}

// isEditedElsewhere reports whether a property of a literal object, or an item of a literal list, may be changed
// under another name for it, under a computed key, or by a method.
func (f *Facts) isEditedElsewhere(object Expr, property string) bool {
	literal := f.Value(object).Node
	if !literal.Is(syntax.Object, syntax.Array) || literal == object.Node {
		return false
	}
	return slices.ContainsFunc(f.Flow(literal).Uses, func(use Node) bool {
		part := use.Parent()
		if !part.Is(syntax.Member, syntax.Index) || part.Child(0) != use || part.Kind() == syntax.Member && property != "" && part.Name() != property {
			return false
		}
		edit := pathFrom(part)
		return edit.Has(syntax.Target) && (part.Kind() == syntax.Index || edit != part || Param(use).Exists()) ||
			edit.CalledBy().Exists() && slices.Contains(listEditors, edit.Name())
	})
}

var listEditors = strings.Fields("push pop shift unshift splice fill copyWithin reverse sort")

func (f *Facts) readStdio(child *Child) (known bool) {
	list := f.Value(child.Stdio)
	if list.Node.Kind() != syntax.Array {
		child.Stdout, known = f.mayBePipe(child.Stdio)
		child.Stderr = child.Stdout
		return known
	}
	if len(f.Writers(f.Object(child.Stdio)))+len(f.Writers(f.Object(child.Options).with(".stdio"))) > 0 {
		return false
	}
	child.Stdout, child.Stderr = true, true
	for i, item := range list.Children() {
		values, mode := f.Values(list.With(item)), f.Text(list.With(item))
		if len(values) > 0 && only(values).Kind == Unknown && (i > 2 || item.Kind() == syntax.Spread) {
			return false
		}
		namesPipe, _ := f.mayBePipe(list.With(item))
		switch piped := len(values) == 0 || namesPipe; i {
		case 1:
			child.Stdout = piped
		case 2:
			child.Stderr = piped
		}
		child.IPC = child.IPC || mode == "ipc"
	}
	return true
}

// mayBePipe reports whether a mode asks for a pipe, or does in one branch of a choice, and whether all branches are known.
func (f *Facts) mayBePipe(mode Expr) (piped, known bool) {
	if choice := Original(mode); choice.Kind() == syntax.Conditional {
		if _, isDecided := f.Truth(choice.With(choice.Test())); !isDecided {
			first, second := f.Text(choice.With(choice.Child(1))), f.Text(choice.With(choice.Child(2)))
			if isPipe(first) == isPipe(second) || !isAskedAgain(choice.Test()) {
				return isPipe(first) || isPipe(second), first != "" && second != ""
			}
		}
	}
	text := f.Text(mode)
	return isPipe(text), text != ""
}

// isAskedAgain reports whether the function of a test may use its subject once more, and so go on differently in each case.
func isAskedAgain(test Node) bool {
	const mostNodes = 4000
	if test.Func().Size() > mostNodes {
		return true
	}
	subject := Guard{Expr: At(test)}.Plain().Node
	if subject.Kind() == syntax.Binary {
		subject = subject.Child(0)
	}
	for other := range test.Func().All(subject.Kind()) {
		if other != subject && !other.Has(syntax.Target) && other.Alike(subject) {
			return true
		}
	}
	return false
}

func isPipe(mode string) bool { return mode == "pipe" || mode == "overlapped" }

// oneChild lets the first of two children stand for both, where they are started in the two branches of a choice.
func oneChild(values []Value) []Value {
	if len(values) != 2 {
		return values
	}
	a, b := values[0], values[1]
	if a.Kind == External && a.Name == b.Name && strings.HasPrefix(a.Name, "ChildProcess") && a.Func() == b.Func() && a.Frame == b.Frame &&
		a.Node != b.Node && !Reaches(a.Node, b.Node) && !Reaches(b.Node, a.Node) {
		return values[:1]
	}
	return values
}

// Pooled lists what an item of a list may be, where `push`, `map` or `Array.from` fills that list.
func (f *Facts) Pooled(item Expr) []Value {
	if helper := Param(item.Node).Parent(); item.Frame == nil && helper.Exists() {
		if call := SoleUse(helper).CalledBy(); call.Exists() {
			item.Frame = f.Invoke(Value{Expr: At(helper)}, At(call))
		}
	}
	list := f.Object(listOf(Original(item)))
	initial, _ := f.Initial(list)
	values := f.madeItems(initial)
	for _, write := range f.Writers(list) {
		if stored := write.With(write.Last()); write.Change != Drain && stored.Node != initial.Node && !isEmptyArray(stored.Node) {
			values = f.union(values, f.Values(stored))
		}
	}
	return values
}

func isEmptyArray(n Node) bool { return n.Kind() == syntax.Array && !n.Child(0).Exists() }

// madeItems lists what a list holds as it is made, by a literal or with a callback.
func (f *Facts) madeItems(list Expr) (values []Value) {
	if list.Kind() == syntax.Array {
		return f.far.items(list)
	}
	for _, run := range f.Runs(f.Call(list)) {
		for result := range run.Frame.Func.Returns() {
			values = f.union(values, f.Values(Expr{result, run.Frame}))
		}
	}
	return values
}

// listOf is the list that an expression takes an item from: by index or key, in a loop or in a `forEach`.
func listOf(item Expr) Expr {
	switch holder := item.Symbol().Decl().Parent(); {
	case item.Kind() == syntax.Index:
		return item.With(item.Child(0))
	case item.Method() == "get":
		return item.With(item.Receiver())
	case holder.Kind() == syntax.ForEach:
		return item.With(holder.Child(0))
	case holder.Kind() == syntax.Function && GivenTo(holder).Method() == "forEach":
		return item.With(GivenTo(holder).Receiver())
	}
	return Expr{}
}
