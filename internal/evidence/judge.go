package evidence

import (
	"fmt"

	"github.com/looplint/looplint/internal/finding"
)

// Judge is a rule's statement of what counts as seeing its fault. Reaching the line never does.
type Judge struct {
	// Setups are tried in order, so those that assume least come first. None means the zero Setup.
	Setups []Setup
	// See finds the fault in one run. Compare finds it in two runs of one plan. A judge has one or both.
	See     func(*Run) *Sighting
	Compare func(a, b *Run) *Sighting
	// Near, if set, reports whether a run that got to the marks did there what the fault needs. If the
	// first does not, no more schedules and no other setups are tried for that way into the code.
	Near func(*Run) bool
	// Clears, if set, is given every execution of a program that needs nothing from outside, and
	// reports that they show the code to be safe. That is more than See finding nothing.
	Clears func([]*Run) bool
}

// Sighting is a fault, seen.
type Sighting struct {
	Summary     string
	Accounts    []Account
	Assumptions []string // besides those of the runs
}

// Account tells the part of a run that matters.
type Account struct {
	Run     *Run
	Moments []finding.Moment
	Result  string
}

// Saw makes the sighting of a fault in one run.
func (r *Run) Saw(summary string, moments ...finding.Moment) *Sighting {
	return &Sighting{Summary: summary, Accounts: []Account{{Run: r, Moments: moments}}}
}

// Say describes what happened at a place.
func Say(at finding.Span, format string, args ...any) finding.Moment {
	return finding.Moment{Span: at, Text: fmt.Sprintf(format, args...)}
}

// Always makes a Clears from a test that each execution must pass.
func Always(safe func(*Run) bool) func([]*Run) bool {
	return func(runs []*Run) bool {
		for _, run := range runs {
			if !safe(run) {
				return false
			}
		}
		return true
	}
}
