// net.Server.

const errors = require('../errors');
const hooks = require('../hooks');
const loop = require('../loop');
const { endpoint, isIP, readTarget, toPort } = require('./address');
const Connection = require('./connection');
const Emitter = require('./emitter');
const Listener = require('./listener');
const Socket = require('./socket');
const { network, pid } = require('./wire');

/** @typedef {import('./wire').End} End */
/** @typedef {{ address?: string, port?: number, path?: string }} Place */
/** @typedef {{ close(): void, setReferenced(referenced: boolean): void }} Binding */
/** @typedef {(place: Place, accept: (end: End) => void, done: (binding: Binding | null, place: Place) => void, server?: unknown) => void} Binder */

/**
 * Takes the place in this process. The binding is null if it is in use.
 * @type {Binder}
 */
function bindHere(place, accept, done, server) {
  const port = place.path ? undefined : place.port || network.freePort();
  const name = place.path ? require('./dial').socketName(place.path) : String(port);
  done(Listener.bind(name, accept, server), { ...place, port });
}

class Server extends Emitter {
  /**
   * A cluster worker sets this, to have the primary listen for it.
   * @type {Binder | undefined}
   */
  static sharedBinder;

  /** @type {Binding | null} */
  _handle = null;
  _connections = 0;
  /** @type {number | undefined} */
  maxConnections;

  /** @type {Place} */
  #place = {};
  #referenced = true;
  /** Counts calls of listen and close, so that a listen that was overtaken does nothing. */
  #attempt = 0;

  /**
   * @param {any} [options]
   * @param {(socket: any) => void} [onConnection]
   */
  constructor(options, onConnection) {
    super();
    if (typeof options === 'function') [options, onConnection] = [{}, options];
    options ??= {};
    if (typeof options !== 'object') throw errors.invalidArgType('options', 'Object', options);
    if (onConnection) this.on('connection', onConnection);
    this.allowHalfOpen = Boolean(options.allowHalfOpen);
    this.pauseOnConnect = Boolean(options.pauseOnConnect);
    this.noDelay = Boolean(options.noDelay);
    this.keepAlive = Boolean(options.keepAlive);
    this.keepAliveInitialDelay = Math.trunc((options.keepAliveInitialDelay ?? 0) / 1000);
    this.highWaterMark = options.highWaterMark ?? require('../stream/side').defaultMarks.bytes;
  }

  get listening() {
    return this._handle !== null;
  }

  /** @param {any[]} args */
  listen(...args) {
    const [options, callback] = readTarget(args);
    if (this._handle) {
      throw errors.codedError(Error, 'ERR_SERVER_ALREADY_LISTEN', 'Listen method has been called more than once without closing.');
    }
    if (options.fd !== undefined || options._handle || options.handle) loop.unsupported('server.listen on a handle');
    if (options.reusePort) loop.overlook('server.listen with reusePort');
    if (!('port' in options || 'path' in options)) throw errors.invalidArgValue('options', options, 'must have the property "port" or "path"');
    const port = options.path ? undefined : toPort(options.port ?? 0, 'options.port');
    if (callback) this.once('listening', callback);
    this.#closeOnAbort(options.signal);
    const attempt = ++this.#attempt;
    /** @param {Place} place */
    const bind = (place) => attempt === this.#attempt && this.#bind(place, options.exclusive);
    if (options.path) bind({ path: options.path });
    else if (!options.host) bind({ address: '::', port });
    else require('./lookup').lookup(hooks.listening && !isIP(options.host) ? 'localhost' : options.host, ({ address }) => bind({ address, port }));
    return this;
  }

  /** @param {any} signal */
  #closeOnAbort(signal) {
    if (signal?.aborted) loop.nextTick(() => this.close());
    else signal?.addEventListener('abort', () => this.close(), { once: true });
  }

  /**
   * @param {Place} wanted
   * @param {boolean} exclusive
   */
  #bind(wanted, exclusive) {
    const attempt = this.#attempt;
    const bind = (!exclusive && Server.sharedBinder) || bindHere;
    bind(wanted, (end) => this.#accept(end), (binding, place) => {
      if (attempt !== this.#attempt) return binding?.close();
      if (!binding) {
        const error = errors.systemError('EADDRINUSE', 'listen', { address: place.path ?? place.address, port: place.port });
        return loop.nextTick(() => this.emit('error', error));
      }
      [this._handle, this.#place] = [binding, place];
      binding.setReferenced(this.#referenced);
      loop.nextTick(() => {
        if (!this._handle) return;
        hooks.listening?.(this);
        this.emit('listening');
      });
    }, this);
  }

  /** @param {End} end */
  #accept(end) {
    const { address, port = 0 } = this.#place;
    const loopback = address === '::' ? '::ffff:127.0.0.1' : address === '::1' ? address : '127.0.0.1';
    const ends = address ? { local: endpoint(loopback, port), remote: endpoint(loopback, end.peerPort) } : {};
    if (this._connections >= (this.maxConnections ?? Infinity)) {
      this.emit('drop', ends.local && { localPort: port, remoteAddress: loopback, remotePort: end.peerPort });
      return end.close();
    }
    const handle = new Connection('socket', end);
    if (this._handle instanceof Listener) handle.descriptor.site = this._handle.descriptor.site;
    const socket = new Socket({ ...ends, handle, highWaterMark: this.highWaterMark, allowHalfOpen: this.allowHalfOpen, pauseOnCreate: this.pauseOnConnect });
    socket.server = this;
    this._connections++;
    this.emit('connection', socket);
  }

  /**
   * Opens a connection to a server that stands in for an outside one and has no port.
   * @returns {End} The client's end.
   */
  acceptDirectly() {
    const [client, server] = network.pipe(pid);
    loop.io({ api: 'server', lane: this }, () => this.#accept(server));
    return client;
  }

  address() {
    const { address = '', port = 0, path } = this.#place;
    return path ?? (this._handle && endpoint(address, port));
  }

  /** @param {(error?: Error) => void} [callback] */
  close(callback) {
    this.#attempt++;
    if (typeof callback === 'function') {
      const idle = () => callback(errors.codedError(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.'));
      this.once('close', this._handle ? callback : idle);
    }
    this._handle?.close();
    this._handle = null;
    this.#announceIfDrained();
    return this;
  }

  _connectionClosed() {
    this._connections--;
    this.#announceIfDrained();
  }

  #announceIfDrained() {
    if (!this._handle && this._connections === 0) loop.nextTick(() => this.emit('close'));
  }

  /** @param {(error: null, count: number) => void} callback */
  getConnections(callback) {
    loop.nextTick(callback, null, this._connections);
    return this;
  }

  ref() {
    this.#referenced = true;
    this._handle?.setReferenced(true);
    return this;
  }

  unref() {
    this.#referenced = false;
    this._handle?.setReferenced(false);
    return this;
  }

  async [Symbol.for('nodejs.asyncDispose')]() {
    if (this._handle) await new Promise((resolve) => this.close(resolve));
  }
}

module.exports = { Server, bindHere };
