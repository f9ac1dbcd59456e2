package syntax

import (
	"iter"
	"regexp"
	"slices"
)

type symbol struct {
	name   word
	decl   int32 // 0 for a global
	first  int32 // head of the chain of its Ident nodes
	stores int32 // how many of those assign to it, the declaration aside
}

// Symbol is a variable. The zero Symbol is no variable.
type Symbol struct {
	file  *File
	index int32
}

// Symbol is the variable that an Ident names, or that a Function or Class declares.
func (n Node) Symbol() Symbol {
	if r := n.record(); r.data != 0 && n.Is(Ident, Function, Class) {
		return Symbol{n.file, r.data}
	}
	return Symbol{}
}

// Symbols lists the file's variables, and the globals that it names.
func (f *File) Symbols() iter.Seq[Symbol] {
	return func(yield func(Symbol) bool) {
		for i := 1; i < len(f.symbols) && yield(Symbol{f, int32(i)}); i++ {
		}
	}
}

func (s Symbol) record() symbol {
	if s.file == nil {
		return symbol{}
	}
	return s.file.symbols[s.index]
}

// Name is the variable's name.
func (s Symbol) Name() string {
	if s.file == nil {
		return ""
	}
	return s.file.spell(s.record().name)
}

// Decl is the Ident, Function or Class that first declares the variable. A global has none.
func (s Symbol) Decl() Node {
	if decl := s.record().decl; decl != 0 {
		return s.file.node(decl)
	}
	return Node{}
}

// Reassigned reports whether anything but its declaration assigns to the variable.
func (s Symbol) Reassigned() bool { return s.record().stores > 0 }

// Init is the expression that a variable is declared with.
func (s Symbol) Init() Node {
	if parent := s.Decl().Parent(); parent.Kind() == Declarator && parent.Child(0) == s.Decl() {
		return parent.Child(1)
	}
	return Node{}
}

// Idents lists all the Ident nodes that name the variable.
func (s Symbol) Idents() iter.Seq[Node] { return s.file.chain(s.record().first) }

// Reads lists the Ident nodes that only read the variable.
func (s Symbol) Reads() iter.Seq[Node] { return s.references(false) }

// Targets lists the Ident nodes that declare the variable or assign to it.
func (s Symbol) Targets() iter.Seq[Node] { return s.references(true) }

func (s Symbol) references(targets bool) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		left := s.record().stores
		if s.Decl().Kind() == Ident {
			left++
		}
		for n := range s.file.chain(s.record().first) {
			if n.Has(Target) != targets {
				continue
			}
			if left--; !yield(n) || targets && left == 0 {
				return
			}
		}
	}
}

// Global is the undeclared variable with this name, if the file uses it.
func (f *File) Global(name string) Symbol {
	for symbol := range f.Symbols() {
		if !symbol.Decl().Exists() && symbol.Name() == name {
			return symbol
		}
	}
	return Symbol{}
}

// Declares reports whether any scope of the file declares a variable with this name.
func (f *File) Declares(name string) bool {
	return slices.ContainsFunc(f.symbols, func(s symbol) bool { return s.decl != 0 && f.spell(s.name) == name })
}

var annotation = regexp.MustCompile(`^[#\w$]+[?!]?\s*:\s*([A-Z][\w$]*)\s*[^\s\[.\w]`)

// Type is the declaration of the class or import that a TypeScript parameter, variable or field is
// annotated with. The parser erases types, so the name is read from the text.
func (n Node) Type() Node {
	if !isTypeScript(n.file.Path) {
		return Node{}
	}
	start := int(n.record().start)
	match := annotation.FindStringSubmatch(n.file.Text[start:min(start+160, len(n.file.Text))])
	if match == nil {
		return Node{}
	}
	for _, s := range n.file.symbols {
		if decl := n.file.node(s.decl); n.file.spell(s.name) == match[1] && decl.Func().Kind() == Program {
			return decl
		}
	}
	return Node{}
}
