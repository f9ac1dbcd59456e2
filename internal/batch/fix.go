package batch

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/aymanbagabas/go-udiff"
	"github.com/natefinch/atomic"

	"github.com/looplint/looplint/internal/check"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/fix"
	"github.com/looplint/looplint/internal/source"
)

// fixPasses bounds the rounds of fixing, since one fix can uncover or make room for another.
const fixPasses = 10

// FixedFile is a file before and after its fixes.
type FixedFile struct {
	Path          string
	Before, After []byte

	fixes int
}

// Diff returns the change as a patch.
func (f FixedFile) Diff() string {
	before, after := string(f.Before), string(f.After)
	if bytes.IndexByte(f.Before, 0) >= 0 { // no patch holds UTF-16, but people can still read it decoded
		before, _ = source.Decode(f.Before)
		after, _ = source.Decode(f.After)
	}
	return udiff.Unified("a/"+f.Path, "b/"+f.Path, before, after)
}

// fixer works on copies of the files, which the session sees as unsaved text.
type fixer struct {
	*unit
	copies  map[string]*FixedFile
	skipped map[string]bool
}

// fix applies fixes until none is left, saves the files, and returns what is then found.
func (u *unit) fix(ctx context.Context, result check.Result) (_ check.Result, err error) {
	f := fixer{u, map[string]*FixedFile{}, map[string]bool{}}
	for _, problem := range result.Problems {
		f.skipped[problem.File] = true // there would be no telling whether a fix broke it
	}
	for range fixPasses {
		if !f.pass(ctx, result.Findings) {
			break
		}
		if result, err = u.check(ctx); err != nil {
			return result, err
		}
		for _, problem := range result.Problems {
			if f.copies[problem.File] != nil {
				f.abandon(problem.File, errors.New("the fixed code would not parse: "+problem.Message))
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(f.copies)) {
		if ctx.Err() != nil {
			return result, ctx.Err()
		}
		if err := f.save(name); err != nil {
			f.abandon(name, err)
			continue
		}
		u.Fixed = append(u.Fixed, *f.copies[name])
		u.Report.Omitted.Fixed += f.copies[name].fixes
	}
	if len(f.skipped) > 0 {
		return u.check(ctx)
	}
	return result, nil
}

// pass applies the fixes that do not clash, and reports whether there were any.
// Code is left alone where running it refutes the finding.
func (f fixer) pass(ctx context.Context, findings []finding.Finding) bool {
	findings = slices.DeleteFunc(slices.Clone(findings), func(found finding.Finding) bool {
		return !fix.Allowed(found, f.UnsafeFixes) || f.skipped[found.File]
	})
	f.confirm(ctx, findings)
	byFile := map[string][]finding.Finding{}
	for _, found := range findings {
		if found.Proof.Verdict != finding.Refuted {
			byFile[found.File] = append(byFile[found.File], found)
		}
	}
	for name, findings := range byFile {
		if err := f.apply(name, fix.Choose(findings, f.UnsafeFixes)); err != nil {
			f.abandon(name, err)
		}
	}
	return len(byFile) > 0
}

func (f fixer) apply(name string, findings []finding.Finding) (err error) {
	file := f.copies[name]
	if file == nil {
		file = &FixedFile{Path: f.Display(name), Before: f.Stdin}
		if f.Stdin == nil {
			if file.Before, err = fs.ReadFile(f.Files(), name); err != nil {
				return err
			}
		}
		file.After, f.copies[name] = file.Before, file
	}
	if file.After, err = fix.Apply(file.After, fix.Compatible(findings, f.UnsafeFixes)); err != nil {
		return err
	}
	file.fixes += len(findings)
	return f.show(name, file.After)
}

func (f fixer) show(name string, data []byte) error {
	text, err := source.Decode(data)
	f.SetText(name, text)
	return err
}

// abandon leaves a file as it was, and tells the user why.
func (f fixer) abandon(name string, reason error) {
	if f.Stdin != nil {
		_ = f.show(name, f.Stdin) // it has been decoded before
	} else {
		f.DropText(name)
	}
	delete(f.copies, name)
	f.skipped[name] = true
	f.unfixed = append(f.unfixed, finding.Problem{Span: finding.Span{File: name}, Message: "not fixed: " + reason.Error()})
}

func (f fixer) save(name string) error {
	if f.DryRun || f.Stdin != nil {
		return nil
	}
	file, path := f.copies[name], f.Path(name)
	info, statErr := os.Stat(path)
	now, readErr := os.ReadFile(path)
	switch err := errors.Join(statErr, readErr); {
	case err != nil || !bytes.Equal(now, file.Before):
		return errors.New("the file changed while it was being checked")
	case info.Mode()&0o222 == 0:
		return errors.New("the file is read-only")
	}
	return atomic.WriteFile(path, bytes.NewReader(file.After))
}
