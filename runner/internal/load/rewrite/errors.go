package rewrite

import (
	"unicode"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// What makes errors read as they do in V8. goja has no hook for the errors that it raises, so they are
// polished at the places where programs come by them.

// member rewrites `object.name`.
func (r *rewriter) member(n *ast.DotExpression) {
	here, name := at(n.Identifier.Idx), n.Identifier.Name.String()
	object := &n.Left
	if optional, ok := n.Left.(*ast.Optional); ok {
		object = &optional.Expression
	}
	_, isNew := (*object).(*ast.NewExpression)
	mayBeError := (name == "message" || name == "stack") && (isNew || isPath(*object))
	again := nullable(n.Left)
	if n == r.assigned {
		mayBeError, again = false, nil // V8 evaluates the assigned value before it fails
	}
	r.children(n)
	n.Left = markAsyncGenerator(n.Left)
	if mayBeError {
		*object = here.call(here.id(polishName), *object, here.string(name))
	}
	if again != nil {
		// goja's own message says "undefined" for null too.
		fail := here.method(languageName, "failToRead", again, here.string(name))
		n.Left = &ast.BinaryExpression{Operator: token.COALESCE, Left: n.Left, Right: fail}
	}
}

// nullable returns a copy of an expression that may be null and is cheap to evaluate again, or nil.
func nullable(e ast.Expression) ast.Expression {
	switch e := e.(type) {
	case *ast.NullLiteral:
		return e
	case *ast.Identifier:
		if !unicode.IsUpper(rune(e.Name[0])) {
			return e
		}
	case *ast.DotExpression:
		switch e.Left.(type) {
		case *ast.Identifier, *ast.ThisExpression:
			return new(*e)
		}
	}
	return nil
}

// polishCaught polishes what a catch clause or a rejection handler is given.
func polishCaught(parameter ast.BindingTarget, body ast.ConciseBody) {
	if caught, ok := parameter.(*ast.Identifier); ok {
		runFirst(body, at(caught.Idx).call(at(caught.Idx).id(polishName), caught, at(caught.Idx).string("message")))
	}
}

// polishRejection handles the function in `.catch(handler)` and `.then(_, handler)`.
func polishRejection(n *ast.CallExpression) {
	callee, ok := n.Callee.(*ast.DotExpression)
	if !ok {
		return
	}
	if name, count := callee.Identifier.Name, len(n.ArgumentList); (name != "catch" || count != 1) && (name != "then" || count != 2) {
		return
	}
	switch handler := n.ArgumentList[len(n.ArgumentList)-1].(type) {
	case *ast.FunctionLiteral:
		if parameters := handler.ParameterList.List; len(parameters) > 0 {
			polishCaught(parameters[0].Target, handler.Body)
		}
	case *ast.ArrowFunctionLiteral:
		if parameters := handler.ParameterList.List; len(parameters) > 0 {
			polishCaught(parameters[0].Target, handler.Body)
		}
	}
}
