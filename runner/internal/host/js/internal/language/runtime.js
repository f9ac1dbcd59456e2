// What rewritten programs call; see package rewrite. Each part loads when a program first needs it.

/** @typedef {import('./async-generator').Locate} Locate */

/** For each module that brings goja's built-in objects closer to V8's, the words that show a file may need it. */
const fillers = new Map([
  ['./errors', ['captureStackTrace', 'prepareStackTrace', 'stackTraceLimit']],
  ['./resources', ['ispose']],
  ['./from-async', ['fromAsync']],
  ['./promise-try', ['.try(']],
  ['./locale', ['toLocale', 'localeCompare']],
  ['./too-new', ['withResolvers', 'groupBy', '.union', '.intersection', 'ifference', 'Promise.try', 'RegExp.escape', 'getOrInsert', 'Base64', 'Hex']],
  ['./unmodelled', ['RegExp.$', 'RegExp.last', 'maxByteLength']],
]);

/** @type {typeof import('./async-generator') | undefined} */
let loadedGenerators;
/** @returns {typeof import('./async-generator')} */
const generators = () => (loadedGenerators ??= require('./async-generator'));

module.exports = {
  /** @param {import('../modules/native').Unit} unit */
  prepareFor(unit) {
    fillers.forEach((words, filler) => {
      if (words.some((word) => unit.mentions(word))) require(filler);
    });
  },

  /** @type {(object: null | undefined, name: string) => never} */
  failToRead(object, name) {
    throw new TypeError(`Cannot read properties of ${object} (reading '${name}')`);
  },

  /** @type {(body: GeneratorFunction, self: unknown, args: IArguments) => object} */
  asyncGenerator: (body, self, args) => generators().create(Reflect.apply(body, self, args)),
  /** @type {(fn: Function, name?: string) => Function} */
  asyncGeneratorFunction: (fn, name) => generators().markFunction(fn, name),
  /** @type {(locate: Locate, value: unknown) => object} */
  yield: (locate, value) => new (generators().Yield)(locate, value, false),
  /** @type {(locate: Locate, value: unknown) => object} */
  delegate: (locate, value) => new (generators().Yield)(locate, value, true),
  /** @param {(key: string | symbol) => unknown} lookUp */
  superObject: (lookUp) => new Proxy({}, { get: (_, key) => lookUp(key) }),
  /** @param {unknown} iterable */
  iterate: (iterable) => new (require('./async-iteration').Iteration)(iterable),
  /** @type {(source: string, flags: string) => RegExp} */
  regExp: (source, flags) => require('./regexp')(source, flags),
  resources: () => new (require('./resources').Resources)(),
};
