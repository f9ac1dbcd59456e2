package rules

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

var maybeSyncCallback = &Rule{
	ID:       "maybe-sync-callback",
	Summary:  "A caller's callback is called synchronously on one path and asynchronously on another.",
	Severity: finding.Warning,
	Check:    checkMaybeSyncCallback,
	Judge:    maybeSyncCallbackJudge,

	AllBranches: true,
}

// streamMethods get their callbacks from Node's streams, which cope with either timing.
var streamMethods = strings.Fields("write writev transform flush final destroy construct read")

func checkMaybeSyncCallback(p *Pass) {
	for _, fn := range p.Functions() {
		for _, received := range facts.CalledParams(fn) {
			param := received.Node
			calls := p.CallsOf(param)
			later := slices.DeleteFunc(slices.Clone(calls), func(c facts.Callback) bool { return !c.Later })
			i := slices.IndexFunc(calls, func(now facts.Callback) bool {
				return !now.Later && isExclusive(p, now, later) && !startsSeries(p, param, now)
			})
			if i >= 0 && len(later) > 0 && isCompletion(p, received, calls) &&
				!slices.ContainsFunc([]Node{param, received.Param}, func(n Node) bool { return expectsEither(fn, n) || isDeferred(p, n) }) &&
				timingShows(p, received.Param, 2) && !isWhenReady(p, fn, later) {
				reportMaybeSync(p, param, calls[i], later)
			}
		}
	}
}

var callbackName = regexp.MustCompile(`(?i)^(cb|done|success|complete|on[a-z]+)$|callback`)

// isCompletion tells a callback that hears a result from a function that is called for its own result.
func isCompletion(p *Pass, received facts.Received, calls []facts.Callback) bool {
	param := received.Node
	if slices.ContainsFunc(calls, func(c facts.Callback) bool {
		return c.Call.Parent().Is(syntax.Await, syntax.Declarator) && c.Call.Callee().Symbol() == param.Bare().Symbol()
	}) {
		return false
	}
	if received.Option != "" {
		return callbackName.MatchString(received.Option)
	}
	endsIO := func(c facts.Callback) bool { return p.Call(facts.At(c.Call)).Queue == facts.IO }
	return callbackName.MatchString(param.Bare().Name()) || slices.ContainsFunc(calls, endsIO) ||
		!received.Param.Next().Has(syntax.Target) && !slices.ContainsFunc(calls, func(c facts.Callback) bool {
			user := facts.Consumer(c.Call)
			return user.Kind() != syntax.Statement && (user.Kind() != syntax.Return || c.Later && facts.Consumer(c.Start).Kind() == syntax.Return && c.Call.Func() == param.Func())
		})
}

// timingShows reports whether some caller could notice when a callback runs: it is a script or outside the
// project, what it does next meets what the callback does, or it passes on the callback of such a caller.
func timingShows(p *Pass, param Node, depth int) bool {
	fn := param.Func()
	return slices.ContainsFunc(p.Links(fn), func(link facts.Link) bool {
		if !link.Direct {
			return link.Context == facts.Uncalled && p.IsOffered(fn)
		}
		if p.Value(link.With(link.Callee())).IsPromisified() {
			return false // a promise reports both timings alike
		}
		caller, given := link.Node.Func(), link.Arg(param.Position())
		if !given.Exists() {
			given = link.Last()
		}
		if own := facts.Param(given); own.Func() == caller {
			return depth > 0 && caller != fn && timingShows(p, own, depth-1)
		}
		return facts.IsTop(caller) ||
			!facts.IsLast(link.Node) && (isScript(p, caller) || meetsCallback(p, link.Node, given))
	})
}

// isWhenReady recognises a library's "now, or else on the event" helper, whose callers want no more than that.
func isWhenReady(p *Pass, fn Node, later []facts.Callback) bool {
	return fn.Size() < 100 && !slices.ContainsFunc(later, func(c facts.Callback) bool { return !p.Call(facts.At(c.Start)).Subscribes() }) &&
		!slices.ContainsFunc(p.Links(fn), func(link facts.Link) bool { return link.Direct && isScript(p, link.Node.Func()) })
}

// isScript reports whether a function is a part of a program's main flow: it runs at start-up, or is a
// callback that is written inside such code.
func isScript(p *Pass, fn Node) bool {
	for fn.PassedTo().Exists() {
		fn = fn.Func()
	}
	return runsAtStartup(p, fn)
}

// meetsCallback reports whether the code after a call shares state or output with the callback that it gave.
func meetsCallback(p *Pass, c, callback Node) bool {
	run := p.Outline(c.Func())
	for _, s := range run.Invocations(c) {
		after := facts.Promptly(slices.DeleteFunc(slices.Clone(run.After(s)), func(next step) bool {
			return next.Frame != run.Frame || next.Node == c || !s.Reaches(next)
		}))
		for _, fn := range p.Funcs(s.With(callback)) {
			inside := facts.Promptly(p.Run(p.CallBack(fn, s.Call)).Steps)
			if slices.ContainsFunc(facts.Conflicts(after, inside), isUnchecked) || slices.ContainsFunc(after, prints) && slices.ContainsFunc(inside, prints) {
				return true
			}
		}
	}
	return false
}

// isUnchecked is false for the flag or count with which a caller tells the two timings apart.
func isUnchecked(conflict facts.Conflict) bool {
	return !slices.ContainsFunc([]step{conflict.A, conflict.B}, func(s step) bool {
		return s.Does == facts.Read && facts.IsTested(s.Node) || s.Change == facts.Count || s.Does == facts.Write && s.Stored().Kind() == syntax.Boolean
	})
}

func prints(s step) bool { return s.Call.Role == facts.Output }

// isExclusive is false when one call of the function uses the callback both ways, as a subscription
// that starts with the current value does.
func isExclusive(p *Pass, now facts.Callback, later []facts.Callback) bool {
	return !slices.ContainsFunc(later, func(c facts.Callback) bool {
		if facts.Handles(now.Start, c.Start) || isForEmptyList(p, now, c) {
			return false
		}
		return c.Start == now.Start || facts.Reaches(now.Start, c.Start) || c.Start == c.Call && facts.Reaches(c.Start, now.Start) ||
			facts.Dominates(c.Start, now.Start) && !c.Start.Contains(c.Call)
	})
}

// isForEmptyList reports whether one call is made only if the list, for whose items another is started, has none.
func isForEmptyList(p *Pass, now, later facts.Callback) bool {
	return slices.ContainsFunc(p.GuardsWithin(facts.At(now.Start), Node{}), func(guard facts.Guard) bool {
		list := guard.EmptyList()
		if left, most := guard.AtMost(); most == 0 && facts.IsCount(left.Symbol().Init()) {
			list = left.Symbol().Init().Child(0) // a count of the items that are still to come
		}
		return goesThrough(facts.At(later.Start), list) || goesThrough(facts.At(later.Start.Loop()), list)
	})
}

// startsSeries reports whether a call only starts a series, as `next()` does: it passes no error, and the list
// has been found to have items.
func startsSeries(p *Pass, param Node, now facts.Callback) bool {
	if now.Inner.Func() == param.Func() {
		return false
	}
	lengths := func(n Node) (found []Node) {
		for _, guard := range p.GuardsWithin(facts.At(n), Node{}) {
			found = slices.AppendSeq(found, guard.Own(syntax.Member))
		}
		return slices.DeleteFunc(found, func(member Node) bool { return member.Name() != "length" })
	}
	start := facts.At(now.Start)
	if series := p.Value(start.With(start.Callee())); series.Node == now.Inner.Func() {
		if frame := p.Invoke(series, start); p.RuledOut(expr{Node: now.Inner, Frame: frame}, frame) {
			return true // as is the call behind `if (err)`
		}
	}
	return slices.ContainsFunc(lengths(now.Start), func(length Node) bool { return slices.ContainsFunc(lengths(now.Inner), length.Alike) })
}

// isDeferred reports whether a parameter is replaced by a wrapper that puts its calls off.
func isDeferred(p *Pass, param Node) bool {
	for target := range param.Bare().Symbol().Targets() {
		wrapper := facts.At(target.Parent().Child(1))
		if target.Parent().Op() == "=" && (p.Value(wrapper).Name == "dezalgo()" || slices.ContainsFunc(p.Funcs(wrapper), func(fn facts.Value) bool {
			return slices.ContainsFunc(p.Outline(fn.Node).Steps, func(s step) bool { return p.Feeds(s.Call, facts.AnyQueue) })
		})) {
			return true
		}
	}
	return false
}

// expectsEither reports whether the callback comes from a stream, a promise, a chain of middleware or a
// helper that drives the function, such as a queue.
func expectsEither(fn, param Node) bool {
	name, options := facts.FuncName(fn), fn.Parent().Parent()
	return slices.Contains([]string{"next", "resolve", "reject"}, param.Bare().Name()) || facts.GivenTo(fn).Exists() ||
		slices.Contains(streamMethods, strings.TrimPrefix(name, "_")) && (name[0] == '_' || options.PassedTo().Exists())
}

func reportMaybeSync(p *Pass, param Node, now facts.Callback, later []facts.Callback) {
	fn, name := param.Func(), quote(param.Bare().Name())
	found := report{
		Message: fmt.Sprintf("%s runs before %s returns on this path, but afterwards on another", name, funcName(fn, "the function")),
		Related: related{note(later[0].Call, "%s is called later here", name)},
		Why:     "the caller cannot know whether the code after its call has run when the callback does",
		Help:    "defer this call with `process.nextTick`",
	}
	if target := now.Call.Callee(); target.Kind() == syntax.Ident && target.Symbol() == param.Bare().Symbol() &&
		!now.Call.Has(syntax.Optional) && !p.Unit.Declares("process") {
		opening := target.Span()
		opening.End += strings.IndexByte(p.Unit.Text[opening.End:], '(') + 1
		text := "process.nextTick(" + target.Name()
		if now.Call.Arg(0).Exists() {
			text += ", "
		}
		found.Fix = unsafeFix("Defer with process.nextTick", finding.Edit{Span: opening, Text: text})
	}
	marks := []finding.Mark{mark(finding.Frame, fn), site(now.Inner)}
	for _, c := range later {
		marks = append(marks, other(c.Call))
	}
	p.Report(now.Call, found, marks...)
}

// The fault is both timings: one call that calls back before it returns, and one that does so later.
var maybeSyncCallbackJudge = &evidence.Judge{
	Setups: []evidence.Setup{{Bursts: []int{1}}, {Again: true}},
	See: func(run *evidence.Run) *evidence.Sighting {
		var now, later *evidence.Event
		for call := range run.Each(evidence.Is(evidence.Reached, finding.Site, finding.Other)) {
			frame := run.Hit(call.Flow)
			if frame == nil {
				continue
			}
			// A call that hands the callback on ends with nothing of the caller's having run.
			ranInside := evidence.Is(evidence.Printed).Or(evidence.Is(evidence.Answered)).Or(evidence.Is(evidence.Heard)).In(call.Hit)
			handedOn := run.First(evidence.Is(evidence.Left).In(call.Hit)) != nil &&
				run.First(ranInside.And(func(e *evidence.Event) bool { return e.Step == call.Step })) == nil
			schedules := run.First(evidence.Is(evidence.Scheduled).In(call.Hit).And(func(e *evidence.Event) bool {
				return evidence.Covers(call.At, e.Origin)
			})) != nil
			switch {
			case call.Role == finding.Site && call.Step == frame.Step && !schedules:
				now = cmp.Or(now, call)
			case call.Role == finding.Other && (call.Step > frame.Step || handedOn):
				later = cmp.Or(later, call)
			}
		}
		if now == nil || later == nil {
			return nil
		}
		return run.Saw("one call ran the callback before it returned, and another left it for later",
			evidence.Say(now.At, "one call runs the callback at once"), evidence.Say(later.At, "another leaves it for later"))
	},
}
