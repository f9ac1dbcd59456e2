package lsp_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

// service is 2,000 lines of request handlers that schedule, await and block, with some findings.
func service() string {
	const handler = `
const cache%[1]d = new Map();

async function load%[1]d(id) {
  const text = await fs.promises.readFile(path.join('data', id + '.json'), 'utf8');
  const rows = JSON.parse(text).filter((row) => row.size > %[1]d);
  return rows.map((row) => ({ id: row.id, label: String(row.name).trim() }));
}

app.get('/items/%[1]d/:id', async (request, response) => {
  const { id } = request.params;
  if (!cache%[1]d.has(id)) cache%[1]d.set(id, load%[1]d(id));
  const timer = setTimeout(() => cache%[1]d.delete(id), 60_000);
  timer.unref();
  try {
    response.json(await cache%[1]d.get(id));
  } catch (error) {
    response.status(500).send(%[2]s);
  }
});
`
	text := "const fs = require('node:fs'), path = require('node:path'), app = require('express')(); app.listen(8080);"
	for i := range 100 {
		failure := "error.message"
		if i%10 == 0 {
			failure = "fs.readFileSync('error.html')"
		}
		text += fmt.Sprintf(handler, i, failure)
	}
	return text
}

// typist opens the service, and returns a function that makes an edit and waits for its diagnostics.
// LOOPLINT_BENCH_WORKSPACE names a folder to use as the workspace; nothing is written there.
func typist(b *testing.B) (c *client, edit func()) {
	root := os.Getenv("LOOPLINT_BENCH_WORKSPACE")
	if root == "" {
		root = project(b, nil)
	}
	const name = "benchmark-service.js"
	c, text := start(b, root, nil), service()
	if lines := strings.Count(text, "\n"); lines != 2000 {
		b.Fatalf("the file has %d lines", lines)
	}
	c.open(name, text)
	rules := slices.Repeat([]string{"blocking-call"}, 10)
	c.expect(name, rules...)
	number := find(text, "row.size > 50").End
	digits := span{position{number.Line, number.Character - 2}, number}
	return c, func() {
		// No two versions have the same text, so no cache of results can answer.
		typed := fmt.Sprint(c.versions[name])
		c.replace(name, digits, typed)
		digits.End.Character = digits.Start.Character + len(typed)
		c.expect(name, rules...)
	}
}

func BenchmarkEditToDiagnostic(b *testing.B) {
	_, edit := typist(b)
	var times []float64
	for b.Loop() {
		began := time.Now()
		edit()
		times = append(times, time.Since(began).Seconds()*1000)
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2], "median-ms")
	b.ReportMetric(times[len(times)*95/100], "p95-ms")
}

// BenchmarkMemoryOverEdits reports the resident memory of the server and its workers, as the mean
// over the second thousand edits and over the tenth.
func BenchmarkMemoryOverEdits(b *testing.B) {
	c, edit := typist(b)
	thousand := func() (megabytes float64) {
		const samples = 10
		for range samples {
			for range 1000 / samples {
				edit()
			}
			for _, p := range processes(b) {
				if server := c.server.Process.Pid; p.id == server || p.parent == server {
					megabytes += float64(p.kilobytes) / 1000 / samples
				}
			}
		}
		return megabytes
	}
	for b.Loop() {
		var means []float64
		for range 10 {
			means = append(means, thousand())
		}
		b.ReportMetric(means[1], "early-MB")
		b.ReportMetric(means[9], "late-MB")
	}
}
