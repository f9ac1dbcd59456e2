package facts

import "github.com/looplint/looplint/analyzer/internal/syntax"

// Frame is one invocation of a function. It tells apart the calls of a helper, so that each sees its
// own arguments and has its own variables. Equal frames are one pointer. The nil Frame stands for any
// invocation.
type Frame struct {
	Func   Node
	Call   Node   // the call that runs or schedules it, if known
	Caller *Frame // the frame of that call

	outer *Frame // the frame that the function closes over
	bound bool   // the arguments are known
	first Node   // the first of them
	this  Node
	depth int
	hash  uint64
}

// Expr is a node within an invocation.
type Expr struct {
	Node
	Frame *Frame
}

// At is a node within any invocation.
func At(n Node) Expr { return Expr{Node: n} }

// With is another node in the same frame.
func (e Expr) With(n Node) Expr { return Expr{n, e.Frame} }

func (e Expr) hash() uint64 {
	if e.Frame == nil {
		return e.Hash()
	}
	return e.Hash() + e.Frame.hash
}

// Enter is an invocation of fn by an unknown caller.
func (f *Facts) Enter(fn Node) *Frame { return f.intern(Frame{Func: fn}) }

func (f *Facts) intern(frame Frame) *Frame {
	if frame.outer == nil {
		if around := frame.Func.Func(); around.Kind() == syntax.Function {
			frame.outer = frame.Caller.of(around)
		}
	}
	frame.depth = frame.Caller.Depth() + 1
	frame.hash = mix(mix(mix(Expr{frame.Call, frame.Caller}.hash(), frame.Func.Hash()), Expr{Frame: frame.outer}.hash()), 0)
	i, known := f.frames.find(frame.hash, frame)
	if !known {
		*f.frames.at(i) = &f.frameArena.one(frame)[0]
	}
	return *f.frames.at(i)
}

// Invoke is the frame in which a call runs its callee.
func (f *Facts) Invoke(fn Value, call Expr) *Frame {
	frame := Frame{
		Func: fn.Node, Call: call.Node, Caller: call.Frame,
		outer: fn.Frame, bound: true, first: call.Arg(0), this: call.Receiver(),
	}
	switch {
	case call.Kind() == syntax.New:
		frame.this = call.Node
	case call.Callee().Kind() == syntax.Super:
		frame.this = call.Callee()
	case isReflective(call.Node) && !IsMethodNamed(fn.Node, call.Method()):
		frame.this, frame.first, frame.bound = call.Arg(0), call.Arg(1), call.Method() == "call" || !call.Arg(1).Exists() && call.Arg(0).Kind() != syntax.Spread
	case isPartlyApplied(call.Callee()):
		frame.bound = false
	}
	return f.intern(frame)
}

// isPartlyApplied reports whether a callee comes from a `bind` with arguments, which move those of the call along.
func isPartlyApplied(callee Node) bool {
	if callee.Kind() == syntax.Ident {
		callee = callee.Symbol().Init()
	}
	return callee.Kind() == syntax.Call && callee.Arg(1).Exists() && callee.Method() == "bind"
}

func isReflective(call Node) bool {
	method := call.Method()
	return method == "call" || method == "apply"
}

// IsMethodNamed reports whether fn is a property with this name.
func IsMethodNamed(fn Node, name string) bool {
	return fn.Parent().Kind() == syntax.Property && fn.Parent().Name() == name
}

// CallBack is the frame in which an API runs a function that it was given.
func (f *Facts) CallBack(fn Value, call Call) *Frame {
	frame := Frame{Func: fn.Node, Call: call.Node, Caller: call.Frame, outer: fn.Frame}
	if call.Forwards > 0 && !isPartlyApplied(call.Arg(0)) {
		frame.bound, frame.first = true, call.Arg(call.Forwards)
	}
	return f.intern(frame)
}

// Depth is the number of frames from the outermost to this one.
func (frame *Frame) Depth() int {
	if frame == nil {
		return 0
	}
	return frame.depth
}

// Within reports whether frame is other, or was called or scheduled from it.
func (frame *Frame) Within(other *Frame) bool {
	for frame.Depth() > other.Depth() {
		frame = frame.Caller
	}
	return frame == other && frame != nil
}

// isInside reports whether a frame, or one of its callers, was entered by a call.
func (frame *Frame) isInside(call Node) bool {
	for frame != nil && frame.Call != call {
		frame = frame.Caller
	}
	return frame != nil
}

// isSame reports whether two frames are one invocation. A top level runs once, so a call from there is the same
// whether or not it knows its caller.
func (frame *Frame) isSame(other *Frame) bool {
	isTop := func(caller *Frame) bool { return caller == nil || caller.Func.Kind() == syntax.Program }
	return frame == other ||
		frame.Func == other.Func && frame.Call == other.Call && frame.Call.Func().Kind() == syntax.Program && isTop(frame.Caller) && isTop(other.Caller)
}

// isReentry reports whether a frame comes from a function inside its own, which belongs to an earlier and unknown invocation.
func (frame *Frame) isReentry() bool {
	if frame == nil {
		return false
	}
	for caller := frame.Caller; caller != nil; caller = caller.Caller {
		if frame.Func.Contains(caller.Func) && caller.scope(frame.Func) == nil {
			return true
		}
	}
	return false
}

// of is the innermost invocation of fn among frame and its callers.
func (frame *Frame) of(fn Node) *Frame {
	for frame != nil && frame.Func != fn {
		frame = frame.Caller
	}
	return frame
}

// scope is the invocation of fn whose variables this frame sees. A file's top level runs once, so it
// needs none.
func (frame *Frame) scope(fn Node) *Frame {
	if fn.Kind() == syntax.Program {
		return nil
	}
	for frame != nil && frame.Func != fn {
		frame = frame.outer
	}
	return frame
}

// argument is what a parameter was given in this frame, if the frame knows. The Expr is empty when
// the caller gave nothing.
func (frame *Frame) argument(param Node) (Expr, bool) {
	if frame == nil || !frame.bound {
		return Expr{}, false
	}
	arg := frame.first
	for skip := param.Position(); skip > 0 && arg.Kind() != syntax.Spread; skip-- {
		arg = arg.Next()
	}
	return Expr{arg, frame.Caller}, arg.Kind() != syntax.Spread
}

// Caller is the call that leads to the frame of e.
func (e Expr) Caller() Expr { return Expr{e.Frame.Call, e.Frame.Caller} }

// In is the node of an enclosing frame through which e is reached: e's own node, or a call.
func (e Expr) In(frame *Frame) Node {
	for e.Frame.Depth() > frame.Depth() {
		e = e.Caller()
	}
	return e.Node
}

// Meet is the innermost frame that leads to both a and b.
func Meet(a, b Expr) *Frame {
	x, y := a.Frame, b.Frame
	for x != y {
		if x.Depth() > y.Depth() {
			x = x.Caller
		} else {
			y = y.Caller
		}
	}
	return x
}

// Param is the parameter, with its default value, that an Ident names.
func Param(ident Node) Node {
	param := ident.Symbol().Decl()
	if param.Parent().Kind() == syntax.Default {
		param = param.Parent()
	}
	if ident.Kind() == syntax.Ident && param.Has(syntax.Target) && param.Parent().Kind() == syntax.Function {
		return param
	}
	return Node{}
}

// TakenAs is the parameter that gets an argument, if the call is of one function of the project.
func (f *Facts) TakenAs(arg Node) syntax.Symbol {
	helper := only(f.Call(At(arg.PassedTo())).Funcs)
	if !helper.Exists() {
		return syntax.Symbol{}
	}
	return helper.Child(arg.Position() - 1).Bare().Symbol()
}

// Definition is the expression that a variable which is never reassigned was given: its initial
// value, or the argument for a parameter. It is empty if there is none, or the frame does not know.
func Definition(e Expr) Expr {
	symbol := e.Symbol()
	if e.Kind() != syntax.Ident || symbol.Reassigned() {
		return Expr{}
	}
	scope := e.Frame.scope(symbol.Decl().Func())
	if param := Param(e.Node); param.Exists() {
		if arg, known := scope.argument(param); known {
			return arg
		}
	}
	return Expr{symbol.Init(), scope}
}

// Original follows Definition as far as it goes.
func Original(e Expr) Expr {
	for range maxAliases {
		next := Definition(e)
		if !next.Exists() {
			break
		}
		e = next
	}
	return e
}

// maxAliases ends the walk through `const a = b, b = a`.
const maxAliases = 16
