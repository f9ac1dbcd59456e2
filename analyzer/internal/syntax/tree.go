// Package syntax is the one seam over esbuild's parser. It lowers esbuild's AST, which takes ten
// times the size of the source, to a flat tree without pointers, and supplies what that AST lacks:
// parents, references, exact ranges and comments.
package syntax

import (
	"iter"
	"sync"
)

// File is a parsed source file. It never changes, so goroutines may share it. Its tables hold no
// pointers, so the collector need not look into a project's worth of them.
type File struct {
	Path, Text string
	ESM        bool // it uses syntax that only an ES module may use

	serial    uint32   // tells it from the process's other files
	nodes     []record // in preorder; nodes[0] is the Program
	symbols   []symbol // from 1
	names     []name   // property names, from 1
	nameSlots []int32  // indexes into names, by hash with open addressing
	strings   []word
	words     string // the characters of every word
	numbers   []float64
	opaque    []extent // regular expressions and JSX text, which a scanner cannot recognise alone
	comments  func() []extent
	longSpans sync.Map // Node to finding.Span
}

type record struct {
	kind       Kind
	op         uint8
	flags      Flags
	start, end int32 // the first token and some point in the last one, parentheses aside
	parent, fn int32 // fn is the Func
	next       int32 // the first node after this one's descendants
	data       int32 // index of its symbol, name, string, number or label
	link       int32 // the next node with the same symbol or name
}

// word is a part of File.words.
type word struct{ start, end int32 }

func (f *File) spell(w word) string { return f.words[w.start:w.end] }

type extent struct{ start, end int }

// Node is a handle on a node of a File. The zero Node stands for "no such node"; its kind is None
// and its relatives are zero Nodes, so that lookups can be chained.
type Node struct {
	file  *File
	index int32
	kind  int32 // saves a look at the record, and leaves no padding to slow down its use as a key
}

var absent record

func (n Node) record() *record {
	if n.file == nil {
		return &absent
	}
	return &n.file.nodes[n.index]
}

func (f *File) node(index int32) Node {
	if kind := f.nodes[index].kind; kind != None {
		return Node{f, index, int32(kind)}
	}
	return Node{}
}

// Root is the Program node.
func (f *File) Root() Node { return Node{f, 0, int32(Program)} }

func (f *File) chain(head int32) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i := head; i != 0 && yield(f.node(i)); i = f.nodes[i].link {
		}
	}
}

// Exists reports whether n is a node.
func (n Node) Exists() bool { return n.file != nil }

// File is the file that holds n.
func (n Node) File() *File { return n.file }

// Hash is a number that few other nodes have. It differs from one run to the next.
func (n Node) Hash() uint64 {
	if n.file == nil {
		return 0
	}
	return uint64(n.file.serial)<<40 | uint64(n.index)
}

// Kind says what n is.
func (n Node) Kind() Kind { return Kind(n.kind) }

// Has reports whether n has any of the flags.
func (n Node) Has(flags Flags) bool { return n.record().flags&flags != 0 }

// Is reports whether n has one of the kinds.
func (n Node) Is(kinds ...Kind) bool {
	own := n.Kind()
	for _, kind := range kinds {
		if own == kind {
			return true
		}
	}
	return false
}

// Name is a variable's, function's, class's or property's name, a string's value or a module's
// specifier. It is empty for a computed property.
func (n Node) Name() string {
	r := n.record()
	switch r.kind {
	case Ident, Function, Class:
		return n.Symbol().Name()
	case Member, Property, Field, Export:
		return n.file.spell(n.file.names[r.data].text)
	case String, Module:
		if r.flags&verbatim != 0 {
			return n.file.Text[r.start+1 : r.start+1+r.data]
		}
		return n.file.spell(n.file.strings[r.data])
	}
	return ""
}

// Label is the Labeled statement that a Break or Continue names, if it names one.
func (n Node) Label() Node {
	if !n.Is(Break, Continue) || n.record().data == 0 {
		return Node{}
	}
	return n.file.node(n.record().data)
}

// Number is the value of a Number, or of a Boolean as 0 or 1.
func (n Node) Number() float64 {
	if n.Kind() == Number {
		return n.file.numbers[n.record().data]
	}
	return float64(n.record().data)
}

// Parent is the node that holds n.
func (n Node) Parent() Node {
	if n.index == 0 {
		return Node{}
	}
	return n.file.node(n.record().parent)
}

// Child is the child at a position counted from 0.
func (n Node) Child(position int) Node {
	for i, end := n.index+1, n.record().next; i < end; i = n.file.nodes[i].next {
		if position == 0 {
			return n.file.node(i)
		}
		position--
	}
	return Node{}
}

// Last is the last child.
func (n Node) Last() Node { return n.childAround(n.record().next - 1) }

// Previous is the sibling before n.
func (n Node) Previous() Node { return n.Parent().childAround(n.index - 1) }

func (n Node) childAround(i int32) Node {
	if i <= n.index {
		return Node{}
	}
	for n.file.nodes[i].parent != n.index {
		i = n.file.nodes[i].parent
	}
	return n.file.node(i)
}

// Next is the following sibling.
func (n Node) Next() Node {
	if next := n.record().next; next < n.Parent().record().next {
		return n.file.node(next)
	}
	return Node{}
}

// Children lists the children that are present, with their positions.
func (n Node) Children() iter.Seq2[int, Node] {
	return func(yield func(int, Node) bool) {
		position := 0
		for i, end := n.index+1, n.record().next; i < end; i = n.file.nodes[i].next {
			if child := n.file.node(i); child.Exists() && !yield(position, child) {
				return
			}
			position++
		}
	}
}

// Position is n's place among its parent's children.
func (n Node) Position() int {
	for position, child := range n.Parent().Children() {
		if child == n {
			return position
		}
	}
	return -1
}

// Size is the number of nodes in n.
func (n Node) Size() int { return int(n.record().next - n.index) }

// Contains reports whether other is n or lies inside it.
func (n Node) Contains(other Node) bool {
	return n.file == other.file && n.index <= other.index && other.index < n.record().next
}

// Before reports whether n's evaluation ends before that of other, in the order of the source.
func (n Node) Before(other Node) bool {
	return n != other && n.file == other.file && (n.record().next <= other.index || other.Contains(n))
}

// All lists n and its descendants of the given kinds, in the order of the source.
func (n Node) All(kinds ...Kind) iter.Seq[Node] { return n.find(kinds, true) }

// Own is like All, but does not look inside the functions that n holds.
func (n Node) Own(kinds ...Kind) iter.Seq[Node] { return n.find(kinds, false) }

func (n Node) find(kinds []Kind, nested bool) iter.Seq[Node] {
	var wanted uint64
	for _, kind := range kinds {
		wanted |= 1 << kind
	}
	return func(yield func(Node) bool) {
		for i, end := n.index, n.record().next; i < end; i++ {
			r := &n.file.nodes[i]
			if wanted&(1<<r.kind) != 0 && !yield(Node{n.file, i, int32(r.kind)}) {
				return
			}
			if !nested && i != n.index && (r.kind == Function || r.kind == Field) {
				i = r.next - 1
			}
		}
	}
}
