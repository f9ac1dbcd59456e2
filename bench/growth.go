//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const programName = "app.js"

// A shape makes a command whose input has a size.
type shape struct {
	name    string
	size    int
	command func(scratch string, size int) (command, error)
}

var shapes = []shape{
	{"copies of the corpus, `--no-confirm`", 1, copies},
	{"request handlers in one file", 500, checking(handlers)},
	{"calls in a chain", 2000, checking(callChain)},
	{"callbacks in a program, `explain-order`", 2000, explaining(callbacks)},
}

func onGrowth(scratch string) error {
	repeating, err := repeatingShapes()
	if err != nil {
		return err
	}
	fmt.Printf("Ten times the input, medians of %d runs:\n\n", *runs)
	fmt.Println("| input | size | CPU | ratio | memory | ratio |\n| --- | --- | --- | --- | --- | --- |")
	for _, s := range append(shapes, repeating...) {
		var commands []command
		for _, size := range []int{s.size, 10 * s.size} {
			c, err := s.command(scratch, size)
			if err != nil {
				return err
			}
			c.name = fmt.Sprint(size, " ", s.name)
			commands = append(commands, c)
		}
		costs, err := medians(commands, *runs)
		if err != nil {
			return err
		}
		small, large := costs[0], costs[1]
		fmt.Printf("| %s | %d → %d | %.2f → %.2f s | %.1f | %.0f → %.0f MB | %.1f |\n", s.name, s.size, 10*s.size,
			small.cpu, large.cpu, large.cpu/small.cpu, small.megabytes, large.megabytes, large.megabytes/small.megabytes)
	}
	return nil
}

func copies(scratch string, count int) (command, error) {
	dir, err := os.MkdirTemp(scratch, "")
	for i := 0; i < count && err == nil; i++ {
		err = os.CopyFS(filepath.Join(dir, fmt.Sprint(i)), os.DirFS(*corpus))
	}
	return check("", dir, "--no-confirm"), err
}

func checking(program func(size int) string, flags ...string) func(string, int) (command, error) {
	return func(scratch string, size int) (command, error) {
		dir, err := project(scratch, program(size))
		return check("", dir, flags...), err
	}
}

func explaining(program func(size int) string) func(string, int) (command, error) {
	return func(scratch string, size int) (command, error) {
		dir, err := project(scratch, program(size))
		return command{dir: dir, args: []string{*looplint, "explain-order", "--format", "json", programName}}, err
	}
}

// project makes a folder that holds one program.
func project(scratch, program string) (string, error) {
	dir, err := os.MkdirTemp(scratch, "")
	if err != nil {
		return "", err
	}
	return dir, os.WriteFile(filepath.Join(dir, programName), []byte(program), 0o644)
}

// handlers is a server with many sound handlers, and one race as it starts.
func handlers(count int) string {
	var text strings.Builder
	text.WriteString(`const fs = require('node:fs');
const http = require('node:http');
setTimeout(() => console.log('ready'), 0);
setImmediate(() => console.log('configured'));
`)
	for i := range count {
		fmt.Fprintf(&text, `
const cache%[1]d = new Map();
async function load%[1]d(id) {
  const text = await fs.promises.readFile(id, 'utf8');
  return JSON.parse(text).filter((row) => row.size > %[1]d);
}
exports.serve%[1]d = () => http.createServer(async ({ url }, response) => {
  if (!cache%[1]d.has(url)) cache%[1]d.set(url, load%[1]d(url));
  setTimeout(() => cache%[1]d.delete(url), 60_000).unref();
  response.end(JSON.stringify(await cache%[1]d.get(url)));
});
`, i)
	}
	return text.String()
}

// callChain is a handler that reaches a blocking call through many helpers.
func callChain(depth int) string {
	var text strings.Builder
	text.WriteString("require('node:http').createServer((request, response) => response.end(step0())).listen(8080);\n")
	for i := range depth {
		fmt.Fprintf(&text, "function step%d() { return step%d(); }\n", i, i+1)
	}
	fmt.Fprintf(&text, "function step%d() { return require('node:fs').readFileSync(__filename); }\n", depth)
	return text.String()
}

// callbacks is a chain that goes through the timer, immediate, tick and promise queues in turn.
func callbacks(count int) string {
	return fmt.Sprintf(`const queues = [(next) => setTimeout(next, 1), setImmediate, process.nextTick, queueMicrotask];
let left = %d;
(function next() {
  if (left-- > 0) queues[left %% queues.length](next);
  else console.log('done');
})();
`, count)
}
