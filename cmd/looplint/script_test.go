package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/unicode"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"looplint": main})
}

// TestScripts runs testdata/*.txtar.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", env.WorkDir+"/..") // so that no project above the script's is found
			return nil
		},
		// [missing:PROGRAM] guards a skip. Where no test may skip, it is false and the script fails.
		Condition: func(condition string) (bool, error) {
			_, err := exec.LookPath(strings.TrimPrefix(condition, "missing:"))
			return err != nil && os.Getenv("LOOPLINT_TEST_ALL") != "1", nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "resave": resave, "repeat": repeat, "replay": runPrinted, "mode": mode,
		},
	})
}

var goTrace = regexp.MustCompile(`goroutine \d+|panic:|runtime\.`)

// exits CODE ARG... runs looplint, and checks its exit code and that it shows no Go stack trace.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec("looplint", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
	if goTrace.MatchString(ts.ReadFile("stdout") + ts.ReadFile("stderr")) {
		ts.Fatalf("a Go stack trace reached the user")
	}
}

// runPrinted is "replay ARG...". It runs the replay command that the last command printed, with more arguments.
func runPrinted(ts *testscript.TestScript, _ bool, args []string) {
	command := regexp.MustCompile(`replay: (looplint .*)`).FindStringSubmatch(ts.ReadFile("stdout"))
	if command == nil {
		ts.Fatalf("no replay command was printed")
	}
	ts.Check(ts.Exec("sh", "-c", command[1]+" "+strings.Join(args, " ")))
}

// resave FILE FORM... writes a file again as other editors would.
func resave(ts *testscript.TestScript, _ bool, args []string) {
	data := []byte(ts.ReadFile(args[0]))
	for _, form := range args[1:] {
		var err error
		switch form {
		case "crlf":
			data = bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
		case "cr":
			data = bytes.ReplaceAll(data, []byte("\n"), []byte("\r"))
		case "bom":
			data = append([]byte("\uFEFF"), data...)
		case "latin1":
			data = bytes.ReplaceAll(data, []byte("é"), []byte{0xE9})
		case "utf16le":
			data, err = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(data)
		case "utf16be":
			data, err = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(data)
		default:
			ts.Fatalf("unknown form %s", form)
		}
		ts.Check(err)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), data, 0o644))
}

// repeat FILE COUNT TEXT [COUNT TEXT]... writes a file too large to keep in a script.
func repeat(ts *testscript.TestScript, _ bool, args []string) {
	var text strings.Builder
	for i := 1; i+1 < len(args); i += 2 {
		count, err := strconv.Atoi(args[i])
		ts.Check(err)
		text.WriteString(strings.Repeat(strings.ReplaceAll(args[i+1], `\n`, "\n"), count))
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text.String()), 0o644))
}

// mode FILE OCTAL checks a file's permissions.
func mode(ts *testscript.TestScript, _ bool, args []string) {
	info, err := os.Stat(ts.MkAbs(args[0]))
	ts.Check(err)
	if got := strconv.FormatInt(int64(info.Mode().Perm()), 8); got != args[1] {
		ts.Fatalf("mode %s, want %s", got, args[1])
	}
}
