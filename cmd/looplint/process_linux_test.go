package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

const (
	race = "setTimeout(() => console.log(1), 0);\nsetImmediate(() => console.log(2));\n"
	// A regular expression cannot be interrupted, so this keeps a worker busy until its limit.
	stuck = "/^(a+)+\\1$/.test('a'.repeat(60) + '!');\n" + race
)

// process is one run of looplint in a directory of its own.
type process struct {
	*exec.Cmd
	t      *testing.T
	output bytes.Buffer
}

func prepare(t *testing.T, files map[string]string, args ...string) *process {
	p := &process{Cmd: exec.CommandContext(t.Context(), "looplint", args...), t: t}
	p.Dir, p.Stdout, p.Stderr = t.TempDir(), &p.output, &p.output
	for name, text := range files {
		must(t, os.WriteFile(filepath.Join(p.Dir, name), []byte(text), 0o644))
	}
	return p
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("still waiting until %s", what)
		}
	}
}

// worker waits for the child that has a role, and returns its process id.
func (p *process) worker(role string) (pid int) {
	eventually(p.t, "a worker starts", func() bool {
		lines, _ := filepath.Glob("/proc/[0-9]*/cmdline")
		for _, line := range lines {
			if args, _ := os.ReadFile(line); bytes.HasSuffix(args, []byte("\x00"+role+"\x00"+p.Dir+"\x00")) {
				pid, _ = strconv.Atoi(filepath.Base(filepath.Dir(line)))
			}
		}
		return pid != 0
	})
	return pid
}

// awaitBusy waits until a process has used more CPU than starting takes. A worker that dies idle is just replaced.
func awaitBusy(t *testing.T, pid int) {
	const userTime, halfSecond = 13, 50 // a field of proc_pid_stat(5), in clock ticks
	eventually(t, "the worker is busy", func() bool {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		must(t, err)
		ticks, err := strconv.Atoi(strings.Fields(string(stat))[userTime])
		must(t, err)
		return ticks >= halfSecond
	})
}

func (p *process) expect(code int, texts ...string) {
	p.t.Helper()
	_ = p.Wait() // the exit code is checked below
	output := p.output.String()
	if p.ProcessState.ExitCode() != code || goTrace.MatchString(output) {
		p.t.Errorf("%v, want exit code %d and no stack trace:\n%s", p.ProcessState, code, output)
	}
	for _, text := range texts {
		if !strings.Contains(output, text) {
			p.t.Errorf("no %q in:\n%s", text, output)
		}
	}
}

func TestNoWorkerOutlivesItsParent(t *testing.T) {
	for signal, code := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 143, syscall.SIGKILL: -1} {
		for _, command := range []string{"check", "explain-order"} {
			p := prepare(t, map[string]string{"a.js": stuck}, command, "a.js")
			must(t, p.Start())
			worker := p.worker("run")
			must(t, p.Process.Signal(signal))
			if p.expect(code); p.output.Len() > 0 {
				t.Errorf("%s printed after %v: %s", command, signal, &p.output)
			}
			eventually(t, "the worker ends", func() bool {
				args, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", worker)) // a zombie has none
				return len(args) == 0
			})
		}
	}
}

func TestAKilledWorker(t *testing.T) {
	const stopped = "the run was stopped: the worker process ended (signal: killed)"
	for command, want := range map[string]string{"check": "unconfirmed: " + stopped, "explain-order": "a.js: " + stopped} {
		p := prepare(t, map[string]string{"a.js": stuck}, command, "a.js")
		must(t, p.Start())
		worker := p.worker("run")
		awaitBusy(t, worker)
		if environment, err := os.ReadFile(fmt.Sprintf("/proc/%d/environ", worker)); string(environment) != "GODEBUG=gcstoptheworld=1\x00" || err != nil {
			t.Errorf("the worker's environment is %q (%v)", environment, err)
		}
		must(t, syscall.Kill(worker, syscall.SIGKILL))
		p.expect(1, want)
	}

	p := prepare(t, map[string]string{"a.js": race, "big.js": strings.Repeat("f(() => setImmediate(g));\n", 30_000)}, "check", "--no-confirm")
	must(t, p.Start())
	must(t, syscall.Kill(p.worker("analyze"), syscall.SIGKILL))
	if p.expect(1, "Checked 2 files: 1 warning."); strings.Contains(p.output.String(), "not checked") {
		t.Errorf("a file got the blame:\n%s", &p.output)
	}
}

func TestOutputThatCannotBeWritten(t *testing.T) {
	for _, command := range []string{"check", "explain-order"} {
		reader, writer, err := os.Pipe()
		must(t, err)
		reader.Close()
		defer writer.Close()
		p := prepare(t, map[string]string{"a.js": race}, command, "a.js")
		p.Stdout = writer
		must(t, p.Start())
		if p.expect(-1); p.output.Len() > 0 {
			t.Errorf("a closed pipe should end %s quietly: %s", command, &p.output)
		}

		full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
		must(t, err)
		defer full.Close()
		p = prepare(t, map[string]string{"a.js": race}, command, "a.js")
		p.Stdout = full
		must(t, p.Start())
		p.expect(2, "no space left")
	}
}

func TestUnreadableFiles(t *testing.T) {
	for args, want := range map[string][]string{
		"check --no-confirm":      {"a.js:1:1: warning", "locked.js:1:1: error: not checked: permission denied", "shut:1:1: error: not checked: permission denied"},
		"check pipe.js":           {"pipe.js:1:1: error: not checked: it is not a regular file"},
		"explain-order locked.js": {"permission denied"},
		"explain-order pipe.js":   {"not a regular file"},
	} {
		p := prepare(t, map[string]string{"a.js": race}, strings.Fields(args)...)
		must(t, os.WriteFile(filepath.Join(p.Dir, "locked.js"), []byte(race), 0))
		must(t, os.Mkdir(filepath.Join(p.Dir, "shut"), 0))
		must(t, syscall.Mkfifo(filepath.Join(p.Dir, "pipe.js"), 0o644))
		if os.Geteuid() == 0 { // root can read anything
			binary, err := os.ReadFile(p.Path)
			must(t, err)
			p.Path = filepath.Join(t.TempDir(), "looplint")
			must(t, os.WriteFile(p.Path, binary, 0o755))
			must(t, os.Chmod(filepath.Dir(p.Dir), 0o755))
			p.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		}
		must(t, p.Start())
		p.expect(1, want...)
	}
}

func TestOnATerminal(t *testing.T) {
	start := func(files map[string]string, environment ...string) (*process, *os.File) {
		p := prepare(t, files, "check")
		p.Stdout, p.Stderr, p.Env = nil, nil, append(environment, "TERM=xterm")
		screen, err := pty.Start(p.Cmd)
		must(t, err)
		t.Cleanup(func() { screen.Close() })
		return p, screen
	}
	for environment, colored := range map[string]bool{"NO_COLOR=": true, "NO_COLOR=1": false} {
		p, screen := start(map[string]string{"a.js": race}, environment)
		_, _ = io.Copy(&p.output, screen) // ends with an error when the terminal closes
		if p.expect(1, "warning"); strings.Contains(p.output.String(), "\x1b[0m") != colored {
			t.Errorf("with %s: %q", environment, &p.output)
		}
	}

	// A long run shows its progress, and Ctrl-C wipes that line.
	p, screen := start(map[string]string{"a.js": stuck})
	for !strings.Contains(p.output.String(), "Confirming 0 of 1") {
		_, err := io.CopyN(&p.output, screen, 1)
		must(t, err)
	}
	_, err := screen.Write([]byte{3})
	must(t, err)
	_, _ = io.Copy(&p.output, screen)
	p.expect(130, "\r\x1b[K")
}
