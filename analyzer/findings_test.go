package analyzer_test

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/looplint/looplint/analyzer"
	"github.com/looplint/looplint/internal/finding"
)

// edited is the project, without its markers, after some edits.
func (p project) edited(edits ...finding.Edit) project {
	result := project{}
	for name, file := range p.fs() {
		result[name] = string(file.Data)
	}
	for _, edit := range slices.SortedFunc(slices.Values(edits), func(a, b finding.Edit) int { return cmp.Compare(b.Start, a.Start) }) {
		text := result[edit.File]
		result[edit.File] = text[:edit.Start] + edit.Text + text[edit.End:]
	}
	return result
}

func (p project) text(span finding.Span) string { return p.edited()[span.File][span.Start:span.End] }

// TestFixes applies every fix that the cases and the pages give rise to. Checking parses the result.
func TestFixes(t *testing.T) {
	all, fixed := cases(t), map[string]bool{}
	for _, rule := range analyzer.Rules() {
		all[rule.ID], _, _ = examples(t, rule)
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		before := all[name].check(t)
		for _, found := range before {
			if found.Fix == nil {
				continue
			}
			fixed[found.Rule] = true
			after := all[name].edited(found.Fix.Edits...)
			if left := after.check(t); len(left) >= len(before) {
				t.Errorf("%s: %q leaves %v in\n%s", name, found.Fix.Title, after.located(left), after[found.File])
			}
		}
	}
	for _, rule := range analyzer.Rules() {
		if _, _, limits := examples(t, rule); strings.Contains(limits, "There is no fix") == fixed[rule.ID] {
			t.Errorf("%s: a fix was tested: %t, but the page says: %s", rule.ID, fixed[rule.ID], limits)
		}
	}
}

func TestExitFixKeepsANamedStatus(t *testing.T) {
	const start = "require('fs').writeFile('a', 'x', () => {});\nconst status = process.argv[2] ? 1 : 0;\n"
	before := project{"a.cjs": start + "process.exit( status, );"}
	found := before.check(t)
	if len(found) != 1 || found[0].Fix == nil {
		t.Fatalf("want one finding with a fix, got %+v", found)
	}
	if got := before.edited(found[0].Fix.Edits...)["a.cjs"]; got != start+"process.exitCode = status;" {
		t.Error(got)
	}
}

// An unref'd timer would let the process end during the pause.
func TestSharedSleepGetsNoFix(t *testing.T) {
	const race = `import { readdir } from 'node:fs/promises';
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
console.log(await Promise.race([readdir('.'), sleep(5000).then(() => 'late')]));
`
	for pause, wantsFix := range map[string]bool{"": true, "await sleep(100);": false, "sleep(100).then(console.log);": false} {
		found := project{"a.mjs": race + pause}.check(t)
		if len(found) != 1 || (found[0].Fix != nil) != wantsFix {
			t.Errorf("with %q, want one finding with a fix: %t, got %+v", pause, wantsFix, found)
		}
	}
}

func TestEarlyOutputNamesWhatIsCollected(t *testing.T) {
	found := project{"a.cjs": `const child = require('child_process').spawn('make');
const lines = [];
let label;
child.stdout.on('data', (data) => { label = 'make'; lines.push(data); });
child.on('exit', () => console.log(label, lines.join('')));
`}.check(t)
	if len(found) != 1 || !strings.HasPrefix(found[0].Message, "`lines` may be incomplete") {
		t.Errorf("got %+v", found)
	}
}

// TestMarks checks what the confirmer relies on: a call can be wrapped around each marked expression.
func TestMarks(t *testing.T) {
	eachCase(t, func(t *testing.T, p project) {
		for _, found := range p.check(t) {
			if found.Message == "" || found.Why == "" || found.Help == "" || len(found.Probe.Marks) == 0 {
				t.Errorf("incomplete finding: %+v", found)
			}
			for _, mark := range found.Probe.Marks {
				text := "watch(" + p.text(mark.Span) + ", () => (" + cmp.Or(mark.State, "0") + "))"
				if mark.Role == finding.Loop || mark.Role == finding.Frame && strings.HasPrefix(p.text(mark.Span), "{") {
					text = "{ watch(); " + p.text(mark.Span) + " }"
				}
				after := p.edited(finding.Edit{Span: mark.Span, Text: text})[mark.File]
				if problems := analyzer.Parse(mark.File, after); len(problems) > 0 {
					t.Errorf("the %s mark %q cannot be wrapped: %s", mark.Role, p.text(mark.Span), problems[0].Message)
				}
			}
		}
	})
}

func TestRaceNamesTheSharedFile(t *testing.T) {
	for _, code := range []string{
		"fs.writeFile('shared', '', done); fs.createReadStream('other').pipe(fs.createWriteStream('shared')).on('finish', done);",
		"fs.writeFile('shared', '', done); const out = fs.createWriteStream('shared'); process.stdin.pipe(out);",
		"fs.writeFile('shared', '', done); fs.createWriteStream('shared').end('a');",
		"fs.readFile('shared', done); fs.rename('other', 'shared', done);",
		"fs.rename('other', 'shared', done); fs.readFile('shared', done);",
	} {
		found := project{"app.js": "const fs = require('fs'), done = () => {};\n" + code}.check(t)
		if len(found) != 1 || !strings.Contains(found[0].Message, "the file `'shared'` ") {
			t.Errorf("%s: got %+v", code, found)
		}
	}
}

func TestFixLeavesANamedEventAlone(t *testing.T) {
	found := cases(t)["child-exit-before-output.variants/event-named-by-an-enum.bad.ts"].check(t)
	if len(found) != 1 || found[0].Fix != nil {
		t.Errorf("want one finding and no fix, got %v", found)
	}
}
