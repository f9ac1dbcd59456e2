package baseline

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAKeyIgnoresSpacingAndLaterLines(t *testing.T) {
	key := NewKey("a.js", "r", "f( () => {\r\n old() })")
	if key != NewKey("a.js", "r", "f(()=>{\n new() })") || key == NewKey("a.js", "r", "g(() => {") {
		t.Errorf("%+v", key)
	}
}

func TestWriteThenParse(t *testing.T) {
	path := filepath.Join(t.TempDir(), Name)
	want := Baseline{NewKey("b.js", "r", "x"): 2, NewKey("a.js", "r", "'\xe9'"+strings.Repeat("é", 200)): 1}
	if err := want.Write(path); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(path)
	if got, err := Parse(data); !maps.Equal(got, want) {
		t.Errorf("got %v (%v), want %v", got, err, want)
	}
}

func TestParseSaysWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"{\n<<<<<<< HEAD\n":                "line 2: invalid character '<'",
		`{"name": "package"}`:              "it is not a looplint baseline",
		`{"version": 2, "findings": []}`:   "it has version 2",
		`{"version": 1, "findings": [{}]}`: "an entry lacks",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
