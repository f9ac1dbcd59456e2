package facts

import (
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Code that runs once for an object, where each request has another.

// maxCallsPastGuard is how many calls the second search follows. Most such guards do last, so it has to be cheap.
const maxCallsPastGuard = 4

// RepeatedRoute runs a search for a route to n, and gives it the test for code that runs only once. If that finds none,
// it lets the search past guards that may belong to one call of the handler, and checks that they do.
func (f *Facts) RepeatedRoute(n Node, search func(runsOnce func(Node) bool) *Route) *Route {
	metOwn := false
	route := search(func(at Node) bool {
		metOwn = metOwn || f.RunsOnce(at) && f.mayRunOnceEach(at)
		return f.RunsOnce(at)
	})
	if route != nil || !metOwn {
		return route
	}
	left := maxCallsPastGuard
	route = search(func(at Node) bool {
		left--
		return left < 0 || f.RunsOnce(at) && !f.mayRunOnceEach(at)
	})
	if route == nil {
		return nil
	}
	frames := f.FramesAlong(route)
	for i, call := range route.Calls(n) {
		if f.RunsOnce(call) && !f.runsOnceEach(Expr{call, frames[i]}, frames[0], route.Context) {
			return nil
		}
	}
	return route
}

// mayRunOnceEach is a cheap first look at whether n's guards test `this`, or a variable of some function.
func (f *Facts) mayRunOnceEach(n Node) bool {
	return slices.ContainsFunc(f.GuardsWithin(At(n), Node{}), func(guard Guard) bool {
		return slices.ContainsFunc(slices.Collect(guard.Own(syntax.This, syntax.Ident)), func(root Node) bool {
			return root.Kind() == syntax.This || root.Symbol().Decl().Func().Kind() == syntax.Function
		})
	})
}

// runsOnceEach reports whether all the changing state that guards a call is new in each invocation of a handler.
func (f *Facts) runsOnceEach(call Expr, handler *Frame, context Context) bool {
	if slices.ContainsFunc(f.GuardsWithin(call, Node{}), f.asksPredicate) {
		return false
	}
	run, isGuarded := f.Sketch(call.With(call.Func().Body())), false
	for _, step := range run.Invocations(call.Node) {
		for read := range f.tested(run, step) {
			isLocal := read.Place.Path == "" && read.Place.Root.Func() == call.Func() && !f.IsCollection(read.Expr)
			isChanged := slices.ContainsFunc(slices.Collect(run.Accesses(read.Place)), func(s Step) bool { return s.Does == Write })
			if isLocal || !isChanged && len(f.Writers(read.Place)) == 0 {
				continue
			}
			if isGuarded = true; !f.isMadeBy(read.Place, handler) && !isOfInput(read, handler, context) || !f.startsBlank(read) {
				return false
			}
		}
	}
	return isGuarded
}

// isMadeBy reports whether a place is a variable, or a property of an object, that each invocation always makes anew.
func (f *Facts) isMadeBy(place Place, handler *Frame) bool {
	made := place.Made
	if place.Root.Kind() == syntax.Ident {
		if made = place.Root; place.Path != "" && !made.Symbol().Init().Is(syntax.Object, syntax.New) {
			return false
		}
	}
	if !made.Exists() || !place.OwnedBy(handler) || strings.Count(place.Path, ".") > 1 {
		return false
	}
	for at := (Expr{made, place.Frame}); at.Frame.Within(handler); at = at.Caller() {
		if IsConditional(at.Node) || f.RunsOnce(at.Node) {
			return false
		}
	}
	return true
}

// startsBlank reports whether nothing gives a tested place a value before the test, other than a method of its own object.
func (f *Facts) startsBlank(read Step) bool {
	if read.Method() == "has" {
		return true
	}
	initial, _ := f.Initial(read.Place)
	if initial.Exists() && !isFalsy(initial.Node) || len(slices.Collect(Constructor(read.Place.Root).Returns())) > 0 {
		return false
	}
	for target := range f.unit(read.Node).Definitions(read.Name()) {
		assign := target.Parent()
		if read.Kind() != syntax.Member || target.Kind() != syntax.Member || isFalsy(assign.Last()) {
			continue
		}
		isLater := assign.Func() == read.Func() && !target.Before(read.Node)
		isByMethod := target.Child(0).Kind() == syntax.This && assign.Func() != read.Func() && ClassOf(assign.Func()) == assign.Func()
		if !target.Alike(read.Node) || !isLater && !isByMethod {
			return false
		}
	}
	return true
}

// isOfInput reports whether a read is of a mark on the request, response or connection that a handler was given, or asks
// whether a collection has that very object.
func isOfInput(read Step, handler *Frame, context Context) bool {
	isInput := func(n Node) bool {
		return Param(n).Parent() == handler.Func && (context == Request || context == Connection)
	}
	if read.Method() == "has" {
		return isInput(Original(read.With(read.Arg(0))).Node)
	}
	path := strings.TrimPrefix(strings.TrimPrefix(read.Place.Path, ".locals"), ".state")
	return isInput(read.Place.Root) && strings.Count(path, ".") == 1
}
