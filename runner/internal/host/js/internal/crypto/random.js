// Random values, which are the same in every execution.

const { Buffer } = require('../../node/buffer');
const { invalidArgType, outOfRange } = require('../errors');
const loop = require('../loop');
const pool = require('../pool');
const { validateFunction, validateInteger, validateNumber } = require('../validate');
const { primitives } = require('./digests');

/** @typedef {(error: null | undefined, value: any) => void} Callback */

const bytesPerMs = 1_500_000;
const maxSize = 2 ** 31 - 1;

/**
 * Fills now, or on the thread pool if there is a callback and anything to fill.
 * @template T
 * @param {string} api
 * @param {Uint8Array} bytes
 * @param {T} result
 * @param {Callback} [callback]
 */
function fill(api, bytes, result, callback) {
  const ms = Math.floor(bytes.length / bytesPerMs);
  if (callback !== undefined) validateFunction(callback, 'callback');
  primitives.fillRandom(bytes);
  if (!callback) {
    loop.block(ms, api);
    return result;
  }
  if (bytes.length === 0) callback(null, result);
  else pool.submit(api, { ms }, () => callback(null, result));
  return undefined;
}

/**
 * @param {number} size
 * @param {Callback} [callback]
 */
function randomBytes(size, callback) {
  validateNumber(size, 'size', 0, maxSize);
  const bytes = Buffer.alloc(size);
  return fill('crypto.randomBytes', bytes, bytes, callback);
}

/**
 * @param {any} target
 * @param {number} [offset] In elements, like the size.
 * @param {number} [size]
 */
function partOf(target, offset = 0, size) {
  if (!ArrayBuffer.isView(target) && !(target instanceof ArrayBuffer)) {
    throw invalidArgType('buf', ['ArrayBuffer', 'ArrayBufferView'], target);
  }
  const bytes = require('../bytes')(target, 'buf', ['ArrayBuffer']);
  const unit = Reflect.get(target, 'BYTES_PER_ELEMENT') ?? 1;
  validateNumber(offset, 'offset', 0, bytes.length / unit);
  const end = size === undefined ? bytes.length : (offset + size) * unit;
  if (end > bytes.length) throw outOfRange('size + offset', `<= ${bytes.length}`, end);
  return bytes.subarray(offset * unit, end);
}

/** @param {Parameters<typeof partOf>} args */
const randomFillSync = (...args) => fill('crypto.randomFillSync', partOf(...args), args[0]);

/**
 * @param {unknown} target
 * @param {any[]} rest
 */
function randomFill(target, ...rest) {
  const callback = rest.pop();
  validateFunction(callback, 'callback');
  fill('crypto.randomFill', partOf(target, rest[0], rest[1]), target, callback);
}

/**
 * @template T
 * @param {T} array
 */
function getRandomValues(array) {
  primitives.fillRandom(partOf(array));
  return array;
}

/** Node draws integers from a store of random bytes, so only the first asynchronous draw visits the thread pool. */
const store = { filled: false, waiting: /** @type {(() => void)[]} */ ([]) };

/** @param {any[]} args An optional least value, a limit, and an optional callback. */
function randomInt(...args) {
  const hasMin = args[1] !== undefined && typeof args[1] !== 'function';
  const [min, max, callback] = hasMin ? args : [0, ...args];
  if (callback !== undefined) validateFunction(callback, 'callback');
  validateInteger(min, 'min');
  validateInteger(max, 'max');
  if (max <= min) throw outOfRange('max', `greater than the value of "min" (${min})`, max);
  const value = min + Number(getRandomValues(new BigUint64Array(1))[0] % BigInt(max - min));
  if (!callback) {
    store.filled = true;
    return value;
  }
  const deliver = () => loop.nextTick(callback, undefined, value);
  if (store.filled) deliver();
  else if (store.waiting.push(deliver) === 1) pool.submit('crypto.randomInt', {}, storeFilled);
  return undefined;
}

function storeFilled() {
  store.filled = true;
  for (const deliver of store.waiting.splice(0)) deliver();
}

function randomUUID() {
  const bytes = getRandomValues(Buffer.alloc(16));
  bytes[6] = 0x40 | (bytes[6] & 0x0f);
  bytes[8] = 0x80 | (bytes[8] & 0x3f);
  return bytes.toString('hex').replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

module.exports = { randomBytes, randomFill, randomFillSync, randomInt, randomUUID, getRandomValues };
