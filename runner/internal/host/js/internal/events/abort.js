const { illegalConstructor, invalidArgType } = require('../errors');
const hooks = require('../hooks');
const defineView = require('../inspect/view');
const loop = require('../loop');
const { validateInteger } = require('../validate');
const { Event, progressOf } = require('./event');
const { EventTarget, defineEventHandler, registryOf } = require('./target');

/** @type {(message: string, name: string) => Error} */
const domException = (message, name) => new (require('../../globals/DOMException'))(message, name);

const defaultReason = () => domException('This operation was aborted', 'AbortError');

/** Only this module can make a signal. */
const permit = Symbol('permit');

/** @type {(signal: AbortSignal, reason: unknown) => void} */
let abort;

class AbortSignal extends EventTarget {
  #aborted = false;
  /** @type {unknown} */
  #reason;
  /** @type {AbortSignal[]} The signals that can abort this one: itself, unless `any` made it. */
  #sources = [this];
  /** @type {Set<AbortSignal>} */
  #followers = new Set();

  static {
    // Every follower is marked before any listener runs.
    abort = (source, reason) => {
      const signals = [source, ...source.#followers].filter((signal) => !signal.#aborted);
      for (const signal of signals) {
        signal.#aborted = true;
        signal.#reason = reason;
      }
      for (const signal of signals) {
        const event = new Event('abort');
        progressOf(event).trusted = true;
        signal.dispatchEvent(event);
      }
    };
  }

  /** @param {symbol} [key] */
  constructor(key) {
    if (key !== permit) throw illegalConstructor();
    super();
    const registry = registryOf(this);
    if (registry && loop.version >= 22) registry.limit = 0;
  }

  get aborted() {
    return this.#aborted;
  }

  get reason() {
    return this.#reason;
  }

  /** @param {Parameters<EventTarget['addEventListener']>} args */
  addEventListener(...args) {
    // Node 24 alone aborts the followers of a signal in the order in which they got a listener.
    if (args[0] === 'abort' && loop.version === 24 && registryOf(this)?.of('abort').length === 0) {
      for (const source of this.#sources) if (source.#followers.delete(this)) source.#followers.add(this);
    }
    super.addEventListener(...args);
  }

  throwIfAborted() {
    if (this.#aborted) throw this.#reason;
  }

  /** @param {unknown} [reason] */
  static abort(reason = defaultReason()) {
    const signal = new AbortSignal(permit);
    abort(signal, reason);
    return signal;
  }

  /** @param {number} delay */
  static timeout(delay) {
    validateInteger(delay, 'delay', 0, 2 ** 32 - 1);
    const signal = new AbortSignal(permit);
    const expire = () => abort(signal, domException('The operation was aborted due to timeout', 'TimeoutError'));
    require('../../node/timers').setTimeout(expire, delay).unref();
    return signal;
  }

  /** @param {Iterable<AbortSignal>} signals */
  static any(signals) {
    if (typeof signals?.[Symbol.iterator] !== 'function') throw invalidArgType('signals', 'Array', signals);
    const list = Array.from(signals, (signal, i) => {
      if (hooks.standsIn?.(signal)) return new AbortSignal(permit);
      if (!(signal instanceof AbortSignal)) throw invalidArgType(`signals[${i}]`, 'AbortSignal', signal);
      return signal;
    });
    const early = list.find((signal) => signal.#aborted);
    if (early) return AbortSignal.abort(early.#reason);
    const combined = new AbortSignal(permit);
    combined.#sources = list.flatMap((signal) => signal.#sources);
    for (const source of combined.#sources) source.#followers.add(combined);
    return combined;
  }
}

class AbortController {
  #signal = new AbortSignal(permit);

  get signal() {
    return this.#signal;
  }

  /** @param {unknown} [reason] */
  abort(reason = defaultReason()) {
    abort(this.#signal, reason);
  }
}

defineEventHandler(AbortSignal.prototype, 'abort');
defineView(AbortSignal, ({ aborted }) => ({ aborted }));
defineView(AbortController, ({ signal }) => ({ signal }), 1);

module.exports = { AbortController, AbortSignal };
