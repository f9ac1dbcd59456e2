package explain

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/aymanbagabas/go-udiff"

	"github.com/looplint/looplint/internal/trace"
)

var project = fstest.MapFS{
	"a.js":   {Data: []byte("setTimeout(late, 0);\r\nsetImmediate(soon);\r\nstart().then(next);\r\n")},
	"lib.js": {Data: []byte("process.nextTick(() => log('\x1b[2J 漢字 and a line that is far too long to fit'));")},
}

var (
	script    = trace.Task{Queue: "main"}
	timeout   = trace.Task{Site: trace.Site{File: "a.js", Line: 1, Column: 1}, Queue: "timer", API: "setTimeout", DueMs: 1}
	immediate = trace.Task{Site: trace.Site{File: "a.js", Line: 2, Column: 1}, Queue: "immediate", API: "setImmediate"}
	reaction  = trace.Task{Site: trace.Site{File: "a.js", Line: 3, Column: 9}, Queue: "microtask", API: "then"}
	tick      = trace.Task{Site: trace.Site{File: "lib.js", Line: 1, Column: 1}, Queue: "tick", API: "process.nextTick"}
)

func ran(task trace.Task, turn int, phase string, stdout ...string) trace.Step {
	return trace.Step{Task: task, Turn: turn, Phase: phase, Stdout: stdout}
}

func exiting(steps ...trace.Step) trace.Order {
	return trace.Order{End: trace.Exit, Exit: new(0), Schedule: "s", Steps: steps}
}

func reportOf(orders ...trace.Order) *trace.Report {
	return &trace.Report{Node: "24", MaxStallMs: 10, Complete: true, Executions: len(orders), Orders: orders}
}

func render(t *testing.T, report *trace.Report, options Options) string {
	t.Helper()
	var out strings.Builder
	options.File = "a.js"
	if err := Text(&out, report, project, options); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func expectParts(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Count(text, part) != 1 {
			t.Errorf("want %q once in:\n%s", part, text)
		}
	}
}

func TestWhatOrdersShareIsShownOnce(t *testing.T) {
	start, silent := ran(script, 0, "main", "one", "two"), ran(trace.Task{Queue: "tick"}, 0, "main")
	first := exiting(start, silent, ran(immediate, 1, "check", "soon"), ran(timeout, 1, "timers", "late"), ran(reaction, 2, "poll", "end"))
	first.Choices = []trace.Choice{{Why: "both agree"}, {Step: 2, Why: "the timer was not due"}}
	second := exiting(start, ran(timeout, 0, "timers", "late"), ran(immediate, 1, "check", "soon"), ran(reaction, 3, "poll", "end"))
	second.StallMs, second.Choices = 1, []trace.Choice{{Why: "both agree"}, {Step: 1, Why: "the timer (a.js:1) beat the tick (app/(x)/lib.js:1)", StallMs: 1}}
	const want = `a.js: 2 possible orders on Node 24

Always first
  turn  phase   queue      line  scheduled by         │ output
     0  main    main             a.js                 │ one
                                                      │ two

Order 1 needs no delay  (--schedule s)
  because the timer was not due
     1  check   immediate     2  setImmediate(soon);  │ soon
     1  timers  timer         1  setTimeout(late, 0); │ late

Order 2 needs 1 ms of delay  (--schedule s)
  because the timer on line 1 beat the tick at app/(x)/lib.js:1 (+1 ms)
     0  timers  timer         1  setTimeout(late, 0); │ late
     1  check   immediate     2  setImmediate(soon);  │ soon

Always last
     ?  poll    microtask     3  .then(next);         │ end

Exits with code 0.

Searched 2 executions, allowing up to 10 ms of delay (slow CPU, GC, slow disk).
`
	if got := render(t, reportOf(first, second), Options{}); got != want {
		t.Error(udiff.Unified("want", "got", want, got))
	}
}

func TestLaterOrdersReferToEarlierOnes(t *testing.T) {
	var orders []trace.Order
	for i := range 45 {
		half := ran(timeout, 1, "timers", fmt.Sprint("half ", i%2))
		orders = append(orders, exiting(half, ran(tick, 1, "timers"), ran(reaction, 1, "timers"), ran(immediate, 1, "check", fmt.Sprint(i))))
	}
	text := render(t, reportOf(orders...), Options{})
	expectParts(t, text, "Order 4 needs no delay  (--schedule s)\n"+`  as order 2 for 3 steps (up to "half 1"), then`,
		"Order 40 needs no delay: half 1 → 39", "and 5 more orders")
}

func TestRepeatsFold(t *testing.T) {
	steps := []trace.Step{ran(script, 0, "main", slices.Repeat([]string{"same"}, 1200)...)}
	for turn := range 1000 {
		steps = append(steps, ran(immediate, turn+1, "check", "again"), ran(reaction, turn+1, "check"))
	}
	for i := range 50 {
		steps = append(steps, ran(timeout, 2000+i, "timers", fmt.Sprint("n", i)))
	}
	text := render(t, reportOf(exiting(steps...)), Options{})
	expectParts(t, text, "same  × 1,200", "again  × 1,000", "│ × 1,000", "1–1000  check   immediate",
		"n2\n", "× 46 more like these, printing 46 lines", "n49\n")
}

func TestOperationsThatTheCodeDoesNotNameAreNamed(t *testing.T) {
	named, implied := trace.Task{Site: timeout.Site, Queue: "io", API: "net.setTimeout"}, trace.Task{Site: reaction.Site, Queue: "io", API: "socket"}
	text := render(t, reportOf(exiting(ran(named, 1, "poll"), ran(implied, 1, "poll"))), Options{})
	expectParts(t, text, "1  setTimeout(late, 0);", "3  socket: .then(next);")
}

func TestEndingsNameWhatIsLeft(t *testing.T) {
	spin := ran(tick, 0, "main")
	spin.Repeat = 100_000
	for end, want := range map[trace.End]string{
		trace.Starved: "Starves: the nextTick queue never empties", trace.Blocked: "Blocks:", trace.Running: "Keeps running:",
	} {
		order := trace.Order{End: end, Steps: []trace.Step{spin}, Waiting: []trace.Task{timeout}, Stderr: []string{"a warning"}}
		expectParts(t, render(t, reportOf(order), Options{}),
			want, "× 100,000", "setTimeout, due at 1 ms, from line 1: setTimeout(late, 0);", "On stderr:\n  a warning")
	}
}

func TestAnIncompleteSearchClaimsNoMore(t *testing.T) {
	start := ran(script, 0, "main")
	report := reportOf(exiting(start, ran(timeout, 0, "timers", "a")), exiting(start, ran(timeout, 0, "timers", "b")))
	report.Complete, report.Cut = false, "the budget ran out"
	text := render(t, report, Options{})
	expectParts(t, text, "at least 2 orders", "incomplete", "the budget ran out")
	if strings.Contains(text, "Always") {
		t.Errorf("claims to know what always happens:\n%s", text)
	}
}

func TestProgramTextCannotDriveTheTerminal(t *testing.T) {
	report := reportOf(exiting(ran(tick, 0, "main", "\x1b]0;title\a\rover")))
	display := func(file string) string { return "\x1b[1m" + file }
	text := render(t, report, Options{Width: 120, Display: display})
	expectParts(t, text, `\x1b]0;title\x07\rover`, `\x1b[1mlib.js:1`, `log('\x1b[2J 漢字`, "…")
	if strings.ContainsAny(text, "\x1b\a\r") {
		t.Errorf("control characters in %q", text)
	}
	expectParts(t, render(t, report, Options{Color: true}), "\x1b[31mtick\x1b[0m")
}
