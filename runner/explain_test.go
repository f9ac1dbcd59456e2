package runner_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/looplint/looplint/internal/trace"
	"github.com/looplint/looplint/runner"
)

const timeoutAndImmediate = `setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));`

func script(source string) runner.Program {
	return runner.Program{Files: fstest.MapFS{"main.js": {Data: []byte(source)}}, Main: "main.js"}
}

func explainWith(t testing.TB, program runner.Program, options runner.Options) *trace.Report {
	t.Helper()
	report, err := runner.Explain(t.Context(), program, options)
	if err != nil {
		t.Fatalf("%v (%#v)", err, err)
	}
	return report
}

func explain(t testing.TB, source string) *trace.Report {
	t.Helper()
	return explainWith(t, script(source), runner.Options{MaxStall: usualStall})
}

// outputs lists each order's stdout as one line, sorted.
func outputs(report *trace.Report) (lines []string) {
	for _, order := range report.Orders {
		lines = append(lines, strings.Join(order.Stdout, " "))
	}
	slices.Sort(lines)
	return lines
}

func wantOutputs(t *testing.T, report *trace.Report, want ...string) {
	t.Helper()
	if got := outputs(report); !slices.Equal(got, want) || !report.Complete {
		t.Errorf("got %q (cut: %q, stderr: %q), want %q", got, report.Cut, report.Orders[0].Stderr, want)
	}
}

func TestTraceOfARace(t *testing.T) {
	report := explain(t, timeoutAndImmediate)
	wantOutputs(t, report, "immediate timeout", "timeout immediate")
	late := report.Orders[1]
	type step struct {
		turn         int
		phase, queue string
		line, parent int
		stdout       string
	}
	var steps []step
	for _, s := range late.Steps {
		steps = append(steps, step{s.Turn, s.Phase, s.Queue, s.Line, s.Parent, strings.Join(s.Stdout, " ")})
	}
	want := []step{{0, "main", "main", 1, -1, ""}, {0, "timers", "timer", 1, 0, "timeout"}, {1, "check", "immediate", 2, 0, "immediate"}}
	if !slices.Equal(steps, want) {
		t.Errorf("steps are %v, want %v", steps, want)
	}
	choices := []trace.Choice{{Step: 1, Why: "the 1 ms timer (main.js:1) was already due when the loop looked", StallMs: 1}}
	if !slices.Equal(late.Choices, choices) || late.StallMs != 1 || report.Orders[0].StallMs != 0 {
		t.Errorf("choices are %v with stall %v", late.Choices, late.StallMs)
	}
}

func TestStallLimit(t *testing.T) {
	program := script(`setTimeout(() => console.log('timeout'), 30); setImmediate(() => console.log('immediate'));`)
	wantOutputs(t, explainWith(t, program, runner.Options{MaxStall: 29 * time.Millisecond}), "immediate timeout")
	wantOutputs(t, explainWith(t, program, runner.Options{MaxStall: 30 * time.Millisecond}), "immediate timeout", "timeout immediate")
}

func TestStallsAddUp(t *testing.T) {
	report := explain(t, `
const race = (name, then) => {
  let first;
  setImmediate(() => (first ??= 'immediate'));
  setTimeout(() => (first ??= 'timeout'), 6);
  setTimeout(() => { console.log(name + ':' + first); setImmediate(then); }, 100);
};
race('a', () => race('b', () => {}));`)
	wantOutputs(t, report, "a:immediate b:immediate", "a:immediate b:timeout", "a:timeout b:immediate")
}

func TestHeavyWorkStretchesTheClock(t *testing.T) {
	const before = `setTimeout(() => console.log('timeout'), 20); setImmediate(() => console.log('immediate'));`
	wantOutputs(t, explain(t, before+`for (let i = 0; i < 3e6; i++);`), "immediate timeout", "timeout immediate")
	wantOutputs(t, explain(t, before+`for (let i = 0; i < 5000; i++) Date.now();`), "immediate timeout")
}

func TestASpinOnTheDateMayBeOneMillisecondShort(t *testing.T) {
	const onDate = "for (const end = Date.now() + %d; Date.now() < end;);"
	date := func(ms int) string { return fmt.Sprintf(onDate, ms) }
	racy, settled := []string{"immediate timer", "timer immediate"}, []string{"timer immediate"}
	for name, c := range map[string]struct {
		delay int
		spins string
		want  []string
	}{
		"as long as the delay":   {3, date(3), racy},
		"one longer":             {3, date(4), settled},
		"a long one":             {200, date(200), racy},
		"a long one, one longer": {200, date(201), settled},
		"two":                    {40, date(20) + date(20), racy},
		"two around a timer":     {6, date(3) + "setTimeout(() => {}, 50);" + date(3), racy},
		"two lose only one":      {5, date(3) + "setTimeout(() => {}, 50);" + date(3), settled},
		"on the monotonic clock": {3, "for (const end = performance.now() + 3; performance.now() < end;);", settled},
	} {
		t.Run(name, func(t *testing.T) {
			const race = "setImmediate(() => console.log('immediate')); setTimeout(() => console.log('timer'), %d); %s"
			wantOutputs(t, explain(t, fmt.Sprintf(race, c.delay, c.spins)), c.want...)
		})
	}
}

func TestCommutingCallbacksAreNotReordered(t *testing.T) {
	report := explain(t, sixReads)
	if wantOutputs(t, report, "21"); report.Executions >= 100 {
		t.Errorf("took %d executions", report.Executions)
	}
}

func TestChainsFoldAndStayLinear(t *testing.T) {
	report := explain(t, timeoutChain)
	steps := report.Orders[0].Steps
	if wantOutputs(t, report, "done"); report.Executions > 2 || len(steps) != 3 || steps[1].Repeat != 999 {
		t.Errorf("%d executions, steps %v", report.Executions, steps)
	}
}

func TestManyTimersAreCompleteOnlyWithNothingBetweenThem(t *testing.T) {
	const many = `let n = 0; const each = (f) => { for (let i = 0; i < 700; i++) setTimeout(f, 50); };`
	wantOutputs(t, explain(t, many+`each(() => ++n === 700 && console.log(n));`), "700")
	for _, rest := range []string{
		`each(() => ++n === 600 && setImmediate(() => console.log(n)));`,
		`each(() => n++); setTimeout(() => console.log(n), 49);`,
		`each(() => n++); setTimeout(() => console.log(n), 50).unref();`,
	} {
		if explain(t, many+rest).Complete {
			t.Errorf("%s is called complete", rest)
		}
	}
}

func TestByCallbacksSeesSilentRaces(t *testing.T) {
	program := script("setTimeout(() => {}, 0);\nsetImmediate(() => {});")
	wantOutputs(t, explainWith(t, program, runner.Options{MaxStall: usualStall}), "")
	wantOutputs(t, explainWith(t, program, runner.Options{MaxStall: usualStall, ByCallbacks: true}), "", "")
}

func TestInputReachesTheProgram(t *testing.T) {
	program := runner.Program{
		Files: fstest.MapFS{"bin/main.js": {Data: []byte(`
console.log(process.argv.slice(1).join(), process.cwd(), process.env.SECRET);
process.stdin.on('data', (data) => process.stdout.write(data)).on('end', () => process.stdout.write('!'));`)}},
		Main: "bin/main.js", Dir: "bin", Args: []string{"-x", "y"}, Stdin: []byte("é"),
	}
	t.Setenv("SECRET", "real")
	wantOutputs(t, explainWith(t, program, runner.Options{}), "/project/bin/main.js,-x,y /project/bin undefined é!")
}

func TestFailuresNameCauseAndLine(t *testing.T) {
	for source, want := range map[string]string{
		"\nif (process.mainModule === module) process.reallyExit()": "process.reallyExit is not modelled",
		"\nprocess.dlopen()":                                       "process.dlopen is not modelled",
		"\ntry { process.dlopen() } catch {}":                      "process.dlopen is not modelled",
		"\nrequire('child_process').spawn('ffmpeg')":               "the command ffmpeg is not modelled",
		"require('fs').writeFileSync('a.js', '');\nrequire('./a')": "which the program has changed",
		"require('fs').writeFileSync('main.js', ''); delete require.cache[__filename];\nrequire('./main')": "which the program has changed",
		"\nfor (;;) console.log('x'.repeat(1 << 20));":                                                     "the output passed the limit",
	} {
		_, err := runner.Explain(t.Context(), script(source), runner.Options{})
		if failure, ok := errors.AsType[*trace.Failure](err); !ok || failure.Line != 2 || !strings.Contains(failure.Message, want) {
			t.Errorf("%q: got %#v, want %q at line 2", source, err, want)
		}
	}
}

func TestBadOptions(t *testing.T) {
	for want, options := range map[string]runner.Options{
		"node 21 is not modelled": {Node: 21},
		"stall limit":             {MaxStall: -1},
		"is not a schedule":       {Schedule: "yesterday"},
		"does not fit":            {Schedule: "v1-10-0.7"},
		"does not fit this":       {Schedule: "v1-10-99.1"},
	} {
		if _, err := runner.Explain(t.Context(), script(timeoutAndImmediate), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", options, err, want)
		}
	}
}

func TestCancellationStopsAnEndlessLoop(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := runner.Explain(ctx, script(`for (;;);`), runner.Options{}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestReplayGivesTheSameTrace(t *testing.T) {
	for seed := range uint64(25) {
		source := generate(seed)
		orders := explain(t, source).Orders
		for _, order := range orders[max(0, len(orders)-5):] {
			replayed := explainWith(t, script(source), runner.Options{Schedule: order.Schedule})
			if !reflect.DeepEqual(replayed.Orders, []trace.Order{order}) {
				t.Fatalf("schedule %s gave\n%+v\nand then\n%+v\nfor\n%s", order.Schedule, order, replayed.Orders, source)
			}
		}
	}
}
