package check

import (
	"cmp"
	_ "embed"
	"slices"
	"sync"

	"github.com/looplint/looplint/analyzer"
	"github.com/looplint/looplint/internal/config"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/suppress"
)

//go:embed unused-suppression.md
var unusedSuppressionPage string

// Rules lists the analyzer's rules and the one about suppression comments.
var Rules = sync.OnceValue(func() []analyzer.Rule {
	return append(slices.Clip(analyzer.Rules()), analyzer.Rule{
		ID:       suppress.Unused,
		Summary:  "A suppression comment silences nothing, or names a rule that does not exist.",
		Severity: finding.Warning,
		Page:     unusedSuppressionPage,
	})
})

// RuleIDs lists the id of each of Rules.
var RuleIDs = sync.OnceValue(func() (ids []string) {
	for _, rule := range Rules() {
		ids = append(ids, rule.ID)
	}
	return ids
})

var catalog = sync.OnceValue(func() config.Catalog {
	catalog := config.Catalog{}
	for _, rule := range Rules() {
		catalog[rule.ID] = map[string]any{}
		for _, option := range rule.Options {
			catalog[rule.ID][option.Name] = option.Default
		}
	}
	return catalog
})

// enabled reports whether a rule runs under some settings. Options.Rules beats the configuration.
func (s *Session) enabled(settings *config.Settings, rule string) bool {
	if len(s.options.Rules) > 0 {
		return slices.Contains(s.options.Rules, rule)
	}
	return settings.Severities[rule] != config.Off
}

func (s *Session) analyzerSettings(settings *config.Settings) analyzer.Settings {
	off := map[string]bool{}
	for _, rule := range RuleIDs() {
		if !s.enabled(settings, rule) {
			off[rule] = true
		}
	}
	return analyzer.Settings{
		Off: off, Options: settings.Options, Node: cmp.Or(s.options.Node, settings.Node),
		Handlers: settings.Handlers, Blocking: settings.Blocking,
	}
}
