const { invalidArgType } = require('../internal/errors');
const loop = require('../internal/loop');
const { validateFunction } = require('../internal/validate');

/** @typedef {(message: unknown, name: string | symbol) => void} Subscriber */

/** Node's own modules publish on these, and the modelled ones do not. */
const builtIn = /^(tracing:)?(http2?|net|udp|console|module|process|child_process|worker_threads)(\.|$)/;

class Channel {
  /** @type {Subscriber[]} */
  #subscribers = [];
  /** @type {Map<import('./async_hooks').AsyncLocalStorage, (message: unknown) => unknown>} */
  #stores = new Map();

  /** @param {string | symbol} name */
  constructor(name) {
    this.name = name;
  }

  get hasSubscribers() {
    return this.#subscribers.length + this.#stores.size > 0;
  }

  /** @param {Subscriber} subscriber */
  subscribe(subscriber) {
    validateFunction(subscriber, 'subscription');
    if (builtIn.test(String(this.name))) loop.unsupported(`the diagnostics channel ${String(this.name)}`);
    this.#subscribers = [...this.#subscribers, subscriber];
  }

  /** @param {Subscriber} subscriber */
  unsubscribe(subscriber) {
    const index = this.#subscribers.indexOf(subscriber);
    if (index >= 0) this.#subscribers = this.#subscribers.toSpliced(index, 1);
    return index >= 0;
  }

  /** @param {unknown} message */
  publish(message) {
    for (const subscriber of this.#subscribers) {
      try {
        subscriber(message, this.name);
      } catch (error) {
        loop.nextTick(() => {
          throw error;
        });
      }
    }
  }

  /** @type {(store: import('./async_hooks').AsyncLocalStorage, transform?: (message: unknown) => unknown) => void} */
  bindStore(store, transform = (/** @type {unknown} */ message) => message) {
    this.#stores.set(store, transform);
  }

  /** @param {import('./async_hooks').AsyncLocalStorage} store */
  unbindStore(store) {
    return this.#stores.delete(store);
  }

  /** @type {(message: unknown, fn: Function, self?: unknown, ...args: unknown[]) => unknown} */
  runStores(message, fn, self, ...args) {
    const innermost = () => {
      this.publish(message);
      return fn.apply(self, args);
    };
    return Array.from(this.#stores).reduce(
      (inner, [store, transform]) =>
        () =>
          store.run(transform(message), inner),
      innermost,
    )();
  }
}

/** @type {Map<string | symbol, Channel>} */
const channels = new Map();

/** @param {string | symbol} name */
function channel(name) {
  if (typeof name !== 'string' && typeof name !== 'symbol') throw invalidArgType('channel', ['string', 'symbol'], name);
  const found = channels.get(name) ?? new Channel(name);
  channels.set(name, found);
  return found;
}

/**
 * Libraries trace their work on one of these all the time, which costs no tick while nobody listens.
 * @param {string} name
 */
function tracingChannel(name) {
  const stages = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'].map(
    (stage) => /** @type {const} */ ([stage, channel(`tracing:${name}:${stage}`)]),
  );
  const heard = () => stages.some(([, { hasSubscribers }]) => hasSubscribers);
  /** @type {(fn: Function, self: unknown, args: unknown[]) => unknown} */
  const trace = (fn, self, args) =>
    heard() ? loop.unsupported('a tracing channel with subscribers') : fn.apply(self, args);
  /** @type {(fn: Function, context?: object, self?: unknown, ...args: unknown[]) => unknown} */
  const traceCall = (fn, _context, self, ...args) => trace(fn, self, args);
  return {
    ...Object.fromEntries(stages),
    get hasSubscribers() {
      return heard();
    },
    subscribe: (/** @type {Record<string, Subscriber>} */ handlers) =>
      stages.forEach(([stage, each]) => handlers[stage] && each.subscribe(handlers[stage])),
    unsubscribe: (/** @type {Record<string, Subscriber>} */ handlers) =>
      stages.map(([stage, each]) => !handlers[stage] || each.unsubscribe(handlers[stage])).every(Boolean),
    traceSync: traceCall,
    tracePromise: traceCall,
    /** @type {(fn: Function, position?: number, context?: object, self?: unknown, ...args: unknown[]) => unknown} */
    traceCallback: (fn, _position, _context, self, ...args) => trace(fn, self, args),
  };
}

module.exports = {
  Channel,
  channel,
  hasSubscribers: (/** @type {string} */ name) => channels.get(name)?.hasSubscribers ?? false,
  /** @type {(name: string, subscriber: Subscriber) => void} */
  subscribe: (name, subscriber) => channel(name).subscribe(subscriber),
  tracingChannel,
  /** @type {(name: string, subscriber: Subscriber) => boolean} */
  unsubscribe: (name, subscriber) => channel(name).unsubscribe(subscriber),
};
