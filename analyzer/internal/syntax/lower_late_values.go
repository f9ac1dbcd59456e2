package syntax

import (
	"slices"
	"strings"

	"github.com/ije/esbuild-internal/ast"
	"github.com/ije/esbuild-internal/js_ast"
	"github.com/ije/esbuild-internal/logger"
)

// A variable that is declared bare, and is next named to be given a value, is lowered as declared there. That is so for
// `let a; a = f()`, and for `let a; try { a = f() } catch …`.

// maxUntilValue is how many bytes may lie between the two.
const maxUntilValue = 2000

type bareVariable struct {
	at          logger.Loc
	declaration *js_ast.SLocal
}

func (l *lowerer) declareAtValues(list []js_ast.Stmt) {
	var bare map[ast.Ref]bareVariable
	for i, statement := range list {
		switch s := statement.Data.(type) {
		case *js_ast.SLocal:
			for _, decl := range s.Decls {
				if variable, isNamed := decl.Binding.Data.(*js_ast.BIdentifier); isNamed && decl.ValueOrNil.Data == nil && !s.IsExport {
					if bare == nil {
						bare = map[ast.Ref]bareVariable{}
					}
					bare[variable.Ref] = bareVariable{decl.Binding.Loc, s}
				}
			}
		case *js_ast.STry:
			for j := range s.Block.Stmts {
				l.declareAtValue(&s.Block.Stmts[j], bare, true)
			}
		default:
			l.declareAtValue(&list[i], bare, false)
		}
	}
}

func (l *lowerer) declareAtValue(statement *js_ast.Stmt, bare map[ast.Ref]bareVariable, mayFail bool) {
	if _, isPlain := statement.Data.(*js_ast.SExpr); !isPlain || len(bare) == 0 {
		return
	}
	assignment, isBinary := operandOf(*statement).Data.(*js_ast.EBinary)
	if !isBinary {
		return
	}
	l.shortenUpdate(assignment)
	target, isNamed := assignment.Left.Data.(*js_ast.EIdentifier)
	if !isNamed || assignment.Op != js_ast.BinOpAssign || !mayBeFirstValue(assignment.Right, mayFail) {
		return
	}
	variable, isBare := bare[target.Ref]
	name := l.symbolName(target.Ref)
	if delete(bare, target.Ref); !isBare || statement.Loc.Start-variable.at.Start > maxUntilValue {
		return
	}
	if between := l.Text[variable.at.Start:max(variable.at.Start, statement.Loc.Start)]; namesAgain(between, name) || strings.HasPrefix(between, name+":") {
		return // Type reads an annotation from the variable's place
	}
	decls := &variable.declaration.Decls
	*decls = slices.DeleteFunc(*decls, func(decl js_ast.Decl) bool { return decl.Binding.Loc == variable.at })
	binding := js_ast.Binding{Loc: assignment.Left.Loc, Data: &js_ast.BIdentifier{Ref: target.Ref}}
	statement.Data = &js_ast.SLocal{Kind: js_ast.LocalVar, Decls: []js_ast.Decl{{Binding: binding, ValueOrNil: assignment.Right}}}
}

// mayBeFirstValue leaves out what rules would take for a constant, where the variable may yet be seen without it.
func mayBeFirstValue(value js_ast.Expr, mayFail bool) bool {
	switch value.Data.(type) {
	case *js_ast.ECall, *js_ast.ENew, *js_ast.EAwait:
		return true
	case *js_ast.EFunction, *js_ast.EArrow, *js_ast.EClass:
		return !mayFail
	}
	return !mayFail && isComputed(value)
}

// namesAgain reports whether a text that starts with a name has it as a word once more.
func namesAgain(text, name string) bool {
	count := 0
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !js_ast.IsIdentifierContinue(r) }) {
		if word == name {
			count++
		}
	}
	return count != 1
}
