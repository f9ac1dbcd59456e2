package syntax

import (
	"slices"

	"github.com/ije/esbuild-internal/ast"
	"github.com/ije/esbuild-internal/js_ast"
	"github.com/ije/esbuild-internal/logger"
)

func (l *lowerer) statements(list []js_ast.Stmt) {
	list = slices.DeleteFunc(list, func(statement js_ast.Stmt) bool {
		_, isComment := statement.Data.(*js_ast.SComment)
		return isComment || l.dropUnusedCopies(statement)
	})
	if slices.ContainsFunc(list, func(statement js_ast.Stmt) bool { return leadingSequence(statement) != nil }) {
		var split []js_ast.Stmt
		for _, statement := range list {
			split = appendSplit(split, statement)
		}
		list = split
	}
	l.declareAtValues(list)
	list, helpers := splitHelpers(list)
	for i := 0; i < len(list); i++ {
		for start, last := list[i].Loc.Start, min(i+maxInlined, len(list)-1); i < last && l.inline(start, list[i], list[i+1]); {
			i++
		}
		if i == len(list)-1 {
			for _, helper := range helpers {
				l.statement(helper)
			}
		}
		l.statement(list[i])
	}
}

func (l *lowerer) block(at logger.Loc, block js_ast.SBlock) {
	l.open(Block, at)
	l.statements(block.Stmts)
	l.closeAt(block.CloseBraceLoc)
}

func (l *lowerer) statement(statement js_ast.Stmt) {
	if statement.Data == nil || l.tooDeep >= 0 {
		l.none()
		return
	}
	at := statement.Loc
	switch s := statement.Data.(type) {
	case *js_ast.SExpr:
		if choice := asIf(s.Value); choice != nil {
			l.ifStatement(at, choice)
		} else if !l.merge(at, s.Value, false) && !l.optionalUpdate(at, s.Value) {
			l.wrap(Statement, at, withoutVoid(s.Value))
		}
	case *js_ast.SReturn:
		l.returnStatement(at, s.ValueOrNil)
	case *js_ast.SThrow:
		l.wrap(Throw, at, s.Value)
	case *js_ast.SBlock:
		l.block(at, *s)
	case *js_ast.SLocal:
		l.local(at, s)
	case *js_ast.SFunction:
		l.function(at, &s.Fn, 0)
		if s.IsExport {
			l.exportVariable(l.symbolName(s.Fn.Name.Ref), *s.Fn.Name)
		}
	case *js_ast.SClass:
		l.class(at, &s.Class)
		if s.IsExport {
			l.exportVariable(l.symbolName(s.Class.Name.Ref), *s.Class.Name)
		}
	case *js_ast.SIf:
		l.ifStatement(at, s)
	case *js_ast.SSwitch:
		l.switchStatement(at, s)
	case *js_ast.STry:
		l.try(at, s)
	case *js_ast.SLabel:
		l.open(Labeled, at)
		l.labels[s.Name.Ref] = l.current
		l.statement(s.Stmt)
		l.close()
	case *js_ast.SWith:
		l.open(Labeled, at)
		l.branch(s.Body)
		l.close()
	case *js_ast.SBreak:
		l.jump(Break, at, s.Label)
	case *js_ast.SContinue:
		l.jump(Continue, at, s.Label)
	default:
		if !l.loop(statement) && !l.importOrExport(statement) {
			l.leaf(Statement, at, 0, 0)
		}
	}
}

func (l *lowerer) result(at logger.Loc, value js_ast.Expr, flags Flags) {
	if !l.merge(at, value, true) {
		l.open(Return, at).flags = flags
		l.expr(value)
		l.close()
	}
}

func (l *lowerer) ifStatement(at logger.Loc, s *js_ast.SIf) {
	l.open(If, at)
	l.expr(l.truthOf(s.Test))
	l.branch(s.Yes)
	l.branch(s.NoOrNil)
	l.close()
}

func (l *lowerer) jump(kind Kind, at logger.Loc, label *ast.LocRef) {
	if r := l.open(kind, at); label != nil {
		r.data = l.labels[label.Ref]
	}
	l.close()
}

func (l *lowerer) loop(statement js_ast.Stmt) bool {
	switch s := statement.Data.(type) {
	case *js_ast.SWhile:
		l.open(While, statement.Loc)
		l.none()
		l.expr(l.truthOf(takeTest(s.Test, s.Body)))
		l.branch(s.Body)
	case *js_ast.SFor:
		if list, item, rest := l.overItems(s); item.Data != nil {
			l.open(ForEach, statement.Loc)
			l.forEach(list, item, rest)
			break
		}
		l.open(While, statement.Loc)
		l.statement(s.InitOrNil)
		l.expr(takeTest(s.TestOrNil, s.Body))
		l.branch(s.Body)
		l.expr(s.UpdateOrNil)
	case *js_ast.SDoWhile:
		l.open(DoWhile, statement.Loc)
		l.branch(s.Body)
		l.expr(s.Test)
	case *js_ast.SForIn:
		l.open(ForEach, statement.Loc).flags = Keys
		l.forEach(s.Value, s.Init, s.Body)
	case *js_ast.SForOf:
		l.open(ForEach, statement.Loc).flags = flagIf(s.Await.Len > 0, Async)
		l.forEach(s.Value, s.Init, s.Body)
	default:
		return false
	}
	l.close()
	return true
}

func (l *lowerer) forEach(subject js_ast.Expr, target, body js_ast.Stmt) {
	l.expr(subject)
	switch s := target.Data.(type) {
	case *js_ast.SLocal:
		l.binding(s.Decls[0].Binding)
	case *js_ast.SExpr:
		l.target(s.Value)
	default:
		l.none()
	}
	l.branch(body)
}

func (l *lowerer) local(at logger.Loc, s *js_ast.SLocal) {
	l.open(Statement, at)
	for _, decl := range s.Decls {
		if declarator := l.open(Declarator, decl.Binding.Loc); s.Kind.IsUsing() {
			declarator.flags |= Using
			if s.Kind == js_ast.LocalAwaitUsing {
				declarator.flags |= Async
			}
		}
		l.binding(decl.Binding)
		l.expr(decl.ValueOrNil)
		l.close()
	}
	l.close()
	if s.IsExport {
		js_ast.ForEachIdentifierBindingInDecls(s.Decls, func(at logger.Loc, b *js_ast.BIdentifier) {
			l.exportVariable(l.symbolName(b.Ref), ast.LocRef{Loc: at, Ref: b.Ref})
		})
	}
}

func (l *lowerer) switchStatement(at logger.Loc, s *js_ast.SSwitch) {
	l.open(Switch, at)
	l.expr(s.Test)
	for _, clause := range s.Cases {
		l.open(Case, clause.Loc)
		l.expr(clause.ValueOrNil)
		l.statements(clause.Body)
		l.close()
	}
	l.closeAt(s.CloseBraceLoc)
}

func (l *lowerer) try(at logger.Loc, s *js_ast.STry) {
	l.open(Try, at)
	l.block(s.BlockLoc, s.Block)
	if s.Catch == nil {
		l.none()
	} else {
		l.open(Catch, s.Catch.Loc)
		l.binding(s.Catch.BindingOrNil)
		l.block(s.Catch.BlockLoc, s.Catch.Block)
		l.close()
	}
	if s.Finally != nil {
		l.block(s.Finally.Loc, s.Finally.Block)
	}
	l.close()
}

// importOrExport lowers `import {a as b} from 'm'` to the shape of `const b = require('m').a`, so
// that one resolver serves both module systems.
func (l *lowerer) importOrExport(statement js_ast.Stmt) bool {
	at := statement.Loc
	switch s := statement.Data.(type) {
	case *js_ast.SImport:
		l.importStatement(at, s)
	case *js_ast.SExportClause:
		for _, item := range s.Items {
			l.exportVariable(item.Alias, item.Name)
		}
	case *js_ast.SExportFrom:
		for _, item := range s.Items {
			l.openNamed(Export, at, item.Alias)
			l.imported(at, s.ImportRecordIndex, item.OriginalName)
			l.close()
		}
	case *js_ast.SExportStar:
		if s.Alias == nil {
			l.open(ExportAll, at)
		} else {
			l.openNamed(Export, at, s.Alias.OriginalName)
		}
		l.imported(at, s.ImportRecordIndex, "")
		l.close()
	case *js_ast.SExportDefault:
		l.openNamed(Export, at, "default")
		if value, ok := s.Value.Data.(*js_ast.SExpr); ok {
			l.expr(value.Value)
		} else {
			l.statement(s.Value)
		}
		l.close()
	default:
		return false
	}
	return true
}

func (l *lowerer) importStatement(at logger.Loc, s *js_ast.SImport) {
	bind := func(variable ast.LocRef, name string) {
		l.open(Declarator, at)
		l.binding(js_ast.Binding{Loc: variable.Loc, Data: &js_ast.BIdentifier{Ref: variable.Ref}})
		l.imported(at, s.ImportRecordIndex, name)
		l.close()
	}
	l.open(Statement, at)
	l.imported(at, s.ImportRecordIndex, "")
	if s.DefaultName != nil {
		bind(*s.DefaultName, "default")
	}
	if s.StarNameLoc != nil {
		bind(ast.LocRef{Loc: *s.StarNameLoc, Ref: s.NamespaceRef}, "")
	}
	if s.Items != nil {
		for _, item := range *s.Items {
			bind(item.Name, item.Alias)
		}
	}
	l.close()
}

// imported lowers one export of a module, or with an empty name the whole module.
func (l *lowerer) imported(at logger.Loc, record uint32, name string) {
	if name != "" {
		l.openNamed(Member, at, name)
		defer l.close()
	}
	source := l.tree.ImportRecords[record]
	l.leaf(Module, source.Range.Loc, 0, l.stringID(source.Path.Text))
}

func (l *lowerer) exportVariable(name string, variable ast.LocRef) {
	l.openNamed(Export, variable.Loc, name)
	l.leaf(Ident, variable.Loc, 0, l.symbolID(variable.Ref))
	l.close()
}

func (l *lowerer) openNamed(kind Kind, at logger.Loc, name string) *record {
	r := l.open(kind, at)
	r.data = l.nameID(name)
	return r
}
