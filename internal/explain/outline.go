package explain

import (
	"slices"

	"github.com/looplint/looplint/internal/trace"
)

// step is a step that is shown, with its index in the order.
type step struct {
	trace.Step
	index int
}

// turnVaries stands for the turn of a step that orders share but run in different turns.
const turnVaries = -1

// outline splits a report into what all its orders share and what sets each apart.
type outline struct {
	opening  []step
	branches []branch
	closing  []step
	endAlike bool
}

// branch is the part of an order between the opening and the closing.
type branch struct {
	*trace.Order
	middle  []step
	like    int // an earlier branch with which it shares the first `shared` steps of its middle
	shared  int
	reasons []trace.Choice // what sends it its own way
}

func outlineOf(orders []trace.Order) outline {
	o := outline{endAlike: true}
	if len(orders) == 0 {
		return o
	}
	lists := make([][]step, len(orders))
	for i := range orders {
		lists[i] = shownSteps(&orders[i])
		o.endAlike = o.endAlike && endsAlike(&orders[0], &orders[i])
	}
	o.opening = takeCommonStart(lists)
	if o.endAlike {
		o.closing = takeCommonEnd(lists)
	}
	for i := range orders {
		o.branches = append(o.branches, branch{Order: &orders[i], middle: lists[i]})
		o.relate(i)
	}
	return o
}

func shownSteps(order *trace.Order) (steps []step) {
	for i, s := range order.Steps {
		if !isBookkeeping(s) {
			steps = append(steps, step{s, i})
		}
	}
	return steps
}

func endsAlike(a, b *trace.Order) bool {
	sameTask := func(a, b trace.Task) bool { return a.Site == b.Site && a.API == b.API }
	return ending(a) == ending(b) && slices.Equal(a.Stderr, b.Stderr) && slices.EqualFunc(a.Waiting, b.Waiting, sameTask)
}

// sameCallback reports whether two steps ran what one line scheduled in one way.
func sameCallback(a, b step) bool {
	return a.Site == b.Site && a.Queue == b.Queue && a.API == b.API && a.Phase == b.Phase
}

func sameStep(a, b step) bool {
	return sameCallback(a, b) && a.Repeat == b.Repeat && slices.Equal(a.Stdout, b.Stdout)
}

func commonLength(a, b []step) (n int) {
	for n < min(len(a), len(b)) && sameStep(a[n], b[n]) {
		n++
	}
	return n
}

// takeCommonStart removes from the lists the steps with which they all start, and returns those.
func takeCommonStart(lists [][]step) []step {
	common := slices.Clone(lists[0])
	for _, list := range lists {
		common = common[:commonLength(common, list)]
	}
	for i, list := range lists {
		for j := range common {
			if common[j].Turn != list[j].Turn {
				common[j].Turn = turnVaries
			}
		}
		lists[i] = list[len(common):]
	}
	return common
}

func takeCommonEnd(lists [][]step) []step {
	reverseAll := func() {
		for _, list := range lists {
			slices.Reverse(list)
		}
	}
	reverseAll()
	common := takeCommonStart(lists)
	reverseAll()
	slices.Reverse(common)
	return common
}

// relate finds the earlier branch that a branch follows longest, and the choices that part the two.
// The first branch is compared with the second.
func (o *outline) relate(i int) {
	b := &o.branches[i]
	for j, earlier := range o.branches[:i] {
		if n := commonLength(earlier.middle, b.middle); n > b.shared {
			b.like, b.shared = j, n
		}
	}
	if i > 0 {
		b.reasons = choicesApart(b.Order, o.branches[b.like].Order)
	}
	if i == 1 {
		o.branches[0].reasons = choicesApart(o.branches[0].Order, b.Order)
	}
}

// choicesApart lists the choices of an order from the first in which it differs from another,
// leaving out later ones that the other makes too.
func choicesApart(order, other *trace.Order) (apart []trace.Choice) {
	for i, choice := range order.Choices {
		alike := func(c trace.Choice) bool { return c.Why == choice.Why && c.StallMs == choice.StallMs }
		if len(apart) == 0 && i < len(other.Choices) && alike(other.Choices[i]) {
			continue
		}
		if len(apart) == 0 || !slices.ContainsFunc(other.Choices, alike) && !slices.ContainsFunc(apart, alike) {
			apart = append(apart, choice)
		}
	}
	return apart
}
