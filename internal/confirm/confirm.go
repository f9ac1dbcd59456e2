// Package confirm runs the code behind a finding and gives the verdict.
//
// It marks the source, has the runner drive it in one way after another, assuming a little more
// each time, and shows every run to the rule's judge. Budgets count executions and steps, never
// time, so a verdict does not depend on the machine.
package confirm

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"

	_ "github.com/looplint/looplint/analyzer" // provides the judges
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/source"
	"github.com/looplint/looplint/internal/trace"
	_ "github.com/looplint/looplint/runner" // provides the observer
)

// Finding gives the verdict on a finding, under the given major version of Node.
func Finding(ctx context.Context, files fs.FS, f finding.Finding, node int) finding.Proof {
	trial, err := newTrial(files, f, node)
	if err != nil {
		return finding.Proof{Verdict: finding.Unconfirmed, Reason: err.Error()}
	}
	best := trial.search(ctx)
	switch {
	case best != nil:
		return best.proof()
	case trial.cleared:
		return finding.Proof{Verdict: finding.Refuted, Reason: "every order of the whole program was explored, and the fault occurs in none"}
	}
	return finding.Proof{Verdict: finding.Unconfirmed, Reason: trial.reason()}
}

// Replay explains one schedule of a finding's witness step by step, with the same stubs and inputs.
// An empty schedule stands for all of the witness's.
func Replay(ctx context.Context, files fs.FS, f finding.Finding, node int, schedule string) (*trace.Report, error) {
	trial, err := newTrial(files, f, node)
	if err != nil {
		return nil, err
	}
	best := trial.search(ctx)
	if best == nil {
		return nil, fmt.Errorf("this finding has no witness: %s", trial.reason())
	}
	var schedules, caption []string
	for _, account := range best.seen.Accounts {
		schedules = append(schedules, account.Run.Order.Schedule)
	}
	if schedule == "" || slices.Contains(schedules, schedule) {
		caption = best.caption(f.Rule)
	}
	if schedule != "" {
		schedules = []string{schedule}
	}
	var whole *trace.Report
	for _, schedule := range schedules {
		plan := best.plan
		plan.Schedule = schedule
		report, err := trial.observer.Observe(ctx, best.main, plan, func(*evidence.Run) bool { return true })
		if err != nil {
			return nil, err
		}
		if whole == nil {
			whole = report
			continue
		}
		whole.Orders, whole.Executions = append(whole.Orders, report.Orders...), whole.Executions+report.Executions
	}
	trial.restoreSites(whole)
	whole.Witness = caption
	return whole, nil
}

func newTrial(files fs.FS, f finding.Finding, node int) (*trial, error) {
	judge := evidence.JudgeOf(f.Rule)
	if judge == nil {
		return nil, fmt.Errorf("%s is not a rule that can be run", f.Rule)
	}
	subject, err := newSubject(files, f)
	if err != nil {
		return nil, err
	}
	if len(subject.marks) == 0 {
		return nil, errors.New("the code cannot be watched while it runs")
	}
	observer := evidence.NewObserver(subject.project, code{subject.project, subject.marked}, node)
	return &trial{subject: subject, finding: f, judge: judge, observer: observer}, nil
}

// restoreSites moves a report's positions from the marked source to the original.
func (s *subject) restoreSites(report *trace.Report) {
	// A line of a printed stack that is in the project.
	stackFrame := regexp.MustCompile(`^(\s+at .*?/project/)(.+):(\d+):(\d+)(\)?(?: \{)?)$`)
	restore := func(site *trace.Site) {
		if file := s.file(site.File); file != nil {
			at := file.original.Position(file.originalOffset(source.Position{Line: site.Line, Column: site.Column}))
			site.Line, site.Column = at.Line, at.Column
		}
	}
	for _, order := range report.Orders {
		for i := range order.Steps {
			restore(&order.Steps[i].Site)
		}
		for i := range order.Waiting {
			restore(&order.Waiting[i].Site)
		}
		for i, line := range order.Stderr {
			if parts := stackFrame.FindStringSubmatch(line); parts != nil {
				site := trace.Site{File: parts[2]}
				site.Line, _ = strconv.Atoi(parts[3])
				site.Column, _ = strconv.Atoi(parts[4])
				restore(&site)
				order.Stderr[i] = fmt.Sprintf("%s%s:%d:%d%s", parts[1], site.File, site.Line, site.Column, parts[5])
			}
		}
	}
}
