package syntax

import (
	"strings"

	"github.com/ije/esbuild-internal/helpers"
	"github.com/ije/esbuild-internal/js_ast"
	"github.com/ije/esbuild-internal/logger"
)

// wrap lowers a node that has only expressions as children.
func (l *lowerer) wrap(kind Kind, at logger.Loc, children ...js_ast.Expr) {
	l.open(kind, at)
	l.exprs(children)
	l.close()
}

func (l *lowerer) exprs(list []js_ast.Expr) {
	for _, item := range list {
		l.expr(item)
	}
}

func (l *lowerer) expr(expr js_ast.Expr) {
	if expr.Data == nil || l.tooDeep >= 0 {
		l.none()
		return
	}
	at := expr.Loc
	switch e := expr.Data.(type) {
	case *js_ast.EIdentifier:
		if l.isGlobal(e.Ref, "undefined") {
			l.leaf(Nullish, at, 0, 0)
		} else if text := l.texts[e.Ref]; text != nil {
			l.literal(js_ast.Expr{Loc: at, Data: text})
		} else {
			l.leaf(Ident, at, 0, l.symbolID(e.Ref))
		}
	case *js_ast.EImportIdentifier:
		l.leaf(Ident, at, 0, l.symbolID(e.Ref))
	case *js_ast.EDot:
		l.openNamed(Member, at, e.Name).flags = optional(e.OptionalChain)
		l.expr(e.Target)
		l.closeAt(e.NameLoc)
	case *js_ast.EIndex:
		l.index(at, e)
	case *js_ast.ECall:
		if l.mergesIntoNew(e) {
			l.open(Object, at)
			l.mergedProperties(e)
			l.closeAt(e.CloseParenLoc)
		} else if !l.compiled(at, e) {
			l.open(Call, at).flags = optional(e.OptionalChain)
			l.call(e.Target, e.Args, e.CloseParenLoc)
		}
	case *js_ast.ENew:
		if len(e.Args) == 0 && e.CloseParenLoc.Start > 0 && l.isGlobalName(e.Target, "Array") {
			l.open(Array, at) // `new Array<Job>()` is `[]`
			l.closeAt(e.CloseParenLoc)
			break
		}
		l.open(New, at)
		l.call(e.Target, e.Args, e.CloseParenLoc)
	case *js_ast.EBinary:
		l.binary(at, e)
	case *js_ast.EUnary:
		l.unary(at, e)
	case *js_ast.EIf:
		if fallback := l.asFallback(e); fallback != nil {
			l.binary(at, fallback)
		} else {
			l.wrap(Conditional, at, l.truthOf(e.Test), e.Yes, e.No)
		}
	case *js_ast.EArrow:
		l.arrow(at, e)
	case *js_ast.EFunction:
		l.function(at, &e.Fn, 0)
	case *js_ast.EClass:
		l.class(at, &e.Class)
	case *js_ast.ESpread:
		l.wrap(Spread, at, e.Value)
	case *js_ast.EAwait:
		l.await(at, e.Value)
	case *js_ast.EYield:
		if l.yieldWait {
			l.wrap(Await, at, e.ValueOrNil)
		} else {
			l.wrap(Yield, at, e.ValueOrNil)
		}
	case *js_ast.EImportString:
		l.open(Module, at).flags = Async
		l.nodes[l.current].data = l.stringID(l.tree.ImportRecords[e.ImportRecordIndex].Path.Text)
		l.closeAt(e.CloseParenLoc)
	case *js_ast.EImportCall:
		l.open(Other, at)
		l.expr(e.Expr)
		l.closeAt(e.CloseParenLoc)
	case *js_ast.EInlinedEnum:
		l.expr(e.Value)
	case *js_ast.EAnnotation:
		l.extendTo(at) // an inlined value is written before the variable that it replaces
		l.expr(e.Value)
	default:
		l.literal(expr)
	}
}

func (l *lowerer) literal(expr js_ast.Expr) {
	at := expr.Loc
	switch e := expr.Data.(type) {
	case *js_ast.EThis:
		l.leaf(This, at, 0, 0)
	case *js_ast.ESuper:
		l.leaf(Super, at, 0, 0)
	case *js_ast.ENull, *js_ast.EUndefined:
		l.leaf(Nullish, at, 0, 0)
	case *js_ast.EBoolean:
		l.leaf(Boolean, at, 0, int32(flagIf(e.Value, 1)))
	case *js_ast.ENumber:
		l.numbers = append(l.numbers, e.Value)
		l.leaf(Number, at, 0, int32(len(l.numbers)-1))
	case *js_ast.EString:
		if l.spelledAt(at.Start+1, e.Value) {
			l.leaf(String, at, verbatim, int32(len(e.Value)))
		} else {
			l.leaf(String, at, 0, l.stringID(helpers.UTF16ToString(e.Value)))
		}
	case *js_ast.ETemplate:
		l.template(at, e)
	case *js_ast.EArray:
		l.open(Array, at)
		l.exprs(e.Items)
		l.closeAt(e.CloseBracketLoc)
	case *js_ast.EObject:
		l.open(Object, at)
		l.properties(e.Properties, false)
		l.closeAt(e.CloseBraceLoc)
	case *js_ast.ERegExp:
		l.opaqueLeaf(at, len(e.Value))
	case *js_ast.EJSXText:
		l.opaqueLeaf(at, len(e.Raw))
	case *js_ast.EJSXElement:
		l.jsx(at, e)
	default:
		l.leaf(Other, at, 0, 0)
	}
}

func optional(chain js_ast.OptionalChain) Flags {
	return flagIf(chain == js_ast.OptionalChainStart, Optional)
}

func (l *lowerer) call(callee js_ast.Expr, args []js_ast.Expr, closeParen logger.Loc) {
	l.expr(callee)
	l.exprs(args)
	l.closeAt(closeParen)
}

func (l *lowerer) index(at logger.Loc, e *js_ast.EIndex) {
	if name, known := l.key(e.Index); known {
		l.openNamed(Member, at, name).flags = optional(e.OptionalChain)
		l.expr(e.Target)
	} else {
		l.open(Index, at).flags = optional(e.OptionalChain)
		l.expr(e.Target)
		l.expr(e.Index)
	}
	l.closeAt(endOfPath(js_ast.Expr{Loc: at, Data: e}))
}

func (l *lowerer) binary(at logger.Loc, e *js_ast.EBinary) {
	l.putConstantLast(e)
	l.shortenUpdate(e)
	kind := Binary
	switch {
	case e.Op >= js_ast.BinOpAssign:
		kind, at = Assign, e.Left.Loc
	case e.Op == js_ast.BinOpComma:
		kind = Sequence
	case e.Op.IsShortCircuit():
		kind = Logical
	}
	l.open(kind, at).op = uint8(e.Op)
	if kind == Assign {
		l.target(e.Left)
	} else {
		l.expr(e.Left)
	}
	l.expr(e.Right)
	l.close()
}

func (l *lowerer) unary(at logger.Loc, e *js_ast.EUnary) {
	if e.Op < js_ast.UnOpDelete {
		l.open(Unary, at).op = uint8(e.Op)
		l.expr(e.Value)
	} else {
		l.open(Update, at).op = uint8(e.Op)
		l.target(e.Value)
	}
	l.close()
}

func (l *lowerer) template(at logger.Loc, e *js_ast.ETemplate) {
	if e.TagOrNil.Data == nil {
		l.open(Template, at)
	} else {
		l.open(Call, at)
		l.expr(e.TagOrNil)
		l.leaf(Other, e.HeadLoc, 0, 0)
	}
	for _, part := range e.Parts {
		l.expr(part.Value)
	}
	l.close()
}

func (l *lowerer) opaqueLeaf(at logger.Loc, length int) {
	l.opaque = append(l.opaque, extent{int(at.Start), int(at.Start) + length})
	l.leaf(Other, at, 0, 0)
}

func (l *lowerer) jsx(at logger.Loc, e *js_ast.EJSXElement) {
	l.open(Other, at)
	l.properties(e.Properties, false)
	l.exprs(e.NullableChildren)
	l.opaqueLeaf(e.CloseLoc, strings.IndexByte(l.Text[e.CloseLoc.Start:], '>')+1)
	l.close()
}
