package runner_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/looplint/looplint/internal/testenv"
	"github.com/looplint/looplint/runner"
)

var (
	programCount = flag.Uint64("programs", 12, "how many random programs to compare with each Node")
	firstSeed    = flag.Uint64("seed", 0, "the seed of the first of them")
)

// A real run may stall for longer than it was told to, so an order that is not listed is looked for again
// with a limit that covers a busy machine.
const generousStall = time.Second

// TestAgainstNode checks that every order which real Node shows for a random program is listed.
func TestAgainstNode(t *testing.T) {
	stall, err := filepath.Abs("testdata/stall.cjs")
	if err != nil {
		t.Fatal(err)
	}
	for _, node := range testenv.Nodes(t) {
		version := majorVersion(t, node)
		t.Run(strconv.Itoa(version), func(t *testing.T) {
			var c comparison
			for seed := *firstSeed; seed < *firstSeed+*programCount; seed++ {
				c.compare(t, node, version, stall, seed)
			}
			t.Logf("%d programs: %+v", *programCount, c)
		})
	}
}

type comparison struct {
	runs        int
	listed      int // within the usual stall limit
	listedLater int // only within the generous one
	incomplete  int // searches
}

func (c *comparison) compare(t *testing.T, node string, version int, stall string, seed uint64) {
	source, file := generate(seed), filepath.Join(t.TempDir(), "main.js")
	if err := os.WriteFile(file, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	report := explainFile(t, file, runner.Options{Node: version, MaxStall: usualStall})
	if !report.Complete {
		c.incomplete++
	}
	for run := range 3 {
		args := []string{file}
		if run > 0 {
			args = []string{"--require", stall, file, fmt.Sprint(2*seed + uint64(run))}
		}
		shown := runNode(t, node, args...)
		c.runs++
		if slices.Contains(outputs(report), shown) {
			c.listed++
		} else if wide := explainFile(t, file, runner.Options{Node: version, MaxStall: generousStall}); slices.Contains(outputs(wide), shown) {
			c.listedLater++
		} else {
			t.Errorf("seed %d: Node printed %q, which is not among %d orders (cut: %q) of\n%s", seed, shown, len(wide.Orders), wide.Cut, source)
		}
	}
}

// runNode returns stdout as one line.
func runNode(t *testing.T, node string, args ...string) string {
	out, err := exec.CommandContext(t.Context(), node, args...).Output()
	if err != nil {
		t.Fatalf("%s %q: %v", node, args, err)
	}
	return strings.Join(strings.Fields(string(out)), " ")
}

func majorVersion(t *testing.T, node string) int {
	version, err := strconv.Atoi(runNode(t, node, "-p", "parseInt(process.versions.node)"))
	if err != nil {
		t.Fatal(err)
	}
	return version
}
