package syntax

import (
	"slices"

	"github.com/ije/esbuild-internal/js_ast"
)

// An early exit that stands for the condition of a loop or of a throw is lowered as that condition.

// takeTest turns `while (true) { if (done) break; … }` into `while (!done) { … }`. It gives the loop's test.
func takeTest(test js_ast.Expr, body js_ast.Stmt) js_ast.Expr {
	always, isBoolean := test.Data.(*js_ast.EBoolean)
	block, isBlock := body.Data.(*js_ast.SBlock)
	if test.Data != nil && (!isBoolean || !always.Value) || !isBlock || len(block.Stmts) == 0 {
		return test
	}
	condition, exit := guardedBy(block.Stmts[0])
	if jump, isBreak := exit.(*js_ast.SBreak); !isBreak || jump.Label != nil || sequenceIn(condition) != nil {
		return test
	}
	block.Stmts = block.Stmts[1:]
	return negation(condition)
}

// throwUnlessReturned turns a function's body `if (ok) return; …; throw error` into `if (!ok) { …; throw error }`.
func throwUnlessReturned(body js_ast.SBlock) []js_ast.Stmt {
	list := body.Stmts
	if len(list) < 2 {
		return list
	}
	if _, throws := list[len(list)-1].Data.(*js_ast.SThrow); !throws {
		return list
	}
	for i, statement := range slices.Backward(list) {
		condition, exit := guardedBy(statement)
		if early, isReturn := exit.(*js_ast.SReturn); isReturn && early.ValueOrNil.Data == nil && sequenceIn(condition) == nil {
			rest := js_ast.Stmt{Loc: list[i+1].Loc, Data: &js_ast.SBlock{Stmts: list[i+1:]}}
			return append(list[:i:i], js_ast.Stmt{Loc: statement.Loc, Data: &js_ast.SIf{Test: negation(condition), Yes: rest}})
		}
	}
	return list
}

// guardedBy takes apart an `if` that has one statement and no `else`.
func guardedBy(statement js_ast.Stmt) (condition js_ast.Expr, sole js_ast.S) {
	if choice, isIf := statement.Data.(*js_ast.SIf); isIf && choice.NoOrNil.Data == nil {
		condition, sole = choice.Test, choice.Yes.Data
		if block, isBlock := sole.(*js_ast.SBlock); isBlock && len(block.Stmts) == 1 {
			sole = block.Stmts[0].Data
		}
	}
	return condition, sole
}

// opposite gives the comparison that holds when another does not, NaN aside.
var opposite = map[js_ast.OpCode]js_ast.OpCode{
	js_ast.BinOpLt: js_ast.BinOpGe, js_ast.BinOpGe: js_ast.BinOpLt, js_ast.BinOpGt: js_ast.BinOpLe, js_ast.BinOpLe: js_ast.BinOpGt,
	js_ast.BinOpLooseEq: js_ast.BinOpLooseNe, js_ast.BinOpLooseNe: js_ast.BinOpLooseEq,
	js_ast.BinOpStrictEq: js_ast.BinOpStrictNe, js_ast.BinOpStrictNe: js_ast.BinOpStrictEq,
}

// negation is the test that holds when another does not. It has the same range.
func negation(test js_ast.Expr) js_ast.Expr {
	switch e := test.Data.(type) {
	case *js_ast.EUnary:
		if e.Op == js_ast.UnOpNot {
			return e.Value
		}
	case *js_ast.EBinary:
		if op, compares := opposite[e.Op]; compares {
			return js_ast.Expr{Loc: test.Loc, Data: &js_ast.EBinary{Op: op, Left: e.Left, Right: e.Right}}
		}
	}
	return js_ast.Expr{Loc: test.Loc, Data: &js_ast.EUnary{Op: js_ast.UnOpNot, Value: test}}
}
