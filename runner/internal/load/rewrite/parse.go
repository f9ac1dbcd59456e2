package rewrite

import (
	"regexp"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"
)

// keyword is one that goja's parser lacks.
type keyword int

const (
	importKeyword keyword = iota + 1 // of import() or import.meta
	usingKeyword
	awaitUsingKeyword
)

// standIns are of the same length as their keywords, and parse in the same places.
var standIns = map[keyword]string{importKeyword: "$mport", usingKeyword: "const", awaitUsingKeyword: "const"}

var (
	importUse = regexp.MustCompile(`^import\s*(?:[(.]|/[*/])`)
	usingUse  = regexp.MustCompile(`^using[ \t]+[\pL$_][\pL\d$_]*(?:\s*=[^=>]|\s+of\b)`)
)

// uses holds the places of such keywords.
type uses map[file.Idx]keyword

// parse replaces whatever looks like one of the keywords. The tree then shows which were real, and
// if some were only in a string, a comment or a property's name, it parses again without those.
func parse(name, text string) (*ast.Program, uses, error) {
	suspects := suspects(text)
	program, err := goja.Parse(name, suspects.disguise(text), parser.WithDisableSourceMaps)
	if err != nil || len(suspects) == 0 {
		return program, nil, err
	}
	found := suspects.confirm(program)
	if len(found) < len(suspects) {
		program, err = goja.Parse(name, found.disguise(text), parser.WithDisableSourceMaps)
	}
	return program, found, err
}

func suspects(text string) uses {
	found := uses{}
	for _, offset := range wordOffsets(text, "import") {
		if importUse.MatchString(text[offset:]) {
			found[file.Idx(offset+1)] = importKeyword
		}
	}
	for _, offset := range wordOffsets(text, "using") {
		if !usingUse.MatchString(text[offset:]) {
			continue
		}
		if before, ok := strings.CutSuffix(strings.TrimRight(text[:offset], " \t"), "await"); ok {
			found[file.Idx(len(before)+1)] = awaitUsingKeyword
		} else {
			found[file.Idx(offset+1)] = usingKeyword
		}
	}
	return found
}

// wordOffsets lists where word occurs at the start of a name.
func wordOffsets(text, word string) (offsets []int) {
	for from := 0; ; from += len(word) {
		next := strings.Index(text[from:], word)
		if next < 0 {
			return offsets
		}
		if from += next; from == 0 || !parser.IsIdentifier("a"+text[from-1:from]) {
			offsets = append(offsets, from)
		}
	}
}

func (u uses) disguise(text string) string {
	disguised := []byte(text)
	for idx, kind := range u {
		offset := int(idx) - 1
		copy(disguised[offset:], standIns[kind])
		if kind == awaitUsingKeyword {
			copy(disguised[offset+strings.Index(text[offset:], "using"):], "     ")
		}
	}
	return string(disguised)
}

func (u uses) confirm(program *ast.Program) uses {
	found := uses{}
	var visit visitor
	visit = func(node any) any {
		var idx file.Idx
		switch n := node.(type) {
		case *ast.Identifier:
			idx = n.Idx
		case *ast.LexicalDeclaration:
			idx = n.Idx
		case *ast.ForDeclaration:
			idx = n.Idx
		}
		if kind, ok := u[idx]; ok {
			found[idx] = kind
		}
		visit.children(node)
		return node
	}
	visit(program)
	return found
}
