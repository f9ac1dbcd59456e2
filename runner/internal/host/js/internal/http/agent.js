// http.Agent: the pool of connections that requests wait for and give back.

const loop = require('../loop');
const Emitter = require('../net/emitter');
const { subscribe } = require('./subscription');

/** @typedef {Record<string, any>} Options */
/** @typedef {Record<string, any[]>} Lists By the name of the origin. */

/** @type {(lists: Lists, name: string, item: unknown) => void} */
function remove(lists, name, item) {
  const rest = lists[name]?.filter((each) => each !== item) ?? [];
  if (rest.length > 0) lists[name] = rest;
  else delete lists[name];
}

/** @type {(lists: Lists, name: string, item: unknown) => void} */
const add = (lists, name, item) => void (lists[name] ??= []).push(item);

class Agent extends Emitter {
  /** @type {Lists} */
  requests = Object.create(null);
  /** @type {Lists} */
  sockets = Object.create(null);
  /** @type {Lists} */
  freeSockets = Object.create(null);
  totalSocketCount = 0;

  /** @type {WeakMap<object, Options>} Of each request that waits. */
  #waitingOptions = new WeakMap();

  /** @param {Options} [options] */
  constructor(options) {
    super();
    /** @type {Options} */
    this.options = { ...options, path: null };
    this.defaultPort = options?.defaultPort ?? 80;
    this.protocol = options?.protocol ?? 'http:';
    this.keepAlive = options?.keepAlive ?? false;
    this.keepAliveMsecs = options?.keepAliveMsecs ?? 1000;
    this.maxSockets = options?.maxSockets || Infinity;
    this.maxFreeSockets = options?.maxFreeSockets || 256;
    this.maxTotalSockets = options?.maxTotalSockets ?? Infinity;
    /** A kept connection is given up this much before the server's announced timeout. */
    this.agentKeepAliveTimeoutBuffer = (loop.version >= 22 ? options?.agentKeepAliveTimeoutBuffer : undefined) ?? 1000;
    this.scheduling = options?.scheduling ?? 'lifo';
    this.on('free', (/** @type {any} */ socket, /** @type {Options} */ origin) => this.#freed(socket, this.getName(origin)));
  }

  /** @param {Options} [options] */
  getName({ host, port, localAddress, family, socketPath } = {}) {
    return [host || 'localhost', port ?? '', localAddress ?? '', ...[family, socketPath].filter(Boolean)].join(':');
  }

  /**
   * @param {Options} options
   * @param {(error: Error | null, socket?: any) => void} [_created] For a subclass that makes its socket later.
   */
  createConnection(options, _created) {
    return require('../../node/net').connect(options);
  }

  /** @type {(request: any, options: Options) => void} */
  addRequest(request, requestOptions) {
    const options = { ...requestOptions, ...this.options, path: requestOptions.socketPath };
    const name = this.getName(options);
    const usable = this.freeSockets[name]?.filter((socket) => !socket.destroyed) ?? [];
    const socket = usable.at(this.scheduling === 'fifo' ? 0 : -1);
    if (socket) {
      remove(this.freeSockets, name, socket);
      add(this.sockets, name, socket);
      this.reuseSocket(socket, request);
      request.onSocket(socket);
    } else if (this.#hasRoom(name)) {
      this.createSocket(request, options, (error, created) => request.onSocket(created, error));
    } else {
      add(this.requests, name, request);
      this.#waitingOptions.set(request, options);
    }
  }

  /** @param {string} name */
  #hasRoom(name) {
    return (this.sockets[name]?.length ?? 0) < this.maxSockets && this.totalSocketCount < this.maxTotalSockets;
  }

  /** @type {(request: any, options: Options, callback: (error: Error | null, socket?: any) => void) => void} */
  createSocket(request, options, callback) {
    const created = onlyOnce((error, socket) => {
      if (!error) this.#adopt(socket, options);
      callback(error, socket);
    });
    const socket = this.createConnection({ ...options, timeout: request.timeout ?? options.timeout }, created);
    if (socket) created(null, socket);
  }

  /** @type {(socket: any, options: Options) => void} */
  #adopt(socket, options) {
    const name = this.getName(options);
    add(this.sockets, name, socket);
    this.totalSocketCount++;
    const drop = () => {
      unsubscribe();
      this.totalSocketCount--;
      remove(this.sockets, name, socket);
      remove(this.freeSockets, name, socket);
      this.#serveWaiting();
    };
    const isFree = () => this.freeSockets[name]?.includes(socket);
    const unsubscribe = subscribe(socket, {
      free: () => this.emit('free', socket, options),
      timeout: () => isFree() && socket.destroy(),
      error: () => isFree() && socket.destroy(),
      close: drop,
      agentRemove: drop,
    });
  }

  #serveWaiting() {
    const name = Object.keys(this.requests).find((each) => this.#hasRoom(each));
    if (name === undefined) return;
    const [request] = this.requests[name];
    remove(this.requests, name, request);
    this.addRequest(request, this.#waitingOptions.get(request) ?? {});
  }

  /** @type {(socket: any, name: string) => void} */
  #freed(socket, name) {
    if (!socket.writable) return void socket.destroy();
    const next = this.requests[name]?.[0];
    if (next) {
      remove(this.requests, name, next);
      return next.onSocket(socket);
    }
    const wanted = this.keepAlive && socket._httpMessage?.shouldKeepAlive && (this.freeSockets[name]?.length ?? 0) < this.maxFreeSockets;
    if (!wanted || !this.keepSocketAlive(socket)) return void socket.destroy();
    socket._httpMessage = null;
    remove(this.sockets, name, socket);
    add(this.freeSockets, name, socket);
  }

  /** @param {any} socket */
  keepSocketAlive(socket) {
    const announced = /^timeout=(\d+)/.exec(socket._httpMessage?.res?.headers['keep-alive'])?.[1];
    const limit = announced ? Number(announced) * 1000 - this.agentKeepAliveTimeoutBuffer : Infinity;
    if (limit <= 0) return false;
    const timeout = Math.min(this.options.timeout ?? 0, limit);
    if (socket.timeout !== timeout) socket.setTimeout(timeout);
    socket.unref();
    return true;
  }

  /** @type {(socket: any, request: any) => void} */
  reuseSocket(socket, request) {
    request.reusedSocket = true;
    socket.ref();
  }

  destroy() {
    for (const socket of [...Object.values(this.freeSockets), ...Object.values(this.sockets)].flat()) socket.destroy();
  }
}

/**
 * A custom createConnection may both return its socket and call back with it.
 * @param {(error: Error | null, socket?: any) => void} callback
 * @returns {(error: Error | null, socket?: any) => void}
 */
function onlyOnce(callback) {
  let called = false;
  return (error, socket) => {
    if (called) return;
    called = true;
    callback(error, socket);
  };
}

require('../unmodelled')(Agent.prototype, 'agent', ['removeSocket']);

module.exports = { Agent, onlyOnce };
