package syntax

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/ije/esbuild-internal/ast"
	"github.com/ije/esbuild-internal/helpers"
	"github.com/ije/esbuild-internal/js_ast"
	"github.com/ije/esbuild-internal/logger"
)

// lowerer builds a File from esbuild's AST.
type lowerer struct {
	*File
	tree      *js_ast.AST
	letters   []byte            // will be File.words
	symbolIDs []int32           // by esbuild's index
	current   int32             // the open node
	labels    map[ast.Ref]int32 // the Labeled nodes
	depth     int
	tooDeep   int                         // the offset at which depth passed its limit, or -1
	texts     map[ast.Ref]*js_ast.EString // of the top level's constants
	yieldWait bool                        // in a generator that a compiler made from an async function
}

// bytesPerNode is what source with few comments takes for each node.
const bytesPerNode = 7

// buffers let a file's tables be allocated once, at their final size.
type buffers struct {
	nodes   []record
	names   []name
	letters []byte
}

var scratch = sync.Pool{New: func() any { return new(buffers) }}

// lowered counts the files.
var lowered atomic.Uint32

func lower(path, text string, tree *js_ast.AST) (file *File, tooDeep int) {
	buffer := scratch.Get().(*buffers)
	defer scratch.Put(buffer)
	file = &File{
		Path: path, Text: text, ESM: tree.ExportsKind == js_ast.ExportsESM, serial: lowered.Add(1),
		nodes: slices.Grow(buffer.nodes[:0], len(text)/bytesPerNode), symbols: make([]symbol, 1, len(tree.Symbols)+1),
		names: append(buffer.names[:0], name{}), nameSlots: make([]int32, fewestNameSlots),
	}
	file.comments = sync.OnceValue(file.scanComments)
	l := lowerer{File: file, tree: tree, letters: buffer.letters[:0], symbolIDs: make([]int32, len(tree.Symbols)), labels: map[ast.Ref]int32{}, tooDeep: -1}
	l.open(Program, logger.Loc{})
	for _, part := range tree.Parts {
		l.noteTexts(part.Stmts)
	}
	for _, part := range tree.Parts {
		l.statements(part.Stmts)
	}
	l.close()
	*buffer = buffers{file.nodes, file.names, l.letters}
	file.nodes, file.names, file.words = slices.Clone(file.nodes), slices.Clone(file.names), string(l.letters)
	slices.SortFunc(file.opaque, func(a, b extent) int { return cmp.Compare(a.start, b.start) })
	file.linkNodes()
	return file, l.tooDeep
}

// open starts a node. The result is valid until the next node is opened.
func (l *lowerer) open(kind Kind, at logger.Loc) *record {
	l.nodes = append(l.nodes, record{kind: kind, start: at.Start, end: at.Start + 1, parent: l.current})
	if parent, r := &l.nodes[l.current], &l.nodes[len(l.nodes)-1]; parent.kind == Function || parent.kind == Field {
		r.fn = l.current
	} else {
		r.fn = parent.fn
	}
	l.current = int32(len(l.nodes) - 1)
	if l.depth++; l.depth > maxDepth && l.tooDeep < 0 {
		l.tooDeep = int(at.Start)
	}
	return &l.nodes[l.current]
}

func (l *lowerer) close() {
	r := &l.nodes[l.current]
	r.next = int32(len(l.nodes))
	l.current = r.parent
	l.depth--
	l.nodes[l.current].end = max(l.nodes[l.current].end, r.end)
}

// closeAt ends the open node, whose last token is at the given place.
func (l *lowerer) closeAt(last logger.Loc) {
	l.extendTo(last)
	l.close()
}

func (l *lowerer) extendTo(token logger.Loc) {
	l.nodes[l.current].end = max(l.nodes[l.current].end, token.Start+1)
}

func (l *lowerer) leaf(kind Kind, at logger.Loc, flags Flags, data int32) {
	r := l.open(kind, at)
	r.flags, r.data = flags, data
	l.close()
}

func (l *lowerer) none() { l.leaf(None, logger.Loc{}, 0, 0) }

func flagIf(condition bool, flags Flags) Flags {
	if condition {
		return flags
	}
	return 0
}

func (l *lowerer) symbolID(ref ast.Ref) int32 {
	for l.tree.Symbols[ref.InnerIndex].Link != ast.InvalidRef {
		ref = l.tree.Symbols[ref.InnerIndex].Link
	}
	if l.symbolIDs[ref.InnerIndex] == 0 {
		l.symbolIDs[ref.InnerIndex] = int32(len(l.symbols))
		l.symbols = append(l.symbols, symbol{name: l.word(l.symbolName(ref))})
	}
	return l.symbolIDs[ref.InnerIndex]
}

func (l *lowerer) symbolName(ref ast.Ref) string { return l.tree.Symbols[ref.InnerIndex].OriginalName }

// declare makes the open node the declaration of a variable, unless it has one.
func (l *lowerer) declare(ref ast.Ref) {
	id := l.symbolID(ref)
	l.nodes[l.current].data = id
	if l.symbols[id].decl == 0 {
		l.symbols[id].decl = l.current
	}
}

func (l *lowerer) word(text string) word {
	l.letters = append(l.letters, text...)
	return word{int32(len(l.letters) - len(text)), int32(len(l.letters))}
}

func (l *lowerer) stringID(text string) int32 {
	l.strings = append(l.strings, l.word(text))
	return int32(len(l.strings) - 1)
}

// spelledAt reports whether the source holds a string's characters at an offset. Most strings and
// keys have no escapes, so they need no copy.
func (l *lowerer) spelledAt(offset int32, value []uint16) bool {
	if int(offset)+len(value) > len(l.Text) {
		return false
	}
	for i, unit := range value {
		if unit >= 0x80 || uint16(l.Text[int(offset)+i]) != unit {
			return false
		}
	}
	return true
}

// key is the name of a property, if it is known without running code.
func (l *lowerer) key(key js_ast.Expr) (string, bool) {
	switch e := key.Data.(type) {
	case *js_ast.EString:
		if start := key.Loc.Start; l.spelledAt(start, e.Value) {
			return l.Text[start : int(start)+len(e.Value)], true
		}
		return helpers.UTF16ToString(e.Value), true
	case *js_ast.EPrivateIdentifier:
		return l.symbolName(e.Ref), true
	}
	return "", false
}

// linkNodes chains the nodes that share a symbol or a name, in the order of the source.
func (f *File) linkNodes() {
	for i := int32(len(f.nodes) - 1); i > 0; i-- {
		r := &f.nodes[i]
		var head *int32
		switch {
		case r.kind == Ident:
			s := &f.symbols[r.data]
			head = &s.first
			if r.flags&Target != 0 && s.decl != i {
				s.stores++
			}
		case r.data == 0:
			continue
		case r.kind == Member && r.flags&Target == 0, r.kind == Property && r.flags&Target != 0:
			head = &f.names[r.data].accessed
		case r.kind == Member, r.kind == Property, r.kind == Field, r.kind == Export:
			head = &f.names[r.data].defined
		default:
			continue
		}
		r.link, *head = *head, i
	}
}
