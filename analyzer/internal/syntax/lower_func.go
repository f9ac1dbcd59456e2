package syntax

import (
	"github.com/ije/esbuild-internal/js_ast"
	"github.com/ije/esbuild-internal/logger"
)

// function lowers a function. With the Async flag it is a generator that stands for an async one.
func (l *lowerer) function(at logger.Loc, fn *js_ast.Fn, flags Flags) {
	if original := l.beforeCompiling(fn); original != nil {
		fn, flags = original, flags|Async
	}
	outer := l.yieldWait
	l.yieldWait = flags&Async != 0
	l.open(Function, at).flags = flags | flagIf(fn.IsAsync, Async) | flagIf(fn.IsGenerator && !l.yieldWait, Lazy)
	if fn.Name != nil {
		l.declare(fn.Name.Ref)
	}
	fn.Body.Block.Stmts = l.takeDefaults(fn.Args, fn.Body.Block.Stmts)
	l.params(fn.Args, fn.HasRestArg)
	l.body(fn.Body)
	l.close()
	l.yieldWait = outer
}

func (l *lowerer) arrow(at logger.Loc, e *js_ast.EArrow) {
	if original := l.beforeCompiling(&js_ast.Fn{Args: e.Args, HasRestArg: e.HasRestArg, Body: e.Body}); original != nil {
		l.function(at, original, Async|Arrow)
		return
	}
	l.open(Function, at).flags = Arrow | flagIf(e.IsAsync, Async)
	e.Body.Block.Stmts = l.takeDefaults(e.Args, e.Body.Block.Stmts)
	l.params(e.Args, e.HasRestArg)
	if body := e.Body.Block.Stmts; e.PreferExpr && len(body) == 1 {
		l.result(body[0].Loc, resultOf(body), Implicit)
	} else {
		l.body(e.Body)
	}
	l.close()
}

func (l *lowerer) body(body js_ast.FnBody) {
	body.Block.Stmts = throwUnlessReturned(body.Block)
	l.block(body.Loc, body.Block)
}

func (l *lowerer) params(args []js_ast.Arg, rest bool) {
	for i, arg := range args {
		l.element(arg.Binding, arg.DefaultOrNil, rest && i == len(args)-1)
	}
}

// element lowers a parameter or an element of a pattern.
func (l *lowerer) element(binding js_ast.Binding, fallback js_ast.Expr, rest bool) {
	switch {
	case rest:
		l.open(Spread, binding.Loc).flags = Target
		l.binding(binding)
		l.close()
	case fallback.Data != nil:
		l.open(Default, binding.Loc).flags = Target
		l.binding(binding)
		l.expr(fallback)
		l.close()
	default:
		l.binding(binding)
	}
}

// binding lowers what a declaration binds.
func (l *lowerer) binding(binding js_ast.Binding) {
	switch b := binding.Data.(type) {
	case *js_ast.BIdentifier:
		l.open(Ident, binding.Loc).flags = Target
		l.declare(b.Ref)
		l.close()
	case *js_ast.BArray:
		l.open(Array, binding.Loc).flags = Target
		for i, item := range b.Items {
			l.element(item.Binding, item.DefaultValueOrNil, b.HasSpread && i == len(b.Items)-1)
		}
		l.closeAt(b.CloseBracketLoc)
	case *js_ast.BObject:
		l.open(Object, binding.Loc).flags = Target
		for _, property := range b.Properties {
			l.openProperty(Property, property.Loc, property.Key).flags = Target
			l.element(property.Value, property.DefaultValueOrNil, property.IsSpread)
			l.close()
		}
		l.closeAt(b.CloseBraceLoc)
	default:
		l.none()
	}
}

// target lowers what an assignment assigns to, in the same shapes as binding.
func (l *lowerer) target(expr js_ast.Expr) {
	first := len(l.nodes)
	switch e := expr.Data.(type) {
	case *js_ast.EArray:
		l.open(Array, expr.Loc)
		for _, item := range e.Items {
			l.target(item)
		}
		l.closeAt(e.CloseBracketLoc)
	case *js_ast.EObject:
		l.open(Object, expr.Loc)
		for _, property := range e.Properties {
			l.openProperty(Property, property.Loc, property.Key).flags = Target
			l.targetWithDefault(property.ValueOrNil, property.InitializerOrNil)
			l.close()
		}
		l.closeAt(e.CloseBraceLoc)
	case *js_ast.ESpread:
		l.open(Spread, expr.Loc)
		l.target(e.Value)
		l.close()
	case *js_ast.EBinary:
		l.targetWithDefault(e.Left, e.Right)
	default:
		l.expr(expr)
	}
	l.nodes[first].flags |= Target
}

func (l *lowerer) targetWithDefault(target, fallback js_ast.Expr) {
	if fallback.Data == nil {
		l.target(target)
		return
	}
	l.open(Default, target.Loc).flags = Target
	l.target(target)
	l.expr(fallback)
	l.close()
}

func (l *lowerer) openProperty(kind Kind, at logger.Loc, key js_ast.Expr) *record {
	if name, known := l.key(key); known {
		return l.openNamed(kind, key.Loc, name)
	}
	return l.open(kind, at)
}

func (l *lowerer) class(at logger.Loc, class *js_ast.Class) {
	l.open(Class, at)
	if class.Name != nil {
		l.declare(class.Name.Ref)
	}
	l.expr(class.ExtendsOrNil)
	l.properties(class.Properties, true)
	l.closeAt(class.CloseBraceLoc)
}

func (l *lowerer) properties(list []js_ast.Property, inClass bool) {
	for i := range list {
		p := &list[i]
		flags := flagIf(p.Flags.Has(js_ast.PropertyIsStatic), Static) |
			flagIf(p.Kind == js_ast.PropertyGetter, Getter) | flagIf(p.Kind == js_ast.PropertySetter, Setter)
		switch {
		case p.Kind == js_ast.PropertySpread:
			l.wrap(Spread, p.Loc, p.ValueOrNil)
			continue
		case p.ClassStaticBlock != nil:
			l.open(Field, p.Loc).flags = Static
			l.block(p.ClassStaticBlock.Loc, p.ClassStaticBlock.Block)
		case inClass && !p.Kind.IsMethodDefinition():
			l.openProperty(Field, p.Loc, p.Key).flags = flags
			l.expr(p.InitializerOrNil)
		default:
			l.openProperty(Property, p.Loc, p.Key).flags = flags
			l.expr(p.ValueOrNil)
		}
		if p.Flags.Has(js_ast.PropertyIsComputed) {
			l.expr(p.Key)
		}
		for _, decorator := range p.Decorators {
			l.wrap(Decorator, decorator.AtLoc, decorator.Value)
		}
		l.close()
	}
}
