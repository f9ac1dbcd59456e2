package rewrite

import (
	"cmp"
	"fmt"
	"unicode"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// What makes errors read as they do in V8. goja has no hook for the errors that it raises, so they are
// polished at the places where programs come by them.

// unnamed is how V8 quotes most code that is not a name.
const unnamed = "(intermediate value)"

// member rewrites `object.name`.
func (r *rewriter) member(n *ast.DotExpression) {
	here, name := at(n.Identifier.Idx), n.Identifier.Name.String()
	object := &n.Left
	if optional, ok := n.Left.(*ast.Optional); ok {
		object = &optional.Expression
	}
	_, isNew := (*object).(*ast.NewExpression)
	mayBeError := (name == "message" || name == "stack") && (isNew || isPath(*object)) && !r.isAssigned(n)
	guard := r.guard(n, n.Left, here, here.string(name))
	r.children(n)
	n.Left = markAsyncGenerator(n.Left)
	if mayBeError {
		*object = here.call(here.id(polishName), *object, here.string(name))
	}
	n.Left = guard(n.Left)
}

// element rewrites `object[key]`.
func (r *rewriter) element(n *ast.BracketExpression) {
	key := repeat(n.Member)
	if key == nil || repeat(n.Left) == nil {
		r.children(n)
		return
	}
	guard := r.guard(n, n.Left, at(n.LeftBracket), key)
	r.children(n)
	n.Left = guard(n.Left)
}

func (r *rewriter) isAssigned(access ast.Expression) bool {
	return r.assignment != nil && r.assignment.Left == access
}

// guard returns what makes the object of a property access fail as in V8: goja says "undefined" for null too.
func (r *rewriter) guard(access, object ast.Expression, here at, key ast.Expression) func(ast.Expression) ast.Expression {
	again, fail := repeat(object), "failToRead"
	if r.isAssigned(access) && r.assignment.Operator == token.ASSIGN {
		if fail = "failToSet"; repeat(r.assignment.Right) == nil {
			again = nil // V8 evaluates the assigned value before it fails
		}
	}
	if name, ok := object.(*ast.Identifier); ok && unicode.IsUpper(rune(name.Name[0])) {
		again = nil // a class or a namespace, which is not worth the check
	}
	result := isResult(object) && !r.isAssigned(access)
	return func(rewritten ast.Expression) ast.Expression {
		switch {
		case again != nil:
			return &ast.BinaryExpression{Operator: token.COALESCE, Left: rewritten, Right: here.method(languageName, fail, again, key)}
		case result:
			return here.method(languageName, "readable", rewritten, key)
		}
		return rewritten
	}
}

// repeat returns a copy of an expression that is harmless to evaluate again, or nil.
func repeat(e ast.Expression) ast.Expression {
	switch e := e.(type) {
	case *ast.NullLiteral, *ast.NumberLiteral, *ast.StringLiteral, *ast.BooleanLiteral, *ast.Identifier, *ast.ThisExpression:
		return e
	case *ast.DotExpression:
		if left := repeat(e.Left); left != nil {
			return &ast.DotExpression{Left: left, Identifier: e.Identifier}
		}
	case *ast.BracketExpression:
		if left, key := repeat(e.Left), repeat(e.Member); left != nil && key != nil {
			return &ast.BracketExpression{Left: left, Member: key, LeftBracket: e.LeftBracket, RightBracket: e.RightBracket}
		}
	}
	return nil
}

// isResult reports whether an expression is an await, or a call of a name, which no `?.` can have cut short.
func isResult(e ast.Expression) bool {
	if call, ok := e.(*ast.CallExpression); ok {
		return isPath(call.Callee)
	}
	_, ok := e.(*ast.AwaitExpression)
	return ok
}

// quote is an expression as V8 shows it in a message, or empty if that is not known.
func quote(e ast.Expression) string {
	switch e := e.(type) {
	case *ast.Identifier:
		return e.Name.String()
	case *ast.ThisExpression:
		return "this"
	case *ast.AwaitExpression:
		return unnamed
	case *ast.DotExpression:
		if left := quote(e.Left); left != "" {
			return left + "." + e.Identifier.Name.String()
		}
	}
	return ""
}

// declare rewrites the bindings of a declaration, and has those that destructure check their values.
func (r *rewriter) declare(bindings []*ast.Binding) {
	for _, n := range bindings {
		source, result := quote(n.Initializer), ""
		if call, ok := n.Initializer.(*ast.CallExpression); ok && quote(call.Callee) != "" {
			result = quote(call.Callee) + "(...)"
		}
		r.visit(n)
		switch pattern := n.Target.(type) {
		case *ast.ArrayPattern:
			n.Initializer = checkIterable(n.Initializer, source)
		case *ast.ObjectPattern:
			if source = cmp.Or(source, result); source != "" && firstKey(pattern) != "" {
				here, what := at(pattern.LeftBrace), fmt.Sprintf("property '%s' of '%s'", firstKey(pattern), source)
				n.Initializer = here.method(languageName, "destructurable", n.Initializer, here.string(what))
			}
		}
	}
}

func firstKey(pattern *ast.ObjectPattern) string {
	if len(pattern.Properties) == 0 {
		return ""
	}
	switch property := pattern.Properties[0].(type) {
	case *ast.PropertyShort:
		return property.Name.Name.String()
	case *ast.PropertyKeyed:
		if key, ok := property.Key.(*ast.StringLiteral); ok {
			return key.Value.String()
		}
	}
	return ""
}

func checkIterable(e ast.Expression, quoted string) ast.Expression {
	if quoted == "" {
		return e
	}
	here := at(e.Idx0())
	return here.method(languageName, "iterable", e, here.string(quoted))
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
