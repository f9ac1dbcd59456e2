package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// What a promise that is settled by hand waits for.

// executorWait finds out what `new Promise` waits for from where its executor's parameters go.
func (f *Facts) executorWait(promise Call) Wait {
	if api := f.api(f.Value(promise.With(promise.Arg(0))).Name); api != nil && api.Takes == FirstArg {
		return waitFor(Call{Expr: promise.Expr, API: f.api(api.Name + promised)}) // as in new Promise(setImmediate)
	}
	executor := only(f.Funcs(promise.With(promise.Arg(0))))
	if !executor.Exists() {
		return unseen
	}
	resolves, rejects := settlersOf(executor.Node)
	return f.settlersWait(promise.Expr, Expr{executor.Node, f.CallBack(executor, promise)}, resolves, rejects)
}

// settlersWait is what must happen before any use of a promise's resolve or reject, in a function that has them, settles it.
func (f *Facts) settlersWait(promise, fn Expr, resolves, rejects []Node) Wait {
	if len(resolves)+len(rejects) == 0 {
		return unseen
	}
	var wait Wait
	for i, use := range slices.Concat(resolves, rejects) {
		wait = wait.or(f.deferral(fn.With(use), fn.Node, promise.Node))
		if call := use.CalledBy(); call.Exists() {
			// A variable of unknown origin is far more often a result than a promise.
			if given := f.Wait(fn.With(call.Arg(0))); given.Kind != Unseen || call.Arg(0).Kind() == syntax.Call && i < len(resolves) {
				wait = wait.or(given)
			}
		}
	}
	return wait
}

// deferral is what must happen, once a promise is made, before a use of a settler that `within` has calls it.
func (f *Facts) deferral(use Expr, within, promise Node) Wait {
	var wait Wait
	if !use.CalledBy().Exists() {
		wait = f.handedOver(use)
	}
	for fn := use.Func(); fn != within && fn.Exists(); fn = fn.Func() {
		if fn.PassedTo().Exists() {
			wait = wait.or(f.handedOver(use.With(fn)))
			continue
		}
		for _, link := range f.Links(fn) {
			if link.Queue >= Timer {
				link.Frame = use.Frame
				wait = wait.or(Wait{Kind: EventLoop, On: link.Call})
			}
		}
		wait = wait.or(unseen)
	}
	for _, await := range f.awaitsBefore(use.Node) {
		if await.Func() != promise.Func() || promise.Before(await) {
			wait = wait.or(f.Awaited(use.With(await)))
		}
	}
	return wait
}

// handedOver is what must happen before the call that is given a function calls it.
func (f *Facts) handedOver(fn Expr) Wait {
	call := f.Call(fn.With(fn.PassedTo()))
	switch {
	case !call.takes(fn.Node):
		return unseen
	case call.Role == Then:
		return f.Wait(call.Subject())
	}
	return waitFor(call)
}
