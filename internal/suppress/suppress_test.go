package suppress

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/looplint/looplint/internal/finding"
	"github.com/looplint/looplint/internal/fix"
)

var (
	testRules  = []string{"busy-wait", "io-race", "switched-off"}
	anyComment = regexp.MustCompile(`//[^\r\n]*|(?s:/\*.*?\*/)`)
	anyHazard  = regexp.MustCompile(`(spin|race)\d`)
)

// apply treats each spinN in the text as a busy-wait and each raceN as an io-race.
func apply(text string) (kept []string, unused []finding.Finding) {
	var comments []finding.Span
	var findings []finding.Finding
	for _, at := range anyComment.FindAllStringIndex(text, -1) {
		comments = append(comments, finding.Span{Start: at[0], End: at[1]})
	}
	for _, at := range anyHazard.FindAllStringIndex(text, -1) {
		rule := map[byte]string{'s': "busy-wait", 'r': "io-race"}[text[at[0]]]
		findings = append(findings, finding.Finding{Span: finding.Span{Start: at[0], End: at[1]}, Rule: rule})
	}
	findings, unused = Apply(text, comments, findings, testRules, func(rule string) bool { return rule != "switched-off" })
	for _, f := range findings {
		kept = append(kept, text[f.Start:f.End])
	}
	return kept, unused
}

func TestApply(t *testing.T) {
	for _, test := range []struct{ text, kept, complaint string }{
		{"spin1 // looplint-disable-line\nspin2", "spin2", ""},
		{"spin1 race1 /* looplint-disable-line io-race */", "spin1", ""},
		{"// looplint-disable-next-line busy-wait, io-race -- known\r\nspin1 race1\r\nspin2", "spin2", ""},
		{"// looplint-disable-next-line busy-wait\rspin1\rspin2", "spin2", ""},
		{"/**\n * looplint-disable-next-line busy-wait\n * -- why not\n */\nspin1", "", ""},
		{"//\u00a0looplint-disable-next-line\u00a0busy-wait — dashed\nspin1", "", ""},
		{"spin1\n// looplint-disable-file busy-wait\nspin2 race1", "race1", ""},
		{"spin1 /* looplint-disable */ spin2 race1 /* looplint-enable io-race */ spin3 race2", "spin1 race2", ""},
		{"// see looplint-disable-line\n// looplint-baseline.json lists spin1", "spin1", ""},
		{"// looplint-disable-next-line switched-off\n", "", ""},
		{"// looplint-disable-next-line busy-wait\n\nspin1", "spin1", "`busy-wait` is not reported on the next line"},
		{"spin1 // looplint-disable-line busy-wait,io-race", "", "`io-race` is not reported on this line"},
		{"spin1 // looplint-disable-line busywait", "spin1", `did you mean "busy-wait"?`},
		{"// looplint-disable-nextline\nspin1", "spin1", `did you mean "looplint-disable-next-line"?`},
		{"spin1\n/* looplint-disable */", "spin1", "no rule is reported after it"},
	} {
		kept, unused := apply(test.text)
		if !slices.Equal(kept, strings.Fields(test.kept)) {
			t.Errorf("%q keeps %q, want %q", test.text, kept, test.kept)
		}
		if test.complaint == "" && len(unused) > 0 || test.complaint != "" && (len(unused) != 1 || !strings.HasSuffix(unused[0].Message, test.complaint)) {
			t.Errorf("%q complains %v, want %q", test.text, unused, test.complaint)
		}
	}
}

func TestRemoval(t *testing.T) {
	for text, want := range map[string]string{
		"a\r\n  // looplint-disable-next-line\r\nb":            "a\r\nb",
		"a;  // looplint-disable-line io-race\nb":              "a;\nb",
		"  /* looplint-disable-line */ a":                      "  a",
		"return/* looplint-disable-line */a":                   "return a",
		"a /* looplint-disable\n*/ b":                          "a \n b",
		"spin1 // looplint-disable-line busy-wait, io-race":    "spin1 // looplint-disable-line busy-wait, io-race",
		"a // looplint-disable-line busy-wait, switched-off\n": "a // looplint-disable-line busy-wait, switched-off\n",
	} {
		_, unused := apply(text)
		if got, err := fix.Apply([]byte(text), fix.Compatible(unused, false)); string(got) != want {
			t.Errorf("%q becomes %q (%v), want %q", text, got, err, want)
		}
	}
}

func TestNextLine(t *testing.T) {
	text := "{\n\tspin1 race1\n}"
	for _, rule := range []string{"busy-wait", "io-race"} {
		at, insert := NextLine(text, strings.Index(text, "spin1"), rule, "a\nreason")
		text = text[:at] + insert + text[at:]
	}
	if want := "{\n\t// looplint-disable-next-line io-race, busy-wait -- a reason\n\tspin1 race1\n}"; text != want {
		t.Errorf("got %q, want %q", text, want)
	}
}

func FuzzApply(f *testing.F) {
	f.Add("spin1 /* looplint-disable io-race,\r\n busy-wait -- x */ race1 // looplint-disable-line\n/*looplint-enable*/")
	f.Add("/*/ looplint-disable-next-line\r*/\r\nspin2 // looplint-ignore é")
	f.Fuzz(func(t *testing.T, text string) {
		kept, unused := apply(text)
		if !strings.Contains(text, "looplint-disable") && !slices.Equal(kept, anyHazard.FindAllString(text, -1)) {
			t.Errorf("findings vanished without a directive: %q", kept)
		}
		for _, complaint := range unused {
			if complaint.Start < 0 || complaint.Start >= complaint.End || complaint.End > len(text) {
				t.Fatalf("%v lies outside the text", complaint.Span)
			}
			if complaint.Fix == nil {
				continue
			}
			edit := complaint.Fix.Edits[0]
			if removed := strings.TrimSpace(text[edit.Start:edit.End]); strings.TrimSpace(anyComment.FindString(removed)) != removed {
				t.Errorf("the fix removes more than a comment: %q", removed)
			}
		}
	})
}
