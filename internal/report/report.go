// Package report turns findings into what people and other tools read.
package report

import (
	"cmp"
	"io"
	"slices"

	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/terminal"
)

// Report is the result of a check. Its JSON form is the output of `looplint check --format json`.
type Report struct {
	Version  int       `json:"version"`
	Files    int       `json:"files"`
	Findings []Finding `json:"findings"`
	Errors   []Note    `json:"errors"`
	Omitted  Omitted   `json:"omitted"`
}

// Omitted counts what a report leaves out.
type Omitted struct {
	Suppressed int `json:"suppressed"`
	Baseline   int `json:"baseline"`
	Refuted    int `json:"refuted"`
	Fixed      int `json:"fixed"`
	Minified   int `json:"minifiedFiles"`
}

// Place is a range of a file as users count it. The zero value is no place.
type Place struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`

	inRepository string // the file's path from the top of its repository
	excerpt      excerpt
}

// Note is a message about a place.
type Note struct {
	Place
	Message string `json:"message"`

	checked bool // for an error: it did not keep the file from being checked
}

// Finding is a finding with its places worked out.
type Finding struct {
	Rule     string           `json:"rule"`
	Severity finding.Severity `json:"severity"`
	Message  string           `json:"message"`
	Place
	Related     []Note          `json:"related"`
	Chain       []Note          `json:"chain"`
	Why         string          `json:"why,omitempty"`
	Help        string          `json:"help,omitempty"`
	Fix         *Fix            `json:"fix,omitempty"`
	Verdict     finding.Verdict `json:"verdict"`
	Reason      string          `json:"reason,omitempty"`
	Assumptions []string        `json:"assumptions"`
	Witness     Evidence        `json:"witness"`

	untried bool // nothing was run, so the verdict says nothing
}

// Fix is a mechanical remedy.
type Fix struct {
	Title string `json:"title"`
	Safe  bool   `json:"safe"`
	Edits []Edit `json:"edits"`
}

// Edit replaces a range with text.
type Edit struct {
	Place
	Text string `json:"text"`
}

// Evidence is a witness, or the empty object for a finding that has none.
type Evidence struct {
	Summary  string `json:"summary,omitempty"`
	Main     string `json:"main,omitempty"`
	Script   bool   `json:"script,omitempty"`
	Schedule string `json:"schedule,omitempty"` // that of the first run, as is Command
	Command  string `json:"command,omitempty"`
	Runs     []Run  `json:"runs,omitempty"`
}

// Run is one execution in a witness.
type Run struct {
	Schedule string `json:"schedule"`
	Command  string `json:"command"`
	Moments  []Note `json:"moments"`
	Result   string `json:"result,omitempty"`
}

// Rule is what a format may say about a rule.
type Rule struct {
	ID, Summary, Page string
	Severity          finding.Severity
}

// Options holds what formats need beside the report.
type Options struct {
	Version string // looplint's own
	Rules   []Rule
	Color   bool
	Width   int // in terminal columns
}

// Formats lists the names that Write accepts.
var Formats = []string{"text", "json", "sarif", "github", "gitlab", "junit"}

// New returns a report with nothing in it.
func New() *Report { return &Report{Version: 1, Findings: []Finding{}, Errors: []Note{}} }

// Write sorts the report and writes it in one of Formats.
func (r *Report) Write(w io.Writer, format string, options Options) error {
	slices.SortStableFunc(r.Findings, func(a, b Finding) int { return cmp.Or(a.compare(b.Place), cmp.Compare(a.Rule, b.Rule)) })
	slices.SortStableFunc(r.Errors, func(a, b Note) int { return a.compare(b.Place) })
	switch format {
	case "json":
		return terminal.WriteJSON(w, r)
	case "sarif":
		return terminal.WriteJSON(w, r.sarif(options))
	case "github":
		return r.writeGitHub(w)
	case "gitlab":
		return terminal.WriteJSON(w, r.gitLab())
	case "junit":
		return r.writeJUnit(w)
	}
	return r.writeText(w, options)
}

func (p Place) compare(q Place) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}
