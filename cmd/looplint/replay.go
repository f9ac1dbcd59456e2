package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"

	"github.com/spf13/cobra"

	"github.com/looplint/looplint/internal/batch"
	"github.com/looplint/looplint/internal/check"
	"github.com/looplint/looplint/internal/replay"
	"github.com/looplint/looplint/internal/terminal"
	"github.com/looplint/looplint/internal/trace"
)

type replayCommand struct {
	projectFlags
	finding, schedule, binary string
	times                     uint
}

func newReplay() *cobra.Command {
	c := &replayCommand{}
	c.options.NoBaseline = true
	cmd := &cobra.Command{
		Use:   "replay-on-node FILE",
		Short: "Run a witness or an order on your real Node (this runs your code for real)",
		Long: `THIS RUNS YOUR CODE FOR REAL, with your files, network and environment. No other command does.

It starts the script in your own Node, with a preload that delays timers and file operations so as to
follow a schedule, and says whether Node agreed: the same callbacks in the same order, the same output
and the same exit code. It replays the witness of --finding, or the order of --schedule, or else every
order that explain-order lists.

Exit code 0: Node agreed every time. 1: it did not, or there is nothing to replay. 2: bad usage.`,
		Example: `  looplint replay-on-node boot.js --finding timeout-immediate-race:5:1
  looplint replay-on-node boot.js --schedule v1-10-0.1 --times 20`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return c.execute(cmd.Context(), args[0]) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&c.finding, "finding", "", "replay the witness of the finding at `RULE:LINE:COLUMN` in FILE")
	flags.StringVar(&c.schedule, "schedule", "", "replay only the order with this `SCHEDULE`")
	flags.UintVar(&c.times, "times", 1, "replay each order `N` times")
	flags.StringVar(&c.binary, "node-binary", "node", "the `PATH` of the Node to run")
	c.addTo(cmd)
	return cmd
}

func (c *replayCommand) execute(ctx context.Context, file string) error {
	if c.times == 0 {
		return errors.New("--times must be at least 1")
	}
	node, err := exec.LookPath(c.binary)
	if err != nil {
		return fmt.Errorf("this command needs Node; install it or give --node-binary: %w", err)
	}
	workplace, err := c.workplace()
	if err != nil {
		return err
	}
	target, err := workplace.Open(file, nil)
	if err != nil {
		return err
	}
	defer target.Close()
	command, report, err := c.orders(ctx, target)
	if failure, ok := errors.AsType[*trace.Failure](err); ok {
		complain("%s: %s", where(target, failure.Site), failure.Message)
		return exitFound
	} else if err != nil {
		return target.Describe(err)
	}
	command.Node = node
	agreed := true
	for _, order := range report.Orders {
		always, err := c.replayOrder(ctx, command, order)
		if err != nil {
			complain("%v", err)
		}
		agreed = agreed && always
	}
	if !agreed {
		return exitFound
	}
	return nil
}

// orders finds what to replay, and runs it from the directory that the model used.
func (c *replayCommand) orders(ctx context.Context, target batch.Target) (replay.Command, *trace.Report, error) {
	if c.finding == "" {
		report, err := target.Explain(ctx, target.Name, check.Run{Dir: target.WorkingDir(), Schedule: c.schedule})
		return replay.Command{Main: target.Path(target.Name)}, report, err
	}
	found, err := target.Find(ctx, c.finding)
	if err != nil {
		return replay.Command{}, nil, err
	}
	proof := target.Confirm(ctx, found)
	switch {
	case proof.Witness == nil:
		return replay.Command{}, nil, &trace.Failure{Message: "this finding has no witness to replay: " + proof.Reason}
	case !proof.Witness.Script:
		return replay.Command{}, nil, &trace.Failure{Message: "this witness needs stubs or requests, so Node cannot replay it from the script alone"}
	}
	report, err := target.Replay(ctx, found, c.schedule)
	return replay.Command{Dir: target.Root(), Main: target.Path(proof.Witness.Main)}, report, err
}

// replayOrder prints Node's output from one replay, a dissenting one if there is any, and the tally.
func (c *replayCommand) replayOrder(ctx context.Context, command replay.Command, order trace.Order) (always bool, err error) {
	var shown *replay.Result
	agreed := uint(0)
	for range c.times {
		result, err := replay.Run(ctx, command, order)
		if err != nil {
			return false, err
		}
		if result.Disagreement == "" {
			agreed++
		}
		if shown == nil || shown.Disagreement == "" {
			shown = result
		}
	}
	fmt.Printf("schedule %s: Node agreed in %d of %d\n", order.Schedule, agreed, c.times)
	printed := shown.Stdout
	if shown.Disagreement != "" {
		fmt.Printf("  where it did not, %s\n", terminal.Safe(shown.Disagreement))
		printed = append(printed, shown.Stderr...)
	}
	for _, line := range printed {
		fmt.Printf("  | %s\n", terminal.Safe(line))
	}
	return agreed == c.times, nil
}
