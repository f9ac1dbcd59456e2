// The public face of a writable stream. Its behaviour is in write-side.js.

const loop = require('../loop');
const { Managed, adoptMethods, launch } = require('./base');
const { callable } = require('./callable');
const { notImplemented, streamError } = require('./errors');
const { WriteSide, checkEncoding } = require('./write-side');

/** @import { AnyStream, BufferedWrite, Callback, Chunk, StreamOptions } from './types' */

/**
 * @param {InstanceType<typeof Managed>} stream
 * @param {StreamOptions} options
 * @param {boolean} duplex
 */
function makeWriteSide(stream, options, duplex) {
  const side = new WriteSide(stream._lifecycle, options, 'writable', duplex);
  side.decodeStrings = options.decodeStrings !== false;
  if (options.defaultEncoding) checkEncoding(options.defaultEncoding);
  adoptMethods(stream, options, ['write', 'writev', 'final']);
  return side;
}

class Writable extends Managed {
  /** @param {StreamOptions} [options] */
  constructor(options) {
    super((options ??= {}));
    this._writableState = makeWriteSide(this, options, false);
    launch(this, options);
  }

  /**
   * A duplex stream counts too, though it descends from Readable.
   * @param {AnyStream | undefined} value
   */
  static [Symbol.hasInstance](value) {
    if (Function.prototype[Symbol.hasInstance].call(this, value)) return true;
    return this === CallableWritable && value?._writableState instanceof WriteSide;
  }

  static fromWeb() {
    loop.unsupported('stream.Writable.fromWeb');
  }

  static toWeb() {
    loop.unsupported('stream.Writable.toWeb');
  }

  /**
   * @param {Chunk} chunk
   * @param {string} encoding
   * @param {Callback} callback
   */
  _write(chunk, encoding, callback) {
    const { _writev } = /** @type {AnyStream} */ (this);
    if (!_writev) throw notImplemented('_write');
    _writev.call(this, [{ chunk, encoding }], callback);
  }

  /**
   * @param {Chunk} chunk
   * @param {string | Callback | null} [encoding]
   * @param {Callback} [callback]
   */
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') return this._writableState.write(chunk, null, encoding) === true;
    return this._writableState.write(chunk, encoding, callback) === true;
  }

  /**
   * @param {Chunk} [chunk]
   * @param {string | Callback | null} [encoding]
   * @param {Callback} [callback]
   */
  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') [chunk, encoding, callback] = [null, null, chunk];
    if (typeof encoding === 'function') [encoding, callback] = [null, encoding];
    const side = this._writableState;
    const outcome = chunk === null || chunk === undefined || side.write(chunk, encoding, undefined);
    if (side.corked) {
      side.corked = 1;
      this.uncork();
    }
    side.end(typeof outcome === 'boolean' ? undefined : outcome, callback);
    return this;
  }

  cork() {
    this._writableState.corked++;
  }

  uncork() {
    const side = this._writableState;
    if (!side.corked) return;
    side.corked--;
    side.flush();
  }

  /** @param {string} encoding */
  setDefaultEncoding(encoding) {
    checkEncoding(encoding);
    this._writableState.defaultEncoding = encoding.toLowerCase();
    return this;
  }

  /** @returns {any} */
  pipe() {
    this._lifecycle.fail(streamError('ERR_STREAM_CANNOT_PIPE'));
  }

  get writable() {
    const side = this._writableState;
    return Boolean(side) && side.writable !== false && !side.destroyed && !side.errored && !side.ending;
  }

  set writable(value) {
    if (this._writableState) this._writableState.writable = Boolean(value);
  }

  get writableAborted() {
    const side = this._writableState;
    return side.writable !== false && Boolean(side.destroyed || side.errored) && !side.finished;
  }

  get writableNeedDrain() {
    const side = this._writableState;
    return side.needDrain && !side.destroyed && !side.ending;
  }

  get writableFinished() {
    return this._writableState.finished;
  }

  get writableEnded() {
    return this._writableState.ending;
  }

  get writableObjectMode() {
    return this._writableState.objectMode;
  }

  /** @returns {BufferedWrite[]} */
  get writableBuffer() {
    return this._writableState.getBuffer();
  }

  get writableHighWaterMark() {
    return this._writableState.highWaterMark;
  }

  get writableCorked() {
    return this._writableState.corked;
  }

  get writableLength() {
    return this._writableState.length;
  }
}

const CallableWritable = callable(Writable);

module.exports = { Writable: CallableWritable, makeWriteSide };
