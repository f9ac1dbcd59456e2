package analyzer

import (
	"github.com/looplint/looplint/analyzer/internal/rules"
	"github.com/looplint/looplint/internal/evidence"
)

// Judge says what counts as seeing a rule's fault in a run. It is nil for an unknown id.
// It serves looplint's own confirmation of findings.
func Judge(id string) *evidence.Judge {
	for _, rule := range rules.All {
		if rule.ID == id {
			return rule.Judge
		}
	}
	return nil
}
