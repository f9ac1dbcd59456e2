package report

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/looplint/looplint/internal/finding"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

var (
	sarifLevels = map[finding.Severity]string{finding.Error: "error", finding.Warning: "warning", finding.Info: "note"}
	// In a SARIF message brackets make a link and braces a placeholder.
	sarifEscapes = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")
)

func (r *Report) sarif(options Options) object {
	rules, results, notifications := []object{}, []object{}, []object{}
	for _, rule := range options.Rules {
		rules = append(rules, object{
			"id":                   rule.ID,
			"shortDescription":     object{"text": rule.Summary},
			"fullDescription":      object{"text": rule.Summary},
			"help":                 object{"text": rule.Page, "markdown": rule.Page},
			"defaultConfiguration": object{"level": sarifLevels[rule.Severity]},
		})
	}
	for _, f := range r.Findings {
		result := f.sarif()
		result["ruleIndex"] = slices.IndexFunc(options.Rules, func(rule Rule) bool { return rule.ID == f.Rule })
		results = append(results, result)
	}
	for _, problem := range r.Errors {
		notifications = append(notifications, object{
			"level": "error", "message": object{"text": sarifText(problem.Message)}, "locations": []object{problem.Place.sarif()},
		})
	}
	return object{"$schema": sarifSchema, "version": "2.1.0", "runs": []object{{
		"tool":        object{"driver": object{"name": "looplint", "version": options.Version, "rules": rules}},
		"columnKind":  "utf16CodeUnits",
		"invocations": []object{{"executionSuccessful": true, "toolExecutionNotifications": notifications}},
		"results":     results,
	}}}
}

func (f Finding) sarif() object {
	lines := []string{sarifText(f.Message)}
	related := []object{}
	for i, note := range f.Related {
		location := note.sarif()
		location["id"] = i + 1
		related = append(related, location)
		// GitHub shows a related location only when the message links to it.
		lines = append(lines, fmt.Sprintf("[%s](%d)", sarifText(note.Message), i+1))
	}
	for _, line := range f.proofLines() {
		lines = append(lines, sarifText(line))
	}
	result := object{
		"ruleId":           f.Rule,
		"level":            sarifLevels[f.Severity],
		"message":          object{"text": strings.Join(lines, "\n")},
		"locations":        []object{f.Place.sarif()},
		"relatedLocations": related,
		"properties":       object{"verdict": f.Verdict, "assumptions": f.Assumptions},
	}
	if len(f.Chain) > 0 {
		var steps []object
		for _, link := range append(slices.Clone(f.Chain), Note{Place: f.Place, Message: f.Message}) {
			steps = append(steps, object{"location": link.sarif()})
		}
		result["codeFlows"] = []object{{"threadFlows": []object{{"locations": steps}}}}
	}
	if f.Fix != nil && f.Fix.Safe {
		result["fixes"] = []object{f.Fix.sarif()}
	}
	return result
}

func (f *Fix) sarif() object {
	var changes []object
	byFile := map[string]object{}
	for _, edit := range f.Edits {
		if byFile[edit.File] == nil {
			byFile[edit.File] = object{"artifactLocation": edit.artifact(), "replacements": []object{}}
			changes = append(changes, byFile[edit.File])
		}
		replacement := object{"deletedRegion": edit.region(), "insertedContent": object{"text": edit.Text}}
		byFile[edit.File]["replacements"] = append(byFile[edit.File]["replacements"].([]object), replacement)
	}
	return object{"description": object{"text": sarifText(f.Title)}, "artifactChanges": changes}
}

func (n Note) sarif() object {
	location := n.Place.sarif()
	location["message"] = object{"text": sarifText(n.Message)}
	return location
}

func (p Place) sarif() object {
	if p.File == "" {
		return object{}
	}
	return object{"physicalLocation": object{"artifactLocation": p.artifact(), "region": p.region()}}
}

func (p Place) artifact() object {
	return object{"uri": (&url.URL{Path: p.inRepository}).String(), "uriBaseId": "%SRCROOT%"}
}

func (p Place) region() object {
	return object{"startLine": p.Line, "startColumn": p.Column, "endLine": p.EndLine, "endColumn": p.EndColumn}
}

func sarifText(text string) string { return sarifEscapes.Replace(printable(text)) }
