package rules

import (
	"fmt"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

var emitRecursion = &Rule{
	ID:       "emit-recursion",
	Summary:  "A listener emits its own event again, so the stack overflows.",
	Severity: finding.Error,
	Check:    checkEmitRecursion,
	Judge:    emitRecursionJudge,
}

// maxListeners is the length of the longest cycle of listeners that is looked for.
const maxListeners = 4

// maxDetours is how many listeners the search from one emit enters beyond that emit's own. The paths among
// the listeners of one event are too many to try them all.
const maxDetours = 256

func checkEmitRecursion(p *Pass) {
	checkNewListenerHooks(p)
	for _, emit := range p.CallsWhere(func(c call) bool { return c.Role == facts.Emit }) {
		if !emit.Arg(0).Exists() || !isInListener(p, emit) {
			continue
		}
		if listener := leadsBack(p, emit); listener.Exists() {
			p.Report(emit.Node, report{
				Message: fmt.Sprintf("emitting %s here runs this code again without end, until the stack overflows", eventName(emit.Arg(0))),
				Related: related{note(listener.Callee(), "the listener that leads back here is added to the same emitter")},
				Why:     "`emit` calls its listeners synchronously" + thisHint(emit),
				Help:    "emit another event, or on another emitter, or guard against entering the listener again",
			}, site(emit.Node))
		}
	}
}

// cycleSearch looks for the cycles of listeners that begin with one and have a given length.
type cycleSearch struct {
	*Pass
	goal    Node // the emit
	holder  Node // the one subscription that can lead to it, where that is known
	first   call
	bridges []call
	length  int
	detours int // how many are left
}

// leadsBack finds the listener through which an emit comes to run again, where the cycle is that emit's to report.
// Short cycles are tried first, so that long ones cannot use up the search.
func leadsBack(p *Pass, emit call) call {
	search := cycleSearch{Pass: p, goal: emit.Node, holder: soleSubscription(p, emit), bridges: bridgesOf(p, emit), detours: maxDetours}
	listeners := slices.Concat(p.Listeners(emit), relayOf(p, emit), search.bridges)
	for search.length = 1; search.length <= maxListeners && search.detours > 0; search.length++ {
		if search.length > 2 && search.detours == maxDetours {
			break // no listener leads on to another
		}
		for _, search.first = range listeners {
			if cycle := search.follow(emit, search.first, nil); cycle != nil && isLastOf(emit.Node, cycle) {
				return search.first
			}
		}
	}
	return call{}
}

// relayOf finds the subscription around an emit that names its event with the same variable.
func relayOf(p *Pass, emit call) []call {
	around, name := p.Call(facts.At(facts.GivenTo(emit.Func()))), emit.Arg(0)
	if around.Subscribes() && name.Kind() == syntax.Ident && around.Arg(0).Symbol() == name.Symbol() {
		return []call{around}
	}
	return nil
}

// bridgesOf lists the subscription that leads to an emit as each of several calls of its helper makes it, where one
// function always makes those calls, as in `forward(a, b); forward(b, a)`.
func bridgesOf(p *Pass, emit call) []call {
	for _, host := range p.Hosts(emit.Node) {
		around := p.Call(facts.At(facts.GivenTo(host)))
		if !around.Subscribes() || len(p.GuardsWithin(around.Expr, Node{})) > 0 {
			continue
		}
		var bridges []call
		for _, called := range p.AsCalled(around.Node)[1:] {
			bridge, by := p.Call(called), called.Frame.Call
			if !facts.IsConditional(by) && p.Event(bridge) != "" && (len(bridges) == 0 || by.Func() == bridges[0].Frame.Call.Func()) {
				bridges = append(bridges, bridge)
			}
		}
		if len(bridges) > 1 {
			return bridges
		}
	}
	return nil
}

// listenersOf adds the bridges to the listeners of an emit.
func (s *cycleSearch) listenersOf(emit call) []call {
	return append(s.Listeners(emit), slices.DeleteFunc(slices.Clone(s.bridges), func(bridge call) bool { return s.Event(bridge) != s.Event(emit) })...)
}

func isInListener(p *Pass, emit call) bool {
	return slices.ContainsFunc(p.Hosts(emit.Node), func(host Node) bool {
		return slices.ContainsFunc(p.Links(host), func(link facts.Link) bool { return link.Role == facts.Subscribe })
	})
}

func thisHint(emit call) string {
	if fn := emit.Func(); emit.Receiver().Kind() == syntax.This && fn.PassedTo().Exists() && !fn.Has(syntax.Arrow) {
		return ", and in a `function` listener `this` is the emitter that it was added to"
	}
	return ""
}

// follow goes from an emit through a listener, and on through the emits that it makes, back to where
// the path began. It returns only a cycle that nothing ends.
func (s *cycleSearch) follow(emit, listener call, path []facts.Hop) []facts.Hop {
	closes := len(path)+1 == s.length
	if listener.Role != facts.Subscribe || !closes && s.detours == 0 {
		return nil
	}
	if closes && s.holder.Exists() && s.holder != listener.Node {
		return nil
	}
	for _, run := range s.Deliveries(listener, emit) {
		for _, next := range promptEmits(run) {
			cycle := append(slices.Clip(path), facts.Hop{Run: run, Next: next})
			if closes && next.Node == s.goal && s.isEndless(cycle) {
				return cycle
			}
			if closes || s.detours == 0 {
				continue
			}
			for _, inner := range s.listenersOf(next.Call) {
				if s.detours > 0 && inner.Expr != listener.Expr && s.Identical(next.Call.Subject(), inner.Subject()) {
					s.detours--
					if found := s.follow(next.Call, inner, cycle); found != nil {
						return found
					}
				}
			}
		}
	}
	return nil
}

// soleSubscription is the subscription that is the only use of the function around an emit, if there is one.
func soleSubscription(p *Pass, emit call) Node {
	if holder := facts.SoleUse(emit.Func()).PassedTo(); holder.Exists() && p.Call(facts.At(holder)).Subscribes() {
		return holder
	}
	return Node{}
}

// isEndless reports whether a cycle's last emit calls its first listener, and nothing on the way ever stops it.
func (s *cycleSearch) isEndless(cycle []facts.Hop) bool {
	last := cycle[len(cycle)-1].Next.Call
	repetition, hold := s.RepeatCycle(cycle)
	return hold.Lasts == facts.Forever && !repetition.CountsToAnEnd() && !testsNewArgument(s.Pass, cycle) &&
		s.Identical(last.Subject(), s.first.Subject()) && s.Event(last) == s.Event(s.first) && !slices.ContainsFunc(cycle, s.walksChangingList) &&
		!s.isEndedByOtherListener(repetition, hold) && !s.removesListener(cycle)
}

// removesListener reports whether a listener in a cycle, before it emits, removes any for one of the cycle's events.
func (s *cycleSearch) removesListener(cycle []facts.Hop) bool {
	for _, hop := range cycle {
		for removal := range hop.Own(facts.Invoke) {
			if removal.Call.Role != facts.Unsubscribe || !removal.Precedes(hop.Next) {
				continue
			}
			if event := s.Event(removal.Call); event == "" || slices.ContainsFunc(cycle, func(other facts.Hop) bool {
				return s.Event(other.Next.Call) == event || s.Event(other.Next.Call) == ""
			}) {
				return true
			}
		}
	}
	return false
}

// isEndedByOtherListener reports whether a listener outside a cycle, for an event that the cycle emits, changes what it tests.
func (s *cycleSearch) isEndedByOtherListener(repetition *facts.Repetition, hold facts.Hold) bool {
	return slices.ContainsFunc(hold.Reads, func(read step) bool {
		return slices.ContainsFunc(s.Writers(read.Place), func(write step) bool {
			isInCycle := slices.ContainsFunc(repetition.Steps, func(own step) bool { return own.Func() == write.Func() })
			return !isInCycle && slices.ContainsFunc(s.Links(write.Func()), func(link facts.Link) bool {
				return link.Subscribes() && slices.ContainsFunc(repetition.Steps, func(emit step) bool {
					return emit.Call.Role == facts.Emit && s.Event(emit.Call) == s.Event(link.Call)
				})
			})
		})
	})
}

// walksChangingList reports whether a listener emits for each item of a list that comes from a parameter, or that it
// takes out of another. That list may be empty in a later round, as at the leaves of a tree.
func (s *cycleSearch) walksChangingList(hop facts.Hop) bool {
	return slices.ContainsFunc(hop.Repeaters(hop.Next), func(walk expr) bool {
		list := facts.Original(walk.With(walk.Receiver()))
		if list.Kind() == syntax.Array && list.Child(0).Kind() != syntax.Spread {
			return false
		}
		for part := range list.Own(syntax.Ident) {
			if isInParams(s.Anchor(facts.At(part)).Symbol().Decl()) {
				return true
			}
		}
		return list.Method() == "splice"
	})
}

// isInParams reports whether a declaration is a parameter, or a part of a parameter's pattern.
func isInParams(decl Node) bool {
	return decl.Func().Kind() == syntax.Function && !decl.Func().Body().Contains(decl)
}

// testsNewArgument reports whether a cycle depends on an argument of its emit that has another source in the next round.
func testsNewArgument(p *Pass, cycle []facts.Hop) bool {
	next := cycle[len(cycle)-1].Next
	return slices.ContainsFunc(next.Args()[1:], func(arg Node) bool {
		before := facts.Original(facts.At(arg))
		return before.Node != facts.Original(next.With(arg)).Node && slices.ContainsFunc(cycle, func(hop facts.Hop) bool {
			return slices.ContainsFunc(p.Tested(hop.Run, hop.Next), func(read step) bool {
				return p.Anchor(read.Expr).Node == before.Node
			})
		})
	})
}

// promptEmits lists the emits that a listener makes before it awaits.
func promptEmits(run *facts.Run) []step {
	var emits []step
	for _, s := range run.Steps {
		if s.Fork == nil && s.Does == facts.Pause {
			break
		}
		if s.Fork == nil && s.Call.Role == facts.Emit {
			emits = append(emits, s)
		}
	}
	return emits
}

// The fault is emits at the site nesting until the stack gives out.
var emitRecursionJudge = &evidence.Judge{
	See: func(run *evidence.Run) *evidence.Sighting {
		const leastDepth = 100
		for _, nest := range run.Stretches {
			if nest.Open >= leastDepth && nest.Steps == 1 && run.First(evidence.Is(evidence.Left, finding.Site)) == nil {
				return run.Saw("each emit called the listener that emits again, until the stack overflowed",
					evidence.Say(nest.At, "emits from within its own listener, %d levels deep, and never returns", nest.Open))
			}
		}
		return nil
	},
	Clears: evidence.Always(func(run *evidence.Run) bool {
		return !slices.ContainsFunc(run.Stretches, func(nest *evidence.Stretch) bool { return nest.Open > 0 })
	}),
}
