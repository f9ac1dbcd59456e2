package lsp_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// stillWorks checks that another file gets its finding and its verdict.
func (c *client) stillWorks() {
	c.t.Helper()
	c.open("other.js", racing)
	equal(c.t, "the other file's verdict", c.until("other.js", judged)[0].Data.Verdict, "confirmed")
}

func noStackTrace(t *testing.T, text string) {
	t.Helper()
	if strings.Contains(text, "goroutine ") || strings.Contains(text, ".go:") {
		t.Errorf("the answer holds a Go stack trace:\n%s", text)
	}
}

func TestTextThatIsFatalToTheParser(t *testing.T) {
	t.Parallel()
	const scheduling = "setTimeout(() => {}, 0);\n" // so that the file cannot be passed over unparsed
	for name, text := range map[string]string{
		"nested.js":  scheduling + strings.Repeat("[", 200_000),
		"chain.js":   scheduling + "a" + strings.Repeat(".b()", 100_000),
		"ternary.ts": scheduling + strings.Repeat("a?(b):c=>", 20) + "d",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := start(t, project(t, nil), nil)
			c.open(name, text)
			noStackTrace(t, c.expect(name, "")[0].Message)
			c.stillWorks()
			c.change(name, object{"text": racing})
			c.expect(name, racingRule)
		})
	}
}

func TestProgramsThatAreFatalToTheEngine(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ code, answer string }{
		"cyclic flat":             {"const a = []; a.push(a); a.flat(Infinity);", "stack"},
		"huge string":             {"'x'.repeat(2 ** 32);", "memory|string length"},
		"huge array":              {"Array(1e9).fill(0);", "memory|time limit"},
		"catastrophic regex":      {endless, "time"},
		"self-resolving thenable": {"const a = { then(resolve) { resolve(a); } }; Promise.resolve(a);", "starved"},
		"endless loop":            {"for (;;);", "blocked"},
		"endless output":          {"for (;;) console.log('x'.repeat(1000));", "output"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if raced && test.answer == "blocked" {
				t.Skip("under the race detector, spending the engine's budget of work takes minutes")
			}
			c := start(t, project(t, nil), nil)
			c.open("a.js", test.code)
			response := c.response(c.explain("a.js", "json"))
			answer := string(response.Result)
			if response.Error != nil {
				answer = response.Error.Message
			}
			if !regexp.MustCompile(test.answer).MatchString(answer) {
				t.Errorf("the answer does not match %q: %.500s", test.answer, answer)
			}
			noStackTrace(t, answer)
			c.stillWorks()
		})
	}
}

func TestFilesThatCannotBeRead(t *testing.T) {
	t.Parallel()
	root := project(t, map[string]string{"main.js": serving, "pages.js": pages, "locked.js": racing})
	must(t, os.Chmod(filepath.Join(root, "locked.js"), 0))
	c := start(t, root, static)
	c.open("pages.js", pages)
	c.expect("pages.js", "blocking-call")
	must(t, os.Remove(filepath.Join(root, "main.js"))) // and the editor says nothing
	c.insert("pages.js", position{}, "require('./locked.js');\n")
	c.expect("pages.js", "blocking-call")
	c.touched("main.js", changed) // or says the wrong thing
	c.until("pages.js", are())
	c.open("locked.js", racing)
	c.expect("locked.js", racingRule)
}
