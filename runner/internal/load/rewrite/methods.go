package rewrite

import (
	"slices"

	"github.com/dop251/goja/ast"
)

// What has the language runtime give async methods their prototypes. Both run before the methods are
// rewritten, as an async generator is no longer async after that.

// markedObject returns the expression that takes an object literal's place.
func markedObject(n *ast.ObjectLiteral) ast.Expression {
	if !slices.ContainsFunc(n.Value, needsMark) {
		return n
	}
	return at(n.LeftBrace).method(languageName, "asyncMethods", n)
}

func needsMark(property ast.Property) bool {
	keyed, ok := property.(*ast.PropertyKeyed)
	if !ok {
		return false
	}
	fn, ok := keyed.Value.(*ast.FunctionLiteral)
	return ok && fn.Async && (fn.Generator || keyed.Kind == ast.PropertyKindMethod)
}

// markClass adds a first static block, which runs when all methods exist and nothing has seen them.
func markClass(n *ast.ClassLiteral) {
	isAsync := func(element ast.ClassElement) bool {
		method, ok := element.(*ast.MethodDefinition)
		return ok && method.Body.Async
	}
	if slices.ContainsFunc(n.Body, isAsync) {
		here := at(n.Class)
		mark := here.method(languageName, "asyncMethods", here.this(), here.dot(here.this(), "prototype"))
		n.Body = slices.Insert(n.Body, 0, ast.ClassElement(&ast.ClassStaticBlock{Static: n.Class, Block: here.block(statement(mark))}))
	}
}
