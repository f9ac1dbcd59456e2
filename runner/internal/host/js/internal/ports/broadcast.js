// BroadcastChannel: a port that sends to every other one of its name.

const clone = require('../clone');
const { EventTarget, defineEventHandler } = require('../events/target');
const Inbox = require('./inbox');
const MessageEvent = require('./message-event');

/** @type {Set<BroadcastChannel>} */
const open = new Set();

class BroadcastChannel extends EventTarget {
  #inbox = new Inbox();

  /** @param {unknown} name */
  constructor(name) {
    super();
    this.name = `${name}`;
    this.#inbox.set({ started: true, referenced: true });
    open.add(this);
  }

  /** @param {unknown} value */
  postMessage(value) {
    if (!open.has(this)) throw new (require('../../globals/DOMException'))('BroadcastChannel is closed.', 'InvalidStateError');
    for (const other of open) {
      if (other === this || other.name !== this.name) continue;
      const data = clone(value);
      other.#inbox.post({ deliver: () => other.dispatchEvent(new MessageEvent('message', { data })) });
    }
  }

  close() {
    if (open.delete(this)) this.#inbox.close();
  }

  ref() {
    this.#inbox.set({ referenced: true });
    return this;
  }

  unref() {
    this.#inbox.set({ referenced: false });
    return this;
  }
}

defineEventHandler(BroadcastChannel.prototype, 'message');
defineEventHandler(BroadcastChannel.prototype, 'messageerror');

module.exports = BroadcastChannel;
