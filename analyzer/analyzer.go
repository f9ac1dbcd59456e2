// Package analyzer finds event-loop hazards in JavaScript and TypeScript without running it.
//
// It reads sources through an fs.FS, and prints nothing.
package analyzer

import (
	"cmp"
	"context"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/rules"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/parallel"
	"github.com/looplint/looplint/internal/resolve"
)

// Project keeps the parsed files of a project from one Check to the next. It is safe for concurrent use.
type Project struct {
	files fs.FS

	mu       sync.Mutex
	resolver *resolve.Resolver // nil when what it has read may be out of date
	program  *facts.Program
	entries  map[string]*entry
	unlinked atomic.Bool // the program's files or imports have changed
}

// New makes a project whose files are named by slash-separated paths in files.
func New(files fs.FS) *Project {
	return &Project{files: files, program: facts.NewProgram(), entries: map[string]*entry{}}
}

// Request says what to check.
type Request struct {
	Files  []string // the whole project; imports of other files are not followed
	Report []string // those of Files whose findings and problems are wanted
	// Settings, if set, gives each reported file's settings.
	Settings func(file string) Settings
	// Watch, if set, is called as work on a file starts, and its result as that work ends. Some input
	// is fatal to the parser, and this tells a supervisor which file it was. It is called concurrently.
	Watch func(file string) (done func())
}

func (r Request) watch(file string) (done func()) {
	if r.Watch == nil {
		return func() {}
	}
	return r.Watch(file)
}

// Settings adjusts the rules. The zero value runs them all with their defaults.
type Settings struct {
	Off     map[string]bool           // by rule id
	Options map[string]map[string]any // by rule id and option name
	Node    int                       // the major version of Node; the rules hold for 20 to 26 alike
	// Handlers names more functions that register request handlers, and Blocking more that block. A name
	// is a path from a module, such as "bcrypt.hashSync" or "amqplib.connect().createChannel().consume",
	// or "*.name" for a method of any object that is not the project's own.
	Handlers, Blocking []string
}

// Result is what a Check found in the files to report, in order of path and position.
type Result struct {
	Findings []finding.Finding
	Problems []finding.Problem
	Comments map[string][]Comment // by file: those that mention "looplint"
}

// Comment is a comment, with its delimiters.
type Comment struct {
	finding.Span
	Text string
}

// Check parses the files that are new or forgotten, and runs the rules on those to report. If ctx is
// cancelled the result is incomplete.
func (p *Project) Check(ctx context.Context, request Request) Result {
	p.mu.Lock()
	defer p.mu.Unlock()
	result := Result{Comments: map[string][]Comment{}}
	if p.load(ctx, request); ctx.Err() != nil {
		return result
	}
	report := slices.Compact(slices.Sorted(slices.Values(request.Report)))
	report = slices.DeleteFunc(report, func(file string) bool { return p.entries[file] == nil })
	settings := make([]Settings, len(report))
	for i, file := range report {
		if request.Settings != nil {
			settings[i] = request.Settings(file)
		}
	}
	parts := make([]Result, len(report))
	parallel.Each(ctx, len(report), func(i int) {
		defer request.watch(report[i])()
		parts[i] = p.analyze(p.entries[report[i]], settings[i])
	})
	for i, part := range parts {
		result.Findings = append(result.Findings, part.Findings...)
		result.Problems = append(result.Problems, part.Problems...)
		if comments := p.entries[report[i]].comments; len(comments) > 0 {
			result.Comments[report[i]] = comments
		}
	}
	return result
}

func (p *Project) analyze(file *entry, settings Settings) Result {
	var result Result
	if file.problem != nil {
		result.Problems = append(result.Problems, *file.problem)
	}
	if file.unit == nil {
		return result
	}
	enabled := slices.DeleteFunc(slices.Clone(rules.All), func(rule *rules.Rule) bool { return settings.Off[rule.ID] })
	findings, problems := rules.Run(enabled, settings.Options, func() *facts.Facts {
		return facts.New(p.program, file.unit, settings.Handlers, settings.Blocking)
	})
	slices.SortStableFunc(findings, func(a, b finding.Finding) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End), strings.Compare(a.Rule, b.Rule))
	})
	return Result{Findings: findings, Problems: append(result.Problems, problems...)}
}

// Forget makes the next Check read a file again. It is needed after any change to a source file, a
// package.json or a tsconfig.json.
func (p *Project) Forget(file string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if known := p.entries[file]; known != nil {
		known.fresh = false
	} else {
		p.resolver = nil
	}
}

// Parse lists the reasons why text cannot be checked as a file with this name. It is empty if it can.
func Parse(file, text string) []finding.Problem {
	if _, problem := syntax.Parse(file, text); problem != nil {
		return []finding.Problem{*problem}
	}
	return nil
}

// Rule describes a rule.
type Rule struct {
	ID       string
	Summary  string // one sentence
	Severity finding.Severity
	Page     string // Markdown
	Options  []Option
}

// Option is a setting of one rule. Its values have the type of its default.
type Option struct {
	Name, Summary string
	Default       any
}

// Rules lists the rules, by id.
func Rules() []Rule {
	var list []Rule
	for _, rule := range rules.All {
		public := Rule{ID: rule.ID, Summary: rule.Summary, Severity: rule.Severity, Page: rule.Page()}
		for _, option := range rule.Options {
			public.Options = append(public.Options, Option(option))
		}
		list = append(list, public)
	}
	slices.SortFunc(list, func(a, b Rule) int { return strings.Compare(a.ID, b.ID) })
	return list
}
