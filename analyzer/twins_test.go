package analyzer_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/agnivade/levenshtein"

	"github.com/looplint/looplint/analyzer"
	"github.com/looplint/looplint/analyzer/internal/syntax"
	"github.com/looplint/looplint/internal/confirm"
	"github.com/looplint/looplint/internal/finding"
)

// A probe that confirmed whatever it was given would pass TestVerdicts. So each finding in a bad case
// is moved to the most similar code in its good twin, where the rule is quiet, and must not be confirmed.
func TestProbesFailOnGoodTwins(t *testing.T) {
	watchedAndCleared := map[string]bool{}
	all := cases(t)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		twin := all[strings.Replace(name, ".bad", ".good", 1)]
		if !strings.Contains(name, ".bad") || twin == nil {
			continue
		}
		t.Run(name, func(t *testing.T) {
			for _, f := range all[name].check(t) {
				proof := confirm.Finding(t.Context(), twin.fs(), transplant(f, all[name], twin), 24)
				if isShown(proof) {
					t.Errorf("%s is %s on the good twin: %s", f.Rule, proof.Verdict, proof.Witness.Summary)
				}
				if proof.Verdict == finding.Refuted || strings.HasPrefix(proof.Reason, "the code ran") {
					watchedAndCleared[f.Rule] = true
				}
			}
		})
	}
	for _, rule := range analyzer.Rules() {
		if !watchedAndCleared[rule.ID] {
			t.Errorf("no probe of %s ran on a good twin", rule.ID)
		}
	}
}

func transplant(f finding.Finding, from, to project) finding.Finding {
	marks := f.Probe.Marks
	f.Probe.Marks, f.Chain = nil, nil
	for _, mark := range marks {
		originals := markable(from, mark)
		i := slices.IndexFunc(originals, func(n syntax.Node) bool { return extent(n, mark.Role) == mark.Span })
		candidates := markable(to, mark)
		if i < 0 || len(candidates) == 0 {
			continue
		}
		mark.Span = extent(slices.MinFunc(candidates, func(a, b syntax.Node) int {
			return distance(a, originals[i]) - distance(b, originals[i])
		}), mark.Role)
		f.Probe.Marks = append(f.Probe.Marks, mark)
	}
	return f
}

// markable lists the nodes of the mark's file that could play its role.
func markable(p project, mark finding.Mark) (nodes []syntax.Node) {
	if p[mark.File] == "" {
		return nil
	}
	file, _ := syntax.Parse(mark.File, string(p.fs()[mark.File].Data))
	kinds := map[finding.Role][]syntax.Kind{
		finding.Loop:  {syntax.While, syntax.DoWhile, syntax.ForEach},
		finding.Frame: {syntax.Function},
		finding.Write: {syntax.Assign, syntax.Update, syntax.Call},
	}[mark.Role]
	if kinds == nil {
		kinds = []syntax.Kind{syntax.Call, syntax.New, syntax.Ident, syntax.Member, syntax.Index, syntax.Object, syntax.Assign}
	}
	for n := range file.Root().All(kinds...) {
		if !n.Has(syntax.Target) && !n.CalledBy().Exists() {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

func extent(n syntax.Node, role finding.Role) finding.Span {
	if role == finding.Loop || role == finding.Frame {
		return n.Body().Span()
	}
	return n.Span()
}

// distance compares a node with the original, and then what is around them. A remedy often wraps the
// original in more code, so added text counts for less.
func distance(a, b syntax.Node) int {
	if a.Kind() != b.Kind() {
		return 1 << 30
	}
	added := max(len(a.Source())-len(b.Source()), 0)
	return 4*levenshtein.ComputeDistance(a.Source(), b.Source()) - 2*added + levenshtein.ComputeDistance(a.Parent().Source(), b.Parent().Source())/2
}
