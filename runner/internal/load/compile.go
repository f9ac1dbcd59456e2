package load

import (
	"errors"
	"strings"

	"github.com/dop251/goja"
	"github.com/ije/esbuild-internal/ast"
	"github.com/ije/esbuild-internal/config"
	"github.com/ije/esbuild-internal/js_ast"
	"github.com/ije/esbuild-internal/js_parser"
	"github.com/ije/esbuild-internal/logger"

	"github.com/looplint/looplint/internal/source"
	"github.com/looplint/looplint/internal/trace"
	"github.com/looplint/looplint/runner/internal/load/rewrite"
)

func (l *Loader) compile(file, text string) (*unit, *trace.Failure) {
	if rest, ok := strings.CutPrefix(text, "#!"); ok {
		text = "//" + rest
	}
	u := &unit{file: file, text: text}
	if failure := l.transpile(u); failure != nil {
		return nil, failure
	}
	u.lines = source.NewLines(u.text)
	tree, failure := u.parse()
	if failure != nil {
		return nil, failure
	}
	script := rewrite.Script{Name: root + file, Text: u.text}
	if l.resolver.IsModule(file, tree) {
		u.Module, script.Text = readModule(u, tree)
		script.Module, script.Exports = true, u.Module.locals
	} else if tree.ExportsKind == js_ast.ExportsESM {
		return nil, u.failure(moduleSyntax(tree), "syntax error: import, export and top-level await need an ES module, "+
			`and this file is CommonJS by its extension or by the "type" in its package.json`)
	}
	u.indexLines(script.Wrapper(), script.Text)
	program, err := script.Compile()
	if err != nil {
		return nil, u.refused(err, len(script.Wrapper()))
	}
	u.program = program
	return u, nil
}

func (l *Loader) read(file string) (string, *trace.Failure) {
	text, err := source.Read(l.files, file)
	if err != nil {
		return "", &trace.Failure{Site: trace.Site{File: file}, Message: err.Error()}
	}
	return text, nil
}

// parse uses esbuild, which knows module syntax and words its errors better than goja does.
func (u *unit) parse() (*js_ast.AST, *trace.Failure) {
	log := logger.NewDeferLog(logger.DeferLogNoVerboseOrDebug, nil)
	options := js_parser.OptionsFromConfig(&config.Options{
		Mode:                config.ModePassThrough,
		Defines:             &config.ProcessedDefines{},
		OmitRuntimeForTests: true,
		MinifyWhitespace:    true, // only stops the parser from collecting comments
	})
	tree, _ := js_parser.Parse(log, logger.Source{Index: 1, Contents: u.text}, options)
	for _, message := range log.Done() {
		if message.Kind != logger.Error {
			continue
		}
		u.indexLines("", u.text)
		offset := 0
		if at := message.Data.Location; at != nil {
			offset = u.offset(at.Line, at.Column+1)
		}
		return nil, u.failure(offset, "syntax error: "+message.Data.Text)
	}
	return &tree, nil
}

// moduleSyntax is the offset of something that only an ES module may hold.
func moduleSyntax(tree *js_ast.AST) int {
	for _, imported := range tree.ImportRecords {
		if imported.Kind == ast.ImportStmt {
			return int(imported.Range.Loc.Start)
		}
	}
	return int(max(tree.ExportKeyword.Loc.Start, tree.TopLevelAwaitKeyword.Loc.Start))
}

// refused describes what goja rejects although esbuild accepted it: an early error that esbuild
// leaves to the engine, or syntax that goja lacks.
func (u *unit) refused(err error, wrapperSize int) *trace.Failure {
	if syntax, ok := errors.AsType[*goja.CompilerSyntaxError](err); ok {
		return u.failure(syntax.Offset-wrapperSize, "syntax error, or syntax that is not modelled: "+syntax.Message)
	}
	return u.failure(0, err.Error())
}
