package check

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/looplint/looplint/internal/testenv"
)

const (
	helper = "exports.load = () => require('fs').readFileSync('page');\n"
	server = "require('http').createServer(() => require('./helper').load());\n"
	race   = "setTimeout(() => console.log(1), 0);\nsetImmediate(() => console.log(2));\n"
)

func TestMain(m *testing.M) {
	ServeIfWorker()
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type fixture struct {
	*Session
	t *testing.T
}

func open(t *testing.T) fixture {
	session, err := Open(t.TempDir(), Options{})
	must(t, err)
	t.Cleanup(session.Close)
	return fixture{session, t}
}

func (f fixture) save(name, text string) {
	must(f.t, os.WriteFile(f.Path(name), []byte(text), 0o644))
	f.Changed(name)
}

func (f fixture) expect(want string, names ...string) {
	f.t.Helper()
	result, err := f.Check(f.t.Context(), names)
	must(f.t, err)
	var got []string
	for _, found := range result.Findings {
		got = append(got, fmt.Sprint(found.File, " ", found.Severity, " ", found.Rule))
	}
	for _, problem := range result.Problems {
		got = append(got, problem.File+" "+problem.Message)
	}
	if joined := strings.Join(got, "; "); !strings.HasPrefix(joined, want) || want == "" && joined != "" {
		f.t.Errorf("got %q, want %q", joined, want)
	}
}

func TestASessionFollowsEditsAndTheDisk(t *testing.T) {
	const blocking = "helper.js warning blocking-call"
	f := open(t)
	f.save("helper.js", helper)
	f.expect("", "helper.js")
	f.SetText("server.js", server)
	f.expect(blocking, "helper.js")
	f.Rest() // a new worker must hear of the unsaved text again
	f.expect(blocking, "helper.js")
	f.DropText("server.js")
	f.expect("", "helper.js")
	f.save("server.js", server)
	f.expect(blocking, "helper.js")
	f.save("looplint.json", `{"rules": {"blocking-call": "error"}}`)
	f.expect("helper.js error blocking-call", "helper.js")
	f.save(".gitignore", "server.js")
	f.expect("", "helper.js")
}

func TestAFileThatVanishesAfterTheWalk(t *testing.T) {
	f := open(t)
	f.save("a.js", race)
	f.save("b.js", race)
	listing, err := f.List(".")
	must(t, err)
	must(t, os.Remove(f.Path("b.js")))
	f.expect("a.js warning timeout-immediate-race; b.js not checked: ", listing.Sources...)
	if _, err := f.Explain(t.Context(), "b.js", Run{}); err == nil || !strings.Contains(err.Error(), "b.js") {
		t.Errorf("explaining it gives %v", err)
	}
}

func TestAFatalFileIsRefusedUntilItChanges(t *testing.T) {
	f := open(t)
	f.save("a.js", race)
	f.SetText("b.ts", "setTimeout(f); "+strings.Repeat("a?(b):c=>", 30)+"d")
	f.expect("a.js warning timeout-immediate-race; b.ts not checked: the time limit", "a.js", "b.ts")
	f.SetText("b.ts", race)
	f.expect("b.ts warning timeout-immediate-race", "b.ts")
}

// Work that grew with the square of a chain's length would run into the limit for one file.
func TestADeepCallChainIsWithinTheLimits(t *testing.T) {
	const depth = 20_000
	var text strings.Builder
	text.WriteString("require('http').createServer((req, res) => res.end(step0(req.url)));\n")
	for i := range depth {
		fmt.Fprintf(&text, "function step%d(name) { return step%d(name); }\n", i, i+1)
	}
	fmt.Fprintf(&text, "function step%d(name) { if (name) return require('fs').readFileSync(name); }\n", depth)
	f := open(t)
	f.save("a.js", text.String())
	f.expect("a.js warning blocking-call", "a.js")
}

func TestTheTypeScriptCompilerIsWithinTheLimits(t *testing.T) {
	compiler, err := os.ReadFile(filepath.Join(testenv.Root(), "node_modules", "typescript", "lib", "typescript.js"))
	if err != nil {
		testenv.Missing(t, "the typescript package, which npm ci installs")
	}
	f := open(t)
	f.save("typescript.js", string(compiler))
	if result, err := f.Check(t.Context(), []string{"typescript.js"}); err != nil || len(result.Problems) > 0 {
		t.Errorf("%v: %v", err, result.Problems)
	}
}
