package confirm_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/looplint/looplint/internal/testenv"
)

// race makes any value that the program has in `loot` the result that a witness would show.
const race = `
let seen = 'nothing';
setTimeout(() => { seen = loot; }, 0);
setImmediate(() => console.log(seen));
`

// check runs the real binary on a project of one script, and returns its reports in every format.
func check(t *testing.T, root, script string) (verdict, output string) {
	t.Helper()
	write(t, filepath.Join(root, "package.json"), "{}")
	write(t, filepath.Join(root, "app.cjs"), script+race)
	for _, format := range []string{"json", "text", "sarif"} {
		cmd := exec.Command(testenv.Binary(t), "check", "--show-refuted", "--format", format)
		cmd.Dir, cmd.Env = root, append(os.Environ(), "TOKEN=hush-variable")
		out, _ := cmd.CombinedOutput()
		if output += string(out); format == "json" {
			var report struct{ Findings []struct{ Verdict string } }
			if err := json.Unmarshal(out, &report); err != nil || len(report.Findings) != 1 {
				t.Fatalf("want one finding, got %v\n%s", err, out)
			}
			verdict = report.Findings[0].Verdict
		}
	}
	return verdict, output
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func TestAWitnessShowsValues(t *testing.T) {
	if _, output := check(t, t.TempDir(), `const loot = 'hush' + '-source';`); !strings.Contains(output, "hush-source") {
		t.Errorf("the value is not shown, so the tests below prove nothing:\n%s", output)
	}
}

func TestNothingLeaks(t *testing.T) {
	outside := t.TempDir()
	root := filepath.Join(outside, "project")
	write(t, filepath.Join(outside, "secret.txt"), "hush-outside")
	write(t, filepath.Join(root, ".env"), "hush-data")
	write(t, filepath.Join(root, "keys.json"), `{"key": "hush-json"}`)
	if err := os.Symlink(filepath.Join(outside, "secret.txt"), filepath.Join(root, "link.txt")); err != nil {
		t.Skipf("no symbolic links: %v", err)
	}
	read := func(path string) string { return fmt.Sprintf("require('fs').readFileSync(%q, 'utf8')", path) }
	for name, expression := range map[string]string{
		"variable":      "process.env.TOKEN",
		"data file":     read(".env"),
		"required JSON": "require('./keys.json').key",
		"thrown data":   "(() => { throw new Error(" + read(".env") + "); })()",
		"command name":  "require('child_process').execFileSync(" + read(".env") + ")",
		"parent":        read("../secret.txt"),
		"absolute path": read(filepath.Join(outside, "secret.txt")),
		"symbolic link": read("link.txt"),
	} {
		t.Run(name, func(t *testing.T) {
			if _, output := check(t, root, "const loot = "+expression+";"); strings.Contains(output, "hush") {
				t.Errorf("a secret is in the output:\n%s", output)
			}
		})
	}
}

func TestNothingIsTouched(t *testing.T) {
	root := t.TempDir()
	write(t, filepath.Join(root, "keep.txt"), "kept")
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()

	verdict, output := check(t, root, fmt.Sprintf(`const fs = require('fs');
fs.writeFileSync('made.txt', 'x');
fs.unlinkSync('keep.txt');
require('child_process').execFileSync('touch', [%q]);
require('net').connect(%d, '127.0.0.1').on('error', () => {});
const loot = 'done';`, filepath.Join(root, "touched.txt"), listener.Addr().(*net.TCPAddr).Port))
	if verdict != "reproduced" {
		t.Fatalf("the script did not run to its end:\n%s", output)
	}
	for name, want := range map[string]bool{"keep.txt": true, "made.txt": false, "touched.txt": false} {
		if _, err := os.Stat(filepath.Join(root, name)); (err == nil) != want {
			t.Errorf("%s exists: %v, want %v", name, err == nil, want)
		}
	}
	// A connection would be in the backlog by now, as check has exited.
	if err := listener.SetDeadline(time.Now().Add(50 * time.Millisecond)); err != nil {
		t.Fatal(err)
	}
	if _, err := listener.Accept(); err == nil {
		t.Error("the script opened a real connection")
	}
}
