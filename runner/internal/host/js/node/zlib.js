const { codedError } = require('../internal/errors');
const constants = require('../internal/zlib/constants');
const loop = require('../internal/loop');
const { validateFunction } = require('../internal/validate');

/** @import { Kind, Options } from '../internal/zlib/codec' */

/** @type {Record<string, any>} */
const zlib = module.exports;

/** @type {Record<string, Kind>} */
const kinds = {
  deflate: { format: 'zlib', packs: true },
  inflate: { format: 'zlib', packs: false },
  deflateRaw: { format: 'raw', packs: true },
  inflateRaw: { format: 'raw', packs: false },
  gzip: { format: 'gzip', packs: true },
  gunzip: { format: 'gzip', packs: false },
  unzip: { format: 'either', packs: false },
  brotliCompress: { format: 'brotli', packs: true },
  brotliDecompress: { format: 'brotli', packs: false },
};

/**
 * @param {Kind} kind
 * @param {unknown} data
 * @param {Options} [options]
 */
function convert(kind, data, options) {
  const codec = new (require('../internal/zlib/codec').Codec)(kind, options);
  const input = require('../internal/bytes')(data, 'buffer', ['Buffer', 'TypedArray', 'DataView', 'ArrayBuffer']);
  const result = codec.process(input, 'finish');
  const limit = options?.maxOutputLength ?? Infinity;
  if (result.output.length > limit) {
    result.error = codedError(RangeError, 'ERR_BUFFER_TOO_LARGE', `Cannot create a Buffer larger than ${limit} bytes`);
  }
  // Node runs a stream: a trip for the input, one for each full chunk of output, and one to finish.
  // Only that last one notices input that stops short.
  const failsEarly = result.error && Reflect.get(result.error, 'code') !== 'Z_BUF_ERROR';
  return { ...result, turns: Math.floor(result.output.length / codec.chunkSize) + (failsEarly ? 1 : 2) };
}

/**
 * @param {string} name
 * @param {string} api
 * @param {Kind} kind
 */
function streamClass(name, api, kind) {
  class Named extends require('../internal/zlib/stream').CodecStream {
    /** @param {Options} [options] */
    constructor(options) {
      super(api, kind, options);
    }
  }
  return require('../internal/stream/callable').callable(Object.defineProperty(Named, 'name', { value: name }));
}

/** The results of the library, by name and by number. */
function codes() {
  const results = Object.entries(constants).filter(([name]) => /^Z_(OK|STREAM_END|NEED_DICT|ERRNO|\w+_ERROR)$/.test(name));
  return Object.fromEntries([...results, ...results.map(([name, code]) => [code, name])]);
}

zlib.constants = constants;
// Their older home, where ws and node-fetch still look.
for (const [name, value] of Object.entries(constants)) {
  if (!name.startsWith('BROTLI')) Object.defineProperty(zlib, name, { value });
}

/** @type {Record<string, () => unknown>} */
const parts = { codes };

for (const [name, kind] of Object.entries(kinds)) {
  const className = name[0].toUpperCase() + name.slice(1);
  parts[className] = () => streamClass(className, `zlib.create${className}`, kind);
  zlib[`create${className}`] = (/** @type {Options} */ options) => new zlib[className](options);

  zlib[`${name}Sync`] = (/** @type {unknown} */ data, /** @type {Options} */ options) => {
    const { output, error, ms } = convert(kind, data, options);
    loop.block(ms, `zlib.${name}Sync`);
    if (error) throw error;
    return output;
  };

  zlib[name] = (/** @type {unknown} */ data, /** @type {any} */ options, /** @type {any} */ callback) => {
    if (typeof options === 'function') [options, callback] = [undefined, options];
    validateFunction(callback, 'callback');
    const { output, error, ms, turns } = convert(kind, data, options);
    require('../internal/pool').submit(`zlib.${name}`, { ms, turns }, () => (error ? callback(error) : callback(null, output)));
  };
}

zlib.crc32 = (/** @type {unknown} */ data, seed = 0) => {
  const bytes = require('../internal/bytes')(data, 'data', ['Buffer', 'TypedArray', 'DataView']);
  return require('../internal/zlib/codec').primitives.crc32(seed, bytes);
};

require('../internal/lazy')(zlib, parts);
require('../internal/unmodelled')(
  zlib,
  'zlib',
  ['Compress', 'Decompress'].flatMap((verb) => [`zstd${verb}`, `zstd${verb}Sync`, `createZstd${verb}`, `Zstd${verb}`]),
);
