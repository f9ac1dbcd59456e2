package syntax

import (
	"strings"

	"github.com/ije/esbuild-internal/ast"
	"github.com/ije/esbuild-internal/js_ast"
)

// A value that is named only to be used by the next statement is lowered in the place of that use. It keeps its own
// range, so it stands before its parent in the source.

// maxInlined is how many declarations in a row may go into one statement. Each of them deepens the tree.
const maxInlined = 4

// inline turns `const empty = n === 0; if (empty)` into `if (n === 0)`. The variable must have no other use, and the next
// statement must compute nothing before it. The value's text begins at start, as it may hold those of earlier statements.
func (l *lowerer) inline(start int32, statement, next js_ast.Stmt) bool {
	decl := soleDecl(statement)
	variable, isVariable := decl.Binding.Data.(*js_ast.BIdentifier)
	if !isVariable || l.tree.Symbols[variable.Ref.InnerIndex].UseCountEstimate != 1 || !isComputed(decl.ValueOrNil) {
		return false
	}
	slot, passesReads := firstUse(operandOf(next), variable.Ref)
	if slot == nil || l.hasType(decl) || passesReads && mayPause(l.Text[start:max(start, next.Loc.Start)]) {
		return false
	}
	slot.Data = &js_ast.EAnnotation{Value: decl.ValueOrNil}
	return true
}

// mayPause errs on the safe side: what is read before a pause may differ from what is read after it.
func mayPause(source string) bool {
	return strings.Contains(source, "await") || strings.Contains(source, "yield")
}

// hasType reports whether a declaration is annotated with a class, which Type reads from the variable's place.
func (l *lowerer) hasType(decl js_ast.Decl) bool {
	return annotation.MatchString(l.Text[decl.Binding.Loc.Start:max(decl.Binding.Loc.Start, decl.ValueOrNil.Loc.Start)])
}

// isComputed leaves out the functions, classes and constants to which a variable gives a name in messages.
func isComputed(value js_ast.Expr) bool {
	switch value.Data.(type) {
	case *js_ast.ECall, *js_ast.ENew, *js_ast.EBinary, *js_ast.EUnary, *js_ast.EDot, *js_ast.EIndex, *js_ast.EIf, *js_ast.EAwait,
		*js_ast.ETemplate, *js_ast.EObject, *js_ast.EArray:
		return true
	}
	return false
}

// operandOf is the expression that a statement starts with, and evaluates once.
func operandOf(statement js_ast.Stmt) *js_ast.Expr {
	switch s := statement.Data.(type) {
	case *js_ast.SIf:
		return &s.Test
	case *js_ast.SReturn:
		return &s.ValueOrNil
	case *js_ast.SExpr:
		return &s.Value
	case *js_ast.SLocal:
		if len(s.Decls) > 0 {
			return &s.Decls[0].ValueOrNil
		}
	}
	return &js_ast.Expr{}
}

// firstUse finds the use of a variable before which an expression computes nothing. It may read the names of a
// function to call, of its other arguments and of a target to assign, and then passesReads is true.
func firstUse(expr *js_ast.Expr, variable ast.Ref) (slot *js_ast.Expr, passesReads bool) {
	switch e := expr.Data.(type) {
	case *js_ast.EIdentifier:
		if e.Ref == variable {
			return expr, false
		}
	case *js_ast.EUnary:
		if e.Op == js_ast.UnOpNot {
			return firstUse(&e.Value, variable)
		}
	case *js_ast.EIf:
		return firstUse(&e.Test, variable)
	case *js_ast.EAwait:
		return firstUse(&e.Value, variable)
	case *js_ast.EBinary:
		if e.Op < js_ast.BinOpAssign {
			return firstUse(&e.Left, variable)
		} else if e.Op == js_ast.BinOpAssign && isPath(e.Left) {
			_, isVariable := e.Left.Data.(*js_ast.EIdentifier)
			slot, passesReads = firstUse(&e.Right, variable)
			return slot, passesReads || !isVariable
		}
	case *js_ast.ECall:
		if method, isMethod := e.Target.Data.(*js_ast.EDot); isMethod && (method.Name == "then" || method.Name == "catch" || method.Name == "finally") {
			return firstUse(&method.Target, variable)
		}
		if e.OptionalChain == js_ast.OptionalChainNone && isPath(e.Target) {
			slot = firstAmong(e.Args, variable)
		}
	}
	return slot, true
}

func firstAmong(args []js_ast.Expr, variable ast.Ref) *js_ast.Expr {
	for i, arg := range args {
		if slot, _ := firstUse(&args[i], variable); slot != nil {
			return slot
		}
		switch arg.Data.(type) {
		case *js_ast.EString, *js_ast.ENumber, *js_ast.ENull, *js_ast.EArrow, *js_ast.EFunction, *js_ast.EIdentifier, *js_ast.EImportIdentifier:
		default:
			return nil
		}
	}
	return nil
}

// isPath recognises `a`, `this.a.b` and their like.
func isPath(expr js_ast.Expr) bool {
	switch e := expr.Data.(type) {
	case *js_ast.EIdentifier, *js_ast.EImportIdentifier, *js_ast.EThis:
		return true
	case *js_ast.EDot:
		return isPath(e.Target)
	}
	return false
}
