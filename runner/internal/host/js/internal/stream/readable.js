// The public face of a readable stream. Its behaviour is in read-side.js.

const loop = require('../loop');
const { Managed, adoptMethods, launch } = require('./base');
const { callable } = require('./callable');
const { notImplemented } = require('./errors');
const { ReadSide } = require('./read-side');

/** @import { AnyStream, Chunk, StreamOptions } from './types' */
/** @typedef {(...args: any[]) => void} Listener */

/** Passed by Duplex, which has a second side to add before the stream is launched. */
const asDuplex = Symbol('asDuplex');

class Readable extends Managed {
  /**
   * @param {StreamOptions} [options]
   * @param {symbol} [role]
   */
  constructor(options, role) {
    super((options ??= {}));
    this._readableState = new ReadSide(this._lifecycle, options, 'readable', role === asDuplex);
    if (options.encoding) this._readableState.decodeAs(options.encoding);
    adoptMethods(this, options, ['read']);
    if (role !== asDuplex) launch(this, options);
  }

  /**
   * @param {Iterable<Chunk> | AsyncIterable<Chunk>} iterable
   * @param {StreamOptions} [options]
   * @returns {Readable}
   */
  static from(iterable, options) {
    return require('./from').readableFrom(CallableReadable, iterable, options);
  }

  static fromWeb() {
    loop.unsupported('stream.Readable.fromWeb');
  }

  static toWeb() {
    loop.unsupported('stream.Readable.toWeb');
  }

  /** @param {number} _size */
  _read(_size) {
    throw notImplemented('_read');
  }

  /**
   * @param {Chunk} chunk
   * @param {string} [encoding]
   */
  push(chunk, encoding) {
    return this._readableState.accept(chunk, encoding, false);
  }

  /**
   * @param {Chunk} chunk
   * @param {string} [encoding]
   */
  unshift(chunk, encoding) {
    return this._readableState.accept(chunk, encoding, true);
  }

  /**
   * @param {number} [size]
   * @returns {Chunk}
   */
  read(size) {
    return this._readableState.read(size === undefined ? NaN : Number.parseInt(String(size), 10));
  }

  /** @param {string} encoding */
  setEncoding(encoding) {
    this._readableState.decodeAs(encoding);
    return this;
  }

  resume() {
    this._readableState.resume();
    return this;
  }

  pause() {
    this._readableState.pause();
    return this;
  }

  isPaused() {
    return this._readableState.paused === true || this._readableState.flowing === false;
  }

  /**
   * @param {AnyStream} target
   * @param {{end?: boolean}} [options]
   * @returns {AnyStream}
   */
  pipe(target, options) {
    return require('./pipe').pipe(this, target, options);
  }

  /** @param {AnyStream} [target] */
  unpipe(target) {
    require('./pipe').unpipe(this, target);
    return this;
  }

  /** @param {AnyStream} legacy */
  wrap(legacy) {
    require('./from').wrapLegacy(this, legacy);
    return this;
  }

  /**
   * @param {string | symbol} event
   * @param {Listener} listener
   */
  on(event, listener) {
    super.on(event, listener);
    if (event === 'data') this._readableState.dataListenerAdded();
    else if (event === 'readable') this._readableState.readableListenerAdded();
    return this;
  }

  /**
   * @param {string | symbol} event
   * @param {Listener} listener
   */
  removeListener(event, listener) {
    super.removeListener(event, listener);
    if (event === 'readable') this._readableState.readableListenerRemoved();
    else if (event === 'data') this._readableState.dataListening &&= this.listenerCount('data') > 0;
    return this;
  }

  /** @param {(string | symbol)[]} args */
  removeAllListeners(...args) {
    super.removeAllListeners(...args);
    if (args[0] === undefined || args[0] === 'readable') this._readableState.readableListenerRemoved();
    return this;
  }

  /**
   * @param {{destroyOnReturn?: boolean}} [options]
   * @returns {AsyncIterableIterator<Chunk>}
   */
  iterator(options) {
    return require('./iterate').iterate(this, options);
  }

  /** @returns {AsyncIterableIterator<Chunk>} */
  [Symbol.asyncIterator]() {
    return require('./iterate').iterate(this);
  }

  /**
   * @param {unknown} next
   * @param {StreamOptions} [options]
   * @returns {AnyStream}
   */
  compose(next, options) {
    const composed = require('./compose').compose(this, next);
    return options?.signal ? require('./finished').addAbortSignal(options.signal, composed) : composed;
  }

  get readable() {
    const side = this._readableState;
    return Boolean(side) && side.readable !== false && !side.destroyed && !side.errorEmitted && !side.endEmitted;
  }

  set readable(value) {
    if (this._readableState) this._readableState.readable = Boolean(value);
  }

  get readableAborted() {
    const side = this._readableState;
    return side.readable !== false && Boolean(side.destroyed || side.errored) && !side.endEmitted;
  }

  get readableFlowing() {
    return this._readableState.flowing;
  }

  set readableFlowing(value) {
    if (this._readableState) this._readableState.flowing = value;
  }

  get readableDidRead() {
    return this._readableState.dataEmitted;
  }

  get readableHighWaterMark() {
    return this._readableState.highWaterMark;
  }

  get readableBuffer() {
    return this._readableState.buffer;
  }

  get readableLength() {
    return this._readableState.length;
  }

  get readableObjectMode() {
    return this._readableState.objectMode;
  }

  get readableEncoding() {
    return this._readableState.encoding;
  }

  get readableEnded() {
    return this._readableState.endEmitted;
  }
}

Object.assign(Readable.prototype, { addListener: Readable.prototype.on, off: Readable.prototype.removeListener });

for (const name of ['map', 'filter', 'flatMap', 'drop', 'take', 'forEach', 'some', 'every', 'find', 'reduce', 'toArray']) {
  Object.defineProperty(Readable.prototype, name, {
    /** @param {unknown[]} args */
    value(...args) {
      return Reflect.get(require('./operators'), name)(this, ...args);
    },
    writable: true,
    configurable: true,
  });
}

if (loop.version < 22) require('../unmodelled')(Readable.prototype, 'readable', ['asIndexedPairs']);

const CallableReadable = callable(Readable);

module.exports = { Readable: CallableReadable, asDuplex };
