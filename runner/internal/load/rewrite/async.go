package rewrite

import (
	"cmp"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
)

const (
	superName     = "%super"
	iterationName = "%iteration"
	valueName     = "%value"
)

// await awaits value in the manner of the innermost function, and tells the runner where.
func (r *rewriter) await(here at, value ast.Expression) ast.Expression {
	if r.kind == ordinary {
		return &ast.AwaitExpression{Await: file.Idx(here), Argument: r.located(here, value)}
	}
	return here.yield(r.located(here, value))
}

func (r *rewriter) located(here at, value ast.Expression) ast.Expression {
	return here.call(here.id(awaitName), value, here.number(int(file.Idx(here)-r.start)))
}

// asyncGenerator moves the body into a plain generator, which the language runtime drives:
//
//	function f(parameters) { return %language.asyncGenerator(function* () { body }, this, arguments) }
//
// The parameters and `var` declarations stay with the outer function.
func (r *rewriter) asyncGenerator(fn *ast.FunctionLiteral) {
	r.kind, r.usesSuper = asyncGenerator, new(bool)
	r.visit(fn.Body)
	here, prologue := at(fn.Function), directives(fn.Body.List)
	body := &ast.FunctionLiteral{
		Function:      fn.Function,
		ParameterList: &ast.ParameterList{Opening: fn.Function, Closing: fn.Function},
		Body:          here.block(fn.Body.List[prologue:]...),
		Generator:     true,
	}
	outer := slices.Clone(fn.Body.List[:prologue])
	if *r.usesSuper {
		lookUp := &ast.BracketExpression{Left: &ast.SuperExpression{Idx: fn.Function}, Member: here.id(valueName), LeftBracket: fn.Function}
		outer = append(outer, here.declare(token.CONST, here.id(superName), here.method(languageName, "superObject", here.arrow(lookUp, valueName))))
	}
	start := here.method(languageName, "asyncGenerator", body, here.this(), here.id("arguments"))
	fn.Body.List = append(outer, &ast.ReturnStatement{Return: fn.Function, Argument: start})
	fn.Async, fn.Generator = false, false
}

// yield marks a real yield of an async generator. Such a yield awaits too, so it has a site.
func (r *rewriter) yield(n *ast.YieldExpression) {
	if r.kind != asyncGenerator {
		return
	}
	here, helper := at(n.Yield), "yield"
	if n.Delegate {
		helper = "delegate"
	}
	args := []ast.Expression{here.arrow(r.located(here, here.id(valueName)), valueName)}
	if n.Argument != nil {
		args = append(args, n.Argument)
	}
	n.Argument, n.Delegate = here.method(languageName, helper, args...), false
}

// super replaces the keyword within an async generator, whose body is no longer a method.
func (r *rewriter) super(n *ast.SuperExpression) ast.Expression {
	if r.usesSuper == nil {
		return n
	}
	*r.usesSuper = true
	return at(n.Idx).id(superName)
}

// passThisToSuper turns `super.f(x)` into `super.f.call(this, x)` where super is about to be replaced.
func (r *rewriter) passThisToSuper(n *ast.CallExpression) {
	var object ast.Expression
	switch callee := n.Callee.(type) {
	case *ast.DotExpression:
		object = callee.Left
	case *ast.BracketExpression:
		object = callee.Left
	}
	if _, ok := object.(*ast.SuperExpression); ok && r.usesSuper != nil {
		here := at(n.LeftParenthesis)
		n.Callee, n.ArgumentList = here.dot(n.Callee, "call"), slices.Insert(n.ArgumentList, 0, here.this())
	}
}

// wasAsyncGenerator recognises what asyncGenerator leaves.
func wasAsyncGenerator(fn *ast.FunctionLiteral) bool {
	last, ok := fn.Body.List[len(fn.Body.List)-1].(*ast.ReturnStatement)
	return ok && last.Return == fn.Function
}

// markAsyncGenerator gives a function expression the prototypes of an async generator function.
// It is used only where the call that it adds cannot cost the function its inferred name.
func markAsyncGenerator(e ast.Expression) ast.Expression {
	if fn, ok := e.(*ast.FunctionLiteral); ok && wasAsyncGenerator(fn) {
		return at(fn.Function).method(languageName, "asyncGeneratorFunction", fn)
	}
	return e
}

// markBoundAsyncGenerator marks `const name = async function* () {}`, and passes on the name.
func markBoundAsyncGenerator(n *ast.Binding) {
	name, named := n.Target.(*ast.Identifier)
	if fn, ok := n.Initializer.(*ast.FunctionLiteral); ok && named && wasAsyncGenerator(fn) {
		here := at(fn.Function)
		n.Initializer = here.method(languageName, "asyncGeneratorFunction", fn, here.string(name.Name.String()))
	}
}

func markDeclaredAsyncGenerators(block *ast.BlockStatement) {
	for _, s := range slices.Clone(block.List) {
		if declared, ok := s.(*ast.FunctionDeclaration); ok && wasAsyncGenerator(declared.Function) {
			here := at(declared.Function.Function)
			prepend(block, statement(here.method(languageName, "asyncGeneratorFunction", declared.Function.Name)))
		}
	}
}

// labelled visits a statement with the labels before it, which must stay on the loop itself.
func (r *rewriter) labelled(s ast.Statement, labels []*ast.Identifier) ast.Statement {
	switch n := s.(type) {
	case *ast.LabelledStatement:
		return r.labelled(n.Statement, append(labels, n.Label))
	case *ast.ForOfStatement:
		r.moveUsingIntoBody(n)
		source := quote(n.Source)
		r.children(n)
		n.Body = counted(n.For, n.Body, false)
		if n.Await {
			return r.forAwait(n, source, labels)
		}
		n.Source = checkIterable(n.Source, source)
		return label(n, labels)
	}
	return label(r.visit(s).(ast.Statement), labels)
}

func label(s ast.Statement, labels []*ast.Identifier) ast.Statement {
	for _, name := range slices.Backward(labels) {
		s = &ast.LabelledStatement{Label: name, Colon: name.Idx, Statement: s}
	}
	return s
}

// forAwait spells the loop out, since goja's own has no sites and cannot run in a generator:
//
//	const %iteration = %language.iterate(source)
//	try { while (%iteration.accept(await %iteration.next())) { target = %iteration.value; body } }
//	catch (error) { %iteration.fail(error) } finally { cleanup }
func (r *rewriter) forAwait(n *ast.ForOfStatement, source string, labels []*ast.Identifier) ast.Statement {
	here := at(n.For)
	more := here.method(iterationName, "accept", r.await(here, here.method(iterationName, "next")))
	loop := here.while(more, assign(here, n.Into, here.dot(here.id(iterationName), "value")), n.Body)
	return here.block(
		here.declare(token.CONST, here.id(iterationName), here.method(languageName, "iterate", n.Source, here.string(cmp.Or(source, unnamed)))),
		here.guarded(iterationName, []ast.Statement{label(loop, labels)}, r.asyncCleanup(here, iterationName)...),
	)
}

// asyncCleanup awaits each thing that a scope has to wind up, then throws the scope's error if it has one:
//
//	while (scope.windUp()) try { scope.woundUp(await scope.pending) } catch (error) { scope.fail(error) }
//	scope.finish()
func (r *rewriter) asyncCleanup(here at, scope string) []ast.Statement {
	settle := statement(here.method(scope, "woundUp", r.await(here, here.dot(here.id(scope), "pending"))))
	return []ast.Statement{
		here.while(here.method(scope, "windUp"), here.guarded(scope, []ast.Statement{settle})),
		statement(here.method(scope, "finish")),
	}
}

// assign gives a value to the target of a for-of loop.
func assign(here at, into ast.ForInto, value ast.Expression) ast.Statement {
	switch into := into.(type) {
	case *ast.ForDeclaration:
		if into.IsConst {
			return here.declare(token.CONST, into.Target, value)
		}
		return here.declare(token.LET, into.Target, value)
	case *ast.ForIntoVar:
		return &ast.VariableStatement{Var: file.Idx(here), List: []*ast.Binding{{Target: into.Binding.Target, Initializer: value}}}
	}
	return statement(&ast.AssignExpression{Operator: token.ASSIGN, Left: into.(*ast.ForIntoExpression).Expression, Right: value})
}
