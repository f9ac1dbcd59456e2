package report

import (
	"crypto/sha256"
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/looplint/looplint/internal/baseline"
	"github.com/looplint/looplint/internal/finding"
)

// uncheckedID stands where a format wants a rule, for a file that could not be checked.
const uncheckedID = "unchecked-file"

// entries returns the findings and then the errors, for formats that have one list for both.
func (r *Report) entries() []Finding {
	entries := append([]Finding{}, r.Findings...)
	for _, problem := range r.Errors {
		entries = append(entries, Finding{Rule: uncheckedID, Severity: finding.Error, Message: problem.Message, Place: problem.Place, untried: true})
	}
	return entries
}

// details is a finding as plain lines, for formats that show its place themselves.
func (f Finding) details() string {
	lines := []string{f.Message}
	for _, note := range append(append([]Note{}, f.Related...), f.Chain...) {
		lines = append(lines, note.where()+": "+note.Message)
	}
	if f.Help != "" {
		lines = append(lines, "help: "+f.Help)
	}
	lines = append(lines, f.proofLines()...)
	for i, line := range lines {
		lines[i] = printable(line)
	}
	return strings.Join(lines, "\n")
}

func (f Finding) proofLines() (lines []string) {
	if !f.untried {
		lines = append(lines, string(f.Verdict)+": "+f.outcome())
	}
	for _, assumption := range f.Assumptions {
		lines = append(lines, "assuming: "+assumption)
	}
	if f.Witness.Command != "" {
		lines = append(lines, "replay: "+f.Witness.Command)
	}
	return lines
}

func (r *Report) writeGitHub(w io.Writer) error {
	levels := map[finding.Severity]string{finding.Error: "error", finding.Warning: "warning", finding.Info: "notice"}
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	var text strings.Builder
	for _, f := range r.entries() {
		// GitHub takes columns only for a range within one line.
		columns := ""
		if f.Line == f.EndLine {
			columns = fmt.Sprintf(",col=%d,endColumn=%d", f.Column, f.EndColumn)
		}
		fmt.Fprintf(&text, "::%s file=%s,line=%d,endLine=%d%s,title=looplint %s::%s\n", levels[f.Severity],
			property.Replace(printable(f.inRepository)), f.Line, f.EndLine, columns, f.Rule, data.Replace(f.details()))
	}
	_, err := io.WriteString(w, text.String()+strings.Join(r.summary(), "\n")+"\n")
	return err
}

// object is a JSON object in another tool's format. Its keys are written in sorted order.
type object = map[string]any

func (r *Report) gitLab() []object {
	severities := map[finding.Severity]string{finding.Error: "critical", finding.Warning: "major", finding.Info: "info"}
	issues, seen := []object{}, baseline.Baseline{}
	for _, f := range r.entries() {
		// Equal fingerprints collapse into one issue, and a changed one counts as a new issue.
		key := baseline.NewKey(f.inRepository, f.Rule, f.excerpt.marked)
		seen[key]++
		issues = append(issues, object{
			"description": printable(f.Message),
			"content":     object{"body": f.details()},
			"check_name":  f.Rule,
			"fingerprint": fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q %q %q %d", key.File, key.Rule, key.Code, seen[key]))),
			"severity":    severities[f.Severity],
			"location":    object{"path": f.inRepository, "lines": object{"begin": f.Line, "end": f.EndLine}},
		})
	}
	return issues
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string      `xml:"name,attr"`
	Class   string      `xml:"classname,attr"`
	File    string      `xml:"file,attr,omitempty"`
	Line    int         `xml:"line,attr,omitempty"`
	Failure *junitFault `xml:"failure"`
	Error   *junitFault `xml:"error"`
}

type junitFault struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
	Details string `xml:",chardata"`
}

func (r *Report) writeJUnit(w io.Writer) error {
	suite := junitSuite{Name: "looplint", Failures: len(r.Findings), Errors: len(r.Errors)}
	for _, f := range r.entries() {
		file := printable(f.File)
		test := junitCase{Name: f.Rule + " at " + printable(f.where()), Class: file, File: file, Line: f.Line}
		fault := &junitFault{printable(f.Message), string(f.Severity), f.details()}
		if f.Rule == uncheckedID {
			test.Error = fault
		} else {
			test.Failure = fault
		}
		suite.Cases = append(suite.Cases, test)
	}
	if len(suite.Cases) == 0 {
		// Some CI servers fail a build whose report holds no test.
		suite.Cases = []junitCase{{Name: "no findings", Class: "looplint"}}
	}
	suite.Tests = len(suite.Cases)
	text, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	return err
}
