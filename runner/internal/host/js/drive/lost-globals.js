// Supplies the names that some code has only when a tool runs it: a test runner, or a compiler to CommonJS.

const loop = require('../internal/loop');
const { mayFurnish } = require('./lacks');
const { assume } = require('./log');
const plan = require('./plan');

const MISSING = /^ReferenceError: (\w+) is not defined$/;
const OF_A_TEST_RUNNER = /^(x?describe|suite|it|test|jest|vi|(before|after)(All|Each)?)$/;
const TYPESCRIPT = /\.tsx?$/;

/** @type {Map<string, { exports: object }>} */
const modules = new Map();

/** @param {string} file */
function moduleOf(file) {
  if (!modules.has(file)) modules.set(file, { exports: {} });
  return modules.get(file);
}

/** @type {Record<string, (file: string) => unknown>} What each name of CommonJS is in a file. */
const OF_COMMONJS = {
  __filename: (file) => file,
  __dirname: (file) => require('../internal/modules/locate').directoryOf(file),
  module: moduleOf,
  exports: (file) => moduleOf(file)?.exports,
  require: (file) =>
    Object.defineProperty(require('../node/module').createRequire(file), 'main', {
      get: () => (plan.Entry ? undefined : moduleOf(require('../node/process').argv[1])),
    }),
};

/** @type {(error: string, file?: string) => void} Notes a crash for want of one of the names. */
function noteLostGlobal(error, file = '') {
  const name = MISSING.exec(error)?.[1] ?? '';
  if (OF_A_TEST_RUNNER.test(name) || (Object.hasOwn(OF_COMMONJS, name) && TYPESCRIPT.test(file))) mayFurnish('globals');
}

function supplyLostGlobals() {
  require('./tests').defineGlobals();
  for (const [name, valueIn] of Object.entries(OF_COMMONJS)) {
    const get = () => {
      const { file } = loop.site();
      if (!TYPESCRIPT.test(file)) return undefined;
      assume('compiled', name);
      return valueIn(`/project/${file}`);
    };
    const set = (/** @type {unknown} */ value) => Object.defineProperty(globalThis, name, { value, writable: true });
    Object.defineProperty(globalThis, name, { get, set, configurable: true });
  }
}

module.exports = { noteLostGlobal, supplyLostGlobals };
