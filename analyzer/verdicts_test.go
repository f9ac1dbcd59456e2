package analyzer_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/looplint/looplint/analyzer"
	"github.com/looplint/looplint/internal/confirm"
	"github.com/looplint/looplint/internal/finding"
)

func isShown(proof finding.Proof) bool {
	return proof.Verdict == finding.Confirmed || proof.Verdict == finding.Reproduced
}

// Every bad case is a real hazard, so none may be refuted. The variants are there to test the static
// rules, and some need an input that the driver cannot make up; all other cases must be shown.
func TestVerdicts(t *testing.T) {
	found, shown := 0, map[string]int{}
	all := cases(t)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if !strings.Contains(name, ".bad") {
			continue
		}
		t.Run(name, func(t *testing.T) {
			for _, f := range all[name].check(t) {
				proof := confirm.Finding(t.Context(), all[name].fs(), f, 24)
				found++
				switch {
				case isShown(proof):
					shown[f.Rule]++
					t.Logf("%s: %s %q", proof.Verdict, proof.Witness.Summary, proof.Assumptions)
				case proof.Verdict == finding.Refuted:
					t.Errorf("%s is refuted", f.Rule)
				case !strings.Contains(name, ".variants/") && !strings.HasPrefix(name, "near-misses/"):
					t.Errorf("%s is not shown: %s", f.Rule, proof.Reason)
				default:
					t.Logf("%s: %s", proof.Verdict, proof.Reason)
				}
			}
		})
	}
	total := 0
	for _, rule := range analyzer.Rules() {
		if total += shown[rule.ID]; shown[rule.ID] == 0 {
			t.Errorf("no case of %s is shown", rule.ID)
		}
	}
	if t.Logf("%d of %d shown", total, found); total*100 < found*90 {
		t.Error("that is under 90%")
	}
}
