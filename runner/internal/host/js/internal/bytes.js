// The binary input of crypto and zlib.

const { Buffer } = require('../node/buffer');
const { invalidArgType } = require('./errors');
const hooks = require('./hooks');

/**
 * A string's bytes, or a Buffer that shares the memory of any binary value.
 * @param {unknown} value
 * @param {string} name
 * @param {string[]} classes The accepted classes, as the API's error lists them.
 * @param {string} [encoding]
 */
module.exports = function bytesOf(value, name, classes, encoding) {
  value = hooks.concrete?.(value, 'text') ?? value;
  if (typeof value === 'string') return Buffer.from(value, encoding);
  if (ArrayBuffer.isView(value)) return Buffer.from(value.buffer, value.byteOffset, value.byteLength);
  if (value instanceof ArrayBuffer && classes.includes('ArrayBuffer')) return Buffer.from(value);
  throw invalidArgType(name, ['string', ...classes], value);
};
