// EventEmitter. Packages read `_events` and `_eventsCount`, so both have the shape that they have in Node:
// a lone listener is stored bare, and several are stored in an array.

const { validateBoolean, validateFunction, validateNumber } = require('../internal/validate');

/** @typedef {string | symbol} Name */
/** @typedef {((...args: any[]) => any) & { listener?: Listener }} Listener A `once` wrapper names what it wraps. */
/** @typedef {Listener[] & { warned?: boolean }} Listeners */

const errorMonitor = Symbol('events.errorMonitor');
const captures = Symbol('kCapture');
/** Unused here, but shown whenever a program prints an emitter. */
const shapeMode = Symbol('shapeMode');
let defaultMaxListeners = 10;

const faults = () => require('../internal/events/faults');

/**
 * A function and not a class, as `util.inherits` code calls it without `new`.
 * @constructor
 * @param {{ captureRejections?: boolean }} [options]
 */
function EventEmitter(options) {
  EventEmitter.init.call(this, options);
}

/** @type {(this: any, options?: { captureRejections?: boolean }) => void} */
EventEmitter.init = function init(options) {
  if (!this._events || this._events === Object.getPrototypeOf(this)._events) forgetAll(this);
  this._maxListeners ||= undefined;
  this[shapeMode] = false;
  if (options?.captureRejections) validateBoolean(options.captureRejections, 'options.captureRejections');
  this[captures] = options?.captureRejections || Reflect.get(EventEmitter.prototype, captures);
};

/** @type {Record<Name, Listener | Listeners | undefined> | undefined} */
EventEmitter.prototype._events = undefined;
EventEmitter.prototype._eventsCount = 0;
/** @type {number | undefined} */
EventEmitter.prototype._maxListeners = undefined;
Object.defineProperty(EventEmitter.prototype, captures, { value: false, writable: true });

/** @param {EventEmitter} emitter */
function forgetAll(emitter) {
  const events = (emitter._events = Object.create(null));
  emitter._eventsCount = 0;
  return events;
}

/**
 * The listeners of an event. A stored array only ever grows at its end, so an `emit` under way need not copy it.
 * @type {(emitter: EventEmitter, name: Name) => Listeners}
 */
function stored(emitter, name) {
  const entry = emitter._events?.[name];
  return typeof entry === 'function' ? [entry] : (entry ?? []);
}

/** @type {(emitter: EventEmitter, name: Name, listeners: Listeners) => void} */
function store(emitter, name, listeners) {
  const events = emitter._events ?? forgetAll(emitter);
  const before = events[name];
  emitter._eventsCount += Number(listeners.length > 0) - Number(before !== undefined);
  if (before?.warned) listeners.warned = true;
  if (listeners.length === 0) delete events[name];
  else events[name] = listeners.length === 1 ? listeners[0] : listeners;
}

/** @param {Listener} listener */
const unwrapped = (listener) => listener.listener ?? listener;

/** @type {<T extends EventEmitter>(emitter: T, name: Name, listener: Listener, first: boolean) => T} */
function add(emitter, name, listener, first) {
  validateFunction(listener, 'listener');
  if (emitter._events?.newListener) emitter.emit('newListener', name, unwrapped(listener));
  /** @type {Listeners} */
  const listeners = first ? [listener, ...stored(emitter, name)] : stored(emitter, name);
  if (!first) listeners.push(listener);
  store(emitter, name, listeners);
  const limit = emitter._maxListeners ?? defaultMaxListeners;
  if (limit > 0 && listeners.length > limit && !listeners.warned) {
    listeners.warned = true;
    faults().warnOfLeak(emitter, name, listeners.length, limit);
  }
  return emitter;
}

/** @type {(emitter: EventEmitter, name: Name, listener: Listener) => Listener} */
function singleUse(emitter, name, listener) {
  validateFunction(listener, 'listener');
  let spent = false;
  /** @param {unknown[]} args */
  function onceWrapper(...args) {
    if (spent) return undefined;
    spent = true;
    emitter.removeListener(name, wrapper);
    return listener.apply(emitter, args);
  }
  const wrapper = Object.assign(onceWrapper.bind(emitter), { listener });
  return wrapper;
}

/** @param {number} limit */
EventEmitter.prototype.setMaxListeners = function setMaxListeners(limit) {
  validateNumber(limit, 'setMaxListeners', 0);
  this._maxListeners = limit;
  return this;
};

EventEmitter.prototype.getMaxListeners = function getMaxListeners() {
  return this._maxListeners ?? defaultMaxListeners;
};

/**
 * @param {Name} name
 * @param {any[]} args
 * @returns {boolean}
 */
EventEmitter.prototype.emit = function emit(name, ...args) {
  if (name === 'error' && this._events?.[errorMonitor]) this.emit(errorMonitor, ...args);
  const listeners = stored(this, name);
  if (name === 'error' && listeners.length === 0) throw faults().unhandledError(args[0]);
  for (let i = 0, count = listeners.length; i < count; i++) {
    const result = listeners[i].apply(this, args);
    if (result !== undefined && result !== null && Reflect.get(this, captures)) {
      faults().captureRejection(this, captures, result, name, args);
    }
  }
  return listeners.length > 0;
};

/**
 * @param {Name} name
 * @param {Listener} listener
 */
EventEmitter.prototype.addListener = function addListener(name, listener) {
  return add(this, name, listener, false);
};

EventEmitter.prototype.on = EventEmitter.prototype.addListener;

/**
 * @param {Name} name
 * @param {Listener} listener
 */
EventEmitter.prototype.prependListener = function prependListener(name, listener) {
  return add(this, name, listener, true);
};

/**
 * @param {Name} name
 * @param {Listener} listener
 */
EventEmitter.prototype.once = function once(name, listener) {
  this.on(name, singleUse(this, name, listener));
  return this;
};

/**
 * @param {Name} name
 * @param {Listener} listener
 */
EventEmitter.prototype.prependOnceListener = function prependOnceListener(name, listener) {
  this.prependListener(name, singleUse(this, name, listener));
  return this;
};

/**
 * @param {Name} name
 * @param {Listener} listener
 */
EventEmitter.prototype.removeListener = function removeListener(name, listener) {
  validateFunction(listener, 'listener');
  const listeners = stored(this, name);
  const index = listeners.findLastIndex((other) => other === listener || other.listener === listener);
  if (index < 0) return this;
  store(this, name, listeners.toSpliced(index, 1));
  if (this._events?.removeListener) {
    this.emit('removeListener', name, listeners.length === 1 ? unwrapped(listeners[0]) : listener);
  }
  return this;
};

EventEmitter.prototype.off = EventEmitter.prototype.removeListener;

/** @param {Name[]} names One event; or none, for all of them. */
EventEmitter.prototype.removeAllListeners = function removeAllListeners(...names) {
  if (!this._events) return this;
  const watched = this._events.removeListener !== undefined;
  if (names.length === 0) {
    const others = watched ? Reflect.ownKeys(this._events).filter((name) => name !== 'removeListener') : [];
    for (const name of others) this.removeAllListeners(name);
    if (watched) this.removeAllListeners('removeListener');
    forgetAll(this);
  } else if (watched) {
    for (const listener of stored(this, names[0]).toReversed()) this.removeListener(names[0], listener);
  } else {
    store(this, names[0], []);
  }
  return this;
};

/** @param {Name} name */
EventEmitter.prototype.listeners = function listeners(name) {
  return stored(this, name).map(unwrapped);
};

/** @param {Name} name */
EventEmitter.prototype.rawListeners = function rawListeners(name) {
  return stored(this, name).slice();
};

/**
 * @param {Name} name
 * @param {Listener} [listener]
 */
EventEmitter.prototype.listenerCount = function listenerCount(name, listener) {
  const listeners = stored(this, name);
  return (listener ? listeners.filter((other) => other === listener || other.listener === listener) : listeners).length;
};

EventEmitter.prototype.eventNames = function eventNames() {
  return this._events ? Reflect.ownKeys(this._events) : [];
};

EventEmitter.EventEmitter = EventEmitter;
EventEmitter.usingDomains = false;
EventEmitter.errorMonitor = errorMonitor;
EventEmitter.captureRejectionSymbol = Symbol.for('nodejs.rejection');

const waiting = () => require('../internal/events/waiting');
const sources = () => require('../internal/events/sources');

/** @type {(source: any, name: Name, options?: any) => Promise<any[]>} */
EventEmitter.once = (source, name, options) => waiting().once(source, name, options);
/** @type {(source: any, name: Name, options?: any) => AsyncIterableIterator<any>} */
EventEmitter.on = (source, name, options) => waiting().on(source, name, options);
/** @type {(signal: any, listener: Listener) => object} */
EventEmitter.addAbortListener = (signal, listener) => sources().addAbortListener(signal, listener);
/** @type {(source: any, name: Name) => Function[]} */
EventEmitter.getEventListeners = (source, name) => sources().getEventListeners(source, name);
/** @type {(source: any) => number} */
EventEmitter.getMaxListeners = (source) => sources().getMaxListeners(source);
/** @type {(source: any, name: Name) => number} */
EventEmitter.listenerCount = (source, name) => sources().listenerCount(source, name);

/** @type {(limit?: number, ...targets: any[]) => void} */
EventEmitter.setMaxListeners = (limit = defaultMaxListeners, ...targets) => {
  validateNumber(limit, 'setMaxListeners', 0);
  if (targets.length === 0) defaultMaxListeners = limit;
  for (const target of targets) sources().setMaxListeners(target, limit);
};

Object.defineProperty(EventEmitter, 'defaultMaxListeners', {
  enumerable: true,
  get: () => defaultMaxListeners,
  set(limit) {
    validateNumber(limit, 'defaultMaxListeners', 0);
    defaultMaxListeners = limit;
  },
});

Object.defineProperty(EventEmitter, 'captureRejections', {
  enumerable: true,
  get: () => Reflect.get(EventEmitter.prototype, captures),
  set(value) {
    validateBoolean(value, 'EventEmitter.captureRejections');
    Reflect.set(EventEmitter.prototype, captures, value);
  },
});

Object.defineProperty(EventEmitter, 'EventEmitterAsyncResource', {
  enumerable: true,
  get: () => require('../internal/events/resource-emitter'),
});

module.exports = EventEmitter;
