package explore

import "errors"

// The reasons for which a path ends before its execution does.
var (
	ErrSeen   = errors.New("the execution has reached a state that is already explored")
	ErrMisfit = errors.New("the schedule does not fit this program: it was made for other code, input or another --node")
)

// Path makes the choices of one execution.
type Path struct {
	search   *Search // nil in a replay
	plan     Schedule
	last     *branch // the latest departure
	followed int     // how many of the plan's turns have been taken
	choices  int
}

// Replay returns the path that a schedule names.
func Replay(s Schedule) *Path { return &Path{plan: s} }

// MaxStall is the most stall that an option may need.
func (p *Path) MaxStall() int { return p.plan.MaxStall }

// Schedule names the execution.
func (p *Path) Schedule() Schedule { return p.plan }

// Finished reports whether the execution has met every choice that its schedule lists.
func (p *Path) Finished() bool { return p.followed == len(p.plan.turns) }

// Choose picks among options, given the total stall that each needs, in ascending order.
// The state may be nil, and is asked for only where the search has not been by this route.
func (p *Path) Choose(stalls []int, state func() State) (int, error) {
	defer func() { p.choices++ }()
	switch {
	case !p.Finished():
		return p.follow(len(stalls))
	case p.search == nil:
		return 0, nil
	case state == nil:
		p.search.leave(p, stalls)
		return 0, nil
	}
	option, fresh := p.search.arrive(p, state(), stalls)
	if !fresh {
		return 0, ErrSeen
	}
	if option != 0 {
		p.last = p.branch(option)
		p.plan.turns = append(p.plan.turns, p.last.turn)
		p.followed++
	}
	return option, nil
}

func (p *Path) follow(options int) (int, error) {
	next := p.plan.turns[p.followed]
	if next.choice != p.choices {
		return 0, nil
	}
	if next.option >= options {
		return 0, ErrMisfit
	}
	p.followed++
	return next.option, nil
}

func (p *Path) branch(option int) *branch {
	return &branch{turn: turn{p.choices, option}, parent: p.last, depth: len(p.plan.turns) + 1}
}
