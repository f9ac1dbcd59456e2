package load

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/dop251/goja"

	"github.com/looplint/looplint/internal/trace"
	"github.com/looplint/looplint/runner/internal/host"
)

// run holds what a program did in a realm that has no event loop. Its global note() logs its
// argument, or without one the site of the call; awaits log their sites.
type run struct {
	log          []string
	work, opened int
	failure      *trace.Failure
	thrown       *goja.Exception
}

func (r *run) Await(site trace.Site)       { r.log = append(r.log, "await "+place(site)) }
func (r *run) Fail(failure *trace.Failure) { r.failure = failure }
func (r *run) Enter()                      { r.Work(false) }

func (r *run) Work(openEnded bool) {
	if r.work++; openEnded {
		r.opened++
	}
}

func place(site trace.Site) string { return fmt.Sprintf("%s:%d:%d", site.File, site.Line, site.Column) }

// start requires the first file, given names and texts in turn.
func start(t *testing.T, namesAndTexts ...string) *run {
	t.Helper()
	files := fstest.MapFS{}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	r, loader := &run{}, New(files, 24)
	realm := host.NewRealm(&host.Machine{Node: 24, Files: files}, map[string]host.Native{"load": loader.Native(r)})
	err := realm.VM.Set("note", func(call goja.FunctionCall) goja.Value {
		if len(call.Arguments) == 0 {
			r.log = append(r.log, place(loader.Site(realm.VM)))
		} else {
			r.log = append(r.log, call.Argument(0).String())
		}
		return call.This
	})
	if err != nil {
		t.Fatal(err)
	}
	r.thrown = realm.VM.Try(func() {
		load, _ := goja.AssertFunction(realm.Require("internal/modules/commonjs").ToObject(realm.VM).Get("load"))
		if _, err := load(goja.Undefined(), realm.VM.ToValue(root+namesAndTexts[0])); err != nil {
			panic(err)
		}
	})
	return r
}

func (r *run) expect(t *testing.T, want ...string) {
	t.Helper()
	if r.thrown != nil || !slices.Equal(r.log, want) {
		t.Errorf("logged %q and threw %v; want %q", r.log, r.thrown, want)
	}
}

func TestSitesAreThoseOfTheFileAsWritten(t *testing.T) {
	for name, c := range map[string]struct{ file, text, want string }{
		"first line":     {"a.js", "note()", "a.js:1:1"},
		"dotted name":    {"a.js", "const o = {note};\n  o.note()", "a.js:2:3"},
		"chain":          {"a.js", "const o = () => ({note});\no()\n  .note()", "a.js:3:4"},
		"UTF-16 columns": {"a.js", "'😀é'; note()", "a.js:1:8"},
		"odd line ends":  {"a.js", "\ufeff#!/bin/node\r\n/* \u2028 */\r  note()", "a.js:3:3"},
		"TypeScript":     {"a.ts", "interface A {\n}\nenum E { X }\nconst é: Array<A> = [], n: unknown = note()", "a.ts:4:38"},
		"JSX":            {"a.jsx", "const React = {createElement() {}};\n<a>\n  {note()}</a>", "a.jsx:3:4"},
	} {
		t.Run(name, func(t *testing.T) { start(t, c.file, c.text).expect(t, c.want) })
	}
}

func TestAwaitsReportTheirSites(t *testing.T) {
	start(t, "a.ts", `type T = 1
async function* g(): AsyncGenerator<T> {
  yield 1
}
(async () => {
  await null
  for await (const x of g()) break
})()`).expect(t, "await a.ts:6:3", "await a.ts:3:3", "await a.ts:7:3", "await a.ts:3:3", "await a.ts:7:3")
}

func TestSyntaxErrorsAreLocated(t *testing.T) {
	for _, c := range []struct{ file, text, where, message string }{
		{"b.js", "1\n'😀' + ;", "b.js:2:8", "Unexpected"},
		{"b.ts", "let a: number\nlet é: = 1", "b.ts:2:8", "Unexpected"},
		{"b.cjs", "\nexport const a = 1", "b.cjs:2:1", "need an ES module"},
		{"b.mjs", "\n\nwith (a) {}", "b.mjs:3:1", "with"},
		{"b.js", "\n  @sealed class A {}", "b.js:2:3", "syntax"},
	} {
		r := start(t, "a.js", "require('./"+c.file+"')", c.file, c.text)
		if r.failure == nil || place(r.failure.Site) != c.where || !strings.Contains(r.failure.Message, c.message) {
			t.Errorf("%q: got %#v; want %q at %s", c.text, r.failure, c.message, c.where)
		}
	}
}

func TestWorkIsCounted(t *testing.T) {
	r := start(t, "a.js", `
		const f = () => 1
		for (let i = 0; i < 3; i++) f()
		for (const x of [1, 2]);
		let n = 4; while (n--) continue`)
	if r.work != 3+3+2+4 || r.opened != 4 {
		t.Errorf("counted %d steps, %d of them open-ended", r.work, r.opened)
	}
}

func TestStackOverflowIsCatchable(t *testing.T) {
	r := start(t, "a.js", `
		const wide = (n) => (n ? [n - 1].forEach(wide) : plain())
		function plain() { plain() }
		for (const f of [plain, () => wide(100)]) {
			try { f() } catch (error) { note(error instanceof RangeError) }
		}
		(async function awaited() { await awaited() })().catch((error) => note(error.name))`)
	if r.log = slices.Compact(r.log); r.thrown != nil || r.log[0] != "true" || slices.Contains(r.log, "false") || r.log[len(r.log)-1] != "RangeError" {
		t.Errorf("logged %q and threw %v", r.log, r.thrown)
	}
}

func TestAwaitingCallersAreNotStackDepth(t *testing.T) {
	r := start(t, "a.js", `
		const down = async (n) => { await null; if (n) await down(n - 1) }
		down(15000).then(() => note('done'), note)`)
	if last := r.log[len(r.log)-1]; last != "done" {
		t.Errorf("ended with %s", last)
	}
}

func TestTypeScriptFollowsItsConfig(t *testing.T) {
	start(t,
		"a.cts", `import { Shape, tag } from '@/lib'
			@tag class A { constructor(@tag private shape: Shape) {} }`,
		"tsconfig.json", `{"compilerOptions": {"experimentalDecorators": true, "paths": {"@/*": ["./*"]}}}`,
		"package.json", `{"type": "commonjs"}`,
		"lib.ts", `export interface Shape {}
			export const tag = (...args: any[]) => void note(args.length)`,
	).expect(t, "3", "1")
}

func TestDecoratorsWithoutAConfig(t *testing.T) {
	start(t, "a.ts", `class A { method(@((...args: any[]) => note(args[2])) first: string) {} }`).expect(t, "0")
	start(t, "a.ts", `class A { @((_: unknown, context: any) => void note(context.name)) method() {} }`).expect(t, "method")
}

func TestNothingOutsideTheProjectLoads(t *testing.T) {
	const found = "note('found')\n//# sourceMappingURL=absent.map"
	for _, path := range []string{"/b.js", "../b.js", "/project/../b.js", "/projectb.js"} {
		r := start(t, "a.js", "\nrequire('"+path+"')", "b.js", found)
		if r.failure == nil || r.failure.Line != 2 || !strings.Contains(r.failure.Message, "outside the project") {
			t.Errorf("%s: logged %q and failed with %#v", path, r.log, r.failure)
		}
	}
	start(t, "a.js", "require('/project/b.js')", "b.js", found).expect(t, "found")
}
