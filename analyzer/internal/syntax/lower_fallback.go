package syntax

import (
	"slices"

	"github.com/ije/esbuild-internal/js_ast"
)

// The longer ways to fall back on a value get the shape of `??`, `||`, their assignments and default parameters.
// A test for one of null and undefined is taken for a test for both.

// missingIn takes a comparison with null or undefined apart. It gives what is compared, and whether the test holds if that is missing.
func (l *lowerer) missingIn(test js_ast.Expr) (value js_ast.Expr, holds bool) {
	e, isBinary := test.Data.(*js_ast.EBinary)
	if !isBinary {
		return js_ast.Expr{}, false
	}
	switch e.Op {
	case js_ast.BinOpLooseEq, js_ast.BinOpStrictEq, js_ast.BinOpLooseNe, js_ast.BinOpStrictNe:
		holds = e.Op == js_ast.BinOpLooseEq || e.Op == js_ast.BinOpStrictEq
		if l.putConstantLast(e); l.isNullish(e.Right) {
			return e.Left, holds
		}
		typeOf, isUnary := e.Left.Data.(*js_ast.EUnary)
		if name, _ := l.key(e.Right); isUnary && typeOf.Op == js_ast.UnOpTypeof && name == "undefined" && !l.isUndeclared(typeOf.Value) {
			return typeOf.Value, holds
		}
	case js_ast.BinOpLogicalAnd, js_ast.BinOpLogicalOr:
		if inner, isBinary := e.Left.Data.(*js_ast.EBinary); isBinary && inner.Op.IsShortCircuit() {
			break
		}
		first, firstHolds := l.missingIn(e.Left)
		second, secondHolds := l.missingIn(e.Right)
		if holds = e.Op == js_ast.BinOpLogicalOr; firstHolds == holds && secondHolds == holds && isSamePath(keeperOf(first), second) {
			return first, holds
		}
	}
	return js_ast.Expr{}, false
}

// keeperOf is the variable in `(kept = value)`, through which a compiler tests a value twice. Anything else stands for itself.
func keeperOf(expr js_ast.Expr) js_ast.Expr {
	if e, isBinary := expr.Data.(*js_ast.EBinary); isBinary && e.Op == js_ast.BinOpAssign {
		return e.Left
	}
	return expr
}

func (l *lowerer) isNullish(expr js_ast.Expr) bool {
	switch expr.Data.(type) {
	case *js_ast.ENull, *js_ast.EUndefined:
		return true
	}
	return l.isGlobalName(expr, "undefined")
}

func (l *lowerer) isUndeclared(expr js_ast.Expr) bool {
	variable, isNamed := expr.Data.(*js_ast.EIdentifier)
	return isNamed && l.isGlobal(variable.Ref, l.symbolName(variable.Ref))
}

// asFallback is `a ?? b` for `a != null ? a : b` and its mirror image, and `a || b` for `a ? a : b`. It is nil for any other choice.
func (l *lowerer) asFallback(choice *js_ast.EIf) *js_ast.EBinary {
	if isSamePath(choice.Test, choice.Yes) {
		return &js_ast.EBinary{Op: js_ast.BinOpLogicalOr, Left: choice.Test, Right: choice.No}
	}
	value, holds := l.missingIn(choice.Test)
	present, missing := choice.Yes, choice.No
	if holds {
		present, missing = missing, present
	}
	if !isSamePath(keeperOf(value), present) {
		return nil
	}
	if holds { // the text goes on after the fallback
		missing = js_ast.Expr{Loc: endOfPath(present), Data: &js_ast.EAnnotation{Value: missing}}
	}
	return &js_ast.EBinary{Op: js_ast.BinOpNullishCoalescing, Left: value, Right: missing}
}

// assigning gives the assignment that goes with an operator.
var assigning = map[js_ast.OpCode]js_ast.OpCode{
	js_ast.BinOpAdd: js_ast.BinOpAddAssign, js_ast.BinOpSub: js_ast.BinOpSubAssign,
	js_ast.BinOpLogicalOr: js_ast.BinOpLogicalOrAssign, js_ast.BinOpNullishCoalescing: js_ast.BinOpNullishCoalescingAssign,
}

// shortenUpdate turns `x = x + y` into `x += y`, and `x = x ?? y` or `x ?? (x = y)` into `x ??= y`. So it does with `-` and `||`.
func (l *lowerer) shortenUpdate(e *js_ast.EBinary) {
	if e.Op != js_ast.BinOpAssign && !e.Op.IsShortCircuit() {
		return
	}
	inner, _ := e.Right.Data.(*js_ast.EBinary)
	if choice, isChoice := e.Right.Data.(*js_ast.EIf); isChoice {
		inner = l.asFallback(choice)
	}
	if inner == nil || !isSamePath(e.Left, inner.Left) {
		return
	}
	if short, exists := assigning[inner.Op]; exists && e.Op == js_ast.BinOpAssign {
		e.Op, e.Right = short, inner.Right
	} else if short, exists := assigning[e.Op]; exists && inner.Op == js_ast.BinOpAssign {
		// The range, by which a baseline knows a finding, stays that of the assignment.
		e.Left, e.Op, e.Right = inner.Left, short, inner.Right
	}
}

// takeDefaults moves the statements with which a function starts by filling in its parameters, such as `options = options || {}`,
// to those parameters. It returns the rest of the body.
func (l *lowerer) takeDefaults(params []js_ast.Arg, body []js_ast.Stmt) []js_ast.Stmt {
	for ; len(body) > 0; body = body[1:] {
		variable, value := l.defaultIn(body[0])
		if variable.Data == nil || len(body) == 1 || mayPause(l.Text[body[0].Loc.Start:max(body[0].Loc.Start, body[1].Loc.Start)]) {
			break
		}
		i := slices.IndexFunc(params, func(param js_ast.Arg) bool {
			named, isNamed := param.Binding.Data.(*js_ast.BIdentifier)
			return isNamed && param.DefaultOrNil.Data == nil && isUseOf(variable, named.Ref)
		})
		if i < 0 {
			break
		}
		params[i].DefaultOrNil = value
	}
	return body
}

// defaultIn takes apart a statement that gives a value to something that has none. A test for a falsy value counts only if
// the new one is an object, a list or a function.
func (l *lowerer) defaultIn(statement js_ast.Stmt) (target, value js_ast.Expr) {
	test, guarded := guardedBy(statement)
	if guarded != nil {
		statement.Data = guarded
	}
	_, isPlain := statement.Data.(*js_ast.SExpr)
	e, isBinary := operandOf(statement).Data.(*js_ast.EBinary)
	if !isPlain || !isBinary {
		return target, value
	}
	l.shortenUpdate(e)
	op := e.Op
	if test.Data != nil {
		missing, holds := l.missingIn(test)
		switch {
		case op != js_ast.BinOpAssign:
			return target, value
		case holds && isSamePath(missing, e.Left):
			op = js_ast.BinOpNullishCoalescingAssign
		case isSamePath(negation(test), e.Left):
			op = js_ast.BinOpLogicalOrAssign
		}
	}
	if op == js_ast.BinOpNullishCoalescingAssign || op == js_ast.BinOpLogicalOrAssign && isObjectLiteral(e.Right) {
		return e.Left, e.Right
	}
	return target, value
}

// isObjectLiteral recognises an object, a list or a function that is written in place.
func isObjectLiteral(expr js_ast.Expr) bool {
	switch expr.Data.(type) {
	case *js_ast.EObject, *js_ast.EArray, *js_ast.EFunction, *js_ast.EArrow:
		return true
	}
	return false
}
