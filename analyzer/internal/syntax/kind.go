package syntax

import "github.com/ije/esbuild-internal/js_ast"

// Kind says what a node is. The comments list its children; an absent one has the kind None.
type Kind uint8

// The kinds of node. Patterns use the kinds of the literals they resemble, with the Target flag.
const (
	None Kind = iota

	Ident
	This
	Super
	Number
	String
	Boolean
	Nullish     // null or undefined
	Template    // the substitutions
	Array       // the items
	Object      // Property and Spread nodes
	Property    // value, then a computed key and decorators
	Field       // initial value, then a computed key and decorators; also a static block
	Decorator   // expression
	Function    // parameters, then a Block or an Implicit Return
	Class       // superclass, then Property and Field nodes
	Member      // object
	Index       // object, key
	Call        // callee, arguments
	New         // callee, arguments
	Module      // require, import() or the source of an import; Name is the specifier
	Unary       // operand
	Update      // operand of ++, -- or delete
	Binary      // left, right
	Logical     // left, right
	Sequence    // left, right
	Assign      // target, value
	Default     // target, default value
	Conditional // test, yes, no
	Spread      // operand
	Await       // operand
	Yield       // operand
	Other       // any other expression, with its subexpressions

	Declarator // target, initial value
	Export     // value; Name is the exported name
	ExportAll  // Module
	Program    // statements
	Block      // statements
	Statement  // an expression or Declarator nodes
	If         // test, yes, no
	While      // initialiser, test, body, update; also for(;;)
	DoWhile    // body, test
	ForEach    // subject, target, body
	Switch     // subject, Case nodes
	Case       // value, statements
	Try        // Block, Catch, Block
	Catch      // target, Block
	Labeled    // statement
	Return     // value
	Throw      // value
	Break
	Continue
)

// Flags qualify a node.
type Flags uint16

// The flags, with the kinds they apply to.
const (
	Target   Flags = 1 << iota // Ident, Member, Index or a pattern: it is assigned to
	Async                      // Function, ForEach, an `await using` Declarator, or a Module from import()
	Lazy                       // Function: a generator
	Arrow                      // Function
	Static                     // Property, Field
	Getter                     // Property
	Setter                     // Property
	Implicit                   // Return: it has no keyword of its own, as in an arrow without braces
	Required                   // Module: from require()
	Optional                   // Member, Index, Call: written with ?.
	Keys                       // ForEach: for…in
	Using                      // Declarator: its value is disposed of at the end of the block
	Merged                     // Assign and its Member: written as a property that Object.assign copies. Block: written without braces
	verbatim                   // String: its value is its source text without the quotes
)

// Op is the operator of a Unary, Update, Binary, Logical or Assign node, as it is written.
func (n Node) Op() string {
	switch n.Kind() {
	case Unary, Update, Binary, Logical, Assign:
		return js_ast.OpTable[n.record().op].Text
	}
	return ""
}
