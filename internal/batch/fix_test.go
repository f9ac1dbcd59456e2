package batch

import (
	"os"
	"testing"

	"github.com/looplint/looplint/internal/check"
	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/report"
)

func TestMain(m *testing.M) {
	check.ServeIfWorker()
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// No rule should offer a fix that breaks code, so this test makes one up.
func TestAFixThatWouldNotParseIsNotWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	var result check.Result
	for name, text := range map[string]string{"good.js": "g", "bad.js": "("} {
		must(t, os.WriteFile(name, []byte("f();\n"), 0o644))
		span := finding.Span{File: name, End: 1}
		result.Findings = append(result.Findings, finding.Finding{Span: span, Fix: &finding.Fix{Safe: true, Edits: []finding.Edit{{Span: span, Text: text}}}})
	}
	place, err := NewWorkplace("", check.Options{})
	must(t, err)
	units, err := place.units(Request{Paths: []string{"."}, NoConfirm: true}, &Outcome{Report: report.New()})
	must(t, err)
	u := units[0]
	defer u.Close()
	result, err = u.fix(t.Context(), result)
	must(t, err)

	for name, want := range map[string]string{"good.js": "g();\n", "bad.js": "f();\n"} {
		if got, _ := os.ReadFile(name); string(got) != want {
			t.Errorf("%s is now %q, want %q", name, got, want)
		}
	}
	if len(u.unfixed) != 1 || u.unfixed[0].File != "bad.js" || len(result.Problems) > 0 || u.Report.Omitted.Fixed != 1 {
		t.Errorf("problems %v and %v, %d fixed", u.unfixed, result.Problems, u.Report.Omitted.Fixed)
	}
}
