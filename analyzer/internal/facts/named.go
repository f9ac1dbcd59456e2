package facts

import (
	"cmp"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// A function that has a name and one use is as good as one that is written where it is used.

// VariableOf is the variable that a function declares, or is the initial value of.
func VariableOf(fn Node) syntax.Symbol {
	if fn.Parent().Kind() == syntax.Declarator {
		return fn.Parent().Child(0).Symbol()
	}
	return fn.Symbol()
}

// SoleUse is the function itself if it is an argument, or else the read of its variable. It is empty unless that is
// the only way to get at the function.
func SoleUse(fn Node) Node {
	if fn.PassedTo().Exists() {
		for range VariableOf(fn).Reads() {
			return Node{}
		}
		return fn
	}
	if !fn.Parent().Is(syntax.Declarator, syntax.Block, syntax.Program) || fn.Name() != "" && fn.Symbol() != VariableOf(fn) {
		return Node{}
	}
	return soleRead(VariableOf(fn))
}

// soleRead is the read of a variable that is read in just one place.
func soleRead(variable syntax.Symbol) (sole Node) {
	for use := range variable.Reads() {
		if sole.Exists() {
			return Node{}
		}
		sole = use
	}
	return sole
}

// TakerOf is the call that has a value as an argument: written in place, or by a variable with no other use.
func TakerOf(value Node) Node {
	if variable := value.Parent().Child(0).Symbol(); variable.Init() == value && !variable.Reassigned() {
		value = soleRead(variable)
	}
	return value.PassedTo()
}

// IsNeverUsed reports whether nothing names a function that is declared inside another.
func IsNeverUsed(fn Node) bool {
	name := VariableOf(fn)
	isDeclared := fn.Parent().Kind() == syntax.Block || fn.Parent().Kind() == syntax.Declarator && !fn.Parent().Has(syntax.Using)
	return isDeclared && fn.Func().Kind() == syntax.Function && name.Decl().Exists() && len(slices.Collect(name.Reads())) == 0
}

// GivenTo is the call that has a function as an argument: written in place, or by a name that only the code around it uses.
func GivenTo(fn Node) Node {
	if call := fn.PassedTo(); call.Exists() {
		return call
	}
	if use := SoleUse(fn); use.Func() == fn.Func() && !use.Symbol().Reassigned() {
		return use.PassedTo()
	}
	return Node{}
}

// GivenThrough is GivenTo, but looks past a wrapper in the call, as in `on('finish', once(fn))`. It also gives the argument
// that stands for the function.
func GivenThrough(fn Node) (call, arg Node) {
	call = GivenTo(fn)
	if call.Kind() == syntax.Call && Written(call.Last()) == fn && call.PassedTo().Exists() && !call.Arg(1).Exists() {
		return call.PassedTo(), call
	}
	return call, fn
}

// Written is the function that an argument names, if it is given to no other call, and otherwise the argument.
func Written(arg Node) Node {
	fn := arg.Symbol().Decl()
	if fn.Kind() == syntax.Ident {
		fn = arg.Symbol().Init()
	}
	if fn.Kind() == syntax.Function && GivenTo(fn).Exists() && SoleUse(fn) == arg {
		return fn
	}
	return arg
}

// IsTop reports whether code runs only once, as its file loads: a top level, a `main` that nothing else calls, or the
// callback of a `then` in one of these.
func IsTop(fn Node) bool {
	for range maxHops {
		if fn.Kind() != syntax.Function {
			return fn.Kind() == syntax.Program
		}
		call := cmp.Or(fn.CalledBy(), SoleUse(fn).CalledBy())
		if then := GivenTo(fn); then.Method() == "then" {
			call = then
		}
		for use := range fn.Symbol().Reads() {
			if use.CalledBy() != call && use.PassedTo() != call {
				return false
			}
		}
		if call.Kind() != syntax.Call || call.Loop().Exists() {
			return false
		}
		fn = call.Func()
	}
	return false
}

// usesArguments reports whether code names the `arguments` object.
func usesArguments(code Node) bool {
	return slices.ContainsFunc(slices.Collect(code.All(syntax.Ident)), func(n Node) bool { return n.Name() == "arguments" })
}

// IsThis recognises `this`, and a variable that only stands for it, as after `const self = this`.
func IsThis(n Node) bool { return Original(At(n)).Kind() == syntax.This }
