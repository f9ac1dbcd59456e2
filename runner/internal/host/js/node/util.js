const { callbackify, promisify } = require('../internal/util/callbacks');
const {
  validateAbortSignal,
  validateFunction,
  validateInteger,
  validateObject,
  validateOneOf,
  validateString,
} = require('../internal/validate');

/** @type {(child: Function, parent: Function) => void} */
function inherits(child, parent) {
  if (child === undefined || child === null) validateFunction(child, 'ctor');
  if (parent === undefined || parent === null) validateFunction(parent, 'superCtor');
  if (parent.prototype === undefined) validateObject(parent.prototype, 'superCtor.prototype');
  Object.setPrototypeOf(child.prototype, parent.prototype);
  Object.defineProperty(child, 'super_', { value: parent, writable: true, configurable: true });
}

/** @type {Set<unknown>} The codes, and the functions without one, that have had their warning. */
const warnedOf = new Set();

/** @type {(fn: Function, message: string, code?: string) => Function} */
function deprecate(fn, message, code) {
  if (code !== undefined) validateString(code, 'code');
  /** @type {(this: unknown, ...args: unknown[]) => unknown} */
  function deprecated(...args) {
    if (!warnedOf.has(code ?? deprecated)) require('./process').emitWarning(message, 'DeprecationWarning', code);
    warnedOf.add(code ?? deprecated);
    return native('newTarget')(new.target) ? Reflect.construct(fn, args, new.target) : fn.apply(this, args);
  }
  if (fn.prototype) deprecated.prototype = fn.prototype;
  return Object.setPrototypeOf(deprecated, fn);
}

/** Node reads NODE_DEBUG once, at start-up, and a modelled program starts without it. */
const debuglog = () => Object.assign(() => {}, { enabled: false });

/** @type {(format: string | string[], text: string, options?: { validateStream?: boolean }) => string} */
function styleText(format, text, options) {
  validateString(text, 'text');
  const { colors, paint } = require('../internal/inspect/colors');
  const names = [format].flat().filter((name) => name !== 'none');
  for (const name of names) validateOneOf(name, 'format', Object.keys(colors));
  // The standard streams are pipes, which get no colour.
  return options?.validateStream === false ? names.reduceRight(paint, text) : text;
}

/** @param {any} signal */
async function aborted(signal) {
  validateAbortSignal(signal ?? null, 'signal');
  if (signal.aborted) return Promise.resolve();
  return new Promise((resolve) => require('../internal/events/sources').listen(signal, 'abort', resolve, true));
}

/** @type {() => Map<number, [code: string, text: string]>} */
const getSystemErrorMap = () =>
  new Map(Object.entries(require('../internal/errno')).map(([code, [errno, text]]) => [errno, [code, text]]));

/** @param {0 | 1} field */
const systemErrorText = (field) => (/** @type {number} */ errno) => {
  validateInteger(errno, 'err', undefined, -1);
  return getSystemErrorMap().get(errno)?.[field] ?? `Unknown system error ${errno}`;
};

const util = {
  _extend: Object.assign,
  aborted,
  callbackify,
  debug: debuglog,
  debuglog,
  deprecate,
  getSystemErrorMap,
  getSystemErrorMessage: systemErrorText(1),
  getSystemErrorName: systemErrorText(0),
  inherits,
  isArray: Array.isArray,
  promisify,
  styleText,
  toUSVString: (/** @type {unknown} */ text) => `${text}`.toWellFormed(),
};

module.exports = require('../internal/lazy')(util, {
  TextDecoder: () => require('../globals/TextDecoder'),
  TextEncoder: () => require('../globals/TextEncoder'),
  format: () => require('../internal/util/format').format,
  formatWithOptions: () => require('../internal/util/format').formatWithOptions,
  getCallSites: () => require('../internal/util/call-sites'),
  inspect: () => require('../internal/inspect/inspect').inspect,
  isDeepStrictEqual: () => require('../internal/assert/equality').isDeepStrictEqual,
  parseArgs: () => require('../internal/util/parse-args'),
  stripVTControlCharacters: () => require('../internal/inspect/text').stripEscapes,
  types: () => require('./util/types'),
});
require('../internal/unmodelled')(module.exports, 'util', [
  'MIMEParams',
  'MIMEType',
  'convertProcessSignalToExitCode',
  'diff',
  'parseEnv',
  'setTraceSigInt',
  'transferableAbortController',
  'transferableAbortSignal',
]);

if (require('../internal/loop').version < 24) Object.assign(util, require('../internal/util/removed'));
