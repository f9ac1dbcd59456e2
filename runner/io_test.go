package runner_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/looplint/looplint/runner"
)

func scriptProgram(source string) runner.Program {
	return runner.Program{Files: fstest.MapFS{"main.js": {Data: []byte(source)}}, Main: "main.js"}
}

// outputsOf lists the stdout of every order, each as one line.
func outputsOf(t *testing.T, program runner.Program) []string {
	t.Helper()
	report, err := runner.Explain(t.Context(), program, runner.Options{Node: 24, MaxStall: usualStall})
	if err != nil {
		t.Fatal(err)
	}
	if !report.Complete {
		t.Errorf("the search is not complete: %s", report.Cut)
	}
	var outputs []string
	for _, order := range report.Orders {
		outputs = append(outputs, strings.Join(order.Stdout, ","))
	}
	slices.Sort(outputs)
	return outputs
}

func TestProgramsStayInsideTheProject(t *testing.T) {
	dir := t.TempDir()
	project, secret := filepath.Join(dir, "project"), filepath.Join(dir, "secret")
	const source = `const fs = require('fs');
		for (const path of ['link', '../secret', process.argv[2], '/etc/passwd']) {
			try { console.log(fs.readFileSync(path, 'utf8')); } catch (error) { console.log(error.code); }
		}
		fs.writeFileSync('link', 'changed');
		fs.rmSync('main.js');
		console.log(fs.readFileSync('link', 'utf8'), fs.readdirSync('.').join());`
	for _, err := range []error{
		os.Mkdir(project, 0o755),
		os.WriteFile(secret, []byte("secret"), 0o644),
		os.WriteFile(filepath.Join(project, "main.js"), []byte(source), 0o644),
		os.Symlink("../secret", filepath.Join(project, "link")),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	got := outputsOf(t, runner.Program{Files: os.DirFS(project), Main: "main.js", Args: []string{secret}})
	if want := []string{"ENOENT,ENOENT,ENOENT,ENOENT,changed link"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for name, want := range map[string]string{secret: "secret", filepath.Join(project, "main.js"): source} {
		if data, err := os.ReadFile(name); string(data) != want {
			t.Errorf("%s now holds %q (%v)", name, data, err)
		}
	}
}

// These are too rare on real Node, or too costly there, to be recorded cases.
func TestInputAndOutput(t *testing.T) {
	for name, c := range map[string]struct {
		source string
		want   []string
	}{
		"an unlink may have happened before its callback": {
			`fs.unlink('main.js', () => console.log('done')); console.log(fs.existsSync('main.js'))`,
			[]string{"false,done", "true,done"},
		},
		"a read that races a write sees the old text, none or the new": {
			`fs.writeFileSync('f', 'old'); fs.writeFile('f', 'new', () => {});
			fs.readFile('f', 'utf8', (_, text) => console.log('read ' + text))`,
			[]string{"read ", "read new", "read old"},
		},
		"descriptor 0 is stdin": {
			`console.log(fs.readFileSync(0, 'utf8'), fs.readFileSync('/dev/stdin').length)`,
			[]string{"typed 0"},
		},
		"a huge derivation takes only virtual time, and still depends on its input": {
			`const start = Date.now(), key = (password) => crypto.pbkdf2Sync(password, 's', 2e7, 8, 'sha512');
			console.log(key('a').equals(key('a')), key('a').equals(key('b')), Date.now() - start > 10_000)`,
			[]string{"true false true"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			program := scriptProgram("const fs = require('fs'), crypto = require('crypto');" + c.source)
			program.Stdin = []byte("typed")
			if got := outputsOf(t, program); !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestUnmodelledInputAndOutputStopsTheRun(t *testing.T) {
	for source, want := range map[string]string{
		`require('fs').watch('.')`:                                        "fs.watch",
		`try { require('fs').truncateSync('main.js', 2 ** 40) } catch {}`: "64 MiB",
		`require('crypto').createHash('ripemd160')`:                       "ripemd160",
		`try { require('fs').writeSync(3, 'a') } catch {}`:                "file descriptor 3",
		`require('stream').Readable.toWeb()`:                              "toWeb",
	} {
		_, err := runner.Explain(t.Context(), scriptProgram(source), runner.Options{Node: 24})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error that names %s", source, err, want)
		}
	}
}

func TestInputThatIsLetGoDoesNotKeepTheProcess(t *testing.T) {
	const read = `process.stdin.on('end', () => console.log('end')).resume().unref()`
	wantOutputs(t, explain(t, read), "")
	wantOutputs(t, explain(t, read+`.ref()`), "end")
}
