const { bytes, bytesOf, normalizeEncoding } = require('../internal/buffer/encodings');
const { Bytes, encode, limits, validateBytes } = require('../internal/buffer/instance');
const hooks = require('../internal/hooks');
const { validateArray, validateInteger, validateNumber } = require('../internal/validate');

const errors = () => require('../internal/errors');

const MAX_LENGTH = Number.MAX_SAFE_INTEGER;
const MAX_STRING_LENGTH = 536870888;

/**
 * The old constructor, which works with and without `new`. Typed-array methods also make their results with it.
 * @param {any} value
 * @param {any} [offsetOrEncoding]
 * @param {number} [length]
 */
function Buffer(value, offsetOrEncoding, length) {
  return typeof value === 'number' ? Buffer.alloc(value) : Buffer.from(value, offsetOrEncoding, length);
}

Object.defineProperty(Buffer, 'prototype', { value: Bytes.prototype });
Object.defineProperty(Buffer, Symbol.species, { value: Bytes });
Object.setPrototypeOf(Buffer, Uint8Array);
Bytes.prototype.constructor = Buffer;

/** @type {(memory: ArrayBuffer, offset?: number, length?: number) => Bytes} */
function viewOf(memory, offset = 0, length = memory.byteLength - offset) {
  const outside = offset > memory.byteLength ? 'offset' : offset + length > memory.byteLength ? 'length' : '';
  if (outside) {
    throw errors().codedError(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', `"${outside}" is outside of buffer bounds`);
  }
  return new Bytes(memory, offset, length);
}

/**
 * @param {any} value
 * @param {any} [offsetOrEncoding]
 * @param {number} [length]
 * @returns {Bytes}
 */
Buffer.from = function from(value, offsetOrEncoding, length) {
  if (typeof value === 'string') {
    return new Bytes(encode(value, typeof offsetOrEncoding === 'string' ? offsetOrEncoding : 'utf8').buffer);
  }
  if (value instanceof ArrayBuffer) return viewOf(value, offsetOrEncoding, length);
  if (typeof value === 'object' && value !== null) {
    const inner = value.valueOf?.() ?? value;
    if (inner !== value && (typeof inner === 'string' || typeof inner === 'object')) {
      return from(inner, offsetOrEncoding, length);
    }
    if (value.length !== undefined) return new Bytes(value);
    if (value.type === 'Buffer' && Array.isArray(value.data)) return new Bytes(value.data);
    const text = value[Symbol.toPrimitive]?.('string');
    if (typeof text === 'string') return from(text, offsetOrEncoding);
  }
  const standIn = hooks.concrete?.(value, 'text');
  if (standIn) return from(standIn);
  throw errors().invalidArgType(
    'first argument',
    ['string', 'Buffer', 'ArrayBuffer', 'Array', 'Array-like Object'],
    value,
  );
};

/** @type {(size: number, fill?: unknown, encoding?: string) => Bytes} */
Buffer.alloc = function alloc(size, fill, encoding) {
  validateNumber(size, 'size', 0, MAX_LENGTH);
  const buffer = new Bytes(size);
  return fill === undefined || size === 0 ? buffer : buffer.fill(fill, 0, buffer.length, encoding);
};

/** @param {number} size */
Buffer.allocUnsafe = (size) => Buffer.alloc(size);
Buffer.allocUnsafeSlow = Buffer.allocUnsafe;

/** @param {number[]} items */
Buffer.of = (...items) => new Bytes(items);

/** @type {(view: Uint8Array, offset?: number, length?: number) => Bytes} */
Buffer.copyBytesFrom = (view, offset = 0, length = Infinity) =>
  new Bytes(bytesOf(view.subarray(offset, offset + length), 'view'));

/** @type {(value: unknown) => value is Bytes} */
Buffer.isBuffer = (value) => value instanceof Bytes;

/** @param {unknown} encoding */
Buffer.isEncoding = (encoding) => typeof encoding === 'string' && normalizeEncoding(encoding) !== undefined;

/** @type {(value: unknown, encoding?: string) => number} */
Buffer.byteLength = function byteLength(value, encoding) {
  if (typeof value === 'string') return encode(value, normalizeEncoding(encoding)).length;
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) return value.byteLength;
  const standIn = hooks.concrete?.(value, 'text');
  if (standIn) return standIn.length;
  throw errors().invalidArgType('string', ['string', 'Buffer', 'ArrayBuffer'], value);
};

/** @type {(a: Uint8Array, b: Uint8Array) => number} */
Buffer.compare = function compare(a, b) {
  validateBytes(a, 'buf1');
  validateBytes(b, 'buf2');
  return bytes.compare(a, b);
};

/** @type {(list: Uint8Array[], length?: number) => Bytes} */
Buffer.concat = function concat(list, length) {
  validateArray(list, 'list');
  if (hooks.concrete) list = list.map((part) => (typeof part === 'function' ? Buffer.from(part) : part));
  list.forEach((part, i) => validateBytes(part, `list[${i}]`));
  if (length !== undefined) validateInteger(length, 'length', 0);
  const whole = new Bytes(list.length === 0 ? 0 : (length ?? list.reduce((sum, part) => sum + part.length, 0)));
  let at = 0;
  for (const part of list) {
    const fitting = at + part.length > whole.length ? part.subarray(0, whole.length - at) : part;
    whole.set(fitting, at);
    at += fitting.length;
  }
  return whole;
};

Buffer.poolSize = 8192;

module.exports = {
  Buffer,
  constants: { MAX_LENGTH, MAX_STRING_LENGTH },
  kMaxLength: MAX_LENGTH,
  kStringMaxLength: MAX_STRING_LENGTH,
  isUtf8: (/** @type {unknown} */ input) => bytes.isUtf8(bytesOf(input, 'input')),
  isAscii: (/** @type {unknown} */ input) => bytesOf(input, 'input').every((byte) => byte < 0x80),
  get atob() {
    return require('../globals/atob');
  },
  get btoa() {
    return require('../globals/btoa');
  },
  get INSPECT_MAX_BYTES() {
    return limits.INSPECT_MAX_BYTES;
  },
  set INSPECT_MAX_BYTES(count) {
    validateNumber(count, 'INSPECT_MAX_BYTES', 0);
    limits.INSPECT_MAX_BYTES = count;
  },
};
require('../internal/unmodelled')(module.exports, 'buffer', [
  'Blob',
  'File',
  'SlowBuffer',
  'resolveObjectURL',
  'transcode',
]);
