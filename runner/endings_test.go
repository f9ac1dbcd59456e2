package runner_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/looplint/looplint/internal/trace"
	"github.com/looplint/looplint/runner"
	"github.com/looplint/looplint/runner/internal/loop"
)

func TestEndlessPrograms(t *testing.T) {
	const timer = `setTimeout(() => console.log('never'), 1e9);`
	for name, c := range map[string]struct {
		source  string
		end     trace.End
		cut     string // empty if the ending is certain
		waiting string // one of the APIs left waiting
	}{
		"ticks":               {timer + `(function f() { process.nextTick(f); })()`, trace.Starved, "in a row", "setTimeout"},
		"awaits":              {timer + `(async () => { for (;;) await null; })()`, trace.Starved, "in a row", "setTimeout"},
		"ticks and thens":     {timer + `(function f() { process.nextTick(() => Promise.resolve().then(f)); })()`, trace.Starved, "in a row", "setTimeout"},
		"thenable":            {timer + `const t = { then(resolve) { resolve(t); } }; Promise.resolve(t);`, trace.Starved, "in a row", "setTimeout"},
		"busy ticks":          {timer + `(function f() { for (let i = 0; i < 500; i++); process.nextTick(f); })()`, trace.Starved, "still busy", "setTimeout"},
		"loop":                {`let ready; setImmediate(() => (ready = true)); while (!ready);`, trace.Blocked, "still busy", "setImmediate"},
		"loop that schedules": {`for (;;) setTimeout(() => {}, 10);`, trace.Blocked, "still busy", "setTimeout"},
		"loop on a file":      {timer + `while (!require('fs').existsSync('a'));`, trace.Blocked, "still busy", "setTimeout"},
		"loop with catch":     {timer + `for (;;) try { for (;;); } catch {} finally { continue; }`, trace.Blocked, "still busy", "setTimeout"},
		"loop in a then":      {timer + `Promise.resolve().then(() => { for (;;); });`, trace.Blocked, "still busy", "setTimeout"},
		"wait for nothing":    {timer + `Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);`, trace.Blocked, "", "setTimeout"},
		"immediates":          {timer + `(function f() { setImmediate(f); })()`, trace.Running, "callbacks", "setTimeout"},
		"interval":            {`setInterval(() => {}, 1000);`, trace.Running, "interval", "setInterval"},
		"server":              {`require('node:net').createServer().listen(80);`, trace.Running, "", "server"},
	} {
		t.Run(name, func(t *testing.T) {
			report, err := runner.ExplainWithin(t.Context(), script(c.source), loop.Limits{Jobs: 5_000, Tasks: 5_000, Work: 100_000})
			if err != nil {
				t.Fatal(err)
			}
			order := report.Orders[0]
			if order.End != c.end || order.Exit != nil || report.Complete != (c.cut == "") || !strings.Contains(report.Cut, c.cut) {
				t.Errorf("ends %s, cut %q, stderr %q", order.End, report.Cut, order.Stderr)
			}
			if !slices.ContainsFunc(order.Waiting, func(task trace.Task) bool { return strings.Contains(task.API, c.waiting) }) {
				t.Errorf("waiting: %v", order.Waiting)
			}
			if len(order.Steps) > 2_100 {
				t.Errorf("%d steps were not folded", len(order.Steps))
			}
		})
	}
}

func TestExitCodes(t *testing.T) {
	for source, want := range map[string]int{
		`process.exitCode = 300`:                                    44,
		`process.on('exit', () => process.exit(5)); throw 1`:        5,
		`process.on('exit', () => { throw 1; })`:                    1,
		`process.kill(process.pid)`:                                 143,
		`try { process.exit(1.5); } catch { process.exitCode = 9 }`: 9,
	} {
		if order := explain(t, source).Orders[0]; order.Exit == nil || *order.Exit != want {
			t.Errorf("%s: %s, want exit %d", source, summary(order), want)
		}
	}
}

func TestACrashLeavesOnlyTheProgramsOwnTasksWaiting(t *testing.T) {
	if waiting := explain(t, `setTimeout(() => {}, 5); throw 1`).Orders[0].Waiting; len(waiting) != 1 || waiting[0].API != "setTimeout" {
		t.Errorf("got %+v, want only the timeout", waiting)
	}
}
