package lsp_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/looplint/looplint/internal/testenv"
)

// The protocol's error codes.
const (
	parseError     = -32700
	invalidRequest = -32600
	methodNotFound = -32601
	invalidParams  = -32602
	notInitialized = -32002
	cancelled      = -32800
	requestFailed  = -32803
)

// endless takes the worker until its deadline, as a regular expression cannot be interrupted.
const endless = "setImmediate(() => /^(?=a)(a+)+$/.test('a'.repeat(64) + '!'));\n"

type process struct{ id, parent, kilobytes int }

func processes(t testing.TB) (all []process) {
	t.Helper()
	out, err := exec.Command(testenv.Program(t, "ps"), "-A", "-o", "pid=,ppid=,rss=").Output()
	must(t, err)
	for line := range strings.Lines(string(out)) {
		var p process
		_, err := fmt.Sscan(line, &p.id, &p.parent, &p.kilobytes)
		must(t, err)
		all = append(all, p)
	}
	return all
}

// workers lists the server's children, of which there must be some.
func (c *client) workers() (children []process) {
	c.t.Helper()
	for _, p := range processes(c.t) {
		if p.parent == c.server.Process.Pid {
			children = append(children, p)
		}
	}
	if len(children) == 0 {
		c.t.Fatal("the server has no worker")
	}
	return children
}

func (c *client) explain(name string, format ...any) (id int) {
	return c.request("workspace/executeCommand", object{"command": "looplint.explainOrder", "arguments": append([]any{c.uri(name)}, format...)})
}

func TestRequestsOutOfTurn(t *testing.T) {
	t.Parallel()
	c := launch(t, project(t, nil))
	c.open("early.js", racing)
	c.failure(c.request("textDocument/hover", object{}), notInitialized)
	c.initialize(nil)
	c.failure(c.request("initialize", object{"capabilities": object{}}), invalidRequest)
	equal(t, "the result of shutdown", string(c.call("shutdown", nil)), "null")
	c.failure(c.request("textDocument/hover", object{}), invalidRequest)
	c.notify("exit", nil)
	equal(t, "the exit code", c.exitCode(), 0)
}

func TestServerEndsWithItsEditorAndLeavesNoWorker(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(c *client, editor *exec.Cmd){
		"exit without shutdown": func(c *client, _ *exec.Cmd) { c.notify("exit", nil) },
		"input closed":          func(c *client, _ *exec.Cmd) { c.in.Close() },
		"output closed": func(c *client, _ *exec.Cmd) {
			c.out.Close()
			c.request("unknown", nil)
		},
		"editor killed": func(c *client, editor *exec.Cmd) {
			must(c.t, editor.Process.Kill())
			_ = editor.Wait() // it reports the signal
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			editor := launch(t, "").server // any process of our own will do
			c := start(t, project(t, nil), object{"processId": editor.Process.Pid})
			c.open("a.js", racing)
			c.open("endless.js", endless)
			c.until("a.js", judged)
			workers := c.workers()
			c.explain("endless.js")
			end(c, editor)
			equal(t, "the exit code", c.exitCode(), 1)
			for _, p := range processes(t) {
				for _, worker := range workers {
					if p.id == worker.id {
						t.Errorf("worker %d is left", p.id)
					}
				}
			}
		})
	}
}

func TestMalformedMessages(t *testing.T) {
	t.Parallel()
	c := start(t, project(t, nil), nil)
	for sent, code := range map[string]int{
		frame(`{"jsonrpc":"2.0","id":1,`):       parseError,
		frame(strings.Repeat("[", 1<<20)):       parseError,
		frame(""):                               parseError,
		frame(`[]`):                             invalidRequest,
		frame(`42`):                             invalidRequest,
		frame(`{"jsonrpc":"2.0","method":7}`):   invalidRequest,
		"Content-Length: many\r\n\r\n{}":        parseError,
		"Content-Length: 3\r\n\r\n{\"a\": 1}":   parseError,
		"Content-Length: 99999999999\r\n\r\n{}": invalidRequest,
	} {
		c.sendRaw(sent)
		got := c.await("an error", func(m message) bool { return m.Error != nil })
		equal(t, fmt.Sprintf("the code for %.40q", sent), got.Error.Code, code)
		c.failure(c.request("no/such/method", nil), methodNotFound)
	}
	c.notify("no/such/notification", nil)
	c.notify("$/cancelRequest", object{"id": 999})
	c.notify("textDocument/didOpen", object{"textDocument": 5})
	contains(t, string(c.awaitMethod("window/logMessage")), "didOpen", "invalid parameters")
	c.insert("closed.js", position{}, "x")
	contains(t, string(c.awaitMethod("window/logMessage")), "closed.js is not open")
	c.failure(c.request("textDocument/hover", object{"position": "here"}), invalidParams)
	c.failure(c.request("workspace/executeCommand", object{"command": "other"}), invalidParams)
	c.failure(c.explain("closed.js"), invalidParams)

	c.open("a.js", racing)
	c.replace("a.js", span{position{99, 99}, position{2, 999}}, "\n")
	c.expect("a.js", racingRule)
}

func TestRunningCodeHoldsUpNoEditAndCanBeCancelled(t *testing.T) {
	t.Parallel()
	c := start(t, project(t, nil), nil)
	c.open("endless.js", endless)
	id := c.explain("endless.js")
	c.open("a.js", racing)
	c.expect("a.js", racingRule)
	c.notify("$/cancelRequest", object{"id": id})
	c.failure(id, cancelled)
}

func TestKilledWorkersAreReplaced(t *testing.T) {
	t.Parallel()
	c := start(t, project(t, nil), nil)
	c.open("endless.js", endless)
	c.open("a.js", racing)
	c.until("a.js", judged)
	id := c.explain("endless.js")
	c.call("textDocument/codeLens", object{"textDocument": c.document("a.js")})
	for _, worker := range c.workers() {
		found, err := os.FindProcess(worker.id)
		must(t, err)
		must(t, found.Kill())
	}
	c.failure(id, requestFailed)
	c.open("b.js", racing)
	equal(t, "the verdict", c.until("b.js", judged)[0].Data.Verdict, "confirmed")
}
