package runner

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/looplint/looplint/runner/internal/explore"
	"github.com/looplint/looplint/runner/internal/host"
	"github.com/looplint/looplint/runner/internal/loop"
)

// variations is how many other values are tried for a kind of invention, if more than one.
var variations = map[host.Invention]uint64{host.RandomNumbers: 8, host.RandomBytes: 8, host.ClockReadings: 3}

// sample is the first execution that was given some kind of made-up value.
type sample struct {
	kind     host.Invention
	schedule explore.Schedule
	stall    int
}

func (s *search) noteInventions(e *loop.Execution) {
	for _, kind := range e.Invented {
		if !slices.ContainsFunc(s.samples, func(known sample) bool { return known.kind == kind }) {
			s.samples = append(s.samples, sample{kind, e.Schedule(), e.Stall})
		}
	}
}

// checkInventions keeps a search from claiming to be complete when other made-up values give other outcomes.
func (s *search) checkInventions(ctx context.Context, known map[loop.Outcome]int) error {
	for _, sample := range s.samples {
		config := s.config
		// A millisecond is kept back, as the loop counts in whole ones.
		config.SpareStall = time.Duration(s.maxStall-sample.stall-1) * time.Millisecond
		for n := uint64(1); n <= max(variations[sample.kind], 1) && s.cut == "" && s.replay == nil; n++ {
			config.Variation = host.Variation{Of: sample.kind, Number: n}
			e, err := s.execute(ctx, &config, explore.Replay(sample.schedule))
			if errors.Is(err, explore.ErrMisfit) { // the other value has led to other choices
				e, err = s.execute(ctx, &config, explore.Replay(explore.Schedule{MaxStall: s.maxStall}))
			}
			if err != nil {
				return err
			}
			if _, ok := known[e.Outcome()]; !ok {
				s.cut = "the output depends on " + string(sample.kind)
			}
		}
	}
	return nil
}
