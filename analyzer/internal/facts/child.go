package facts

import "github.com/looplint/looplint/analyzer/internal/syntax"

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

func (f *Facts) readStdio(child *Child) (known bool) {
	list := f.Value(child.Stdio)
	if list.Node.Kind() != syntax.Array {
		mode := f.Text(child.Stdio)
		child.Stdout, child.Stderr = isPipe(mode), isPipe(mode)
		return mode != ""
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
		switch piped := len(values) == 0 || isPipe(mode); i {
		case 1:
			child.Stdout = piped
		case 2:
			child.Stderr = piped
		}
		child.IPC = child.IPC || mode == "ipc"
	}
	return true
}

func isPipe(mode string) bool { return mode == "pipe" || mode == "overlapped" }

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
