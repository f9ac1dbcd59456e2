package load_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/aymanbagabas/go-udiff"

	"github.com/looplint/looplint/internal/testenv"
	"github.com/looplint/looplint/runner"
)

var programs = flag.Int("programs", 5, "how many random programs of each kind to compare with Node")

// prelude gives programs log(), which shows how many microtasks have passed since round() began one.
const prelude = `
let now = 0;
const count = async () => { for (now = 0; now < 70; now++) await null; };
const round = (body) => setImmediate(() => { count(); body().then(log, log); });
globalThis.log = (value) => console.log(now, String(value?.name ?? value));
process.on('unhandledRejection', () => {});
class Sub extends Promise {}
function* sync() { try { yield 1; yield Promise.resolve(2); } finally { log('sync'); } }
`

// grammar maps a <name> to its expansions. Past some depth only the first is taken, which must end.
var grammar = map[string][]string{
	"plain": {"1", "Promise.resolve(2)", "Promise.reject(3)", "Sub.resolve(4)", "({ then(r) { <log>; r(5); } })"},
	"promise": {
		"<plain>", "Promise.resolve(<promise>).then(<callback>)", "Promise.resolve(<promise>).catch(<callback>)",
		"Promise.resolve(<promise>).finally(<callback>)", "Promise.<combinator>([<promise>, <promise>])", "Sub.<combinator>([<promise>])",
		"new Promise((r) => r(<promise>))", "Promise.try(<callback>)", "(async () => { await <promise>; return <promise>; })()",
	},
	"callback":   {"() => { <log>; return <promise>; }", "async () => { <log>; return <promise>; }", "() => { throw 6; }"},
	"combinator": {"all", "race", "any", "allSettled"},
	"statement": {
		"<log>;", "await <plain>; <log>;", "log(yield <plain>);", "log(yield <plain>);", "log(yield* <source>);", "return <plain>;", "throw 7;",
		"log(await Array.fromAsync(<source>));", "<statement> <statement>", "try { <statement> } catch (e) { log(e); <statement> }",
		"try { <statement> } finally { <log>; <statement> }", "for await (const x of <source>) { <statement> }",
		"for await (const x of <source>) { <statement> break; }",
		"{ await using r = { [Symbol.asyncDispose]() { <log>; return <plain>; } }; <statement> }",
	},
	"source":    {"sync()", "[<plain>, 1]", "<generator>", "<generator>"},
	"generator": {"(async function* () { <statement> <statement> })()"},
	"request":   {"<await> it.<method>(<plain>).then((r) => log(r.value + ' ' + r.done), log);"},
	"method":    {"next", "next", "next", "return", "throw"},
	"await":     {"", "await"},
	"module":    {"<imports> <imports> <log>; <pause> <log>; <end>"},
	"imports":   {"", "import './<n>.mjs';", "import './<n>.mjs';", "import 'node:path';", "import './c.cjs';"},
	"pause":     {"", "", "await null;", "await null; await null;"},
	"end":       {"", "", "", "", "", "", "", "", "", "throw 8;"},
	"import":    {"import('./<n>.mjs').then(() => <log>, log); <pause>"},
	"n":         {"0", "1", "2", "3", "4", "5"},
}

var (
	placeholder = regexp.MustCompile(`<\w+>`)
	kinds       = map[string]string{
		"promises":   strings.Repeat("round(async () => void (await <promise>));\n", 12),
		"generators": strings.Repeat("round(async () => { const it = <generator>; <request> <request> <request> <request> });\n", 8),
		"modules":    strings.Repeat("round(async () => { <import> <import> });\n", 3),
	}
)

type writer struct {
	*rand.Rand
	logs int
}

func (w *writer) expand(template string, depth int) string {
	const deepest = 6
	return placeholder.ReplaceAllStringFunc(template, func(name string) string {
		if name == "<log>" {
			w.logs++
			return fmt.Sprintf("log('#%d')", w.logs)
		}
		choices := grammar[strings.Trim(name, "<>")]
		if depth >= deepest {
			choices = choices[:1]
		}
		return w.expand(choices[w.IntN(len(choices))], depth+1)
	})
}

func randomProgram(template string, seed uint64) fstest.MapFS {
	w := &writer{Rand: rand.New(rand.NewPCG(seed, 0))}
	files := fstest.MapFS{"main.cjs": {Data: []byte(prelude + w.expand(template, 0))}, "c.cjs": {Data: []byte("log('c');")}}
	for _, n := range grammar["n"] {
		files[n+".mjs"] = &fstest.MapFile{Data: []byte(w.expand("<module>", 0))}
	}
	return files
}

// TestMicrotasksAreCountedAsInNode compares random programs, tick for tick, with each Node from 24 on.
func TestMicrotasksAreCountedAsInNode(t *testing.T) {
	compared := false
	for _, node := range testenv.Nodes(t) {
		version, err := exec.CommandContext(t.Context(), node, "-p", "process.versions.node.split('.')[0]").Output()
		if err != nil {
			t.Fatal(err)
		}
		major, _ := strconv.Atoi(strings.TrimSpace(string(version)))
		if major != 24 && major != 26 {
			continue
		}
		compared = true
		for kind, template := range kinds {
			for seed := range uint64(*programs) {
				t.Run(fmt.Sprint(major, "/", kind, "/", seed), func(t *testing.T) { compare(t, randomProgram(template, seed), node, major) })
			}
		}
	}
	if !compared {
		testenv.Missing(t, "Node 24 or 26")
	}
}

func compare(t *testing.T, files fstest.MapFS, node string, major int) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	want, err := exec.CommandContext(t.Context(), node, filepath.Join(dir, "main.cjs")).Output()
	if err != nil {
		t.Fatal(err)
	}
	report, err := runner.Explain(t.Context(), runner.Program{Files: files, Main: "main.cjs"}, runner.Options{Node: major})
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(report.Orders[0].Stdout, "\n") + "\n"; got != string(want) {
		t.Errorf("%s\n%s", udiff.Unified("node", "looplint", string(want), got), files["main.cjs"].Data)
	}
}
