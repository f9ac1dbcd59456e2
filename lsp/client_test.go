package lsp_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/looplint/looplint/internal/testenv"
)

// patience only turns a hang into a failure. No test waits for it to pass.
const patience = 2 * time.Minute

var (
	binary = testenv.Binary // returns the path of the server
	raced  bool             // it has the race detector
)

// object is JSON to send. The client shares no protocol code with the server.
type object = map[string]any

type message struct {
	ID             json.RawMessage
	Method         string
	Params, Result json.RawMessage
	Error          *struct {
		Code    int
		Message string
	}
}

// client drives the real binary over its standard input and output.
type client struct {
	t        testing.TB
	root     string
	server   *exec.Cmd
	in       io.WriteCloser
	out      io.ReadCloser
	stderr   bytes.Buffer
	incoming chan message
	unread   []message // received while waiting for something else
	lastID   int
	versions map[string]int
}

// project writes files into a new repository.
func project(t testing.TB, files map[string]string) string {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	must(t, os.Mkdir(filepath.Join(root, ".git"), 0o755))
	for name, text := range files {
		write(t, filepath.Join(root, name), text)
	}
	return root
}

func write(t testing.TB, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(text), 0o644))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func decode[T any](t testing.TB, data json.RawMessage) (value T) {
	t.Helper()
	must(t, json.Unmarshal(data, &value))
	return value
}

// launch starts a server and sends it nothing.
func launch(t testing.TB, root string) *client {
	t.Helper()
	c := &client{t: t, root: root, incoming: make(chan message, 1<<14), versions: map[string]int{}}
	c.server = exec.Command(binary(t), "lsp", "--stdio")
	c.server.Stderr = &c.stderr
	var err error
	c.in, err = c.server.StdinPipe()
	must(t, err)
	c.out, err = c.server.StdoutPipe()
	must(t, err)
	must(t, c.server.Start())
	go c.read()
	t.Cleanup(func() {
		c.in.Close()
		c.exitCode()
		// Stack traces and the race detector's reports go there.
		if c.stderr.Len() > 0 {
			t.Errorf("the server wrote to standard error:\n%s", &c.stderr)
		}
	})
	return c
}

// start initializes a server with root as its folder. The parameters replace the defaults.
func start(t testing.TB, root string, params object) *client {
	t.Helper()
	c := launch(t, root)
	c.initialize(params)
	return c
}

func (c *client) initialize(params object) (capabilities object) {
	all := object{"capabilities": object{}, "workspaceFolders": []object{folder(c.root)}}
	for key, value := range params {
		all[key] = value
	}
	result := decode[struct{ Capabilities object }](c.t, c.call("initialize", all))
	c.notify("initialized", object{})
	return result.Capabilities
}

// exitCode waits for the server to end by itself.
func (c *client) exitCode() int {
	if c.server.ProcessState == nil {
		overdue := time.AfterFunc(patience, func() { _ = c.server.Process.Kill() })
		_ = c.server.Wait() // the code says the same
		if !overdue.Stop() {
			c.t.Error("the server did not exit")
		}
	}
	return c.server.ProcessState.ExitCode()
}

func (c *client) read() {
	defer close(c.incoming)
	frames := textproto.NewReader(bufio.NewReader(c.out))
	for {
		header, err := frames.ReadMIMEHeader()
		if err != nil {
			return
		}
		size, _ := strconv.ParseInt(header.Get("Content-Length"), 10, 64)
		body, _ := io.ReadAll(io.LimitReader(frames.R, size))
		var m message
		if json.Unmarshal(body, &m) != nil {
			return
		}
		if m.Method != "" && m.ID != nil {
			_, _ = io.WriteString(c.in, frame(fmt.Sprintf(`{"jsonrpc":"2.0","id":%s,"result":null}`, m.ID))) // the server may have exited
		}
		c.incoming <- m
	}
}

func frame(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

func (c *client) sendRaw(data string) {
	c.t.Helper()
	_, err := io.WriteString(c.in, data)
	must(c.t, err)
}

func (c *client) send(m object) {
	c.t.Helper()
	m["jsonrpc"] = "2.0"
	body, err := json.Marshal(m)
	must(c.t, err)
	c.sendRaw(frame(string(body)))
}

func (c *client) notify(method string, params any) {
	c.t.Helper()
	c.send(object{"method": method, "params": params})
}

func (c *client) request(method string, params any) (id int) {
	c.t.Helper()
	c.lastID++
	c.send(object{"id": c.lastID, "method": method, "params": params})
	return c.lastID
}

// await takes the earliest message that is wanted.
func (c *client) await(what string, wanted func(message) bool) message {
	c.t.Helper()
	if i := slices.IndexFunc(c.unread, wanted); i >= 0 {
		m := c.unread[i]
		c.unread = slices.Delete(c.unread, i, i+1)
		return m
	}
	for timeout := time.After(patience); ; {
		select {
		case m, alive := <-c.incoming:
			if !alive {
				c.t.Fatalf("the server's output ended before %s", what)
			}
			if wanted(m) {
				return m
			}
			c.unread = append(c.unread, m)
		case <-timeout:
			c.t.Fatalf("timed out waiting for %s", what)
		}
	}
}

func (c *client) awaitMethod(method string) json.RawMessage {
	c.t.Helper()
	return c.await(method, func(m message) bool { return m.Method == method }).Params
}

func (c *client) response(id int) message {
	c.t.Helper()
	return c.await(fmt.Sprint("response ", id), func(m message) bool { return m.Method == "" && string(m.ID) == strconv.Itoa(id) })
}

// call makes a request that must succeed.
func (c *client) call(method string, params any) json.RawMessage {
	c.t.Helper()
	m := c.response(c.request(method, params))
	if m.Error != nil {
		c.t.Fatalf("%s: %+v", method, *m.Error)
	}
	return m.Result
}

// failure awaits a response that must be an error with the given code, and returns its message.
func (c *client) failure(id, code int) string {
	c.t.Helper()
	m := c.response(id)
	if m.Error == nil || m.Error.Code != code {
		c.t.Fatalf("got result %s and error %+v, want code %d", m.Result, m.Error, code)
	}
	return m.Error.Message
}
