package syntax

import (
	"slices"

	"github.com/ije/esbuild-internal/js_ast"
	"github.com/ije/esbuild-internal/logger"
)

// maxMerged is the most properties that are taken apart. The path to the object is repeated for each.
const maxMerged = 24

// merge lowers a statement or a result `Object.assign(object, { a, b: 1 })` as `object.a = a; object.b = 1`, and reports
// whether it was one. Each assignment has the range of the whole call.
func (l *lowerer) merge(at logger.Loc, expr js_ast.Expr, isReturned bool) bool {
	call, isCall := expr.Data.(*js_ast.ECall)
	if !isCall || len(call.Args) != 2 {
		return false
	}
	literal, isLiteral := call.Args[1].Data.(*js_ast.EObject)
	if !isLiteral || !l.isStatic(call.Target, "Object", "assign") || !isPath(call.Args[0]) ||
		len(literal.Properties) == 0 || len(literal.Properties) > maxMerged || slices.ContainsFunc(literal.Properties, l.isNoPlainData) {
		return false
	}
	if holder := l.nodes[l.current].kind; (isReturned || len(literal.Properties) > 1) && holder != Block && holder != Case && holder != Program {
		l.open(Block, at).flags = Merged
		defer l.close()
	}
	for _, property := range literal.Properties {
		name, _ := l.key(property.Key)
		l.open(Statement, at)
		assignment := l.open(Assign, expr.Loc)
		assignment.op, assignment.flags = uint8(js_ast.BinOpAssign), Merged
		l.openNamed(Member, call.Args[0].Loc, name).flags = Target | Merged
		l.expr(call.Args[0])
		l.close()
		l.expr(property.ValueOrNil)
		l.closeAt(call.CloseParenLoc)
		l.close()
	}
	if isReturned {
		l.open(Return, call.Args[0].Loc).flags = Implicit
		l.expr(call.Args[0])
		l.close()
	}
	return true
}

// isNoPlainData is true of a spread, a method, an accessor, and a key that could not stand after a dot.
func (l *lowerer) isNoPlainData(property js_ast.Property) bool {
	name, _ := l.key(property.Key)
	return property.Kind != js_ast.PropertyField || !js_ast.IsIdentifier(name)
}

// mergesIntoNew recognises `Object.assign({}, a, { b })`, which is lowered as `{ ...a, b }`.
func (l *lowerer) mergesIntoNew(call *js_ast.ECall) bool {
	for range maxMerged {
		if len(call.Args) < 2 || !l.isStatic(call.Target, "Object", "assign") || slices.ContainsFunc(call.Args, isSpread) {
			break
		}
		inner, isCall := call.Args[0].Data.(*js_ast.ECall)
		if !isCall {
			_, isNew := call.Args[0].Data.(*js_ast.EObject)
			return isNew
		}
		call = inner
	}
	return false
}

func isSpread(expr js_ast.Expr) bool {
	_, spreads := expr.Data.(*js_ast.ESpread)
	return spreads
}

func (l *lowerer) mergedProperties(call *js_ast.ECall) {
	for i, source := range call.Args {
		if literal, isLiteral := source.Data.(*js_ast.EObject); isLiteral {
			l.properties(literal.Properties, false)
		} else if i == 0 {
			l.mergedProperties(source.Data.(*js_ast.ECall))
		} else {
			l.wrap(Spread, source.Loc, source)
		}
	}
}
