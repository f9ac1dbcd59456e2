package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/looplint/looplint/internal/baseline"
	"github.com/looplint/looplint/internal/batch"
	"github.com/looplint/looplint/internal/check"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/report"
	"github.com/looplint/looplint/internal/terminal"
)

type checkCommand struct {
	projectFlags
	screen
	request        batch.Request
	format, failOn string
	stdinName      string
	allowEmpty     bool
}

func newCheck() *cobra.Command {
	c := &checkCommand{format: "text", failOn: string(finding.Warning)}
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Find hazards and confirm them by running the code",
		Long: `Find event loop hazards in files and directories (by default the current one), and run the code
in a model of Node to confirm each.

Exit code 0: clean. 1: a finding at or above --fail-on, or a file that could not be checked.
2: bad usage or configuration, a missing path, no files to check, or an internal failure.`,
		Example: `  looplint check src
  looplint check --fail-on confirmed          fail only on proof
  looplint check --write-baseline             accept today's findings; only new ones will fail
  looplint check --changed origin/main --format github
  looplint check --stdin-filename src/a.ts < src/a.ts`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if cmd.Flags().Changed("changed") && c.request.Since == "" {
				return errors.New("--changed needs a Git revision, such as origin/main")
			}
			return c.run(cmd.Context(), paths)
		},
	}
	flags, request := cmd.Flags(), &c.request
	flags.SortFlags = false
	addChoice(cmd, &c.format, "format", "FORMAT", "how to report", report.Formats...)
	addChoice(cmd, &c.failOn, "fail-on", "LEVEL", "the least finding that gives exit code 1", "info", "warning", "error", "confirmed")
	flags.BoolVar(&request.NoConfirm, "no-confirm", false, "do not run any code")
	flags.BoolVar(&request.ShowRefuted, "show-refuted", false, "also show findings that running the code ruled out")
	flags.StringSliceVar(&c.options.Rules, "rule", nil, "run only the rule with this `ID` (may be repeated)")
	flags.StringVar(&request.Since, "changed", "", "report only on files that differ from this Git `REF`")
	flags.BoolVar(&request.Fix, "fix", false, "apply safe fixes")
	flags.BoolVar(&request.UnsafeFixes, "unsafe-fixes", false, "with --fix or --diff, also those that can change behaviour")
	flags.BoolVar(&request.DryRun, "diff", false, "print the fixes as a patch, and change nothing")
	flags.StringVar(&c.options.Baseline, "baseline", "", "use this `FILE` instead of the project's "+baseline.Name)
	flags.BoolVar(&request.WriteBaseline, "write-baseline", false, "record the current findings in the baseline")
	flags.BoolVar(&request.PruneBaseline, "prune-baseline", false, "remove findings that are gone from the baseline")
	flags.BoolVar(&c.options.NoBaseline, "no-baseline", false, "also show the findings in the baseline")
	flags.StringVar(&c.stdinName, "stdin-filename", "", "check standard input as if it were this `FILE`")
	flags.BoolVar(&c.allowEmpty, "allow-empty", false, "succeed when the paths hold no file to check")
	c.projectFlags.addTo(cmd)
	c.screen.addTo(cmd)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("rule", completeRule))
	return cmd
}

func (c *checkCommand) run(ctx context.Context, paths []string) error {
	if err := c.prepare(paths); err != nil {
		return err
	}
	outcome, err := c.check(ctx)
	if errors.Is(err, batch.ErrNoFiles) && !c.allowEmpty {
		return fmt.Errorf("%w in %s: no JavaScript or TypeScript source is there, or all of it is ignored or minified", err, strings.Join(c.request.Paths, ", "))
	} else if outcome == nil {
		return err
	}
	if err := c.print(outcome); err != nil {
		return err
	}
	for _, notice := range outcome.Notices {
		fmt.Fprintln(os.Stderr, terminal.Safe(notice))
	}
	if len(outcome.Report.Errors) > 0 || slices.ContainsFunc(outcome.Report.Findings, c.fails) || c.request.DryRun && len(outcome.Fixed) > 0 {
		return exitFound
	}
	return nil
}

// prepare checks how the flags go together, and completes the request.
func (c *checkCommand) prepare(paths []string) (err error) {
	request := &c.request
	request.Fix = request.Fix || request.DryRun
	editsBaseline := request.WriteBaseline || request.PruneBaseline
	c.options.NewBaseline = request.WriteBaseline
	fromStdin := c.stdinName != "" || slices.Contains(paths, "-")
	switch {
	case request.UnsafeFixes && !request.Fix:
		return errors.New("--unsafe-fixes needs --fix or --diff")
	case request.DryRun && c.format != "text":
		return errors.New("--diff prints a patch, so it takes no --format")
	case request.NoConfirm && c.failOn == "confirmed":
		return errors.New("with --no-confirm nothing is confirmed, so --fail-on confirmed could never fail")
	case editsBaseline && (c.options.NoBaseline || request.DryRun || fromStdin):
		return errors.New("the baseline cannot be changed together with --no-baseline, --diff or standard input")
	case fromStdin && c.stdinName == "":
		return errors.New("standard input needs --stdin-filename, which gives its language and place")
	case fromStdin && len(paths) > 0 && !slices.Equal(paths, []string{"-"}):
		return errors.New("--stdin-filename takes no other paths")
	case fromStdin:
		paths = []string{c.stdinName}
		request.Stdin, err = readInput("-")
	case len(paths) == 0:
		paths = []string{"."}
	}
	request.Paths = paths
	for _, id := range c.options.Rules {
		if _, err := ruleByID(id); err != nil {
			return err
		}
	}
	return err
}

func (c *checkCommand) check(ctx context.Context) (*batch.Outcome, error) {
	progress := startProgress()
	defer progress.end()
	c.options.Progress = progress.stage("Analysing %d of %d files")
	c.request.Confirming = progress.stage("Confirming %d of %d findings")
	workplace, err := c.workplace()
	if err != nil {
		return nil, err
	}
	return workplace.Run(ctx, c.request)
}

func (c *checkCommand) print(outcome *batch.Outcome) error {
	options := report.Options{Version: currentVersion(), Color: c.color(), Width: c.width()}
	for _, rule := range check.Rules() {
		options.Rules = append(options.Rules, report.Rule{ID: rule.ID, Summary: rule.Summary, Page: rule.Page, Severity: rule.Severity})
	}
	switch {
	case c.request.DryRun:
		return printDiff(outcome)
	case c.request.Fix && c.request.Stdin != nil:
		// As a filter: the code goes to standard output, fixed or not.
		code := c.request.Stdin
		if len(outcome.Fixed) > 0 {
			code = outcome.Fixed[0].After
		}
		options.Color = false
		return errors.Join(printCode(string(code)), outcome.Report.Write(os.Stderr, c.format, options))
	}
	return outcome.Report.Write(os.Stdout, c.format, options)
}

func printDiff(outcome *batch.Outcome) error {
	for _, file := range outcome.Fixed {
		if err := printCode(file.Diff()); err != nil {
			return err
		}
	}
	for _, problem := range outcome.Report.Errors {
		complain("%s:%d:%d: %s", problem.File, problem.Line, problem.Column, problem.Message)
	}
	fmt.Fprintf(os.Stderr, "Would fix %s in %s.\n", report.Count(outcome.Report.Omitted.Fixed, "finding"), report.Count(len(outcome.Fixed), "file"))
	return nil
}

// printCode gives a pipe the exact bytes, and a terminal only what is safe to show.
func printCode(code string) error {
	if isTerminal(os.Stdout) {
		lines := strings.Split(strings.ReplaceAll(code, "\r\n", "\n"), "\n")
		for i, line := range lines {
			lines[i] = terminal.Safe(line)
		}
		code = strings.Join(lines, "\n")
	}
	_, err := os.Stdout.WriteString(code)
	return err
}

func (c *checkCommand) fails(f report.Finding) bool {
	if c.failOn == "confirmed" {
		return f.Verdict == finding.Confirmed
	}
	levels := []finding.Severity{finding.Info, finding.Warning, finding.Error}
	return f.Verdict != finding.Refuted && slices.Index(levels, f.Severity) >= slices.Index(levels, finding.Severity(c.failOn))
}
