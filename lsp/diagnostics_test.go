package lsp_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/looplint/looplint/internal/testenv"
)

func TestUnsavedTextGetsAFindingAndThenAVerdict(t *testing.T) {
	t.Parallel()
	for kind, text := range map[string]string{
		"LF": racing, "CRLF": strings.ReplaceAll(racing, "\n", "\r\n"), "byte order mark": "\ufeff" + racing, "U+2028": "/*\u2028*/" + racing,
	} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			const name = "é 😀+/boot.js"
			c := start(t, project(t, map[string]string{name: "// nothing on disk\n"}), nil)
			c.open(name, text)
			got := c.expect(name, racingRule)[0]
			equal(t, "the range", got.Range, find(text, racingCall))
			equal(t, "the severity", got.Severity, 2)
			equal(t, "the source", got.Source, "looplint")
			equal(t, "the first verdict", got.Data.Verdict, "")
			equal(t, "the related file", got.RelatedInformation[0].Location.URI, c.uri(name))
			equal(t, "the related line", got.RelatedInformation[0].Location.Range.Start.Line, 2)

			later := c.until(name, judged)[0]
			equal(t, "the verdict", later.Data.Verdict, "confirmed")
			equal(t, "the message", later.Message, got.Message+" [confirmed]")

			c.close(name)
			equal(t, "the count after closing", len(c.published(name).Diagnostics), 0)
		})
	}
}

func TestUTF8Positions(t *testing.T) {
	t.Parallel()
	c := launch(t, project(t, nil))
	offered := c.initialize(object{"capabilities": object{"general": object{"positionEncodings": []string{"utf-32", "utf-8", "utf-16"}}}})
	equal(t, "the encoding", offered["positionEncoding"], any("utf-8"))
	c.open("a.js", racing)
	equal(t, "the start", c.expect("a.js", racingRule)[0].Range.Start, position{1, len("/* 😀 */ ")})
	c.insert("a.js", position{1, len("/* 😀")}, "é😀")
	equal(t, "the start", c.expect("a.js", racingRule)[0].Range.Start, position{1, len("/* 😀é😀 */ ")})
}

func TestBurstOfEditsNeverShowsOlderResults(t *testing.T) {
	t.Parallel()
	const edits = 2000
	c := start(t, project(t, nil), nil)
	c.open("a.js", strings.ReplaceAll(racing, "\n", "\r\n"))
	c.expect("a.js", racingRule)
	for i := range edits {
		// The two changes are valid only in this order, and only after all those before.
		c.change("a.js",
			object{"range": span{position{i, 0}, position{i, 0}}, "text": "/*😀\r\n"},
			object{"range": span{position{i, 4}, position{i, 4}}, "text": "*/"})
	}
	for version := 1; version <= edits; {
		p := c.published("a.js")
		if p.Version < version || !are(racingRule)(p.Diagnostics) || p.Diagnostics[0].Range.Start != (position{p.Version, 9}) {
			t.Fatalf("after version %d came %+v", version, p)
		}
		version = p.Version
	}
}

func TestHalfTypedCodeKeepsItsFindings(t *testing.T) {
	t.Parallel()
	c := start(t, project(t, nil), nil)
	c.open("a.js", racing)
	c.until("a.js", judged)

	text := "\n" + racing
	c.change("a.js", object{"text": text})
	equal(t, "the verdict after an edit", c.expect("a.js", racingRule)[0].Data.Verdict, "confirmed")
	text = "if (😀\n\n" + text
	c.insert("a.js", position{}, "if (😀\n\n")
	kept := c.expect("a.js", racingRule)[0]
	equal(t, "the range", kept.Range, find(text, racingCall))
	equal(t, "the related line", kept.RelatedInformation[0].Location.Range.Start.Line, 5)

	paused := c.expect("a.js", racingRule, "")
	equal(t, "the syntax error's line", paused[1].Range.Start.Line, 0)

	c.replace("a.js", find(text, racingCall), "")
	c.expect("a.js", "")
	c.replace("a.js", find(text, "if (😀"), "")
	c.expect("a.js")
}

func TestEditsReachOtherOpenFiles(t *testing.T) {
	t.Parallel()
	c := start(t, project(t, map[string]string{"main.js": serving, "pages.js": pages}), object{"initializationOptions": object{"confirm": false}})
	c.open("pages.js", pages)
	handlerLine := func(got []diagnostic) int {
		for _, note := range got[0].RelatedInformation {
			if note.Location.URI == c.uri("main.js") {
				return note.Location.Range.Start.Line
			}
		}
		return -1
	}
	equal(t, "the handler's line on disk", handlerLine(c.expect("pages.js", "blocking-call")), 2)

	c.open("main.js", serving)
	c.expect("main.js")
	c.insert("main.js", position{}, "half(\n")
	equal(t, "the handler's line while half-typed", handlerLine(c.expect("pages.js", "blocking-call")), 3)

	c.change("main.js", object{"text": "require('./pages.js').page();\n"})
	c.expect("pages.js")
	c.close("main.js")
	c.expect("pages.js", "blocking-call")
}

func TestPulledDiagnostics(t *testing.T) {
	t.Parallel()
	c := launch(t, project(t, nil))
	offered := c.initialize(object{"capabilities": object{
		"textDocument": object{"diagnostic": object{}, "publishDiagnostics": object{}},
		"workspace":    object{"diagnostics": object{"refreshSupport": true}},
	}, "initializationOptions": object{"confirm": false}})
	if offered["diagnosticProvider"] == nil {
		t.Fatal("pulling is not offered")
	}
	c.open("a.js", racing)
	first := c.pull("a.js", "")
	equal(t, "the range", first.Items[0].Range, find(racing, racingCall))
	equal(t, "the second report", c.pull("a.js", first.ResultID).Kind, "unchanged")

	c.notify("workspace/didChangeConfiguration", object{"settings": object{"looplint": object{"confirm": true}}})
	c.awaitMethod("workspace/diagnostic/refresh")
	equal(t, "the verdict", c.pull("a.js", first.ResultID).Items[0].Data.Verdict, "confirmed")

	c.replace("a.js", find(racing, racingCall), "")
	equal(t, "the count after the edit", len(c.pull("a.js", "").Items), 0)
	equal(t, "the count for a closed file", len(c.pull("b.js", "").Items), 0)
	equal(t, "any push", slices.ContainsFunc(c.unread, func(m message) bool { return m.Method == "textDocument/publishDiagnostics" }), false)
}

func TestServerAgreesWithTheCommandLine(t *testing.T) {
	t.Parallel()
	root := project(t, map[string]string{
		"looplint.json":     `{"rules": {"timeout-immediate-race": "error"}, "ignore": ["built/**"]}`,
		"src/main.js":       serving,
		"src/pages.js":      pages,
		"src/boot.js":       strings.ReplaceAll(racing, "\n", "\r\n"),
		"src/broken.js":     "/* 😀 */ let = ;\n",
		"src/suppressed.js": strings.Replace(racing, "/* 😀", "// looplint-disable-next-line "+racingRule+" -- known\n/*", 1),
		"src/stale.js":      "// looplint-disable-next-line busy-wait -- gone\nconsole.log(1);\n",
		"built/boot.js":     racing,
	})
	for _, rule := range []string{"blocking-call", racingRule, "timer-overflow"} {
		must(t, os.CopyFS(filepath.Join(root, rule), os.DirFS(filepath.Join(testenv.Root(), "testdata", "hazards", rule))))
	}
	want := commandLineResults(t, root)
	if len(want) < 10 {
		t.Fatalf("the command line reports on too few files to compare: %v", want)
	}

	c := start(t, root, nil)
	var names []string
	must(t, filepath.WalkDir(root, func(path string, _ os.DirEntry, err error) error {
		if extension := filepath.Ext(path); strings.HasSuffix(extension, "js") || extension == ".ts" {
			names = append(names, filepath.ToSlash(path[len(root)+1:]))
		}
		return err
	}))
	for _, name := range names {
		text, err := os.ReadFile(filepath.Join(root, name))
		must(t, err)
		c.open(name, string(text))
	}
	for _, name := range names {
		var got []string
		for _, d := range c.until(name, func(got []diagnostic) bool {
			return !slices.ContainsFunc(got, func(d diagnostic) bool { return d.Data.Verdict == "" && d.Code != "" && d.Code != "unused-suppression" })
		}) {
			got = append(got, describe(d))
		}
		if diff := cmp.Diff(want[name], got); diff != "" {
			t.Errorf("%s (-command line +server):\n%s", name, diff)
		}
	}
}

func describe(d diagnostic) string {
	if d.Code == "" {
		return fmt.Sprint(d.Range.Start, d.Message)
	}
	if d.Code == "unused-suppression" {
		d.Data.Verdict = ""
	}
	return fmt.Sprint(d.Range, d.Severity, []string{d.Code, d.Data.Verdict, strings.TrimSuffix(d.Message, " ["+d.Data.Verdict+"]")})
}

// commandLineResults describes what `looplint check` reports, by file.
func commandLineResults(t *testing.T, root string) map[string][]string {
	check := exec.Command(testenv.Binary(t), "check", "--format", "json")
	check.Dir = root
	out, _ := check.Output()
	equal(t, "the exit code of check", check.ProcessState.ExitCode(), 1)
	type entry struct {
		Rule, Severity, Message, File, Verdict string
		Line, Column, EndLine, EndColumn       int
	}
	report := decode[struct{ Findings, Errors []entry }](t, out)
	results := map[string][]string{}
	for _, e := range slices.Concat(report.Findings, report.Errors) {
		d := diagnostic{Code: e.Rule, Message: e.Message, Severity: slices.Index([]string{"", "error", "warning", "info"}, e.Severity)}
		d.Range, d.Data.Verdict = span{position{e.Line - 1, e.Column - 1}, position{e.EndLine - 1, e.EndColumn - 1}}, e.Verdict
		results[e.File] = append(results[e.File], describe(d))
	}
	return results
}
