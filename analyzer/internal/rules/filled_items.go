package rules

import (
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
)

// The part of read-before-ready in which work that a loop starts for each item of a list adds a property to that item.

func checkFilledItems(p *Pass, starter Node) {
	for loop := range starter.Own(syntax.ForEach, syntax.Statement) {
		if loop.Kind() == syntax.ForEach {
			if !loop.Has(syntax.Keys) {
				checkItems(p, loop, loop.Child(0), loop.Child(1))
			}
			continue
		}
		each := loop.Child(0)
		if each.Kind() == syntax.Await {
			each = each.Child(0)
		}
		if each.Method() == "forEach" || each.Method() == "map" {
			checkItems(p, each, each.Receiver(), facts.Written(each.Arg(0)).Child(0))
		}
	}
}

func checkItems(p *Pass, loop, list, item Node) {
	if item.Kind() != syntax.Ident || item.Symbol().Decl() != item {
		return
	}
	if list.Kind() != syntax.Ident || list.Symbol().Decl().Func() != loop.Func() || list.Symbol().Init().Kind() == syntax.Member {
		return // a list that lasts may have been filled by an earlier call
	}
	fills := lateFillsOf(item)
	if len(fills) == 0 {
		return
	}
	run := p.Run(p.Enter(loop.Func()))
	if slices.ContainsFunc(run.During(expr{Node: loop, Frame: run.Frame}), func(s step) bool { return s.Fork == nil && s.Change == facts.Append }) {
		return // it may collect the promises
	}
	for _, task := range p.Tasks(run) {
		isDelayed := task.Queue == facts.Timer && task.Start.Fork == nil
		if isDelayed || task.On.Subscribes() || !loop.Contains(task.Start.In(run.Frame)) || !bringsResults(p, task) {
			continue
		}
		for _, write := range p.Eventually(task) {
			if write.Does == facts.Write && slices.Contains(fills, write.Node) {
				checkListUses(p, run, task, write, list)
			}
		}
	}
}

// lateFillsOf lists the assignments that may give an item a result after the loop has moved on. One to a property that
// the loop also reads is a refresh. There are none if the loop also stores a constant: such a status shows what is ready.
func lateFillsOf(item Node) (fills []Node) {
	for use := range item.Symbol().Reads() {
		member, assign := use.Parent(), use.Parent().Parent()
		if member.Kind() != syntax.Member || !member.Has(syntax.Target) || assign.Op() != "=" ||
			use.Func() == item.Func() && !facts.Param(item).Parent().Has(syntax.Async) {
			continue
		}
		if isDefault(assign.Last()) {
			return nil
		}
		fills = append(fills, assign)
	}
	for use := range item.Symbol().Reads() {
		if member := use.Parent(); !member.Has(syntax.Target) {
			fills = slices.DeleteFunc(fills, func(assign Node) bool { return member.Alike(assign.Child(0)) })
		}
	}
	return fills
}

func checkListUses(p *Pass, run *facts.Run, task facts.Task, write step, list Node) {
	for read := range run.Accesses(p.Place(expr{Node: list, Frame: run.Frame})) {
		if read.Does != facts.Read || read.Fork != nil || read.Frame != run.Frame || !task.Start.Precedes(read) || !comesFirst(p, run, task, read) {
			continue
		}
		if _, waits := run.NextPause(read); showsItems(p, read, write.Child(0).Name(), waits) && !isForNoItems(p, run, task, read) && !p.Claimed(read.Node) {
			reportEarlyRead(p, read.Node, task, read, write)
			return
		}
	}
}

// showsItems reports whether a read is of one item's property, or sends, prints or returns the whole list as it is then.
// What is printed ahead of an await may be meant to show the start.
func showsItems(p *Pass, read step, property string, waits bool) bool {
	if read.Kind() != syntax.Ident {
		return read.Kind() == syntax.Member && read.Name() == property && !facts.Decides(read.Node)
	}
	whole := read.Node
	if whole.Parent().Kind() == syntax.Property {
		whole = whole.Parent().Parent()
	}
	user := p.Call(read.With(whole.PassedTo()))
	if user.Is("JSON.stringify") || user.Method() == "json" {
		return true
	}
	return !waits && (user.Role == facts.Output || whole.Parent().Kind() == syntax.Return && read.Func().Has(syntax.Async))
}
