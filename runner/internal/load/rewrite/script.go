// Package rewrite compiles a file's JavaScript for goja, adding what the runner needs to watch it
// (work counts, await sites) and replacing what goja lacks (async generators, using, dynamic import)
// or gets wrong (new.target, the prototypes of async methods, functions declared in blocks).
//
// It edits goja's syntax tree and not the text, so positions need no mapping. Async functions are
// left to goja, whose promises match V8's tick for tick.
package rewrite

import (
	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
)

// The names by which rewritten code reaches the runner. No program can spell them.
const (
	workName     = "%work"     // (openEnded?): a loop goes round
	enterName    = "%enter"    // (): a function is entered
	awaitName    = "%await"    // (value, offset): returns value, which is about to be awaited there
	polishName   = "%polish"   // (value, property): returns value, with that property as in V8 if it is an error
	importName   = "%import"   // import() and, as its property, import.meta
	languageName = "%language" // js/internal/language/runtime.js
)

// DefaultExport stands in a module's text for the name of a default export that has none.
const DefaultExport = "$dfault$"

// Script is the text of a file, without import and export statements.
type Script struct {
	Name    string
	Text    string
	Module  bool
	Exports []string // the variables that a module exports
}

// Wrapper is the text that goja sees before the script's own, on the first line.
//
// A module finds its imports as accessors of the object in the `with`, which keeps them live.
// It is parsed as an async function for the sake of top-level await, and then made a generator.
func (s Script) Wrapper() string {
	if s.Module {
		return `(function(){with(this)return function(){return async function(){"use strict";`
	}
	return `(function(){return function(){return function(exports,require,module,__filename,__dirname){`
}

// Compile returns a program whose value is a function of three levels. The first takes a module's
// imports as `this`; the second takes the runner's helpers, in the order of the names above; the third
// is the file. For CommonJS it has the usual five parameters. For a module it is a generator that
// first yields a getter for each of Exports, and from then on whatever the top level awaits.
func (s Script) Compile() (*goja.Program, error) {
	program, uses, err := parse(s.Name, s.Wrapper()+s.Text+"\n}}})")
	if err != nil {
		return nil, err
	}
	outer := program.Body[0].(*ast.ExpressionStatement).Expression.(*ast.FunctionLiteral)
	helpers := returned(outer)
	for _, name := range []string{workName, enterName, awaitName, polishName, importName, languageName} {
		helpers.ParameterList.List = append(helpers.ParameterList.List, &ast.Binding{Target: at(helpers.Function).id(name)})
	}
	r := &rewriter{uses: uses, start: file.Idx(len(s.Wrapper()) + 1), text: program.File.Source(), module: s.Module}
	r.file(returned(helpers), s.Exports)
	return goja.CompileAST(program, false)
}

// returned is the function that one level of the wrapper returns.
func returned(level *ast.FunctionLiteral) *ast.FunctionLiteral {
	statement := level.Body.List[0]
	if with, ok := statement.(*ast.WithStatement); ok {
		statement = with.Body
	}
	return statement.(*ast.ReturnStatement).Argument.(*ast.FunctionLiteral)
}
