// Package replay asks real Node whether it can produce an order that the model found.
//
// This is the one part of looplint that runs the user's code for real, and only when told to.
package replay

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/looplint/looplint/internal/trace"
)

//go:embed preload.cjs
var preload []byte

// Command says how to run the program.
type Command struct {
	Node string // the node binary
	Dir  string
	Main string
	Args []string
}

// Result is what Node did.
type Result struct {
	Stdout, Stderr []string
	Exit           int
	// Disagreement says where Node first departed from the order. It is empty if Node agreed.
	Disagreement string
}

// turn is a callback that the preload steers.
type turn struct {
	Queue string `json:"queue"`
	API   string `json:"api"`
	Line  int    `json:"line"`
	ID    int    `json:"id"`
}

// grace is how much longer than the model's virtual time a replay may take.
const grace = 30 * time.Second

// Run runs the program once, steered towards the order.
func Run(ctx context.Context, command Command, order trace.Order) (*Result, error) {
	if order.End != trace.Exit {
		return nil, fmt.Errorf("only a program that exits can be replayed, and this one ends as %q", order.End)
	}
	turns := turnsOf(order)
	dir, err := os.MkdirTemp("", "looplint-replay-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	plan, _ := json.Marshal(turns) // plain data cannot fail
	script := filepath.Join(dir, "preload.cjs")
	if err := errors.Join(os.WriteFile(script, preload, 0o600), os.WriteFile(filepath.Join(dir, "order.json"), plan, 0o600)); err != nil {
		return nil, err
	}

	limit := grace + 3*time.Duration(order.Steps[len(order.Steps)-1].TimeMs)*time.Millisecond
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("node was still running after %v, and was stopped", limit))
	defer cancel()
	var stdout, stderr bytes.Buffer
	node := exec.CommandContext(ctx, command.Node, append([]string{"--require", script, "--", command.Main}, command.Args...)...)
	node.Dir, node.Stdout, node.Stderr, node.WaitDelay = command.Dir, &stdout, &stderr, time.Second
	if err := node.Run(); ctx.Err() != nil {
		return nil, context.Cause(ctx)
	} else if node.ProcessState == nil {
		return nil, err
	}

	result := &Result{Stdout: lines(stdout.String()), Stderr: lines(stderr.String()), Exit: node.ProcessState.ExitCode()}
	var steered progress
	if data, err := os.ReadFile(filepath.Join(dir, "result.json")); err != nil || json.Unmarshal(data, &steered) != nil {
		result.Disagreement = "it ended without running its exit handlers"
		return result, nil
	}
	result.Disagreement = disagreement(order, turns, steered, result)
	return result, nil
}

// progress is the preload's report.
type progress struct {
	Taken   int
	Instead string
}

var steerable = regexp.MustCompile(`^(fs\.(promises\.)?\w+|(timers\.)?set(Timeout|Interval|Immediate))$`)

func turnsOf(order trace.Order) []turn {
	turns := []turn{}
	for _, step := range order.Steps {
		if step.File == "" || !steerable.MatchString(step.API) || step.Queue == "tick" || step.Queue == "microtask" {
			continue
		}
		for range max(step.Repeat, 1) {
			turns = append(turns, turn{step.Queue, step.API, step.Line, step.ID})
		}
	}
	return turns
}

func disagreement(order trace.Order, turns []turn, steered progress, result *Result) string {
	if steered.Taken < len(turns) {
		due := fmt.Sprintf("the %s callback from line %d", turns[steered.Taken].API, turns[steered.Taken].Line)
		if steered.Instead == "" {
			return "it never ran " + due
		}
		return fmt.Sprintf("%s came before %s", steered.Instead, due)
	}
	for i := range max(len(order.Stdout), len(result.Stdout)) {
		if want, got := lineAt(order.Stdout, i), lineAt(result.Stdout, i); want != got {
			return fmt.Sprintf("the callbacks ran in this order, but line %d of the output is %s, not %s", i+1, got, want)
		}
	}
	if result.Exit != *order.Exit {
		return fmt.Sprintf("the callbacks ran in this order, but it exited with %d, not %d", result.Exit, *order.Exit)
	}
	return ""
}

func lineAt(lines []string, i int) string {
	if i < len(lines) {
		return fmt.Sprintf("%q", lines[i])
	}
	return "missing"
}

func lines(text string) (all []string) {
	for line := range strings.Lines(text) {
		all = append(all, strings.TrimSuffix(line, "\n"))
	}
	return all
}
