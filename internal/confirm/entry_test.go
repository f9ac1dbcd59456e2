package confirm_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/looplint/looplint/internal/finding"
)

// libraryProof confirms the one hazard of a module. SPIN stands for a busy wait, and RACE for a deadline
// of `ms` on `work` that is never cleared.
func libraryProof(t *testing.T, code string) finding.Proof {
	t.Helper()
	const race = "return Promise.race([work, new Promise((_, fail) => { setTimeout(() => fail(new Error('late')), ms); })]);"
	return proofOf(t, strings.NewReplacer("SPIN", spin, "RACE", race).Replace(code))
}

func TestACallFindsItsWayThroughTheExports(t *testing.T) {
	wantReproduced(t, libraryProof, map[string]string{
		"an instance":              "class A { run() { SPIN } }\nmodule.exports = new A();",
		"a named instance":         "class A { run() { SPIN } }\nconst a = new A();\nmodule.exports = { a };",
		"a subclass":               "class Base { run() { SPIN } }\nmodule.exports = class extends Base {};",
		"an alias of the exports":  "const api = module.exports;\napi.run = () => { SPIN };",
		"an object filled later":   "const api = {};\napi.run = () => { SPIN };\nmodule.exports = api;",
		"a property of a function": "function main() {}\nmain.run = () => { SPIN };\nmodule.exports = main;",
		"Object.assign":            "function run() { SPIN }\nObject.assign(module.exports, { run });",
		"nested objects":           "module.exports = { a: { b: { run() { SPIN } } } };",
		"a factory of instances":   "class A { run() { SPIN } }\nmodule.exports = (options) => new A(options);",
		"a factory of objects":     "exports.create = () => ({ run() { SPIN } });",
		"an async factory":         "exports.create = async () => { await null; function run() { SPIN } return { run }; };",
		"middleware":               "module.exports = (options) => (req, res, next) => { SPIN next(); };",
		"a factory of factories":   "exports.a = () => ({ b: () => ({ run() { SPIN } }) });",
		"a method that makes":      "module.exports = class { open() { return { run() { SPIN } }; } };",
		"a generator":              "exports.run = function* () { yield 1; SPIN };",
		"an async generator":       "exports.run = async function* () { yield 1; SPIN };",
	})
}

func TestRequestsReachTheHandlersOfFrameworks(t *testing.T) {
	wantReproduced(t, libraryProof, map[string]string{
		"h3":                  "require('h3').eventHandler((event) => { SPIN });",
		"tRPC":                "require('@trpc/server').initTRPC.create().procedure.input(String).mutation(({ input }) => { if (input.id) { SPIN } });",
		"Apollo":              "const { ApolloServer } = require('@apollo/server');\nnew ApolloServer({ resolvers: [{ Query: { me(_, args) { SPIN } } }] });",
		"Apollo's context":    "require('@apollo/server/standalone').startStandaloneServer(null, { context() { SPIN } });",
		"Yoga":                "require('graphql-yoga').createSchema({ resolvers: { Query: { me: { resolve() { SPIN } } } } });",
		"graphql-js":          "new (require('graphql').GraphQLObjectType)({ fields: { me: { resolve(_, args) { SPIN } } } });",
		"Hono's on":           "new (require('hono').Hono)().on('PURGE', '/cache', (c) => { SPIN });",
		"Hono's middleware":   "require('hono/factory').createMiddleware((c, next) => { SPIN });",
		"gRPC":                "new (require('@grpc/grpc-js').Server)().addService({}, { size(call, callback) { SPIN } });",
		"Passport":            "new (require('passport-local'))((name, password, done) => { if (typeof password === 'string') { SPIN } });",
		"multer":              "require('multer').diskStorage({ destination: 'files', filename(req, file, cb) { SPIN } });",
		"a late Fastify hook": "require('fastify')().get('/', { onSend() { SPIN } }, () => {});",
	})
}

func TestArgumentsSuitTheirNames(t *testing.T) {
	wantReproduced(t, libraryProof, map[string]string{
		"words that end like others": `exports.run = (items, account, profile, context, report) => {
			if (Array.isArray(items) && [account, profile, context, report].every((one) => Object(one) === one)) { SPIN } };`,
		"last words": `exports.run = (userID, MAX_COUNT, retry_ms, baseURL) => {
			if (typeof userID === 'string' && MAX_COUNT === 1 && retry_ms > 100 && new URL(baseURL)) { SPIN } };`,
		"numbers":                           "exports.run = (pid, concurrency) => { if ([pid, concurrency].every(Number.isInteger)) { SPIN } };",
		"a name that misleads":              "exports.run = (event) => { if (JSON.parse(event.body)) { SPIN } };",
		"a name that misleads, taken apart": "exports.run = (user) => { const { role } = user; if (role) { SPIN } };",
		"text that is read as text":         "exports.run = (user) => { if (user.trim() && typeof user === 'string') { SPIN } };",
		"a request's method":                "exports.run = (req, res) => { if (req.method !== 'PUT') return; SPIN };",
		"a request for a method":            "exports.POST = (request) => { if (new URL(request.url) && request.method.length === 4) { SPIN } };",
		"a route's hook":                    "require('fastify')().get('/', { preHandler: [() => { SPIN }] }, () => {});",
		"a compound word":                   "exports.run = (tmpdir) => { if (typeof tmpdir === 'string') { SPIN } };",
		"a working directory":               "exports.run = (cwd) => { require('child_process').execFileSync('ls', { cwd }); SPIN };",
		"bytes":                             "exports.run = (buffer) => { if (Buffer.isBuffer(buffer)) { SPIN } };",
		"a signal":                          "exports.run = ({ signal }) => { if (!signal.aborted) { SPIN } };",
		"seconds":                           "exports.run = (work, seconds) => { const ms = seconds * 1000; RACE };",
		"a duration in a pattern":           "exports.run = (work, { timeout: ms }) => { RACE };",
		"work that gives a promise":         "exports.run = (fn, ms) => { const work = fn().then(String); RACE };",
		"a comment in a constructor":        "module.exports = class { constructor(ms /* (in all) */, b) { this.ms = ms; } run(work) { const { ms } = this; RACE } };",
		"a constructor with no parameters":  "module.exports = class extends require('events') { constructor() { super(...arguments); } run() { SPIN } };",
		"a parent's constructor": "class Base { constructor(ms) { this.ms = ms; } }\n" +
			"module.exports = class extends Base { run(work) { const { ms } = this; RACE } };",
	})
}

func TestACallIsPreparedOnlyIfItMustBe(t *testing.T) {
	const call, option = "run is called directly, with made-up arguments", "the options have a made-up value for "
	first := func(name string) string { return "it is set up by calling " + name + ", with made-up arguments" }
	for name, c := range map[string]struct {
		code string
		want []string
	}{
		"an option that has a default": {"exports.run = (work, options) => { const ms = options.timeout ?? 500; RACE };", []string{call}},
		"an option that has none": {
			"exports.run = (work, options) => { const ms = options.timeout; if (!ms) return work; RACE };", []string{call, option + "timeout"},
		},
		"an option of the constructor": {
			"module.exports = class { constructor(config) { this.url = new URL(config.url); } run(work, ms) { RACE } };", []string{call, option + "url"},
		},
		"options that Node reads too": {
			"exports.run = (work, options) => { new (require('events'))(options); const ms = options.timeout; if (ms) RACE };", []string{call, option + "timeout"},
		},
		"a start that is not needed": {"module.exports = class { start() {} run(work, ms) { RACE } };", []string{call}},
		"a start that is": {
			"module.exports = class { async connect() { await null; this.on = true; } run(work, ms) { if (this.on) RACE } };", []string{call, first("connect")},
		},
		"a start that calls back": {
			"let on; exports.open = (done) => setImmediate(() => { on = true; done(); });\nexports.run = (work, ms) => { if (on) RACE };", []string{call, first("open")},
		},
		"options that are cloned": {"exports.run = (work, ms, options) => { structuredClone(options); RACE };", []string{call}},
		"an abort":                {"exports.run = (work, ms, signal) => { if (signal.aborted) RACE };", []string{call, "a stub's aborted is true"}},
		"a getter":                {"module.exports = { get run() { setTimeout(() => {}, 2 ** 31); return undefined; } };", []string{call}},
		"a rejection that the call's own arguments cause": {
			`const { setTimeout: sleep } = require('timers/promises');
			const label = async (options) => { await sleep(1); if (options.prefix.length > 9) throw new Error('long'); };
			exports.run = async (options) => { const text = label(options); await sleep(20); return await text; };`, []string{call, "the promise rejects"},
		},
		"a factory": {"exports.create = () => ({ run(work, ms) { RACE } });", []string{first("create"), call}},
	} {
		t.Run(name, func(t *testing.T) {
			if proof := libraryProof(t, c.code); !slices.Equal(proof.Assumptions, c.want) {
				t.Errorf("got %s (%s) assuming %q, want %q", proof.Verdict, proof.Reason, proof.Assumptions, c.want)
			}
		})
	}
}

func TestWhatNoCallerCanReachStaysUnconfirmed(t *testing.T) {
	for name, code := range map[string]string{
		"a private method":               "class A { #run() { SPIN } }\nmodule.exports = new A();",
		"a start that fails":             "let on; exports.init = async () => { on = true; throw new Error('no'); };\nexports.run = () => { if (on) { SPIN } };",
		"an overridden method":           "class Base { run() { SPIN } }\nmodule.exports = class extends Base { run() {} };",
		"classes that extend each other": "class A extends B { run() { SPIN } }\nclass B extends A {}",
		"a factory that throws":          "exports.create = () => { if (Date.now()) throw new Error('no'); return { run() { SPIN } }; };",
		"a factory that calls itself":    "function create(n) { if (n) return create(n - 1); return { run() { SPIN } }; }",
		"objects that hold each other":   "const a = {}, b = { a };\na.b = b;\na.run = () => { SPIN };",
	} {
		t.Run(name, func(t *testing.T) {
			if proof := libraryProof(t, code); proof.Verdict != finding.Unconfirmed || !strings.HasPrefix(proof.Reason, "no run reached this code") {
				t.Errorf("got %s (%s)", proof.Verdict, proof.Reason)
			}
		})
	}
}

func TestALibraryNeedsNoHost(t *testing.T) {
	wantReproduced(t, libraryProof, map[string]string{
		"an interval that is unreferenced": `const api = require('api');
			let version = 0;
			exports.watch = (interval) => setInterval(async () => { version = await api.since(version); }, interval).unref();`,
		"a daemon for each call": "exports.launch = () => require('child_process').spawn('d', [], { detached: true, stdio: 'ignore' }).pid;",
	})
}

func TestAGeneratorsPromisesAreAwaited(t *testing.T) {
	proof := libraryProof(t, `exports.count = function* () {
		const names = yield require('fs/promises').readdir('.');
		if (Array.isArray(names)) { `+spin+` }
	};`)
	if proof.Verdict != finding.Reproduced {
		t.Errorf("got %s (%s)", proof.Verdict, proof.Reason)
	}
}
