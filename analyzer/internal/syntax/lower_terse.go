package syntax

import (
	"github.com/ije/esbuild-internal/js_ast"
	"github.com/ije/esbuild-internal/logger"
)

// Expressions that do the work of statements are lowered as those statements.

// appendSplit adds a statement to a list, after a statement for each expression that a comma puts at its start:
// `return a(), b` becomes `a(); return b`.
func appendSplit(list []js_ast.Stmt, statement js_ast.Stmt) []js_ast.Stmt {
	operand := leadingSequence(statement)
	if operand == nil {
		return append(list, statement)
	}
	var ahead []js_ast.Expr // last first
	for rest := *operand; ; {
		pair := sequenceIn(rest)
		if pair == nil {
			ahead = append(ahead, rest)
			break
		}
		ahead, rest = append(ahead, pair.Right), pair.Left
	}
	for i := len(ahead) - 1; i > 0; i-- {
		list = append(list, statementOf(ahead[i]))
	}
	*operand = ahead[0]
	if _, isPlain := statement.Data.(*js_ast.SExpr); isPlain {
		statement.Loc = operand.Loc
	}
	return append(list, statement)
}

// leadingSequence is the operand of a statement, if that is a sequence and no variable takes its value.
func leadingSequence(statement js_ast.Stmt) *js_ast.Expr {
	switch statement.Data.(type) {
	case *js_ast.SExpr, *js_ast.SReturn, *js_ast.SIf:
		if operand := operandOf(statement); sequenceIn(*operand) != nil {
			return operand
		}
	}
	return nil
}

func sequenceIn(expr js_ast.Expr) *js_ast.EBinary {
	if pair, isBinary := expr.Data.(*js_ast.EBinary); isBinary && pair.Op == js_ast.BinOpComma {
		return pair
	}
	return nil
}

func statementOf(expr js_ast.Expr) js_ast.Stmt {
	return js_ast.Stmt{Loc: expr.Loc, Data: &js_ast.SExpr{Value: expr}}
}

// branch lowers the body of an `if` or a loop, where several statements need a block.
func (l *lowerer) branch(statement js_ast.Stmt) {
	if leadingSequence(statement) == nil {
		l.statement(statement)
		return
	}
	l.open(Block, statement.Loc).flags = Merged
	l.statements([]js_ast.Stmt{statement})
	l.close()
}

// asIf is the `if` that the statement `a && b()`, `a || b()` or `a ? b() : c()` stands for. It is nil for any other.
func asIf(expr js_ast.Expr) *js_ast.SIf {
	switch e := expr.Data.(type) {
	case *js_ast.EIf:
		return &js_ast.SIf{Test: e.Test, Yes: statementOf(e.Yes), NoOrNil: statementOf(e.No)}
	case *js_ast.EBinary:
		switch e.Op {
		case js_ast.BinOpLogicalAnd:
			return &js_ast.SIf{Test: e.Left, Yes: statementOf(e.Right)}
		case js_ast.BinOpLogicalOr:
			return &js_ast.SIf{Test: negation(e.Left), Yes: statementOf(e.Right)}
		}
	}
	return nil
}

// returnStatement lowers `return a ? b : c` as an `if` that returns in each branch.
func (l *lowerer) returnStatement(at logger.Loc, value js_ast.Expr) {
	choice, isChoice := value.Data.(*js_ast.EIf)
	if !isChoice || l.tooDeep >= 0 || l.asFallback(choice) != nil {
		l.result(at, value, 0)
		return
	}
	l.open(If, at)
	l.expr(l.truthOf(choice.Test))
	l.returnStatement(choice.Yes.Loc, choice.Yes)
	l.returnStatement(choice.No.Loc, choice.No)
	l.close()
}
