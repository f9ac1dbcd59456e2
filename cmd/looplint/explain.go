package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/looplint/looplint/internal/batch"
	"github.com/looplint/looplint/internal/check"
	"github.com/looplint/looplint/internal/explain"
	"github.com/looplint/looplint/internal/source"
	"github.com/looplint/looplint/internal/terminal"
	"github.com/looplint/looplint/internal/trace"
)

type explainCommand struct {
	projectFlags
	screen
	run              check.Run
	format, finding  string
	stdin, stdinName string
}

func newExplainOrder() *cobra.Command {
	c := &explainCommand{format: "text", run: check.Run{MaxStall: check.DefaultMaxStall}}
	c.options.NoBaseline = true
	cmd := &cobra.Command{
		Use:   "explain-order FILE [-- ARG...]",
		Short: "List every order in which a program can run, and why",
		Long: `Run FILE in a model of Node under every schedule that matters, and list each order of output with
the callbacks behind it. FILE "-" reads the program from standard input. The program cannot change
your files, start processes or reach the network.

Exit code 0: explained, however the program itself ends. 1: it could not be, because of a syntax
error, an API that is not modelled or a limit. 2: bad usage.`,
		Example: `  looplint explain-order boot.js
  looplint explain-order --node 20 --max-stall 50ms boot.js -- --port 8080
  looplint explain-order --format html boot.js > boot.html
  echo 'setTimeout(() => console.log(1)); setImmediate(() => console.log(2))' | looplint explain-order -`,
		Args: func(cmd *cobra.Command, args []string) error {
			if dash := cmd.ArgsLenAtDash(); len(args) == 0 || dash > 1 || dash < 0 && len(args) > 1 {
				return errors.New("explain-order takes one FILE; the program's own arguments go after --")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			c.run.Args = args[1:]
			return c.execute(cmd.Context(), args[0])
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	addChoice(cmd, &c.format, "format", "FORMAT", "how to print", "text", "json", "html")
	flags.Var(stall{&c.run.MaxStall}, "max-stall", "leave out orders that need more delay than this from a slow CPU or disk")
	flags.StringVar(&c.run.Schedule, "schedule", "", "replay only the order with this `SCHEDULE`")
	flags.StringVar(&c.finding, "finding", "", "replay the witness of the finding at `RULE:LINE:COLUMN` in FILE")
	flags.StringVar(&c.stdin, "stdin", "", "give the program this `FILE` as its standard input (- for looplint's own)")
	flags.StringVar(&c.stdinName, "stdin-filename", "stdin.js", "the `NAME` of a program read from standard input, which sets its language")
	c.projectFlags.addTo(cmd)
	c.screen.addTo(cmd)
	return cmd
}

func (c *explainCommand) execute(ctx context.Context, file string) error {
	target, err := c.open(file)
	if err != nil {
		return err
	}
	defer target.Close()
	if _, err := target.Settings(target.Name); err != nil {
		return target.Describe(err)
	}
	if info, err := fs.Stat(target.Files(), target.Name); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a directory; name the file to run", file)
	}
	var report *trace.Report
	if _, unreadable := target.Text(target.Name); unreadable != nil {
		err = &trace.Failure{Message: cmp.Or(errors.Unwrap(unreadable), unreadable).Error()}
	} else if c.finding != "" {
		report, err = c.replay(ctx, target)
	} else {
		c.run.Dir, c.run.MaxStall = target.WorkingDir(), cmp.Or(c.run.MaxStall, check.NoStall)
		report, err = target.Explain(ctx, target.Name, c.run)
	}
	if failure, ok := errors.AsType[*trace.Failure](err); ok {
		complain("%s: %s", where(target, failure.Site), failure.Message)
		return exitFound
	} else if err != nil {
		return err
	}
	return c.print(target, report)
}

func (c *explainCommand) open(file string) (target batch.Target, err error) {
	if file == "-" && c.stdin == "-" {
		return target, errors.New("standard input cannot be both the program and its input")
	}
	if c.stdin != "" {
		if c.run.Stdin, err = readInput(c.stdin); err != nil {
			return target, err
		}
	}
	workplace, err := c.workplace()
	if err != nil {
		return target, err
	}
	if file != "-" {
		return workplace.Open(file, nil)
	}
	data, err := readInput(file)
	if err != nil {
		return target, err
	}
	text, err := source.Decode(data)
	if err != nil {
		return target, err
	}
	return workplace.Open(c.stdinName, &text)
}

// replay shows the given schedule of a finding, or else every run of its witness.
func (c *explainCommand) replay(ctx context.Context, target batch.Target) (*trace.Report, error) {
	if len(c.run.Args) > 0 || c.stdin != "" {
		return nil, errors.New("--finding replays the run that check made, so it takes no arguments or input")
	}
	found, err := target.Find(ctx, c.finding)
	if err != nil {
		return nil, err
	}
	return target.Replay(ctx, found, c.run.Schedule)
}

func (c *explainCommand) print(target batch.Target, report *trace.Report) error {
	options := explain.Options{File: target.Name, Display: target.Display, Color: c.color(), Width: c.width()}
	switch c.format {
	case "text":
		return explain.Text(os.Stdout, report, target.Files(), options)
	case "html":
		return explain.HTML(os.Stdout, report, target.Files(), options)
	}
	for _, order := range report.Orders {
		for i := range order.Steps {
			relocate(target, &order.Steps[i].Site)
		}
		for i := range order.Waiting {
			relocate(target, &order.Waiting[i].Site)
		}
	}
	return terminal.WriteJSON(os.Stdout, report)
}

func relocate(target batch.Target, site *trace.Site) {
	if site.File != "" {
		site.File = target.Display(site.File)
	}
}

func where(target batch.Target, site trace.Site) string {
	if site.File == "" {
		site.File = target.Name
	}
	if site.Line == 0 {
		return target.Display(site.File)
	}
	return fmt.Sprintf("%s:%d:%d", target.Display(site.File), site.Line, site.Column)
}

// stall is a duration flag in which a bare number means milliseconds, as it does to Node.
type stall struct{ value *time.Duration }

func (s stall) String() string { return s.value.String() }
func (s stall) Type() string   { return "DURATION" }

func (s stall) Set(text string) (err error) {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "ms"
	}
	if *s.value, err = time.ParseDuration(text); err != nil || *s.value < 0 {
		return errors.New("expected a duration such as 0, 10ms or 1.5s")
	}
	return nil
}
