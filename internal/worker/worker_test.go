package worker

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"
)

var testSetup = Setup{Memory: 1 << 30, Threads: 2}

func TestMain(m *testing.M) {
	if os.Args[len(os.Args)-1] == "child" {
		Serve(misbehave)
	}
	os.Exit(m.Run())
}

var hoard [][]byte

func recurse(depth int) int { return recurse(depth+1) + 1 } //nolint:staticcheck // meant to overflow

func misbehave(ctx context.Context, request string, monitor *Monitor) string {
	limit := func() time.Duration { return 100 * time.Millisecond }
	monitor.Watch("innocent", limit)()
	switch request {
	case "pid":
		return fmt.Sprint(os.Getpid())
	case "environment":
		return strings.Join(os.Environ(), ",")
	case "print":
		fmt.Println("stray output")
	case "wait":
		<-ctx.Done()
	case "sleep":
		defer monitor.Watch("sleeper", limit)()
		time.Sleep(400 * time.Millisecond)
	case "attentive":
		ctx = monitor.Attentive(ctx, 200*time.Millisecond)
		for start := cpuTime(); ctx.Err() == nil && cpuTime()-start < 600*time.Millisecond; {
			runtime.Gosched()
		}
	case "inattentive":
		monitor.Attentive(ctx, 200*time.Millisecond)
		return misbehave(ctx, "spin", monitor)
	case "stuck":
		defer monitor.Watch("guilty", limit)()
		fallthrough
	case "spin":
		for { //nolint:staticcheck // meant to spin
		}
	case "recurse":
		defer monitor.Watch("guilty", func() time.Duration { return time.Minute })()
		return fmt.Sprint(recurse(0))
	case "allocate":
		for {
			hoard = append(hoard, make([]byte, 64<<20))
			time.Sleep(time.Millisecond)
		}
	case "panic":
		panic("boom")
	}
	return "done"
}

func job(request string) Job[string] {
	return Job[string]{Request: func(bool) string { return request }, Time: time.Minute}
}

func newPool(t *testing.T) *Pool[string, string] {
	pool := NewPool[string, string](1, testSetup, "child")
	t.Cleanup(pool.Close)
	return pool
}

func call(t *testing.T, pool *Pool[string, string], request string) string {
	t.Helper()
	response, err := pool.Call(t.Context(), job(request))
	if err != nil {
		t.Fatalf("%s: %v", request, err)
	}
	return response
}

func TestADeathIsExplainedAndTheChildReplaced(t *testing.T) {
	for _, test := range []struct {
		request string
		time    time.Duration
		trace   bool
		want    Death
	}{
		{"spin", time.Second, false, Death{Cause: "the time limit (1 s) was reached", Cumulative: true}},
		{"inattentive", time.Minute, false, Death{Cause: "the time limit (0 s) was reached"}},
		{"stuck", time.Minute, false, Death{Cause: "the time limit (0 s) was reached", Culprit: "guilty"}},
		{"recurse", time.Minute, true, Death{Cause: "the nesting limit (256 MB of stack) was reached", Culprit: "guilty"}},
		{"allocate", time.Minute, false, Death{Cause: "the memory limit (1024 MB) was reached", Cumulative: true}},
		{"panic", time.Minute, true, Death{Cause: "internal error: boom"}},
	} {
		t.Run(test.request, func(t *testing.T) {
			pool, fatal := newPool(t), job(test.request)
			fatal.Time, fatal.Trace = test.time, test.trace
			_, err := pool.Call(t.Context(), fatal)
			if death, ok := errors.AsType[*Death](err); !ok || *death != test.want {
				t.Errorf("got %#v, want %#v", err, test.want)
			}
			call(t, pool, "pid")
		})
	}
}

func TestOneChildServesManyJobs(t *testing.T) {
	t.Setenv("SECRET", "1")
	pool := newPool(t)
	pid := call(t, pool, "pid")
	if environment := call(t, pool, "environment"); strings.Contains(environment, "SECRET") || strings.Contains(environment, "PATH") {
		t.Errorf("the child sees %s", environment)
	}
	call(t, pool, "print")
	call(t, pool, "attentive")
	call(t, pool, "sleep") // time spent off the CPU does not count

	ctx, cancel := context.WithCancel(t.Context())
	waiting := job("wait")
	waiting.Progress = func(int) { cancel() }
	if _, err := pool.Call(ctx, waiting); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled call gave %v", err)
	}
	if now := call(t, pool, "pid"); now != pid {
		t.Errorf("child %s was replaced by %s", pid, now)
	}
}

func TestCloseEndsABusyChild(t *testing.T) {
	pool, spin := newPool(t), job("spin")
	spin.Progress = func(int) { go pool.Close() }
	if _, err := pool.Call(t.Context(), spin); !errors.Is(err, errClosed) {
		t.Errorf("got %v", err)
	}
}
