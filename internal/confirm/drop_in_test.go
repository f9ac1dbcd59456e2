package confirm_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/looplint/looplint/internal/confirm"
	"github.com/looplint/looplint/internal/finding"
)

func TestAFaultShowsThroughAPackageThatCopiesNode(t *testing.T) {
	for name, code := range map[string]string{
		"fs-extra":      "const fs = require('fs-extra');\nfs.outputJson('out/a.json', {});\nconsole.log(fs.pathExistsSync('b'), fs.readJsonSync('out/a.json'));",
		"graceful-fs":   "const fs = require('graceful-fs');\nlet text;\nfs.readFile(__filename, (error, data) => { text = data; });\nconsole.log(text);",
		"cross-spawn":   "const child = require('cross-spawn')('node', ['-v']);\nchild.send('go');",
		"eventemitter3": "class Job extends require('eventemitter3') { constructor() { super(); this.emit('ready'); } }\nnew Job().on('ready', () => {});",
	} {
		proof := proofOf(t, code)
		if proof.Verdict != finding.Reproduced || !slices.Contains(proof.Assumptions, "Node's own API stands in for "+name) {
			t.Errorf("%s: got %s (%s) %q", name, proof.Verdict, proof.Reason, proof.Assumptions)
		}
	}
}

func TestAPackageThatIsOnlyLoadedIsNoAssumption(t *testing.T) {
	wantConfirmed(t, proofOf, []string{"require('fs-extra'); require('cross-spawn'); require('eventemitter3');\n" + fileServer})
}

// Each of these passes with the real package too.
var dropInChecks = map[string]string{
	"JSON":      "await fs.outputJson('a/b/c.json', { n: 1 }, { spaces: 1 }); equal(await fs.readFile('a/b/c.json', 'utf8'), '{\\n \"n\": 1\\n}\\n'); equal(fs.readJSONSync('a/b/c.json').n, 1);",
	"bad JSON":  "fs.writeFileSync('a', '{'); equal(await fs.readJson('a', { throws: false }), null); await assert.rejects(fs.readJson('a'));",
	"folders":   "await fs.ensureFile('a/b/c'); await fs.mkdirp('a/b'); await fs.emptyDir('a'); deepEqual(await fs.readdir('a'), []); await fs.remove('a'); fs.removeSync('a');",
	"transfers": "fs.outputFileSync('a/b', 'x'); await fs.ensureFile('a/b'); await fs.copy('a', 'c/d'); await fs.move('c/d', 'e/f'); deepEqual(fs.readdirSync('c'), []); equal(fs.readFileSync('e/f/b', 'utf8'), 'x');",
	"callbacks": "await new Promise((done) => fs.outputFile('a', 'x', done)); equal(await new Promise((done) => fs.pathExists('a', (_, is) => done(is))), true);",
	"a handle":  "const fd = await fs.open('a', 'w'); equal(typeof fd, 'number'); equal((await fs.write(fd, 'ab')).bytesWritten, 2); await fs.close(fd);",
	"errors":    "equal(new Emitter().emit('error', new Error('x')), false);",
	"removal":   "const bus = new Emitter().on('a', fail).once('a', fail).on('b', fail); bus.off('a', fail).off('b'); deepEqual(bus.eventNames(), []);",
	"commands":  "equal(require('cross-spawn').sync('echo', ['a']).stdout.toString(), 'a\\n');",
}

func TestAStandInActsLikeItsPackage(t *testing.T) {
	wantReproduced(t, func(t *testing.T, code string) finding.Proof {
		return proofOf(t, "const fs = require('fs-extra'), Emitter = require('eventemitter3'), assert = require('assert'), { equal, deepEqual, fail } = assert;\n"+
			"(async () => { "+code+" })().then(() => { "+fileServer+" });")
	}, dropInChecks)
}

func TestACompilersHelpersAreRunIfInstalled(t *testing.T) {
	files, f := onlyFinding(t, "if (require('tslib').__assign({}, { a: 2 }).a === 2) "+fileServer)
	if proof := confirm.Finding(t.Context(), files, f, 24); proof.Verdict != finding.Reproduced {
		t.Errorf("without the package: got %s (%s)", proof.Verdict, proof.Reason)
	}
	files["node_modules/tslib/index.js"] = &fstest.MapFile{Data: []byte("exports.__assign = Object.assign;")}
	if proof := confirm.Finding(t.Context(), files, f, 24); proof.Verdict != finding.Confirmed {
		t.Errorf("with it: got %s (%s) %q", proof.Verdict, proof.Reason, proof.Assumptions)
	}
}
