// net.Socket: a Duplex stream over a Connection.

const { Buffer } = require('../../node/buffer');
const errors = require('../errors');
const loop = require('../loop');
const { Duplex } = require('../stream/duplex');
const { validateFunction, validateNumber } = require('../validate');
const { readTarget } = require('./address');
const { heard } = require('./audience');
const Connection = require('./connection');

/** @typedef {import('./address').Endpoint} Endpoint */
/** @typedef {(error?: Error | null) => void} Callback */

const LONGEST_TIMEOUT = 2 ** 31 - 1;

class Socket extends Duplex {
  connecting = false;
  bytesRead = 0;
  /** @type {Connection | null} */
  _handle = null;
  /** @type {any} */
  server = null;
  /** @type {number | undefined} */
  timeout;

  /** @type {Endpoint} */
  #local = {};
  /** @type {Endpoint} */
  #remote = {};
  /** @type {any} */
  #idleTimer;
  #sent = 0;
  #referenced = true;

  /** @param {Record<string, any>} [options] */
  constructor(options = {}) {
    if (options.fd !== undefined) loop.unsupported('a net.Socket on a file descriptor');
    if (options.onread) loop.unsupported("net.Socket's onread option");
    super({ ...options, allowHalfOpen: Boolean(options.allowHalfOpen), emitClose: false, autoDestroy: true, decodeStrings: false });
    if (!options.handle) return;
    this.#open(options.handle);
    this.#local = options.local ?? {};
    this.#remote = options.remote ?? {};
    if (options.pauseOnCreate) this.pause();
    else if (options.readable !== false && !options.manualStart) this.read(0);
  }

  /** @param {any[]} args */
  connect(...args) {
    const [options, callback] = readTarget(args);
    if (options.port === undefined && options.path == null) {
      throw errors.codedError(TypeError, 'ERR_MISSING_ARGS', 'The "options" or "port" or "path" argument must be specified');
    }
    if (callback) this.once('connect', callback);
    if (this.destroyed) this._undestroy();
    const connection = this.#open(new Connection('socket', null, this));
    this.connecting = true;
    this.#noteActivity();
    require('./dial').dial(this, connection, options, (error, local = {}, remote = {}) => {
      if (connection.closed) return;
      this.connecting = false;
      if (error) return void this.destroy(error);
      [this.#local, this.#remote] = [local, remote];
      this.#noteActivity();
      this.emit('connect');
      this.emit('ready');
      if (!this.isPaused()) this.read(0);
    });
    return this;
  }

  /** @param {Connection} connection */
  #open(connection) {
    this._handle = connection;
    connection.descriptor.detail ??= this;
    connection.descriptor.setReferenced(this.#referenced);
    connection.reader = {
      data: (data) => {
        this.bytesRead += data.length;
        this.#noteActivity();
        if (!this.push(data)) this._handle?.stopReading();
      },
      end: (code) => {
        if (code) return void this.destroy(errors.systemError(code, 'read'));
        this.push(null);
        this.read(0);
      },
      seesChunks: () => heard(this, 'data', 'readable'),
    };
    return connection;
  }

  _read() {
    if (this.connecting || !this._handle) this.once('connect', () => this._read());
    else this._handle.startReading();
  }

  /** @type {(chunk: any, encoding?: any, callback?: any) => boolean} */
  write(chunk, encoding, callback) {
    if (!this.readableEnded || this.allowHalfOpen || !this.writableEnded) return super.write(chunk, encoding, callback);
    const error = errors.codedError(Error, 'EPIPE', 'This socket has been ended by the other party');
    const done = typeof encoding === 'function' ? encoding : callback;
    if (done) loop.nextTick(done, error);
    this.destroy(error);
    return false;
  }

  /** @type {(chunk: any, encoding: any, callback: Callback) => void} */
  _write(chunk, encoding, callback) {
    this._writev([{ chunk, encoding }], callback);
  }

  /** @type {(writes: { chunk: any, encoding: any }[], callback: Callback) => void} */
  _writev(writes, callback) {
    if (this.connecting) return this.#whenConnected(() => this._writev(writes, callback), callback);
    if (!this._handle?.end) return callback(errors.codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed'));
    const parts = writes.map(({ chunk, encoding }) => (typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk));
    const data = parts.length === 1 ? parts[0] : Buffer.concat(parts);
    this.#sent += data.length;
    this.#noteActivity();
    this._handle.write(data, (code) => callback(code ? errors.systemError(code, 'write') : null));
  }

  /** @type {(action: () => void, fail: Callback) => void} */
  #whenConnected(action, fail) {
    const closed = () => {
      fail(errors.codedError(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', 'Socket closed before the connection was established'));
    };
    this.once('close', closed);
    this.once('connect', () => {
      this.off('close', closed);
      action();
    });
  }

  /** @param {Callback} callback */
  _final(callback) {
    if (this.connecting) this.once('connect', () => this._final(callback));
    else if (this._handle) this._handle.shutdown(callback);
    else callback();
  }

  /** @type {(error: Error | null, callback: Callback) => void} */
  _destroy(error, callback) {
    const connection = this._handle;
    this.connecting = false;
    this._handle = null;
    this.#idleTimer?.close();
    this.#idleTimer = undefined;
    connection?.close(() => this.emit('close', Boolean(error)));
    callback(error);
    if (!connection) loop.nextTick(() => this.emit('close'));
    this.server?._connectionClosed?.(this);
  }

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', () => this.destroy());
  }

  resetAndDestroy() {
    if (!this._handle) return this.destroy(errors.codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed'));
    if (this.connecting) return this.once('connect', () => this.resetAndDestroy());
    this._handle.end?.reset();
    return this.destroy();
  }

  /**
   * @param {number} ms
   * @param {() => void} [callback]
   */
  setTimeout(ms, callback) {
    if (this.destroyed) return this;
    validateNumber(ms, 'msecs');
    if (!(ms >= 0 && ms < Infinity)) throw errors.outOfRange('msecs', 'a non-negative finite number', ms);
    if (callback !== undefined) validateFunction(callback, 'callback');
    this.timeout = ms;
    this.#idleTimer?.close();
    this.#idleTimer = undefined;
    if (ms > 0) {
      this.#idleTimer = require('../../node/timers').setTimeout(() => this.emit('timeout'), Math.min(ms, LONGEST_TIMEOUT)).unref();
    }
    if (callback) this[ms > 0 ? 'once' : 'off']('timeout', callback);
    return this;
  }

  #noteActivity() {
    this.#idleTimer?.refresh();
  }

  /** @param {boolean} referenced */
  #setReferenced(referenced) {
    this.#referenced = referenced;
    this._handle?.descriptor.setReferenced(referenced);
    return this;
  }

  ref() {
    return this.#setReferenced(true);
  }

  unref() {
    return this.#setReferenced(false);
  }

  // Neither changes anything over loopback.
  setNoDelay() {
    return this;
  }

  setKeepAlive() {
    return this;
  }

  address() {
    return this._handle ? { ...this.#local } : {};
  }

  get pending() {
    return !this._handle || this.connecting;
  }

  get readyState() {
    if (this.connecting) return 'opening';
    if (this.readable) return this.writable ? 'open' : 'readOnly';
    return this.writable ? 'writeOnly' : 'closed';
  }

  get bufferSize() {
    return this._handle ? this.writableLength : undefined;
  }

  get bytesWritten() {
    return this.#sent + this.writableLength;
  }

  static {
    for (const part of /** @type {const} */ (['address', 'family', 'port'])) {
      const name = part[0].toUpperCase() + part.slice(1);
      /** @type {(name: string, get: (this: Socket) => unknown) => void} */
      const define = (name, get) => void Object.defineProperty(this.prototype, name, { get, configurable: true });
      define(`local${name}`, function () {
        return this.#local[part];
      });
      define(`remote${name}`, function () {
        return this.#remote[part];
      });
    }
  }
}

module.exports = Socket;
