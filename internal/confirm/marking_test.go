package confirm

import (
	"strings"
	"testing"

	"github.com/looplint/looplint/internal/finding"
)

func markOf(text, part string, role finding.Role, state string) finding.Mark {
	start := strings.Index(text, part)
	return finding.Mark{Span: finding.Span{File: "a.js", Start: start, End: start + len(part)}, Role: role, State: state}
}

func TestMarksNestAndMapBack(t *testing.T) {
	const text = "const é = () => n += 1; after();\nnext();"
	file := markFile("a.js", text, []finding.Mark{
		markOf(text, "n += 1", finding.Write, "n"),
		markOf(text, "n += 1", finding.Frame, ""),
	})
	const want = "const é = () => (__looplint.enter(1, null),  __looplint.leave(__looplint.reach(0, () => (n)), (n += 1))); after();\nnext();"
	if file.text != want {
		t.Fatalf("got  %s\nwant %s", file.text, want)
	}
	for _, part := range []string{"const", "n += 1", "after", "next"} {
		at := file.lines.Position(strings.Index(file.text, part))
		if got := file.originalOffset(at); got != strings.Index(text, part) {
			t.Errorf("%s maps back to %d, want %d", part, got, strings.Index(text, part))
		}
	}
}

func TestATestNestsWithMarks(t *testing.T) {
	const text = "if (typeof read() === 'string') go();"
	span := func(part string) finding.Span { return markOf(text, part, "", "").Span }
	file := markFile("a.js", text, []finding.Mark{markOf(text, "read()", finding.Site, "")},
		finding.Test{Span: span("typeof read() === 'string'"), Subject: span("read()")})
	const want = "if ( __looplint.decide(0, (typeof  __looplint.leave(__looplint.reach(0, null), ( __looplint.weigh((read())))) === 'string'))) go();"
	if file.text != want {
		t.Fatalf("got  %s\nwant %s", file.text, want)
	}
	if got := file.originalOffset(file.lines.Position(strings.Index(file.text, "go"))); got != strings.Index(text, "go") {
		t.Errorf("what follows maps back to %d", got)
	}
}

func TestFrameKeepsStrictMode(t *testing.T) {
	const text = "function f() { 'use strict'; g() }"
	file := markFile("a.js", text, []finding.Mark{markOf(text, "{ 'use strict'; g() }", finding.Frame, "")})
	if !strings.HasPrefix(file.text, "function f() { 'use strict';;__looplint.enter") {
		t.Errorf("got %s", file.text)
	}
}
