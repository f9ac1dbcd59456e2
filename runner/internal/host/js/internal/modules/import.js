// The ways into a graph of ES modules: the entry point, import() and require().
//
// Node's loader is itself asynchronous code, so a program can count the microtasks that it takes.
// The counts here were measured on each version.

const { codedError } = require('../errors');
const loop = require('../loop');
const { evaluate, start } = require('./evaluate');
const graph = require('./graph');
const { directoryOf } = require('./locate');

/** @typedef {import('./graph').BaseModule} Module */

const TICKS_TO_FAIL = loop.version === 20 ? 3 : 4;
const TICKS_IF_LOADED = loop.version === 22 ? 3 : 2;
const TICKS_TO_DELIVER = 4;
const TICKS_TO_CRASH = 3;
const TURNS_TO_READ = 4;

/** @type {string | undefined} */
let mainFile;

/**
 * The number of levels of imports under a module, which the loader works through one after another.
 * @param {Module} root
 * @param {Set<Module>} added Only these are searched.
 */
function depthOf(root, added) {
  const seen = new Set([root]);
  let depth = 0;
  for (let level = root.dependencies; level.length > 0; depth++) {
    level = level.filter((next) => added.has(next) && !seen.has(next) && seen.add(next)).flatMap((next) => next.dependencies);
  }
  return depth;
}

/** @param {number} depth */
function ticksToLink(depth) {
  if (loop.version === 20) return 10;
  if (loop.version === 22) return depth === 0 ? 8 : 12 + 4 * depth;
  return 5 + 2 * depth;
}

/**
 * Node 20 reads every file but CommonJS through the thread pool.
 * @param {Module} root
 */
const isReadInPool = (root) => loop.version === 20 && !(root instanceof graph.ExportsModule && root.kind !== 'json');

/** @param {number} turns */
const read = (turns) => new Promise((resolve) => loop.io({ api: 'import', turns, pool: true }, () => resolve(undefined)));

/** @type {Map<Module, Promise<void>>} The modules that an import() is still loading. */
const arriving = new Map();

/**
 * @param {Module} root
 * @param {Set<Module>} added
 */
async function arrive(root, added) {
  const depth = depthOf(root, added);
  if (isReadInPool(root)) await read(TURNS_TO_READ * (depth + 1));
  for (let left = ticksToLink(depth) - TICKS_IF_LOADED; left > 0; left--) await undefined;
  arriving.delete(root);
}

/**
 * @param {unknown} specifier
 * @param {string} from
 * @param {any} options
 */
async function importDynamically(specifier, from, options) {
  let linked;
  try {
    const target = graph.resolve(`${specifier}`, from);
    graph.checkType(target, options?.with?.type, from);
    linked = graph.link(target);
  } catch (error) {
    for (let left = TICKS_TO_FAIL; left > 0; left--) await undefined;
    throw error;
  }
  const { root, added } = linked;
  if (added.has(root)) arriving.set(root, arrive(root, added));
  await arriving.get(root);
  for (let left = TICKS_IF_LOADED - 1; left > 0; left--) await undefined;
  try {
    await evaluate(root);
  } finally {
    for (let left = TICKS_TO_DELIVER; left > 0; left--) await undefined;
  }
  return root.namespace();
}

/** @param {string} file */
async function importMain(file) {
  mainFile = file;
  let settled = false;
  loop.onExit(() => (settled ? undefined : reportUnsettled()));
  try {
    // The program must start inside a microtask, which is why its promises come before its ticks.
    await (loop.version === 20 ? new Promise((resolve) => loop.io({ api: 'import' }, () => resolve(undefined))) : undefined);
    await evaluate(graph.link(graph.fileTarget(file)).root);
    settled = true;
  } catch (error) {
    settled = true;
    for (let left = TICKS_TO_CRASH; left > 0; left--) await undefined;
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
  const { root } = graph.link(graph.fileTarget(file));
  if (awaitsAnywhere(root)) {
    const message = 'require() cannot be used on an ESM graph with top-level await. Use import() instead.';
    throw codedError(Error, 'ERR_REQUIRE_ASYNC_MODULE', message);
  }
  if (root.status === 'evaluating') throw codedError(Error, 'ERR_REQUIRE_CYCLE_MODULE', `Cannot require() ES Module ${file} in a cycle.`);
  start(root);
  if (root.failure) throw root.failure.error;
  const names = root.names();
  if (names.includes('module.exports')) return root.getter('module.exports')?.();
  // Compiled code looks for this mark before it takes `default` for the default export.
  const needsMark = names.includes('default') && !names.includes('__esModule');
  return needsMark ? require('./namespace')(root, { __esModule: true }) : root.namespace();
}

/** @param {string} file */
function importMeta(file) {
  const urlOf = (/** @type {string} */ path) => `file://${encodeURI(path).replace(/[?#]/g, encodeURIComponent)}`;
  const url = urlOf(file);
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
