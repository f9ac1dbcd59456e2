package syntax

import (
	"github.com/ije/esbuild-internal/ast"
	"github.com/ije/esbuild-internal/js_ast"
	"github.com/ije/esbuild-internal/logger"
)

// compiled lowers `require`, and the helper calls that tsc, Babel and esbuild emit, to what their
// source said. It reports whether the call was one of those.
func (l *lowerer) compiled(at logger.Loc, call *js_ast.ECall) bool {
	args := call.Args
	if len(args) == 0 {
		return false
	}
	switch l.calleeName(call.Target) {
	case "require":
		return l.require(at, call)
	case "__importDefault", "__importStar", "_interopRequireDefault", "_interopRequireWildcard", "__toESM":
		l.expr(args[0])
		return true
	case "__toCommonJS":
		l.leaf(Nullish, at, 0, 0) // the exports are those of the __export call
		return true
	case "__exportStar":
		l.wrap(ExportAll, at, args[0])
		return true
	case "_createClass":
		return l.createClass(at, call)
	case "__export":
		return l.exportGetters(at, args)
	case "defineProperty":
		return l.defineExport(at, args)
	case "__awaiter", "__async":
		if fn := l.drivenGenerator(call); fn != nil {
			l.open(Call, at)
			l.function(args[len(args)-1].Loc, fn, Async|Arrow)
			l.closeAt(call.CloseParenLoc)
			return true
		}
	case "_asyncToGenerator":
		if fn := generator(args[0]); fn != nil {
			l.function(args[0].Loc, fn, Async)
			return true
		}
	}
	return false
}

func (l *lowerer) calleeName(callee js_ast.Expr) string {
	switch e := callee.Data.(type) {
	case *js_ast.EIdentifier:
		return l.symbolName(e.Ref)
	case *js_ast.EImportIdentifier:
		return l.symbolName(e.Ref)
	case *js_ast.EDot:
		return e.Name
	case *js_ast.EBinary:
		return l.calleeName(e.Right)
	}
	return ""
}

// require accepts a declared `require` too, which is how ES modules name createRequire's result.
func (l *lowerer) require(at logger.Loc, call *js_ast.ECall) bool {
	specifier, known := l.key(call.Args[0])
	if _, plain := call.Target.Data.(*js_ast.EIdentifier); !plain || !known {
		return false
	}
	r := l.open(Module, at)
	r.flags, r.data = Required, l.stringID(specifier)
	l.closeAt(call.CloseParenLoc)
	return true
}

// drivenGenerator is the generator that a call runs as an async function, if it does.
func (l *lowerer) drivenGenerator(call *js_ast.ECall) *js_ast.Fn {
	if name := l.calleeName(call.Target); len(call.Args) == 0 || name != "__awaiter" && name != "__async" {
		return nil
	}
	return generator(call.Args[len(call.Args)-1])
}

// beforeCompiling is the async function of which a compiler has made `function f(a) { return __awaiter(…, function* () {…}) }`.
// It is nil for any other. Parameters that can throw have been moved to the generator, and the others then go with them.
func (l *lowerer) beforeCompiling(fn *js_ast.Fn) *js_ast.Fn {
	call, isCall := resultOf(fn.Body.Block.Stmts).Data.(*js_ast.ECall)
	if !isCall || fn.IsGenerator {
		return nil
	}
	driven := l.drivenGenerator(call)
	if driven == nil {
		return nil
	}
	original := *driven
	if original.Name = fn.Name; len(original.Args) == 0 {
		original.Args, original.HasRestArg = fn.Args, fn.HasRestArg
	}
	return &original
}

func generator(expr js_ast.Expr) *js_ast.Fn {
	if e, ok := expr.Data.(*js_ast.EFunction); ok && e.Fn.IsGenerator {
		return &e.Fn
	}
	return nil
}

// defineExport lowers Object.defineProperty(exports, 'name', {get() { return value }}).
func (l *lowerer) defineExport(at logger.Loc, args []js_ast.Expr) bool {
	object, isVariable := args[0].Data.(*js_ast.EIdentifier)
	if !isVariable || len(args) != 3 || !l.isGlobal(object.Ref, "exports") {
		return false
	}
	name, known := l.key(args[1])
	descriptor, isObject := args[2].Data.(*js_ast.EObject)
	if !known || !isObject {
		return false
	}
	for _, property := range descriptor.Properties {
		if value := soleResult(property.ValueOrNil); value.Data != nil {
			l.openNamed(Export, at, name)
			l.expr(value)
			l.close()
			return true
		}
	}
	return false
}

// exportGetters lowers __export(exports, {name: () => value}).
func (l *lowerer) exportGetters(at logger.Loc, args []js_ast.Expr) bool {
	getters, isObject := args[len(args)-1].Data.(*js_ast.EObject)
	if !isObject {
		return false
	}
	l.open(Other, at)
	for _, property := range getters.Properties {
		l.openProperty(Export, property.Loc, property.Key)
		l.expr(soleResult(property.ValueOrNil))
		l.close()
	}
	l.closeAt(getters.CloseBraceLoc)
	return true
}

// createClass lowers _createClass(Thing, [{key: 'name', value: f}]) to (Thing.prototype.name = f, Thing).
func (l *lowerer) createClass(at logger.Loc, call *js_ast.ECall) bool {
	class := call.Args[0]
	if _, isVariable := class.Data.(*js_ast.EIdentifier); !isVariable {
		return false
	}
	l.open(Sequence, at).op = uint8(js_ast.BinOpComma)
	l.open(Other, at)
	owner := js_ast.Expr{Loc: class.Loc, Data: &js_ast.EDot{Target: class, Name: "prototype"}}
	for _, arg := range call.Args[1:] {
		if list, isList := arg.Data.(*js_ast.EArray); isList {
			for _, descriptor := range list.Items {
				l.defineMethod(owner, descriptor)
			}
		}
		owner = class // the second list has the static methods
	}
	l.close()
	l.expr(class)
	l.closeAt(call.CloseParenLoc)
	return true
}

func (l *lowerer) defineMethod(owner, descriptor js_ast.Expr) {
	if object, isObject := descriptor.Data.(*js_ast.EObject); isObject && len(object.Properties) == 2 {
		name, _ := l.key(object.Properties[0].ValueOrNil)
		target := js_ast.Expr{Loc: descriptor.Loc, Data: &js_ast.EDot{Target: owner, Name: name}}
		l.expr(js_ast.Assign(target, object.Properties[1].ValueOrNil))
	}
}

func (l *lowerer) isGlobal(ref ast.Ref, name string) bool {
	return l.symbolName(ref) == name && l.tree.Symbols[ref.InnerIndex].Kind == ast.SymbolUnbound
}

// soleResult is the value of a function that does nothing but return it.
func soleResult(expr js_ast.Expr) js_ast.Expr {
	switch e := expr.Data.(type) {
	case *js_ast.EFunction:
		return resultOf(e.Fn.Body.Block.Stmts)
	case *js_ast.EArrow:
		return resultOf(e.Body.Block.Stmts)
	}
	return js_ast.Expr{}
}

func resultOf(body []js_ast.Stmt) js_ast.Expr {
	if len(body) == 1 {
		if s, ok := body[0].Data.(*js_ast.SReturn); ok {
			return s.ValueOrNil
		}
	}
	return js_ast.Expr{}
}
