package rules

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// wantsStartValue reports whether a read is meant to see what a variable holds before a task changes it.
func wantsStartValue(p *Pass, run *facts.Run, task facts.Task, read, write step) bool {
	leadsUpTo := func(later step) bool { return read.Func() == later.Func() && read.Before(later.Node) }
	user := p.Call(read.With(read.PassedTo()))
	opensSource := task.On.Subscribes() && slices.Contains(openers, user.Method()) && p.Same(user.Subject(), task.On.Subject())
	return leadsUpTo(write) || leadsUpTo(task.Start) && read.Loop() == task.Start.Loop() || opensSource || isBaseline(read) ||
		isReadAgain(p, run, task, read, user) || showsProgress(p, task, read, write)
}

// isReadAgain reports whether the task makes the same read itself, or the same call of a helper with it. So may a
// `then` or an interval that comes after the task.
func isReadAgain(p *Pass, run *facts.Run, task facts.Task, read step, user call) bool {
	return slices.ContainsFunc(p.Tasks(run), func(again facts.Task) bool {
		follows := again.Start.Node == task.Start.Node || again.On.Is("timers.setInterval") ||
			again.Start.Call.Role == facts.Then && again.Start.Receiver().Contains(task.Start.Node)
		return follows && slices.ContainsFunc(p.Eventually(again), func(s step) bool {
			return (s.Node == read.Node || len(user.Funcs) > 0 && s.Alike(user.Node)) && !isNestedResult(p, s, read)
		})
	})
}

// isNestedResult reports whether a step only repeats a read as part of a recursion: in a call that has a variable
// of its own, or that returns the value to no use.
func isNestedResult(p *Pass, s, read step) bool {
	return s.Func() == read.Func() && p.Place(s.With(read.Node)).Frame != read.Place.Frame ||
		s.Parent().Kind() == syntax.Return && s.Frame.Call.Parent().Kind() == syntax.Statement
}

// showsProgress reports whether a count is printed in a text that the task prints again as it counts.
func showsProgress(p *Pass, task facts.Task, read, write step) bool {
	text := textAround(read.Node)
	return write.Change == facts.Count && text != read.Node && slices.ContainsFunc(p.Eventually(task), func(s step) bool {
		return s.Does == facts.Invoke && s.Alike(text.PassedTo())
	})
}

// isShownBeforeAndAfter reports whether a value is printed, and printed again once the promise of its task is awaited.
func isShownBeforeAndAfter(p *Pass, task facts.Task, read, write step) bool {
	if isInForEach(task) || !shownBy(read).Exists() || !task.Start.Frame.Within(read.Frame) ||
		!slices.ContainsFunc(task.Steps, func(s step) bool { return s.Node == write.Node }) {
		return false
	}
	promise := declaredBy(task.Start.In(read.Frame))
	if !promise.Exists() || promise.Symbol().Reassigned() {
		return false
	}
	run := p.Run(p.Enter(read.Func())) // that of a caller ends at the await
	for again := range run.Accesses(p.Place(expr{Node: read.Node, Frame: run.Frame})) {
		if again.Alike(read.Node) && areShownAlike(p, read, again) && slices.ContainsFunc(run.Before(again), func(s step) bool {
			return s.Does == facts.Pause && s.Frame == run.Frame && read.Before(s.Node) && s.Dominates(again) && waitsFor(p, s, promise, task)
		}) {
			return true
		}
	}
	return false
}

// declaredBy is the variable whose initial value holds a node.
func declaredBy(n Node) Node {
	for parent := range n.Ancestors() {
		if parent.Kind() == syntax.Declarator && parent.Child(0).Kind() == syntax.Ident {
			return parent.Child(0)
		}
	}
	return Node{}
}

// waitsFor reports whether an await is of the promise in a variable, or of all those in it, and lasts as long as a task's wait.
func waitsFor(p *Pass, pause step, promise Node, task facts.Task) bool {
	awaited := pause.Child(0)
	if p.Call(pause.With(awaited)).Is("Promise.all", "Promise.allSettled") {
		awaited = awaited.Arg(0)
	}
	if awaited.Kind() != syntax.Ident || awaited.Symbol() != promise.Symbol() {
		return false
	}
	wait := p.Awaited(pause.Expr)
	isItsCall := task.Start.Fork != nil && task.Start.Fork.Call == promise.Next()
	return isItsCall || task.Queue == facts.Microtask || wait.On.Node == task.On.Node || wait.Kind == facts.Unseen && task.Queue == facts.Listener
}

// shownBy is the call that is given a read, or a text with it, and whose own result is not used.
func shownBy(read step) Node {
	if show := textAround(read.Node).PassedTo(); show.Parent().Kind() == syntax.Statement {
		return show
	}
	return Node{}
}

// textAround is the template or the sum that a value is a part of, or else the value.
func textAround(value Node) Node {
	for value.Parent().Kind() == syntax.Template || value.Parent().Op() == "+" {
		value = value.Parent()
	}
	return value
}

// areShownAlike reports whether two reads are both printed, or both go to one logger with some text.
func areShownAlike(p *Pass, a, b step) bool {
	first, second := p.Call(a.With(shownBy(a))), p.Call(b.With(shownBy(b)))
	hasText := first.Arg(0).Is(syntax.String, syntax.Template) || first.Arg(0).Op() == "+"
	return first.Role == facts.Output && second.Role == facts.Output || hasText && first.Callee().Alike(second.Callee())
}

// isBaseline recognises `const before = count`, where `count - before` or a comparison of the two follows.
func isBaseline(read step) bool {
	if read.Parent().Kind() != syntax.Declarator {
		return false
	}
	for use := range read.Parent().Child(0).Symbol().Reads() {
		if pair := use.Parent(); pair.Kind() == syntax.Binary && slices.ContainsFunc([]Node{pair.Child(0), pair.Child(1)}, read.Alike) {
			return true
		}
	}
	return false
}

// bringsNoResult reports whether a write takes a constant away or puts it back, or moves on the status of a
// record that is filed for later.
func bringsNoResult(p *Pass, initial expr, write step) bool {
	value := write.Stored()
	if write.Op() != "=" || !isDefault(initial.Node) {
		return false
	}
	clears := value.Is(syntax.Nullish, syntax.String) && isPlaceholder(p, write.With(value))
	return clears || value.Alike(initial.Node) || value.Kind() == syntax.String && write.Place.Path != "" && isFiled(write.Place.Root)
}

// isFiled reports whether a variable's object is put in a list or a map.
func isFiled(variable Node) bool {
	return slices.ContainsFunc(slices.Collect(variable.Symbol().Reads()), func(use Node) bool {
		method := use.PassedTo().Method()
		return method == "set" || method == "add" || method == "push"
	})
}

// isForNoItems reports whether a read is made only if the list for whose items a task is started has none.
func isForNoItems(p *Pass, run *facts.Run, task facts.Task, read step) bool {
	return slices.ContainsFunc(p.Guards(read.Expr, run.Frame), func(guard facts.Guard) bool {
		list := guard.EmptyList()
		return slices.ContainsFunc(run.Repeaters(task.Start), func(loop expr) bool { return goesThrough(loop, list) })
	})
}

// goesThrough reports whether a loop, or a call of `forEach` or the like, has one round for each item of a list.
func goesThrough(loop expr, list Node) bool {
	bound := facts.Original(loop.With(loop.Test().Child(1)))
	return list.Exists() && (loop.Receiver().Alike(list) || loop.Kind() == syntax.ForEach && loop.Child(0).Alike(list) ||
		facts.IsCount(bound.Node) && bound.Child(0).Alike(list))
}

// maxLoads is how many of a function's calls are searched for a first load, which keeps long scripts linear.
const maxLoads = 256

// isReload reports whether the call that starts a task may have been made and finished before, so that a read gets that result.
func isReload(p *Pass, run *facts.Run, task facts.Task, write step) bool {
	fn := run.Frame.Func
	mayBeDoneBefore := func(other, own Node) bool {
		if other == own || !other.Callee().Alike(own.Callee()) {
			return false
		}
		isAwaited := facts.Consumer(other).Kind() == syntax.Await && other.Alike(own)
		switch host := other.Func(); host {
		case own.Func():
			return isAwaited && other.Before(own)
		case fn:
			return isAwaited && other.Before(task.Start.In(run.Frame))
		default:
			return fn.Kind() == syntax.Function && !write.Place.OwnedBy(run.Frame) && (host.Contains(fn) || facts.IsTop(host))
		}
	}
	for frame := task.Start.Frame; frame != run.Frame && frame.Within(run.Frame); frame = frame.Caller {
		if frame.Call.Kind() != syntax.Call || write.Place.OwnedBy(frame) {
			continue
		}
		callers := p.Links(frame.Func)
		if slices.ContainsFunc(callers[:min(len(callers), maxLoads)], func(link facts.Link) bool { return mayBeDoneBefore(link.Node, frame.Call) }) {
			return true
		}
	}
	return false
}
