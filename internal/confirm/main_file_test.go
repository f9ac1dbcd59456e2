package confirm_test

import (
	"testing"

	"github.com/looplint/looplint/internal/confirm"
	"github.com/looplint/looplint/internal/finding"
)

// projectProof confirms the one finding of several files.
func projectProof(t *testing.T, texts map[string]string) finding.Proof {
	t.Helper()
	files, f := onlyFindingIn(t, texts)
	return confirm.Finding(t.Context(), files, f, 24)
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

func TestTheFileThatListensIsFoundAmongOthers(t *testing.T) {
	const app = "module.exports = require('http').createServer((req, res) => res.end(require('fs').readFileSync(__filename)));"
	for name, other := range map[string]string{
		"a script":                 "console.log(require('./app').eventNames());",
		"a helper that can listen": "const app = require('./app'); exports.start = () => app.listen(0);",
		"a command that can serve": "if (process.argv.length > 9) require('./server');",
		"a test runner's set-up":   "const app = require('./app'); beforeAll(() => app.listen(0));",
	} {
		proof := projectProof(t, map[string]string{"app.js": app, "server.js": "require('./app').listen(8080);", "a.js": other, "b.js": other, "c.js": other})
		if proof.Verdict != finding.Confirmed {
			t.Errorf("%s: got %s (%s), want confirmed", name, proof.Verdict, proof.Reason)
		}
	}
}

func TestAProgramWithTestsInItIsStillRun(t *testing.T) {
	proof := projectProof(t, map[string]string{"server.js": "if (typeof describe === 'function') describe('spin', () => {});\n" +
		"exports.spin = () => { " + spin + " };\nsetTimeout(() => {}, 10); exports.spin();"})
	if proof.Verdict != finding.Confirmed {
		t.Errorf("got %s (%s), want confirmed", proof.Verdict, proof.Reason)
	}
}
