package rules

import (
	"fmt"

	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

// The fault is the report being made while a file stream still holds bytes that it has not written.
var writeNotFinishedJudge = evidence.Judge{
	Setups: []evidence.Setup{{Executions: 32}},
	See: func(run *evidence.Run) *evidence.Sighting {
		for site := range run.Each(evidence.Is(evidence.Reached, finding.Site)) {
			report := site
			if run.First(evidence.Is(evidence.Subscribed).In(site.Hit)) != nil {
				report = run.First(evidence.Is(evidence.Heard).In(site.Hit))
			}
			if report != nil && report.Count > 0 {
				return run.Saw(fmt.Sprintf("success was reported with %d bytes not yet written to the file", report.Count),
					evidence.Say(site.At, "reports success, with %d bytes still in the stream's buffer", report.Count))
			}
			if report == nil || report == site || len(run.Files) != 1 {
				continue
			}
			// The bytes may still be in a transform on their way to the file.
			if run.First(evidence.Is(evidence.Ran).After(report).And(func(e *evidence.Event) bool { return e.Name == "fs.write" })) != nil {
				return run.Saw("success was reported while the file was still being written",
					evidence.Say(site.At, "reports success"), evidence.Say(finding.Span{}, "more bytes reach the file"))
			}
		}
		return nil
	},
}
