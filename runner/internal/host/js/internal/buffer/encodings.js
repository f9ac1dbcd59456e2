const hooks = require('../hooks');

/**
 * @typedef {object} StreamDecoder
 * @property {string} name
 * @property {(chunk: Uint8Array, last: boolean) => string} write
 */

/**
 * @type {{
 *   encode(text: string, encoding: string): ArrayBuffer,
 *   decode(bytes: Uint8Array, encoding: string): string,
 *   compare(a: Uint8Array, b: Uint8Array): number,
 *   indexOf(bytes: Uint8Array, part: Uint8Array): number,
 *   lastIndexOf(bytes: Uint8Array, part: Uint8Array): number,
 *   isUtf8(bytes: Uint8Array): boolean,
 *   decoder(label: string): StreamDecoder | null,
 * }}
 */
const bytes = native('bytes');

/** @type {Record<string, string>} */
const aliases = { 'utf-8': 'utf8', 'utf-16le': 'utf16le', ucs2: 'utf16le', 'ucs-2': 'utf16le', binary: 'latin1' };
const names = ['utf8', 'utf16le', 'latin1', 'ascii', 'base64', 'base64url', 'hex'];

/**
 * The usual name of an encoding, or undefined if Buffer does not know it.
 * @param {unknown} encoding
 */
function normalizeEncoding(encoding) {
  const name = hooks.standsIn?.(encoding) ? 'utf8' : String(encoding).toLowerCase();
  return names.find((known) => known === name || known === aliases[name]);
}

/** @param {unknown} encoding */
function requireEncoding(encoding) {
  const name = encoding === undefined || encoding === null || encoding === '' ? 'utf8' : normalizeEncoding(encoding);
  if (name === undefined) throw require('../errors').unknownEncoding(encoding);
  return name;
}

/**
 * The bytes under any view or ArrayBuffer, without a copy.
 * @param {unknown} value
 * @param {string} name
 */
function bytesOf(value, name) {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (hooks.standsIn?.(value)) return new Uint8Array(bytes.encode(String(value), 'utf8'));
  throw require('../errors').invalidArgType(name, ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'], value);
}

module.exports = { bytes, bytesOf, normalizeEncoding, requireEncoding };
