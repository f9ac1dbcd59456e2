package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// What holds for all the calls of a function, or all the objects of a class, where none can be out of sight.

// maxCallerLevels is how far out the callers of callers are followed.
const maxCallerLevels = 2

// inEveryCall reports whether a test holds in all frames of one of the functions around n. Where a function hands its
// parameters on to itself, they are those of its other callers, so the calls from within callee are passed over.
func (f *Facts) inEveryCall(n, callee Node, levels int, test func(*Frame) bool) bool {
	for fn := n.Func(); levels > 0 && fn.Kind() == syntax.Function; fn = fn.Func() {
		if len(fn.Params()) == 0 {
			continue
		}
		links := slices.DeleteFunc(f.allLinks(fn), func(link Link) bool { return fn == callee && fn.Contains(link.Node) })
		if each(links, func(link Link) bool {
			from := func(caller *Frame) bool { return test(f.enterLink(link, caller)) }
			return from(nil) || f.inEveryCall(link.Node, fn, levels-1, from)
		}) {
			return true
		}
	}
	return false
}

// allLinks lists the links of a function that is run by a few calls that name it. It is empty for one that is exported,
// stored, bound or handed to a helper, as that may have others.
func (f *Facts) allLinks(fn Node) []Link {
	flow, links := f.Flow(fn), f.Links(fn)
	isNamed := func(use Node) bool {
		return (use == fn || use.Kind() == syntax.Ident) && !use.Parent().Is(syntax.Assign, syntax.Field)
	}
	if flow.Escapes || len(links) > maxCallers || !each(flow.Uses, isNamed) || !each(links, func(link Link) bool { return link.Exists() && link.via == nil }) {
		return nil
	}
	return slices.Clone(links)
}

// onEveryInstance reports whether a test holds in the method around n for each object of its class, where all that is
// done with the class is to make a few.
func (f *Facts) onEveryInstance(n Node, test func(*Frame) bool) bool {
	method := thisFunc(n)
	class := method.Parent().Parent()
	if class.Kind() != syntax.Class || method.Parent().Has(syntax.Static) || method == Constructor(class) || runsUnfinished(class) {
		return false
	}
	flow := f.Flow(class)
	return !flow.Escapes && len(flow.Uses) <= maxCallers && each(flow.Uses[1:], func(use Node) bool {
		return use.CalledBy().Kind() == syntax.New && test(f.intern(Frame{Func: method, this: use.CalledBy()}))
	})
}

// runsUnfinished reports whether a class's constructor calls one of its methods before it has set all its properties.
func runsUnfinished(class Node) bool {
	called := false
	for this := range Constructor(class).Own(syntax.This) {
		if called && this.Parent().Has(syntax.Target) {
			return true
		}
		called = called || this.MethodCall().Exists()
	}
	return false
}

// each reports whether a list has items, and all pass a test.
func each[T any](items []T, test func(T) bool) bool {
	return len(items) > 0 && !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}
