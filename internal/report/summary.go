package report

import (
	"fmt"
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
	severities, verdicts := map[finding.Severity]int{}, map[finding.Verdict]int{}
	safe, unsafe := 0, 0
	for _, f := range r.Findings {
		severities[f.Severity]++
		if !f.untried {
			verdicts[f.Verdict]++
		}
		switch {
		case f.Fix == nil || f.Verdict == finding.Refuted:
		case f.Fix.Safe:
			safe++
		default:
			unsafe++
		}
	}
	broken := map[string]bool{}
	for _, problem := range r.Errors {
		broken[problem.File] = true
	}

	var found, proved, fixable, omitted tally
	found.add(Count(severities[finding.Error], "error"), Count(severities[finding.Warning], "warning"), fmt.Sprint(severities[finding.Info], " info"))
	for _, verdict := range []finding.Verdict{finding.Confirmed, finding.Reproduced, finding.Unconfirmed, finding.Refuted} {
		proved.add(fmt.Sprint(verdicts[verdict], " ", verdict))
	}
	fixable.add(fmt.Sprint(safe, " with --fix"), fmt.Sprint(unsafe, " with --fix --unsafe-fixes"))
	omitted.add(
		fmt.Sprint(r.Omitted.Suppressed, " suppressed"), fmt.Sprint(r.Omitted.Baseline, " in the baseline"),
		fmt.Sprint(r.Omitted.Refuted, " refuted by running the code (--show-refuted)"), Count(r.Omitted.Minified, "minified file"),
	)
	if len(found) == 0 {
		found = tally{"no findings"}
	}
	lines := []string{fmt.Sprintf("Checked %s: %s%s.", Count(r.Files, "file"), found.within("", ""), proved.within(" (", ")"))}
	if len(broken) > 0 {
		lines = append(lines, Count(len(broken), "file")+" could not be checked.")
	}
	if r.Omitted.Fixed > 0 {
		lines = append(lines, "Fixed "+Count(r.Omitted.Fixed, "finding")+".")
	}
	for _, line := range []string{fixable.within("Fixable: ", "."), omitted.within("Not shown: ", ".")} {
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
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
