// Stands in for a test runner: it collects suites, hooks and tests, and runs them one after another.

const loop = require('../internal/loop');
const { loadBuiltin } = require('../internal/modules/locate');
const { assume } = require('./log');
const { parameterNames } = require('./samples');
const { stub, isProgramFunction } = require('./stub');

/** @typedef {'before' | 'after' | 'beforeEach' | 'afterEach'} Moment */
/** @typedef {{ name: string, body: Function }} Test */

// A first parameter with another name is Mocha's or Jest's `done`.
const CONTEXT = /^(_?s?t+\d?|ctx|context|test\w*)$|^\{/;

const admit = () => assume('runner');

/** @type {(members: object) => any} What it lacks, such as `expect` or `mock`, is a stub. */
function completed(members) {
  const rest = stub(admit);
  return new Proxy(members, { get: (own, key) => Reflect.get(key in own || key === '__esModule' ? own : rest, key) });
}

/** Mocha's `this`, on which hooks leave values for tests. */
const shared = completed({});

class Suite {
  /** @type {(Suite | Test)[]} */
  entries = [];
  /** @type {Record<Moment, Function[]>} */
  hooks = { before: [], after: [], beforeEach: [], afterEach: [] };

  /** @param {Suite[]} outer From the outermost in. */
  constructor(outer) {
    /** @type {Suite[]} */
    this.path = [...outer, this];
  }

  /** If marked code is in some tests, the others are left out. */
  async run(isChoosy = isMarked(this)) {
    for (let entry; (entry = this.entries.shift()); ) {
      if (isChoosy && !isMarked(entry)) continue;
      await (entry instanceof Suite ? entry.run(isChoosy) : this.runTest(entry));
    }
    await this.runHooks(this.hooks.after.splice(0));
  }

  /** @param {Test} test */
  async runTest({ name, body }) {
    await new Promise(loadBuiltin('timers').setImmediate);
    await this.runHooks(this.path.flatMap(({ hooks }) => hooks.before.splice(0)));
    await this.runHooks(this.path.flatMap(({ hooks }) => hooks.beforeEach));
    loop.write(1, `${(await passes(body)) ? 'ok' : 'not ok'} ${name}\n`);
    await this.runHooks(this.path.toReversed().flatMap(({ hooks }) => hooks.afterEach));
  }

  /** @param {Function[]} hooks */
  async runHooks(hooks) {
    for (const hook of hooks) if (!(await passes(hook))) loop.write(1, 'not ok a hook\n');
  }
}

/** @type {(entry: Suite | Test) => boolean} */
const isMarked = (entry) =>
  entry instanceof Suite ? entry.entries.some(isMarked) : String(entry.body).includes('__looplint');

/** @type {(args: unknown[]) => Test | undefined} */
function testIn(args) {
  const body = args.find(isProgramFunction);
  const isSkipped = args.some((arg) => typeof arg === 'object' && /** @type {any} */ (arg)?.skip);
  return body && !isSkipped ? { name: typeof args[0] === 'string' ? args[0] : body.name, body } : undefined;
}

/** @param {Function} body Of a test or a hook. It ends with its promise, or with `done` if it takes that. */
async function passes(body) {
  const inner = new Suite([]);
  let subtests = Promise.resolve();
  const context = completed({
    ...hookAdders(() => inner),
    assert: completed({ ...loadBuiltin('assert') }),
    test(/** @type {unknown[]} */ ...args) {
      const test = testIn(args);
      return (subtests = subtests.then(() => test && inner.runTest(test)));
    },
  });
  const isPassed = await new Promise((resolve, reject) => {
    const done = (/** @type {unknown} */ error) => (error ? reject(error) : resolve(true));
    const args = CONTEXT.test(parameterNames(body)[0]) ? [context, done] : [done];
    Promise.resolve(body.apply(shared, args)).then(() => body.length < args.length && resolve(true), reject);
  }).catch(() => false);
  await subtests;
  await inner.runHooks(inner.hooks.after);
  return isPassed;
}

/** @param {() => Suite} owner */
function hookAdders(owner) {
  /** @type {(moment: Moment) => (...args: unknown[]) => void} */
  const adder = (moment) => (...args) => void owner().hooks[moment].push(...args.filter(isProgramFunction));
  const [before, after] = [adder('before'), adder('after')];
  return { before, after, beforeAll: before, afterAll: after, beforeEach: adder('beforeEach'), afterEach: adder('afterEach') };
}

const root = new Suite([]);
let current = root;
let isRunning = false;

/** @param {Suite | Test} entry */
function collect(entry) {
  admit();
  current.entries.push(entry);
  if (isRunning) return;
  isRunning = true;
  loop.onIdle(() => root.run().then(() => (isRunning = false)));
}

/** @param {Test} suite */
function collectSuite({ body }) {
  const outer = current;
  const suite = new Suite(outer.path);
  collect(suite);
  current = suite;
  try {
    body.call(shared, shared);
  } finally {
    current = outer;
  }
}

/** @type {(add: (test: Test) => void) => any} Gives `describe` or `it`, with the forms that runners have in common. */
function declaring(add) {
  /** @param {unknown[]} args */
  function declare(...args) {
    const test = testIn(args);
    if (test) add(test);
  }
  /** @type {(rows: unknown) => (name: unknown, body: Function) => void} Its first row stands for a table. */
  const each = (rows) => (name, body) => {
    const row = Array.isArray(rows) ? [rows[0]].flat() : [];
    declare(name, Object.assign(() => body(...row), { toString: () => String(body) }));
  };
  return Object.assign(declare, { only: declare, concurrent: declare, each, skip() {}, todo() {} });
}

const [suite, test] = [declaring(collectSuite), declaring(collect)];
const members = { describe: suite, suite, context: suite, it: test, test, specify: test, ...hookAdders(() => current) };

/** What a runner's module exports. That of Node can be called. */
const runner = completed(Object.assign(declaring(collect), members));

function defineGlobals() {
  const skipped = { xdescribe: suite.skip, xit: test.skip };
  Object.assign(globalThis, members, skipped, { expect: runner.expect, jest: runner.jest, vi: runner.vi });
}

module.exports = { runner, defineGlobals };
