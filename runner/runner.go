// Package runner finds the orders in which a Node.js program can run.
//
// It runs the program in an embedded JavaScript engine, under a model of Node's event loop and on a
// virtual clock, once for each way that the timing can go. The program reads the files it is given and
// reaches nothing else. Some programs can exhaust the memory of the Go process, so run those that you
// do not trust in a process of their own.
package runner

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"time"

	"github.com/looplint/looplint/internal/trace"
	"github.com/looplint/looplint/runner/internal/explore"
	"github.com/looplint/looplint/runner/internal/load"
	"github.com/looplint/looplint/runner/internal/loop"
)

const (
	reportVersion = 1
	defaultNode   = 24
)

var nodeVersions = []int{20, 22, 24, 26}

// Program is a program and its input.
type Program struct {
	Files fs.FS    // the project, which the program sees at /project
	Main  string   // the entry, as a path in Files
	Dir   string   // the working directory, as a path in Files; empty for its root
	Args  []string // the arguments after the entry's name
	Stdin []byte
}

// Options say which executions to look at.
type Options struct {
	Node     int           // the major version to model: 20, 22, 24 or 26; zero for 24
	MaxStall time.Duration // the most total delay that an order may need; zero allows none
	Schedule string        // an order's schedule, to replay only that

	// ByCallbacks lists two executions apart when their callbacks ran in different orders, even if they
	// print the same. The search is then a short one.
	ByCallbacks bool
}

// Explain lists the orders in which a program can run, least stall first.
//
// The error is a *trace.Failure if the program cannot be explained: it has a syntax error, uses an API
// that is not modelled or passes a limit. Any other error is the context's, or a fault in the options.
func Explain(ctx context.Context, program Program, options Options) (*trace.Report, error) {
	s, err := newSearch(program, options)
	if err != nil {
		return nil, err
	}
	return s.report(ctx)
}

func newSearch(program Program, options Options) (*search, error) {
	node := cmp.Or(options.Node, defaultNode)
	if !slices.Contains(nodeVersions, node) {
		return nil, fmt.Errorf("node %d is not modelled: choose one of %v", node, nodeVersions)
	}
	if options.MaxStall < 0 || options.MaxStall > explore.StallLimit*time.Millisecond {
		return nil, fmt.Errorf("the stall limit must be between 0 and %v", explore.StallLimit*time.Millisecond)
	}
	s := &search{
		config: loop.Config{
			Files:  program.Files,
			Loader: load.New(program.Files, node),
			Node:   node,
			Limits: defaultLimits,
			Launch: loop.Launch{
				Main:  path.Join(loop.Root, program.Main),
				Cwd:   path.Join(loop.Root, program.Dir),
				Argv:  program.Args,
				Stdin: program.Stdin,
			},
			ByCallbacks: options.ByCallbacks,
		},
		budget:   defaultBudget,
		patience: defaultPatience,
		maxStall: int(options.MaxStall.Milliseconds()),
	}
	if options.ByCallbacks {
		s.budget = shortBudget
	}
	if options.Schedule != "" {
		schedule, err := explore.ParseSchedule(options.Schedule)
		if err != nil {
			return nil, err
		}
		s.replay, s.maxStall = &schedule, schedule.MaxStall
	}
	return s, nil
}

// report runs the search and keeps, for each outcome, the execution that needs the least stall.
func (s *search) report(ctx context.Context) (*trace.Report, error) {
	report := s.newReport()
	known := map[loop.Outcome]int{}
	var failure *trace.Failure
	err := s.run(ctx, func(e *loop.Execution) bool {
		if failure = e.Failure; failure != nil {
			return false
		}
		s.noteInventions(e)
		outcome := e.Outcome()
		if i, ok := known[outcome]; !ok {
			known[outcome] = len(report.Orders)
			report.Orders = append(report.Orders, e.Order())
		} else if float64(e.Stall) < report.Orders[i].StallMs {
			report.Orders[i] = e.Order()
		}
		if len(known) > maxOrders {
			s.cut = fmt.Sprintf("the program has more than %d orders", maxOrders)
			report.Orders = report.Orders[:maxOrders]
		}
		return len(known) <= maxOrders
	})
	if failure != nil {
		return nil, failure
	}
	if err == nil {
		err = s.checkInventions(ctx, known)
	}
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(report.Orders, func(a, b trace.Order) int { return cmp.Compare(a.StallMs, b.StallMs) })
	report.Executions, report.Cut, report.Complete = s.executions, s.cut, s.cut == ""
	return report, nil
}
