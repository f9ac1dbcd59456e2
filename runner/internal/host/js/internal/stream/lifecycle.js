// Construction, failure and destruction: what the two sides of a stream go through together.

const { nextTick } = require('../loop');
const { bothErrors, streamError } = require('./errors');

/** @import { AnyStream, Callback, StreamOptions } from './types' */

class Lifecycle {
  constructed = true;
  destroyed = false;
  closed = false;
  /** @type {any} */
  errored = null;
  errorEmitted = false;
  closeEmitted = false;
  /** @type {Callback | undefined} A destroy() that waits for _construct. */
  #deferredDestroy;

  /**
   * @param {AnyStream} stream
   * @param {StreamOptions} options
   */
  constructor(stream, options) {
    this.stream = stream;
    this.autoDestroy = options.autoDestroy !== false;
    this.emitClose = options.emitClose !== false;
  }

  /** Holds reads and writes back until the stream's _construct, if it has one, calls back. */
  construct() {
    if (typeof this.stream._construct !== 'function') return;
    this.constructed = false;
    /** @type {Callback} */
    const done = (error) => nextTick(() => this.#finishConstruction(error));
    nextTick(() => {
      try {
        this.stream._construct(done);
      } catch (error) {
        done(error);
      }
    });
  }

  /** @param {unknown} error */
  #finishConstruction(error) {
    if (this.constructed) return this.fail(error ?? streamError('ERR_MULTIPLE_CALLBACK'));
    this.constructed = true;
    if (this.destroyed) return this.#deferredDestroy?.(error);
    if (error) return this.fail(error, true);
    this.stream._readableState?.begin();
    this.stream._writableState?.begin();
  }

  /**
   * Destroys the stream with an error, or only reports the error where autoDestroy is off.
   * @param {unknown} error
   * @param {boolean} [later] Whether a mere report waits for a tick.
   */
  fail(error, later) {
    if (this.destroyed) return;
    if (this.autoDestroy) {
      this.stream.destroy(error);
    } else if (error) {
      this.errored ||= error;
      if (later) nextTick(() => this.#emitError(error));
      else this.#emitError(error);
    }
  }

  /**
   * @param {unknown} error
   * @param {Callback} [callback]
   */
  destroy(error, callback) {
    const notify = typeof callback === 'function' ? callback : undefined;
    if (this.destroyed) return notify?.();
    this.stream._writableState?.abandon();
    this.errored ||= error || null;
    this.destroyed = true;
    if (this.constructed) this.#release(error, notify);
    else this.#deferredDestroy = (cause) => this.#release(bothErrors(cause, error), notify);
  }

  /**
   * @param {unknown} reason
   * @param {Callback | undefined} notify
   */
  #release(reason, notify) {
    let released = false;
    /** @type {Callback} */
    const done = (error) => {
      if (released) return;
      released = this.closed = true;
      this.errored ||= error || null;
      notify?.(error);
      nextTick(() => {
        if (error) this.#emitError(error);
        this.closeEmitted = true;
        if (this.emitClose) this.stream.emit('close');
      });
    };
    try {
      this.stream._destroy(reason || null, done);
    } catch (error) {
      done(error);
    }
  }

  /** @param {unknown} error */
  #emitError(error) {
    if (this.errorEmitted) return;
    this.errorEmitted = true;
    this.stream.emit('error', error);
  }

  /** Destroys the stream once none of its sides has anything left to do. */
  retire() {
    const { _readableState: input, _writableState: output } = this.stream;
    const read = !input || input.endEmitted || input.readable === false;
    const written = !output || output.finished || output.writable === false;
    if (this.autoDestroy && read && written) this.stream.destroy();
  }

  /** Makes a destroyed stream usable again, as a socket that reconnects does. */
  revive() {
    this.constructed = true;
    this.destroyed = this.closed = this.errorEmitted = this.closeEmitted = false;
    this.errored = null;
    this.stream._readableState?.revive();
    this.stream._writableState?.revive();
  }
}

module.exports = { Lifecycle };
