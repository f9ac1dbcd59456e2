package confirm_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/looplint/looplint/analyzer"
	"github.com/looplint/looplint/internal/confirm"
	"github.com/looplint/looplint/internal/finding"
)

func onlyFinding(t *testing.T, text string) (fstest.MapFS, finding.Finding) {
	t.Helper()
	return onlyFindingIn(t, map[string]string{"app.cjs": text})
}

func onlyFindingIn(t *testing.T, texts map[string]string) (fstest.MapFS, finding.Finding) {
	t.Helper()
	files, names := fstest.MapFS{}, slices.Sorted(maps.Keys(texts))
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	result := analyzer.New(files).Check(t.Context(), analyzer.Request{Files: names, Report: names})
	if len(result.Findings) != 1 {
		t.Fatalf("want one finding, got %+v", result)
	}
	return files, result.Findings[0]
}

// proofOf confirms the one finding of a program.
func proofOf(t *testing.T, text string) finding.Proof {
	t.Helper()
	files, f := onlyFinding(t, text)
	return confirm.Finding(t.Context(), files, f, 24)
}

func wantReproduced(t *testing.T, prove func(*testing.T, string) finding.Proof, cases map[string]string) {
	t.Helper()
	for name, code := range cases {
		t.Run(name, func(t *testing.T) {
			if proof := prove(t, code); proof.Verdict != finding.Reproduced {
				t.Errorf("got %s (%s), want reproduced", proof.Verdict, proof.Reason)
			}
		})
	}
}

func wantConfirmed(t *testing.T, prove func(*testing.T, string) finding.Proof, cases []string) {
	t.Helper()
	for _, code := range cases {
		if proof := prove(t, code); proof.Verdict != finding.Confirmed {
			t.Errorf("%s:\ngot %s (%s) %q", code, proof.Verdict, proof.Reason, proof.Assumptions)
		}
	}
}

func wantUnconfirmed(t *testing.T, prove func(*testing.T, string) finding.Proof, cases []string) {
	t.Helper()
	for _, code := range cases {
		if proof := prove(t, code); proof.Verdict != finding.Unconfirmed {
			t.Errorf("%s:\ngot %s %q", code, proof.Verdict, proof.Assumptions)
		}
	}
}

const spin = "const began = Date.now();\nwhile (Date.now() - began < 300) {}\n"

// sameEitherWay is a race whose two orders print the same and leave the same.
const sameEitherWay = `setTimeout(() => console.log('tick'), 0);
setImmediate(() => console.log('TICK'.toLowerCase()));
`

const fileServer = "require('http').createServer((req, res) => res.end(require('fs').readFileSync(__filename))).listen(0)"

// pollFor waits in ticks for a timer, until a deadline.
func pollFor(ms string) string {
	return `let ready = false;
setTimeout(() => (ready = true), 1);
const deadline = Date.now() + ` + ms + `;
(function poll() {
  if (!ready && Date.now() < deadline) process.nextTick(poll);
})();`
}

func daemonFor(ms string) string {
	return "require('child_process').spawn('node', ['-e', 'setTimeout(() => {}, " + ms + ")'], { detached: true });\n"
}

func readThenTimer(ms string) string {
	return "let text;\nrequire('fs').readFile(__filename, (e, d) => (text = d));\nsetTimeout(() => console.log(!text), " + ms + ");"
}

// atEndOfCopy does something with the count of bytes copied so far, when the source ends.
func atEndOfCopy(use string) string {
	return `const fs = require('fs');
let n = 0;
const source = fs.createReadStream(__filename);
source.on('data', (chunk) => fs.appendFile('copy', chunk, () => { n += chunk.length; }));
source.on('end', () => console.log(` + use + `));`
}

const withFiles = "const open = (name) => require('fs').createWriteStream(name);\nconst out = open('out');\n"

func TestEachVerdict(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want finding.Verdict
		says string
	}{
		"a spin delays the program's own timer": {
			"setTimeout(() => {}, 200);\nrequire('fs').readFile(__filename, () => {\n" + spin + "});", finding.Confirmed, "had to wait",
		},
		"a spin delays nothing of the program's": {spin, finding.Reproduced, "a timer falls due"},
		"a stub is used first":                   {"require('pg').connect();\nsetTimeout(() => {}, 200);\n" + spin, finding.Reproduced, "stand in for pg"},
		"a stub is only loaded":                  {"require('pg');\nsetTimeout(() => {}, 200);\n" + spin, finding.Confirmed, "had to wait"},
		"an exported function":                   {"exports.pause = () => {\n" + spin + "};", finding.Reproduced, "pause is called directly"},
		"a library needs a file to load": {
			"require('fs').readFileSync('keys.pem');\nexports.pause = () => {\n" + spin + "};", finding.Reproduced, "the missing keys.pem",
		},
		"a library throws as it loads":               {"function fail() { throw new Error('no'); }\nfail();\nexports.pause = () => {\n" + spin + "};", finding.Unconfirmed, "threw Error: no"},
		"a stream's end overtakes its listener":      {atEndOfCopy("n"), finding.Confirmed, "one schedule prints"},
		"an overtaken listener changes no result":    {atEndOfCopy("n * 0"), finding.Unconfirmed, "no schedule"},
		"ticks soon give up":                         {pollFor("5"), finding.Unconfirmed, "no schedule"},
		"ticks give up after seconds":                {pollFor("3000"), finding.Confirmed, "could not run"},
		"a spin delays only a timer that is cleared": {"const t = setTimeout(() => {}, 10);\n" + spin + "clearTimeout(t);", finding.Reproduced, "a timer falls due"},
		"a file of the machine's is not seen": {
			"const fs = require('fs/promises');\n(async () => {\nconst a = fs.readFile(__filename), b = fs.readFile('/etc/hosts');\nawait a;\nawait b;\n})();", finding.Reproduced, "is no /etc/hosts",
		},
		"a lone child's exit comes first": {
			"const c = require('child_process').spawn('echo', ['a']);\nlet o = '';\nc.stdout.on('data', (d) => (o += d));\nc.on('exit', () => console.log(o));", finding.Reproduced, "another child",
		},
		"listeners pile up on a signal": {
			"const { signal } = new AbortController();\nrequire('http').createServer((req, res) => {\nsignal.addEventListener('abort', () => {});\nres.end();\n}).listen(0);",
			finding.Confirmed, "6 listeners",
		},
		"a target's listeners are taken away unseen": {
			"let stop;\nconst bus = new EventTarget();\nconst add = bus.addEventListener.bind(bus);\n" +
				"Reflect.set(bus, 'addEventListener', (name, f) => add(name, f, { signal: (stop = new AbortController()).signal }));\n" +
				"require('http').createServer((req, res) => {\nbus.addEventListener('news', () => {});\nstop.abort();\nres.end();\n}).listen(0);",
			finding.Unconfirmed, "no schedule",
		},
		"a file is reported with bytes to go": {withFiles + "out.end('abc');\nconsole.log('saved');", finding.Confirmed, "with 3 bytes"},
		"bytes are still in a transform":      {withFiles + "const gzip = require('zlib').createGzip();\nconst input = require('stream').Readable.from(['a']);\ninput.on('end', () => console.log('saved'));\ninput.pipe(gzip).pipe(out);", finding.Confirmed, "success was reported"},
		"the bytes to go are another file's":  {withFiles + "out.write('abc', () => {\nopen('log').write('a');\nout.end();\nconsole.log('saved');\n});", finding.Unconfirmed, "no schedule"},
		"another stream fills the file later": {withFiles + "out.end();\nconsole.log('saved');\nopen('out').write('a');", finding.Unconfirmed, "no schedule"},
		"a file is read while it is being written": {
			"const fs = require('fs');\nfs.writeFile('a', 'x', () => {});\nconsole.log(fs.readFileSync('a', 'utf8'));", finding.Confirmed, "ENOENT",
		},
		"a file is used in flight, and only timers race": {
			"const fs = require('fs');\nfs.mkdir('a', () => {});\nfs.existsSync('a');\nlet n = 0;\nfor (const later of [setTimeout, setImmediate]) later(() => console.log(later.name, n++));",
			finding.Unconfirmed, "no schedule",
		},
		"a hash is digested before its data": {
			"const h = require('crypto').createHash('md5');\nrequire('fs').readFile(__filename, (e, d) => h.update(d));\nh.digest();", finding.Confirmed, "came only after",
		},
		"a promise comes with a hidden handler": {
			"const guards = new Map([['a', (p) => p.catch(() => {})]]);\nconst fs = require('fs/promises');\n" +
				"function load(key) {\nconst p = fs.readFile(__filename);\nguards.get(key)(p);\nreturn p;\n}\n" +
				"(async () => {\nconst a = load('a');\nawait fs.stat('.');\nawait a;\n})().catch(() => {});", finding.Unconfirmed, "no schedule",
		},
		"a server holds the process":         {fileServer + ";", finding.Confirmed, "readFileSync"},
		"a server does not hold the process": {fileServer + ".unref();", finding.Reproduced, "other work keeps the process running"},
		"a timer holds it for the server":    {fileServer + ".unref();\nsetTimeout(() => {}, 9000);", finding.Confirmed, "readFileSync"},
		"a signal comes while a timer runs":  {"process.on('SIGTERM', () => {\n" + spin + "});\nsetInterval(() => {}, 100);", finding.Confirmed, "had to wait"},
		"a script ends before a signal can come": {
			"process.on('SIGTERM', () => {\nsetTimeout(() => {}, 200);\n" + spin + "});", finding.Reproduced, "other work keeps the process running",
		},
		"a daemon ends at last":                  {daemonFor("2000"), finding.Confirmed, "until the child did"},
		"a daemon ends at once":                  {daemonFor("0"), finding.Unconfirmed, "no schedule"},
		"a daemon ends before its parent's work": {daemonFor("2000") + "setTimeout(() => {}, 3000);", finding.Unconfirmed, "no schedule"},
		"a read would have to take seconds":      {readThenTimer("5000"), finding.Reproduced, "held up for"},
		"a read would have to take a moment":     {readThenTimer("50"), finding.Confirmed, "one schedule"},
		"it reads its own source":                {"let text;\nrequire('fs').readFile(__filename, 'utf8', (e, d) => (text = d.includes('__loop' + 'lint')));\nconsole.log(text);", finding.Confirmed, "change it to false"},
		"a deadline outlasts the work, as a server does": {
			"const fs = require('fs/promises');\nPromise.race([fs.stat('.'), new Promise((_, no) => setTimeout(no, 500))]);\nsetInterval(() => {}, 1000);", finding.Confirmed, "was still pending",
		},
		"alike, but it asks for a terminal":   {"process.stdout.isTTY;\n" + sameEitherWay, finding.Unconfirmed, "no schedule"},
		"alike, but it lists the environment": {"'CI' in process.env;\n" + sameEitherWay, finding.Unconfirmed, "no schedule"},
		"alike, but it reads Node's flags":    {"process.execArgv;\n" + sameEitherWay, finding.Unconfirmed, "no schedule"},
		"the run stops short":                 {"require('vm').runInNewContext('1');\n" + spin, finding.Unconfirmed, "vm.runInNewContext is not modelled"},
		"both orders are alike":               {sameEitherWay, finding.Refuted, "every order"},
		"alike, but it handles a signal":      {"process.on('SIGHUP', () => {});\n" + sameEitherWay, finding.Unconfirmed, "no schedule"},
		"only unused state differs":           {"let n;\nsetTimeout(() => (n = 1), 0);\nsetImmediate(() => (n = 2));", finding.Reproduced, "the state matters"},
		"line after line before an exit":      {"for (let i = 0; i < 20000; i++) console.log('row', i);\nprocess.exit(0);", finding.Reproduced, "more than a pipe holds"},
		"alike, but it reads its arguments":   {"process.argv;\n" + sameEitherWay, finding.Unconfirmed, "no schedule"},
		"alike, but it reads the environment": {"process.env.MODE;\n" + sameEitherWay, finding.Unconfirmed, "no schedule"},
		"alike, but it is left to chance":     {"Math.random();\n" + sameEitherWay, finding.Unconfirmed, "no schedule"},
	} {
		t.Run(name, func(t *testing.T) {
			proof := proofOf(t, c.text)
			said := proof.Reason + strings.Join(proof.Assumptions, "; ")
			if proof.Witness != nil {
				said += proof.Witness.Summary
			}
			if proof.Verdict != c.want || !strings.Contains(said, c.says) {
				t.Errorf("got %s (%s), want %s (%s)", proof.Verdict, said, c.want, c.says)
			}
		})
	}
}

func TestReplayShowsBothRunsAtTheOriginalPositions(t *testing.T) {
	files, f := onlyFinding(t, "let n = 0; setTimeout(() => n++, 0); setImmediate(() => console.log(n));")
	report, err := confirm.Replay(t.Context(), files, f, 24, "")
	if err != nil {
		t.Fatal(err)
	}
	if len(report.Witness) != 1 || !strings.Contains(report.Witness[0], `one schedule prints "0"`) {
		t.Errorf("the caption is %q", report.Witness)
	}
	var printed []string
	for _, order := range report.Orders {
		printed = append(printed, order.Stdout...)
		for _, step := range order.Steps {
			if want := map[string]int{"timer": 12, "immediate": 38}[step.Queue]; want != 0 && step.Column != want {
				t.Errorf("the %s is at column %d, want %d", step.Queue, step.Column, want)
			}
		}
	}
	if !slices.Equal(printed, []string{"0", "1"}) {
		t.Errorf("the runs print %q", printed)
	}
}

func TestReplayPrintsAStackWithTheOriginalColumns(t *testing.T) {
	files, f := onlyFinding(t, "const child = require('child_process').spawn('cat');\nchild.send('a');")
	report, err := confirm.Replay(t.Context(), files, f, 24, "")
	if err != nil {
		t.Fatal(err)
	}
	if stderr := strings.Join(report.Orders[0].Stderr, "\n"); !strings.HasSuffix(stderr, "/project/app.cjs:2:1") {
		t.Errorf("the stack is %q", stderr)
	}
}

// keptThen starts a read that fails, does something, and only then awaits the read.
func keptThen(between string) string {
	return `const { readFile } = require('fs/promises'), { setTimeout: sleep } = require('timers/promises');
async function main(options) {
  const text = readFile('missing.txt');
  ` + between + `
  return await text;
}
main().catch(() => {});`
}

func TestALateRejectionNeedsAnAwaitThatWasReached(t *testing.T) {
	for between, want := range map[string]bool{
		"await sleep(50);": true,
		"if (options) await sleep(options.ms); else await sleep(50);": true,
		"for await (const ms of [sleep(50)]) console.log(ms);":        true,
		"await sleep(options.ms);":                                    false,
	} {
		proof := proofOf(t, keptThen(between))
		if proved := proof.Verdict == finding.Confirmed || proof.Verdict == finding.Reproduced; proved != want {
			t.Errorf("%s: got %s (%s)", between, proof.Verdict, proof.Reason)
		}
	}
}

func TestALateAbortListenerIsProvedOnlyIfTheSignalHasFired(t *testing.T) {
	listenAfter := func(work string) string {
		return `const signal = AbortSignal.timeout(60_000);
const { setTimeout: sleep } = require('timers/promises');
(async () => { await ` + work + `; signal.addEventListener('abort', () => console.log('stopped')); })();`
	}
	if proof := proofOf(t, listenAfter("sleep(70_000)")); proof.Verdict != finding.Confirmed {
		t.Errorf("got %s (%s), want confirmed", proof.Verdict, proof.Reason)
	}
	if proof := proofOf(t, listenAfter("require('fs/promises').stat('.')")); proof.Verdict == finding.Confirmed {
		t.Errorf("a stat was taken to outlast a minute: %+v", proof)
	}
}

func TestALastIndexIsProvedOnlyIfAnotherItemCanFinishLater(t *testing.T) {
	for _, act := range []string{"console.log(total)", "done()"} {
		program := func(names string) string {
			return `function measure(names, done) {
  let total = 0;
  names.forEach((name, i) => require('fs').stat(name, (err, info) => {
    total += info.size;
    if (i === names.length - 1) ` + act + `;
  }));
}
measure(` + names + `, () => console.log('done'));`
		}
		if proof := proofOf(t, program("[__filename, __filename]")); proof.Verdict != finding.Confirmed {
			t.Errorf("%s: got %s (%s), want confirmed", act, proof.Verdict, proof.Reason)
		}
		wantUnconfirmed(t, proofOf, []string{program("[__filename]")})
	}
}

func TestTheFirstToFinishIsProvedOnlyIfThereIsASecond(t *testing.T) {
	for _, body := range []string{
		`const sizes = [];
  for (const name of names) fs.stat(name, (err, info) => { sizes.push(info.size); resolve(sizes); });`,
		`for (const name of names) fs.writeFile(name + '.bak', 'x', () => process.exit(0));`,
		`for (const name of names) fs.createWriteStream(name + '.bak').on('finish', () => process.exit(0)).end('x');`,
	} {
		program := func(names string) string {
			return `const fs = require('fs');
const names = ` + names + `;
new Promise((resolve) => {
  ` + body + `
}).then(console.log);`
		}
		if proof := proofOf(t, program("[__filename, __dirname]")); proof.Verdict != finding.Confirmed {
			t.Errorf("%s: got %s (%s), want confirmed", body, proof.Verdict, proof.Reason)
		}
		wantUnconfirmed(t, proofOf, []string{program("[__filename]")})
	}
}

func TestFilesLeftByOneCrashAtTwoMomentsProveNoRace(t *testing.T) {
	wantUnconfirmed(t, proofOf, []string{`const fs = require('node:fs');
fs.writeFile('out.txt', 'text', () => {});
fs.access('out.txt', () => { throw new Error('always'); });
`})
}

func TestAFolderThatIsRemovedDuringAWriteIsProved(t *testing.T) {
	wantConfirmed(t, proofOf, []string{`const fs = require('node:fs/promises');
require('node:fs').mkdirSync('dist');
Promise.all([fs.rm('dist', { recursive: true }), fs.writeFile('dist/index.html', 'text')]);
`})
}

func TestASpinOnTheFileSystemIsGivenUpWithinItsBudget(t *testing.T) {
	proof := proofOf(t, "const fs = require('fs');\nsetTimeout(() => fs.writeFileSync('a', ''), 5);\nwhile (!fs.existsSync('a')) {}")
	var laps int
	if proof.Verdict != finding.Confirmed {
		t.Fatalf("got %s (%s)", proof.Verdict, proof.Reason)
	}
	if _, err := fmt.Sscanf(proof.Witness.Summary, "the loop held the thread for %d laps", &laps); err != nil || laps > 20_000 {
		t.Errorf("got %q, want at most 20,000 laps", proof.Witness.Summary)
	}
}

func TestACallsOwnChangeIsNotPutDownToAnother(t *testing.T) {
	wantUnconfirmed(t, proofOf, []string{`const busy = new Set(), add = 'ADD'.toLowerCase();
		async function compile(name) {
			if (busy.has(name)) return;
			busy[add](name);
			await new Promise((resolve) => setTimeout(resolve, 5));
			busy.delete(name);
		}
		for (const name of ['a', 'b']) compile(name);`})
}

func TestAHandlersOwnGuardIsNotPassedBy(t *testing.T) {
	wantUnconfirmed(t, proofOf, []string{`let balance = 100, busy = false;
		async function pay() { const was = balance; await require('fs/promises').appendFile('log', 'x'); balance = was - 1; }
		require('http').createServer(async (req, res) => {
			if (busy) return res.end();
			eval('busy = true');
			await pay();
			eval('busy = false');
			res.end();
		}).listen(0);`})
}

func TestHowFarARunGotBeforeAMissingFileEndedItIsNoDifference(t *testing.T) {
	proof := proofOf(t, "let bytes = 0;\nrequire('fs').createReadStream('a.txt').on('data', (chunk) => { bytes += chunk.length; });\nsetTimeout(() => console.log(bytes), 100);")
	if proof.Verdict != finding.Reproduced {
		t.Errorf("got %s (%s), want the file to be made up", proof.Verdict, proof.Reason)
	}
	wantConfirmed(t, proofOf, []string{"setTimeout(() => { console.log('t'); throw new Error('x'); }, 0);\nsetImmediate(() => console.log('i'));"})
}
