// One compression or decompression, fed piece by piece.

const { Buffer } = require('../../node/buffer');
const loop = require('../loop');
const { validateInteger } = require('../validate');

/** @typedef {'' | 'flush' | 'finish'} Then What follows a piece of input. */
/** @typedef {{format: string, packs: boolean}} Kind */
/** @typedef {Record<string, any>} Options */
/** @typedef {{output: ReturnType<typeof Buffer.alloc>, ms: number, error?: Error}} Progress */

/**
 * @type {{
 *   compress(format: string, level: number, runs: Uint8Array[], finish: boolean): ArrayBuffer,
 *   decompress(format: string, input: Uint8Array): {output: ArrayBuffer, fault: string},
 *   crc32(seed: number, data: Uint8Array): number,
 * }}
 */
const primitives = native('zlib');

// minizlib replaces Buffer.concat while it converts.
const { concat } = Buffer;

/** Uncompressed bytes a virtual millisecond, for input that is easy to compress. */
const bytesPerMs = 250_000;

/** @type {Record<string, [code: string, errno: number, message: string]>} */
const faults = {
  short: ['Z_BUF_ERROR', -5, 'unexpected end of file'],
  header: ['Z_DATA_ERROR', -3, 'incorrect header check'],
  checksum: ['Z_DATA_ERROR', -3, 'incorrect data check'],
  corrupt: ['Z_DATA_ERROR', -3, 'invalid stored block lengths'],
};

class Codec {
  /** @type {Uint8Array[][]} All input so far, in runs that flushes separate. The Go half keeps nothing. */
  #runs = [[]];
  #delivered = 0;
  #finished = false;
  #packs;
  #level;
  #format;
  #toleratesShort;

  /**
   * @param {Kind} kind
   * @param {Options} [options]
   */
  constructor({ format, packs }, options) {
    const { level = -1, chunkSize = 16384, dictionary, finishFlush, info } = options ?? {};
    if (dictionary || info) loop.unsupported(`zlib's ${info ? 'info' : 'dictionary'} option`);
    validateInteger(level, 'options.level', -1, 9);
    validateInteger(chunkSize, 'options.chunkSize', 64);
    /** @type {number} The most output that one trip to the thread pool yields. */
    this.chunkSize = chunkSize;
    /** @type {number} The kind of flush that ends the data. */
    this.finishFlag = format === 'brotli' ? 2 : 4;
    this.#format = format;
    this.#toleratesShort = finishFlush !== undefined && finishFlush !== this.finishFlag;
    this.#packs = packs;
    this.#level = level;
  }

  /**
   * @param {Uint8Array} input
   * @param {Then} then
   * @returns {Progress}
   */
  process(input, then) {
    if (this.#finished) return { output: Buffer.alloc(0), ms: 0 };
    this.#finished = then === 'finish';
    this.#runs[this.#runs.length - 1].push(Buffer.from(input));
    return this.#packs ? { output: this.#pack(then), ms: Math.floor(input.length / bytesPerMs) } : this.#unpack();
  }

  /**
   * The part of the whole output that has not been handed out.
   * @param {ArrayBuffer} all
   */
  #newPart(all) {
    const part = Buffer.from(all, this.#delivered);
    this.#delivered = all.byteLength;
    return part;
  }

  /**
   * Only the header comes out before a flush or the end.
   * @param {Then} then
   */
  #pack(then) {
    if (then === 'flush') this.#runs.push([]);
    if (!then && (this.#runs.length > 1 || this.#runs[0].length > 1)) return Buffer.alloc(0);
    const runs = this.#runs.map((run) => concat(run));
    return this.#newPart(primitives.compress(this.#format, this.#level, runs, this.#finished));
  }

  /** @returns {Progress} */
  #unpack() {
    const { output: all, fault } = primitives.decompress(this.#format, concat(this.#runs[0]));
    if (fault === 'huge') loop.unsupported('decompressing to more than 64 MiB');
    const output = this.#newPart(all);
    const progress = { output, ms: Math.floor(output.length / bytesPerMs) };
    if (!fault || (fault === 'short' && (!this.#finished || this.#toleratesShort))) return progress;
    const [code, errno, message] = faults[fault];
    return { ...progress, error: Object.assign(new Error(message), { errno, code }) };
  }
}

module.exports = { Codec, primitives };
