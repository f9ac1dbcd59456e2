// AsyncLocalStorage and AsyncResource, on the context that the loop hands from each callback to those it schedules.

const loop = require('../internal/loop');
const { validateFunction, validateObject, validateString } = require('../internal/validate');

/** @typedef {Map<unknown, unknown> | undefined} Context */

/** @type {(context: Context, fn: Function, self: unknown, args: unknown[]) => any} */
function runIn(context, fn, self, args) {
  const outer = loop.context.get();
  loop.context.set(context);
  try {
    return Reflect.apply(fn, self, args);
  } finally {
    loop.context.set(outer);
  }
}

let lastAsyncId = 1;

class AsyncResource {
  /** @type {Context} */
  #context = loop.context.get();
  #id = ++lastAsyncId;
  #trigger;

  /**
   * @param {string} type
   * @param {{ triggerAsyncId?: number }} [options]
   */
  constructor(type, options) {
    validateString(type, 'type');
    this.#trigger = options?.triggerAsyncId;
  }

  /** @type {(fn: Function, self?: unknown, ...args: unknown[]) => any} */
  runInAsyncScope(fn, self, ...args) {
    return runIn(this.#context, fn, self, args);
  }

  /** @type {(fn: Function, self?: unknown) => Function} */
  bind(fn, self) {
    validateFunction(fn, 'fn');
    const resource = this;
    /** @type {(this: unknown, ...args: unknown[]) => unknown} */
    function bound(...args) {
      return resource.runInAsyncScope(fn, self === undefined ? this : self, ...args);
    }
    return Object.defineProperty(bound, 'length', { value: fn.length });
  }

  /** Only hooks would hear of it, and they are not modelled. */
  emitDestroy() {
    return this;
  }

  asyncId() {
    return this.#id;
  }

  triggerAsyncId() {
    return this.#trigger ?? loop.unsupported('AsyncResource.triggerAsyncId');
  }

  /** @type {(fn: Function, type?: string, self?: unknown) => Function} */
  static bind(fn, type, self) {
    return new AsyncResource(type ?? 'bound').bind(fn, self);
  }
}

class AsyncLocalStorage {
  #name;
  #defaultValue;

  /** @param {{ name?: string, defaultValue?: unknown }} [options] */
  constructor(options = {}) {
    validateObject(options, 'options');
    this.#name = `${options.name ?? ''}`;
    this.#defaultValue = loop.version >= 24 ? options.defaultValue : undefined;
  }

  get name() {
    return this.#name;
  }

  getStore() {
    const context = loop.context.get();
    return context?.has(this) ? context.get(this) : this.#defaultValue;
  }

  /** @param {unknown} store */
  enterWith(store) {
    loop.context.set(new Map(loop.context.get()).set(this, store));
  }

  /**
   * Only this storage is put back afterwards: another one entered inside stays entered.
   * @type {(store: unknown, fn: Function, ...args: unknown[]) => any}
   */
  run(store, fn, ...args) {
    const outer = this.getStore();
    this.enterWith(store);
    try {
      return fn(...args);
    } finally {
      this.enterWith(outer);
    }
  }

  /** @type {(fn: Function, ...args: unknown[]) => any} */
  exit(fn, ...args) {
    return this.run(undefined, fn, ...args);
  }

  /** Callbacks that were scheduled from this very context lose the store too. */
  disable() {
    loop.context.get()?.delete(this);
  }

  /** @param {Function} fn */
  static bind(fn) {
    return AsyncResource.bind(fn);
  }

  static snapshot() {
    return AsyncResource.bind((/** @type {Function} */ fn, /** @type {unknown[]} */ ...args) => fn(...args));
  }
}

module.exports = { AsyncLocalStorage, AsyncResource };
require('../internal/unmodelled')(module.exports, 'async_hooks', [
  'createHook',
  'executionAsyncId',
  'executionAsyncResource',
  'triggerAsyncId',
], ['asyncWrapProviders']);
