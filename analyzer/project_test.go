package analyzer_test

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/looplint/looplint/analyzer"
	"github.com/looplint/looplint/internal/finding"
)

var server = project{
	"main.js": "const { load } = require('./load');\nrequire('http').createServer((req, res) => res.end(load()));\n",
	"load.js": "const fs = require('fs');\nexports.load = function (name) { return fs.readFileSync(name); }; // looplint-x\n",
}

func rulesOf(result analyzer.Result) string {
	var ids []string
	for _, found := range result.Findings {
		ids = append(ids, found.Rule)
	}
	return strings.Join(ids, " ")
}

func TestForget(t *testing.T) {
	files := server.fs()
	p := analyzer.New(files)
	request := analyzer.Request{Files: server.sources(), Report: []string{"load.js"}}
	expect := func(when, want string) {
		t.Helper()
		if got := rulesOf(p.Check(t.Context(), request)); got != want {
			t.Errorf("%s: got %q, want %q", when, got, want)
		}
	}
	expect("at first", "blocking-call")
	files["main.js"].Data = []byte("require('./load').load();")
	expect("before Forget", "blocking-call")
	p.Forget("main.js")
	expect("with the handler gone", "")
	files["main.js"].Data = []byte("setInterval(() => 1);")
	p.Forget("main.js")
	expect("with the import gone", "")
	files["main.js"].Data = []byte("setInterval(require('./load').load);")
	p.Forget("main.js")
	expect("with the import back", "blocking-call")
	files["main.js"].Data = []byte("setInterval(require('./load').load")
	p.Forget("main.js")
	expect("with the caller half typed", "")
	files["timer.js"] = &fstest.MapFile{Data: []byte("setInterval(require('./load').load, 9);")}
	request.Files = append(request.Files, "timer.js")
	expect("with a new file", "blocking-call")
	request.Files = server.sources()
	expect("with that file left out", "")

	files["load.js"].Data = []byte("let a; process.nextTick(() => a = 1); queueMicrotask(() => use(a));")
	p.Forget("load.js")
	expect("as CommonJS", "")
	files["package.json"] = &fstest.MapFile{Data: []byte(`{"type": "module"}`)}
	p.Forget("package.json")
	expect("as an ES module", "tick-promise-order")
}

func TestProblemsLeaveTheRestChecked(t *testing.T) {
	files := server.fs()
	files["broken.js"] = &fstest.MapFile{Data: []byte("let = = 1")}
	names := append(server.sources(), "broken.js", "gone.js")
	result := analyzer.New(files).Check(t.Context(), analyzer.Request{Files: names, Report: names})
	if len(result.Problems) != 2 || !result.Problems[0].Syntax || result.Problems[1].Syntax || result.Problems[1].File != "gone.js" {
		t.Errorf("problems: %+v", result.Problems)
	}
	if comments := result.Comments["load.js"]; rulesOf(result) != "blocking-call" || len(comments) != 1 || comments[0].Text != "// looplint-x" {
		t.Errorf("result: %+v", result)
	}
}

func TestCancelledCheckIsMadeGood(t *testing.T) {
	p := analyzer.New(server.fs())
	ctx, cancel := context.WithCancel(t.Context())
	request := analyzer.Request{Files: server.sources(), Report: server.sources(), Watch: func(string) func() { return cancel }}
	if got := rulesOf(p.Check(ctx, request)); got != "" {
		t.Errorf("the cancelled check gave %q", got)
	}
	if got := rulesOf(p.Check(t.Context(), request)); got != "blocking-call" {
		t.Errorf("the next check gave %q", got)
	}
}

func TestSettings(t *testing.T) {
	const stat = "require('fs').statSync('a')"
	everywhere := map[string]map[string]any{"blocking-call": {"everywhere": true}}
	for _, test := range []struct {
		text     string
		settings analyzer.Settings
	}{
		{"setTimeout(() => " + stat + ", 5)", analyzer.Settings{Options: everywhere}},
		{"(async () => { await require('timers/promises').setTimeout(1); " + stat + " })()", analyzer.Settings{Options: everywhere}},
		{"setInterval(() => require('bcrypt').hashSync('a'), 5)", analyzer.Settings{Blocking: []string{"bcrypt.hashSync"}}},
		{"require('queue').connect().consume('a', () => " + stat + ")", analyzer.Settings{Handlers: []string{"queue.connect().consume"}}},
		{"exports.run = (channel) => channel.consume(() => " + stat + ")", analyzer.Settings{Handlers: []string{"*.consume"}}},
	} {
		check := func(settings analyzer.Settings) string {
			return rulesOf(analyzer.New(project{"a.js": test.text}.fs()).Check(t.Context(), analyzer.Request{
				Files: []string{"a.js"}, Report: []string{"a.js"}, Settings: func(string) analyzer.Settings { return settings },
			}))
		}
		with := check(test.settings)
		test.settings.Off = map[string]bool{"blocking-call": true}
		if without, off := check(analyzer.Settings{}), check(test.settings); with != "blocking-call" || without != "" || off != "" {
			t.Errorf("%s: %q with the setting, %q without, %q with the rule off", test.text, with, without, off)
		}
	}
}

func TestChainNamesGettersAndStaticCode(t *testing.T) {
	const text = "const files = { get page() { return require('fs').readFileSync('x'); } };\n" +
		"require('http').createServer(() => { class View { static page = files.page; } });"
	files := project{"main.js": text}
	var chain []string
	for _, note := range files.check(t)[0].Chain[1:] {
		chain = append(chain, files.text(note.Span)+": "+note.Message)
	}
	want := []string{
		"class View { static page = files.page; }: the class is defined here, which runs its static code",
		"files.page: the getter `page` is read here",
	}
	if diff := cmp.Diff(want, chain); diff != "" {
		t.Error(diff)
	}
}

func TestChainAndWays(t *testing.T) {
	found := server.check(t)[0]
	var chain []string
	for _, note := range found.Chain {
		chain = append(chain, server.text(note.Span)+": "+note.Message)
	}
	want := []string{"require('http').createServer: a request handler is registered here", "load: `load` is called here"}
	if diff := cmp.Diff(want, chain); diff != "" {
		t.Error(diff)
	}
	probe := finding.Probe{
		Marks:   []finding.Mark{{Span: found.Span, Role: finding.Site}},
		Mains:   []string{"main.js"},
		Entries: []finding.Entry{{File: "load.js", Export: []string{"load"}, Params: []string{"name"}, Reads: [][]string{nil}}},
	}
	if diff := cmp.Diff(probe, found.Probe); diff != "" {
		t.Error(diff)
	}
}

func TestSchedulers(t *testing.T) {
	files := project{"a.mjs": `import { stat } from 'node:fs';
process.nextTick(f);
stat('a', () => setImmediate(f));
await null;
setTimeout(f);
fetch('b').then(f);`}
	p := analyzer.New(files.fs())
	p.Check(t.Context(), analyzer.Request{Files: files.sources()})
	want := []string{
		`^process.nextTick nextTick current \[start-up\] .*after the promise callbacks`,
		`^stat I/O poll `,
		`^setImmediate immediate check \[I/O callback\] .*before any timer set here`,
		`^await microtask current .*nothing that it waits for reaches the event loop`,
		`^setTimeout timer timers .*before or after an immediate`,
		`^fetch I/O poll `,
		"^then microtask current .*Waits for `fetch`",
	}
	got := p.Schedulers("a.mjs")
	if len(got) != len(want) {
		t.Fatalf("got %+v", got)
	}
	for i, s := range got {
		if line := fmt.Sprintln(files.text(s.Span), s.Queue, s.Phase, s.Contexts, s.Order); !regexp.MustCompile(want[i]).MatchString(line) {
			t.Errorf("got %q, want %q", line, want[i])
		}
	}
}

// TestResultsAreIndependent checks all the cases as one project. A file's findings must not depend on
// the number of threads, or on which other files are reported.
func TestResultsAreIndependent(t *testing.T) {
	whole := project{}
	for name, files := range cases(t) {
		for file, text := range files {
			whole[name+"/"+file] = text
		}
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	together := whole.check(t)
	runtime.GOMAXPROCS(1)
	p, names := analyzer.New(whole.fs()), whole.sources()
	var apart []finding.Finding
	for _, name := range names {
		apart = append(apart, p.Check(t.Context(), analyzer.Request{Files: names, Report: []string{name}}).Findings...)
	}
	if diff := cmp.Diff(together, apart); diff != "" || len(together) == 0 {
		t.Errorf("of %d findings:\n%s", len(together), diff)
	}
}

// FuzzCheck looks for code that makes a rule panic, or never end.
func FuzzCheck(f *testing.F) {
	all := cases(f)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if text, single := all[name]["app.cjs"]; single {
			f.Add(text)
		}
	}
	f.Add("const a = b, b = a, c = {...c, d: c.d}; class E extends E {} a.on(c.d, () => new E().e(a)); function f() { return f().g } setTimeout(f(), a + b)")
	f.Fuzz(func(t *testing.T, text string) {
		names := []string{"a.js"}
		p := analyzer.New(project{"a.js": text}.fs())
		for _, problem := range p.Check(t.Context(), analyzer.Request{Files: names, Report: names}).Problems {
			if strings.HasPrefix(problem.Message, "internal error") {
				t.Error(problem.Message)
			}
		}
		p.Schedulers("a.js")
	})
}
