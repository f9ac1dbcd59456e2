package confirm

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/trace"
)

// How much is tried for one finding: once through its main files, and again through direct calls.
const (
	mostPlans  = 8
	mostEffort = 3_000_000
)

// trial is the search for one finding's fault.
type trial struct {
	*subject
	finding  finding.Finding
	judge    *evidence.Judge
	observer evidence.Observer

	spent    *spending // on the kind of way that is being tried
	reached  bool      // some run got to the finding's own code
	cleared  bool      // the whole program was explored and is safe
	obstacle string    // the first thing that stopped a run short, unless making more up got past it
}

// spending is how much has been tried.
type spending struct{ plans, effort int }

// search returns the first sighting.
func (t *trial) search(ctx context.Context) *success {
	var onMains, onCalls spending
	var stopped start // where the obstacle was met
	for ways := newWays(t.finding); ways.more(); {
		way := ways.next()
		if way.failure && t.reached && way.furnish == 0 {
			continue // the code runs without one
		}
		if t.spent = &onMains; way.entry != nil {
			t.spent = &onCalls
		}
		plan := evidence.Plan{
			Entry: way.entry, Roles: t.roles(), Files: t.names, Tests: t.tests, Hints: t.hints,
			Furnish: way.furnish, Signal: way.signal, Failure: way.failure,
		}
		earlier := t.obstacle
		t.obstacle = ""
		found, runs := t.trySetups(ctx, way.main, plan)
		if found != nil {
			return found
		}
		if earlier == "" {
			stopped = way.start
		} else if isPast := way.start == stopped && len(runs) > 0 && t.obstacle == ""; !isPast {
			t.obstacle = earlier
		}
		ways.furnish(way, runs, len(t.marks))
	}
	return nil
}

func (t *trial) trySetups(ctx context.Context, main string, plan evidence.Plan) (_ *success, all []*evidence.Run) {
	setups := t.judge.Setups
	if len(setups) == 0 {
		setups = []evidence.Setup{{}}
	}
	for _, plan.Setup = range setups {
		if plan.Undriven && slices.ContainsFunc(all, isDriven) {
			continue
		}
		if t.spent.plans++; t.spent.plans > mostPlans || t.spent.effort > mostEffort || t.cleared || ctx.Err() != nil {
			break
		}
		seen, runs := t.attempt(ctx, main, plan)
		if seen != nil {
			return &success{main, plan, seen}, nil
		}
		if all = append(all, runs...); !slices.ContainsFunc(runs, t.isNear) {
			break // a setup changes what happens at the marks, not whether they are reached
		}
	}
	return nil, all
}

// isDriven reports whether a run got to a mark after it was sent an input.
func isDriven(run *evidence.Run) bool {
	sent := run.First(evidence.Is(evidence.Sent))
	return sent != nil && run.First(evidence.Is(evidence.Reached, finding.Write).After(sent)) != nil
}

// attempt explores one plan until the judge sees the fault.
func (t *trial) attempt(ctx context.Context, main string, plan evidence.Plan) (seen *evidence.Sighting, runs []*evidence.Run) {
	report, err := t.observer.Observe(ctx, main, plan, func(run *evidence.Run) bool {
		t.prepare(run)
		t.spent.effort += run.Effort
		t.notice(run)
		seen = t.consider(run, runs)
		runs = append(runs, run)
		isInVain := plan.ForProof && len(runs[0].Assumptions) > 0
		return seen == nil && t.spent.effort <= mostEffort && t.isNear(runs[0]) && !isInVain
	})
	if failure := (*trace.Failure)(nil); errors.As(err, &failure) && t.obstacle == "" && !t.project.readData.Load() {
		t.obstacle = failure.Message
	}
	if seen == nil && err == nil && report.Complete {
		t.cleared = t.clears(runs)
	}
	return seen, runs
}

func (t *trial) isNear(run *evidence.Run) bool {
	return run.Touched() && (t.judge.Near == nil || t.judge.Near(run))
}

func (t *trial) consider(run *evidence.Run, earlier []*evidence.Run) *evidence.Sighting {
	if t.judge.See != nil {
		if seen := t.judge.See(run); seen != nil || t.judge.Compare == nil {
			return seen
		}
	}
	for _, other := range earlier {
		if seen := t.judge.Compare(other, run); seen != nil {
			return seen
		}
		if seen := t.judge.Compare(run, other); seen != nil {
			return seen
		}
	}
	return nil
}

// notice keeps what would explain a failure to confirm.
func (t *trial) notice(run *evidence.Run) {
	t.reached = t.reached || run.Touched()
	if crash := run.First(evidence.Is(evidence.Crashed)); crash != nil && t.obstacle == "" && run.Lacks&evidence.LacksGlobals == 0 {
		t.obstacle = fmt.Sprintf("the program threw %s", crash.Value.Text)
		if at := crash.Origin; isSource(at.File) {
			line := t.file(at.File).original.Position(at.Start).Line
			t.obstacle += fmt.Sprintf(" (%s:%d)", at.File, line)
		}
		if len(run.Assumptions) > 0 {
			t.obstacle = "with made-up values, " + t.obstacle
		}
	}
}

// clears reports whether runs, all that one plan has, refute the finding. The program must be the
// only way into the code, and must end by itself with no help and nothing from outside.
func (t *trial) clears(runs []*evidence.Run) bool {
	closed := evidence.Always(func(run *evidence.Run) bool {
		return run.Touched() && run.Order.End == trace.Exit && !run.Outside && run.Lacks == 0 && len(run.Assumptions) == 0 &&
			run.Never(evidence.Is(evidence.Sent).Or(evidence.Is(evidence.Crashed)))
	})
	return t.judge.Clears != nil && len(t.finding.Probe.Mains) <= 1 && len(t.finding.Probe.Entries) == 0 &&
		!t.project.readData.Load() && len(runs) > 0 && closed(runs) && t.judge.Clears(runs)
}

// reason says why the search found nothing.
func (t *trial) reason() string {
	switch {
	case t.reached:
		return "the code ran, but no schedule that was tried showed the fault"
	case t.obstacle != "":
		return "no run reached this code: " + strings.TrimSuffix(t.obstacle, ".")
	}
	return "no run reached this code"
}
