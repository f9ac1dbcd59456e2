package confirm_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/looplint/looplint/internal/finding"
)

// blockingServer starts late, so that the callbacks and timers before it have run.
const blockingServer = `
const server = require('http').createServer((req, res) => res.end(require('fs').readFileSync(__filename)));
setTimeout(() => server.listen(8080), 50);`

// proofAfter confirms a hazard that is reached only if the code before it neither throws nor runs for ever.
func proofAfter(t *testing.T, code string) finding.Proof {
	t.Helper()
	proof := proofOf(t, "const pkg = require('pkg'), { equal, deepEqual, fail } = require('assert');\n"+code+blockingServer)
	if slices.ContainsFunc(proof.Assumptions, admitsAThrow) {
		t.Errorf("a stub's callback threw: %q", proof.Assumptions)
	}
	return proof
}

func admitsAThrow(assumption string) bool {
	return strings.Contains(assumption, "threw when a stub called it")
}

func TestARunOutlivesAFunctionThatIsNoCallback(t *testing.T) {
	proof := proofOf(t, "require('pkg').registerHelper('compare', (a, b) => { throw new Error('needs text'); });"+blockingServer)
	if proof.Verdict != finding.Reproduced || !slices.ContainsFunc(proof.Assumptions, admitsAThrow) {
		t.Errorf("got %s (%s) %q", proof.Verdict, proof.Reason, proof.Assumptions)
	}
}

func TestARunGoesOnThroughAStub(t *testing.T) {
	wantReproduced(t, proofAfter, map[string]string{
		"length as a method":            "pkg.string().length(4).optional();",
		"length on a line of its own":   "pkg.string()\n  .length(4);",
		"length as a number":            "equal(new Array(pkg.list().length).length, 1); equal(typeof pkg.list().length, 'number');",
		"catch in a builder":            "pkg.number().catch(fail).optional();",
		"catch before then":             "let done; pkg.load().catch(fail).then(() => (done = true)); setTimeout(() => equal(done, true), 20);",
		"bind as a method":              "pkg.bind('Db').to(class {}).inSingletonScope();",
		"bind keeps its arguments":      "let n = 0; pkg.load.bind(pkg, () => n++)(); setTimeout(() => equal(n, 1), 20);",
		"apply as a method":             "pkg.apply('a', 'b').c();",
		"apply with a list":             "let n = 0; pkg.load.apply(pkg, [() => n++]); setTimeout(() => equal(n, 1), 20);",
		"a method is given a class":     "pkg.create(class App {}).then((app) => app.start());",
		"a bare decorator too":          "const { Table } = pkg; equal([Table].map((decorate) => decorate(class {}))[0], undefined);",
		"a class makes a decorator":     "const { Inject } = pkg; equal(typeof Inject(class {}), 'function');",
		"as tsc writes that":            "equal(typeof (0, pkg.Inject)(class {}), 'function');",
		"a decorator changes nothing":   "equal(pkg.Injectable()(class {}), undefined);",
		"a chain through a list":        "deepEqual([...pkg.chain().map(() => 7).filter(() => true).compact().value()], [7]);",
		"a list is still a list":        "const list = pkg.map(() => 7); equal(JSON.stringify(list), '[7]'); equal(list.error ?? list[1], undefined);",
		"a frozen list":                 "equal('' + Object.freeze(pkg.map(() => 7)), '7');",
		"a comment among parameters":    "pkg.load((/* (maybe) */ err, value) => equal(err, null));",
		"a module's name":               "require(pkg.plugin()).start();",
		"promisify":                     "require('util').promisify(pkg.load)('a');",
		"a removed listener":            "pkg.off('x', fail); pkg.removeListener('x', fail); pkg.removeEventListener('x', fail);",
		"an error listener comes first": "pkg.prependListener('error', fail);",
		"events.once":                   "require('events').once(pkg.open(), 'ready');",
		"the target of a pipe":          "require('stream').Readable.from(['a']).pipe(pkg.open());",
		"a URL":                         "new URL(pkg.url); equal(new URL(`${pkg.base}/a`).pathname, '/a'); new URL('/a', pkg.base);",
		"the url module":                "require('url').parse(pkg.url); require('url').pathToFileURL(pkg.file);",
		"JSON":                          "JSON.parse(pkg.load()).a.b(); JSON.parse(pkg.content.toString()).a.b();",
		"bytes":                         "equal(Buffer.concat([pkg.key, Buffer.from(pkg.key, 'hex')]).length, 2 * Buffer.byteLength(pkg.key));",
		"a chunk":                       "process.stdout.write(pkg.banner()); require('http').request('http://example.invalid/', { method: 'PUT' }).write(pkg.body());",
		"a working directory":           "process.chdir(pkg.root);",
		"Node's own give no promise":    "equal(new (require('worker_threads').Worker)('w').postMessage(1).then, undefined); require('dns').promises.resolve4('a').then();",
		"two ports":                     "[pkg.a, pkg.b].map((port) => require('net').createServer().listen({ port })).forEach((s) => s.close());",
	})
}

func TestAVariableSuitsTheLastWordOfItsName(t *testing.T) {
	needs := func(test string, names ...string) string {
		return "for (const name of '" + strings.Join(names, " ") + "'.split(' ')) { const value = process.env[name]; if (!value || !(" + test + ")) fail(name); }"
	}
	wantReproduced(t, proofAfter, map[string]string{
		"ports":                      needs("value > 1024", "PORT", "ADMIN_PORT", "PGPORT", "REDISPORT"),
		"hosts":                      needs("value === 'localhost'", "HOST", "PGHOST", "DB_HOSTNAME"),
		"URLs":                       needs("value.startsWith('http')", "API_URL", "MONGO_URI", "BASEURL"),
		"numbers":                    needs("value > 0", "RETRY_MS", "CACHE_TTL", "CONCURRENCY", "BODY_LIMIT", "BATCHSIZE"),
		"words that end like others": needs("isNaN(value)", "TRANSPORT", "REPORT", "ITEMS", "ACCOUNT"),
	})
}

func TestTheProgramsOwnBadValuesStillThrow(t *testing.T) {
	for code, want := range map[string]string{
		"JSON.parse('stub');":                         "SyntaxError",
		"new URL('stub');":                            "Invalid URL",
		"pkg.start(); JSON.parse('{');":               "SyntaxError",
		"pkg.start(); new URL('stubborn');":           "Invalid URL",
		"pkg.start(); Buffer.from(() => {});":         "first argument",
		"pkg.start(); process.stdout.write(7);":       "chunk",
		"const list = pkg.map(() => 7); list.nope();": "not a function",
	} {
		if proof := proofAfter(t, code); proof.Verdict != finding.Unconfirmed || !strings.Contains(proof.Reason, want) {
			t.Errorf("%s: got %s (%s), want unconfirmed (%s)", code, proof.Verdict, proof.Reason, want)
		}
	}
}

func TestAMadeUpFileCanTurnOutToBeAFolder(t *testing.T) {
	const start = "const fs = require('fs'); if (!fs.existsSync('data')) process.exit();\n"
	wantReproduced(t, proofAfter, map[string]string{
		"read from": start + "fs.readFileSync('data/a.txt');",
		"written":   start + "fs.writeFileSync('data/a.txt', 'a');",
		"listed":    start + "equal(fs.readdirSync('data').length > 0, true);",
		"a slash":   start + "equal(fs.statSync('data/').isDirectory(), true);",
	})
}

func TestAReasonSaysWhereTheProgramThrew(t *testing.T) {
	const want = "TypeError: Cannot read properties of undefined (reading 'connectionString') (app.cjs:3)"
	if proof := proofAfter(t, "let settings;\nsettings.connectionString;"); !strings.HasSuffix(proof.Reason, want) {
		t.Errorf("got %q, want it to end with %q", proof.Reason, want)
	}
}
