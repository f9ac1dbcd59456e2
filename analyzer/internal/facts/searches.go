package facts

import (
	"regexp"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Waits that look through a whole list or object, as `while (!jobs.every(job => job.done))` does. An item may have many
// names, so they count as steady only in a repetition that changes no object at all.

// steadySearch says how long a call such as `some`, `find` or `reduce` gives the same result.
func (r *Repetition) steadySearch(call Call) Hold {
	predicate := call.With(call.Arg(0))
	if predicate.Kind() == syntax.Ident && !predicate.Symbol().Reassigned() {
		if named := r.Value(predicate); named.Kind == Func {
			predicate = named.Expr
		}
	}
	if !isPlainTest(predicate.Node) || !r.changesNoObject() {
		return Hold{}
	}
	item := predicate.Child(0)
	if call.Method() == "reduce" {
		item = item.Next()
	}
	hold := r.steady(call.Subject()).and(r.steady(call.With(call.Arg(1))))
	for use := range predicate.Own(syntax.Ident, syntax.This) {
		use = pathFrom(use)
		switch e := predicate.With(use); {
		case !predicate.Contains(rootOf(e).Symbol().Decl()):
			hold = hold.and(r.steady(e))
		case use.Kind() == syntax.Ident && use.Symbol().Decl().Parent() == predicate.Node:
		case use.Kind() == syntax.Member && use.Child(0).Kind() == syntax.Ident && use.Child(0).Symbol().Decl() == item && isOfItem(e) && !r.mayBeComputed(use):
			hold.Reads = append(hold.Reads, Step{Expr: e, Does: Read, Place: r.Place(e)})
		default:
			return Hold{} // what changes the deeper parts of an item cannot be found by one name
		}
	}
	return hold
}

// mayBeComputed reports whether a property is a collection's size, or has the name of a getter nearby.
func (f *Facts) mayBeComputed(read Node) bool {
	for definition := range f.namesakes(read) {
		if definition.Has(syntax.Getter) {
			return true
		}
	}
	return IsCount(read)
}

// isOfItem reports whether a path starts from what a search hands to its test. A test that is called directly has a
// frame, which tells its argument.
func isOfItem(path Expr) bool {
	decl, test := rootOf(path).Symbol().Decl(), path.Func()
	return decl.Parent() == test && (itemOf(decl).Exists() || path.Frame.of(test) == nil) && isPlainTest(test) && !path.Loop().Exists()
}

// writersByName lists the assignments to a property of any object, in the files near a read of it.
func (f *Facts) writersByName(read Node) (writers []Step) {
	for target := range f.namesakes(read) {
		if target.Kind() == syntax.Member && len(writers) < maxSources {
			writers = append(writers, f.writeAt(At(target.Parent())))
		}
	}
	return slices.DeleteFunc(writers, func(write Step) bool { return !write.Exists() })
}

// isPlainTest recognises `Boolean`, and a function that only reads and compares.
func isPlainTest(fn Node) bool {
	if fn.Kind() != syntax.Function {
		return globalName(fn) == "Boolean"
	}
	for range fn.All(syntax.Call, syntax.New, syntax.Assign, syntax.Update, syntax.Throw) {
		return false
	}
	return !fn.Has(syntax.Async | syntax.Lazy)
}

// copiesView recognises `Array.from(map.values())`. To copy an iterator that is kept somewhere would use it up.
func copiesView(call Call) bool {
	return call.Is("Array.from") && call.Arg(0).Kind() == syntax.Call && !call.Arg(1).Exists()
}

// statelessPattern matches a regular expression without the flags g and y, by which it would keep a position.
var statelessPattern = regexp.MustCompile(`^/.*/[dimsuv]*$`)

// matchesPattern recognises `pattern.test(text)` and `text.match(pattern)` with such a one.
func matchesPattern(call Expr) bool {
	isStateless := func(pattern Node) bool { return statelessPattern.MatchString(Original(call.With(pattern)).Source()) }
	return call.Method() == "test" && isStateless(call.Receiver()) || call.Method() == "match" && isStateless(call.Arg(0))
}

// steadyKeys says how long an object keeps its properties, which `in`, `Object.keys` and their kin look at.
func (r *Repetition) steadyKeys(object Expr) Hold {
	hold := r.steady(object)
	if place := r.Object(object); place.Exists() && r.changesNoObject() {
		hold.Reads = append(hold.Reads, Step{Expr: object, Does: Read, Place: place})
	}
	return hold
}

func (r *Repetition) changesNoObject() bool {
	return !r.Opaque && !setsResult(r.loop) && !slices.ContainsFunc(r.Steps, func(step Step) bool {
		return step.Does == Write && step.Child(0).Kind() != syntax.Ident || step.Call.Change != NoChange || step.Call.Is("Object.assign") ||
			step.Does == Invoke && step.Func() != r.loop.Func() && setsResult(step.Func())
	})
}

// setsResult reports whether code assigns to a property of what a call returns, which has no Place and so is no step.
func setsResult(code Node) bool {
	for target := range code.Own(syntax.Member, syntax.Index) {
		if target.Has(syntax.Target) && !rootOf(At(target)).Is(syntax.Ident, syntax.This) {
			return true
		}
	}
	return false
}
