package syntax

import (
	"slices"

	"github.com/ije/esbuild-internal/ast"
	"github.com/ije/esbuild-internal/js_ast"
)

// A function declaration does nothing where it stands, so it is kept from changing the shape of the code around it.

// splitHelpers takes off the functions that are declared below a list's last other statement. They are lowered ahead
// of it, so that a block ends with the last thing that it does.
func splitHelpers(list []js_ast.Stmt) (rest, helpers []js_ast.Stmt) {
	for i, statement := range slices.Backward(list) {
		if _, isFunction := statement.Data.(*js_ast.SFunction); !isFunction {
			return list[:i+1], list[i+1:]
		}
	}
	return list, nil
}

// dropUnusedCopies takes out any `var copy = name` that nothing uses. The parser, like compilers, adds one to make a
// block's function known outside the block. It reports whether that leaves nothing of the statement.
func (l *lowerer) dropUnusedCopies(statement js_ast.Stmt) bool {
	local, isLocal := statement.Data.(*js_ast.SLocal)
	if !isLocal || local.Kind != js_ast.LocalVar || local.IsExport {
		return false
	}
	local.Decls = slices.DeleteFunc(local.Decls, func(decl js_ast.Decl) bool {
		variable, isNamed := decl.Binding.Data.(*js_ast.BIdentifier)
		if _, isCopy := decl.ValueOrNil.Data.(*js_ast.EIdentifier); !isNamed || !isCopy {
			return false
		}
		copied := l.tree.Symbols[variable.Ref.InnerIndex]
		return copied.UseCountEstimate == 0 && copied.Link == ast.InvalidRef
	})
	return len(local.Decls) == 0
}
