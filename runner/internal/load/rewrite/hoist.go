package rewrite

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// Outside strict mode, a function that is declared in a block is also a `var` of the enclosing function, set when the
// declaration is reached (Annex B of the language's specification). goja keeps it to the block. As the block's own
// binding hides the variable, a setter from outside the block assigns it:
//
//	var f; const %hoist:f = (%value) => f = %value
//	{ function f() {} %hoist:f(f) }

const hoistPrefix = "%hoist:"

type hoister struct {
	taken []unistring.String // by parameters and by the lexical declarations around the node being visited
	found []*ast.Identifier
}

// enterBody notes whether a function's code is strict, and otherwise hoists the functions in its blocks.
func (r *rewriter) enterBody(parameters *ast.ParameterList, body *ast.BlockStatement, variables *[]*ast.VariableDeclaration) {
	if r.strict = r.strict || slices.ContainsFunc(body.List[:directives(body.List)], isUseStrict); r.strict {
		return
	}
	h := &hoister{}
	h.take(parameters)
	h.takeLexical(body.List)
	visitor(h.visit).children(body)
	for _, f := range h.found {
		here, name := at(f.Idx), f.Name.String()
		*variables = append(*variables, &ast.VariableDeclaration{Var: f.Idx, List: []*ast.Binding{{Target: here.id(name)}}})
		set := &ast.AssignExpression{Operator: token.ASSIGN, Left: here.id(name), Right: here.id(valueName)}
		prepend(body, here.declare(token.CONST, here.id(hoistPrefix+name), here.arrow(set, valueName)))
	}
}

func isUseStrict(directive ast.Statement) bool {
	return directive.(*ast.ExpressionStatement).Expression.(*ast.StringLiteral).Value == "use strict"
}

func (h *hoister) visit(node any) any {
	outer := len(h.taken)
	switch n := node.(type) {
	case ast.Expression:
		return node
	case *ast.BlockStatement:
		h.scope(&n.List)
	case *ast.SwitchStatement:
		var lists []*[]ast.Statement
		for _, clause := range n.Body {
			lists = append(lists, &clause.Consequent)
		}
		h.scope(lists...)
	case *ast.CatchStatement:
		if _, isName := n.Parameter.(*ast.Identifier); !isName && n.Parameter != nil {
			h.take(n.Parameter)
		}
	case *ast.ForStatement:
		if head, ok := n.Initializer.(*ast.ForLoopInitializerLexicalDecl); ok {
			h.takeLexical([]ast.Statement{&head.LexicalDeclaration})
		}
	case *ast.ForInStatement:
		h.takeLoopVariable(n.Into)
	case *ast.ForOfStatement:
		h.takeLoopVariable(n.Into)
	}
	visitor(h.visit).children(node)
	h.taken = h.taken[:outer]
	return node
}

// scope hoists the functions that a block, or the clauses of a switch, declare.
func (h *hoister) scope(lists ...*[]ast.Statement) {
	for _, list := range lists {
		h.takeLexical(*list)
	}
	for _, list := range lists {
		for i, s := range slices.Backward(*list) {
			declaration, ok := s.(*ast.FunctionDeclaration)
			if !ok {
				continue
			}
			// V8, unlike the specification, lets a plain function past another of its name in an outer block.
			if fn := declaration.Function; fn.Async || fn.Generator {
				h.take(fn.Name)
			} else if !slices.Contains(h.taken, fn.Name.Name) {
				*list = slices.Insert(*list, i+1, h.hoist(fn.Name))
			}
		}
	}
}

// hoist returns the statement that sets a function's variable.
func (h *hoister) hoist(f *ast.Identifier) ast.Statement {
	if !slices.ContainsFunc(h.found, func(other *ast.Identifier) bool { return other.Name == f.Name }) {
		h.found = append(h.found, f)
	}
	here, name := at(f.Idx), f.Name.String()
	return statement(here.call(here.id(hoistPrefix+name), here.id(name)))
}

func (h *hoister) takeLoopVariable(into ast.ForInto) {
	if declaration, ok := into.(*ast.ForDeclaration); ok {
		h.take(declaration.Target)
	}
}

func (h *hoister) takeLexical(list []ast.Statement) {
	for _, s := range list {
		switch n := s.(type) {
		case *ast.LexicalDeclaration:
			for _, binding := range n.List {
				h.take(binding)
			}
		case *ast.ClassDeclaration:
			h.take(n.Class.Name)
		}
	}
}

// take notes the names that a pattern binds.
func (h *hoister) take(pattern any) any {
	switch n := pattern.(type) {
	case *ast.Identifier:
		h.taken = append(h.taken, n.Name)
	case *ast.PropertyShort:
		h.take(&n.Name)
	case *ast.PropertyKeyed:
		h.take(n.Value)
	case *ast.Binding:
		h.take(n.Target)
	case *ast.AssignExpression:
		h.take(n.Left)
	default:
		visitor(h.take).children(pattern)
	}
	return pattern
}
