package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/looplint/looplint/analyzer"
	"github.com/looplint/looplint/internal/baseline"
	"github.com/looplint/looplint/internal/config"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/source"
	"github.com/looplint/looplint/internal/suppress"
)

// Result is what static analysis found, in the order of files and places.
type Result struct {
	// Findings have the verdict Unconfirmed, or none if there is nothing to confirm.
	Findings   []finding.Finding
	Problems   []finding.Problem
	Suppressed int
	Accepted   int               // by the baseline
	Seen       baseline.Baseline // the findings before the baseline was applied
}

// Check analyses some files, with the rest of the project as context.
// A bad configuration file gives a *config.Error.
func (s *Session) Check(ctx context.Context, names []string) (Result, error) {
	accepted, err := s.Baseline()
	if err != nil {
		return Result{}, err
	}
	response, err := s.analyze(ctx, analyzeRequest{Report: names}, s.options.Progress)
	if err != nil {
		return Result{}, err
	}
	findings, problems := map[string][]finding.Finding{}, map[string][]finding.Problem{}
	for _, f := range response.Result.Findings {
		f.Proof = finding.Proof{Verdict: finding.Unconfirmed, Reason: "it has not been run"}
		findings[f.File] = append(findings[f.File], f)
	}
	for _, problem := range response.Result.Problems {
		problems[problem.File] = append(problems[problem.File], problem)
	}

	result := Result{Seen: baseline.Baseline{}}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		file := checkedFile{name, findings[name], problems[name], response.Result.Comments[name]}
		if err := s.settle(&result, file, accepted); err != nil {
			return Result{}, err
		}
	}
	return result, nil
}

// checkedFile is the analyzer's result for one file.
type checkedFile struct {
	name     string
	findings []finding.Finding
	problems []finding.Problem
	comments []analyzer.Comment
}

// settle adds a file to a result, after its suppressions, its severities and the baseline.
func (s *Session) settle(result *Result, file checkedFile, accepted baseline.Baseline) error {
	if len(file.findings)+len(file.problems)+len(file.comments) == 0 {
		return nil
	}
	text, err := s.Text(file.name)
	if err != nil {
		result.Problems = append(result.Problems, Unreadable(file.name, err))
		return nil
	}
	result.Problems = append(result.Problems, file.problems...)
	settings, err := s.Settings(file.name)
	if err != nil {
		return err
	}
	for _, f := range s.unsuppressed(result, file, text, settings) {
		if severity := settings.Severities[f.Rule]; severity != "" && severity != config.Off {
			f.Severity = severity
		}
		key := baseline.NewKey(f.File, f.Rule, text[min(f.Start, len(text)):min(f.End, len(text))])
		if result.Seen[key]++; result.Seen[key] <= accepted[key] {
			result.Accepted++
		} else {
			result.Findings = append(result.Findings, f)
		}
	}
	return nil
}

func (s *Session) unsuppressed(result *Result, file checkedFile, text string, settings *config.Settings) []finding.Finding {
	var comments []finding.Span
	for _, comment := range file.comments {
		comments = append(comments, comment.Span)
	}
	enabled := func(rule string) bool { return s.enabled(settings, rule) }
	kept, unused := suppress.Apply(text, comments, file.findings, RuleIDs(), enabled)
	result.Suppressed += len(file.findings) - len(kept)
	// When a file was not fully analysed, a suppression may only seem unused.
	if enabled(suppress.Unused) && len(file.problems) == 0 && len(s.options.Rules) == 0 {
		kept = append(kept, unused...)
	}
	slices.SortStableFunc(kept, func(a, b finding.Finding) int { return cmp.Compare(a.Start, b.Start) })
	return kept
}

// Unreadable is the problem of a file or directory that could not be read or analysed at all.
func Unreadable(name string, err error) finding.Problem {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return finding.Problem{Span: finding.Span{File: name}, Message: "not checked: " + err.Error()}
}

// Baseline reads the session's baseline. A project need not have one.
func (s *Session) Baseline() (baseline.Baseline, error) {
	if s.options.NoBaseline {
		return baseline.Baseline{}, nil
	}
	data, err := s.files.ReadFile(baseline.Name)
	if s.options.Baseline != "" {
		data, err = os.ReadFile(s.options.Baseline)
	}
	if errors.Is(err, fs.ErrNotExist) && (s.options.Baseline == "" || s.options.NewBaseline) {
		return baseline.Baseline{}, nil
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline: %w", err)
	}
	accepted, err := baseline.Parse(data)
	if err != nil {
		name, _ := s.Name(s.BaselinePath())
		return nil, &config.Error{
			Span: finding.Span{File: name}, Position: source.Position{Line: 1, Column: 1},
			Message: fmt.Sprintf("cannot use this baseline: %v", err),
		}
	}
	return accepted, nil
}

// Index analyses the project ahead of the first Check, so that later ones are quick.
func (s *Session) Index(ctx context.Context, progress func(done, total int)) error {
	_, err := s.analyze(ctx, analyzeRequest{}, progress)
	return err
}

// Schedulers lists a file's scheduling calls and awaits.
func (s *Session) Schedulers(ctx context.Context, name string) ([]analyzer.Scheduler, error) {
	response, err := s.analyze(ctx, analyzeRequest{Report: []string{name}, Schedulers: true}, nil)
	return response.Schedulers, err
}
