// What rewritten programs call; see package rewrite. Each part loads when a program first needs it.

/** @typedef {import('./async-generator').Locate} Locate */

/** For each module that brings goja's built-in objects closer to V8's and is not yet loaded, the words that show a file may need it. */
const fillers = new Map([
  ['./errors', ['captureStackTrace', 'prepareStackTrace', 'stackTraceLimit']],
  ['./json', ['JSON.parse', 'json(', '.json']],
  ['./resources', ['ispose']],
  ['./from-async', ['fromAsync']],
  ['./promise-try', ['.try(']],
  ['./locale', ['toLocale', 'localeCompare', 'Date(']],
  ['./too-new', ['withResolvers', 'groupBy', '.union', '.intersection', 'ifference', 'Promise.try', 'RegExp.escape', 'getOrInsert', 'Base64', 'Hex']],
  ['./unmodelled', ['RegExp.$', 'RegExp.last', 'RegExp.left', 'RegExp.right', 'maxByteLength', 'resizable']],
]);

/** @type {typeof import('./async-generator') | undefined} */
let loadedGenerators;
/** @returns {typeof import('./async-generator')} */
const generators = () => (loadedGenerators ??= require('./async-generator'));

/** @type {((holder: object) => void) | undefined} */
let markAsyncMethods;

/** @type {(object: unknown, key: unknown) => never} */
function failToRead(object, key) {
  throw new TypeError(`Cannot read properties of ${object} (reading '${String(key)}')`);
}

module.exports = {
  /** @param {import('../modules/native').Unit} unit */
  prepareFor(unit) {
    fillers.forEach((words, filler) => {
      if (!unit.mentions(words)) return;
      fillers.delete(filler);
      require(filler);
    });
  },

  newTarget: native('newTarget'),

  failToRead,
  /** @type {(object: null | undefined, name: string) => never} */
  failToSet(object, name) {
    throw new TypeError(`Cannot set properties of ${object} (setting '${name}')`);
  },
  /** @type {(object: unknown, name: string) => unknown} */
  readable: (object, name) => object ?? failToRead(object, name),
  /** @type {(value: unknown, what: string) => unknown} */
  destructurable(value, what) {
    if (value == null) throw new TypeError(`Cannot destructure ${what} as it is ${value}.`);
    return value;
  },
  /** @type {(value: any, code: string) => unknown} */
  iterable(value, code) {
    if (value?.[Symbol.iterator] == null) throw new TypeError(`${code} is not iterable`);
    return value;
  },

  /** @type {(body: GeneratorFunction, self: unknown, args: IArguments) => object} */
  asyncGenerator: (body, self, args) => generators().create(Reflect.apply(body, self, args)),
  /** @type {(fn: Function, name?: string) => Function} */
  asyncGeneratorFunction: (fn, name) => generators().markFunction(fn, name),
  /** @param {object[]} holders */
  asyncMethods(...holders) {
    holders.forEach((markAsyncMethods ??= require('./async-methods')));
    return holders[0];
  },
  /** @type {(locate: Locate, value: unknown) => object} */
  yield: (locate, value) => new (generators().Yield)(locate, value, false),
  /** @type {(locate: Locate, value: unknown) => object} */
  delegate: (locate, value) => new (generators().Yield)(locate, value, true),
  /** @param {(key: string | symbol) => unknown} lookUp */
  superObject: (lookUp) => new Proxy({}, { get: (_, key) => lookUp(key) }),
  /** @type {(iterable: unknown, code?: string) => object} */
  iterate: (iterable, code) => new (require('./async-iteration').Iteration)(iterable, code),
  /** @type {(source: string, flags: string) => RegExp} */
  regExp: (source, flags) => require('./regexp')(source, flags),
  resources: () => new (require('./resources').Resources)(),
};
