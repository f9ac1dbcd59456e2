package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Constructor is the function that `new` runs for a class. A function is its own.
func Constructor(class Node) Node {
	if class.Kind() != syntax.Class {
		return class
	}
	for _, member := range class.Children() {
		if member.Kind() == syntax.Property && member.Name() == "constructor" {
			return member.Child(0)
		}
	}
	return Node{}
}

// ClassOf is the class that fn constructs, or fn itself if it is not a class's constructor.
func ClassOf(fn Node) Node {
	if class := fn.Parent().Parent(); class.Kind() == syntax.Class && IsMethodNamed(fn, "constructor") {
		return class
	}
	return fn
}

// thisFunc is the function whose `this` a node sees.
func thisFunc(n Node) Node {
	for n = n.Func(); n.Has(syntax.Arrow); {
		n = n.Func()
	}
	return n
}

func (r *resolver) this(e Expr) []Value {
	fn := thisFunc(e.Node)
	if fn.Kind() == syntax.Field {
		if owner := r.calledOn(e.With(fn)); owner.Kind == Instance && owner.Class == fn.Parent() {
			return r.one(owner)
		}
	}
	if frame := e.Frame.scope(fn); frame != nil && frame.this.Exists() {
		receiver := Expr{frame.this, frame.Caller}
		resolve := r.values
		if receiver.Kind() == syntax.Super {
			resolve = r.this
		}
		if values := resolve(receiver); only(values).Kind != Unknown {
			return values
		}
	}
	return r.receivers(e.With(fn))
}

// calledOn is the object on which a field's arrow function was called as a method, and so the one that it was made for.
func (r *resolver) calledOn(field Expr) Value {
	frame := field.Frame.scope(field.Child(0))
	if frame == nil || frame.Call.Method() != field.Name() {
		return Value{}
	}
	return only(r.values(Expr{frame.this, frame.Caller}))
}

// receivers lists what `this` is in a function, judging by where the function is written.
func (r *resolver) receivers(fn Expr) []Value {
	holder := fn.Parent()
	if fn.Kind() == syntax.Field {
		holder = fn.Node
	}
	owner := holder.Parent()
	switch {
	case fn.Kind() == syntax.Program:
		return unknown
	case owner.Kind() == syntax.Class && holder.Has(syntax.Static):
		return r.values(At(owner))
	case owner.Kind() == syntax.Class:
		return r.one(Value{Kind: Instance, Class: owner})
	case holder.Kind() == syntax.Property && mixedInto(owner).Exists():
		return r.values(fn.With(mixedInto(owner)))
	case holder.Kind() == syntax.Property:
		return r.values(Expr{owner, fn.Frame.scope(owner.Func())})
	case holder.Kind() == syntax.Assign && holder.Child(0).Kind() == syntax.Member && !r.isConstructor(fn.Node):
		return r.values(fn.With(holder.Child(0).Child(0)))
	case fn.MethodCall().Method() == "bind":
		return r.values(fn.With(fn.MethodCall().Arg(0)))
	case holder.Kind() == syntax.Call:
		return r.callbackReceivers(fn)
	}
	return r.one(Value{Kind: Instance, Class: fn.Node})
}

// isConstructor tells `exports.Thing = function () {…}` from a method, by the custom of capitals.
func (r *resolver) isConstructor(fn Node) bool {
	target := fn.Parent().Child(0)
	return isModuleExports(target) || target.Name() != "" && 'A' <= target.Name()[0] && target.Name()[0] <= 'Z'
}

func (r *resolver) callbackReceivers(fn Expr) []Value {
	call := fn.With(fn.Parent())
	switch role := r.call(call).Role; {
	case role == Subscribe || role == SubscribeOnce:
		return r.values(call.With(call.Receiver()))
	case role == Iterate && fn.Next().Exists():
		return r.values(call.With(fn.Next()))
	}
	return unknown
}

// super is the parent class where it is called, and otherwise its prototype.
func (r *resolver) super(e Expr) []Value {
	self := only(r.receivers(At(thisFunc(e.Node))))
	switch {
	case self.Kind != Instance:
		return unknown
	case e.CalledBy().Exists():
		return r.parents(self.Class)
	}
	bases := r.bases(self)
	return bases[:min(1, len(bases))]
}

// parents lists what a class extends, with `extends` or as util.inherits does.
func (r *resolver) parents(class Node) []Value {
	parents, known := r.supers[class]
	if known {
		return parents
	}
	r.supers[class] = nil
	if class.Kind() == syntax.Class {
		parents = r.values(At(class.Child(0)))
	} else {
		parents = r.values(At(inheritedFrom(class)))
	}
	for i, parent := range parents {
		if parent.Kind == Instance {
			parents = slices.Clone(parents)
			parents[i] = Value{Kind: Func, Expr: At(parent.Class)}
		}
	}
	r.supers[class] = parents
	return parents
}

// inheritedFrom finds the parent of a constructor function, or that parent's prototype.
func inheritedFrom(fn Node) Node {
	for use := range VariableOf(fn).Reads() {
		if use.Parent().Kind() == syntax.Member && use.Parent().Name() == "prototype" {
			use = use.Parent()
		}
		parent := use.Parent()
		if parent.Kind() == syntax.Assign && parent.Child(1).Method() == "create" {
			return parent.Child(1).Arg(0)
		}
		switch parent.Callee().Name() {
		case "inherits", "_inherits", "__extends", "setPrototypeOf":
			if parent.Kind() == syntax.Call && parent.Arg(0) == use {
				return parent.Arg(1)
			}
		}
	}
	return Node{}
}

// ancestors lists the classes that a class inherits from, nearest first.
func (r *resolver) ancestors(class Node) []Value {
	var ancestors []Value
	for len(ancestors) < maxAliases {
		parent := only(r.parents(class))
		if parent.Kind == Unknown {
			break
		}
		if ancestors = append(ancestors, parent); parent.Kind != Func {
			break
		}
		class = parent.Node
	}
	return ancestors
}

func (r *resolver) inherits(class, ancestor Node) bool {
	return slices.ContainsFunc(r.ancestors(class), func(v Value) bool { return v.Kind == Func && v.Node == ancestor })
}

// Type is the Name of an External, or of the External that an instance's class extends.
func (f *Facts) Type(v Value) string { return f.far.typeOf(v) }

func (r *resolver) typeOf(v Value) string {
	if v.Kind == Instance {
		if bases := r.bases(v); len(bases) > 0 {
			v = bases[len(bases)-1]
		}
	}
	if v.Kind == External {
		return v.Name
	}
	return ""
}

// Makes reports whether fn may be a constructor, or a factory that returns what it makes.
func Makes(fn Node) bool {
	if fn.Kind() != syntax.Function {
		return false
	}
	for range fn.Returns() {
		return true
	}
	return ClassOf(fn) != fn || isPlainFunction(fn) && !fn.Has(syntax.Arrow)
}
