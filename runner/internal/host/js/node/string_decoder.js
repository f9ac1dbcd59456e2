const { bytes, bytesOf, requireEncoding } = require('../internal/buffer/encodings');

/** @typedef {(chunk: Uint8Array, last: boolean) => string} Decode */

/**
 * How many bytes at the end must wait for the next chunk.
 * @type {(data: Uint8Array, encoding: string) => number}
 */
function unfinished(data, encoding) {
  if (encoding.startsWith('base64')) return data.length % 3;
  if (encoding !== 'utf16le') return 0;
  const odd = data.length % 2;
  const endsInHighSurrogate = (data[data.length - odd - 1] & 0xfc) === 0xd8;
  return odd + (endsInHighSurrogate ? 2 : 0);
}

/** @type {(encoding: string) => Decode} */
function chunkDecoder(encoding) {
  const utf8 = encoding === 'utf8' && bytes.decoder(encoding);
  if (utf8) return utf8.write;
  let held = new Uint8Array(0);
  return (chunk, last) => {
    const data = require('./buffer').Buffer.concat([held, chunk]);
    const end = data.length - (last ? 0 : unfinished(data, encoding));
    held = data.subarray(end);
    return data.toString(encoding, 0, end);
  };
}

/** @type {WeakMap<object, Decode>} */
const decoders = new WeakMap();

/** @type {(owner: object, chunk: Uint8Array, last: boolean) => string} */
function decode(owner, chunk, last) {
  const decoder = decoders.get(owner);
  if (!decoder) throw require('../internal/errors').invalidThis('StringDecoder');
  return decoder(chunk, last);
}

/**
 * A function and not a class, as packages inherit from it in the old way.
 * @constructor
 * @param {unknown} [encoding]
 */
function StringDecoder(encoding) {
  this.encoding = requireEncoding(encoding);
  decoders.set(this, chunkDecoder(this.encoding));
}

/**
 * @param {unknown} chunk
 * @returns {string}
 */
StringDecoder.prototype.write = function write(chunk) {
  if (typeof chunk === 'string') return chunk;
  if (!ArrayBuffer.isView(chunk)) {
    throw require('../internal/errors').invalidArgType('buf', ['Buffer', 'TypedArray', 'DataView'], chunk);
  }
  return decode(this, bytesOf(chunk, 'buf'), false);
};

/**
 * @param {unknown} [chunk]
 * @returns {string}
 */
StringDecoder.prototype.end = function end(chunk) {
  return (chunk === undefined ? '' : this.write(chunk)) + decode(this, new Uint8Array(0), true);
};

module.exports = { StringDecoder };
