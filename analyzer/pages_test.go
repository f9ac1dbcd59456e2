package analyzer_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/looplint/looplint/analyzer"
)

var pageOutline = regexp.MustCompile("(?s)^# [a-z-]+\n.*\n## What it finds\n.+\n## Why it bites\n.+" +
	"\n## Wrong\n\n```js\n(.+?)```\n\n## Right\n\n```js\n(.+?)```\n\n## Limits\n(.+)$")

// examples are the wrong and the right code on a rule's page, and its last section.
func examples(t *testing.T, rule analyzer.Rule) (wrong, right project, limits string) {
	t.Helper()
	match := pageOutline.FindStringSubmatch(rule.Page)
	if match == nil {
		t.Fatalf("the page of %s does not have the usual sections:\n%s", rule.ID, rule.Page)
	}
	return project{"app.js": match[1]}, project{"app.js": match[2]}, strings.Join(strings.Fields(match[3]), " ")
}

func TestPages(t *testing.T) {
	for _, rule := range analyzer.Rules() {
		t.Run(rule.ID, func(t *testing.T) {
			wrong, right, _ := examples(t, rule)
			if found := wrong.check(t); len(found) != 1 || found[0].Rule != rule.ID {
				t.Errorf("the wrong example gives %v", wrong.located(found))
			}
			if found := right.check(t); len(found) > 0 {
				t.Errorf("the right example gives %v", right.located(found))
			}
			for _, option := range rule.Options {
				if !strings.Contains(rule.Page, "`"+option.Name+"`") {
					t.Errorf("the page does not mention the option %s", option.Name)
				}
			}
		})
	}
}
