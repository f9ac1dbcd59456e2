package rewrite

import (
	"strings"

	"github.com/dop251/goja/ast"
)

// regexpLiteral leaves a literal with a flag that goja lacks to the language runtime.
func regexpLiteral(n *ast.RegExpLiteral) ast.Expression {
	if !strings.ContainsAny(n.Flags, "dv") {
		return n
	}
	here := at(n.Idx)
	return here.method(languageName, "regExp", here.string(n.Pattern), here.string(n.Flags))
}
