package runner_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/looplint/looplint/internal/testenv"
	"github.com/looplint/looplint/runner"
)

// leftOut matches the internals and the rare constants that are left undefined.
var leftOut = regexp.MustCompile(`\.(_|ZSTD_|ZLIB_VERNUM|EXTENSIONLESS_|kMaxEventTargetListeners)`)

// TestEveryNameOfNodeIsThere looks for members that are neither modelled nor stand-ins. A program
// that used one would end in a TypeError which Node does not raise.
func TestEveryNameOfNodeIsThere(t *testing.T) {
	const script = "testdata/names.cjs"
	nodes := testenv.Nodes(t)
	// Later lines still gain names, so their verdict would change from one day to the next.
	index := slices.IndexFunc(nodes, func(node string) bool { return majorVersion(t, node) <= 22 })
	if index < 0 {
		testenv.Missing(t, "Node 20 or 22")
	}
	ours := explainFile(t, script, runner.Options{Node: majorVersion(t, nodes[index])}).Orders[0].Stdout
	for name := range strings.FieldsSeq(runNode(t, nodes[index], script)) {
		if !slices.Contains(ours, name) && !leftOut.MatchString(name) {
			t.Errorf("%s is missing", name)
		}
	}
}
