// events.once and events.on: events as a promise and as an async iterator.

const { abortError, invalidArgType } = require('../errors');
const { validateAbortSignal, validateInteger, validateObject } = require('../validate');
const { listen } = require('./sources');

/**
 * @typedef {object} Options
 * @property {any} [signal]
 * @property {string[]} [close] Events that end the iteration.
 * @property {number} [highWaterMark] The source is paused while more events than this are unread.
 * @property {number} [lowWaterMark]
 * @property {number} [highWatermark] An older spelling.
 * @property {number} [lowWatermark]
 */

/** @param {Options} options */
function liveSignal(options) {
  validateObject(options, 'options');
  validateAbortSignal(options.signal, 'options.signal');
  if (options.signal?.aborted) throw abortError(options.signal.reason);
  return options.signal;
}

/**
 * Being async and returning a promise, this settles two microtasks after the event, as it does in Node.
 * @param {any} source
 * @param {string | symbol} name
 * @param {Options} [options]
 * @returns {Promise<unknown[]>}
 */
async function once(source, name, options = {}) {
  const signal = liveSignal(options);
  return new Promise((resolve, reject) => {
    /** @type {(() => void)[]} */
    const stops = [];
    /** @type {(settle: (value: any) => void, value: unknown) => void} */
    const finish = (settle, value) => {
      for (const stop of stops) stop();
      settle(value);
    };
    stops.push(listen(source, name, (...args) => finish(resolve, args), true));
    if (name !== 'error' && typeof source.once === 'function') {
      stops.push(listen(source, 'error', (error) => finish(reject, error), true));
    }
    if (signal) stops.push(listen(signal, 'abort', () => finish(reject, abortError(signal.reason)), true));
  });
}

/** @returns {IteratorReturnResult<undefined>} */
const theEnd = () => ({ value: undefined, done: true });

class EventIterator {
  /** @type {unknown[]} */
  #unread = [];
  /** @type {{ resolve: (result: IteratorResult<unknown>) => void, reject: (error: unknown) => void }[]} */
  #readers = [];
  /** @type {(() => void)[]} */
  #stops = [];
  /** @type {unknown} */
  #failure;
  #ended = false;
  #paused = false;
  #source;
  #high;
  #low;

  /**
   * @param {any} source
   * @param {string | symbol} name
   * @param {Options} options
   * @param {(args: unknown[]) => unknown} pick
   */
  constructor(source, name, options, pick) {
    const signal = liveSignal(options);
    this.#source = source;
    this.#high = options.highWaterMark ?? options.highWatermark ?? Number.MAX_SAFE_INTEGER;
    this.#low = options.lowWaterMark ?? options.lowWatermark ?? 1;
    validateInteger(this.#high, 'options.highWaterMark', 1);
    validateInteger(this.#low, 'options.lowWaterMark', 1);

    this.#stops.push(listen(source, name, (...args) => this.#receive(pick(args))));
    if (name !== 'error' && typeof source.on === 'function') {
      this.#stops.push(listen(source, 'error', (error) => this.#fail(error)));
    }
    for (const closer of options.close ?? []) this.#stops.push(listen(source, closer, () => this.#end()));
    if (signal) this.#stops.push(listen(signal, 'abort', () => this.#fail(abortError(signal.reason)), true));
  }

  /** @param {unknown} value */
  #receive(value) {
    const reader = this.#readers.shift();
    if (reader) return reader.resolve({ value, done: false });
    if (this.#unread.push(value) > this.#high && !this.#paused) {
      this.#paused = true;
      this.#source.pause();
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    const reader = this.#readers.shift();
    if (reader) reader.reject(error);
    else this.#failure = error;
    this.#end();
  }

  #end() {
    this.#ended = true;
    if (require('../loop').version >= 24) this.#paused = false;
    for (const stop of this.#stops.splice(0)) stop();
    for (const reader of this.#readers.splice(0)) reader.resolve(theEnd());
  }

  /** @returns {Promise<IteratorResult<unknown>>} */
  next() {
    if (this.#unread.length > 0) {
      const value = this.#unread.shift();
      if (this.#paused && this.#unread.length < this.#low) {
        this.#source.resume();
        this.#paused = false;
      }
      return Promise.resolve({ value, done: false });
    }
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) return Promise.reject(failure);
    return this.#ended
      ? Promise.resolve(theEnd())
      : new Promise((resolve, reject) => this.#readers.push({ resolve, reject }));
  }

  return() {
    this.#end();
    return Promise.resolve(theEnd());
  }

  /**
   * @param {unknown} error
   * @returns {any}
   */
  throw(error) {
    if (!(error instanceof Error)) throw invalidArgType('EventEmitter.AsyncIterator', 'Error', error);
    this.#fail(error);
  }

  [Symbol.asyncIterator]() {
    return this;
  }
}

/**
 * @param {any} source
 * @param {string | symbol} name
 * @param {Options} [options]
 * @param {(args: unknown[]) => unknown} [pick] What to yield for an event; by default all of its arguments.
 */
const on = (source, name, options = {}, pick = (args) => args) => new EventIterator(source, name, options, pick);

module.exports = { on, once };
