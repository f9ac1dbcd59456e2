package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/looplint/looplint/analyzer"
	"github.com/looplint/looplint/internal/check"
	"github.com/looplint/looplint/internal/suggest"
	"github.com/looplint/looplint/internal/terminal"
)

func newRules() *cobra.Command {
	format := "text"
	cmd := &cobra.Command{
		Use:               "rules [ID]",
		Short:             "List the rules, or show one rule's page",
		Example:           "  looplint rules\n  looplint rules blocking-call",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeRule,
		RunE: func(_ *cobra.Command, args []string) error {
			rules := check.Rules()
			if len(args) == 1 {
				rule, err := ruleByID(args[0])
				if err != nil {
					return err
				}
				rules = []analyzer.Rule{rule}
			}
			switch {
			case format == "json":
				return printRulesJSON(rules)
			case len(args) == 1:
				_, err := fmt.Println(strings.TrimSpace(rules[0].Page))
				return err
			}
			table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
			for _, rule := range rules {
				fmt.Fprintf(table, "%s\t%s\t%s\n", rule.ID, rule.Severity, rule.Summary)
			}
			return table.Flush()
		},
	}
	addChoice(cmd, &format, "format", "FORMAT", "how to print", "text", "json")
	return cmd
}

func printRulesJSON(rules []analyzer.Rule) error {
	var list []map[string]any
	for _, rule := range rules {
		options := []map[string]any{}
		for _, option := range rule.Options {
			options = append(options, map[string]any{"name": option.Name, "summary": option.Summary, "default": option.Default})
		}
		list = append(list, map[string]any{"id": rule.ID, "severity": rule.Severity, "summary": rule.Summary, "options": options, "page": rule.Page})
	}
	return terminal.WriteJSON(os.Stdout, map[string]any{"version": 1, "rules": list})
}

func ruleByID(id string) (analyzer.Rule, error) {
	i := slices.Index(check.RuleIDs(), id)
	if i < 0 {
		return analyzer.Rule{}, errors.New(suggest.Unknown("rule", id, check.RuleIDs()))
	}
	return check.Rules()[i], nil
}

func completeRule(*cobra.Command, []string, string) (ids []cobra.Completion, _ cobra.ShellCompDirective) {
	for _, rule := range check.Rules() {
		ids = append(ids, cobra.CompletionWithDesc(rule.ID, rule.Summary))
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}
