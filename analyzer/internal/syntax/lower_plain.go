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
