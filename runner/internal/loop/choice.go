package loop

import (
	"fmt"
	"slices"

	"github.com/looplint/looplint/runner/internal/clock"
	"github.com/looplint/looplint/runner/internal/explore"
)

// question is a place in the loop at which a choice is made.
type question int

const (
	byScript question = iota // in the middle of a callback, where the state cannot be described
	whichProcess
	whichWakes
	whichEndsLateness
	wakeHasPassed
	gateHasPassed
	gateIsOpen
	whichListIsDue
	nextTimerIsDue
	pickedTimerIsDue
	operationIsDue
	whichCompletes
	leftoversRun
)

// option is one answer to a question.
type option struct {
	stall int // the total stall that the execution needs with this answer
	why   func() string
}

func (w *world) stall() int {
	total := w.lateness
	for _, p := range w.processes {
		total += p.clock.Stall()
	}
	return total
}

// choose is the one place where an execution can go more than one way. Some option must add no stall.
func (w *world) choose(q question, options []option) int {
	var open []int
	for i, o := range options {
		if o.stall <= w.path.MaxStall() {
			open = append(open, i)
		}
	}
	slices.SortStableFunc(open, func(a, b int) int { return options[a].stall - options[b].stall })
	if len(open) == 1 || w.over {
		return open[0]
	}
	w.result.Effort += len(open) * solveEffort
	stalls := make([]int, len(open))
	for i, index := range open {
		stalls[i] = options[index].stall
	}
	var state func() explore.State
	if q != byScript && w.describable() {
		state = func() explore.State { return w.state(q) }
	}
	picked, err := w.path.Choose(stalls, state)
	if err != nil {
		w.halt(func() { w.err = err })
	}
	w.log.chose(options[open[picked]].why, stalls[picked]-w.stall())
	return open[picked]
}

func (p *process) stallIf(facts ...clock.Fact) int {
	p.result.Effort += solveEffort
	return p.stall() - p.clock.Stall() + p.clock.StallIf(facts...)
}

func (p *process) possible(f clock.Fact) bool { return p.stallIf(f) <= p.path.MaxStall() }

func (p *process) sure(f clock.Fact) bool { return !p.possible(f.Not()) }

// decide settles whether a fact holds. One that only too long a stall could break is not recorded,
// which keeps unrelated readings apart and lets the clock drop them.
func (p *process) decide(q question, f clock.Fact, why func(holds bool) string) bool {
	yes, no := p.stallIf(f), p.stallIf(f.Not())
	if limit := p.path.MaxStall(); yes > limit || no > limit {
		return yes <= limit
	}
	holds := p.choose(q, []option{{yes, func() string { return why(true) }}, {no, func() string { return why(false) }}}) == 0
	if !holds {
		f = f.Not()
	}
	p.clock.Assume(f)
	return holds
}

// event is something that happens at a time on the clock.
type event struct {
	at   clock.Time
	tie  int   // of two events at one time, the lower comes first
	task *task // nil for the present
	list *timerList
}

func (e event) before(other event) clock.Fact {
	if e.tie < other.tie {
		return clock.Fact{Early: e.at, Late: other.at}
	}
	return clock.Fact{Early: e.at.Add(1), Late: other.at}
}

// contenders returns the events that could be the first, and perhaps a few more.
func (p *process) contenders(events []event) []event {
	likely := events[0]
	for _, e := range events[1:] {
		if p.stallIf(likely.before(e)) > p.stall() {
			likely = e
		}
	}
	return slices.DeleteFunc(events, func(e event) bool { return e != likely && !p.possible(e.before(likely)) })
}

// first settles which of the events comes first. The extra facts, if any, are to hold of that one.
func (p *process) first(q question, events []event, extra func(event) clock.Fact) event {
	if events = p.contenders(events); len(events) == 1 && extra == nil {
		return events[0]
	}
	options, facts := make([]option, len(events)), make([][]clock.Fact, len(events))
	for i, e := range events {
		facts[i] = firstFacts(e, events, extra)
		options[i] = option{p.stallIf(facts[i]...), func() string { return explainFirst(e, events) }}
	}
	picked := p.choose(q, options)
	p.clock.Assume(facts[picked]...)
	return events[picked]
}

func firstFacts(e event, events []event, extra func(event) clock.Fact) (facts []clock.Fact) {
	for _, other := range events {
		if other != e {
			facts = append(facts, e.before(other))
		}
	}
	if extra != nil {
		facts = append(facts, extra(e))
	}
	return facts
}

func explainFirst(winner event, events []event) string {
	var rivals []*task
	for _, e := range events {
		if e != winner && e.task != nil {
			rivals = append(rivals, e.task)
		}
	}
	switch {
	case winner.task == nil:
		return explainDue(rivals[0], false)
	case len(rivals) == 0:
		return explainDue(winner.task, true)
	case len(rivals) < len(events)-1: // one of the events is the present
		return explainDue(winner.task, true) + ", ahead of " + listOf(rivals)
	default:
		return fmt.Sprintf("%s fell due before %s", winner.task.label(), listOf(rivals))
	}
}

func explainDue(t *task, due bool) string {
	if due {
		return t.label() + " was already due when the loop looked"
	}
	return t.label() + " was not yet due when the loop looked"
}

func listOf(tasks []*task) string {
	switch len(tasks) {
	case 1:
		return tasks[0].label()
	case 2:
		return tasks[0].label() + " and " + tasks[1].label()
	default:
		return fmt.Sprintf("%s and %d others", tasks[0].label(), len(tasks)-1)
	}
}
