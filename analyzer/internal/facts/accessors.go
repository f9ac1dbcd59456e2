package facts

import "github.com/looplint/looplint/analyzer/internal/syntax"

// Getters and setters, which run without a call.

// getter is the invocation of the getter that reading a property runs, if it has one.
func (f *Facts) getter(e Expr) *Frame {
	if e.Kind() != syntax.Member {
		return nil
	}
	fn := f.accessor(e, syntax.Getter)
	if !fn.Exists() {
		return nil
	}
	return f.intern(Frame{Func: fn, Call: e.Node, Caller: e.Frame, this: e.Child(0)})
}

// accessor is the getter or setter behind a Member, or behind a Property of a pattern.
func (f *Facts) accessor(access Expr, kind syntax.Flags) Node {
	subject := access.Child(0)
	if access.Kind() == syntax.Property {
		if !access.Parent().Parent().Is(syntax.Declarator, syntax.Assign) {
			return Node{}
		}
		subject = access.Parent().Next()
	}
	if object := only(f.near.values(access.With(subject))); object.Kind == Instance || object.Kind == Literal {
		for _, definition := range f.definitions(object, access.Name()) {
			if definition.Has(kind) {
				return definition.Child(0)
			}
		}
	}
	return Node{}
}

// setterFrame is the frame in which an assignment to a property runs its setter.
func (f *Facts) setterFrame(setter Value, target Expr) *Frame {
	return f.intern(Frame{
		Func: setter.Node, Call: target.Node, Caller: target.Frame, outer: setter.Frame,
		bound: target.Parent().Op() == "=", first: target.Next(), this: target.Child(0),
	})
}

// accessesOf lists the uses of a property that run its getter or setter.
func (f *Facts) accessesOf(fn Node) (links []Link) {
	property := fn.Parent()
	if !property.Has(syntax.Getter | syntax.Setter) {
		return nil
	}
	kind, mentions := syntax.Getter, (*Unit).Accesses
	if property.Has(syntax.Setter) {
		kind, mentions = syntax.Setter, (*Unit).Definitions
	}
	for _, unit := range f.users(property.Name(), fn) {
		for access := range mentions(unit, property.Name()) {
			isSet := access.Kind() == syntax.Member && access.Has(syntax.Target)
			if isSet == (kind == syntax.Setter) && access.Parent().Op() != "delete" && f.accessor(At(access), kind) == fn {
				links = append(links, Link{Call: Call{Expr: At(access), API: noAPI}, Func: fn, Direct: true})
			}
		}
	}
	return links
}
