package rewrite

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// at builds nodes that stand at one place in the text.
type at file.Idx

func (a at) id(name string) *ast.Identifier {
	return &ast.Identifier{Name: unistring.NewFromString(name), Idx: file.Idx(a)}
}

func (a at) number(value int) ast.Expression {
	return &ast.NumberLiteral{Idx: file.Idx(a), Value: int64(value)}
}

func (a at) string(value string) ast.Expression {
	return &ast.StringLiteral{Idx: file.Idx(a), Value: unistring.NewFromString(value)}
}

func (a at) this() ast.Expression { return &ast.ThisExpression{Idx: file.Idx(a)} }

func (a at) dot(object ast.Expression, name string) ast.Expression {
	return &ast.DotExpression{Left: object, Identifier: *a.id(name)}
}

func (a at) call(callee ast.Expression, args ...ast.Expression) ast.Expression {
	return &ast.CallExpression{Callee: callee, LeftParenthesis: file.Idx(a), ArgumentList: args, RightParenthesis: file.Idx(a)}
}

// method is `object.name(args)`.
func (a at) method(object, name string, args ...ast.Expression) ast.Expression {
	return a.call(a.dot(a.id(object), name), args...)
}

// arrow is `(parameters) => result`.
func (a at) arrow(result ast.Expression, parameters ...string) ast.Expression {
	list := &ast.ParameterList{Opening: file.Idx(a), Closing: file.Idx(a)}
	for _, name := range parameters {
		list.List = append(list.List, &ast.Binding{Target: a.id(name)})
	}
	return &ast.ArrowFunctionLiteral{Start: file.Idx(a), ParameterList: list, Body: &ast.ExpressionBody{Expression: result}}
}

func (a at) yield(value ast.Expression) ast.Expression {
	return &ast.YieldExpression{Yield: file.Idx(a), Argument: value}
}

func (a at) block(list ...ast.Statement) *ast.BlockStatement {
	return &ast.BlockStatement{LeftBrace: file.Idx(a), List: list, RightBrace: file.Idx(a)}
}

// declare is `let target = value` or `const target = value`.
func (a at) declare(kind token.Token, target ast.BindingTarget, value ast.Expression) *ast.LexicalDeclaration {
	return &ast.LexicalDeclaration{Idx: file.Idx(a), Token: kind, List: []*ast.Binding{{Target: target, Initializer: value}}}
}

// guarded is `try { body } catch (error) { scope.fail(error) } finally { cleanup }`, with cleanup optional.
func (a at) guarded(scope string, body []ast.Statement, cleanup ...ast.Statement) ast.Statement {
	const caught = "%error"
	handler := a.block(statement(a.method(scope, "fail", a.id(caught))))
	try := &ast.TryStatement{
		Try:   file.Idx(a),
		Body:  a.block(body...),
		Catch: &ast.CatchStatement{Catch: file.Idx(a), Parameter: a.id(caught), Body: handler},
	}
	if len(cleanup) > 0 {
		try.Finally = a.block(cleanup...)
	}
	return try
}

func (a at) while(test ast.Expression, body ...ast.Statement) ast.Statement {
	return &ast.WhileStatement{While: file.Idx(a), Test: test, Body: a.block(body...)}
}

func statement(expression ast.Expression) ast.Statement {
	return &ast.ExpressionStatement{Expression: expression}
}

// directives is the number of statements such as "use strict" with which a body starts.
func directives(body []ast.Statement) int {
	for i, s := range body {
		expression, ok := s.(*ast.ExpressionStatement)
		if !ok {
			return i
		}
		if _, ok := expression.Expression.(*ast.StringLiteral); !ok {
			return i
		}
	}
	return len(body)
}
