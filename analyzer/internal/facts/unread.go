package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// IsPutAside reports whether a use of a value leads nowhere: it stores the value where nothing looks, or is in a
// function that nothing can call.
func (f *Facts) IsPutAside(use Node) bool {
	holder := use.Parent()
	if holder.Kind() == syntax.Property && f.isUnread(holder) {
		return f.isStored(holder.Parent())
	}
	return f.isStored(use) && f.isOnlyFilled(holder.Receiver()) || f.isNeverCalled(use.Func())
}

// isStored reports whether a value is added to a collection as it is written.
func (f *Facts) isStored(value Node) bool {
	call := value.PassedTo()
	return slices.Contains([]string{"push", "add", "set"}, call.Method()) && call.Last() == value && f.IsCollection(At(call.Receiver()))
}

// isUnread reports whether no code of the project reads a property of the same name.
func (f *Facts) isUnread(property Node) bool {
	for _, unit := range f.users(property.Name(), property) {
		for range unit.Accesses(property.Name()) {
			return false
		}
	}
	return property.Name() != ""
}

// isOnlyFilled reports whether a collection has entries added and removed, but never gives one out.
func (f *Facts) isOnlyFilled(holder Node) bool {
	if holder.Kind() != syntax.Ident && !isOwnField(holder) || !f.near.isKeptToItself(holder) {
		return false
	}
	for use := range readsOf(holder) {
		if method := use.MethodCall().Method(); !isFilling(use, "") && method != "delete" && method != "has" {
			return false
		}
	}
	return true
}

// isNeverCalled recognises a local function that nothing names, and a method that a helper offers to callers who all ignore it.
func (f *Facts) isNeverCalled(fn Node) bool {
	if holder, helper := fn.Parent(), fn.Func(); holder.Kind() == syntax.Property {
		return holder.Parent().Parent().Kind() == syntax.Return && f.isUnread(holder) && len(f.allLinks(helper)) > 0 &&
			!slices.ContainsFunc(f.allLinks(helper), func(link Link) bool { return !isTakenApart(link.Node) })
	}
	return IsNeverUsed(fn)
}

// isTakenApart reports whether only named properties of a call's result are used.
func isTakenApart(call Node) bool {
	target := call.Parent().Child(0)
	if call.Parent().Kind() != syntax.Declarator || target.Kind() == syntax.Object {
		return call.Parent().Kind() == syntax.Member || target.Kind() == syntax.Object && target.Last().Kind() != syntax.Spread
	}
	for use := range target.Symbol().Reads() {
		if use.Parent().Kind() != syntax.Member {
			return false
		}
	}
	return true
}
