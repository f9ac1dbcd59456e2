// The helpers of the events module that take either an EventEmitter or an EventTarget.

const { invalidArgType } = require('../errors');
const { validateAbortSignal, validateFunction } = require('../validate');

/** Marks a listener of Node's own, which `stopImmediatePropagation` cannot silence. */
const unstoppable = Symbol('unstoppable');

/** @type {(source: unknown, name: string) => import('./target').Registry} */
function registryOf(source, name) {
  const registry = require('./target').registryOf(source);
  if (!registry) throw invalidArgType(name, ['EventEmitter', 'EventTarget'], source);
  return registry;
}

/** @type {(source: any, name: string | symbol) => any[]} */
function getEventListeners(source, name) {
  if (typeof source?.listeners === 'function') return source.listeners(name);
  return registryOf(source, 'emitter')
    .of(String(name))
    .map((entry) => entry.callback);
}

/** @type {(source: any, name: string | symbol) => number} */
function listenerCount(source, name) {
  return typeof source.listenerCount === 'function'
    ? source.listenerCount(name)
    : getEventListeners(source, name).length;
}

/** @type {(source: any) => number} */
function getMaxListeners(source) {
  return typeof source?.getMaxListeners === 'function' ? source.getMaxListeners() : registryOf(source, 'emitter').limit;
}

/** @type {(source: any, limit: number) => void} */
function setMaxListeners(source, limit) {
  if (typeof source?.setMaxListeners === 'function') source.setMaxListeners(limit);
  else Object.assign(registryOf(source, 'eventTargets'), { limit, warned: false });
}

/** @type {(signal: any, listener: (...args: any[]) => unknown) => object} */
function addAbortListener(signal, listener) {
  if (signal === undefined) throw invalidArgType('signal', 'AbortSignal', signal);
  validateAbortSignal(signal, 'signal');
  validateFunction(listener, 'listener');
  if (signal.aborted) require('../loop').queueMicrotask(() => listener());
  else signal.addEventListener('abort', listener, { once: true, [unstoppable]: true });
  return { [Symbol.for('nodejs.dispose')]: () => signal.removeEventListener('abort', listener) };
}

/**
 * Listens to an emitter or a target, and returns the way to stop.
 * @type {(source: any, name: string | symbol, listener: (...args: any[]) => void, once?: boolean) => () => void}
 */
function listen(source, name, listener, once = false) {
  if (typeof source?.on === 'function') {
    source[once ? 'once' : 'on'](name, listener);
    return () => source.removeListener(name, listener);
  }
  if (typeof source?.addEventListener !== 'function') throw invalidArgType('emitter', 'EventEmitter', source);
  source.addEventListener(name, listener, { once, [unstoppable]: true });
  return () => source.removeEventListener(name, listener);
}

module.exports = {
  addAbortListener,
  getEventListeners,
  getMaxListeners,
  listen,
  listenerCount,
  setMaxListeners,
  unstoppable,
};
