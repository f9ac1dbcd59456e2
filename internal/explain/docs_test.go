package explain

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/looplint/looplint/internal/testenv"
	"github.com/looplint/looplint/internal/trace"
	"github.com/looplint/looplint/runner"
)

// example is a js block in the docs that starts with its file's name, and the text blocks after it.
type example struct {
	files  fstest.MapFS
	name   string
	blocks []string
}

var fence = regexp.MustCompile("(?s)```(js|text)\n(?:// (\\S+)\n)?(.*?)```")

func examplesIn(t *testing.T, page string) (examples []example) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", page))
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range fence.FindAllStringSubmatch(string(text), -1) {
		if name := block[2]; name != "" {
			examples = append(examples, example{name: name, files: fstest.MapFS{name: {Data: []byte("// " + name + "\n" + block[3])}}})
		} else if last := len(examples) - 1; last >= 0 {
			examples[last].blocks = append(examples[last].blocks, block[3])
		}
	}
	if len(examples) == 0 {
		t.Fatalf("%s has no examples", page)
	}
	return examples
}

func (e example) explain(t *testing.T) *trace.Report {
	t.Helper()
	report, err := runner.Explain(t.Context(), runner.Program{Files: e.files, Main: e.name}, runner.Options{MaxStall: 10 * time.Millisecond})
	if err != nil {
		t.Fatalf("%s: %v", e.name, err)
	}
	return report
}

func TestEventLoopExamplesHaveTheOrdersShown(t *testing.T) {
	for _, e := range examplesIn(t, "event-loop.md") {
		var outputs []string
		report := e.explain(t)
		for _, order := range report.Orders {
			outputs = append(outputs, strings.Join(order.Stdout, "\n")+"\n")
		}
		if !report.Complete || !slices.Equal(outputs, e.blocks) {
			t.Errorf("%s prints %q (complete: %v); the page shows %q", e.name, outputs, report.Complete, e.blocks)
		}
	}
}

func TestEventLoopExamplesInRealNode(t *testing.T) {
	nodes := testenv.Nodes(t)
	for _, e := range examplesIn(t, "event-loop.md") {
		dir := t.TempDir()
		if err := os.CopyFS(dir, e.files); err != nil {
			t.Fatal(err)
		}
		for _, node := range nodes {
			output, err := exec.CommandContext(t.Context(), node, filepath.Join(dir, e.name)).Output()
			if err != nil || !slices.Contains(e.blocks, string(output)) {
				t.Errorf("%s %s printed %q (%v); the page shows %q", node, e.name, output, err, e.blocks)
			}
		}
	}
}

func TestManualShowsRealOutput(t *testing.T) {
	for _, e := range examplesIn(t, "explain-order.md") {
		var text strings.Builder
		if err := Text(&text, e.explain(t), e.files, Options{File: e.name}); err != nil {
			t.Fatal(err)
		}
		if !slices.Contains(e.blocks, text.String()) {
			t.Errorf("the page does not show what %s gives:\n%s", e.name, text.String())
		}
	}
}
