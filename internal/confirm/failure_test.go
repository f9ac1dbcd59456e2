package confirm_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/looplint/looplint/internal/finding"
)

// dyingProof confirms the one hazard of a script, in which DIE stands for an exit that drops a write.
func dyingProof(t *testing.T, code string) finding.Proof {
	t.Helper()
	return proofOf(t, strings.ReplaceAll(code, "DIE", "require('fs').writeFile('log', 'bye', () => {}); process.exit(1);"))
}

func TestSomethingFailsForCodeThatRunsOnlyThen(t *testing.T) {
	const db = "stubs that call back and settle on a later turn stand in for db"
	for code, want := range map[string][]string{
		"process.on('uncaughtException', () => { DIE });":                                                          {"some other code throws an error that nothing catches"},
		"process.on('unhandledRejection', () => { DIE });":                                                         {"some other code rejects a promise that nothing handles"},
		"fetch('https://example.com').catch(() => { DIE });":                                                       {"the connection to example.com:443 fails"},
		"require('child_process').exec('make', (failed) => { if (failed) { DIE } });":                              {"running make fails"},
		"function die() { DIE }\nrequire('db').connect().catch(die);":                                              {db, "a stub's promise fails"},
		"require('db').connect((err) => { if (err) { DIE } });":                                                    {db, "a call to a stub fails"},
		"require('db').client().on('error', () => { DIE });":                                                       {db, "a stub that has an 'error' listener fails"},
		"const db = require('db');\n(async () => { try { await db.open(); } catch { await db.close(); DIE } })();": {db, "a stub's promise fails"},
		"exports.run = async (work) => { try { await work; } catch { DIE } };":                                     {"run is called directly, with made-up arguments", "a stub's promise fails"},
		"require('fs').promises.readFile('missing').catch(() => { DIE });":                                         {},
	} {
		if proof := dyingProof(t, code); proof.Witness == nil || !slices.Equal(proof.Assumptions, want) {
			t.Errorf("%s:\ngot %s (%s) %q, want %q", code, proof.Verdict, proof.Reason, proof.Assumptions, want)
		}
	}
}

func TestWhatCannotFailIsNotMadeTo(t *testing.T) {
	wantUnconfirmed(t, dyingProof, []string{
		"(async () => { try { await require('timers/promises').setTimeout(1); } catch { DIE } })();",
		"new (require('events'))().on('error', () => { DIE });",
		"const die = () => { DIE };\nprocess.on('uncaughtException', die).off('uncaughtException', die);",
	})
}
