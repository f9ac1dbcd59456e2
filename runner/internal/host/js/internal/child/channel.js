// The IPC channel: gives a ChildProcess, or a child's `process`, its `send` and `disconnect`.

const { Buffer } = require('../../node/buffer');
const errors = require('../errors');
const loop = require('../loop');
const { heard } = require('../net/audience');

/** @typedef {import('../net/connection')} Connection */
/** @typedef {(error: Error | null) => void} Callback */
/** @typedef {{ message?: any, internal?: any, socket?: number }} Envelope */

const HOLDING_EVENTS = ['message', 'disconnect'];

class Channel {
  /** @type {(() => void) | undefined} Called when the other side has closed the channel. */
  onEnd;
  /** @type {((message: any) => void) | undefined} Gets what `sendInternal` sent. */
  onInternal;

  #owner;
  #connection;
  /** Input that is not yet a whole line. */
  #partial = '';
  /** @type {unknown[][]} Messages that came before any listener. */
  #unheard = [];
  /** @type {{ data: Uint8Array, callback?: Callback }[]} The first is being written. */
  #outbox = [];
  #explicitRef = false;

  /**
   * @param {any} owner
   * @param {Connection} connection
   */
  constructor(owner, connection) {
    this.#owner = owner;
    this.#connection = connection;
    owner.connected = true;
    owner.channel = { ref: () => this.#setReferenced(true), unref: () => this.#setReferenced(false) };
    owner.send = (/** @type {any[]} */ ...args) => this.#send(args);
    owner.disconnect = () => this.#disconnect();
    owner.on('newListener', (/** @type {string} */ event) => {
      if (event === 'message' && this.#unheard.length > 0) loop.nextTick(() => this.#unheard.splice(0).forEach((args) => this.#deliver(args)));
    });
    connection.reader = { data: (data) => this.#received(data), end: () => this.#ended(), seesChunks: () => heard(owner, 'message') };
    connection.startReading();
  }

  /** In a child, the channel keeps the process alive only while something listens to it. */
  holdOnlyWhileHeard() {
    const owner = this.#owner;
    /** @param {boolean} referenced */
    const set = (referenced) => this.#explicitRef || this.#connection.descriptor.setReferenced(referenced);
    set(false);
    owner.on('newListener', (/** @type {string} */ event) => HOLDING_EVENTS.includes(event) && set(true));
    owner.on('removeListener', () => set(HOLDING_EVENTS.some((event) => owner.listenerCount(event) > 0)));
  }

  /** @param {unknown} internal */
  sendInternal(internal) {
    if (this.#owner.connected) this.#post({ internal }, () => {});
  }

  /** @param {boolean} referenced */
  #setReferenced(referenced) {
    this.#explicitRef = true;
    this.#connection.descriptor.setReferenced(referenced);
  }

  /** @param {any[]} args The message, then a handle, options and a callback, any of which may be left out. */
  #send([message, ...rest]) {
    const callback = rest.find((arg) => typeof arg === 'function');
    if (message === undefined) throw errors.missingArgs('message');
    if (!['string', 'object', 'number', 'boolean'].includes(typeof message)) {
      throw errors.invalidArgType('message', ['string', 'object', 'number', 'boolean'], message);
    }
    if (this.#owner.connected) return this.#post({ message, socket: rest[0] && rest[0] !== callback ? giveAway(rest[0]) : undefined }, callback);
    loop.nextTick(callback ?? ((/** @type {Error} */ error) => this.#owner.emit('error', error)), errors.codedError(Error, 'ERR_IPC_CHANNEL_CLOSED', 'Channel closed'));
    return false;
  }

  /** @type {(envelope: Envelope, callback?: Callback) => boolean} */
  #post(envelope, callback) {
    if (this.#outbox.push({ data: Buffer.from(`${JSON.stringify(envelope)}\n`), callback }) === 1) this.#writeNext();
    return this.#outbox.length === 0;
  }

  #writeNext() {
    const { data, callback } = this.#outbox[0];
    this.#connection.write(data, (code) => {
      this.#outbox.shift();
      const error = code ? errors.systemError(code, 'write') : null;
      if (callback) loop.nextTick(callback, error);
      else if (error) loop.nextTick(() => this.#owner.emit('error', error));
      if (this.#outbox.length > 0 && !this.#connection.closed) this.#writeNext();
    });
  }

  /** @param {any} data */
  #received(data) {
    // Latin-1 keeps a character whole that two reads have cut in half.
    const lines = (this.#partial + data.toString('latin1')).split('\n');
    this.#partial = lines.pop() ?? '';
    for (const line of lines) {
      /** @type {Envelope} */
      const { message, internal, socket } = JSON.parse(Buffer.from(line, 'latin1').toString());
      if (internal) loop.nextTick(() => this.onInternal?.(internal));
      else loop.nextTick(() => this.#deliver([message, socket === undefined ? undefined : takeOver(socket)]));
    }
  }

  /** @param {unknown[]} args */
  #deliver(args) {
    if (!this.#owner.emit('message', ...args)) this.#unheard.push(args);
  }

  #ended() {
    if (this.#owner.connected) this.#disconnect();
    this.onEnd?.();
  }

  #disconnect() {
    const owner = this.#owner;
    if (!owner.connected) return void owner.emit('error', errors.codedError(Error, 'ERR_IPC_DISCONNECTED', 'IPC channel is already disconnected'));
    owner.connected = false;
    owner.channel = null;
    loop.nextTick(() => {
      this.#connection.close();
      owner.emit('disconnect');
    });
  }
}

/**
 * @param {any} socket
 * @returns {number} What the other process knows it by.
 */
function giveAway(socket) {
  if (!socket._handle?.detach) loop.unsupported('sending a handle that is not a net.Socket to another process');
  const { number } = socket._handle.detach();
  socket.removeAllListeners('close').destroy();
  return number;
}

/** @param {number} number */
function takeOver(number) {
  const [Connection, Socket] = [require('../net/connection'), require('../net/socket')];
  return new Socket({ handle: new Connection('socket', require('../net/wire').network.find(number)) });
}

module.exports = Channel;
