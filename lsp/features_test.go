package lsp_test

import (
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"
)

func (c *client) hover(name string, at position) string {
	c.t.Helper()
	type result struct{ Contents struct{ Value string } }
	return decode[result](c.t, c.call("textDocument/hover", object{"textDocument": c.document(name), "position": at})).Contents.Value
}

var markdown = object{"capabilities": object{"textDocument": object{"hover": object{"contentFormat": []string{"markdown", "plaintext"}}}}}

func TestHoverOnSchedulers(t *testing.T) {
	t.Parallel()
	const text = "/* 😀 */ setImmediate(async () => {\r\n  const plain = 1;\r\n  await plain;\r\n  process.nextTick(() => {});\r\n});\r\n"
	c := start(t, project(t, nil), markdown)
	c.open("a.js", text)
	contains(t, c.hover("a.js", find(text, "setImmediate").Start), "`setImmediate`", "check phase")
	contains(t, c.hover("a.js", find(text, "await").Start), "microtask")
	contains(t, c.hover("a.js", find(text, "nextTick").Start), "nextTick queue", "before any timer")
	equal(t, "the hover on other code", c.hover("a.js", find(text, "plain").Start), "")
	equal(t, "the hover in a closed file", c.hover("b.js", position{}), "")

	c.insert("a.js", position{}, "half(\r\n")
	contains(t, c.hover("a.js", position{1, 9}), "`setImmediate`")
}

func TestHoverOnAFinding(t *testing.T) {
	t.Parallel()
	text := strings.ReplaceAll(racing, "config", "__config__")
	for kind, params := range map[string]object{"**Help:**": markdown, "\nHelp: ": nil} {
		c := start(t, project(t, nil), params)
		c.open("a.js", text)
		c.until("a.js", judged)
		contains(t, c.hover("a.js", find(text, "setTimeout").Start), kind, racingRule, "`__config__`", "Verdict: confirmed.", "run 2", "## Why it bites")
	}
}

type action struct {
	Title, Kind string
	IsPreferred bool
	Command     object
	Edit        struct {
		Changes         map[string][]textEdit
		DocumentChanges []struct {
			TextDocument struct{ Version int }
			Edits        []struct{ Snippet struct{ Value string } }
		}
	}
}

func (c *client) actions(name string, where span, only ...string) []action {
	c.t.Helper()
	context := object{"diagnostics": []object{}, "only": only}
	return decode[[]action](c.t, c.call("textDocument/codeAction", object{"textDocument": c.document(name), "range": where, "context": context}))
}

// take applies an action to a file that holds text.
func (c *client) take(a action, name, text string) string {
	text = apply(text, a.Edit.Changes[c.uri(name)])
	c.change(name, object{"text": text})
	return text
}

// fixable has a finding with a safe fix, and then one with an unsafe fix.
const fixable = `let ready = false; // looplint-disable-line busy-wait -- long gone
setTimeout(() => { ready = true; }, 10);
function poll() {
  if (!ready) /* 😀 */ process.nextTick(poll);
}
poll();
`

func TestFixes(t *testing.T) {
	t.Parallel()
	text := strings.ReplaceAll(fixable, "\n", "\r\n")
	c := start(t, project(t, nil), static)
	c.open("a.js", text)
	found := c.expect("a.js", "unused-suppression", "microtask-starvation")
	equal(t, "the count of fixes elsewhere", len(c.actions("a.js", span{}, "quickfix")), 0)
	equal(t, "whether the safe fix is preferred", c.actions("a.js", found[0].Range, "quickfix")[0].IsPreferred, true)

	all := c.actions("a.js", span{}, "source.fixAll")
	equal(t, "the count of fix-all actions", len(all), 1)
	text = c.take(all[0], "a.js", text)
	contains(t, text, "let ready = false;\r\n")

	unsafe := c.actions("a.js", c.expect("a.js", "microtask-starvation")[0].Range, "quickfix")[0]
	contains(t, unsafe.Title, "unsafe")
	equal(t, "whether the unsafe fix is preferred", unsafe.IsPreferred, false)
	equal(t, "the count of fix-all actions", len(c.actions("a.js", span{}, "source.fixAll")), 0)
	contains(t, c.take(unsafe, "a.js", text), "/* 😀 */ setImmediate(poll);")
	c.expect("a.js")
}

func TestSuppressWithAReason(t *testing.T) {
	t.Parallel()
	text := strings.ReplaceAll(racing, "\n", "\r\n")
	suppression := func(c *client) action {
		c.open("a.js", text)
		offered := c.actions("a.js", find(text, "setTimeout"))
		return offered[slices.IndexFunc(offered, func(a action) bool { return strings.HasPrefix(a.Title, "Suppress "+racingRule) })]
	}
	c := start(t, project(t, nil), static)
	contains(t, c.take(suppression(c), "a.js", text), "\r\n// looplint-disable-next-line "+racingRule+" -- TODO: say why this is safe\r\n/* 😀")
	c.expect("a.js")

	c = start(t, project(t, nil), object{"capabilities": object{"workspace": object{"workspaceEdit": object{"documentChanges": true, "snippetEditSupport": true}}}})
	change := suppression(c).Edit.DocumentChanges[0]
	equal(t, "the edit's version", change.TextDocument.Version, 1)
	contains(t, change.Edits[0].Snippet.Value, " -- ${1:TODO")

	equal(t, "the count of actions in a closed file", len(c.actions("b.js", span{})), 0)
	c.insert("a.js", position{}, "half(")
	equal(t, "the count of actions on half-typed code", len(c.actions("a.js", find(text, "setTimeout"))), 0)
}

func TestExplainOrder(t *testing.T) {
	t.Parallel()
	c := start(t, project(t, nil), object{"capabilities": object{"window": object{"showDocument": object{"support": true}}}})
	lenses := func(name string) []action {
		return decode[[]action](t, c.call("textDocument/codeLens", object{"textDocument": c.document(name)}))
	}
	c.open("plain.js", "console.log(1);\n")
	equal(t, "the count of lenses where nothing is scheduled", len(lenses("plain.js")), 0)
	c.open("a.js", racing+"console.log('</script><img src=x>');\n")
	command := lenses("a.js")[0].Command
	equal(t, "the lens", command["title"], any("Explain order"))
	equal(t, "the action", fmt.Sprint(c.actions("a.js", span{}, "source.explainOrder")[0].Command), fmt.Sprint(command))

	type explanation struct{ Format, Content string }
	text := decode[explanation](t, c.call("workspace/executeCommand", command)).Content
	contains(t, text, "{ port: 80 }", "null", "timers", "check")
	shown, err := url.Parse(decode[struct{ URI string }](t, c.awaitMethod("window/showDocument")).URI)
	must(t, err)
	saved, err := os.ReadFile(shown.Path)
	must(t, err)
	equal(t, "the file shown", string(saved), text)

	page := decode[explanation](t, c.response(c.explain("a.js", "html")).Result).Content
	contains(t, page, "<html")
	equal(t, "whether the program's text became markup", strings.Contains(page, "<img src=x>"), false)

	c.open("b.js", "\nrequire('node:fs').watch('.');\n")
	contains(t, c.failure(c.explain("b.js"), requestFailed), "b.js:2:", "fs.watch")

	c.notify("workspace/didChangeConfiguration", object{"settings": object{"codeLens": false}})
	equal(t, "the count of lenses when they are off", len(lenses("a.js")), 0)
	c.call("shutdown", nil)
	if _, err := os.Stat(shown.Path); err == nil {
		t.Errorf("%s is left after shutdown", shown.Path)
	}
}

func TestInlayHints(t *testing.T) {
	t.Parallel()
	c := start(t, project(t, nil), static)
	hints := func(where span) string {
		type hint struct {
			Position position
			Label    string
		}
		return fmt.Sprint(decode[[]hint](t, c.call("textDocument/inlayHint", object{"textDocument": c.document("a.js"), "range": where})))
	}
	everywhere := span{End: position{99, 0}}
	c.open("a.js", "setTimeout(() => {}, 500);\r\n/* 😀 */ setTimeout(() => {});\r\nsetImmediate(() => {});\r\nqueueMicrotask(() => {});\r\n")
	equal(t, "the hints", hints(everywhere), "[{{0 0} #4} {{1 9} #2–3?} {{2 0} #2–3?} {{3 0} #1}]")
	equal(t, "the last line's hints", hints(span{position{3, 0}, position{4, 0}}), "[{{3 0} #1}]")

	c.insert("a.js", position{2, 0}, "half(\r\n")
	equal(t, "the hints on half-typed code", hints(everywhere), "[{{0 0} #4} {{1 9} #2–3?} {{3 0} #2–3?} {{4 0} #1}]")
	c.change("a.js", object{"text": "for (let i = 0; i < 5; i++)\nsetImmediate(() => {});\n"})
	equal(t, "the hints in a loop", hints(everywhere), "[{{1 0} #1,2,3,…}]")
	c.notify("workspace/didChangeConfiguration", object{"settings": object{"looplint": object{"inlayHints": false}}})
	equal(t, "the hints when they are off", hints(everywhere), "[]")
}
