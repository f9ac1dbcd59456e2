// Hash and Hmac.

const { Buffer } = require('../../node/buffer');
const bytesOf = require('../bytes');
const { codedError } = require('../errors');
const { callable } = require('../stream/callable');
const { Transform } = require('../stream/duplex');
const { binaryClasses, hashName, primitives } = require('./digests');

/** @import { Callback, StreamOptions } from '../stream/types' */

const state = Symbol('state');
const finalized = () => codedError(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');

/**
 * @param {ArrayBuffer} digest
 * @param {string} [encoding]
 */
const encode = (digest, encoding) => (Buffer.isEncoding(encoding) ? Buffer.from(digest).toString(encoding) : Buffer.from(digest));

class Digester extends Transform {
  /**
   * @param {(data: Uint8Array) => ArrayBuffer} compute
   * @param {StreamOptions} [options]
   */
  constructor(compute, options) {
    super(options);
    this[state] = { compute, input: /** @type {Uint8Array[]} */ ([]), done: false };
  }

  /**
   * @param {unknown} data
   * @param {string} [encoding]
   */
  update(data, encoding) {
    if (this[state].done) throw finalized();
    this[state].input.push(Buffer.from(bytesOf(data, 'data', ['Buffer', 'TypedArray', 'DataView'], encoding)));
    return this;
  }

  /** @param {string} [encoding] */
  digest(encoding) {
    if (this[state].done) throw finalized();
    this[state].done = true;
    return encode(this[state].compute(Buffer.concat(this[state].input)), encoding);
  }

  /**
   * @param {Uint8Array} chunk
   * @param {string} _encoding
   * @param {Callback} done
   */
  _transform(chunk, _encoding, done) {
    this.update(chunk);
    done();
  }

  /** @param {Callback} done */
  _flush(done) {
    done(null, encode(this[state].compute(Buffer.concat(this[state].input))));
  }
}

/** @param {string} algorithm */
function digestFunction(algorithm) {
  const name = hashName(algorithm, 'algorithm', () => new Error('Digest method not supported'));
  return (/** @type {Uint8Array} */ data) => primitives.digest(name, data);
}

class Hash extends Digester {
  /**
   * @param {string | Hash} algorithm
   * @param {StreamOptions} [options]
   */
  constructor(algorithm, options) {
    super(algorithm instanceof Hash ? algorithm[state].compute : digestFunction(algorithm), options);
    if (algorithm instanceof Hash) this[state].input = [...algorithm[state].input];
  }

  /** @param {StreamOptions} [options] */
  copy(options) {
    if (this[state].done) throw finalized();
    return new Hash(this, options);
  }
}

class Hmac extends Digester {
  /**
   * @param {string} algorithm
   * @param {unknown} key
   * @param {StreamOptions} [options]
   */
  constructor(algorithm, key, options) {
    const name = hashName(algorithm, 'hmac');
    const secret = Buffer.from(bytesOf(key, 'key', binaryClasses));
    super((data) => primitives.hmac(name, secret, data), options);
  }

  /** @param {string} [encoding] */
  digest(encoding) {
    return this[state].done ? encode(new ArrayBuffer(0), encoding) : super.digest(encoding);
  }
}

/**
 * @param {string} algorithm
 * @param {unknown} data
 */
const hash = (algorithm, data, encoding = 'hex') =>
  encode(digestFunction(algorithm)(bytesOf(data, 'input', ['Buffer', 'TypedArray', 'DataView'])), encoding);

module.exports = { Hash: callable(Hash), Hmac: callable(Hmac), hash };
