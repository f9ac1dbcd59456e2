package confirm_test

import (
	"maps"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/looplint/looplint/analyzer"
	"github.com/looplint/looplint/internal/confirm"
	"github.com/looplint/looplint/internal/finding"
)

// projectProof confirms the one finding of several files.
func projectProof(t *testing.T, texts map[string]string) finding.Proof {
	t.Helper()
	files, names := fstest.MapFS{}, slices.Sorted(maps.Keys(texts))
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	result := analyzer.New(files).Check(t.Context(), analyzer.Request{Files: names, Report: names})
	if len(result.Findings) != 1 {
		t.Fatalf("want one finding, got %+v", result)
	}
	return confirm.Finding(t.Context(), files, result.Findings[0], 24)
}

func TestTheServersFileIsRunWhateverElseImportsTheApp(t *testing.T) {
	const handler = "(req, res) => res.end(require('fs').readFileSync(__filename))"
	for app, use := range map[string]string{
		"module.exports = require('http').createServer(" + handler + ");":       "require('./app')",
		"module.exports = () => require('http').createServer(" + handler + ");": "require('./app')()",
	} {
		for name, other := range map[string]string{
			"a test with globals":  "const app = " + use + "; describe('app', () => it('is there', () => app));",
			"a table of tests":     "const app = " + use + "; test.each([1])('is there', () => app);",
			"a test with imports":  "const app = " + use + "; require('node:test')('is there', () => app);",
			"a test of the server": "require('./server'); describe('server', () => {});",
		} {
			proof := projectProof(t, map[string]string{"app.js": app, "server.js": use + ".listen(8080);", "a.js": other, "b.js": other, "c.js": other})
			if proof.Verdict != finding.Confirmed {
				t.Errorf("%s, with %s: got %s (%s), want confirmed", use, name, proof.Verdict, proof.Reason)
			}
		}
	}
}

func TestAFileThatListensIsRunRatherThanAScript(t *testing.T) {
	proof := projectProof(t, map[string]string{
		"app.js":    "module.exports = require('http').createServer((req, res) => res.end(require('fs').readFileSync(__filename)));",
		"routes.js": "console.log(require('./app').eventNames());",
		"serve.js":  "require('./app').listen(8080);",
		"start.js":  "require('./serve');",
	})
	if proof.Verdict != finding.Confirmed {
		t.Errorf("got %s (%s), want confirmed", proof.Verdict, proof.Reason)
	}
}
