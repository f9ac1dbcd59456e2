package facts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Place is somewhere that state is kept: a variable, or a path of properties from one.
type Place struct {
	// Root is a variable's declaration, a class (for its instances), an object literal or a Program
	// (for its exports, and the globals that it sets).
	Root  Node
	Made  Node   // for a class, the `new` that made the instance, if known
	Frame *Frame // the invocation that the root belongs to; nil at the top level, or if unknown
	Path  string // such as ".users.*.name", where * is any key
}

// Exists reports whether the place is known.
func (p Place) Exists() bool { return p.Root.Exists() }

// Overlaps reports whether one place is the other, or a part of it.
func (p Place) Overlaps(q Place) bool {
	if !p.Exists() || p.Root != q.Root || p.Made.Exists() && q.Made.Exists() && p.Made != q.Made ||
		p.Frame != nil && q.Frame != nil && !p.Frame.isSame(q.Frame) {
		return false
	}
	for a, b := p.Path, q.Path; a != "" && b != ""; {
		x, y := firstKey(a), firstKey(b)
		if x != y && x != anyKey && y != anyKey {
			return false
		}
		a, b = a[len(x):], b[len(y):]
	}
	return true
}

// Meets is Overlaps for two places of one run, where no Frame means the invocation that the run's first function closes
// over. If the run calls that function again, the new invocation has variables of its own.
func (p Place) Meets(q Place) bool {
	return p.Overlaps(q) && (p.Frame != nil || !q.Frame.isReentry()) && (q.Frame != nil || !p.Frame.isReentry())
}

const anyKey = ".*"

func firstKey(path string) string {
	if end := strings.IndexByte(path[1:], '.'); end >= 0 {
		return path[:end+1]
	}
	return path
}

// Keyed reports whether the place is one of many entries, picked by a key that is not constant.
func (p Place) Keyed() bool { return strings.Contains(p.Path, anyKey) }

// OwnedBy reports whether each invocation like frame has a place of its own.
func (p Place) OwnedBy(frame *Frame) bool { return p.Frame.Within(frame) }

// IsAnewIn is OwnedBy, but not for the variables of a `main`, which last as those of a top level do.
func (p Place) IsAnewIn(frame *Frame) bool { return p.OwnedBy(frame) && !IsTop(p.Frame.Func) }

func (p Place) with(key string) Place {
	if p.Exists() && key != ".length" && key != ".size" && strings.Count(p.Path, ".") < maxPath {
		p.Path += key
	}
	return p
}

// Place is where the value of a variable or property is kept.
func (f *Facts) Place(e Expr) Place { return f.place(e, maxAliases) }

// Object is the place that stands for the object which an expression refers to, whichever alias it uses.
func (f *Facts) Object(e Expr) Place { return f.object(e, maxAliases) }

func (f *Facts) place(e Expr, aliases int) Place {
	if aliases == 0 {
		return Place{}
	}
	switch e.Kind() {
	case syntax.Ident:
		if imported := Definition(e); imported.Child(0).Kind() == syntax.Module && !imported.Child(0).Has(syntax.Required) {
			return f.place(imported, aliases-1)
		}
		decl := e.Symbol().Decl()
		if !decl.Exists() {
			return cmp.Or(f.global(e.Node), f.platformObject(e.Node))
		}
		return Place{Root: decl, Frame: e.Frame.scope(decl.Func())}
	case syntax.Member:
		if isGlobalObject(e.Child(0)) {
			return f.global(e.Node)
		}
		object := f.object(e.With(e.Child(0)), aliases-1)
		if object.Root.Kind() == syntax.Program && object.Path == "" {
			for _, export := range f.definitions(Value{Kind: Exports, Expr: At(object.Root)}, e.Name()) {
				if export.Kind() == syntax.Export {
					return f.place(At(export.Child(0)), aliases-1)
				}
			}
		}
		if e.Name() == "size" && object.Exists() && only(f.near.values(e.With(e.Child(0)))).Node.Kind() == syntax.Object {
			object.Path += ".size" // a property like any other, not a view of the whole collection
			return object
		}
		return object.with("." + e.Name())
	case syntax.Index:
		return f.object(e.With(e.Child(0)), aliases-1).with(f.key(e.With(e.Child(1))))
	case syntax.Call:
		if call := f.near.call(e); call.picksEntry() {
			return f.object(call.Subject(), aliases-1).with(f.key(e.With(e.Arg(0))))
		}
	}
	return Place{}
}

func (f *Facts) key(e Expr) string {
	switch e = Original(e); {
	case e.Kind() == syntax.String:
		return "." + strings.ReplaceAll(e.Name(), ".", "_")
	case e.Kind() == syntax.Number:
		return "." + e.Source()
	case e.Arg(0).Kind() == syntax.String && slices.Contains([]string{"Symbol", "Symbol.for"}, only(f.near.values(e.With(e.Callee()))).Name):
		return ".@" + strings.ReplaceAll(e.Arg(0).Name(), ".", "_")
	case e.Callee().Name() == "Symbol" && e.Parent().Kind() == syntax.Declarator && IsTop(e.Func()) && !e.Loop().Exists():
		return ".@" + e.Parent().Child(0).Name()
	}
	return anyKey
}

func (f *Facts) object(e Expr, aliases int) Place {
	if aliases == 0 {
		return Place{}
	}
	v := only(f.near.values(e))
	variable := v.Parent().Child(0)
	switch {
	case v.Kind == Instance:
		return Place{Root: v.Class, Made: v.Node, Frame: v.Frame.scope(v.Func())}
	case v.Kind == Exports, v.Kind == Func:
		return Place{Root: v.Node}
	case isAllocation(v) && v.Parent().Kind() == syntax.Declarator &&
		variable.Symbol().Init() == v.Node && !variable.Symbol().Reassigned():
		return f.place(v.With(variable), aliases)
	}
	if list := itemOf(e.Symbol().Decl()); list.Exists() {
		list := Original(Expr{list, e.Frame.scope(list.Func())})
		if list.Method() == "filter" || list.Method() == "values" {
			list.Node = list.Receiver()
		}
		if f.IsCollection(list) {
			return f.object(list, aliases-1).with(anyKey)
		}
	}
	if alias := Definition(e); alias.Exists() && !isSwappedOut(alias.Node) {
		if place := f.object(alias, aliases-1); place.Exists() {
			return place
		}
	}
	if property := e.Symbol().Decl().Parent(); e.Kind() == syntax.Ident && property.Kind() == syntax.Property && property.Name() != "" {
		if holder := destructured(e); holder.Is(syntax.Ident, syntax.This, syntax.Member) {
			if place := f.object(holder, aliases-1); place.Exists() {
				return place.with("." + property.Name())
			}
		}
	}
	if kept := f.handedOut(e); kept.Exists() {
		return f.object(kept, aliases-1)
	}
	if v.Kind == Literal && !e.Is(syntax.Ident, syntax.Member, syntax.Index) {
		return Place{Root: v.Node, Frame: v.Frame.scope(v.Func())}
	}
	if e.Kind() == syntax.This {
		if frame := e.Frame.scope(thisFunc(e.Node)); frame != nil && frame.this.Exists() {
			return f.object(Expr{frame.this, frame.Caller}, aliases-1)
		}
	}
	return f.place(e, aliases)
}

// pathFrom is the longest chain of properties that starts with n, such as `n.a[key]`.
func pathFrom(n Node) Node {
	for n.Parent().Is(syntax.Member, syntax.Index) && n.Parent().Child(0) == n {
		n = n.Parent()
	}
	return n
}

// itemOf is the list whose items a variable takes, in `for…of` or as the parameter of a callback such as forEach's.
func itemOf(decl Node) Node {
	holder := decl.Parent()
	if holder.Kind() == syntax.ForEach && !holder.Has(syntax.Keys|syntax.Async) {
		return holder.Child(0)
	}
	call := holder.PassedTo()
	if method := methods[call.Method()]; holder.Kind() == syntax.Function && holder.Child(0) == decl && method != nil && method.Role == Iterate &&
		call.Method() != "reduce" {
		return call.Receiver()
	}
	return Node{}
}

// handedOut is the outer variable or the property that a call of an accessor gives, as `getState()` does after
// filling it on first use.
func (f *Facts) handedOut(call Expr) Expr {
	if call.Kind() != syntax.Call {
		return Expr{}
	}
	accessor := only(f.near.call(call).Funcs)
	if accessor.Name != "" || accessor.Size() > maxInlineSize || accessor.Has(syntax.Async) || accessor.Has(syntax.Lazy) {
		return Expr{}
	}
	var kept Node
	for result := range accessor.Returns() {
		if result.Kind() == syntax.Assign && result.Op() != "=" {
			result = result.Child(0)
		}
		if !result.Is(syntax.Ident, syntax.Member) || accessor.Contains(rootOf(At(result)).Symbol().Decl()) || kept.Exists() && !kept.Alike(result) {
			return Expr{}
		}
		kept = result
	}
	if !kept.Exists() {
		return Expr{}
	}
	return Expr{kept, f.Invoke(accessor, call)}
}

// isSwappedOut recognises `old = current; current = fresh`, after which the two variables hold different objects.
func isSwappedOut(variable Node) bool {
	if variable.Kind() != syntax.Ident || variable.Parent().Kind() != syntax.Declarator || !variable.Symbol().Reassigned() {
		return false
	}
	for target := range variable.Symbol().Targets() {
		if target.Parent().Parent().Parent() == variable.Parent().Parent().Parent() && variable.Before(target) {
			return true
		}
	}
	return false
}

// isAllocation reports whether a value is an object that is made where it is written, not looked up there.
func isAllocation(v Value) bool {
	return v.Kind != Computed && !v.Part && !strings.HasSuffix(v.Name, "Map().get()")
}
