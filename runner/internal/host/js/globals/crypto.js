// The Web Crypto API: random values and digests.

const { Buffer } = require('../node/buffer');
const { binaryClasses, hashName, primitives } = require('../internal/crypto/digests');
const { getRandomValues, randomUUID } = require('../internal/crypto/random');
const singleton = require('../internal/singleton');

const subtle = {
  /**
   * @param {string | {name: string}} algorithm
   * @param {unknown} data
   * @returns {Promise<ArrayBuffer>}
   */
  async digest(algorithm, data) {
    const unknown = () => new (require('./DOMException'))('Unrecognized algorithm name', 'NotSupportedError');
    const name = hashName(typeof algorithm === 'string' ? algorithm : algorithm.name, 'algorithm', unknown);
    const input = Buffer.from(require('../internal/bytes')(data, 'data', binaryClasses));
    await new Promise((resolve) => require('../internal/pool').submit('crypto.subtle.digest', {}, () => resolve(undefined)));
    return primitives.digest(name, input);
  },
};

const withKeys = ['encrypt', 'decrypt', 'sign', 'verify', 'deriveBits', 'deriveKey', 'generateKey', 'importKey', 'exportKey', 'wrapKey', 'unwrapKey'];
require('../internal/unmodelled')(subtle, 'crypto.subtle', withKeys);

module.exports = singleton('Crypto', { subtle: singleton('SubtleCrypto', subtle), getRandomValues, randomUUID });
