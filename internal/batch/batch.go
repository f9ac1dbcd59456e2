// Package batch is one run of `looplint check`: from the paths on a command line to a report,
// with the fixes and the changes to the baseline that were asked for.
package batch

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/looplint/looplint/internal/check"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/project"
	"github.com/looplint/looplint/internal/report"
	"github.com/looplint/looplint/internal/source"
)

// With this few files, starting processes is much of the whole run.
const fewFiles = 10

// ErrNoFiles says that the paths hold nothing to check.
var ErrNoFiles = errors.New("no files to check")

// Request says what to check and what to do about it.
type Request struct {
	Paths []string
	Stdin []byte // if not nil, the contents of the one path
	Since string // if set, report only on what differs from this Git revision

	NoConfirm, ShowRefuted bool
	Fix, UnsafeFixes       bool
	DryRun                 bool // work out the fixes, but write nothing and report nothing
	WriteBaseline          bool
	PruneBaseline          bool

	Confirming func(done, total int) // called from any goroutine
}

// Outcome is what a run found and did.
type Outcome struct {
	Report  *report.Report
	Fixed   []FixedFile
	Notices []string // for the user's eyes, whatever the format
}

// unit is the part of a run that lies in one project.
type unit struct {
	Target
	Request
	*Outcome
	names    []string
	problems []finding.Problem // those found outside the analyzer
	unfixed  []finding.Problem
	changed  map[string]bool // nil without Request.Since
}

// Run checks the paths. An error means that there is no report.
func (w *Workplace) Run(ctx context.Context, request Request) (*Outcome, error) {
	outcome := &Outcome{Report: report.New()}
	units, err := w.units(request, outcome)
	defer func() {
		for _, u := range units {
			u.Close()
		}
	}()
	switch {
	case err != nil:
		return nil, err
	case len(units) > 1 && w.options.Baseline != "":
		return nil, errors.New("--baseline is for one project, and these paths lie in several; name their top with --root")
	case !slices.ContainsFunc(units, func(u *unit) bool { return len(u.names)+len(u.problems) > 0 }):
		return outcome, ErrNoFiles
	}
	for _, u := range units {
		if err := u.run(ctx); err != nil {
			return nil, u.Describe(err)
		}
		u.Close()
	}
	return outcome, nil
}

// units groups the paths by project and lists their files.
func (w *Workplace) units(request Request, outcome *Outcome) (units []*unit, err error) {
	var text *string
	if request.Stdin != nil {
		decoded, err := source.Decode(request.Stdin)
		if err != nil {
			return nil, fmt.Errorf("standard input: %w", err)
		}
		text = &decoded
	}
	// Outer directories come first, so that what lies inside them joins their project.
	paths := slices.Clone(request.Paths)
	slices.SortStableFunc(paths, func(a, b string) int { return len(w.absolute(a)) - len(w.absolute(b)) })
	for _, path := range paths {
		u, name := w.unitHolding(units, path)
		if u == nil {
			target, err := w.Open(path, text)
			if err != nil {
				return units, err
			}
			u, name = &unit{Target: target, Request: request, Outcome: outcome}, target.Name
			if units = append(units, u); len(units) == 1 {
				u.Warm()
			}
		}
		if err := u.add(name); err != nil {
			return units, u.Describe(err)
		}
	}
	return units, nil
}

func (w *Workplace) unitHolding(units []*unit, path string) (*unit, string) {
	if resolved, err := w.locate(path); err == nil {
		for _, u := range units {
			if name, inside := project.Name(u.Root(), resolved); inside {
				return u, name
			}
		}
	}
	return nil, ""
}

func (u *unit) add(name string) error {
	listing, err := u.List(name)
	u.names = append(u.names, listing.Sources...)
	u.Report.Omitted.Minified += len(listing.Minified)
	for dir, err := range listing.Unreadable {
		u.problems = append(u.problems, check.Unreadable(dir, err))
	}
	return err
}

func (u *unit) run(ctx context.Context) (err error) {
	slices.Sort(u.names)
	u.names = slices.Compact(u.names)
	if !u.NoConfirm && len(u.names) <= fewFiles {
		u.WarmRunner()
	}
	if u.Since != "" {
		if u.changed, err = changedSince(ctx, u.Root(), u.Since); err != nil {
			return err
		}
	}
	result, err := u.check(ctx)
	if err == nil && u.Fix {
		result, err = u.fix(ctx, result)
	}
	if err == nil {
		result, err = u.keepBaseline(ctx, result)
	}
	if err != nil {
		return err
	}
	u.Rest()
	if u.DryRun {
		result.Findings = nil
	}
	u.confirm(ctx, result.Findings)
	u.report(result)
	return ctx.Err()
}

func (u *unit) check(ctx context.Context) (check.Result, error) {
	result, err := u.Check(ctx, u.names)
	if u.changed != nil {
		result.Findings = slices.DeleteFunc(result.Findings, func(f finding.Finding) bool { return !touches(f, u.changed) })
	}
	return result, err
}

// confirm gives findings their verdicts, on every core.
func (u *unit) confirm(ctx context.Context, findings []finding.Finding) {
	if u.NoConfirm {
		for i := range findings {
			findings[i].Proof = finding.Proof{}
		}
		return
	}
	var group errgroup.Group
	var done atomic.Int64
	group.SetLimit(runtime.GOMAXPROCS(0))
	u.Confirming(0, len(findings))
	for i := range findings {
		group.Go(func() error {
			findings[i].Proof = u.Confirm(ctx, findings[i])
			u.Confirming(int(done.Add(1)), len(findings))
			return nil
		})
	}
	_ = group.Wait() // no task fails
}

func (u *unit) report(result check.Result) {
	r := u.Report
	locator := report.Locator{Files: u.Files(), Display: u.Display, InRepository: project.IsRepository(u.Root()), Flags: u.replayFlags}
	for _, name := range u.names {
		if u.changed == nil || u.changed[name] {
			r.Files++
		}
	}
	r.Omitted.Suppressed += result.Suppressed
	r.Omitted.Baseline += result.Accepted
	for _, f := range result.Findings {
		if f.Proof.Verdict == finding.Refuted && !u.ShowRefuted {
			r.Omitted.Refuted++
		} else {
			r.Findings = append(r.Findings, locator.Finding(f))
		}
	}
	for _, problem := range slices.Concat(u.problems, result.Problems) {
		if u.changed == nil || u.changed[problem.File] {
			r.Errors = append(r.Errors, locator.Problem(problem))
		}
	}
	for _, problem := range u.unfixed {
		r.Errors = append(r.Errors, locator.Unfixed(problem))
	}
}
