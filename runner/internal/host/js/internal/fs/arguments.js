// Checking and normalising what programs pass to fs.

const { abortError, invalidArgType, invalidArgValue } = require('../errors');
const hooks = require('../hooks');
const { validateAbortSignal, validateInteger } = require('../validate');

/** @import { Options } from './types' */

const buffers = () => require('../../node/buffer').Buffer;

/**
 * @param {any} value
 * @returns {string}
 */
function toPath(value, name = 'path') {
  let path = (value = hooks.concrete?.(value, 'text') ?? value);
  if (value instanceof Uint8Array) path = buffers().from(value).toString();
  else if (value?.href && value.protocol) path = require('../../node/url').fileURLToPath(value);
  if (typeof path !== 'string') throw invalidArgType(name, ['string', 'Buffer', 'URL'], value);
  if (path.includes('\0')) throw invalidArgValue(name, value, 'must be a string, Uint8Array, or URL without null bytes');
  return path;
}

/**
 * @param {unknown} value
 * @returns {number}
 */
function toFd(value) {
  validateInteger(value, 'fd', 0, 2 ** 31 - 1);
  return Number(value);
}

/**
 * @param {any} given An object, an encoding or nothing.
 * @returns {Options}
 */
function toOptions(given) {
  if (given === undefined || given === null || typeof given === 'function') return {};
  if (typeof given !== 'string' && typeof given !== 'object') throw invalidArgType('options', ['string', 'Object'], given);
  const options = typeof given === 'string' ? { encoding: given } : given;
  const { encoding } = options;
  if (encoding && encoding !== 'utf8' && encoding !== 'buffer' && !buffers().isEncoding(encoding)) {
    throw invalidArgValue('encoding', encoding, 'is invalid encoding');
  }
  validateAbortSignal(options.signal, 'options.signal');
  return options;
}

/**
 * Linux's flags for Node's letters.
 * @param {any} given
 * @returns {number}
 */
function toFlags(given) {
  if (typeof given === 'number') return given;
  const letters = given ?? 'r';
  if (typeof letters !== 'string' || !/^(r|rs|sr|w|wx|xw|a|ax|xa|as|sa)\+?$/.test(letters)) throw invalidArgValue('flags', given);
  const { O_RDONLY, O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND } = require('./constants');
  const access = letters.includes('+') ? O_RDWR : letters.includes('r') ? O_RDONLY : O_WRONLY;
  /** @type {Record<string, number>} */
  const extras = { w: O_CREAT | O_TRUNC, a: O_CREAT | O_APPEND, x: O_EXCL };
  return [...letters].reduce((flags, letter) => flags | (extras[letter] ?? 0), access);
}

/**
 * @param {any} given
 * @param {number} [fallback]
 * @returns {number}
 */
function toMode(given, fallback) {
  if (typeof given === 'string') {
    if (/^[0-7]+$/.test(given)) return Number.parseInt(given, 8);
    throw invalidArgValue('mode', given, 'must be a 32-bit unsigned integer or an octal string');
  }
  const mode = given ?? fallback;
  validateInteger(mode, 'mode', 0, 2 ** 32 - 1);
  return mode;
}

/** @param {unknown} time A Date, or seconds. */
function toMilliseconds(time) {
  if (time instanceof Date) return time.getTime();
  if ((typeof time === 'number' || typeof time === 'string') && Number.isFinite(Number(time))) return Number(time) * 1000;
  throw invalidArgType('time', ['Date', 'Time in seconds'], time);
}

/**
 * @param {unknown} data
 * @param {string} name
 * @param {string | null} [encoding]
 * @returns {Uint8Array}
 */
function toBytes(data, name, encoding) {
  data = hooks.concrete?.(data, 'text') ?? data;
  if (typeof data === 'string') return buffers().from(data, encoding || 'utf8');
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  throw invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], data);
}

/**
 * A name or path in the encoding that the program asked for.
 * @param {string} name
 * @param {Options} options
 */
function encodeName(name, { encoding }) {
  if (!encoding || encoding === 'utf8') return name;
  return encoding === 'buffer' ? buffers().from(name) : buffers().from(name).toString(encoding);
}

/** @param {Options} options */
function checkAborted({ signal }) {
  if (signal?.aborted) throw abortError(signal.reason);
}

module.exports = { buffers, toPath, toFd, toOptions, toFlags, toMode, toMilliseconds, toBytes, encodeName, checkAborted };
