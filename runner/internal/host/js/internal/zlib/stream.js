// The stream form of a codec. Each write is a trip to the thread pool, and one more for each full chunk of output.

const { Buffer } = require('../../node/buffer');
const { block, nextTick, unsupported } = require('../loop');
const pool = require('../pool');
const { Transform } = require('../stream/duplex');
const { Codec } = require('./codec');

/** @import { Callback } from '../stream/types' */
/** @import { Kind, Options, Progress, Then } from './codec' */

/** What flush() writes, so that it takes its turn among the data. */
const flushMark = Buffer.alloc(0);

class CodecStream extends Transform {
  bytesWritten = 0;
  _handle = { close() {} };
  #api;
  #codec;
  #flushesAlways;
  /** @type {(() => void) | undefined} */
  #whenRead;

  /**
   * @param {string} api
   * @param {Kind} kind
   * @param {Options} [options]
   */
  constructor(api, kind, options) {
    super({ ...options, encoding: null, objectMode: false, writableObjectMode: false, flush: undefined });
    this.#api = api;
    this.#codec = new Codec(kind, options);
    this.#flushesAlways = Boolean(options?.flush);
  }

  /**
   * @param {Uint8Array} chunk
   * @param {string} _encoding
   * @param {Callback} done
   */
  _transform(chunk, _encoding, done) {
    /** @type {Then} */
    let then = chunk === flushMark || this.#flushesAlways ? 'flush' : '';
    if (this.writableEnded && this.writableLength === chunk.length) then = 'finish';
    this.#emitFrom(this.#codec.process(chunk, then), 0, () => {
      this.bytesWritten += chunk.length;
      done();
    });
  }

  /**
   * @param {Progress} progress
   * @param {number} offset
   * @param {() => void} done
   */
  #emitFrom(progress, offset, done) {
    const { chunkSize } = this.#codec;
    pool.submit(this.#api, { ms: offset === 0 ? progress.ms : 0 }, () => {
      const piece = progress.output.subarray(offset, offset + chunkSize);
      const last = piece.length < chunkSize;
      if (last && progress.error) return void this.destroy(progress.error);
      const hasRoom = this.destroyed || piece.length === 0 || this.push(piece);
      const proceed = () => this.#emitFrom(progress, offset + chunkSize, done);
      if (last || this.destroyed) done();
      else if (hasRoom) proceed();
      else this.#whenRead = proceed;
    });
  }

  /**
   * Converts at once. Node does not document it, but tar compresses through it.
   * @type {(chunk: Uint8Array, flag: number, callback?: unknown) => Uint8Array}
   */
  _processChunk(chunk, flag, callback) {
    if (callback) unsupported("zlib's _processChunk with a callback");
    const { output, error, ms } = this.#codec.process(chunk, flag === this.#codec.finishFlag ? 'finish' : flag ? 'flush' : '');
    block(ms, this.#api);
    if (error) throw error;
    return output;
  }

  _read() {
    const proceed = this.#whenRead;
    this.#whenRead = undefined;
    proceed?.();
    super._read();
  }

  /**
   * The writable side finishes without waiting for the last output.
   * @param {Callback} done
   */
  _final(done) {
    done();
  }

  /** @param {Callback} done */
  _flush(done) {
    this._transform(Buffer.alloc(0), '', done);
  }

  /** @param {unknown[]} args An optional kind of flush, and an optional callback. */
  flush(...args) {
    const callback = /** @type {Callback | undefined} */ (args.find((arg) => typeof arg === 'function'));
    if (!this.writableEnded) this.write(flushMark, '', callback);
    else if (callback && this.writableFinished) nextTick(callback);
    else if (callback) this.once('end', callback);
  }

  /** @param {Callback} [callback] */
  close(callback) {
    if (callback) require('../stream/finished').finished(this, callback);
    this.destroy();
  }
}

require('../unmodelled')(CodecStream.prototype, 'zlib', ['params', 'reset']);

module.exports = { CodecStream };
