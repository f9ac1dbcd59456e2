package runner

import (
	"cmp"
	"context"
	"fmt"

	"github.com/looplint/looplint/runner/internal/explore"
	"github.com/looplint/looplint/runner/internal/loop"
)

const (
	maxOrders = 1_000

	// defaultPatience is how many executions, beyond two for each outcome, it takes to suggest that the
	// order of some callbacks does not matter. From then on states are compared by content.
	defaultPatience = 3
)

// budget bounds a whole search. Like the limits of one execution, it counts work and not real time.
type budget struct {
	executions int
	effort     int // see loop.Execution
	stopped    int // executions that ran into their limits
}

var (
	defaultLimits = loop.Limits{Jobs: 300_000, Tasks: 60_000, Work: 25_000_000}
	defaultBudget = budget{executions: 20_000, effort: 60_000_000, stopped: 4}
	shortBudget   = budget{executions: 200, effort: 5_000_000, stopped: 1}
)

// search is one exploration of a program.
type search struct {
	config   loop.Config
	budget   budget
	maxStall int
	patience int               // see defaultPatience
	replay   *explore.Schedule // if set, the only execution

	executions int
	effort     int
	stopped    int
	samples    []sample
	cut        string // why the search is not complete
}

// run shows each execution that reaches an end to visit, least stall first, for as long as that returns true.
func (s *search) run(ctx context.Context, visit func(*loop.Execution) bool) error {
	if s.replay != nil {
		e, err := s.execute(ctx, &s.config, explore.Replay(*s.replay))
		if err == nil {
			visit(e)
		}
		return err
	}
	paths, outcomes, finished := explore.NewSearch(s.maxStall), map[loop.Outcome]bool{}, 0
	for !paths.Done() {
		if spent := s.spent(); spent != "" {
			s.cut = cmp.Or(s.cut, spent)
			return nil
		}
		e, err := s.execute(ctx, &s.config, paths.Next())
		if err != nil {
			return err
		}
		if e.Abandoned {
			continue
		}
		outcomes[e.Outcome()] = true
		if finished++; s.config.Heaps == nil && finished >= 2*len(outcomes)+s.patience {
			s.config.Heaps = loop.NewHeaps()
			if paths.Waiting() > finished {
				// States known only by their histories never merge, so each option they left would cost a run.
				paths = explore.NewSearch(s.maxStall)
			}
		}
		if !visit(e) {
			if !paths.Done() {
				s.cut = cmp.Or(s.cut, "the search was stopped")
			}
			return nil
		}
	}
	if paths.Overflowed() {
		s.cut = cmp.Or(s.cut, "there were too many choices to keep track of")
	}
	return nil
}

func (s *search) execute(ctx context.Context, config *loop.Config, path *explore.Path) (*loop.Execution, error) {
	e, err := loop.Run(ctx, config, path)
	if err != nil {
		return nil, err
	}
	s.executions++
	s.effort += e.Effort
	if e.Stopped {
		s.stopped++
	}
	s.cut = cmp.Or(s.cut, e.Cut)
	return e, nil
}

func (s *search) spent() string {
	switch {
	case s.executions >= s.budget.executions:
		return fmt.Sprintf("the search reached its limit of %d executions", s.executions)
	case s.effort > 0 && s.effort+s.effort/s.executions > s.budget.effort:
		return fmt.Sprintf("the search used up its work budget in %d executions", s.executions)
	case s.stopped > 0 && s.stopped >= s.budget.stopped:
		return "too many executions did not end"
	default:
		return ""
	}
}
