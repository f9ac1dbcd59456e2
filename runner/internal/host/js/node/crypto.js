const { codedError, invalidArgType } = require('../internal/errors');

/** @type {Record<string, any>} */
const crypto = module.exports;

/** @type {Record<string, () => unknown>} */
const parts = {
  webcrypto: () => require('../globals/crypto'),
  subtle: () => require('../globals/crypto').subtle,
  constants: () => require('../internal/modules/unmodelled')('crypto.constants'),
  pseudoRandomBytes: () => crypto.randomBytes,
  prng: () => crypto.randomBytes,
  rng: () => crypto.randomBytes,
};
const files = {
  hashes: ['Hash', 'Hmac', 'hash'],
  random: ['randomBytes', 'randomFill', 'randomFillSync', 'randomInt', 'randomUUID', 'getRandomValues'],
  derive: ['pbkdf2', 'pbkdf2Sync', 'scrypt', 'scryptSync', 'hkdf', 'hkdfSync'],
};
for (const [file, names] of Object.entries(files)) {
  for (const name of names) parts[name] = () => require(`../internal/crypto/${file}`)[name];
}
require('../internal/lazy')(crypto, parts);

crypto.createHash = (/** @type {unknown[]} */ ...args) => new crypto.Hash(...args);
crypto.createHmac = (/** @type {unknown[]} */ ...args) => new crypto.Hmac(...args);
crypto.getHashes = () => [...require('../internal/crypto/digests').primitives.hashNames()];
crypto.fips = 0;
crypto.getFips = () => 0;

crypto.timingSafeEqual = (/** @type {unknown} */ first, /** @type {unknown} */ second) => {
  const { binaryClasses } = require('../internal/crypto/digests');
  const [a, b] = Object.entries({ buf1: first, buf2: second }).map(([name, value]) => {
    if (!ArrayBuffer.isView(value) && !(value instanceof ArrayBuffer)) throw invalidArgType(name, binaryClasses, value);
    return require('../internal/bytes')(value, name, binaryClasses);
  });
  if (a.length === b.length) return a.equals(b);
  throw codedError(RangeError, 'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH', 'Input buffers must have the same byte length');
};

const withSync = ['argon2', 'checkPrime', 'generatePrime', 'generateKey', 'generateKeyPair'];
const withFactory = ['Cipheriv', 'Decipheriv', 'DiffieHellman', 'DiffieHellmanGroup', 'ECDH', 'Sign', 'Verify'];
require('../internal/unmodelled')(crypto, 'crypto', [
  ...withSync.flatMap((name) => [name, `${name}Sync`]),
  ...withFactory.flatMap((name) => [name, `create${name}`]),
  ...['createPrivateKey', 'createPublicKey', 'createSecretKey', 'KeyObject', 'Certificate', 'X509Certificate'],
  ...['sign', 'verify', 'privateDecrypt', 'privateEncrypt', 'publicDecrypt', 'publicEncrypt', 'encapsulate', 'decapsulate'],
  ...['diffieHellman', 'getDiffieHellman', 'getCiphers', 'getCipherInfo', 'getCurves'],
  ...['randomUUIDv7', 'setEngine', 'setFips', 'secureHeapUsed'],
  ...(require('../internal/loop').version < 22 ? ['Cipher', 'Decipher', 'createCipher', 'createDecipher'] : []),
]);
