// The hash functions by name, and the Go half of crypto.

const { codedError } = require('../errors');
const loop = require('../loop');
const { validateString } = require('../validate');

/**
 * @type {{
 *   hashNames(): string[],
 *   digestSize(name: string): number,
 *   digest(name: string, data: Uint8Array): ArrayBuffer,
 *   hmac(name: string, key: Uint8Array, data: Uint8Array): ArrayBuffer,
 *   derive(input: object, key: Uint8Array): void,
 *   fillRandom(bytes: Uint8Array): void,
 * }}
 */
const primitives = native('crypto');

const binaryClasses = ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'];

/** @param {string} name */
const invalidDigest = (name) => codedError(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${name}`);

/**
 * The one spelling of a hash function's name.
 * @param {string} given
 * @param {string} parameter
 * @param {(name: string) => Error} [unknown]
 */
function hashName(given, parameter, unknown = invalidDigest) {
  validateString(given, parameter);
  const name = given.toLowerCase().replace(/^rsa-/, '').replace(/^sha2?-/, 'sha').replace('/', '-');
  if (primitives.digestSize(name)) return name;
  if (/^(blake2|ripemd|rmd160|shake|sm3|ssl3|md5-sha1)|withrsa/.test(name)) loop.unsupported(`the ${given} hash`);
  throw unknown(given);
}

module.exports = { primitives, binaryClasses, hashName };
