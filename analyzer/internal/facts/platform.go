package facts

import "github.com/looplint/looplint/analyzer/internal/syntax"

// The tests by which portable code finds out where it runs, and constants that stand in for them. They are read off
// the tree, so that values can depend on them.

// platformGlobals has the types of globals on Node.
var platformGlobals = map[string]string{
	"window": "undefined", "document": "undefined", "requestAnimationFrame": "undefined", "process.browser": "undefined",
	"Deno": "undefined", "Bun": "undefined",
	"process": "object", "Atomics": "object", "process.nextTick": "function", "setImmediate": "function",
	"queueMicrotask": "function", "Promise": "function", "SharedArrayBuffer": "function", "MessageChannel": "function",
}

// globalName spells a global, or a property of one. It is empty for anything else.
func globalName(n Node) string {
	if n.Kind() == syntax.Ident && !n.Symbol().Decl().Exists() && !n.Symbol().Reassigned() {
		return n.Name()
	}
	if n.Kind() != syntax.Member {
		return ""
	}
	object := Original(At(n.Child(0))).Node
	if object.Kind() != syntax.Ident {
		return ""
	}
	switch globalName(object) {
	case "global", "globalThis":
		return n.Name()
	case "process":
		return "process." + n.Name()
	}
	return ""
}

// platformOperand describes one of those globals, its `typeof`, a literal to compare it with, or a constant flag.
func platformOperand(e Expr) operand {
	if e.Is(syntax.String, syntax.Nullish) {
		return literalOperand(e.Node)
	}
	if flag := Definition(At(e.Node)); flag.Kind() == syntax.Boolean && !Param(e.Node).Exists() && !IsConditional(flag.Node) {
		return literalOperand(flag.Node)
	}
	if e.Op() == "typeof" {
		if typeOf, found := platformGlobals[globalName(e.Child(0))]; found {
			return operand{"string", typeOf, true}
		}
	}
	typeOf := platformGlobals[globalName(e.Node)]
	return operand{typeOf: typeOf, truthy: typeOf != "" && typeOf != "undefined"}
}

// onNode reports whether Node takes a branch of an `if` or a conditional, where the platform decides that.
func onNode(branch Node) (taken, known bool) {
	choice := branch.Parent()
	if !choice.Is(syntax.If, syntax.Conditional) || branch == choice.Child(0) {
		return false, false
	}
	truth, known := outcome(At(choice.Child(0)), maxNamedTests, platformOperand)
	return truth == (branch == choice.Child(1)), known
}

// isForOthers reports whether a branch is for other platforms than Node.
func isForOthers(branch Node) bool {
	taken, known := onNode(branch)
	return known && !taken
}

// branchAssigning is the statement, or the block around it, that assigns to a variable.
func branchAssigning(target Node) Node {
	statement := target.Parent().Parent()
	switch {
	case target.Parent().Op() != "=" || statement.Kind() != syntax.Statement:
		return Node{}
	case statement.Parent().Kind() == syntax.Block:
		return statement.Parent()
	}
	return statement
}
