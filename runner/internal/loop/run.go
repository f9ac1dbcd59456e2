// Package loop runs a program once under a model of Node's event loop.
//
// Everything that real Node leaves to timing is a choice made through an explore.Path, so the same
// path always gives the same execution.
package loop

import (
	"context"
	"crypto/sha256"
	"errors"
	"io/fs"
	"time"

	"github.com/looplint/looplint/internal/trace"
	"github.com/looplint/looplint/runner/internal/explore"
	"github.com/looplint/looplint/runner/internal/host"
	"github.com/looplint/looplint/runner/internal/load"
)

// Config is what all executions of a program have in common.
type Config struct {
	Files  fs.FS
	Loader *load.Loader
	Node   int
	Launch Launch
	Limits Limits

	Variation  host.Variation
	SpareStall time.Duration // what a variation of the clock readings may spend

	// ByCallbacks makes the order of the callbacks part of the outcome.
	ByCallbacks bool

	Heaps *Heaps // nil to compare states by their histories alone
}

// Launch says how to start a process. Paths are those that the program sees.
type Launch struct {
	Main     string
	Source   string   // code to run in place of Main, as with node -e
	Argv     []string // after the script's name
	ExecArgv []string
	Env      map[string]string // nil for the default environment
	Cwd      string
	Stdin    []byte
	Setup    Setup
}

// Setup names an embedded script whose export is called with Data before the entry runs. It may set
// the lifecycle's observer, which is called when the execution is over and gives Execution.Observed.
type Setup struct {
	Module string
	Data   string
}

// Limits are the budgets of one execution. They count work, not real time, so results repeat.
type Limits struct {
	Jobs  int           // ticks and microtasks in a row
	Tasks int           // callbacks from the loop's phases
	Work  int           // loop iterations and function calls
	Time  time.Duration // virtual time; zero for no limit

	// Leap is how much time passes half way to the limit of Jobs, in a chain that watches the clock.
	// One that is about to give up by itself then does so, and is not taken for endless.
	Leap time.Duration
}

// Execution is one run of the program.
type Execution struct {
	// Abandoned says that it reached a state which another execution has explored, and has no result.
	Abandoned bool
	Failure   *trace.Failure
	Cut       string // the budget that stopped it, or what its model had to leave out
	Stopped   bool   // a budget stopped it
	Observed  string // see Setup
	Stall     int
	Effort    int // a deterministic estimate of its cost, of which about ten million take a second
	Invented  []host.Invention

	world *world
}

// Run executes the program along a path. The error is the context's or explore.ErrMisfit.
func Run(ctx context.Context, config *Config, path *explore.Path) (*Execution, error) {
	w := &world{
		Config:  config,
		ctx:     ctx,
		path:    path,
		machine: &host.Machine{Node: config.Node, Files: config.Files, Variation: config.Variation},
		shared:  sha256.New(),
	}
	w.machine.Date = func() time.Time { return epoch.Add(w.current.wall) }
	main := w.spawn(config.Launch, nil)
	w.run(func() bool { return false })
	w.conclude(main)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(w.err, explore.ErrSeen):
		w.result.Abandoned = true
	case w.err != nil || w.result.Failure == nil && !path.Finished():
		return nil, explore.ErrMisfit
	default:
		w.result.Observed = main.observe()
	}
	return &w.result, nil
}

// Outcome is the same for two executions when they have the same output and ending.
type Outcome struct {
	stdout    [sha256.Size]byte
	callbacks string
	end       trace.End
	exit      int
}

// Outcome tells whether the execution is a new order.
func (e *Execution) Outcome() Outcome {
	w := e.world
	outcome := Outcome{stdout: sha256.Sum256(w.log.stdout), end: w.end, exit: w.processes[0].exitCode}
	if w.ByCallbacks {
		outcome.callbacks = w.log.sites()
	}
	return outcome
}

// Schedule names the execution.
func (e *Execution) Schedule() explore.Schedule { return e.world.path.Schedule() }

// Order returns the execution's trace.
func (e *Execution) Order() trace.Order {
	w := e.world
	order := w.log.order()
	order.End, order.StallMs, order.Schedule = w.end, float64(e.Stall), e.Schedule().String()
	if w.end == trace.Exit {
		code := w.processes[0].exitCode
		order.Exit = &code
	}
	order.Waiting = []trace.Task{}
	for _, p := range w.processes {
		for _, t := range p.waiting() {
			// A hold that is let go waits for nothing, and the turn that follows an exception is not the program's.
			if len(order.Waiting) < maxWaiting && (t.ref || !t.hold) && t.callback != p.nothing {
				order.Waiting = append(order.Waiting, t.describe())
			}
		}
	}
	return order
}
