package runner

import (
	"context"
	"math"

	"github.com/looplint/looplint/internal/trace"
	"github.com/looplint/looplint/runner/internal/loop"
)

// ExplainWithin is Explain with other limits for each execution.
func ExplainWithin(ctx context.Context, program Program, limits loop.Limits) (*trace.Report, error) {
	return explainAdjusted(ctx, program, func(s *search) { s.config.Limits = limits })
}

// ExplainComparing is Explain that compares heaps from the first execution, or never.
func ExplainComparing(ctx context.Context, program Program, heaps bool) (*trace.Report, error) {
	return explainAdjusted(ctx, program, func(s *search) {
		if s.patience = math.MaxInt32; heaps {
			s.config.Heaps = loop.NewHeaps()
		}
	})
}

func explainAdjusted(ctx context.Context, program Program, adjust func(*search)) (*trace.Report, error) {
	s, err := newSearch(program, Options{MaxStall: observedStall})
	if err != nil {
		return nil, err
	}
	adjust(s)
	return s.report(ctx)
}
