package workspace

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/looplint/looplint/internal/check"
	"github.com/looplint/looplint/internal/config"
	"github.com/looplint/looplint/internal/finding"
)

// pause is how long typing must stop before code is run and a new syntax error is shown.
const pause = 300 * time.Millisecond

// batch is files that are checked together, by name.
type batch struct {
	names []string
	files []*file
}

// round is one epoch's work: static findings at once, and after a pause the verdicts.
func (p *project) round() error {
	epoch, edited, others := p.begin()
	p.checkAll(epoch, edited, others)
	if sleep(epoch, pause) != nil {
		return nil
	}
	all := slices.Concat(edited.files, others.files)
	p.during(epoch, func() {
		for _, f := range all {
			f.hushed = false
			p.workspace.announce(f)
		}
	})
	p.workspace.listener.Settled()
	for _, f := range all {
		p.confirm(epoch, f)
	}
	return nil
}

func (p *project) begin() (epoch context.Context, edited, others batch) {
	p.workspace.mu.Lock()
	defer p.workspace.mu.Unlock()
	select {
	case <-p.wake: // this round covers that change too
	default:
	}
	for _, f := range p.files {
		into := &others
		if f.edited {
			into = &edited
		}
		into.names, into.files = append(into.names, f.Name), append(into.files, f)
	}
	return p.epoch, edited, others
}

// checkAll checks the edited files and then the others, which keep their results while the edited
// ones are half-typed: findings that pass through those would otherwise come and go.
func (p *project) checkAll(epoch context.Context, edited, others batch) {
	defer p.during(epoch, func() {
		for _, f := range p.files {
			f.stale = false
		}
		p.workspace.wakeWaiters()
	})
	if halfTyped := p.check(epoch, edited); !halfTyped {
		p.check(epoch, others)
	}
}

// check stores the static results of some files, and reports whether all have just been broken by typing.
func (p *project) check(epoch context.Context, b batch) (halfTyped bool) {
	if len(b.files) == 0 || epoch.Err() != nil {
		return false
	}
	covered := slices.DeleteFunc(slices.Clone(b.names), func(name string) bool { return !p.session.Covers(name) })
	var result check.Result
	var err error
	if len(covered) > 0 {
		result, err = p.session.Check(epoch, covered)
	}
	refused := false
	p.during(epoch, func() {
		refused = err != nil && err.Error() != p.refusal
		if p.refusal = ""; err != nil {
			p.refusal = err.Error()
		}
		halfTyped = true
		for _, f := range b.files {
			f.store(resultFor(f.Name, result, err))
			f.Covered = slices.Contains(covered, f.Name)
			halfTyped = halfTyped && f.Broken && f.everGood
			p.workspace.announce(f)
		}
	})
	if refused {
		p.workspace.listener.Refused(err)
	}
	return halfTyped
}

// resultFor picks one file's results. When the check failed as a whole, that is the file's problem.
func resultFor(name string, result check.Result, err error) ([]finding.Finding, []finding.Problem) {
	if err != nil {
		problem := finding.Problem{Span: finding.Span{File: name}, Message: "not checked: " + err.Error()}
		if bad, ok := errors.AsType[*config.Error](err); ok {
			problem.Span = bad.Span
		}
		return nil, []finding.Problem{problem}
	}
	return slices.DeleteFunc(slices.Clone(result.Findings), func(f finding.Finding) bool { return f.File != name }),
		slices.DeleteFunc(slices.Clone(result.Problems), func(p finding.Problem) bool { return p.File != name })
}

// confirm gives a file's findings their verdicts, one by one.
func (p *project) confirm(epoch context.Context, f *file) {
	var findings []Finding
	p.during(epoch, func() {
		if p.workspace.confirms && f.checkedIn == epoch && !f.Broken {
			findings = f.Findings
		}
	})
	for i, found := range findings {
		if found.Proof.Verdict == "" || epoch.Err() != nil {
			continue
		}
		proof := p.session.Confirm(epoch, found.Finding)
		p.during(epoch, func() {
			f.Findings = slices.Clone(f.Findings)
			f.Findings[i].Proof, f.Findings[i].Run = proof, ThisText
			p.workspace.announce(f)
		})
	}
}

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
