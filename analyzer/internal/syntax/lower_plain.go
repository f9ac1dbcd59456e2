package syntax

import (
	"github.com/ije/esbuild-internal/js_ast"
)

// Spellings that mean the same get one shape, so that no rule has to know them all. Every node keeps its own range,
// so here a child may stand before its parent, or before its elder sibling, in the source.

// mirrored gives the comparison that holds when the operands change places.
var mirrored = map[js_ast.OpCode]js_ast.OpCode{
	js_ast.BinOpLt: js_ast.BinOpGt, js_ast.BinOpGt: js_ast.BinOpLt, js_ast.BinOpLe: js_ast.BinOpGe, js_ast.BinOpGe: js_ast.BinOpLe,
	js_ast.BinOpLooseEq: js_ast.BinOpLooseEq, js_ast.BinOpLooseNe: js_ast.BinOpLooseNe,
	js_ast.BinOpStrictEq: js_ast.BinOpStrictEq, js_ast.BinOpStrictNe: js_ast.BinOpStrictNe,
}

// putConstantLast turns `0 < n` into `n > 0`.
func (l *lowerer) putConstantLast(e *js_ast.EBinary) {
	if !l.isConstant(e.Left) || l.isConstant(e.Right) {
		return
	}
	if op, compares := mirrored[e.Op]; compares {
		e.Left, e.Op, e.Right = e.Right, op, e.Left
	}
}

func (l *lowerer) isConstant(expr js_ast.Expr) bool {
	switch e := expr.Data.(type) {
	case *js_ast.ENumber, *js_ast.EString, *js_ast.EBoolean, *js_ast.ENull, *js_ast.EUndefined:
		return true
	case *js_ast.EIdentifier:
		return l.isGlobal(e.Ref, "undefined")
	}
	return false
}

// withoutVoid turns the statement `void work()` into `work()`.
func withoutVoid(expr js_ast.Expr) js_ast.Expr {
	if e, isUnary := expr.Data.(*js_ast.EUnary); isUnary && e.Op == js_ast.UnOpVoid {
		return e.Value
	}
	return expr
}

// inline turns `const empty = n === 0; if (empty)` into `if (n === 0)`, and does the same for `return` and `await`.
// The variable must have no other use, and be the first thing that the next statement evaluates.
func (l *lowerer) inline(statement, next js_ast.Stmt) bool {
	local, isLocal := statement.Data.(*js_ast.SLocal)
	if !isLocal || len(local.Decls) != 1 || local.IsExport || local.Kind != js_ast.LocalConst && local.Kind != js_ast.LocalLet {
		return false
	}
	decl, slot := local.Decls[0], firstOperand(next)
	variable, isVariable := decl.Binding.Data.(*js_ast.BIdentifier)
	if !isVariable || slot == nil || l.tree.Symbols[variable.Ref.InnerIndex].UseCountEstimate != 1 || !isComputed(decl.ValueOrNil) {
		return false
	}
	if use, isUse := slot.Data.(*js_ast.EIdentifier); !isUse || use.Ref != variable.Ref || l.hasType(decl) {
		return false
	}
	slot.Data = &js_ast.EAnnotation{Value: decl.ValueOrNil}
	return true
}

// hasType reports whether a declaration is annotated with a class, which Type reads from the variable's place.
func (l *lowerer) hasType(decl js_ast.Decl) bool {
	return annotation.MatchString(l.Text[decl.Binding.Loc.Start:max(decl.Binding.Loc.Start, decl.ValueOrNil.Loc.Start)])
}

// isComputed leaves out the functions, classes and literals to which a variable gives a name in messages.
func isComputed(value js_ast.Expr) bool {
	switch value.Data.(type) {
	case *js_ast.ECall, *js_ast.ENew, *js_ast.EBinary, *js_ast.EUnary, *js_ast.EDot, *js_ast.EIndex, *js_ast.EIf, *js_ast.EAwait:
		return true
	}
	return false
}

// firstOperand finds the first expression that a statement evaluates, if it goes on to test, return or await it.
func firstOperand(statement js_ast.Stmt) *js_ast.Expr {
	var awaited js_ast.Expr
	switch s := statement.Data.(type) {
	case *js_ast.SIf:
		return leftmost(&s.Test)
	case *js_ast.SReturn:
		return leftmost(&s.ValueOrNil)
	case *js_ast.SExpr:
		awaited = s.Value
	case *js_ast.SLocal:
		awaited = s.Decls[0].ValueOrNil
	}
	if await, isAwait := awaited.Data.(*js_ast.EAwait); isAwait {
		return &await.Value
	}
	return nil
}

func leftmost(expr *js_ast.Expr) *js_ast.Expr {
	switch e := expr.Data.(type) {
	case *js_ast.EUnary:
		if e.Op == js_ast.UnOpNot {
			return leftmost(&e.Value)
		}
	case *js_ast.EBinary:
		if e.Op < js_ast.BinOpAssign {
			return leftmost(&e.Left)
		}
	case *js_ast.EIf:
		return leftmost(&e.Test)
	case *js_ast.EAwait:
		return &e.Value
	}
	return expr
}
