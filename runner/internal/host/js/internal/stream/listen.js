// Sets of listeners that are taken off together.

const { prependListener } = require('./base');

/** @import { AnyStream, Signal } from './types' */

class Subscriptions {
  /** @type {(() => void)[]} */
  #undo = [];

  /**
   * @param {AnyStream} emitter
   * @param {string} event
   * @param {(...args: any[]) => void} listener
   * @param {'on' | 'once' | 'prependListener'} [method]
   */
  add(emitter, event, listener, method = 'on') {
    this.#undo.push(() => emitter.removeListener(event, listener));
    (emitter[method] ?? prependListener).call(emitter, event, listener);
  }

  cancel = () => {
    for (const undo of this.#undo.splice(0)) undo();
  };
}

/**
 * Calls the listener when the signal, if there is one, aborts.
 * @param {Signal | undefined} signal
 * @param {() => void} listener
 * @returns {() => void} Stops listening.
 */
function onAbort(signal, listener) {
  signal?.addEventListener('abort', listener, { once: true });
  return () => signal?.removeEventListener('abort', listener);
}

module.exports = { Subscriptions, onAbort };
