// Lets Node's own APIs stand in for the packages that copy them. A stub would hide the very fault that is looked for.

const defineLazily = require('../internal/lazy');
const loop = require('../internal/loop');
const { loadBuiltin } = require('../internal/modules/locate');
const { assume } = require('./log');

/** @typedef {import('./stub').Admit} Admit */
/** @typedef {Record<string, () => unknown>} Makers */

/** @type {(makers: Makers, admit: Admit) => object} Only the use of a member is an assumption, as with a stub. */
function moduleOf(makers, admit) {
  const admitting = Object.entries(makers).map(([name, make]) => [name, () => (admit(), make())]);
  return defineLazily({}, Object.fromEntries(admitting));
}

/** @returns {Makers} */
function fsMembers() {
  const fs = loadBuiltin('fs');
  return { ...Object.fromEntries(Object.keys(fs).map((name) => [name, () => fs[name]])), gracefulify: () => () => {} };
}

/** @param {Admit} admit */
function crossSpawn(admit) {
  /** @type {(name: string) => (...args: unknown[]) => unknown} */
  const calling = (name) => (...args) => (admit(), loadBuiltin('child_process')[name](...args));
  return Object.assign(calling('spawn'), { spawn: calling('spawn'), sync: calling('spawnSync') });
}

/**
 * It has no limit on listeners, drops an 'error' that nobody hears, and removes every copy of a listener.
 * @param {Admit} admit
 */
function eventEmitter3(admit) {
  const Base = loadBuiltin('events');
  /** @this {any} */
  function EventEmitter() {
    admit();
    Base.call(this);
    this.setMaxListeners(0);
  }
  /** @type {(method: string) => (this: any, name: unknown, listener: Function, context?: unknown) => unknown} */
  const subscribing = (method) =>
    function (name, listener, context) {
      if (context && context !== this) loop.unsupported('the context of a listener in eventemitter3');
      return Base.prototype[method].call(this, name, listener);
    };
  /** @type {(this: any, name: unknown, listener?: Function) => unknown} */
  function off(name, listener) {
    for (const other of this.listeners(name)) if (!listener || other === listener) Base.prototype.off.call(this, name, other);
    return this;
  }
  /** @type {(this: any, name: unknown, ...args: unknown[]) => boolean} */
  function emit(name, ...args) {
    return (name !== 'error' || this.listenerCount(name) > 0) && Base.prototype.emit.call(this, name, ...args);
  }
  const methods = { on: subscribing('on'), addListener: subscribing('on'), once: subscribing('once'), off, removeListener: off, emit };
  Object.assign(Object.setPrototypeOf(EventEmitter.prototype, Base.prototype), methods);
  return Object.assign(EventEmitter, { EventEmitter });
}

/** @param {Admit} admit */
const fsExtra = (admit) => moduleOf(require('./fs-extra')(fsMembers(), admit), admit);

/** @type {Map<string, (admit: Admit) => unknown>} */
const DROP_INS = new Map([
  ['graceful-fs', (admit) => moduleOf(fsMembers(), admit)],
  ['fs-extra', fsExtra],
  ['fs-extra/esm', fsExtra],
  ['cross-spawn', crossSpawn],
  ['eventemitter3', eventEmitter3],
]);

/** @param {string} specifier */
const dropIn = (specifier) => DROP_INS.get(specifier)?.(() => assume('dropIn', specifier));

module.exports = { dropIn };
