package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// ValueKind says what is known about a value.
type ValueKind uint8

// The kinds of value. A promise is not told apart from the value that it settles with.
const (
	Unknown  ValueKind = iota
	Func               // a function or class of the project
	Instance           // of Class; without a Node it is any instance, or the prototype
	Literal            // an object or array literal
	Exports            // of the file whose Program is Node
	External           // something from Node or a package, spelled by Name
	Computed           // any other expression
)

// Value is something that an expression may evaluate to.
type Value struct {
	Expr  // where it is made
	Kind  ValueKind
	Part  bool // it is a property of the External made there
	Class Node
	// Name is a path from a module or global, such as "fs.readFile" or "pg.Pool().query", in which a
	// type from the API table may replace the start, as in "ChildProcess.stdout".
	Name string
}

var unknown = []Value{{}}

// maxValues is how many alternatives are kept for an expression. The rest count as Unknown.
const maxValues = 8

func (f *Facts) one(v Value) []Value { return f.valueArena.one(v) }

func (v Value) isSameText(other Value) bool {
	return other.Node.Kind() == syntax.String && other.Node.Name() == v.Node.Name()
}

// union changes neither list, since results are remembered.
func (f *Facts) union(values, more []Value) []Value {
	if len(values) == 0 {
		return more
	}
	if len(more) == 0 {
		return values
	}
	all := append(f.valueArena.spare(maxValues+1), values...)
	for _, v := range more {
		if v.Node.Kind() == syntax.String && slices.ContainsFunc(all, v.isSameText) {
			continue
		}
		if len(all) >= maxValues {
			v = Value{}
		}
		if !slices.Contains(all, v) {
			all = append(all, v)
		}
	}
	return f.valueArena.keep(all)
}

// Same reports whether two values are one object, as far as can be told.
func (v Value) Same(other Value) bool {
	switch {
	case v.Kind != other.Kind || v.Kind == Unknown || v.Name != other.Name:
		return false
	case v.Kind == Instance && (!v.Exists() || !other.Exists()):
		return v.Class == other.Class
	}
	return v.Node == other.Node && sameInvocation(v.Frame, other.Frame)
}

// sameInvocation is false only when two frames are known to come from different calls.
func sameInvocation(a, b *Frame) bool {
	for a != b && a != nil && b != nil && a.Call.Exists() && b.Call.Exists() {
		if a.Call != b.Call {
			return false
		}
		a, b = a.Caller, b.Caller
	}
	return true
}

// Values lists what an expression may evaluate to, null and undefined aside.
func (f *Facts) Values(e Expr) []Value { return f.far.values(e) }

// Value is the one thing that an expression evaluates to, or else an Unknown.
func (f *Facts) Value(e Expr) Value { return only(oneChild(f.Values(e))) }

func only(values []Value) Value {
	if len(values) == 1 {
		return values[0]
	}
	return Value{}
}

// Same reports whether two expressions stand for one object.
func (f *Facts) Same(a, b Expr) bool {
	x, y := f.Value(a), f.Value(b)
	if x.Kind != Unknown && y.Kind != Unknown {
		return x.Same(y) || f.related(x, y)
	}
	p, q := f.Object(a), f.Object(b)
	return p.Overlaps(q) && p.Path == q.Path
}

// related reports whether one value is `this` in a class that the other one's class inherits from.
func (f *Facts) related(a, b Value) bool {
	return a.Kind == Instance && b.Kind == Instance &&
		(!a.Exists() && f.far.inherits(b.Class, a.Class) || !b.Exists() && f.far.inherits(a.Class, b.Class))
}

// Method is the function of the project that an object has under a name, if there is just one.
func (f *Facts) Method(object Expr, name string) Node {
	if v := only(f.far.members(f.Values(object), name)); v.Kind == Func {
		return v.Node
	}
	return Node{}
}

// Funcs lists the project's functions that an expression may be.
func (f *Facts) Funcs(e Expr) []Value {
	var funcs []Value
	for _, v := range f.Values(e) {
		if v.Kind == Func && v.Node.Kind() == syntax.Function {
			funcs = append(funcs, v)
		}
	}
	return funcs
}

// Option is the value that an object literal gives a property. The Expr is empty if it gives none,
// and known is false if the object cannot be seen in full.
func (f *Facts) Option(object Expr, name string) (value Expr, known bool) {
	v := f.Value(object)
	if v.Node.Kind() != syntax.Object || len(f.definitions(v, name)) > 1 {
		return Expr{}, false
	}
	known = len(f.definitions(v, name)) == 0
	for _, property := range v.Children() {
		switch {
		case property.Kind() == syntax.Spread:
			spread, seen := f.spreadOption(v.With(property.Child(0)), name)
			if isInline := v.Contains(f.Value(v.With(property.Child(0))).Node); isInline && spread.Exists() {
				value, known = Expr{}, false // as in `...(on && { name })`, which may not apply
			} else if !isInline && (!seen || spread.Exists()) {
				value, known = spread, seen
			}
		case property.Name() == name:
			value, known = v.With(property.Child(0)), true
		}
	}
	return value, known
}

// spreadOption goes one level into a spread object, which rules out cycles.
func (f *Facts) spreadOption(object Expr, name string) (value Expr, known bool) {
	values := f.Values(object)
	v := only(values)
	known = len(values) == 0 || v.Node.Kind() == syntax.Object
	for _, property := range v.Children() {
		if property.Kind() == syntax.Spread {
			known = false
		} else if property.Kind() == syntax.Property && property.Name() == name {
			value, known = v.With(property.Child(0)), true
		}
	}
	return value, known
}
