// MessageChannel and MessagePort.

const clone = require('../clone');
const errors = require('../errors');
const { EventTarget, defineEventHandler, registryOf } = require('../events/target');
const loop = require('../loop');
const Inbox = require('./inbox');
const MessageEvent = require('./message-event');

/** @typedef {(value: any) => unknown} Listener */

const internal = Symbol('internal');

/** @type {(a: MessagePort, b: MessagePort) => void} */
let entangle;
/** @type {(port: MessagePort) => { message: unknown } | undefined} */
let receiveMessageOnPort;

class MessagePort extends EventTarget {
  #inbox = new Inbox();
  /** @type {MessagePort | undefined} */
  #other;
  /** @type {MessagePort | undefined} */
  #successor;
  /** @type {WeakMap<Listener, Listener>} For each listener added with `on`, the one that unwraps the event for it. */
  #relays = new WeakMap();

  static {
    entangle = (a, b) => void ([a.#other, b.#other] = [b, a]);
    receiveMessageOnPort = (port) => {
      if (!(port instanceof MessagePort)) throw errors.codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'The "port" argument must be a MessagePort instance');
      const letter = port.#inbox.take();
      return letter && { message: letter.value };
    };
  }

  /** @param {symbol} [key] */
  constructor(key) {
    if (key !== internal) throw errors.codedError(TypeError, 'ERR_CONSTRUCT_CALL_INVALID', 'Illegal constructor');
    super();
  }

  /** @type {(value: unknown, transfer?: any) => void} */
  postMessage(value, transfer) {
    if (arguments.length === 0) throw errors.codedError(TypeError, 'ERR_MISSING_ARGS', 'Not enough arguments to MessagePort.postMessage');
    const moved = Array.from(transfer?.transfer ?? transfer ?? []);
    const successors = new Map(moved.filter((item) => item instanceof MessagePort).map((port) => [port, new MessagePort(internal)]));
    const data = clone(value, moved, successors);
    successors.forEach((successor, port) => port.#moveTo(successor));
    const ports = [...successors.values()];
    const other = this.#other;
    if (!other || this.#inbox.closing) return;
    const arrive = () => ports.forEach((port) => port.#inbox.arrive());
    other.#inbox.post({ value: data, arrive, deliver: () => other.#present().dispatchEvent(new MessageEvent('message', { data, ports })) });
  }

  /**
   * A port that is transferred closes, and its receiver gets a new one with the same partner and messages.
   * @param {MessagePort} successor
   */
  #moveTo(successor) {
    if (this.#other) entangle(successor, this.#other);
    [this.#other, this.#successor] = [undefined, successor];
    this.#inbox.forward(successor.#inbox);
    this.close();
  }

  /** @returns {MessagePort} */
  #present() {
    return this.#successor ? this.#successor.#present() : this;
  }

  start() {
    this.#inbox.set({ started: true });
  }

  /** @param {Listener} [callback] */
  close(callback) {
    if (typeof callback === 'function') this.once('close', callback);
    if (this.#inbox.closing) return;
    this.#inbox.set({ closing: true });
    loop.closing('port close', () => {
      const other = this.#other;
      this.#inbox.close();
      if (other) other.#inbox.post({ closes: true, deliver: () => other.#present().close() });
      this.dispatchEvent(new MessageEvent('close'));
    });
  }

  ref() {
    this.#inbox.set({ referenced: true });
  }

  unref() {
    this.#inbox.set({ referenced: false });
  }

  hasRef() {
    return this.#inbox.referenced && !this.#inbox.closed;
  }

  /** @type {(type: string, callback: unknown, options?: any) => void} */
  addEventListener(type, callback, options) {
    this.#whileCounting(() => super.addEventListener(type, callback, options));
  }

  /** @type {(type: string, callback: unknown, options?: any) => void} */
  removeEventListener(type, callback, options) {
    this.#whileCounting(() => super.removeEventListener(type, callback, options));
  }

  /** @param {any} event */
  dispatchEvent(event) {
    // Listeners that were added with `once` go during the dispatch.
    return this.#whileCounting(() => super.dispatchEvent(event));
  }

  /**
   * The first listener for messages starts the port and refs it, and the last to go undoes that.
   * @template T
   * @param {() => T} change
   */
  #whileCounting(change) {
    const before = this.listenerCount('message') > 0;
    const result = change();
    const after = this.listenerCount('message') > 0;
    if (before !== after) this.#inbox.set({ started: after, referenced: after });
    return result;
  }

  /** @type {(type: string, listener: Listener, options?: object) => this} */
  on(type, listener, options) {
    const relay = this.#relays.get(listener) ?? ((event) => listener.call(this, event.type === 'close' ? event : event.data));
    this.#relays.set(listener, relay);
    this.addEventListener(type, relay, options);
    return this;
  }

  /** @type {(type: string, listener: Listener) => this} */
  once(type, listener) {
    return this.on(type, listener, { once: true });
  }

  /** @type {(type: string, listener: Listener) => this} */
  off(type, listener) {
    this.removeEventListener(type, this.#relays.get(listener) ?? listener);
    return this;
  }

  /** @type {(type: string, data: unknown) => boolean} */
  emit(type, data) {
    const listened = this.listenerCount(type) > 0;
    this.dispatchEvent(new MessageEvent(type, { data }));
    return listened;
  }

  /** @param {string} type */
  listenerCount(type) {
    return registryOf(this)?.of(type).length ?? 0;
  }

  /** @param {string} [type] */
  removeAllListeners(type) {
    for (const name of type ? [type] : ['message', 'messageerror', 'close']) {
      for (const entry of [...(registryOf(this)?.of(name) ?? [])]) this.removeEventListener(name, entry.callback, entry.capture);
    }
    return this;
  }
}

Object.assign(MessagePort.prototype, { addListener: MessagePort.prototype.on, removeListener: MessagePort.prototype.off });
require('../unmodelled')(MessagePort.prototype, 'port', ['eventNames', 'getMaxListeners', 'setMaxListeners']);
defineEventHandler(MessagePort.prototype, 'message');
defineEventHandler(MessagePort.prototype, 'messageerror');

// Setting onmessage to null lets the process end, as removing the listener would.
const onmessage = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(MessagePort.prototype, 'onmessage'));
Object.defineProperty(MessagePort.prototype, 'onmessage', {
  set(handler) {
    onmessage.set?.call(this, handler);
    if (typeof handler === 'function') this.ref();
    else if (this.listenerCount('message') === 1) this.unref();
  },
});

class MessageChannel {
  port1 = new MessagePort(internal);
  port2 = new MessagePort(internal);

  constructor() {
    entangle(this.port1, this.port2);
  }
}

module.exports = { MessageChannel, MessagePort, receiveMessageOnPort };
