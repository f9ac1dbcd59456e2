package lsp_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type diagnostic struct {
	Range                 span
	Severity              int
	Code, Source, Message string
	Data                  struct{ Verdict string }
	RelatedInformation    []struct {
		Location struct {
			URI   string
			Range span
		}
		Message string
	}
}

type publication struct {
	URI         string
	Version     int
	Diagnostics []diagnostic
}

type textEdit struct {
	Range   span
	NewText string
}

// Programs that several tests use.
const (
	racing = `let config = null;
/* 😀 */ setTimeout(() => { config = { port: 80 }; }, 0);
setImmediate(() => console.log(config));
`
	racingRule = "timeout-immediate-race"
	racingCall = "setTimeout(() => { config = { port: 80 }; }, 0)"

	serving = `const http = require('node:http');
const { page } = require('./pages.js');
http.createServer((request, response) => response.end(page())).listen(8080);
`
	pages = `const fs = require('node:fs');
exports.page = () => fs.readFileSync(__filename, 'utf8');
`
)

func fileURI(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

func folder(path string) object { return object{"uri": fileURI(path), "name": filepath.Base(path)} }

// uri takes a name from the client's root, an absolute path or an untitled buffer's URI.
func (c *client) uri(name string) string {
	if strings.HasPrefix(name, "untitled:") || name == "file://" {
		return name
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(c.root, name)
	}
	return fileURI(name)
}

func (c *client) document(name string) object { return object{"uri": c.uri(name)} }

func (c *client) open(name, text string) { c.openAs(name, "javascript", text) }

func (c *client) openAs(name, language, text string) {
	c.versions[name] = 1
	c.notify("textDocument/didOpen", object{"textDocument": object{"uri": c.uri(name), "languageId": language, "version": 1, "text": text}})
}

func (c *client) change(name string, changes ...object) {
	c.versions[name]++
	c.notify("textDocument/didChange", object{"textDocument": object{"uri": c.uri(name), "version": c.versions[name]}, "contentChanges": changes})
}

func (c *client) replace(name string, where span, text string) {
	c.change(name, object{"range": where, "text": text})
}

func (c *client) insert(name string, at position, text string) { c.replace(name, span{at, at}, text) }

func (c *client) close(name string) {
	c.notify("textDocument/didClose", object{"textDocument": c.document(name)})
}

func (c *client) touched(name string, kind int) {
	c.notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": c.uri(name), "type": kind}}})
}

// published takes the next publication for a file.
func (c *client) published(name string) (p publication) {
	c.t.Helper()
	c.await("diagnostics for "+name, func(m message) bool {
		if m.Method != "textDocument/publishDiagnostics" {
			return false
		}
		p = decode[publication](c.t, m.Params)
		return p.URI == c.uri(name)
	})
	return p
}

// until takes publications up to the first for the current version that is wanted.
func (c *client) until(name string, wanted func([]diagnostic) bool) []diagnostic {
	c.t.Helper()
	for {
		if p := c.published(name); p.Version == c.versions[name] && wanted(p.Diagnostics) {
			return p.Diagnostics
		}
	}
}

// expect checks the rules of the first publication for the current version.
func (c *client) expect(name string, rules ...string) []diagnostic {
	c.t.Helper()
	got := c.until(name, func([]diagnostic) bool { return true })
	if !are(rules...)(got) {
		c.t.Fatalf("%s has %+v, want %q", name, got, rules)
	}
	return got
}

// are matches diagnostics by their rules. A problem has the empty rule.
func are(rules ...string) func([]diagnostic) bool {
	return func(got []diagnostic) bool {
		return slices.EqualFunc(got, rules, func(d diagnostic, rule string) bool { return d.Code == rule })
	}
}

// judged matches findings that all have their verdicts.
func judged(got []diagnostic) bool {
	return len(got) > 0 && !slices.ContainsFunc(got, func(d diagnostic) bool { return d.Data.Verdict == "" })
}

func (c *client) pull(name, previous string) (report struct {
	Kind, ResultID string
	Items          []diagnostic
},
) {
	c.t.Helper()
	must(c.t, json.Unmarshal(c.call("textDocument/diagnostic", object{"textDocument": c.document(name), "previousResultId": previous}), &report))
	return report
}

// find returns the UTF-16 range of the first occurrence of part.
func find(text, part string) span {
	end := func(before string) position {
		line := before[strings.LastIndex(before, "\n")+1:]
		return position{strings.Count(before, "\n"), len(utf16.Encode([]rune(line)))}
	}
	before, _, found := strings.Cut(text, part)
	if !found {
		panic(fmt.Sprintf("%q is not in the text", part))
	}
	return span{end(before), end(before + part)}
}

// apply makes edits as an editor would.
func apply(text string, edits []textEdit) string {
	offset := func(at position) int {
		lines := strings.SplitAfter(text, "\n")
		return len(strings.Join(lines[:at.Line], "")) + len(string(utf16.Decode(utf16.Encode([]rune(lines[at.Line]))[:at.Character])))
	}
	slices.SortStableFunc(edits, func(a, b textEdit) int { return cmp.Compare(offset(a.Range.Start), offset(b.Range.Start)) })
	result, done := "", 0
	for _, edit := range edits {
		result, done = result+text[done:offset(edit.Range.Start)]+edit.NewText, offset(edit.Range.End)
	}
	return result + text[done:]
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %+v, want %+v", what, got, want)
	}
}

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}
