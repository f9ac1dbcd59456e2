package confirm

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/looplint/looplint/analyzer"
	"github.com/looplint/looplint/internal/evidence"
	"github.com/looplint/looplint/internal/trace"
)

// diary notes each execution of an observer, by what its plan makes up.
type diary struct {
	evidence.Observer
	tried []string
}

func (d *diary) Observe(ctx context.Context, main string, plan evidence.Plan, visit func(*evidence.Run) bool) (*trace.Report, error) {
	name := "run"
	if plan.Entry != nil {
		name = "call"
	}
	if plan.Furnish != 0 {
		name += "+furnish"
	}
	if plan.Reject || plan.Bystander {
		name += "+force"
	}
	return d.Observer.Observe(ctx, main, plan, func(run *evidence.Run) bool {
		d.tried = append(d.tried, name)
		return visit(run)
	})
}

func TestWhatIsTried(t *testing.T) {
	const reads = "exports.read = () => require('fs').readFileSync(__filename);\n"
	const serves = "require('http').createServer((req, res) => res.end(process.env.ON ? lib.read() : '')).listen(0);\n"
	const waits = `const { readFile } = require('fs/promises');
exports.load = async () => {
  const text = readFile(__filename);
  await readFile(__filename);
  return await text;
};`
	large := map[string]string{"lib.cjs": reads, "app.cjs": "const lib = require('./lib.cjs');\n" + serves}
	for i := range 20 {
		name := fmt.Sprintf("part%d.cjs", i)
		large[name], large["app.cjs"] = "", fmt.Sprintf("require('./%s');\n", name)+large["app.cjs"]
	}
	for name, c := range map[string]struct {
		files map[string]string
		want  string
	}{
		"a small program gets what it lacks before a function is called": {
			map[string]string{"lib.cjs": reads, "app.cjs": "const lib = require('./lib.cjs');\n" + serves}, "run run+furnish",
		},
		"a large program does not": {large, "run call"},
		"a call that blocks only at start-up gets no other setup": {
			map[string]string{"lib.cjs": reads, "app.cjs": "const lib = require('./lib.cjs');\nlib.read();\n" + serves}, "run run+furnish",
		},
		"a run that assumes something goes straight to the forced rejection": {map[string]string{"lib.cjs": waits}, "call call+force"},
	} {
		t.Run(name, func(t *testing.T) {
			files, names := fstest.MapFS{}, []string{}
			for name, text := range c.files {
				files[name], names = &fstest.MapFile{Data: []byte(text)}, append(names, name)
			}
			result := analyzer.New(files).Check(t.Context(), analyzer.Request{Files: names, Report: names})
			if len(result.Findings) != 1 {
				t.Fatalf("want one finding, got %+v", result)
			}
			trial, err := newTrial(files, result.Findings[0], 24)
			if err != nil {
				t.Fatal(err)
			}
			observer := &diary{Observer: trial.observer}
			trial.observer = observer
			if found := trial.search(t.Context()); found == nil || !slices.Equal(observer.tried, strings.Fields(c.want)) {
				t.Errorf("tried %q (fault seen: %v), want %s", observer.tried, found != nil, c.want)
			}
		})
	}
}
