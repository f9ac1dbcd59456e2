// Package rules holds looplint's rules. Each is one file, one page under pages/ and one line of All.
// A rule asks facts about one file, and reports only what lies in that file.
package rules

import (
	"embed"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/looplint/looplint/analyzer/internal/facts"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/finding"
)

// Rule is a kind of hazard, and the means to find it.
type Rule struct {
	ID       string
	Summary  string
	Severity finding.Severity
	Options  []Option
	Check    func(*Pass)
	Judge    *evidence.Judge // what counts as seeing the fault in a run
	// AllBranches is set where the fault is in what a function offers, whichever branches its present callers take.
	AllBranches bool
}

// Option is a setting of one rule.
type Option struct {
	Name, Summary string
	Default       any
}

//go:embed pages
var pages embed.FS

// Page is the rule's documentation, in Markdown.
func (r *Rule) Page() string {
	body, _ := pages.ReadFile("pages/" + r.ID + ".md") // a test checks that every rule has one
	return fmt.Sprintf("# %s\n\n%s\n\n%s", r.ID, r.Summary, body)
}

// Pass is the run of one rule on one file.
type Pass struct {
	*facts.Facts

	rule     *Rule
	options  map[string]any
	claimed  map[finding.Span]bool // what the findings of earlier rules are about
	findings []finding.Finding
	reported map[Node]bool
	suspects map[Node]bool // on a second look, where the first had findings
}

// Run runs rules on one file. A rule that finds something looks again, without the branches that cannot be taken.
// A rule that panics costs one problem and its own findings; the facts that it may have left half made are replaced.
func Run(rules []*Rule, options map[string]map[string]any, newFacts func() *facts.Facts) ([]finding.Finding, []finding.Problem) {
	var findings []finding.Finding
	var problems []finding.Problem
	var pruned *facts.Facts
	f, claimed := newFacts(), map[finding.Span]bool{}
	for _, rule := range rules {
		pass := &Pass{Facts: f, rule: rule, options: options[rule.ID], claimed: claimed}
		cause := pass.run()
		if cause == nil && len(pass.reported) > 0 && pass.isFirstLook() {
			if pruned == nil {
				pruned = newFacts().Pruned()
			}
			pass = &Pass{Facts: pruned, rule: rule, options: pass.options, claimed: claimed, suspects: pass.reported}
			cause = pass.run()
		}
		if cause != nil {
			message := fmt.Sprintf("internal error in the rule %s: %v", rule.ID, cause)
			problems = append(problems, finding.Problem{Span: finding.Span{File: f.Unit.Path}, Message: message})
			f, pruned = newFacts(), nil
			continue
		}
		findings = append(findings, pass.findings...)
		for _, found := range pass.findings {
			claimed[found.Span] = true
			for _, mark := range found.Probe.Marks {
				claimed[mark.Span] = claimed[mark.Span] || mark.Role != finding.Gap
			}
		}
	}
	f.Release()
	if pruned != nil {
		pruned.Release()
	}
	return findings, problems
}

// isFirstLook reports whether the pass only notes where a second one is to report.
func (p *Pass) isFirstLook() bool { return p.suspects == nil && !p.rule.AllBranches }

func (p *Pass) run() (cause any) {
	defer func() { cause = recover() }()
	p.rule.Check(p)
	return nil
}

// Enabled is the value of an option that is on or off.
func (p *Pass) Enabled(option Option) bool {
	if value, set := p.options[option.Name].(bool); set {
		return value
	}
	return option.Default == true
}

// Report adds a finding at a node of this file, unless the rule has one there. A second look adds none that the first
// lacked. It fills in all that is the same for every rule.
func (p *Pass) Report(at Node, found finding.Finding, marks ...finding.Mark) {
	if at.File() != p.Unit.File || p.reported[at] || p.suspects != nil && (!p.suspects[at] || p.IsPruned(at)) {
		return
	}
	if p.reported == nil {
		p.reported = map[Node]bool{}
	}
	p.reported[at] = true
	if p.isFirstLook() {
		return
	}
	found.Span = ownSpan(at)
	if at.IsLoop() {
		found.Span = at.Header()
	}
	found.Rule, found.Severity = p.rule.ID, p.rule.Severity
	found.Related = slices.DeleteFunc(found.Related, func(note finding.Note) bool { return note.File == "" })
	found.Probe = p.Ways(at)
	for _, mark := range marks {
		if mark.File != "" && !slices.Contains(found.Probe.Marks, mark) {
			found.Probe.Marks = append(found.Probe.Marks, mark)
		}
	}
	p.findings = append(p.findings, found)
}

// Reported reports whether the rule has a finding at a node already, so that work towards another can be spared.
func (p *Pass) Reported(at Node) bool { return p.reported[at] }

// ownSpan is a node's span, except that a subscription or `then` on its own line of a chain starts there.
func ownSpan(n Node) finding.Span {
	span := n.Span()
	if slices.Contains([]string{"on", "once", "addListener", "then"}, n.Method()) && !n.Parent().Is(syntax.Declarator, syntax.Assign) {
		name := n.Callee().Span().End - len(n.Method())
		if strings.ContainsAny(n.File().Text[span.Start:name], "\r\n") {
			span.Start = name
		}
	}
	return span
}

// Claimed reports whether an earlier rule's finding is about this node: one fault gets one finding.
func (p *Pass) Claimed(n Node) bool { return len(p.claimed) > 0 && p.claimed[n.Span()] }

// Occurrences lists the steps at which a call is made, in its own function and in that one's callers.
func (p *Pass) Occurrences(n Node) iter.Seq2[*facts.Run, step] {
	return func(yield func(*facts.Run, step) bool) {
		for _, host := range p.Hosts(n) {
			run := p.Run(p.Enter(host))
			for _, s := range run.Invocations(n) {
				if !yield(run, s) {
					return
				}
			}
		}
	}
}

// Here is a step's own node if this file holds it, and otherwise the call that leads to it from the run.
func (p *Pass) Here(run *facts.Run, s step) Node {
	if s.File() == p.Unit.File {
		return s.Node
	}
	return s.In(run.Frame)
}
