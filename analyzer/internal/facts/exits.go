package facts

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// Where the process is ended by `process.exit`.

// EndsInExit reports whether the last thing that a block does is `process.exit`, or a helper that ends with it.
func (f *Facts) EndsInExit(block Node) bool { return f.IsExit(LastWork(block).Child(0)) }

// IsExit reports whether a call, or the await of one, ends the process before the code goes on.
func (f *Facts) IsExit(call Node) bool { return f.isExit(call, maxCallerLevels) }

func (f *Facts) isExit(n Node, depth int) bool {
	isAwaited := n.Kind() == syntax.Await
	if isAwaited {
		n = n.Child(0)
	}
	if n.Kind() != syntax.Call {
		return false
	}
	call := f.Call(At(n))
	helper := only(call.Funcs)
	if depth == 0 || !helper.Exists() {
		return call.Is("process.exit")
	}
	return f.endsByExiting(helper.Node, depth-1) && (isAwaited || !Suspends(helper.Node))
}

// endsByExiting reports whether every path through a function comes to an exit as its last work.
func (f *Facts) endsByExiting(fn Node, depth int) bool {
	last := fn.Body()
	if last.Kind() == syntax.Block {
		last = LastWork(last)
	}
	if !f.isExit(last.Child(0), depth) {
		return false
	}
	for result := range fn.Own(syntax.Return) {
		if result.Before(last) {
			return false
		}
	}
	return true
}

// LeadsToExit reports whether process.exit always follows n in its own block, and n is in no `for await`.
func (f *Facts) LeadsToExit(n Node) bool {
	for parent := range n.Ancestors() {
		if parent.IsLoop() && parent.Has(syntax.Async) {
			return false
		}
		if f.EndsInExit(parent) && Reaches(n, LastWork(parent)) {
			return true
		}
	}
	return false
}

// AlwaysExitsAfter reports whether a block around n, or a `finally`, ends in an exit that no `return` on the way avoids.
func (f *Facts) AlwaysExitsAfter(n Node) bool {
	for block := range n.Ancestors() {
		if block.Kind() == syntax.Try {
			block = block.Child(2)
		}
		if exit := LastWork(block).Child(0); f.EndsInExit(block) && n.Before(exit) && AlwaysFollows(exit, n) {
			return true
		}
	}
	return false
}

// promptly is the longest delay, in ms, of an exit that only gives the process a moment to finish.
const promptly = 1000

// ExitsSoonAfter reports whether one of the next statements after n always schedules an exit: for the next turn, after a
// short delay, once output or a file is written, or once a child has started.
func (f *Facts) ExitsSoonAfter(n Node) bool {
	statement := n
	for statement.Exists() && !statement.Parent().Is(syntax.Block, syntax.Case, syntax.Program) {
		statement = statement.Parent()
	}
	for range maxRivals {
		if block := statement.Parent(); statement == block.Last() && block.Parent().Kind() == syntax.Try {
			statement = block.Parent()
		}
		statement = statement.Next()
		later := statement.Child(0)
		if later.Kind() != syntax.Call || later.Func() != n.Func() {
			continue
		}
		call := f.Call(At(later))
		callback, isSoon := call.Last(), call.Role == Output || call.Is("fs.writeFile", "fs.appendFile") || call.Subscribes() && f.Event(call) == "spawn"
		if call.Queue == Tick || call.Queue == Immediate || call.Queue == Timer {
			ms, known := f.Delay(call)
			callback, isSoon = call.Arg(0), call.Queue != Timer || known && ms <= promptly
		}
		if isSoon && f.endsByExiting(Written(callback), maxCallerLevels) && AlwaysFollows(later, n) {
			return true
		}
	}
	return false
}

// LastWork is a block's last statement, short of a closing `break` or bare `return`.
func LastWork(block Node) Node {
	if !block.Is(syntax.Block, syntax.Case, syntax.Program) {
		return Node{}
	}
	last := block.Last()
	if last.Is(syntax.Return, syntax.Break) && !last.Child(0).Exists() {
		return last.Previous()
	}
	return last
}

// CallersExit reports whether process.exit follows each call of a function, or of its callers in turn.
func (f *Facts) CallersExit(fn Node) bool { return f.callersExit(fn, maxHops) }

func (f *Facts) callersExit(fn Node, depth int) bool {
	return depth > 0 && !slices.ContainsFunc(f.Links(fn), func(link Link) bool {
		if !link.Inline() && link.Role != Then {
			return true
		}
		return !f.chainsExit(link.Node) && !f.LeadsToExit(link.Node) && !f.AlwaysExitsAfter(link.Node) && !f.callersExit(link.Node.Func(), depth-1)
	})
}

// chainsExit reports whether a `then` or `finally` in the chain on a promise ends the process.
func (f *Facts) chainsExit(promise Node) bool {
	if all := f.Call(At(promise.Parent().PassedTo())); promise.Parent().Kind() == syntax.Array && all.Role == Combine {
		promise = all.Node
	}
	for then := f.Call(At(promise.MethodCall())); then.Role == Then; then = f.Call(At(then.MethodCall())) {
		callback := f.Value(At(then.Arg(0)))
		if !then.Is("*.catch") && (callback.Name == "process.exit" || callback.Kind == Func && f.hasExit(callback.Node)) {
			return true
		}
	}
	return false
}

// hasExit reports whether a function calls process.exit, or always calls a helper that does.
func (f *Facts) hasExit(fn Node) bool {
	for call := range fn.Own(syntax.Call) {
		if f.isExit(call, 0) || f.IsExit(call) && !IsConditional(call) {
			return true
		}
	}
	return false
}
