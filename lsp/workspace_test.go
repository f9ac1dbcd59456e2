package lsp_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The kinds of a change on disk.
const (
	created = 1 + iota
	changed
	deleted
)

const racingOff = `{"rules": {"` + racingRule + `": "off"}}`

var static = object{"initializationOptions": object{"confirm": false}}

func TestEachFolderHasItsOwnConfiguration(t *testing.T) {
	t.Parallel()
	strict, lax, stray := project(t, nil), project(t, map[string]string{"looplint.json": racingOff}), t.TempDir()
	c := start(t, strict, object{"workspaceFolders": []object{folder(strict), folder(lax)}})
	for root, rules := range map[string][]string{strict: {racingRule}, lax: nil, stray: {racingRule}} {
		c.open(filepath.Join(root, "a.js"), racing)
		c.expect(filepath.Join(root, "a.js"), rules...)
	}
}

func TestAddingAFolderWidensAFilesProject(t *testing.T) {
	t.Parallel()
	root := t.TempDir() // nothing marks it as a project
	write(t, filepath.Join(root, "main.js"), strings.Replace(serving, "./", "./lib/", 1))
	write(t, filepath.Join(root, "lib", "pages.js"), pages)
	c := start(t, root, object{"workspaceFolders": nil})
	c.open("lib/pages.js", pages)
	c.expect("lib/pages.js")
	c.notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": []object{folder(root)}, "removed": []object{}}})
	c.until("lib/pages.js", are("blocking-call"))
	c.notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": []object{}, "removed": []object{folder(root)}}})
	c.until("lib/pages.js", are())
}

func TestUntitledBuffers(t *testing.T) {
	t.Parallel()
	root := project(t, nil)
	for _, params := range []object{nil, {"workspaceFolders": nil}, {"workspaceFolders": nil, "rootUri": fileURI(root)}} {
		c := start(t, root, params)
		c.openAs("untitled:Untitled-1", "typescript", strings.Replace(racing, "config =", "config: unknown =", 1))
		c.open("file://", racing) // as Neovim calls a buffer with no name
		got := c.until("untitled:Untitled-1", judged)[0]
		equal(t, "the verdict", got.Data.Verdict, "confirmed")
		equal(t, "the related file", got.RelatedInformation[0].Location.URI, "untitled:Untitled-1")
		c.expect("file://", racingRule)
	}
}

func TestChangesOnDisk(t *testing.T) {
	t.Parallel()
	root := project(t, map[string]string{"pages.js": pages})
	c := start(t, root, object{
		"capabilities":          object{"workspace": object{"didChangeWatchedFiles": object{"dynamicRegistration": true}}},
		"initializationOptions": object{"confirm": false},
	})
	contains(t, string(c.awaitMethod("client/registerCapability")), "workspace/didChangeWatchedFiles", "json", ".gitignore")
	c.open("pages.js", pages)
	c.expect("pages.js")

	main, text := filepath.Join(root, "app", "main.js"), strings.Replace(serving, "./", "../", 1)
	write(t, main, text)
	c.touched("app", created)
	c.expect("pages.js", "blocking-call")
	write(t, main, "")
	c.touched(main, changed)
	c.expect("pages.js")
	write(t, main, text)
	c.touched(main, changed)
	c.expect("pages.js", "blocking-call")
	must(t, os.RemoveAll(filepath.Dir(main)))
	c.touched("app", deleted)
	c.expect("pages.js")
}

func TestConfigurationReloads(t *testing.T) {
	t.Parallel()
	root := project(t, nil)
	c := start(t, root, static)
	save := func(name, text string) {
		write(t, filepath.Join(root, name), text)
		c.touched(name, changed)
	}
	c.open("a.js", racing)
	c.expect("a.js", racingRule)
	save("looplint.json", racingOff)
	c.expect("a.js")

	save("looplint.json", "{\n\"rules\": {\"no-such-rule\": \"off\"}}")
	contains(t, string(c.awaitMethod("window/showMessage")), "looplint.json:2:", "no-such-rule")
	cause := c.expect("a.js", "")[0].RelatedInformation[0].Location
	equal(t, "the cause's file", cause.URI, c.uri("looplint.json"))
	equal(t, "the cause's line", cause.Range.Start.Line, 1)

	save("looplint.json", `{"rules": {"`+racingRule+`": "error"}}`)
	equal(t, "the severity", c.expect("a.js", racingRule)[0].Severity, 1)
	save(".gitignore", "a.js\n")
	c.expect("a.js")
}

func TestProgressWhileIndexing(t *testing.T) {
	t.Parallel()
	root := project(t, map[string]string{"main.js": serving, "pages.js": pages})
	c := start(t, root, object{"capabilities": object{"window": object{"workDoneProgress": true}}})
	type progress struct {
		Token int
		Value struct{ Kind, Title string }
	}
	token := decode[progress](t, c.awaitMethod("window/workDoneProgress/create")).Token
	got := decode[progress](t, c.awaitMethod("$/progress"))
	equal(t, "the first kind", got.Value.Kind, "begin")
	contains(t, got.Value.Title, "indexing")
	for got.Value.Kind != "end" {
		got = decode[progress](t, c.awaitMethod("$/progress"))
		equal(t, "the token", got.Token, token)
	}
}

func TestBadSettingsAreReported(t *testing.T) {
	t.Parallel()
	c := start(t, project(t, nil), object{"initializationOptions": object{"codeLens": "no"}})
	contains(t, string(c.awaitMethod("window/showMessage")), "codeLens", "true or false")
}
