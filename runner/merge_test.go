package runner_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/looplint/looplint/runner"
)

// leastStalls explains a program, and returns the stall of each order and the number of executions.
func leastStalls(t *testing.T, source string, heaps bool) (map[string]float64, int) {
	report, err := runner.ExplainComparing(t.Context(), script(source), heaps)
	if err != nil || !report.Complete {
		t.Fatalf("%v %+v", err, report)
	}
	stalls := map[string]float64{}
	for _, order := range report.Orders {
		stalls[summary(order)] = order.StallMs
	}
	return stalls, report.Executions
}

func TestComparingHeapsLosesNoOrder(t *testing.T) {
	saved := 0
	for seed := range uint64(25) {
		source := generate(seed)
		want, plain := leastStalls(t, source, false)
		got, merged := leastStalls(t, source, true)
		if saved += plain - merged; !maps.Equal(got, want) {
			t.Errorf("got %v, want %v, for\n%s", got, want, source)
		}
	}
	if saved <= 0 {
		t.Errorf("comparing heaps saved %d executions", saved)
	}
}

// Two silent callbacks race and leave their order in some place; a later choice is where they could be merged.
func TestOrderKeptOutOfSightIsNotMerged(t *testing.T) {
	const race = `
const { stat } = require('node:fs');
const race = (put, show) => {
  for (const n of [1, 2]) stat('.', () => put(n));
  setTimeout(() => { stat('.', () => {}); stat('.', () => console.log(show())); }, 100);
};`
	for name, source := range map[string]string{
		"variable":       `let last; race((n) => (last = n), () => last);`,
		"key order":      `const o = {}; race((n) => (o['k' + n] = 0), () => Object.keys(o)[0][1]);`,
		"set order":      `const s = new Set(); race((n) => s.add(n), () => [...s][0]);`,
		"weak map":       `const m = new WeakMap(), k = {}; race((n) => m.set(k, n), () => m.get(k));`,
		"symbol key":     `const m = new WeakMap(), k = Symbol(); race((n) => m.set(k, n), () => m.get(k));`,
		"private field":  `const c = new (class { #n; put(n) { this.#n = n; } get() { return this.#n; } })(); race((n) => c.put(n), () => c.get());`,
		"bytes":          `const b = new Uint8Array(1); race((n) => (b[0] = n), () => b[0]);`,
		"date":           `const d = new Date(0); race((n) => d.setTime(n), () => +d);`,
		"prototype":      `race((n) => (Array.prototype.n = n), () => [].n);`,
		"bound argument": `let f; race((n) => (f = String.bind(null, n)), () => f());`,
		"which builtin":  `let f; race((n) => (f = n === 1 ? Math.min : Math.max), () => f(1, 2));`,
		"generator":      `const g = (function* () { const n = yield; yield; yield; yield n; })(); g.next(); race((n) => g.next(n), () => g.next().value);`,
		"regexp":         `let r; race((n) => (r = new RegExp(n)), () => r.source);`,
		"file":           `const fs = require('node:fs'); race((n) => fs.writeFileSync('f', '' + n), () => fs.readFileSync('f', 'utf8'));`,
		"async local": `let put, go, seen;
			(async () => { const box = []; put = (n) => box.push(n) === 2 && (put = null); await new Promise((r) => (go = r)); seen = box[0]; })();
			race((n) => put(n), () => { go(); process.on('exit', () => console.log(seen)); return ''; });`,
	} {
		t.Run(name, func(t *testing.T) {
			if stalls, _ := leastStalls(t, race+source, true); len(stalls) != 2 {
				t.Errorf("orders: %q", slices.Collect(maps.Keys(stalls)))
			}
		})
	}
}
