package rewrite

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
)

// What corrects goja's new.target; package host says why it needs that.

const targetName = "%target"

// targetScope is a function other than an arrow, or a class's field or static block: what has a new.target of its own.
type targetScope struct {
	constructible bool
	inBody        bool // and so past the parameters, which cannot see the body's variables
	used          bool // in the body
}

func (r *rewriter) newTarget(n *ast.MetaProperty) ast.Expression {
	if !r.target.inBody {
		return r.target.value(at(n.Idx))
	}
	r.target.used = true
	return at(n.Idx).id(targetName)
}

func (s *targetScope) value(here at) ast.Expression {
	if !s.constructible {
		return &ast.UnaryExpression{Operator: token.VOID, Idx: file.Idx(here), Operand: here.number(0)}
	}
	return here.method(languageName, "newTarget", &ast.MetaProperty{Idx: file.Idx(here), Meta: here.id("new"), Property: here.id("target")})
}

// declare reads the value once, on entry, since an arrow function may use it after the frame is gone.
func (s *targetScope) declare(body *ast.BlockStatement) {
	if here := at(body.LeftBrace); s.used {
		prepend(body, here.declare(token.CONST, here.id(targetName), s.value(here)))
	}
}

// classElement visits a field or a static block.
func (r *rewriter) classElement(n any) {
	outer := r.target
	r.target = targetScope{}
	r.children(n)
	r.target = outer
}
