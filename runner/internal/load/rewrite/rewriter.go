package rewrite

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
)

// functionKind says how the innermost function awaits.
type functionKind int

const (
	ordinary       functionKind = iota // as goja does
	moduleBody                         // by yielding the value
	asyncGenerator                     // by yielding the value, while real yields are marked
)

type rewriter struct {
	text   string   // with the wrapper
	start  file.Idx // of the script's own text
	uses   uses
	module bool

	scope
	assignment *ast.AssignExpression // the latest
}

// scope describes the code being visited.
type scope struct {
	kind      functionKind
	strict    bool
	usesSuper *bool // set within an async generator, arrow functions in it included
	target    targetScope
}

// file rewrites the function that wraps a file.
func (r *rewriter) file(fn *ast.FunctionLiteral, exports []string) {
	if r.module {
		fn.Async, fn.Generator, r.kind = false, true, moduleBody
	}
	r.enterBody(fn.ParameterList, fn.Body, &fn.DeclarationList)
	r.statements(fn.Body.List)
	if r.module {
		here, getters := at(r.start), &ast.ArrayLiteral{LeftBracket: r.start, RightBracket: r.start}
		for _, name := range exports {
			getters.Value = append(getters.Value, here.arrow(here.id(visibleName(name))))
		}
		prepend(fn.Body, statement(here.yield(getters)))
	}
	r.finishBlock(fn.Body)
}

func visibleName(name string) string {
	if name == DefaultExport {
		return "default"
	}
	return name
}

func (r *rewriter) statements(list []ast.Statement) {
	for i, s := range list {
		list[i] = r.visit(s).(ast.Statement)
	}
}

func (r *rewriter) children(node any) { visitor(r.visit).children(node) }

func (r *rewriter) visit(node any) any {
	switch n := node.(type) {
	case *ast.FunctionLiteral:
		r.function(n)
	case *ast.ArrowFunctionLiteral:
		r.arrow(n)
	case *ast.LabelledStatement, *ast.ForOfStatement:
		return r.labelled(n.(ast.Statement), nil)
	case *ast.CallExpression:
		r.call(n)
	case *ast.DotExpression:
		r.member(n)
	case *ast.BracketExpression:
		r.element(n)
	case *ast.AssignExpression:
		r.assignment = n
		r.children(n)
	case *ast.LexicalDeclaration:
		r.declare(n.List)
	case *ast.VariableStatement:
		r.declare(n.List)
	case *ast.Identifier:
		r.identifier(n)
	case *ast.ObjectLiteral:
		marked := markedObject(n)
		r.children(n)
		return marked
	case *ast.ClassLiteral:
		r.class(n)
	case *ast.MetaProperty:
		return r.newTarget(n)
	case *ast.FieldDefinition, *ast.ClassStaticBlock:
		r.classElement(n)
	default:
		r.children(node)
		return r.leave(node)
	}
	return node
}

// leave rewrites a node whose children are done.
func (r *rewriter) leave(node any) any {
	switch n := node.(type) {
	case *ast.ForStatement:
		n.Body = counted(n.For, n.Body, n.Update == nil || n.Test == nil)
	case *ast.ForInStatement:
		n.Body = counted(n.For, n.Body, false)
	case *ast.WhileStatement:
		n.Body = counted(n.While, n.Body, true)
	case *ast.DoWhileStatement:
		n.Body = counted(n.Do, n.Body, true)
	case *ast.BlockStatement:
		r.finishBlock(n)
	case *ast.CatchStatement:
		polishCaught(n.Parameter, n.Body)
	case *ast.AwaitExpression:
		return r.await(at(n.Await), n.Argument)
	case *ast.YieldExpression:
		r.yield(n)
	case *ast.ReturnStatement:
		if r.kind == asyncGenerator && n.Argument != nil {
			n.Argument = r.await(at(n.Return), n.Argument)
		}
	case *ast.SuperExpression:
		return r.super(n)
	case *ast.Binding:
		markBoundAsyncGenerator(n)
	case *ast.RegExpLiteral:
		return regexpLiteral(n)
	}
	return node
}

func (r *rewriter) identifier(n *ast.Identifier) {
	if r.uses[n.Idx] == importKeyword {
		n.Name = importName
	} else if r.module && n.Name == DefaultExport {
		n.Name = "default"
	}
}

func (r *rewriter) function(fn *ast.FunctionLiteral) {
	outer := r.scope
	r.scope = scope{kind: ordinary, strict: r.strict, target: targetScope{constructible: !fn.Async && !fn.Generator}}
	r.enterBody(fn.ParameterList, fn.Body, &fn.DeclarationList)
	if fn.Name != nil {
		r.identifier(fn.Name)
	}
	r.children(fn.ParameterList)
	r.target.inBody = true
	if fn.Async && fn.Generator {
		r.asyncGenerator(fn)
	} else {
		r.visit(fn.Body)
	}
	r.target.declare(fn.Body)
	here := at(fn.Body.LeftBrace)
	runFirst(fn.Body, here.call(here.id(enterName)))
	r.scope = outer
}

func (r *rewriter) arrow(fn *ast.ArrowFunctionLiteral) {
	outerKind, outerStrict := r.kind, r.strict
	r.kind = ordinary
	if body, ok := fn.Body.(*ast.BlockStatement); ok {
		r.enterBody(fn.ParameterList, body, &fn.DeclarationList)
	}
	r.children(fn)
	r.kind, r.strict = outerKind, outerStrict
	runFirst(fn.Body, at(fn.Start).call(at(fn.Start).id(enterName)))
}

func (r *rewriter) class(n *ast.ClassLiteral) {
	outerStrict := r.strict
	r.strict = true
	markClass(n)
	r.children(n)
	r.strict = outerStrict
}

func (r *rewriter) call(n *ast.CallExpression) {
	n.LeftParenthesis = r.callSite(n) // goja places a call at its parenthesis
	r.passThisToSuper(n)
	r.children(n)
	polishRejection(n)
	for i, argument := range n.ArgumentList {
		n.ArgumentList[i] = markAsyncGenerator(argument)
	}
	// A name found through the module's `with` would otherwise be called with that object as `this`.
	if callee, ok := n.Callee.(*ast.Identifier); ok && r.module && callee.Name != "eval" {
		n.Callee = &ast.SequenceExpression{Sequence: []ast.Expression{at(callee.Idx).number(0), callee}}
	}
}

// callSite is where a reader would say that a call is: at the start of `fs.stat(`, but at the
// method's name in a chain such as `start().then(`, which may have begun lines earlier.
func (r *rewriter) callSite(n *ast.CallExpression) file.Idx {
	callee := n.Callee
	if optional, ok := callee.(*ast.Optional); ok {
		callee = optional.Expression
	}
	switch c := callee.(type) {
	case *ast.Identifier, *ast.SuperExpression:
		return c.Idx0()
	case *ast.DotExpression:
		if isPath(c) && !strings.ContainsAny(r.text[c.Idx0():c.Identifier.Idx], "\r\n") {
			return c.Idx0()
		}
		return c.Identifier.Idx
	}
	return n.LeftParenthesis
}

// isPath reports whether an expression is only names and dots.
func isPath(e ast.Expression) bool {
	switch e := e.(type) {
	case *ast.Identifier, *ast.ThisExpression:
		return true
	case *ast.DotExpression:
		return isPath(e.Left)
	}
	return false
}

// counted makes a loop's body report each iteration.
func counted(loop file.Idx, body ast.Statement, openEnded bool) ast.Statement {
	here := at(loop)
	var args []ast.Expression
	if openEnded {
		args = append(args, here.number(1))
	}
	return here.block(statement(here.call(here.id(workName), args...)), body)
}

// runFirst puts an expression at the start of a function's body.
func runFirst(body ast.ConciseBody, first ast.Expression) {
	switch body := body.(type) {
	case *ast.BlockStatement:
		prepend(body, statement(first))
	case *ast.ExpressionBody:
		body.Expression = &ast.SequenceExpression{Sequence: []ast.Expression{first, body.Expression}}
	}
}

func prepend(block *ast.BlockStatement, s ast.Statement) {
	block.List = slices.Insert(block.List, directives(block.List), s)
}

func (r *rewriter) finishBlock(block *ast.BlockStatement) {
	markDeclaredAsyncGenerators(block)
	r.disposeAtEnd(block)
}
