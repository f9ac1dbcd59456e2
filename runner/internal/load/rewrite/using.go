package rewrite

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

const resourcesName = "%resources"

// disposeAtEnd gives effect to the `using` declarations of a block, which goja has parsed as `const`:
//
//	const %resources = %language.resources()
//	try { const x = %resources.use(value); rest } catch (error) { %resources.fail(error) } finally { cleanup }
func (r *rewriter) disposeAtEnd(block *ast.BlockStatement) {
	var here at
	awaits := false
	for _, s := range block.List {
		declaration, ok := s.(*ast.LexicalDeclaration)
		if !ok || r.uses[declaration.Idx] == 0 {
			continue
		}
		here = at(declaration.Idx)
		method := "use"
		if r.uses[declaration.Idx] == awaitUsingKeyword {
			method, awaits = "useAsync", true
		}
		for _, binding := range declaration.List {
			binding.Initializer = here.method(resourcesName, method, binding.Initializer)
		}
	}
	if here == 0 {
		return
	}
	cleanup := []ast.Statement{statement(here.method(resourcesName, "dispose"))}
	if awaits {
		cleanup = r.asyncCleanup(here, resourcesName)
	}
	prologue := directives(block.List)
	block.List = append(slices.Clone(block.List[:prologue]),
		here.declare(token.CONST, here.id(resourcesName), here.method(languageName, "resources")),
		here.guarded(resourcesName, block.List[prologue:], cleanup...))
}

// moveUsingIntoBody turns `for (using x of xs) body` into `for (const %value of xs) { using x = %value; body }`.
func (r *rewriter) moveUsingIntoBody(loop *ast.ForOfStatement) {
	if head, ok := loop.Into.(*ast.ForDeclaration); ok && r.uses[head.Idx] != 0 {
		here := at(head.Idx)
		loop.Body = here.block(here.declare(token.CONST, head.Target, here.id(valueName)), loop.Body)
		loop.Into = &ast.ForDeclaration{Idx: loop.For, IsConst: true, Target: here.id(valueName)}
	}
}
