package syntax

import (
	"iter"
	"strings"
)

// Func is the innermost Function, Field or Program around n: the unit of code that n runs in.
func (n Node) Func() Node {
	if n.index == 0 {
		return Node{}
	}
	return n.file.node(n.record().fn)
}

// Ancestors lists the nodes around n within its Func, innermost first, each with the child of it
// that leads to n.
func (n Node) Ancestors() iter.Seq2[Node, Node] {
	return func(yield func(Node, Node) bool) {
		for child, parent := n, n.Parent(); parent.Exists(); child, parent = parent, parent.Parent() {
			if !yield(parent, child) || parent.Is(Function, Field) {
				return
			}
		}
	}
}

// IsLoop reports whether n is a loop statement.
func (n Node) IsLoop() bool { return n.Is(While, DoWhile, ForEach) }

// Loop is the innermost loop within n's Func that repeats n.
func (n Node) Loop() Node {
	for parent, child := range n.Ancestors() {
		if parent.Kind() == DoWhile || parent.IsLoop() && child != parent.Child(0) {
			return parent
		}
	}
	return Node{}
}

// Body is the body of a function or loop. Any other node is its own body.
func (n Node) Body() Node {
	switch n.Kind() {
	case Function:
		return n.Last()
	case While, ForEach:
		return n.Child(2)
	case DoWhile, Field:
		return n.Child(0)
	}
	return n
}

// Test is the condition of a branch or loop.
func (n Node) Test() Node {
	switch n.Kind() {
	case If, Conditional:
		return n.Child(0)
	case While, DoWhile:
		return n.Child(1)
	}
	return Node{}
}

// Params lists a function's parameters, each an Ident, a pattern, a Default or a Spread.
func (n Node) Params() []Node {
	var params []Node
	if n.Kind() == Function {
		for _, child := range n.Children() {
			params = append(params, child)
		}
		params = params[:len(params)-1]
	}
	return params
}

// Bare is a parameter or a pattern's element without its default value.
func (n Node) Bare() Node {
	if n.Kind() == Default {
		return n.Child(0)
	}
	return n
}

// Callee is what a Call or New invokes, without the `(0, f)` that compilers put around it.
func (n Node) Callee() Node {
	callee := n.Child(0)
	if callee.Kind() == Sequence {
		return callee.Child(1)
	}
	return callee
}

// Method is the name in a call such as `object.name()`, and empty for any other node.
func (n Node) Method() string {
	if callee := n.Child(0); n.Kind() == Call && callee.Kind() == Member {
		return callee.Name()
	}
	return ""
}

// Receiver is the object in a call such as `object.name()`.
func (n Node) Receiver() Node {
	if callee := n.Child(0); n.Kind() == Call && callee.Is(Member, Index) {
		return callee.Child(0)
	}
	return Node{}
}

// MethodCall is the call `n.name()` of which n is the receiver.
func (n Node) MethodCall() Node {
	if call := n.Parent().Parent(); call.Receiver() == n {
		return call
	}
	return Node{}
}

// Arg is the argument of a Call or New at a position counted from 0.
func (n Node) Arg(position int) Node { return n.Child(position + 1) }

// Args lists the arguments of a Call or New.
func (n Node) Args() []Node {
	var args []Node
	for arg := n.Arg(0); arg.Exists(); arg = arg.Next() {
		args = append(args, arg)
	}
	return args
}

// PassedTo is the Call or New of which n is an argument.
func (n Node) PassedTo() Node {
	if call := n.Parent(); call.Is(Call, New) && call.Child(0) != n {
		return call
	}
	return Node{}
}

// CalledBy is the Call or New of which n is the callee.
func (n Node) CalledBy() Node {
	call := n.Parent()
	if call.Kind() == Sequence {
		call = call.Parent()
	}
	if call.Is(Call, New) && call.Callee() == n {
		return call
	}
	return Node{}
}

// Returns lists the expressions that a function returns.
func (n Node) Returns() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for statement := range n.Own(Return) {
			if value := statement.Child(0); value.Exists() && !yield(value) {
				return
			}
		}
	}
}

// Awaits lists the Await nodes and `for await` loops that suspend n itself.
func (n Node) Awaits() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for found := range n.Own(Await, ForEach) {
			if (found.Kind() == Await || found.Has(Async)) && !yield(found) {
				return
			}
		}
	}
}

// Alike reports whether two nodes are written the same, but for layout, comments and kinds of quotes.
func (n Node) Alike(other Node) bool {
	return n.AlikeBy(other, func(a, b Node) bool { return a.Name() == b.Name() })
}

// AlikeBy is Alike, with a test of its own for whether the names of two nodes match.
func (n Node) AlikeBy(other Node, match func(a, b Node) bool) bool {
	if n.Kind() != other.Kind() || n.Size() != other.Size() || n.Op() != other.Op() || !match(n, other) {
		return false
	}
	switch n.Kind() {
	case Number, Boolean:
		return n.Number() == other.Number()
	case Nullish, Other: // the tree does not hold all that they say
		return n.Source() == other.Source()
	case Template:
		if n.fixedText() != other.fixedText() {
			return false
		}
	}
	for position, child := range n.Children() {
		if !child.AlikeBy(other.Child(position), match) {
			return false
		}
	}
	return true
}

// fixedText is the source of a template without that of its expressions.
func (n Node) fixedText() string {
	text := n.Source()
	for _, child := range n.Children() {
		text = strings.Replace(text, "${"+child.Source()+"}", "${}", 1)
	}
	return text
}
