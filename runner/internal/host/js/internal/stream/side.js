// What the readable and the writable side of a stream have in common.

const { invalidArgValue } = require('../errors');
const hooks = require('../hooks');
const loop = require('../loop');

/** @import { Lifecycle } from './lifecycle' */
/** @import { StreamOptions } from './types' */

const defaultMarks = { objects: 16, bytes: loop.version >= 22 ? 65536 : 16384 };

/** A side is the stream's _readableState or _writableState, so it keeps the field names that packages look at. */
class Side {
  /**
   * @param {Lifecycle} life
   * @param {StreamOptions} options
   * @param {'readable' | 'writable'} kind
   * @param {boolean} duplex Whether the options named after the side count.
   */
  constructor(life, options, kind, duplex) {
    this.life = life;
    this.stream = life.stream;
    this.length = 0;
    this.objectMode = Boolean(options.objectMode || (duplex && options[`${kind}ObjectMode`]));
    this.defaultEncoding = options.defaultEncoding ?? 'utf8';

    const option = duplex && (options.highWaterMark ?? null) === null ? `${kind}HighWaterMark` : 'highWaterMark';
    const given = hooks.standsIn?.(options[option]) ? undefined : options[option];
    const mark = given ?? (this.objectMode ? defaultMarks.objects : defaultMarks.bytes);
    if (!Number.isInteger(mark) || mark < 0) throw invalidArgValue(`options.${option}`, mark);
    /** @type {number} */
    this.highWaterMark = mark;
  }

  /** Whether the buffer may take more without pushing back. */
  get hasRoom() {
    return this.length < this.highWaterMark || this.length === 0;
  }

  get autoDestroy() {
    return this.life.autoDestroy;
  }

  set autoDestroy(value) {
    this.life.autoDestroy = value;
  }

  get emitClose() {
    return this.life.emitClose;
  }

  set emitClose(value) {
    this.life.emitClose = value;
  }

  get destroyed() {
    return this.life.destroyed;
  }

  set destroyed(value) {
    this.life.destroyed = value;
  }

  get errorEmitted() {
    return this.life.errorEmitted;
  }

  set errorEmitted(value) {
    this.life.errorEmitted = value;
  }

  get errored() {
    return this.life.errored;
  }

  get closed() {
    return this.life.closed;
  }

  get closeEmitted() {
    return this.life.closeEmitted;
  }

  get constructed() {
    return this.life.constructed;
  }
}

/**
 * The bytes of a typed array or DataView as a Buffer that shares them.
 * @param {ArrayBufferView} view
 * @returns {Uint8Array}
 */
function asBuffer(view) {
  const { Buffer } = require('../../node/buffer');
  return view instanceof Buffer ? view : Buffer.from(view.buffer, view.byteOffset, view.byteLength);
}

const byteChunkTypes = ['string', 'Buffer', 'TypedArray', 'DataView'];

module.exports = { Side, defaultMarks, asBuffer, byteChunkTypes };
