// Turns stubs into real values for the built-in APIs that insist on them.

const defineLazily = require('../internal/lazy');
const { loadBuiltin } = require('../internal/modules/locate');
const { mayFurnish } = require('./lacks');
const { run } = require('./log');
const { STUB_TEXT, STUB_URL, stub, isStub } = require('./stub');

// The built-in modules whose functions would refuse a stub.
const STRICT = /^((fs|stream|readline)(\/promises)?|path|url|child_process|crypto|zlib|https?)$/;
const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');

let nextPort = 3000;
/** @type {Map<unknown, number>} */
const ports = new Map();

/** @param {unknown} owner The stub or variable that stands for a port, which is the same at each use. */
function portFor(owner) {
  if (!ports.has(owner)) ports.set(owner, nextPort++);
  return ports.get(owner);
}

/** @type {(name: string, exports: any) => void} */
function letModuleTakeStubs(name, exports) {
  if (!STRICT.test(name)) return;
  for (const [key, { value, get, configurable }] of Object.entries(Object.getOwnPropertyDescriptors(exports))) {
    if (!configurable || !/^[a-z]/.test(key)) continue;
    if (key === 'promises') defineLazily(exports, { promises: () => loadBuiltin(`${name}/promises`) });
    else if (get) defineLazily(exports, { [key]: () => takingStubs(name, key, get.call(exports)) });
    else if (typeof value === 'function') exports[key] = takingStubs(name, key, value);
  }
}

/** @type {(module: string, name: string, value: any) => unknown} */
function takingStubs(module, name, value) {
  if (typeof value !== 'function' || isStub(value)) return value;
  if (value[PROMISIFIED]) Reflect.defineProperty(value, PROMISIFIED, { value: takingStubs(`${module}/promises`, name, value[PROMISIFIED]) });
  return new Proxy(value, { apply: (fn, receiver, args) => Reflect.apply(fn, receiver, realArguments(module, name, args)) });
}

/** @type {NonNullable<import('../internal/hooks').Hooks['realArguments']>} */
const realArguments = (module, name, args) =>
  run.Assumptions.length > 0 || args.some(isStub) ? require('./arguments').fitArguments(module, name, args) : args;

/** @param {unknown} value Reading a stub as text admits it. */
const standsIn = (value) => isStub(value) && String(value) !== '';

/** @param {string} text It has a URL if it is a stub's text, perhaps with a path, query or fragment after it. */
function asUrl(text) {
  const rest = text.slice(STUB_TEXT.length);
  return text.startsWith(STUB_TEXT) && /^($|[/?#])/.test(rest) ? STUB_URL + rest.replace(/^\//, '') : undefined;
}

/** @param {string} text Reports whether it has nothing but the words that the driver puts in files, answers and arguments. */
function isMadeUp(text) {
  const words = [STUB_TEXT, ...require('./samples').words()];
  return text.trim().split(/\s+/).every((word) => words.includes(word.replace(/\d+$/, '')));
}

/** @type {NonNullable<import('../internal/hooks').Hooks['concrete']>} */
function concrete(value, kind) {
  // In a run that has assumed nothing, any text is the program's own.
  const text = isStub(value) ? String(value) : value;
  if (typeof text !== 'string' || run.Assumptions.length === 0) return undefined;
  if (kind === 'url') return asUrl(text);
  if (kind === 'json') return text === STUB_TEXT || (isMadeUp(text) && mayFurnish('data')) ? stub(() => {}) : undefined;
  if (text !== STUB_TEXT) return undefined;
  return kind === 'port' ? portFor(value) : text;
}

module.exports = { portFor, asUrl, letModuleTakeStubs, realArguments, standsIn, concrete };
