package rules

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/trace"
)

var timerOverflow = &Rule{
	ID:       "timer-overflow",
	Summary:  "A timer's delay is too long for Node, so it fires after 1 ms.",
	Severity: finding.Error,
	Check:    checkTimerOverflow,
	Judge:    timerOverflowJudge,
}

const dayMs = 24 * 60 * 60 * 1000

func checkTimerOverflow(p *Pass) {
	for _, timer := range p.CallsWhere(func(c call) bool { return c.Queue == facts.Timer }) {
		delay := facts.DelayOf(timer)
		values, all := leastDelays(p, delay)
		if !all && len(values) == 0 {
			checkTimedDelay(p, timer, delay)
		}
		if !overflows(values) || p.IsChecked(delay, timer.Node) || skipsLongRows(p, delay) || isStoppedByCallers(p, timer) {
			continue
		}
		// Among unknown values of a field, Infinity is a sign for "no limit" that some caller tests for.
		if !all && math.IsInf(slices.Max(values), 1) && (delay.Kind() == syntax.Member || isLeastOfSome(p, delay)) {
			continue
		}
		length := "infinite"
		if longest := slices.Max(values); !math.IsInf(longest, 1) {
			length = fmt.Sprintf("%.4g days", longest/dayMs)
		}
		reportOverflow(p, timer, length)
	}
}

// leastDelays lists the values of a delay, without any random time that is added to it.
func leastDelays(p *Pass, delay expr) (values []float64, all bool) {
	if sum := facts.Original(delay); sum.Op() == "+" && sum.Kind() == syntax.Binary {
		for side := range 2 {
			if isJitter(p, sum.With(sum.Child(side)), maxJitterDepth) {
				values, _ = p.Numbers(sum.With(sum.Child(1 - side)))
				return values, false
			}
		}
	}
	if p.Call(delay.With(delay.PassedTo())).Takes == facts.FirstArg {
		return p.AsNumbers(delay) // the timers that give a promise throw on a string
	}
	return p.Numbers(delay)
}

// maxJitterDepth is how many multiplications and roundings of a random number are followed.
const maxJitterDepth = 4

// isJitter recognises `Math.random()`, rounded or multiplied by positive constants.
func isJitter(p *Pass, e expr, depth int) bool {
	if e = facts.Original(e); depth < 0 {
		return false
	}
	if e.Op() == "*" {
		for side := range 2 {
			if factor, known := p.Number(e.With(e.Child(side))); known && factor > 0 {
				return isJitter(p, e.With(e.Child(1-side)), depth-1)
			}
		}
	}
	return e.Kind() == syntax.Call && p.Value(e).Name == "Math.random()" ||
		p.Call(e).Is("Math.floor", "Math.ceil", "Math.round", "Math.trunc") && isJitter(p, e.With(e.Arg(0)), depth-1)
}

func overflows(delays []float64) bool { return len(delays) > 0 && slices.Max(delays) > math.MaxInt32 }

// maxCallsSearched is how many calls on the way to a timer are looked at for a test of its delay.
const maxCallsSearched = 32

// isStoppedByCallers reports whether the calls that bring too long a delay all test it first, or pass something
// else that keeps the timer from being set. Or none brings it, as each replaces a default with a short one.
func isStoppedByCallers(p *Pass, timer call) bool {
	stopped, allShort, seen := false, true, 0
	followed := []Node{timer.Func()}
	return p.FirstRoute(timer.Node, func(route *facts.Route) facts.Choice {
		if seen++; !route.Inline() || seen > maxCallsSearched {
			return facts.Accept
		}
		outermost, innermost := p.Frames(route)
		delay := expr{Node: facts.DelayOf(timer).Node, Frame: innermost}
		switch values, all := leastDelays(p, delay); {
		case !overflows(values):
			allShort = allShort && all && len(values) > 0
			return facts.Ignore
		case p.IsChecked(delay, route.Node) || p.RuledOut(delay, outermost):
			stopped = true
			return facts.Ignore
		case len(p.Links(route.Node.Func())) == 0:
			return facts.Accept
		}
		allShort = allShort && !slices.Contains(followed, route.Node.Func()) // only one way through a function is searched
		followed = append(followed, route.Node.Func())
		return facts.Follow
	}) == nil && (stopped || allShort && seen >= len(followed)) // at least one route came to an end
}

// isLeastOfSome reports whether a delay is infinite only as the start of a search for a minimum, and is used
// only behind a look at how many items there are, or there always are some.
func isLeastOfSome(p *Pass, delay expr) bool {
	findsSome := func(minimum expr, use Node) bool {
		update := minimumUpdate(p, minimum)
		return update.Exists() && (alwaysRunsInLoop(p, update) || slices.ContainsFunc(p.GuardsWithin(facts.At(use), Node{}), func(guard facts.Guard) bool {
			return facts.NamesProperty(guard.Node, "length", "size")
		}))
	}
	param := facts.Param(delay.Node)
	if !param.Exists() {
		return findsSome(delay, delay.Node)
	}
	return !param.Child(1).Exists() && !slices.ContainsFunc(p.Links(param.Parent()), func(link facts.Link) bool {
		given := facts.At(link.Arg(param.Position()))
		values, _ := p.Numbers(given)
		return !link.Direct || slices.Contains(values, math.Inf(1)) && !findsSome(given, link.Node)
	})
}

// alwaysRunsInLoop reports whether n is in every round of a loop over a list that is written out and never loses an item.
func alwaysRunsInLoop(p *Pass, n Node) bool {
	loop := n.Loop()
	list := facts.At(loop.Child(0))
	items := p.Value(list).Node
	return loop.Kind() == syntax.ForEach && items.Kind() == syntax.Array && items.Child(0).Exists() && items.Child(0).Kind() != syntax.Spread &&
		len(p.GuardsWithin(facts.At(n), loop)) == 0 &&
		!slices.ContainsFunc(p.Writers(p.Object(list)), func(write step) bool { return write.Change == facts.Drain })
}

// minimumUpdate is where `Math.min` updates, in a loop, the variable that an expression is or returns.
func minimumUpdate(p *Pass, e expr) Node {
	variable := e.Symbol()
	for _, fn := range p.Call(facts.Original(e)).Funcs {
		variable = fn.Body().Last().Child(0).Symbol()
	}
	for target := range variable.Targets() {
		if target.Loop().Exists() && p.Call(facts.At(target.Parent().Child(1))).Is("Math.min") {
			return target
		}
	}
	return Node{}
}

// checkTimedDelay finds a timestamp that is given as a delay, and the time left until a far date.
func checkTimedDelay(p *Pass, timer call, delay expr) {
	switch number, clock := p.Timed(delay); {
	case (clock == 1 && math.Abs(number) < 1e12 || isDate(p, delay)) && !p.IsChecked(delay, timer.Node):
		reportOverflow(p, timer, "a timestamp, which counts from 1970")
	case clock == -1 && number > 1e12 && !p.IsChecked(delay, timer.Node):
		reportOverflow(p, timer, "the time until a date that is years away")
	}
}

// isDate recognises a date that is parsed or put together, its `getTime()`, or what a setter of today's date returns.
// One that is made from a single value counts only if that is a text, as a number may be a length of time.
func isDate(p *Pass, e expr) bool {
	v := p.Value(e)
	if strings.HasPrefix(v.Name, "Date().set") && v.Name != "Date().setTime()" && strings.HasSuffix(v.Name, "()") {
		return !p.Value(v.With(v.Receiver())).Arg(0).Exists() // a setter returns the new timestamp
	}
	if v.Name == "Date().getTime()" {
		v = p.Value(v.With(v.Receiver()))
	}
	given := facts.Original(v.With(v.Arg(0)))
	text := p.Text(given)
	if given.Is(syntax.Template, syntax.Binary) || strings.Contains(text, "1970") {
		return false // a time on the first day of 1970 is a way to parse a duration
	}
	return v.Name == "Date.parse()" || v.Name == "Date()" && (text != "" || v.Arg(1).Exists())
}

func reportOverflow(p *Pass, timer call, length string) {
	p.Report(timer.Node, report{
		Message: fmt.Sprintf("this timer fires after 1 ms when its delay, %s, is %s", code(facts.DelayOf(timer).Node), length),
		Why:     "Node keeps a delay in 32 bits, and replaces any above 2,147,483,647 ms (24.8 days) with 1 ms",
		Help:    "wait in shorter steps and compare the clock with a deadline, or skip the timer when there is no limit",
	}, site(timer.Node))
}

// The fault is the site's timer firing at once because its delay did not fit.
var timerOverflowJudge = &evidence.Judge{
	See: func(run *evidence.Run) *evidence.Sighting {
		for overflow := range run.Each(evidence.Is(evidence.Overflowed, finding.Site)) {
			fired := run.First(evidence.Is(evidence.Ran).And(func(e *evidence.Event) bool { return e.Queue == "timer" && e.Via == overflow.Hit }))
			if fired != nil {
				after := evidence.Duration(max(fired.TimeMs-overflow.TimeMs, 1))
				return run.Saw(fmt.Sprintf("a timer set for %s ms fired after %s", overflow.Value.Text, after),
					evidence.Say(overflow.At, "asks for %s ms", overflow.Value.Text), evidence.Say(overflow.At, "fires after %s", after))
			}
			if run.Order.End == trace.Exit {
				return run.Saw(fmt.Sprintf("a timer set for %s ms was cut to 1 ms, with a TimeoutOverflowWarning", overflow.Value.Text),
					evidence.Say(overflow.At, "asks for %s ms, and gets 1", overflow.Value.Text))
			}
		}
		return nil
	},
	Clears: evidence.Always(func(run *evidence.Run) bool { return run.Never(evidence.Is(evidence.Overflowed)) }),
}
