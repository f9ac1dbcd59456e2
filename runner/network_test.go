package runner_test

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/looplint/looplint/internal/trace"
	"github.com/looplint/looplint/runner"
)

func TestWhatLiesOutsideTheModelStopsTheRunByName(t *testing.T) {
	for source, want := range map[string]string{
		`require('child_process').spawn('git', ['status'])`:                                                                  "git status",
		`require('child_process').execSync('echo a; make all')`:                                                              "make all",
		`require('child_process').exec('for i in 1; do echo $i; done')`:                                                      "for i in 1",
		`require('child_process').execSync('echo $(date)')`:                                                                  "$(date)",
		`require('child_process').spawn('/usr/local/bin/tool')`:                                                              "/usr/local/bin/tool",
		`require('fs').writeFileSync('made.js', ''); require('child_process').fork('made.js')`:                               "made.js",
		`require('net').connect(5432, 'db.invalid')`:                                                                         "db.invalid:5432",
		`require('http').get('http://service.invalid/')`:                                                                     "service.invalid:80",
		`fetch('https://service.invalid/').catch(() => {})`:                                                                  "service.invalid:443",
		`require('dns').resolve4('service.invalid', () => {})`:                                                               "dns.resolve4",
		`new (require('worker_threads').Worker)('./main.js')`:                                                                "worker_threads.Worker",
		`require('module')._load = () => {}`:                                                                                 "module._load",
		`require.extensions['.js'] = () => {}; delete require.cache[__filename]; require('./main.js')`:                       "require.extensions",
		`require('net').createServer().listen({ port: 80, reusePort: true })`:                                                "reusePort",
		`require('child_process').fork('main.js', { env: { NODE_OPTIONS: '--unhandled-rejections=none' } })`:                 "--unhandled-rejections",
		`require('http').createServer({ uniqueHeaders: ['etag'] })`:                                                          "uniqueHeaders",
		`require('http').request({ setDefaultHeaders: false })`:                                                              "setDefaultHeaders",
		`new (require('http').IncomingMessage)().signal`:                                                                     "message.signal",
		`fetch('http://localhost/', { integrity: 'sha256-' })`:                                                               "integrity",
		`new MessageChannel().port1.eventNames()`:                                                                            "port.eventNames",
		`process.stdout.destroySoon()`:                                                                                       "process.stdout.destroySoon",
		`require('http').createServer({ insecureHTTPParser: true }).listen(80); require('net').connect(80).end('?\r\n\r\n')`: "insecureHTTPParser",
		`new ReadableStream({})`:                                                                                             "ReadableStream",
	} {
		_, err := runner.Explain(t.Context(), script("\n"+source), runner.Options{})
		var failure *trace.Failure
		if !errors.As(err, &failure) || !strings.Contains(failure.Message, want) || failure.Line != 2 {
			t.Errorf("%s: got %#v, want a failure on line 2 that names %q", source, err, want)
		}
	}
}

func TestAChildThatExitsWithItsPipeFullStopsTheRun(t *testing.T) {
	const source = `require('child_process').spawn('node', ['-e', 'console.log("x".repeat(%d)); process.exit(3)']).on('exit', (code) => console.log(code))`
	wantOutputs(t, explain(t, fmt.Sprintf(source, 10)), "3")
	if _, err := runner.Explain(t.Context(), script(fmt.Sprintf(source, 1<<20)), runner.Options{}); err == nil || !strings.Contains(err.Error(), "its pipe full") {
		t.Errorf("got %v, want an error that names the full pipe", err)
	}
}

func TestProgramsDoNotReachARealPort(t *testing.T) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	const source = `require('net').connect(%d, '127.0.0.1').on('error', (error) => console.log(error.code));`
	wantOutputs(t, explain(t, fmt.Sprintf(source, listener.Addr().(*net.TCPAddr).Port)), "ECONNREFUSED")
	if err := listener.SetDeadline(time.Now().Add(10 * time.Millisecond)); err != nil {
		t.Fatal(err)
	}
	if _, err := listener.Accept(); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("the real listener was reached: %v", err)
	}
}

func TestCommandsWriteOnlyToTheModelledDisk(t *testing.T) {
	dir := t.TempDir()
	const source = `require('child_process').execSync('echo made > out.txt');
console.log(require('fs').readFileSync('out.txt', 'utf8').trim());`
	if err := os.WriteFile(filepath.Join(dir, "main.js"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	wantOutputs(t, explainFile(t, filepath.Join(dir, "main.js"), runner.Options{}), "made")
	if _, err := os.Stat(filepath.Join(dir, "out.txt")); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("out.txt is on the real disk: %v", err)
	}
}

// Real Node shows the second order too seldom for a recording to have it.
func TestExitCanComeBeforeTheOutputAmongSeveralChildren(t *testing.T) {
	const watched = `const { spawn } = require('child_process');
const child = spawn('echo', ['hi']);
child.stdout.on('data', () => console.log('data'));
child.on('exit', () => console.log('exit')).on('close', () => console.log('close'));`
	wantOutputs(t, explain(t, watched), "data exit close")
	wantOutputs(t, explain(t, watched+`spawn('true');`), "data exit close", "exit data close")
}

func TestAChildThatNobodyReadsNeverEnds(t *testing.T) {
	report := explain(t, `require('child_process').spawn('seq', ['100000']).on('exit', () => console.log('exit'));`)
	wantOutputs(t, report, "")
	if end := report.Orders[0].End; end != trace.Running {
		t.Errorf("end = %s, want %s", end, trace.Running)
	}
}

func TestSocketsOfOneProcessCostNoExecutions(t *testing.T) {
	report := explain(t, `const http = require('http');
let left = 20;
const server = http.createServer((request, response) => response.end()).listen(0, () => {
  for (let i = 0; i < 20; i++) {
    http.get({ host: '127.0.0.1', port: server.address().port }, () => --left || server.close(() => console.log('done')));
  }
});`)
	wantOutputs(t, report, "done")
	if report.Executions != 1 {
		t.Errorf("took %d executions, want 1", report.Executions)
	}
}

func TestAChildsScriptIsFoundAsNodeFindsIt(t *testing.T) {
	const child = `console.log(process.argv[1], __filename, require.main === module)`
	for name, want := range map[string]string{
		"./worker":  "/project/worker /project/worker.js true 0",
		"jobs":      "/project/jobs /project/jobs/index.js true 0",
		"link.js":   "/project/link.js /project/worker.js true 0",
		"absent.js": "1",
	} {
		files := fstest.MapFS{
			"main.js":       {Data: []byte(`require('child_process').fork('` + name + `').on('close', (code) => console.log(code))`)},
			"worker.js":     {Data: []byte(child)},
			"jobs/index.js": {Data: []byte(child)},
			"link.js":       {Data: []byte("worker.js"), Mode: fs.ModeSymlink},
		}
		wantOutputs(t, explainWith(t, runner.Program{Files: files, Main: "main.js"}, runner.Options{}), want)
	}
}
