package runner_test

import (
	"slices"
	"testing"

	"github.com/looplint/looplint/runner"
)

// Users keep schedules in scripts and bug reports. These were printed by version 1 of the format.
func TestStoredSchedulesKeepTheirMeaning(t *testing.T) {
	for _, c := range []struct {
		program, schedule string
		want              []string
	}{
		{"races/classic-timeout-vs-immediate.js", "v1-10", []string{"immediate", "timeout"}},
		{"races/classic-timeout-vs-immediate.js", "v1-10-0.1", []string{"timeout", "immediate"}},
		{"races/two-read-files.js", "v1-10-0.1", []string{"read b", "read a"}},
		{"races/stat-vs-immediate.js", "v1-10-0.1", []string{"immediate", "stat"}},
		{"races/three-descending-delays.js", "v1-10-1.2-2.1", []string{"three", "one", "two"}},
	} {
		report := explainFile(t, caseFile(c.program), runner.Options{Schedule: c.schedule})
		if got := report.Orders[0].Stdout; !slices.Equal(got, c.want) {
			t.Errorf("%s under %s prints %q, want %q", c.program, c.schedule, got, c.want)
		}
	}
}
