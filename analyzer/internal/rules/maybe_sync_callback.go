package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/finding"
)

var maybeSyncCallback = &Rule{
	ID:       "maybe-sync-callback",
	Summary:  "A caller's callback is called synchronously on one path and asynchronously on another.",
	Severity: finding.Warning,
	Check:    checkMaybeSyncCallback,
}

// streamMethods get their callbacks from Node's streams, which cope with either timing.
var streamMethods = strings.Fields("write writev transform flush final destroy construct read")

func checkMaybeSyncCallback(p *Pass) {
	for _, fn := range p.Functions() {
		for _, param := range facts.CalledParams(fn) {
			calls := p.CallsOf(param)
			for _, now := range calls {
				later := slices.DeleteFunc(slices.Clone(calls), func(c facts.Callback) bool { return !c.Later })
				if !now.Later && len(later) > 0 && isExclusive(now, later) && !expectsEither(p, fn, param) {
					reportMaybeSync(p, param, now, later)
				}
			}
		}
	}
}

// isExclusive is false when one call of the function uses the callback both ways, as a subscription
// that starts with the current value does.
func isExclusive(now facts.Callback, later []facts.Callback) bool {
	return !slices.ContainsFunc(later, func(c facts.Callback) bool {
		return c.Start == now.Start || facts.Reaches(now.Start, c.Start) || facts.Dominates(c.Start, now.Start) && !c.Start.Contains(c.Call)
	})
}

// expectsEither reports whether the callback comes from a promise, a stream or a framework's middleware chain.
func expectsEither(p *Pass, fn, param Node) bool {
	name, method := facts.FuncName(fn), fn.Parent()
	if param.Bare().Name() == "next" || slices.Contains(streamMethods, strings.TrimPrefix(name, "_")) &&
		(name[0] == '_' || method.Parent().PassedTo().Exists()) {
		return true
	}
	return !slices.ContainsFunc(p.Links(fn), func(link facts.Link) bool { return link.Direct || link.Context == facts.Uncalled })
}

func reportMaybeSync(p *Pass, param Node, now facts.Callback, later []facts.Callback) {
	fn, name := param.Func(), quote(param.Bare().Name())
	found := report{
		Message: fmt.Sprintf("%s runs before %s returns on this path, but afterwards on another", name, funcName(fn, "the function")),
		Related: related{note(later[0].Call, "%s is called later here", name)},
		Why:     "the caller cannot know whether the code after its call has run when the callback does",
		Help:    "defer this call with `process.nextTick`",
	}
	if target := now.Call.Callee(); target.Symbol() == param.Bare().Symbol() && !now.Call.Has(syntax.Optional) && !p.Unit.Declares("process") {
		opening := target.Span()
		opening.End += strings.IndexByte(p.Unit.Text[opening.End:], '(') + 1
		text := "process.nextTick(" + target.Name()
		if now.Call.Arg(0).Exists() {
			text += ", "
		}
		found.Fix = unsafeFix("Defer with process.nextTick", finding.Edit{Span: opening, Text: text})
	}
	marks := []finding.Mark{mark(finding.Frame, fn), site(now.Call)}
	for _, c := range later {
		marks = append(marks, other(c.Call))
	}
	p.Report(now.Call, found, marks...)
}
