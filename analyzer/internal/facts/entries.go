package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// IsCount reports whether a read is named as the number of a collection's entries is, or uses the one that `push` gives.
func IsCount(read Node) bool {
	return read.Name() == "length" || read.Name() == "size" || read.Method() == "push" && read.Parent().Kind() == syntax.Binary
}

// givesEntries reports whether a call gives a list, or an entry of a collection, that may be a pending promise.
func (f *Facts) givesEntries(call Call) bool {
	switch {
	case call.Is("*.get", "*.shift", "*.pop", "*.splice", "*.keys"):
		return f.mayHoldPromises(call.Subject())
	case call.Is("Set"):
		return f.Wait(call.With(call.Arg(0))).Kind != Microtasks
	}
	return call.Is("*.values", "*.slice", "*.concat", "*.at", "*.filter", "*.find", "Object.values") || call.Is("Array.from") && !call.Arg(1).Exists()
}

// mayHoldPromises is false for a collection whose entries are in sight, and none of them a pending promise.
func (f *Facts) mayHoldPromises(collection Expr) bool {
	if !f.IsCollection(collection) {
		return true
	}
	first := only(f.near.values(collection)).Expr
	if first.Kind() == syntax.New {
		first.Node = first.Arg(0)
	}
	adds := slices.DeleteFunc(f.Writers(f.Object(collection)), func(write Step) bool { return write.Change == Drain })
	return len(adds) == 0 && standsIn(first.Node) || f.Wait(first).Kind != Microtasks || slices.ContainsFunc(adds, f.mayAddPromise)
}

// mayAddPromise judges what a write puts in a collection. For a parameter, that is what the calls in sight pass.
func (f *Facts) mayAddPromise(write Step) bool {
	param := Param(write.Last())
	if !param.Exists() {
		return f.Wait(At(write.Last())).Kind != Microtasks
	}
	return slices.ContainsFunc(f.Links(param.Parent()), func(link Link) bool {
		arg, _ := f.enterLink(link, nil).argument(param)
		return Original(arg).Is(syntax.Call, syntax.New) && f.Wait(arg).Kind != Microtasks
	})
}
