package analyzer_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/looplint/looplint/analyzer"
)

func TestTheManualListsEveryRule(t *testing.T) {
	index, indexErr := os.ReadFile("../docs/rules.md")
	verdicts, verdictsErr := os.ReadFile("../docs/verdicts.md")
	if indexErr != nil || verdictsErr != nil {
		t.Fatal(indexErr, verdictsErr)
	}
	for _, rule := range analyzer.Rules() {
		row := fmt.Sprintf("| [`%[1]s`](../analyzer/internal/rules/pages/%[1]s.md) | %s | %s |\n", rule.ID, rule.Severity, rule.Summary)
		if !strings.Contains(string(index), row) {
			t.Errorf("docs/rules.md lacks the row\n%s", row)
		}
		if !strings.Contains(string(verdicts), "`"+rule.ID+"`") {
			t.Errorf("docs/verdicts.md does not say what proves %s", rule.ID)
		}
	}
}
