package facts

import "github.com/looplint/looplint/analyzer/internal/syntax"

// Getters and setters, which run without a call.

// getter is the invocation of the getter that reading a property runs, if it has one.
func (f *Facts) getter(e Expr) *Frame {
	if e.Kind() != syntax.Member {
		return nil
	}
	return f.accessor(e, syntax.Getter)
}

// accessor is the invocation of the getter or setter behind a Member, or behind a Property of a pattern.
func (f *Facts) accessor(access Expr, kind syntax.Flags) *Frame {
	subject := access.Child(0)
	if access.Kind() == syntax.Property {
		if !access.Parent().Parent().Is(syntax.Declarator, syntax.Assign) {
			return nil
		}
		subject = access.Parent().Next()
	}
	if object := only(f.near.values(access.With(subject))); object.Kind == Instance || object.Kind == Literal {
		for _, definition := range f.definitions(object, access.Name()) {
			if definition.Has(kind) {
				return f.intern(Frame{Func: definition.Child(0), Call: access.Node, Caller: access.Frame, this: subject})
			}
		}
	}
	return nil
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
	if !property.Has(syntax.Getter) && !property.Has(syntax.Setter) {
		return nil
	}
	for _, unit := range f.users(property.Name(), fn) {
		kind, accesses := syntax.Getter, unit.Accesses(property.Name())
		if property.Has(syntax.Setter) {
			kind, accesses = syntax.Setter, unit.Definitions(property.Name())
		}
		for access := range accesses {
			if isSet := access.Kind() == syntax.Member && access.Has(syntax.Target); isSet != (kind == syntax.Setter) || access.Parent().Op() == "delete" {
				continue
			}
			if frame := f.accessor(At(access), kind); frame != nil && frame.Func == fn {
				links = append(links, Link{Call: Call{Expr: At(access), API: noAPI}, Func: fn, Direct: true})
			}
		}
	}
	return links
}
