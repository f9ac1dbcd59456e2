package confirm_test

import (
	"testing"

	"github.com/looplint/looplint/internal/confirm"
	"github.com/looplint/looplint/internal/finding"
)

// proofInTests confirms a hazard that the tests reach only after the steps that they name.
func proofInTests(t *testing.T, code string) finding.Proof {
	t.Helper()
	return proofOf(t, `const steps = [], did = (step) => () => void steps.push(step);
const slowly = (step) => () => require('timers/promises').setTimeout(20).then(did(step));
function hazardAfter(...expected) {
  require('assert').deepEqual(steps, expected);
  let text;
  require('fs').readFile(__filename, (error, data) => { text = data; });
  console.log(text);
}
`+code)
}

func TestTestsAndHooksRunInTurn(t *testing.T) {
	wantReproduced(t, proofInTests, map[string]string{
		"hooks": `describe('a', () => {
			it('first', slowly('first')); before(slowly('before')); beforeEach(did('outer')); afterEach(slowly('after'));
			describe('b', () => { beforeEach(did('inner')); it('second', () => hazardAfter('before', 'outer', 'first', 'after', 'outer', 'inner')); });
		});`,
		"done":             "it('a', (finish) => void slowly('a')().then(finish)); it('b', () => hazardAfter('a'));",
		"a failed test":    "test('a', () => { throw new Error('no'); }); test('b', () => { expect(1).toBe(1); hazardAfter(); });",
		"mocha's this":     "describe('a', function () { this.timeout(9); before(function () { this.n = 1; }); it('b', function () { if (this.n === 1) hazardAfter(); }); });",
		"skipped tests":    "it.skip('a', did('a')); xit('b', did('b')); it('c', { skip: true }, did('c')); it.only('d', () => hazardAfter());",
		"a table":          "test.each([[1, 2]])('a', (one, two) => two === 2 && hazardAfter());",
		"vitest":           "const { test, beforeAll } = require('vitest'); beforeAll(slowly('a')); test('b', ({ expect, task }) => hazardAfter('a'));",
		"node:test's done": "const test = require('node:test'); test('a', (t, done) => void slowly('a')().then(done)); test('b', () => hazardAfter('a'));",
		"subtests": `const { test } = require('node:test');
			test('a', (t) => { t.after(did('after')); t.before(did('before')); t.test('b', slowly('b')); t.test('c', did('c')); });
			test('d', () => hazardAfter('before', 'b', 'c', 'after'));`,
	})
}

func TestOnlyTheTestsThatHoldAFindingAreRun(t *testing.T) {
	wantReproduced(t, proofOf, map[string]string{
		"after one that never ends": "it('a', (done) => {});\nit('b', () => {\n" + spin + "});",
	})
}

func TestASkippedTestProvesNothing(t *testing.T) {
	wantUnconfirmed(t, proofInTests, []string{"describe.skip('a', () => it('b', () => hazardAfter()));", "it('a', () => hazardAfter('never'));"})
}

func TestAProgramSeesNoRunnerUnlessItNeedsOne(t *testing.T) {
	wantConfirmed(t, proofOf, []string{"if (typeof describe === 'undefined') " + fileServer})
}

func TestTypeScriptGetsTheNamesOfCommonJS(t *testing.T) {
	const server = "import { createServer } from 'http';\nimport { readFileSync } from 'fs';\n" +
		"const start = () => createServer((req, res) => res.end(readFileSync('/project/src/app.ts'))).listen(0);\n"
	proofIn := func(name string) func(*testing.T, string) finding.Proof {
		return func(t *testing.T, code string) finding.Proof {
			files, f := onlyFindingIn(t, map[string]string{name: server + code})
			return confirm.Finding(t.Context(), files, f, 24)
		}
	}
	wantReproduced(t, proofIn("src/app.ts"), map[string]string{
		"paths":   "if (__dirname + '/app.ts' === __filename) start();",
		"require": "if (require('path').sep === '/') start();",
		"main":    "exports.start = start; if (require.main === module) start();",
	})
	wantUnconfirmed(t, proofIn("src/app.mjs"), []string{"if (__dirname) start();"})
}
