// Turns stubs into real values for the built-in APIs that insist on them.

const defineLazily = require('../internal/lazy');
const { run } = require('./log');
const { STUB_TEXT, STUB_URL, stub, isStub } = require('./stub');

// The built-in modules whose functions take any stub as text.
const STRICT = ['fs', 'fs/promises', 'path', 'url', 'child_process', 'crypto', 'zlib'];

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
  if (!STRICT.includes(name)) return;
  for (const [key, { value, get, configurable }] of Object.entries(Object.getOwnPropertyDescriptors(exports))) {
    if (!configurable || !/^[a-z]/.test(key)) continue;
    if (get) defineLazily(exports, { [key]: () => takingStubs(get.call(exports)) });
    else if (typeof value === 'function') exports[key] = takingStubs(value);
  }
}

/** @type {(value: any) => unknown} */
const takingStubs = (value) =>
  typeof value === 'function'
    ? new Proxy(value, { apply: (fn, receiver, args) => Reflect.apply(fn, receiver, args.map(asText)) })
    : value;

/** @type {(value: any) => unknown} */
function asText(value) {
  if (isStub(value)) return String(value);
  if (isStub(value?.cwd)) return { ...value, cwd: '.' };
  return Array.isArray(value) && value.some(isStub) ? value.map(asText) : value;
}

/** @param {string} text It has a URL if it is a stub's text, perhaps with a path, query or fragment after it. */
function asUrl(text) {
  const rest = text.slice(STUB_TEXT.length);
  return text.startsWith(STUB_TEXT) && /^($|[/?#])/.test(rest) ? STUB_URL + rest.replace(/^\//, '') : undefined;
}

/** @type {NonNullable<import('../internal/hooks').Hooks['concrete']>} */
function concrete(value, kind) {
  // Reading a stub as text admits it. In a run that has assumed nothing, any text is the program's own.
  const text = isStub(value) ? String(value) : value;
  if (typeof text !== 'string' || run.Assumptions.length === 0) return undefined;
  if (kind === 'url') return asUrl(text);
  if (text !== STUB_TEXT) return undefined;
  if (kind === 'json') return stub(() => {});
  return kind === 'port' ? portFor(value) : text;
}

module.exports = { portFor, letModuleTakeStubs, concrete };
