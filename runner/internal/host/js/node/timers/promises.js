const { abortError, illegalConstructor, invalidThis } = require('../../internal/errors');
const Immediate = require('../../internal/timers/immediate');
const Timeout = require('../../internal/timers/timeout');
const { validateAbortSignal, validateBoolean, validateNumber, validateObject } = require('../../internal/validate');

/**
 * @typedef {object} Signal
 * @property {boolean} aborted
 * @property {unknown} reason
 * @property {(type: string, listener: () => void) => void} addEventListener
 * @property {(type: string, listener: () => void) => void} removeEventListener
 *
 * @typedef {{ signal?: Signal, ref?: boolean }} Options
 * @typedef {Record<string | symbol, any>} Timer
 */

const DISPOSE = Symbol.for('nodejs.dispose');

/** @type {(delay: unknown, options: Options) => void} */
function validate(delay, options) {
  if (delay !== undefined) validateNumber(delay, 'delay');
  validateObject(options, 'options');
  validateAbortSignal(options.signal, 'options.signal');
  if (options.ref !== undefined) validateBoolean(options.ref, 'options.ref');
  if (options.signal?.aborted) throw abortError(options.signal.reason);
}

/**
 * Starts a timer that the options can unref or abort.
 * @param {Timer} timer
 * @param {Options} options
 * @param {(error: Error) => void} aborted
 * @returns {() => void} Stops the timer and the listening.
 */
function control(timer, { signal, ref }, aborted) {
  const abort = () => {
    timer[DISPOSE]();
    aborted(abortError(signal?.reason));
  };
  if (ref === false) timer.unref();
  signal?.addEventListener('abort', abort);
  return () => {
    timer[DISPOSE]();
    signal?.removeEventListener('abort', abort);
  };
}

/** @type {(delay: unknown, options: Options, start: (resolve: Function) => Timer) => Promise<unknown>} */
function wait(delay, options, start) {
  /** @type {(() => void) | undefined} */
  let stop;
  const waiting = new Promise((resolve, reject) => {
    validate(delay, options);
    stop = control(start(resolve), options, reject);
  });
  if (!stop || !options.signal) return waiting;
  // Node's clean-up costs these rounds of microtasks, and programs can see that.
  return new Promise((resolve, reject) => waiting.then((value) => value).finally(stop).then(resolve, reject));
}

/** @type {(delay?: number, value?: unknown, options?: Options) => Promise<unknown>} */
const setTimeout = (delay, value, options = {}) => wait(delay, options, (resolve) => new Timeout('timers.setTimeout', resolve, delay, [value], false));

/** @type {(value?: unknown, options?: Options) => Promise<unknown>} */
const setImmediate = (value, options = {}) => wait(undefined, options, (resolve) => new Immediate('timers.setImmediate', resolve, [value]));

/** @type {(delay?: number, value?: unknown, options?: Options) => AsyncIterableIterator<unknown>} */
function setInterval(delay, value, options = {}) {
  let beats = 0;
  let finished = false;
  /** @type {((outcome?: unknown) => void) | undefined} */
  let wake;
  /** @type {(() => void) | undefined} */
  let stop;
  /** @type {Promise<unknown> | undefined} The call before, which a new one waits for. */
  let previous;

  const beat = () => {
    beats++;
    wake?.();
    wake = undefined;
  };
  /** @type {(result?: unknown) => IteratorResult<unknown>} */
  const finish = (result) => {
    finished = true;
    stop?.();
    return { value: result, done: true };
  };
  const take = async () => {
    if (finished) return finish();
    try {
      if (!stop) validate(delay, options);
      stop ??= control(new Timeout('timers.setInterval', beat, delay, [], true), options, (error) => wake?.(Promise.reject(error)));
      if (beats === 0 && options.signal?.aborted) throw abortError(options.signal.reason);
      if (beats === 0) await new Promise((resolve) => (wake = resolve));
      beats--;
      return { value: await value, done: false };
    } catch (error) {
      finish();
      throw error;
    }
  };
  /** @param {() => Promise<IteratorResult<unknown>>} request */
  const inTurn = (request) => {
    const result = previous ? previous.then(request, request) : request();
    const forget = () => void (previous === result && (previous = undefined));
    (previous = result).then(forget, forget);
    return result;
  };
  return {
    next: () => inTurn(take),
    return: (result) => inTurn(async () => finish(await result)),
    throw: (error) => inTurn(async () => Promise.reject((finish(), error))),
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

class Scheduler {
  constructor() {
    throw illegalConstructor();
  }

  yield() {
    if (this !== scheduler) throw invalidThis('Scheduler');
    return setImmediate();
  }

  /** @type {(delay: number, options?: Options) => Promise<unknown>} */
  wait(delay, options) {
    if (this !== scheduler) throw invalidThis('Scheduler');
    return setTimeout(delay, undefined, options);
  }
}

/** @type {Scheduler} */
const scheduler = Object.create(Scheduler.prototype);

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
