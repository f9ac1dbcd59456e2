package facts

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// maxNamedTests is how many variables that hold a test's result are looked through, one inside another.
const maxNamedTests = 3

// outcome is the truth of a test, where what is known of its operands decides it.
func outcome(test Expr, names int, describe func(Expr) operand) (truth, known bool) {
	if named := namedCondition(test); names > 0 && named.Exists() {
		test, names = named, names-1
	}
	left, right := test.With(test.Child(0)), test.With(test.Child(1))
	switch op := test.Op(); op {
	case "!":
		truth, known = outcome(left, names, describe)
		return !truth, known
	case "&&", "||":
		first, firstKnown := outcome(left, names, describe)
		second, secondKnown := outcome(right, names, describe)
		decisive := op == "||"
		if firstKnown && first == decisive || secondKnown && second == decisive {
			return decisive, true
		}
		return !decisive, firstKnown && secondKnown
	case "===", "!==", "==", "!=":
		truth, known = describe(left).equals(describe(right), len(op) == len("==="))
		return truth != strings.HasPrefix(op, "!"), known
	case "<", "<=", ">", ">=":
		a, b := describe(left), describe(right)
		if a.typeOf != "number" || b.typeOf != "number" {
			return false, a == undefinedOperand || b == undefinedOperand // which compares as NaN
		}
		x, y := a.value.(float64), b.value.(float64)
		return x < y && op[0] == '<' || x > y && op[0] == '>' || x == y && strings.HasSuffix(op, "="), true
	}
	value := describe(test)
	return value.truthy, value.typeOf != ""
}

// namedCondition is the comparison or logical expression whose result a variable always has, if there is one.
func namedCondition(variable Expr) Expr {
	named, param := Definition(variable), Param(variable.Node)
	if op := named.Op(); op != "!" && op != "&&" && op != "||" && !slices.Contains(comparisons, op) ||
		param.Kind() == syntax.Default || !param.Exists() && IsConditional(named.Node) {
		return Expr{}
	}
	return named
}

// avoids reports whether the literal that a switch is given keeps it from a clause or, if none is named, from
// the code after it.
func (f *Facts) avoids(subject Expr, target Node) bool {
	value := f.operand(subject)
	if value.typeOf == "" {
		return false
	}
	var fallback Node
	for clause := subject.Next(); clause.Exists(); clause = clause.Next() {
		if !clause.Child(0).Exists() {
			fallback = clause
			continue
		}
		equal, known := value.equals(f.operand(subject.With(clause.Child(0))), true)
		if (equal || !known) && fallsTo(clause, target) {
			return false
		}
		if equal && known {
			return true
		}
	}
	return !fallsTo(fallback, target)
}

// fallsTo reports whether a switch that begins at a clause can come to another. An empty node stands for its end.
func fallsTo(clause, target Node) bool {
	for ; clause.Exists() && clause != target; clause = clause.Next() {
		if !target.Exists() {
			for range clause.Own(syntax.Break) {
				return true
			}
		}
		if leaves(clause.Last()) != syntax.None {
			return false
		}
	}
	return clause == target
}

// operand is what a test can tell of a literal. The zero value stands for anything else.
type operand struct {
	typeOf string
	value  any // of a primitive; objects and functions have none
	truthy bool
}

var (
	undefinedOperand = operand{typeOf: "undefined"}
	nullOperand      = operand{typeOf: "object", value: "null"}
	functionOperand  = operand{typeOf: "function", truthy: true}
	unseenObject     = operand{typeOf: "object or function", truthy: true}
)

func (f *Facts) operand(e Expr) operand {
	if global := platformOperand(e); global.typeOf != "" {
		return global
	}
	if e.Op() == "typeof" {
		if name := f.Value(e.With(e.Child(0))).Name; name == "timers.setImmediate" || name == "process.nextTick" { // under any name
			return operand{"string", "function", true}
		}
		if inner := f.operand(e.With(e.Child(0))); inner.typeOf != "" && inner != unseenObject {
			return operand{"string", inner.typeOf, true}
		}
	}
	if value, known := f.passed(e, maxAliases); known {
		if f.makesFunction(value) {
			return functionOperand
		}
		return literalOperand(value.Node)
	}
	return operand{}
}

// makesFunction recognises `bind`, a factory of the project, and a package's wrapper such as `once(() => …)`.
func (f *Facts) makesFunction(call Expr) bool {
	if call.Kind() != syntax.Call {
		return false
	}
	if helper := only(f.Call(call).Funcs); helper.Exists() {
		results := slices.Collect(helper.Returns())
		return !helper.Has(syntax.Async) && each(results, func(result Node) bool { return result.Kind() == syntax.Function && !IsConditional(result) })
	}
	return call.Method() == "bind" || f.Call(call).Opaque() && call.Callee().Kind() == syntax.Ident && call.Arg(0).Kind() == syntax.Function && !call.Arg(1).Exists()
}

// literalOperand describes a result of passed.
func literalOperand(value Node) operand {
	switch kind := value.Kind(); {
	case isUndefined(value):
		return undefinedOperand
	case kind == syntax.Nullish:
		return nullOperand
	case kind == syntax.Boolean:
		return operand{"boolean", value.Number(), value.Number() != 0}
	case kind == syntax.Number:
		return operand{"number", value.Number(), value.Number() != 0}
	case kind == syntax.String:
		return operand{"string", value.Name(), value.Name() != ""}
	case kind == syntax.Object, kind == syntax.Array:
		return operand{typeOf: "object", truthy: true}
	case kind == syntax.Function:
		return functionOperand
	case kind == syntax.Ident, kind == syntax.New:
		return unseenObject
	}
	return operand{}
}

// isUndefined reports whether an argument is left out, or is written as `undefined`.
func isUndefined(arg Node) bool {
	return !arg.Exists() || arg.Kind() == syntax.Nullish && arg.Source() != "null"
}

func (a operand) isNullish() bool { return a == undefinedOperand || a == nullOperand }

func (a operand) equals(b operand, strictly bool) (equal, known bool) {
	switch {
	case a.typeOf == "" || b.typeOf == "":
		return false, false
	case a.isNullish() || b.isNullish():
		return a == b || !strictly && a.isNullish() == b.isNullish(), true
	case a == unseenObject || b == unseenObject:
		return false, false
	case a.typeOf != b.typeOf:
		return false, strictly
	}
	mayBeOneObject := a == b && a.truthy && a.value == nil
	return a == b, !mayBeOneObject
}
