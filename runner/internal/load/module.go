package load

import (
	"strings"

	"github.com/ije/esbuild-internal/ast"
	"github.com/ije/esbuild-internal/config"
	"github.com/ije/esbuild-internal/helpers"
	"github.com/ije/esbuild-internal/js_ast"
	"github.com/ije/esbuild-internal/js_lexer"
	"github.com/ije/esbuild-internal/logger"

	"github.com/looplint/looplint/internal/trace"
	"github.com/looplint/looplint/runner/internal/load/rewrite"
)

// record is what an ES module imports and exports. See ModuleRecord in js/internal/modules/native.js.
type record struct {
	Requests  []moduleRequest
	Imports   []binding
	Reexports []binding
	Stars     []int    // the requests of `export * from`
	Exports   []string // the names of the module's own exports
	HasAwait  bool
	Typed     bool // TypeScript, which may name types in imports and exports

	locals []string // the variable behind each of Exports
}

type moduleRequest struct {
	Specifier string
	Type      string // its `type` attribute
	Site      trace.Site
}

// binding takes the export Name, or the whole Namespace, of a request and calls it As.
type binding struct {
	Request   int
	Name, As  string
	Namespace bool
}

// moduleReader fills a record, and overwrites the module syntax so that a function body is left.
type moduleReader struct {
	record
	*unit
	tree *js_ast.AST
	body []byte
}

func readModule(u *unit, tree *js_ast.AST) (*record, string) {
	r := &moduleReader{unit: u, tree: tree, body: []byte(u.text)}
	r.HasAwait, r.Typed = tree.TopLevelAwaitKeyword.Len > 0, u.origin != nil
	for _, part := range tree.Parts {
		for _, statement := range part.Stmts {
			r.statement(statement)
		}
	}
	return &r.record, string(r.body)
}

func (r *moduleReader) statement(statement js_ast.Stmt) {
	start := int(statement.Loc.Start)
	switch s := statement.Data.(type) {
	case *js_ast.SImport:
		r.importStatement(s, r.request(start, s.ImportRecordIndex))
	case *js_ast.SExportFrom:
		request := r.request(start, s.ImportRecordIndex)
		for _, item := range s.Items {
			r.Reexports = append(r.Reexports, binding{Request: request, Name: item.OriginalName, As: item.Alias})
		}
	case *js_ast.SExportStar:
		request := r.request(start, s.ImportRecordIndex)
		if s.Alias == nil {
			r.Stars = append(r.Stars, request)
		} else {
			r.Reexports = append(r.Reexports, binding{Request: request, As: s.Alias.OriginalName, Namespace: true})
		}
	case *js_ast.SExportClause:
		r.overwrite(start, r.find(start, js_lexer.TCloseBrace)+1, ";")
		for _, item := range s.Items {
			r.export(item.Alias, r.name(item.Name.Ref))
		}
	case *js_ast.SExportDefault:
		r.exportDefault(start, s)
	case *js_ast.SLocal:
		if s.IsExport {
			js_ast.ForEachIdentifierBindingInDecls(s.Decls, func(_ logger.Loc, id *js_ast.BIdentifier) {
				r.exportDeclaration(start, id.Ref)
			})
		}
	case *js_ast.SFunction:
		if s.IsExport {
			r.exportDeclaration(start, s.Fn.Name.Ref)
		}
	case *js_ast.SClass:
		if s.IsExport {
			r.exportDeclaration(start, s.Class.Name.Ref)
		}
	}
}

// request notes the module that a statement names, and blanks the statement.
func (r *moduleReader) request(start int, index uint32) int {
	imported := r.tree.ImportRecords[index]
	request, end := moduleRequest{Specifier: imported.Path.Text, Site: r.site(start)}, int(imported.Range.End())
	if with := imported.AssertOrWith; with != nil {
		end = int(with.InnerCloseBraceLoc.Start) + 1
		if entry := ast.FindAssertOrWithEntry(with.Entries, "type"); entry != nil {
			request.Type = helpers.UTF16ToString(entry.Value)
		}
	}
	r.overwrite(start, end, ";")
	r.Requests = append(r.Requests, request)
	return len(r.Requests) - 1
}

func (r *moduleReader) importStatement(s *js_ast.SImport, request int) {
	if s.DefaultName != nil {
		r.Imports = append(r.Imports, binding{Request: request, Name: "default", As: r.name(s.DefaultName.Ref)})
	}
	if s.StarNameLoc != nil {
		r.Imports = append(r.Imports, binding{Request: request, As: r.name(s.NamespaceRef), Namespace: true})
	}
	if s.Items != nil {
		for _, item := range *s.Items {
			r.Imports = append(r.Imports, binding{Request: request, Name: item.Alias, As: r.name(item.Name.Ref)})
		}
	}
}

func (r *moduleReader) export(name, local string) {
	r.Exports, r.locals = append(r.Exports, name), append(r.locals, local)
}

// exportDeclaration handles `export const`, `export function` and the like. esbuild places some of
// them at their `export` and some just after it.
func (r *moduleReader) exportDeclaration(start int, ref ast.Ref) {
	const keyword = "export"
	at := strings.LastIndex(r.text[:min(start+len(keyword), len(r.text))], keyword)
	r.overwrite(at, at+len(keyword), ";")
	r.export(r.name(ref), r.name(ref))
}

// exportDefault turns the statement into a declaration, giving it a name if it has none.
func (r *moduleReader) exportDefault(start int, s *js_ast.SExportDefault) {
	end := r.find(start, js_lexer.TDefault) + len("default")
	local, head := rewrite.DefaultExport, ";let "+rewrite.DefaultExport+"="
	switch value := s.Value.Data.(type) {
	case *js_ast.SFunction:
		if value.Fn.Name != nil {
			local, head = r.name(value.Fn.Name.Ref), ";"
		} else {
			end, head = int(value.Fn.OpenParenLoc.Start), ";"+functionKeyword(value.Fn)+local
		}
	case *js_ast.SClass:
		if class := value.Class; class.Name != nil && int(class.Name.Loc.Start) > int(class.ClassKeyword.Loc.Start) {
			local, head = r.name(class.Name.Ref), ";"
		} else {
			end, head = int(class.ClassKeyword.End()), ";class "+local
		}
	}
	r.overwrite(start, end, head)
	r.export("default", local)
}

func functionKeyword(fn js_ast.Fn) string {
	keyword := "function "
	if fn.IsGenerator {
		keyword = "function*"
	}
	if fn.IsAsync {
		return "async " + keyword
	}
	return keyword
}

func (r *moduleReader) name(ref ast.Ref) string {
	return r.tree.Symbols[ref.InnerIndex].OriginalName
}

// find is the offset of the first such token from start on, which the parser has already seen to exist.
func (r *moduleReader) find(start int, token js_lexer.T) int {
	log := logger.NewDeferLog(logger.DeferLogNoVerboseOrDebug, nil)
	lexer := js_lexer.NewLexer(log, logger.Source{Contents: r.text[start:]}, config.TSOptions{})
	for lexer.Token != token && lexer.Token != js_lexer.TEndOfFile {
		lexer.Next()
	}
	return start + int(lexer.Loc().Start)
}

// overwrite puts head at the start of a range and blanks the rest of it.
func (r *moduleReader) overwrite(start, end int, head string) {
	for i := start + copy(r.body[start:end], head); i < end; i++ {
		r.body[i] = ' '
	}
}
