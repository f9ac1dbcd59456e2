package runner_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/looplint/looplint/internal/testenv"
	"github.com/looplint/looplint/internal/trace"
	"github.com/looplint/looplint/runner"
)

const usualStall = 10 * time.Millisecond

// longSearch is the number of executions from which a case is not repeated for a version that showed the same.
const longSearch = 20

// recording is what real Node printed for a case.
type recording struct {
	Orders      [][]string
	OtherOrders [][]string
	Exit        int
	Complete    bool
	ByVersion   map[int][]int
}

// orderCases lists the programs that have a recording, by their path below testdata/orders.
func orderCases(t *testing.T) (names []string) {
	files, err := filepath.Glob(caseFile("*/*.*[jt]s"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, file := range files {
		if _, err := os.Stat(recordingOf(file)); err == nil {
			names = append(names, filepath.Base(filepath.Dir(file))+"/"+filepath.Base(file))
		}
	}
	return names
}

func caseFile(name string) string { return filepath.Join(testenv.Root(), "testdata", "orders", name) }

func recordingOf(file string) string {
	return strings.TrimSuffix(file, filepath.Ext(file)) + ".expected.json"
}

func explainFile(t testing.TB, file string, options runner.Options) *trace.Report {
	t.Helper()
	return explainWith(t, runner.Program{Files: os.DirFS(filepath.Dir(file)), Main: filepath.Base(file)}, options)
}

func TestOrders(t *testing.T) {
	for _, name := range orderCases(t) {
		t.Run(name, func(t *testing.T) {
			var recorded recording
			text, err := os.ReadFile(recordingOf(caseFile(name)))
			if err == nil {
				err = json.Unmarshal(text, &recorded)
			}
			if err != nil {
				t.Fatal(err)
			}
			executions := 0
			for _, node := range []int{24, 20, 22, 26} {
				seen := recorded.ByVersion[node]
				if len(seen) > 0 && (executions < longSearch || !slices.Equal(seen, recorded.ByVersion[24])) {
					t.Run(strconv.Itoa(node), func(t *testing.T) { executions = checkOrders(t, name, node, recorded) })
				}
			}
		})
	}
}

// checkOrders wants every recorded order listed. Only Node 24 was run until all its orders had shown.
func checkOrders(t *testing.T, name string, node int, recorded recording) (executions int) {
	report := explainFile(t, caseFile(name), runner.Options{Node: node, MaxStall: usualStall})
	var seen, listed []string
	for _, i := range recorded.ByVersion[node] {
		seen = append(seen, fmt.Sprintf("%q exit %d", slices.Concat(recorded.Orders, recorded.OtherOrders)[i], recorded.Exit))
	}
	for _, order := range report.Orders {
		listed = append(listed, summary(order))
		if recorded.Complete && node == 24 && !slices.Contains(seen, summary(order)) {
			t.Errorf("invents %s (%s) %q", summary(order), order.Schedule, order.Stderr)
		}
	}
	for _, order := range seen {
		if !slices.Contains(listed, order) {
			t.Errorf("misses %s; first listed is %s %q", order, listed[0], report.Orders[0].Stderr)
		}
	}
	if recorded.Complete && !report.Complete {
		t.Errorf("the search is not complete: %s", report.Cut)
	}
	return report.Executions
}

func summary(order trace.Order) string {
	if order.Exit == nil {
		return fmt.Sprintf("%q %s", order.Stdout, order.End)
	}
	return fmt.Sprintf("%q exit %d", order.Stdout, *order.Exit)
}
