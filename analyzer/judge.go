package analyzer

import (
	"github.com/looplint/looplint/analyzer/internal/rules"
	"github.com/looplint/looplint/internal/evidence"
)

func init() { evidence.JudgeOf = judgeOf }

func judgeOf(id string) *evidence.Judge {
	for _, rule := range rules.All {
		if rule.ID == id {
			return rule.Judge
		}
	}
	return nil
}
