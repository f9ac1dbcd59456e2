package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// A deferred is a call of `Promise.withResolvers()`. It stands for its promise as a `new Promise` does, and the
// function around it takes the place of an executor.

// IsDeferred reports whether a node is such a call.
func IsDeferred(n Node) bool { return n.Method() == "withResolvers" }

// Maker is the deferred that a promise is taken from, or else its Original.
func Maker(promise Expr) Expr {
	promise = Original(promise)
	var whole Expr
	if promise.Kind() == syntax.Member && promise.Name() == "promise" {
		whole = promise.With(promise.Child(0))
	} else if taken := promise.Symbol().Decl().Parent(); taken.Kind() == syntax.Property && taken.Name() == "promise" && !promise.Symbol().Reassigned() {
		whole = Expr{taken.Parent().Next(), promise.Frame.scope(taken.Func())}
	}
	if whole = Original(whole); IsDeferred(whole.Node) {
		return whole
	}
	return promise
}

// partUses lists the mentions of a deferred's promise, resolve or reject, and reports whether there can be no others.
func partUses(deferred Node, name string) (uses []Node, all bool) {
	if deferred.Parent().Kind() != syntax.Declarator {
		return nil, false
	}
	target := deferred.Parent().Child(0)
	variable, isWhole := target.Symbol(), target.Kind() == syntax.Ident
	all = true
	for _, taken := range target.Children() {
		if all = all && taken.Name() != ""; taken.Name() == name {
			variable = taken.Child(0).Bare().Symbol()
		}
	}
	seen := 0
	for use := range variable.Reads() {
		switch seen++; {
		case seen > maxCandidates:
			return uses, false
		case !isWhole:
			uses = append(uses, use)
		case use.Parent().Kind() != syntax.Member:
			all = false
		case use.Parent().Name() == name:
			uses = append(uses, use.Parent())
		}
	}
	return uses, all
}

// ExecutorOf is the function that has the resolve and the reject of a deferred or a `new Promise`.
func ExecutorOf(promise Node) Node {
	if IsDeferred(promise) {
		return promise.Func()
	}
	return Written(promise.Arg(0))
}

// PromiseRunning is the `new Promise` of which a function is the executor.
func (f *Facts) PromiseRunning(fn Node) Node {
	if made := GivenTo(fn); made.Kind() == syntax.New && f.Call(At(made)).Role == Executor {
		return made
	}
	return Node{}
}

// Settlers lists the mentions of those two, and reports whether there can be no others.
func Settlers(promise Node) (resolves, rejects []Node, all bool) {
	if !IsDeferred(promise) {
		resolves, rejects = settlersOf(ExecutorOf(promise))
		return resolves, rejects, true
	}
	resolves, all = partUses(promise, "resolve")
	rejects, _ = partUses(promise, "reject")
	return resolves, rejects, all
}

func settlersOf(executor Node) (resolves, rejects []Node) {
	params := append(executor.Params(), Node{}, Node{})
	return slices.Collect(params[0].Symbol().Reads()), slices.Collect(params[1].Symbol().Reads())
}

// LaterRejects lists the places where a deferred's reject is given away or used in a callback.
func LaterRejects(deferred Node) []Node {
	rejects, _ := partUses(deferred, "reject")
	return slices.DeleteFunc(rejects, func(use Node) bool {
		if choice := use.Parent(); choice.Kind() == syntax.Conditional {
			use = choice
		}
		return !use.PassedTo().Exists() && use.Func() == deferred.Func()
	})
}

// PromiseAround is the `new Promise` whose executor holds a node, or the deferred whose promise the node's function ends by returning.
func (f *Facts) PromiseAround(n Node) Node {
	if around := f.PromiseRunning(n.Func()); around.Exists() {
		return around
	}
	end := n.Func().Body().Last()
	if made := Maker(At(end.Child(0))); end.Kind() == syntax.Return && IsDeferred(made.Node) && made.Func() == n.Func() && made.Before(n) {
		return made.Node
	}
	return Node{}
}

// deferredWait finds out what a deferred waits for from where its resolve and reject go.
func (f *Facts) deferredWait(deferred Expr) Wait {
	resolves, rejects, all := Settlers(deferred.Node)
	wait := f.settlersWait(deferred, deferred.With(deferred.Func()), resolves, rejects)
	if !all {
		return wait.or(unseen)
	}
	return wait
}

// deferredSleep is the sleep of a deferred that only the timer in the next statement can settle.
func (f *Facts) deferredSleep(deferred Expr) (Sleep, bool) {
	timer := f.Call(deferred.With(declarationOf(deferred.Node).Next().Child(0)))
	resolves, rejects, all := Settlers(deferred.Node)
	uses := slices.Concat(resolves, rejects)
	if !all || len(uses) == 0 || slices.ContainsFunc(uses, func(use Node) bool { return !timer.Contains(use) }) {
		return Sleep{}, false
	}
	return f.timerSleep(timer, f.onlySettles(timer, uses))
}

// returnedDeferred is the promise of a function that only makes a deferred, starts one thing and returns that promise.
func returnedDeferred(fn Node) Node {
	first := fn.Body().Child(0)
	result := first.Next().Next()
	if made := Maker(At(result.Child(0))); result.Kind() == syntax.Return && IsDeferred(made.Node) && declarationOf(made.Node) == first {
		return result.Child(0)
	}
	return Node{}
}

// declarationOf is the statement that stores a deferred.
func declarationOf(deferred Node) Node { return deferred.Parent().Parent() }
