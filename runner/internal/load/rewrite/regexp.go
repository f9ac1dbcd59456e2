package rewrite

import "github.com/dop251/goja/ast"

func regexpLiteral(n *ast.RegExpLiteral) ast.Expression { return n }
