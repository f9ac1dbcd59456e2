package syntax

import (
	"github.com/ije/esbuild-internal/ast"
	"github.com/ije/esbuild-internal/js_ast"
)

// A use of a top-level constant with a text, as in `stream.on(DATA, …)`, is lowered as that text. It keeps its own range.

// maxCopiedText is the length of the longest such text. Each use holds a copy.
const maxCopiedText = 100

// noteTexts finds those constants.
func (l *lowerer) noteTexts(statements []js_ast.Stmt) {
	for _, statement := range statements {
		local, isLocal := statement.Data.(*js_ast.SLocal)
		if !isLocal || local.Kind != js_ast.LocalConst {
			continue
		}
		for _, decl := range local.Decls {
			variable, isNamed := decl.Binding.Data.(*js_ast.BIdentifier)
			if text, isText := decl.ValueOrNil.Data.(*js_ast.EString); isNamed && isText && len(text.Value) <= maxCopiedText {
				if l.texts == nil {
					l.texts = map[ast.Ref]*js_ast.EString{}
				}
				l.texts[variable.Ref] = text
			}
		}
	}
}
