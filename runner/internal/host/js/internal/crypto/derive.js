// Key derivation. The costs are in virtual milliseconds, a little under what a recent x86 core takes.

const { Buffer } = require('../../node/buffer');
const bytesOf = require('../bytes');
const { codedError } = require('../errors');
const loop = require('../loop');
const pool = require('../pool');
const { validateFunction, validateInteger } = require('../validate');
const { binaryClasses, hashName, primitives } = require('./digests');

/** @typedef {{function: string, cost: number, size: number} & Record<string, unknown>} Derivation */

const maxInt = 2 ** 31 - 1;

/**
 * @param {unknown} password
 * @param {unknown} salt
 * @param {number} size
 */
function common(password, salt, size) {
  const input = { secret: bytesOf(password, 'password', binaryClasses), salt: bytesOf(salt, 'salt', binaryClasses), size };
  validateInteger(size, 'keylen', 0, maxInt);
  return input;
}

/** @type {(password: unknown, salt: unknown, rounds: number, size: number, digest: string) => Derivation} */
function pbkdf2(password, salt, rounds, size, digest) {
  const hash = hashName(digest, 'digest');
  const input = common(password, salt, size);
  validateInteger(rounds, 'iterations', 1, maxInt);
  const block = primitives.digestSize(hash);
  const msPerRound = block > 32 ? 0.0005 : 0.0002;
  return { function: 'pbkdf2', ...input, hash, rounds, cost: rounds * Math.ceil(size / block) * msPerRound };
}

/** @type {(password: unknown, salt: unknown, size: number, options?: Record<string, number>) => Derivation} */
function scrypt(password, salt, size, options = {}) {
  const input = common(password, salt, size);
  const rounds = options.N || options.cost || 16384;
  const blockSize = options.r || options.blockSize || 8;
  const lanes = options.p || options.parallelization || 1;
  for (const [name, value] of Object.entries({ N: rounds, r: blockSize, p: lanes })) validateInteger(value, name, 0, 2 ** 32 - 1);
  /** @param {string} detail */
  const invalid = (detail) => codedError(RangeError, 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS', `Invalid scrypt params${detail}`);
  if (rounds < 2 || !Number.isInteger(Math.log2(rounds))) throw invalid('');
  if (128 * blockSize * (rounds + lanes + 2) > (options.maxmem || 32 << 20)) {
    throw invalid(': error:030000AC:digital envelope routines::memory limit exceeded');
  }
  return { function: 'scrypt', ...input, rounds, blockSize, lanes, cost: rounds * blockSize * lanes * 0.00025 };
}

/** @type {(digest: string, key: unknown, salt: unknown, info: unknown, size: number) => Derivation} */
function hkdf(digest, key, salt, info, size) {
  const hash = hashName(digest, 'digest');
  if (size > 255 * primitives.digestSize(hash)) throw codedError(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
  return { function: 'hkdf', ...common(key, salt, size), info: bytesOf(info, 'info', binaryClasses), hash, cost: 0 };
}

/** @param {Derivation} derivation */
function derive(derivation) {
  const key = new Uint8Array(derivation.size);
  if (key.length) primitives.derive(derivation, key);
  return derivation.function === 'hkdf' ? key.buffer : Buffer.from(key.buffer);
}

/** @type {Record<string, (...args: any[]) => unknown>} */
const forms = module.exports;

for (const [name, describe] of Object.entries({ pbkdf2, scrypt, hkdf })) {
  forms[`${name}Sync`] = (/** @type {any[]} */ ...args) => {
    const derivation = Reflect.apply(describe, undefined, args);
    loop.block(Math.floor(derivation.cost), `crypto.${name}Sync`);
    return derive(derivation);
  };
  forms[name] = (/** @type {any[]} */ ...args) => {
    const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined;
    const derivation = Reflect.apply(describe, undefined, args);
    validateFunction(callback, 'callback');
    const key = derive(derivation);
    pool.submit(`crypto.${name}`, { ms: derivation.cost }, () => callback(null, key));
  };
}
