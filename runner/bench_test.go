package runner_test

import (
	"os/exec"
	"testing"

	"github.com/looplint/looplint/internal/testenv"
	"github.com/looplint/looplint/runner"
)

const racyCase = "races/classic-interview-mix.js"

const timeoutChain = `
let left = 1000;
(function next() {
  if (left-- > 0) setTimeout(next, 1);
  else console.log('done');
})();`

const sixReads = `
const fs = require('node:fs');
let left = 6;
let bytes = 0;
for (const name of ['a', 'bb', 'ccc', 'dddd', 'eeeee', 'ffffff']) {
  fs.writeFileSync(name, name);
  fs.readFile(name, (error, data) => {
    bytes += data.length;
    if (--left === 0) console.log(bytes);
  });
}`

// BenchmarkRacyProgram compares finding every order of a program with one run of it in Node.
func BenchmarkRacyProgram(b *testing.B) {
	file := caseFile(racyCase)
	b.Run("explain", func(b *testing.B) {
		for b.Loop() {
			explainFile(b, file, runner.Options{MaxStall: usualStall})
		}
	})
	b.Run("node", func(b *testing.B) {
		node := testenv.Nodes(b)[0]
		for b.Loop() {
			if err := exec.Command(node, file).Run(); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkTimeoutChain(b *testing.B) { benchmark(b, timeoutChain) }

func BenchmarkSixReads(b *testing.B) { benchmark(b, sixReads) }

func benchmark(b *testing.B, source string) {
	for b.Loop() {
		report := explain(b, source)
		if !report.Complete {
			b.Fatal(report.Cut)
		}
		b.ReportMetric(float64(report.Executions), "executions")
	}
}
