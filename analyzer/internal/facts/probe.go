package facts

import (
	"cmp"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/finding"
)

const (
	maxEntries = 3
	maxWants   = 6  // with this many, those of further callers are left out
	maxReached = 16 // functions searched
)

// Ways finds the files to run, the exported functions to call and the inputs to send, so that n may be reached.
func (f *Facts) Ways(n Node) (probe finding.Probe) {
	var entries []finding.Entry
	var tops []*Unit
	var made []finding.Entry // these assume more, so they come last
	guards := f.guardsToPass(n)
	probe.Wants, probe.Tests, probe.Failure = f.wantsOf(guards), f.appendOpenTests(nil, guards), f.NeedsFailure(n, Node{})
	reached := map[Node]bool{}
	f.FirstRoute(n, func(route *Route) Choice {
		if route.Context == Startup {
			tops = append(tops, f.unit(route.Func))
		} else if !reached[route.Func] && len(entries) < maxEntries {
			if entry := f.entry(route.Func); entry != nil && entry.Maker != nil {
				made = append(made, *entry)
			} else if entry != nil {
				entries = append(entries, *entry)
			}
		}
		probe.Signal = cmp.Or(probe.Signal, f.signalOf(route.Link))
		probe.Failure = probe.Failure || f.followsFailure(route.Link)
		if route.Exists() && len(probe.Wants) < maxWants {
			guards := f.guardsToPass(route.Node)
			probe.Wants = slices.Concat(f.wantsOf(guards), wantedKey(route.Link), probe.Wants)
			probe.Tests = f.appendOpenTests(probe.Tests, guards)
		}
		if reached[route.Func] = true; len(reached) > maxReached {
			return Ignore
		}
		return Follow
	})
	// A package's callback is known by its parameter's name alone.
	probe.Failure = probe.Failure || slices.Contains(probe.Wants, finding.Want{Name: "err"}) || slices.Contains(probe.Wants, finding.Want{Name: "error"})
	probe.Entries = append(entries, made[:min(len(made), maxEntries-len(entries))]...)
	if len(probe.Entries) > 0 {
		// Without entries they stay, as they are another way in and so forbid a refutation.
		tops = slices.DeleteFunc(tops, needsTestRunner)
	}
	probe.Mains = mainsOf(tops)
	return probe
}

func propertyName(fn Node) string {
	switch parent := fn.Parent(); {
	case parent.Is(syntax.Property, syntax.Field):
		return parent.Name()
	case parent.Kind() == syntax.Assign && parent.Child(0).Kind() == syntax.Member:
		return parent.Child(0).Name()
	}
	return ""
}

// FuncName is what the user calls a function or class. It is empty for an anonymous one.
func FuncName(fn Node) string {
	fn = ClassOf(fn)
	switch name := propertyName(fn); {
	case fn.Name() != "":
		return fn.Name()
	case name != "":
		return name
	case fn.Parent().Is(syntax.Declarator, syntax.Assign):
		return fn.Parent().Child(0).Name()
	}
	return ""
}
