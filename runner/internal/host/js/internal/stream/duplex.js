// Streams with both sides: Duplex, Transform and PassThrough.

const loop = require('../loop');
const { adoptMethods, launch } = require('./base');
const { callable } = require('./callable');
const { notImplemented } = require('./errors');
const { Readable, asDuplex } = require('./readable');
const { Writable, makeWriteSide } = require('./writable');

/** @import { AnyStream, Callback, Chunk, StreamOptions } from './types' */
/** @typedef {InstanceType<typeof Readable> & InstanceType<typeof Writable>} BothSides */

const ReadableAndWritable = /** @type {new (options: StreamOptions, role: symbol) => BothSides} */ (
  /** @type {unknown} */ (Readable)
);

class Duplex extends ReadableAndWritable {
  /** @param {StreamOptions} [options] */
  constructor(options) {
    super((options ??= {}), asDuplex);
    this._writableState = makeWriteSide(this, options, true);
    this.allowHalfOpen = options.allowHalfOpen !== false;
    if (options.readable === false) {
      this._readableState.readable = false;
      this._readableState.revive();
    }
    if (options.writable === false) {
      this._writableState.writable = false;
      this._writableState.revive();
    }
    launch(this, options);
  }

  /**
   * @param {unknown} body
   * @returns {AnyStream}
   */
  static from(body) {
    return require('./compose').duplexFrom(body, 'body');
  }

  static fromWeb() {
    loop.unsupported('stream.Duplex.fromWeb');
  }

  static toWeb() {
    loop.unsupported('stream.Duplex.toWeb');
  }
}

for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(Writable.prototype))) {
  if (!(name in Duplex.prototype)) Object.defineProperty(Duplex.prototype, name, member);
}

const CallableDuplex = callable(Duplex);

class Transform extends CallableDuplex {
  /** @type {Callback | undefined} The write that is held back until the output is read. */
  #heldWrite;

  /** @param {StreamOptions} [options] */
  constructor(options) {
    // With no room for output, input is not buffered either.
    const unbuffered = (options?.highWaterMark ?? options?.readableHighWaterMark) === 0;
    const marks = { highWaterMark: undefined, readableHighWaterMark: 0 };
    super(unbuffered ? { ...options, ...marks, writableHighWaterMark: options?.writableHighWaterMark || 0 } : options);
    this._readableState.sync = false;
    adoptMethods(this, options ?? {}, ['transform', 'flush']);
    this.on('prefinish', () => {
      if (this._final !== Transform.prototype._final) this.#endOutput();
    });
  }

  /**
   * @param {Chunk} _chunk
   * @param {string} _encoding
   * @param {Callback} _callback
   */
  _transform(_chunk, _encoding, _callback) {
    throw notImplemented('_transform');
  }

  /**
   * @param {Chunk} chunk
   * @param {string} encoding
   * @param {Callback} callback
   */
  _write(chunk, encoding, callback) {
    const output = this._readableState;
    const before = output.length;
    this._transform(chunk, encoding, (error, result) => {
      if (error) return callback(error);
      if (result !== undefined && result !== null) this.push(result);
      if (output.ended) loop.nextTick(callback);
      else if (this._writableState.ended || output.length === before || output.length < output.highWaterMark) callback();
      else this.#heldWrite = callback;
    });
  }

  _read() {
    const release = this.#heldWrite;
    this.#heldWrite = undefined;
    release?.();
  }

  /** @param {Callback} callback */
  _final(callback) {
    this.#endOutput(callback);
  }

  /** @param {Callback} [callback] */
  #endOutput(callback) {
    /** @type {Callback} */
    const flushed = (error, rest) => {
      if (error) return callback ? callback(error) : void this.destroy(error);
      if (rest !== undefined && rest !== null) this.push(rest);
      this.push(null);
      callback?.();
    };
    const { _flush } = /** @type {AnyStream} */ (this);
    if (typeof _flush === 'function' && !this.destroyed) _flush.call(this, flushed);
    else flushed();
  }
}

const CallableTransform = callable(Transform);

class PassThrough extends CallableTransform {
  /**
   * @param {Chunk} chunk
   * @param {string} _encoding
   * @param {Callback} callback
   */
  _transform(chunk, _encoding, callback) {
    callback(null, chunk);
  }
}

module.exports = { Duplex: CallableDuplex, Transform: CallableTransform, PassThrough: callable(PassThrough) };
