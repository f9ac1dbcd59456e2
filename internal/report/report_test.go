package report

import (
	"encoding/xml"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/looplint/looplint/internal/finding"
)

var update = flag.Bool("update", false, "rewrite the files in testdata")

// hostile is text that means something to a terminal or to one of the formats.
const hostile = "\x1b[2J\u009b\u202e\n::error::100%,<b>&]]>[x](1){0}"

func sample() *Report {
	const boot, odd = "src/boot.js", "src/é a,b:\x1b.js"
	files := fstest.MapFS{
		boot: {Data: []byte("let config;\r\n\t/* 😀 */ setTimeout(() => {\r\n  config = load();\r\n}, 0);\r\nsetImmediate(() => use(config));\r\n")},
		odd:  {Data: []byte(strings.Repeat("a, ", 100) + "read('\x1b[31m')" + strings.Repeat(", z", 100) + "\n")},
	}
	span := func(file, from, to string) finding.Span {
		text := string(files[file].Data)
		return finding.Span{File: file, Start: strings.Index(text, from), End: strings.Index(text, to) + len(to)}
	}
	write, read := span(boot, "config =", "load()"), span(boot, "config))", "use(config")
	locator := Locator{Files: files, InRepository: true, Display: func(name string) string { return strings.TrimPrefix(name, "src/") }}
	r := New()
	r.Files, r.Omitted = 3, Omitted{Suppressed: 2, Refuted: 1}
	r.Errors = []Note{locator.Problem(finding.Problem{Span: span(boot, "let", "let"), Message: "unexpected `let`", Syntax: true})}
	r.Findings = []Finding{
		locator.Finding(finding.Finding{
			Span: span(odd, "read", "')"), Rule: "blocking-call", Severity: finding.Info, Message: hostile,
			Chain: []finding.Note{{Span: span(boot, "load", "load()"), Message: "calls " + hostile}},
			Proof: finding.Proof{Verdict: finding.Reproduced, Assumptions: []string{hostile}, Witness: &finding.Witness{
				Summary: hostile, Main: boot, Runs: []finding.Run{{Moments: []finding.Moment{{Text: hostile}}, Result: hostile}},
			}},
		}),
		locator.Finding(finding.Finding{
			Span: span(boot, "setTimeout", "0)"), Rule: "race", Severity: finding.Warning, Message: "`config` may be read before it is set",
			Related: []finding.Note{{Span: read, Message: "it is read here"}},
			Why:     strings.Repeat("either can run first; ", 6) + "so it goes", Help: "order them",
			Fix: &finding.Fix{Title: "Declare it", Safe: true, Edits: []finding.Edit{{Span: span(boot, "let", "let"), Text: "var"}}},
			Proof: finding.Proof{Verdict: finding.Confirmed, Witness: &finding.Witness{Summary: "two schedules differ", Main: boot, Script: true, Runs: []finding.Run{
				{Schedule: "a", Moments: []finding.Moment{{Span: write, Text: "sets 日本"}, {Span: read, Text: "reads 日本"}}, Result: "fine"},
				{Schedule: "b;c", Moments: []finding.Moment{{Span: read, Text: "reads undefined"}}},
			}}},
		}),
	}
	return r
}

func render(t *testing.T, r *Report, format string, width int) string {
	t.Helper()
	options := Options{Version: "1.2.3", Width: width, Rules: []Rule{
		{ID: "race", Summary: "A race.", Page: "# race", Severity: finding.Warning},
		{ID: "blocking-call", Summary: "A block.", Page: "# blocking-call", Severity: finding.Warning},
	}}
	var out strings.Builder
	if err := r.Write(&out, format, options); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestFormats(t *testing.T) {
	for _, format := range Formats {
		got, golden := render(t, sample(), format, 100), filepath.Join("testdata", format+".golden")
		if strings.ContainsAny(got, "\x1b\u009b\u202e\r") || strings.Contains(got, "\n::error::") {
			t.Errorf("%s lets users' text act", format)
		}
		if *update {
			if err := os.WriteFile(golden, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		want, err := os.ReadFile(golden)
		if diff := cmp.Diff(string(want), got); diff != "" {
			t.Errorf("%s: %v\n%s", format, err, diff)
		}
	}
}

func TestRunsStackInANarrowTerminal(t *testing.T) {
	if got := render(t, sample(), "text", 40); !strings.Contains(got, "      => fine\n    run 2\n") {
		t.Error(got)
	}
}

func TestJUnitKeepsMarkupAsText(t *testing.T) {
	var parsed struct {
		Failures []string `xml:"testsuite>testcase>failure"`
	}
	err := xml.Unmarshal([]byte(render(t, sample(), "junit", 0)), &parsed)
	if err != nil || len(parsed.Failures) != 2 || !strings.Contains(parsed.Failures[1], "<b>&]]>") {
		t.Errorf("%v: %q", err, parsed.Failures)
	}
}

func TestSARIFMatchesItsSchema(t *testing.T) {
	schema := sarifSchemaFromOASIS(t)
	validate := func(log string) error {
		document, err := jsonschema.UnmarshalJSON(strings.NewReader(log))
		if err != nil {
			t.Fatal(err)
		}
		return schema.Validate(document)
	}
	log := render(t, sample(), "sarif", 0)
	for _, valid := range []string{log, render(t, New(), "sarif", 0)} {
		if err := validate(valid); err != nil {
			t.Error(err)
		}
	}
	if validate(strings.Replace(log, `"threadFlows"`, `"flows"`, 1)) == nil {
		t.Error("the schema accepts a broken log")
	}
	parsed, err := sarif.FromString(log)
	if err != nil || len(parsed.Runs[0].Results[1].CodeFlows[0].ThreadFlows[0].Locations) != 2 {
		t.Errorf("another reader does not find the call chain: %v", err)
	}
}

// sarifSchemaFromOASIS reads the copy that go-sarif keeps in a constant. That library's own
// Validate would check its re-encoding of a log, and not our bytes.
func sarifSchemaFromOASIS(t *testing.T) *jsonschema.Schema {
	dir, err := exec.Command("go", "list", "-f", "{{.Dir}}", "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif").Output()
	if err != nil {
		t.Fatal(err)
	}
	code, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "schema.go"))
	if err != nil {
		t.Fatal(err)
	}
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(strings.Split(string(code), "`")[1]))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource(sarifSchema, document); err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile(sarifSchema)
}
