package runner_test

import (
	"strings"
	"testing"
)

func TestMadeUpValuesAreNotCalledComplete(t *testing.T) {
	for _, c := range []struct{ value, reason, invariant string }{
		{`Math.random()`, "Math.random", `v < 1`},
		{`require('crypto').randomInt(1000)`, "random bytes", `v < 1000`},
		{`-Date.now() + Date.now()`, "the clock", `v < 50`},
		{`(() => { const at = [1, 2, 3, 4].map(() => performance.now()); return at[3] - at[2] < 0.5; })()`, "the clock", `v || !v`},
		{`Date.now() - require('fs').statSync('main.js').mtimeMs > 1e6`, "times of files", `v || !v`},
		{`require('zlib').gzipSync('a'.repeat(100)).length`, "compressed bytes", `v < 100`},
		{`require('crypto').pbkdf2Sync('a', 'b', 1e7, 8, 'sha256').toString('hex')`, "derived key", `v.length === 16`},
		{`(() => { try { new Map([1]); } catch (error) { return error.message; } })()`, "error message", `v.length > 0`},
	} {
		if report := explain(t, `console.log(`+c.value+`)`); report.Complete || !strings.Contains(report.Cut, c.reason) {
			t.Errorf("%s: cut is %q, want %q", c.value, report.Cut, c.reason)
		}
		wantOutputs(t, explain(t, `const v = `+c.value+`; console.log(`+c.invariant+`)`), "true")
	}
}

func TestRandomDelaysAreNotCalledComplete(t *testing.T) {
	report := explain(t, `for (const name of 'abc') setTimeout(() => console.log(name), Math.random() * 1e4);`)
	if report.Complete || !strings.Contains(report.Cut, "Math.random") {
		t.Errorf("cut is %q", report.Cut)
	}
}

func TestMadeUpValuesCountInEveryOrder(t *testing.T) {
	report := explain(t, `const timer = setTimeout(() => console.log(Math.random()), 5); setImmediate(() => clearTimeout(timer));`)
	if len(report.Orders) != 2 || !strings.Contains(report.Cut, "Math.random") {
		t.Errorf("%d orders, cut %q", len(report.Orders), report.Cut)
	}
}
