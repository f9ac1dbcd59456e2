package syntax

import (
	"github.com/ije/esbuild-internal/ast"
	"github.com/ije/esbuild-internal/js_ast"
	"github.com/ije/esbuild-internal/logger"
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
	switch expr.Data.(type) {
	case *js_ast.ENumber, *js_ast.EString, *js_ast.EBoolean:
		return true
	}
	return l.isNullish(expr)
}

// withoutVoid turns the statement `void work()` into `work()`.
func withoutVoid(expr js_ast.Expr) js_ast.Expr {
	if e, isUnary := expr.Data.(*js_ast.EUnary); isUnary && e.Op == js_ast.UnOpVoid {
		return e.Value
	}
	return expr
}

// truthOf turns the condition `!!x` or `Boolean(x)` into `x`.
func (l *lowerer) truthOf(test js_ast.Expr) js_ast.Expr {
	switch e := test.Data.(type) {
	case *js_ast.EUnary:
		if inner, isUnary := e.Value.Data.(*js_ast.EUnary); isUnary && e.Op == js_ast.UnOpNot && inner.Op == js_ast.UnOpNot {
			return inner.Value
		}
	case *js_ast.ECall:
		if len(e.Args) == 1 && l.isGlobalName(e.Target, "Boolean") {
			return e.Args[0]
		}
	}
	return test
}

// await lowers `await Promise.resolve(x)` as `await x`, which takes as many ticks.
func (l *lowerer) await(at logger.Loc, value js_ast.Expr) {
	l.open(Await, at)
	if call, isCall := value.Data.(*js_ast.ECall); isCall && len(call.Args) == 1 && l.isStatic(call.Target, "Promise", "resolve") {
		l.extendTo(call.CloseParenLoc)
		value = call.Args[0]
	}
	l.expr(value)
	l.close()
}

// optionalUpdate lowers the statement `x = test ? y : x` as `if (test) x = y`, and reports whether it was one, or its
// mirror image. The assignment keeps its whole range.
func (l *lowerer) optionalUpdate(at logger.Loc, expr js_ast.Expr) bool {
	assignment, isBinary := expr.Data.(*js_ast.EBinary)
	if !isBinary || assignment.Op != js_ast.BinOpAssign {
		return false
	}
	choice, isChoice := assignment.Right.Data.(*js_ast.EIf)
	if !isChoice || l.asFallback(choice) != nil || isSamePath(assignment.Left, choice.Yes) == isSamePath(assignment.Left, choice.No) {
		return false
	}
	update := func(value js_ast.Expr) {
		l.open(Statement, at)
		l.open(Assign, expr.Loc).op = uint8(js_ast.BinOpAssign)
		l.target(assignment.Left)
		l.expr(value)
		l.closeAt(endOfPath(choice.No))
		l.close()
	}
	l.open(If, at)
	l.expr(l.truthOf(choice.Test))
	if isSamePath(assignment.Left, choice.No) {
		update(choice.Yes)
		l.none()
	} else {
		l.leaf(Statement, at, 0, 0)
		update(choice.No)
	}
	l.close()
	return true
}

// endOfPath is where the last token of a variable or a property stands.
func endOfPath(expr js_ast.Expr) logger.Loc {
	switch e := expr.Data.(type) {
	case *js_ast.EDot:
		return e.NameLoc
	case *js_ast.EIndex:
		return logger.Loc{Start: max(e.Index.Loc.Start, e.CloseBracketLoc.Start)}
	}
	return expr.Loc
}

func isSamePath(a, b js_ast.Expr) bool {
	switch x := a.Data.(type) {
	case *js_ast.EIdentifier:
		return isUseOf(b, x.Ref)
	case *js_ast.EThis:
		_, isThis := b.Data.(*js_ast.EThis)
		return isThis
	case *js_ast.EDot:
		y, isDot := b.Data.(*js_ast.EDot)
		return isDot && x.Name == y.Name && isSamePath(x.Target, y.Target)
	case *js_ast.EIndex:
		y, isIndex := b.Data.(*js_ast.EIndex)
		return isIndex && isSamePath(x.Index, y.Index) && isSamePath(x.Target, y.Target)
	case *js_ast.EPrivateIdentifier:
		y, isPrivate := b.Data.(*js_ast.EPrivateIdentifier)
		return isPrivate && x.Ref == y.Ref
	}
	return false
}

// isStatic reports whether an expression is a property of a global, such as `Object.assign`.
func (l *lowerer) isStatic(expr js_ast.Expr, global, name string) bool {
	property, isDot := expr.Data.(*js_ast.EDot)
	return isDot && property.Name == name && l.isGlobalName(property.Target, global)
}

func (l *lowerer) isGlobalName(expr js_ast.Expr, name string) bool {
	variable, isNamed := expr.Data.(*js_ast.EIdentifier)
	return isNamed && l.isGlobal(variable.Ref, name)
}

// overItems takes `for (let i = 0; i < list.length; i++) { const item = list[i]; … }` apart, to be lowered as a for…of.
// The item is empty for any other loop, and where the index has another use.
func (l *lowerer) overItems(loop *js_ast.SFor) (list js_ast.Expr, item, rest js_ast.Stmt) {
	body, isBlock := loop.Body.Data.(*js_ast.SBlock)
	test, isBinary := loop.TestOrNil.Data.(*js_ast.EBinary)
	update, isUnary := loop.UpdateOrNil.Data.(*js_ast.EUnary)
	if !isBlock || len(body.Stmts) == 0 || !isBinary || test.Op != js_ast.BinOpLt ||
		!isUnary || update.Op != js_ast.UnOpPostInc && update.Op != js_ast.UnOpPreInc {
		return
	}
	start := soleDecl(loop.InitOrNil)
	index, isVariable := start.Binding.Data.(*js_ast.BIdentifier)
	first, isNumber := start.ValueOrNil.Data.(*js_ast.ENumber)
	length, isDot := test.Right.Data.(*js_ast.EDot)
	entry, isIndex := soleDecl(body.Stmts[0]).ValueOrNil.Data.(*js_ast.EIndex)
	if !isVariable || !isNumber || first.Value != 0 || !isDot || length.Name != "length" || !isIndex {
		return
	}
	items, isNamed := length.Target.Data.(*js_ast.EIdentifier)
	if isNamed && isUseOf(entry.Target, items.Ref) && l.tree.Symbols[index.Ref.InnerIndex].UseCountEstimate == 3 &&
		isUseOf(test.Left, index.Ref) && isUseOf(update.Value, index.Ref) && isUseOf(entry.Index, index.Ref) {
		list, item = length.Target, body.Stmts[0]
		rest = js_ast.Stmt{Loc: loop.Body.Loc, Data: &js_ast.SBlock{Stmts: body.Stmts[1:], CloseBraceLoc: body.CloseBraceLoc}}
	}
	return list, item, rest
}

// soleDecl is what a `const` or `let` statement declares, if that is one thing and is not exported.
func soleDecl(statement js_ast.Stmt) js_ast.Decl {
	local, isLocal := statement.Data.(*js_ast.SLocal)
	if !isLocal || len(local.Decls) != 1 || local.IsExport || local.Kind != js_ast.LocalConst && local.Kind != js_ast.LocalLet {
		return js_ast.Decl{}
	}
	return local.Decls[0]
}

func isUseOf(expr js_ast.Expr, variable ast.Ref) bool {
	use, isUse := expr.Data.(*js_ast.EIdentifier)
	return isUse && use.Ref == variable
}
