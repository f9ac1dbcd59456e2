const { codedError, invalidArgType, missingArgs } = require('../errors');
const hooks = require('../hooks');
const defineView = require('../inspect/view');
const { validateAbortSignal } = require('../validate');
const { Event, progressOf } = require('./event');
const { unstoppable } = require('./sources');

/**
 * @typedef {object} Entry
 * @property {any} callback A function, or an object with `handleEvent`.
 * @property {boolean} capture
 * @property {boolean} once
 * @property {boolean} passive
 * @property {boolean} unstoppable
 * @property {Entry} [next] Kept after removal, so that a dispatch under way finds the rest.
 * @property {boolean} [removed]
 */

/** The listeners of one target. */
class Registry {
  /** @type {Map<string, Entry[]>} */
  #entries = new Map();
  /** @type {number} */
  limit = Reflect.get(require('../../node/events'), 'defaultMaxListeners');
  warned = false;

  /** @param {string} type */
  of(type) {
    return this.#entries.get(type) ?? [];
  }

  /** @type {(type: string, callback: unknown, capture: boolean) => Entry | undefined} */
  find(type, callback, capture) {
    return this.of(type).find((entry) => entry.callback === callback && entry.capture === capture);
  }

  /** @type {(type: string, entry: Entry) => number} */
  add(type, entry) {
    const entries = this.of(type);
    if (entries.length > 0) entries[entries.length - 1].next = entry;
    this.#entries.set(type, entries);
    return entries.push(entry);
  }

  /** @type {(type: string, entry: Entry) => void} */
  remove(type, entry) {
    const entries = this.of(type);
    const index = entries.indexOf(entry);
    if (index < 0) return;
    if (index > 0) entries[index - 1].next = entry.next;
    entries.splice(index, 1);
    entry.removed = true;
  }
}

/**
 * A listener's failure does not reach the dispatcher: it is an uncaught exception, a tick later.
 * @param {unknown} error
 */
function throwLater(error) {
  require('../loop').nextTick(() => {
    throw error;
  });
}

/** @type {(callback: any, target: EventTarget, event: Event) => void} */
function invoke(callback, target, event) {
  try {
    const result = typeof callback === 'function' ? callback.call(target, event) : callback.handleEvent?.(event);
    if (typeof result?.then === 'function') result.then(undefined, throwLater);
  } catch (error) {
    throwLater(error);
  }
}

/** @param {unknown} callback */
function isListener(callback) {
  if (callback === undefined || callback === null) return false;
  if (Object(callback) !== callback) throw invalidArgType('listener', 'EventListener', callback);
  return true;
}

/** @type {(target: any) => Registry | undefined} */
let registryOf;

class EventTarget {
  #registry = new Registry();

  static {
    registryOf = (target) => (Object(target) === target && #registry in target ? target.#registry : undefined);
  }

  /** @type {(type: string, callback: unknown, options?: any) => void} */
  addEventListener(type, callback, options) {
    if (arguments.length < 2) throw missingArgs('type', 'listener');
    const { capture, once, passive, signal } =
      typeof options === 'boolean' ? Object({ capture: options }) : (options ?? {});
    validateAbortSignal(signal, 'options.signal');
    const registry = this.#registry;
    const name = `${type}`;
    if (!isListener(callback) || signal?.aborted || registry.find(name, callback, Boolean(capture))) return;
    const entry = { callback, capture: Boolean(capture), once, passive, unstoppable: Boolean(options?.[unstoppable]) };
    signal?.addEventListener('abort', () => registry.remove(name, entry), { once: true, [unstoppable]: true });
    const count = registry.add(name, entry);
    hooks.note?.('targetListener', this, { name, entry });
    if (registry.limit > 0 && count > registry.limit && !registry.warned) {
      registry.warned = true;
      require('./faults').warnOfLeak(this, name, count, registry.limit, 'EventTarget');
    }
  }

  /** @type {(type: string, callback: unknown, options?: any) => void} */
  removeEventListener(type, callback, options) {
    if (arguments.length < 2) throw missingArgs('type', 'listener');
    const entry =
      isListener(callback) && this.#registry.find(`${type}`, callback, options === true || options?.capture === true);
    if (entry) this.#registry.remove(`${type}`, entry);
  }

  /** @param {Event} event */
  dispatchEvent(event) {
    if (arguments.length === 0) throw missingArgs('event');
    if (!(event instanceof Event)) throw invalidArgType('event', 'Event', event);
    const progress = progressOf(event);
    if (progress.dispatching) {
      throw codedError(Error, 'ERR_EVENT_RECURSION', `The event "${event.type}" is already being dispatched`);
    }
    Object.assign(progress, { target: this, dispatching: true });
    // Node looks one listener ahead, so one that is added meanwhile is heard unless the last listener added it.
    /** @type {Entry | undefined} */
    let next = this.#registry.of(event.type)[0];
    while (next) {
      /** @type {Entry} */
      const entry = next;
      next = entry.next;
      if (entry.removed || (progress.silenced && !entry.unstoppable)) continue;
      if (entry.once) this.#registry.remove(event.type, entry);
      progress.passive = entry.passive;
      invoke(entry.callback, this, event);
      // Unlike a browser, Node shows the event as under way only to the first listener.
      progress.dispatching = false;
    }
    progress.dispatching = progress.passive = false;
    return !event.defaultPrevented;
  }
}

defineView(EventTarget, () => ({}));

/**
 * Gives a class the property `onTYPE`. The handler keeps the place among the listeners where it was first set.
 * @type {(prototype: EventTarget, type: string) => void}
 */
function defineEventHandler(prototype, type) {
  /** @type {WeakMap<EventTarget, unknown>} */
  const handlers = new WeakMap();
  /** @type {(this: EventTarget, event: Event) => unknown} */
  function relay(event) {
    const handler = handlers.get(this);
    return typeof handler === 'function' ? handler.call(this, event) : undefined;
  }
  Object.defineProperty(prototype, `on${type}`, {
    enumerable: true,
    configurable: true,
    get() {
      return handlers.get(this) ?? null;
    },
    set(handler) {
      handlers.set(this, handler);
      this.addEventListener(type, relay);
    },
  });
}

module.exports = { EventTarget, Registry, defineEventHandler, registryOf };
