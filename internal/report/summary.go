package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/looplint/looplint/internal/finding"
)

// Count words a number of things, such as "1 file" or "2 files".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// summary returns the closing lines.
func (r *Report) summary() []string {
	unchecked := map[string]bool{}
	for _, problem := range r.Errors {
		if !problem.checked {
			unchecked[problem.File] = true
		}
	}
	lines := []string{fmt.Sprintf("Checked %s: %s.", Count(r.Files, "file"), r.found())}
	if len(unchecked) > 0 {
		lines = []string{
			fmt.Sprintf("Checked %d of %s: %s.", max(r.Files-len(unchecked), 0), Count(r.Files, "file"), r.found()),
			Count(len(unchecked), "file") + " could not be checked.",
		}
	}
	var fixed, omitted tally
	fixed.add(Count(r.Omitted.Fixed, "finding"))
	omitted.add(
		fmt.Sprint(r.Omitted.Suppressed, " suppressed"), fmt.Sprint(r.Omitted.Baseline, " in the baseline"),
		fmt.Sprint(r.Omitted.Refuted, " refuted by running the code (--show-refuted)"), Count(r.Omitted.Minified, "minified file"),
	)
	lines = append(lines, fixed.within("Fixed ", "."), r.fixable().within("Fixable: ", "."), omitted.within("Not shown: ", "."))
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

// found counts the findings by severity and by verdict.
func (r *Report) found() string {
	if len(r.Findings) == 0 {
		return "no findings"
	}
	severities, verdicts := map[finding.Severity]int{}, map[finding.Verdict]int{}
	for _, f := range r.Findings {
		if severities[f.Severity]++; !f.untried {
			verdicts[f.Verdict]++
		}
	}
	var found, proved tally
	found.add(Count(severities[finding.Error], "error"), Count(severities[finding.Warning], "warning"), fmt.Sprint(severities[finding.Info], " info"))
	for _, verdict := range []finding.Verdict{finding.Confirmed, finding.Reproduced, finding.Unconfirmed, finding.Refuted} {
		proved.add(fmt.Sprint(verdicts[verdict], " ", verdict))
	}
	return found.within("", "") + proved.within(" (", ")")
}

func (r *Report) fixable() (fixable tally) {
	bySafety := map[bool]int{}
	for _, f := range r.Findings {
		if f.Fix != nil && f.Verdict != finding.Refuted {
			bySafety[f.Fix.Safe]++
		}
	}
	fixable.add(fmt.Sprint(bySafety[true], " with --fix"), fmt.Sprint(bySafety[false], " with --fix --unsafe-fixes"))
	return fixable
}

// tally is a list of counted things, without those that count zero.
type tally []string

func (t *tally) add(counted ...string) {
	for _, item := range counted {
		if !strings.HasPrefix(item, "0 ") {
			*t = append(*t, item)
		}
	}
}

func (t tally) within(before, after string) string {
	if len(t) == 0 {
		return ""
	}
	return before + strings.Join(t, ", ") + after
}
