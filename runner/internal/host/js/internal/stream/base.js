// Stream, the root of the family, and Managed, which adds what readable and writable streams share.

const EventEmitter = require('../../node/events');
const { abortError } = require('../errors');
const { callable, takeLent } = require('./callable');
const { Lifecycle } = require('./lifecycle');

/** @import { AnyStream, Callback, StreamOptions } from './types' */

/** Kept for old emitters, which lack it. */
const { prependListener } = EventEmitter.prototype;

class Stream extends EventEmitter {
  /** @param {StreamOptions} [options] */
  constructor(options) {
    const lent = takeLent();
    if (lent) {
      Reflect.apply(EventEmitter, lent, [options]);
      return /** @type {this} */ (lent);
    }
    super(options);
  }

  /**
   * @param {AnyStream} target
   * @param {{end?: boolean}} [options]
   * @returns {AnyStream}
   */
  pipe(target, options) {
    return require('./pipe').pipeLegacy(this, target, options);
  }
}

const CallableStream = callable(Stream);

class Managed extends CallableStream {
  /** @param {StreamOptions} options */
  constructor(options) {
    super(options);
    // A program may run both Readable and Writable on one object; the second finds the first's.
    /** @type {Lifecycle} */
    this._lifecycle = Object.hasOwn(this, '_lifecycle') ? Reflect.get(this, '_lifecycle') : new Lifecycle(this, options);
  }

  get destroyed() {
    return this._lifecycle?.destroyed ?? false;
  }

  set destroyed(value) {
    if (this._lifecycle) this._lifecycle.destroyed = value;
  }

  get closed() {
    return this._lifecycle?.closed ?? false;
  }

  get errored() {
    return this._lifecycle?.errored ?? null;
  }

  /**
   * @param {unknown} [error]
   * @param {Callback} [callback]
   */
  destroy(error, callback) {
    this._lifecycle.destroy(error, callback);
    return this;
  }

  /**
   * @param {unknown} error
   * @param {Callback} callback
   */
  _destroy(error, callback) {
    callback(error);
  }

  _undestroy() {
    this._lifecycle.revive();
  }

  /** @param {unknown} error */
  [Symbol.for('nodejs.rejection')](error) {
    this.destroy(error);
  }

  [Symbol.asyncDispose ?? Symbol.for('nodejs.asyncDispose')]() {
    const { finished, isFinished } = require('./finished');
    const reason = this.destroyed || isFinished(this) ? null : abortError();
    this.destroy(reason);
    return new Promise((resolve, reject) => {
      finished(this, (/** @type {unknown} */ error) => (error && error !== reason ? reject(error) : resolve(null)));
    });
  }
}

/**
 * Installs the methods given as options: `read` becomes `_read`.
 * @param {AnyStream} stream
 * @param {StreamOptions} options
 * @param {string[]} names
 */
function adoptMethods(stream, options, names) {
  for (const name of names) {
    if (typeof options[name] === 'function') stream[`_${name}`] = options[name];
  }
}

/**
 * The last step of a constructor, once the stream's sides exist.
 * @param {Managed} stream
 * @param {StreamOptions} options
 */
function launch(stream, options) {
  adoptMethods(stream, options, ['destroy', 'construct']);
  if (options.signal) require('./finished').addAbortSignal(options.signal, stream);
  if (stream._lifecycle.constructed) stream._lifecycle.construct();
}

module.exports = { Stream: CallableStream, Managed, adoptMethods, launch, prependListener };
