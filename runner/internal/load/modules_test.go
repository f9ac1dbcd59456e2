package load_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/looplint/looplint/internal/trace"
	"github.com/looplint/looplint/runner"
)

// explain runs the first file, given names and texts in turn. The orders of modules are tested with
// the recorded cases; these tests are for what a recording of stdout cannot show.
func explain(t *testing.T, namesAndTexts ...string) (*trace.Report, error) {
	t.Helper()
	files := fstest.MapFS{}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return runner.Explain(t.Context(), runner.Program{Files: files, Main: namesAndTexts[0]}, runner.Options{})
}

func TestStepsOfModulesHaveSites(t *testing.T) {
	report, err := explain(t,
		"a.mjs", "export {\n}; import './slow.mjs'\nconsole.log(3); export default import('./late.mjs')",
		"slow.mjs", "console.log(1)\n  await null\nconsole.log(2)",
		"late.mjs", "console.log(4)")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, s := range report.Orders[0].Steps {
		if len(s.Stdout) > 0 {
			got = append(got, fmt.Sprintf("%s %s:%d:%d", s.API, s.File, s.Line, s.Column))
		}
	}
	if want := []string{"module a.mjs:1:1", "await slow.mjs:2:3", "import a.mjs:2:4", "import a.mjs:3:32"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhatIsNotModelledStopsTheRunWhereItIsUsed(t *testing.T) {
	for use, name := range map[string]string{
		"createSocket('udp4')":                                        "dgram.createSocket",
		"new (class extends dgram.Socket {})":                         "dgram.Socket",
		"new Intl.NumberFormat('de')":                                 "Intl.NumberFormat",
		"new (process.getBuiltinModule('module'))()._compile('')":     "module._compile",
		"new Intl.Segmenter('x')":                                     "Intl.Segmenter",
		"new Intl.Segmenter().segment('a')":                           "Intl.Segmenter.segment",
		"process.getBuiltinModule('constants').RSA_NO_PADDING":        "constants.RSA_NO_PADDING",
		"new WritableStreamDefaultWriter()":                           "WritableStreamDefaultWriter",
		"process.getBuiltinModule('crypto').constants.SSL_OP_ALL | 1": "crypto.constants.SSL_OP_ALL",
		"process.report.getReport()":                                  "process.report.getReport",
		"[...process.getBuiltinModule('module').globalPaths]":         "module.globalPaths",
		"console.log({ a: dgram.Socket })":                            "dgram.Socket",
		"(1).toLocaleString('de')":                                    "toLocaleString",
		"/(a)/.test('a') && RegExp.$1":                                "RegExp.$1",
		"'a'.split(/[\\w--a]/v)":                                      "v flag",
		"'a'.replace(/[\\w--a]/v, '')":                                "v flag",
		"new RegExp(/[\\w--a]/v)":                                     "v flag",
		"/[\\w--a]/v.test('a')":                                       "v flag",
	} {
		_, err := explain(t, "a.mjs", "import dgram, { createSocket } from 'node:dgram';\n"+use)
		failure, ok := errors.AsType[*trace.Failure](err)
		if !ok || failure.Line != 2 || !strings.Contains(failure.Message, name) {
			t.Errorf("%s: got %#v, want a failure on line 2 that names %s", use, err, name)
		}
	}
}

func TestBuiltinsAreThoseOfTheVersion(t *testing.T) {
	files := fstest.MapFS{"a.js": {Data: []byte("console.log(!!Promise.withResolvers, !!Array.fromAsync, !!Promise.try, !!Map.prototype.getOrInsert)")}}
	for node, want := range map[int]string{
		20: "false false false false", 22: "true true false false", 24: "true true true false", 26: "true true true true",
	} {
		report, err := runner.Explain(t.Context(), runner.Program{Files: files, Main: "a.js"}, runner.Options{Node: node})
		if err != nil || !slices.Equal(report.Orders[0].Stdout, []string{want}) {
			t.Errorf("Node %d: got %+v, %v; want %s", node, report, err, want)
		}
	}
}

func TestSyntaxDecidesAnUndeclaredFormat(t *testing.T) {
	for text, want := range map[string]string{
		"import 'node:os'": "undefined", "import.meta": "undefined", "await 1": "undefined", "let require": "undefined",
		"var require": "object", "import('node:os')": "object", "{ const module = 1 }": "object",
	} {
		report, err := explain(t, "a.js", text+"; console.log(typeof this)")
		if err != nil || !slices.Equal(report.Orders[0].Stdout, []string{want}) {
			t.Errorf("%s: got %+v, %v; want this to be %s", text, report, err, want)
		}
	}
}

func TestBadImportsCrashTheProgramBeforeAnyModuleRuns(t *testing.T) {
	for statement, want := range map[string]string{
		"import { absent } from './b.mjs'": "does not provide an export named 'absent'",
		"import { absent } from './d.cjs'": "does not provide an export named 'absent'",
		"import 'absent'":                  "Cannot find package 'absent'",
		"import './c.json'":                `needs an import attribute of "type: json"`,
	} {
		report, err := explain(t, "a.mjs", "import './b.mjs';"+statement, "b.mjs", "console.log('ran')", "c.json", "1", "d.cjs", "exports.a = 1")
		if err != nil {
			t.Fatal(err)
		}
		if order := report.Orders[0]; *order.Exit != 1 || len(order.Stdout) > 0 || !strings.Contains(strings.Join(order.Stderr, "\n"), want) {
			t.Errorf("%s: exit %d with %q and %q", statement, *order.Exit, order.Stdout, order.Stderr)
		}
	}
}
