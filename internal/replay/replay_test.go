package replay_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/looplint/looplint/internal/replay"
	"github.com/looplint/looplint/internal/testenv"
	"github.com/looplint/looplint/internal/trace"
	"github.com/looplint/looplint/runner"
)

func ordersOf(t *testing.T, script string) (replay.Command, []trace.Order) {
	t.Helper()
	dir := t.TempDir()
	text, err := os.ReadFile(filepath.Join("testdata", script))
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, script), text, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	report, err := runner.Explain(t.Context(), runner.Program{Files: os.DirFS(dir), Main: script}, runner.Options{MaxStall: 10 * time.Millisecond})
	if err != nil {
		t.Fatal(err)
	}
	return replay.Command{Node: testenv.Nodes(t)[0], Dir: dir, Main: script}, report.Orders
}

// agrees allows a few tries, as a loaded machine can add a delay that the order does not have.
func agrees(t *testing.T, command replay.Command, order trace.Order) (result *replay.Result) {
	t.Helper()
	for range 5 {
		var err error
		if result, err = replay.Run(t.Context(), command, order); err != nil {
			t.Fatal(err)
		}
		if result.Disagreement == "" {
			break
		}
	}
	return result
}

func TestNodeFollowsEveryOrder(t *testing.T) {
	for script, want := range map[string]int{"timeout-immediate.cjs": 2, "two-reads.cjs": 2, "two-writes.mjs": 2, "stat-immediate.cjs": 2} {
		t.Run(script, func(t *testing.T) {
			command, orders := ordersOf(t, script)
			if len(orders) != want {
				t.Fatalf("the model lists %d orders, want %d", len(orders), want)
			}
			for _, order := range orders {
				if result := agrees(t, command, order); result.Disagreement != "" {
					t.Errorf("%q: %s\n%s", order.Stdout, result.Disagreement, strings.Join(result.Stderr, "\n"))
				}
			}
		})
	}
}

func TestNodeRefusesAnImpossibleOrder(t *testing.T) {
	command, orders := ordersOf(t, "from-io.cjs")
	order := orders[0]
	slices.Reverse(order.Steps[len(order.Steps)-2:])
	slices.Reverse(order.Stdout)
	const want = "the immediate from line 3 came before the setTimeout callback from line 2"
	if got := agrees(t, command, order).Disagreement; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOtherOutputIsNoAgreement(t *testing.T) {
	command, orders := ordersOf(t, "from-io.cjs")
	orders[0].Stdout[0] = "something else"
	if got := agrees(t, command, orders[0]).Disagreement; !strings.Contains(got, `line 1 of the output is "immediate"`) {
		t.Errorf("got %q", got)
	}
}

func TestOnlyProgramsThatExit(t *testing.T) {
	if _, err := replay.Run(t.Context(), replay.Command{}, trace.Order{End: trace.Starved}); err == nil || !strings.Contains(err.Error(), "starved") {
		t.Errorf("got %v", err)
	}
}

func TestWitnessesReplayFromTheCommandLine(t *testing.T) {
	for script, id := range map[string]string{"timeout-immediate.cjs": "timeout-immediate-race:2:1", "two-reads.cjs": "io-race:10:1"} {
		command, _ := ordersOf(t, script)
		cmd := exec.Command(testenv.Binary(t), "replay-on-node", script, "--finding", id, "--times", "5", "--node-binary", command.Node)
		cmd.Dir = command.Dir
		out, _ := cmd.CombinedOutput() // it exits with 1 if load spoilt even one of the replays
		if agreed := regexp.MustCompile(`Node agreed in [1-5] of 5`).FindAll(out, -1); len(agreed) != 2 {
			t.Errorf("%s: Node did not follow both runs of the witness:\n%s", script, out)
		}
	}
}
