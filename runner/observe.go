package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/trace"
	"github.com/looplint/looplint/runner/internal/host"
	"github.com/looplint/looplint/runner/internal/load"
	"github.com/looplint/looplint/runner/internal/loop"
)

// A finding gets far less than an explanation does, as a project can have many.
var observedLimits = loop.Limits{Jobs: 10_000, Tasks: 2_000, Work: 1_000_000, Leap: 16 * time.Millisecond}

const (
	observedEffort = 1_500_000
	eventEffort    = 500 // the driver's own work, which the loop does not count
	observedStall  = 10 * time.Millisecond
)

// usualScripts are those that every observed run loads, and then those that about half of them do.
var usualScripts = []string{
	"drive/main", "drive/launch", "node/process", "internal/process/facts", "internal/errors", "internal/modules",
	"node/timers", "node/console", "node/fs",
}

func init() { evidence.NewObserver = newObserver }

type observer struct {
	files  fs.FS
	node   int
	loader *load.Loader
}

func newObserver(files, code fs.FS, node int) evidence.Observer {
	host.CompileAhead(usualScripts...)
	node = cmp.Or(node, defaultNode)
	return &observer{files, node, load.New(code, node)}
}

func (o *observer) Observe(ctx context.Context, main string, plan evidence.Plan, visit func(*evidence.Run) bool) (*trace.Report, error) {
	stall := max(time.Duration(plan.MaxStallMs)*time.Millisecond, observedStall)
	s, err := newSearch(Program{Files: o.files, Main: main}, Options{Node: o.node, MaxStall: stall, Schedule: plan.Schedule})
	if err != nil {
		return nil, err
	}
	data, err := json.Marshal(plan)
	if err != nil {
		return nil, err
	}
	s.config.Launch.Setup = loop.Setup{Module: "drive/main", Data: string(data)}
	if plan.Entry != nil {
		// The driver loads the file, so that it runs as a library and not as the main script.
		s.config.Launch.Main, s.config.Launch.Argv = "", []string{loop.Root}
	}
	s.config.Loader, s.config.Limits = o.loader, observedLimits
	s.budget = budget{executions: max(plan.Executions, 1), effort: observedEffort, stopped: max(plan.Executions, 1)}

	report := s.newReport()
	var failure error
	spent := 0
	err = s.run(ctx, func(e *loop.Execution) bool {
		run := &evidence.Run{Order: e.Order()}
		if err := json.Unmarshal([]byte(e.Observed), run); err != nil {
			failure = fmt.Errorf("the run could not be watched: %w", err)
		}
		if e.Failure != nil {
			// What a run did before it met a limit is not what the program would have gone on to do.
			failure, run.Truncated = e.Failure, true
		}
		run.Outside = run.Outside || slices.Contains(e.Invented, host.RandomNumbers)
		run.Effort, spent = s.effort-spent+len(run.Events)*eventEffort, s.effort
		report.Orders = append(report.Orders, run.Order)
		return visit(run) && failure == nil
	})
	if err != nil {
		return nil, err
	}
	report.Executions, report.Cut, report.Complete = s.executions, s.cut, s.cut == ""
	return report, failure
}

func (s *search) newReport() *trace.Report {
	return &trace.Report{Version: reportVersion, Node: fmt.Sprint(s.config.Node), MaxStallMs: float64(s.maxStall)}
}
