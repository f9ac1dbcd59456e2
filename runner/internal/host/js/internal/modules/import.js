// The ways into a graph of ES modules: the entry point, import() and require().
//
// Node's loader is itself asynchronous code, so a program can count the microtasks that it takes.
// The counts here were measured on each version.

const { codedError } = require('../errors');
const { withResolvers } = require('../language/promises');
const loop = require('../loop');
const { evaluate, start, nameNextStep } = require('./evaluate');
const graph = require('./graph');
const { directoryOf } = require('./locate');
const files = require('./native');
const { ExportsModule, SourceModule } = require('./records');

/** @typedef {import('./records').BaseModule} Module */

const TICKS_TO_FAIL = loop.version === 20 ? 3 : 4;
const TICKS_IF_LOADED = loop.version === 22 ? 3 : 2;
const TICKS_TO_DELIVER = 4;
const TICKS_TO_CRASH = 3;
const TURNS_TO_READ = 4;

/** @type {string | undefined} */
let mainFile;

/**
 * The height of the tree that a depth-first search finds under a module. Node's loader waits at each level.
 * @param {Module} root
 * @param {Set<Module>} seen Gains the whole graph.
 * @returns {number}
 */
function heightOf(root, seen) {
  seen.add(root);
  return root.dependencies.reduce((height, next) => (seen.has(next) ? height : Math.max(height, 1 + heightOf(next, seen))), 0);
}

/**
 * How many microtasks after import() a new module runs.
 * @param {number} height
 */
function ticksToRun(height) {
  if (loop.version === 20) return 10;
  if (loop.version === 22) return height === 0 ? 8 : 12 + 4 * height;
  return 5 + 2 * height;
}

/**
 * Node 20 reads every file but CommonJS through the thread pool.
 * @param {Module} root
 */
const isReadInPool = (root) => loop.version === 20 && !(root instanceof ExportsModule && root.kind !== 'json');

/** @param {import('../core').Operation} operation */
function completion(operation) {
  const { promise, resolve } = withResolvers();
  loop.io(operation, () => resolve(undefined));
  return promise;
}

/** @type {Map<Module, Promise<void> | null>} Null for the modules that need no more preparing. */
const preparations = new Map();

/** @param {Module} root */
function markPrepared(root) {
  /** @type {Set<Module>} */
  const members = new Set();
  heightOf(root, members);
  for (const member of members) preparations.set(member, null);
}

/**
 * Takes as long as Node does to read and link a graph.
 * @param {Module} root
 */
async function prepare(root) {
  const height = heightOf(root, new Set());
  if (isReadInPool(root)) await completion({ api: 'import', turns: TURNS_TO_READ * (height + 1), pool: true });
  for (let left = ticksToRun(height) - TICKS_IF_LOADED; left > 0; left--) await undefined;
  markPrepared(root);
}

/**
 * @param {unknown} specifier
 * @param {string} from
 * @param {any} [options]
 */
async function importDynamically(specifier, from, options) {
  const site = loop.site();
  let root;
  try {
    const target = graph.resolve(`${specifier}`, from);
    graph.checkType(target, options?.with?.type, from);
    root = graph.link(target, site);
  } catch (error) {
    for (let left = TICKS_TO_FAIL; left > 0; left--) await undefined;
    throw error;
  }
  for (let left = TICKS_IF_LOADED - 1; left > 0; left--) await undefined;
  if (!preparations.has(root)) preparations.set(root, prepare(root));
  if (root.status === 'linked') nameNextStep('import', site);
  await preparations.get(root);
  try {
    await evaluate(root);
  } finally {
    for (let left = TICKS_TO_DELIVER; left > 0; left--) await undefined;
  }
  return root.namespace();
}

/**
 * @param {string} file
 * @param {import('./native').Unit} [unit]
 */
async function importMain(file, unit = files.compile(file)) {
  mainFile = file;
  let settled = false;
  loop.onExit(() => (settled ? undefined : reportUnsettled()));
  const ready = loop.version === 20 ? completion({ api: 'import' }) : undefined;
  try {
    // The program starts inside a microtask, which is why its promises come before its ticks.
    nameNextStep('module', files.startOf(file));
    await ready;
    const root = graph.link({ key: file, create: () => new SourceModule(file, unit, '') });
    markPrepared(root);
    await evaluate(root);
    settled = true;
  } catch (error) {
    settled = true;
    for (let left = TICKS_TO_CRASH - 1; left > 0; left--) await undefined;
    nameNextStep('uncaughtException', { file: '', line: 0, column: 0 });
    await undefined;
    loop.uncaught(error, 'unhandledRejection');
  }
}

function reportUnsettled() {
  if (loop.version > 20) loop.write(2, `Warning: Detected unsettled top-level await at file://${mainFile}\n`);
  return 13;
}

/**
 * @param {Module} root
 * @param {Set<Module>} seen
 * @returns {boolean}
 */
function awaitsAnywhere(root, seen = new Set()) {
  if (seen.has(root)) return false;
  seen.add(root);
  return root.hasAwait || root.dependencies.some((next) => awaitsAnywhere(next, seen));
}

/** @param {string} file */
function requireModule(file) {
  const root = graph.link(graph.fileTarget(file));
  if (awaitsAnywhere(root)) {
    const message = 'require() cannot be used on an ESM graph with top-level await. Use import() instead.';
    throw codedError(Error, 'ERR_REQUIRE_ASYNC_MODULE', message);
  }
  if (root.status === 'evaluating') throw codedError(Error, 'ERR_REQUIRE_CYCLE_MODULE', `Cannot require() ES Module ${file} in a cycle.`);
  markPrepared(root);
  start(root);
  if (root.failure) throw root.failure.error;
  const names = root.names();
  if (names.includes('module.exports')) return root.getter('module.exports')?.();
  // Compiled code looks for this mark before it takes `default` for the default export.
  const needsMark = names.includes('default') && !names.includes('__esModule');
  return needsMark ? require('./namespace')(root, { __esModule: true }) : root.namespace();
}

/** @type {(file: string, query: string) => object} */
function importMeta(file, query) {
  const urlOf = (/** @type {string} */ path) => `file://${encodeURI(path).replace(/[?#]/g, encodeURIComponent)}`;
  const url = urlOf(file) + query;
  /** @param {string} specifier */
  const resolve = (specifier) => {
    if (/^(\.{0,2}\/|\w+:)/.test(specifier)) return new (require('../../node/url').URL)(specifier, url).href;
    const found = graph.resolve(specifier, file);
    return found.file ? urlOf(found.file) : `node:${specifier}`;
  };
  const main = loop.version > 20 && { main: file === mainFile };
  return { __proto__: null, dirname: directoryOf(file), filename: file, ...main, resolve, url };
}

module.exports = { importMain, importDynamically, requireModule, importMeta };
