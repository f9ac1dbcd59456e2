package rules

import (
	"fmt"
	"math"
	"slices"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/finding"
)

var timerOverflow = &Rule{
	ID:       "timer-overflow",
	Summary:  "A timer's delay is too long for Node, so it fires after 1 ms.",
	Severity: finding.Error,
	Check:    checkTimerOverflow,
}

const dayMs = 24 * 60 * 60 * 1000

func checkTimerOverflow(p *Pass) {
	for _, timer := range p.CallsWhere(func(c call) bool { return c.Queue == facts.Timer }) {
		delay := facts.DelayOf(timer)
		values, all := p.Numbers(delay)
		if len(values) == 0 || slices.Max(values) <= math.MaxInt32 || p.IsChecked(delay) {
			continue
		}
		// Among unknown values of a field, Infinity is a sign for "no limit" that some caller tests for.
		if !all && math.IsInf(slices.Max(values), 1) && delay.Kind() == syntax.Member {
			continue
		}
		length := "infinite"
		if longest := slices.Max(values); !math.IsInf(longest, 1) {
			length = fmt.Sprintf("%.4g days", longest/dayMs)
		}
		p.Report(timer.Node, report{
			Message: fmt.Sprintf("this timer fires after 1 ms when its delay, %s, is %s", code(delay.Node), length),
			Why:     "Node keeps a delay in 32 bits, and replaces any above 2,147,483,647 ms (24.8 days) with 1 ms",
			Help:    "wait in shorter steps and compare the clock with a deadline, or skip the timer when there is no limit",
		}, site(timer.Node))
	}
}
