package batch

import (
	"context"
	"fmt"
	"strings"

	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/report"
)

// Find checks the target, a file, and returns the finding whose id is RULE:LINE:COLUMN.
// An id may leave out its column, or its line too, while it fits only one finding.
func (t Target) Find(ctx context.Context, id string) (finding.Finding, error) {
	result, err := t.Check(ctx, []string{t.Name})
	if err != nil {
		return finding.Finding{}, t.Describe(err)
	}
	t.Rest()
	locator := report.Locator{Files: t.Files(), Display: t.Display}
	if len(result.Problems) > 0 && len(result.Findings) == 0 {
		problem := locator.Problem(result.Problems[0])
		return finding.Finding{}, fmt.Errorf("%s:%d:%d: %s", problem.File, problem.Line, problem.Column, problem.Message)
	}
	var all []string
	var fitting []finding.Finding
	for _, f := range result.Findings {
		at := locator.Finding(f)
		all = append(all, fmt.Sprintf("%s:%d:%d", f.Rule, at.Line, at.Column))
		if strings.HasPrefix(all[len(all)-1]+":", id+":") {
			fitting = append(fitting, f)
		}
	}
	switch file := t.Display(t.Name); {
	case len(fitting) == 1 || len(fitting) > 1 && strings.Count(id, ":") == 2:
		return fitting[0], nil
	case len(all) == 0:
		return finding.Finding{}, fmt.Errorf("%s has no findings now", file)
	default:
		return finding.Finding{}, fmt.Errorf("--finding %s does not name one of the findings in %s: %s", id, file, strings.Join(all, ", "))
	}
}
