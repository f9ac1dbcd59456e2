package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Sleep is the time for which a promise waits on a timer before it does anything else.
type Sleep struct {
	Ms    float64
	IsAll bool // it settles as soon as the timer fires
}

// safeLead is how many milliseconds one timer must be ahead of another, so that slow code between them does not matter.
const safeLead = 100

// EndWellBefore reports whether some awaits are all sleeps, which together end safely ahead of a delay.
func (f *Facts) EndWellBefore(awaits []Expr, ms float64) bool {
	for _, await := range awaits {
		sleep, found := f.OpeningSleep(await.With(await.Child(0)))
		if !found || !sleep.IsAll || await.Kind() != syntax.Await {
			return false
		}
		ms -= sleep.Ms
	}
	return ms >= safeLead
}

// OpeningSleep is the sleep of constant length with which a promise starts, if it has one.
func (f *Facts) OpeningSleep(promise Expr) (Sleep, bool) { return f.openingSleep(promise, maxHops) }

func (f *Facts) openingSleep(promise Expr, depth int) (Sleep, bool) {
	call := f.Call(Maker(promise))
	switch helper := only(call.Funcs); {
	case depth == 0:
	case call.Promise && (call.Queue == Timer || call.Queue == Immediate) && !call.Arg(2).Exists(): // the options may hold a signal
		return f.timerSleep(call, isPlainValue(call.Arg(1)))
	case call.Role == Then:
		sleep, found := f.openingSleep(call.Subject(), depth-1)
		return Sleep{Ms: sleep.Ms}, found
	case call.Role == Executor:
		executor := only(f.Funcs(call.With(call.Arg(0))))
		if first, isAll := f.opening(executor.Node); isAll {
			timer := f.Call(Expr{first, f.CallBack(executor, call)})
			return f.timerSleep(timer, f.onlySettles(timer, slices.Concat(settlersOf(executor.Node))))
		}
	case IsDeferred(call.Node):
		return f.deferredSleep(call.Expr)
	case call.Kind() == syntax.Call && helper.Kind == Func:
		first, isAll := f.opening(helper.Node)
		if deferred := returnedDeferred(helper.Node); deferred.Exists() {
			first, isAll = deferred, true
		} else if first.Kind() == syntax.Await {
			first = first.Child(0)
		} else if first.Parent().Kind() != syntax.Return {
			break
		}
		sleep, found := f.openingSleep(Expr{first, f.Invoke(helper, call.Expr)}, depth-1)
		return Sleep{sleep.Ms, sleep.IsAll && isAll}, found
	}
	return Sleep{}, false
}

func (f *Facts) timerSleep(timer Call, isAll bool) (Sleep, bool) {
	if !timer.Is(Timeouts...) {
		return Sleep{IsAll: isAll}, timer.Queue == Immediate
	}
	ms, known := f.Delay(timer)
	return Sleep{ms, isAll}, known && ms < 1<<31 // a longer delay overflows
}

// opening is the expression of the first statement that does a function's work, and whether nothing else in it can take time.
func (f *Facts) opening(fn Node) (first Node, isAll bool) {
	statement := f.firstWork(fn.Body())
	isTried := statement.Kind() == syntax.Try
	if isTried {
		statement = f.firstWork(statement.Child(0))
	}
	if !statement.Is(syntax.Statement, syntax.Return) {
		return Node{}, false
	}
	next := statement.Next()
	return statement.Child(0), !isTried && (!next.Exists() || next.Kind() == syntax.Return && isPlainValue(next.Child(0)))
}

func (f *Facts) firstWork(body Node) Node {
	if body.Kind() != syntax.Block {
		return body
	}
	statement := body.Child(0)
	for f.onlyNotes(statement) {
		statement = statement.Next()
	}
	return statement
}

// onlyNotes reports whether a statement only prints, or keeps a constant or the time, and so neither fails nor waits.
func (f *Facts) onlyNotes(statement Node) bool {
	value := statement.Child(0)
	if value.Kind() == syntax.Declarator && value.Child(0).Kind() == syntax.Ident {
		value = value.Child(1)
	}
	if statement.Kind() != syntax.Statement || value.Kind() != syntax.Call && !isPlainValue(value) {
		return false
	}
	for part := range statement.Own(syntax.Call, syntax.New, syntax.Await) {
		if role := f.Call(At(part)).Role; role != Output && role != Clock {
			return false
		}
	}
	return true
}

// onlySettles reports whether a timer does no more than call one of a promise's settlers with a plain value.
func (f *Facts) onlySettles(timer Call, settlers []Node) bool {
	settler, values := timer.Arg(0), []Node{timer.Arg(2)}
	if first, isAll := f.opening(settler); settler.Kind() == syntax.Function && isAll {
		settler, values = first.Callee(), first.Args()
	}
	return slices.Contains(settlers, settler) && !slices.ContainsFunc(values, func(value Node) bool { return !isPlainValue(value) })
}

func isPlainValue(n Node) bool {
	return n.Is(syntax.None, syntax.Nullish, syntax.Boolean, syntax.Number, syntax.String, syntax.Template, syntax.Array)
}
