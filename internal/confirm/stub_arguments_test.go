package confirm_test

import "testing"

func TestNodesFunctionsTakeAStub(t *testing.T) {
	wantReproduced(t, proofAfter, map[string]string{
		"a file's contents":   "const fs = require('fs'); fs.writeFileSync(pkg.name, pkg.text, pkg.options); equal(fs.statSync(pkg.name).size > 0, true);",
		"a mode":              "const fs = require('fs'); fs.writeFileSync('a', '', { mode: pkg.mode }); fs.chmodSync('a', pkg.mode);",
		"a flag among others": "const fs = require('fs'); fs.mkdirSync('a/b/c', { recursive: pkg.deep, mode: pkg.mode }); fs.statSync('a/b/c');",
		"a callback":          "require('fs').writeFile('a', pkg.text, pkg.done);",
		"fs.promises":         "require('fs').promises.writeFile(pkg.name, pkg.text, pkg.encoding);",
		"an encoding":         "equal(Buffer.from('a', pkg.encoding).toString(pkg.encoding), 'a');",
		"a command":           "require('child_process').spawn(pkg.command, pkg.args, { cwd: pkg.root, env: pkg.env, stdio: pkg.stdio, timeout: pkg.ms });",
		"a promised command":  "require('util').promisify(require('child_process').exec)(pkg.command, pkg.options);",
		"a hash":              "equal(require('crypto').createHash(pkg.algorithm).update(pkg.data).digest('hex').length, 64);",
		"a count of bytes":    "require('crypto').randomBytes(pkg.size);",
		"compression":         "const zlib = require('zlib'); zlib.gzipSync(pkg.data, pkg.options); zlib.createGzip({ level: pkg.level });",
		"a request":           "require('http').get({ host: pkg.host, port: pkg.port, path: pkg.path, headers: pkg.headers }, (res) => res.resume());",
		"a secure request":    "require('https').get(pkg.url, (res) => res.resume());",
		"fetch":               "fetch(pkg.url, { method: pkg.method, headers: pkg.headers, body: pkg.body, signal: pkg.signal });",
		"a signal":            "require('timers/promises').setTimeout(1, null, { signal: pkg.signal }); AbortSignal.any([pkg.signal]);",
		"a limit":             "new (require('events'))().setMaxListeners(pkg.most); new (require('stream').PassThrough)({ highWaterMark: pkg.size });",
		"a clone":             "structuredClone({ row: pkg.row }).row.save();",
	})
}

func TestAStubActsAsAStream(t *testing.T) {
	const sink = "let got = 0; const stream = require('stream'), sink = new stream.Writable({ write(chunk, _, done) { got++; done(); } });\n"
	const check = "\nsetTimeout(() => equal(got > 0 && sink.writableFinished, true), 45);"
	wantReproduced(t, proofAfter, map[string]string{
		"piped from":         sink + "pkg.open().pipe(sink);" + check,
		"piped through":      sink + "stream.Readable.from(['a']).pipe(pkg.parser()).pipe(sink);" + check,
		"a pipeline's head":  sink + "stream.pipeline(pkg.open(), sink, require('assert').ifError);" + check,
		"a pipeline's stage": sink + "stream.promises.pipeline([stream.Readable.from(['a']), pkg.parser(), sink]);" + check,
		"a pipeline's end":   sink + "stream.promises.pipeline(stream.Readable.from(['a']), pkg.upload()).then(() => sink.end('a'));" + check,
		"waited for":         sink + "stream.finished(pkg.open(), () => sink.end('a'));" + check,
		"read by line":       sink + "require('readline').createInterface({ input: pkg.open() }).on('line', (line) => sink.write(line)).on('close', () => sink.end());" + check,
	})
}

func TestAStubEndsIfThatLeadsToTheFinding(t *testing.T) {
	wantReproduced(t, libraryProof, map[string]string{
		"end":          "require('pkg').open().on('end', () => { SPIN });",
		"an abort":     "require('pkg').signal.addEventListener('abort', () => { SPIN });",
		"an exit code": "require('pkg').run().on('close', (code) => { if (code !== 0) return; SPIN });",
	})
}

func TestMadeUpDataSuitsItsReader(t *testing.T) {
	wantReproduced(t, libraryProof, map[string]string{
		"an answer":           "fetch('http://example.invalid/').then((res) => res.json()).then((body) => { body.items.forEach((item) => { SPIN }); });",
		"a command's output":  "require('child_process').exec('inspect', (error, out) => { JSON.parse(out).state.pids.forEach(() => { SPIN }); });",
		"a list of objects":   "exports.run = (items) => { for (const item of items) { item.save(); SPIN } };",
		"a list of URLs":      "exports.run = (urls) => { for (const url of urls) { new URL(url); SPIN } };",
		"a stub's entries":    "exports.run = (table) => { for (const [name, row] of Object.entries(table)) { SPIN } };",
		"a copy of the setup": "exports.run = (options) => { const settings = { retries: 1, ...options }; settings.store.open(); SPIN };",
	})
}
