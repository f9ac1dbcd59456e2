package confirm_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/looplint/looplint/internal/finding"
)

// scriptProof confirms the one hazard of a script, in which EARLY stands for a read that comes too soon.
func scriptProof(t *testing.T, code string) finding.Proof {
	t.Helper()
	const early = "let text; fs.readFile(__filename, 'utf8', (_, read) => { text = read; }); console.log(text);"
	return proofOf(t, "const fs = require('fs');\n"+strings.ReplaceAll(code, "EARLY", early))
}

func TestInputIsMadeUpToSuitTheWayToTheFinding(t *testing.T) {
	const (
		arguments = "it is started with the arguments: "
		input     = "its standard input has made-up text"
		stubs     = "stubs that call back and settle on a later turn stand in for "
		contents  = "stub contents stand in for the missing "
	)
	for code, want := range map[string]string{
		"if (!process.argv[2]) process.exit(2); EARLY":                                               arguments + "1 2",
		"function run() { EARLY }\nif (process.argv[2] === 'db' && process.argv[3] === 'up') run();": arguments + "db up 1 2",
		"switch (process.argv[2]) { case 'list': break; case 'sync': { EARLY } }":                    arguments + "sync 1 2",
		"if (process.argv.includes('--watch')) { EARLY }":                                            arguments + "--watch 1 2",
		"const commands = { list() {}, build() { EARLY } }; commands[process.argv[2]]?.();":          arguments + "build 1 2",
		"const flag = { type: 'boolean' }, options = { help: flag, go: flag, out: { type: 'string' } };\n" +
			"const { values } = require('util').parseArgs({ options }); if (!values.help && values.go) { EARLY }": "it is started with the options: --go --out=1",
		"if (process.env.NODE_ENV === 'production') { EARLY }":                                                                       "the environment has a stub value for NODE_ENV",
		"require('readline').createInterface(process.stdin).on('line', (l) => { if (l === 'save') { EARLY } });":                     input,
		"if (JSON.parse(fs.readFileSync(0, 'utf8').split('\\n')[0] || 'null')) { EARLY }":                                            input,
		"if (['run all', 'start'].includes(process.argv[2])) { EARLY }":                                                              arguments + `"run all" 1 2`,
		"const commands = { help() {}, build() { EARLY } }; (commands[process.argv[2]] || commands.help)();":                         arguments + "build 1 2",
		"let all = ''; process.stdin.on('data', (d) => { all += d; }).on('close', () => { if (all && JSON.parse(all)) { EARLY } });": input,
		"require('module')._load = () => {}; EARLY":                                                                                  "what is not modelled makes no difference: a loader hook in module._load",
		"if (!require('cluster').isPrimary) { EARLY }":                                                                               "it runs as a cluster worker",
		"require('worker_threads').parentPort.on('message', () => { EARLY });":                                                       "it runs as a worker thread",
		"for (const job of JSON.parse(fs.readFileSync('jobs.json')).jobs) { EARLY }":                                                 contents + "jobs.json",
		"if (fs.readFileSync('app.log', 'utf8').includes('ERROR')) { EARLY }":                                                        contents + "app.log",
		"fs.watch('.', () => { EARLY });":                                                                                            stubs + "fs.watch",
		"require('dgram').createSocket('udp4').on('message', () => { EARLY });":                                                      stubs + "node:dgram",
		"new (require('worker_threads').Worker)('./w.js').on('message', () => { EARLY });":                                           stubs + "worker_threads.Worker",
	} {
		if proof := scriptProof(t, code); proof.Verdict != finding.Reproduced || !slices.Equal(proof.Assumptions, []string{want}) {
			t.Errorf("%s:\ngot %s (%s) %q, want %q", code, proof.Verdict, proof.Reason, proof.Assumptions, want)
		}
	}
}

// These are real inputs, or none is needed, so nothing is assumed.
func TestInputThatAssumesNothing(t *testing.T) {
	wantConfirmed(t, scriptProof, []string{
		"require('http').createServer((req, res) => { if (req.headers['x-role'] === 'admin' && req.headers.authorization) { EARLY } res.end(); }).listen(80);",
		"require('http').createServer().on('upgrade', (req, socket) => { EARLY socket.end(); }).listen(80);",
		"const name = process.argv[2] ?? 'world'; require('cluster'); process.stdin.resume(); EARLY",
	})
}

func TestAReasonDoesNotBlameAFileThatWasMadeUp(t *testing.T) {
	proof := scriptProof(t, "if (fs.readFileSync('state').length > 1e6) { EARLY }")
	if proof.Reason != "no run reached this code" {
		t.Errorf("got %s (%s)", proof.Verdict, proof.Reason)
	}
}

func TestAReasonSaysThatAThrowMayComeFromWhatWasMadeUp(t *testing.T) {
	proof := scriptProof(t, "if (process.argv[2]) { new URL(process.argv[2]); EARLY }")
	if !strings.Contains(proof.Reason, "with made-up values, the program threw TypeError") {
		t.Errorf("got %s (%s)", proof.Verdict, proof.Reason)
	}
}

func TestInputThatNodeCouldNotGiveIsNotMadeUp(t *testing.T) {
	const flag = "require('util').parseArgs({ ARGS options: { go: { type: 'boolean' } } }).values.go"
	wantUnconfirmed(t, scriptProof, []string{
		"if (" + strings.Replace(flag, "ARGS", "args: [],", 1) + ") { EARLY }",
		"if (process.argv[2] === 'serve' && " + strings.Replace(flag, "ARGS", "", 1) + ") { EARLY }",
		"if (fs.readFileSync(0).length) process.stdin.on('data', () => { EARLY });",
		"if (!require('worker_threads').isMainThread) { setInterval(() => {}, 1e6); process.on('SIGTERM', () => { EARLY }); }",
		"setInterval(() => {}, 1e6); process.on('SIGSTOP', () => { EARLY });",
	})
}

func TestAWitnessNamesItsHeadersAndNotTheirValues(t *testing.T) {
	proof := scriptProof(t, "require('http').createServer((req, res) => { if (req.headers['x-token'] === 'hunter2') fs.readFileSync(__filename); res.end(); }).listen(80);")
	if proof.Witness == nil || !strings.Contains(proof.Witness.Summary, "GET /sample with x-token)") {
		t.Errorf("got %s (%s) %+v", proof.Verdict, proof.Reason, proof.Witness)
	}
}
