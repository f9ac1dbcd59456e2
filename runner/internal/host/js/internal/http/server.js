// http.Server.

const { Server: NetServer } = require('../net/server');
const { IncomingMessage } = require('./incoming');
const ServerResponse = require('./response');
const ServerSession = require('./server-session');

/** Settings that are both options and properties, with their defaults. */
const SETTINGS = { keepAliveTimeout: 5000, keepAliveTimeoutBuffer: 1000, headersTimeout: 60_000, requestTimeout: 300_000, requireHostHeader: true };

class Server extends NetServer {
  timeout = 0;
  maxHeadersCount = null;
  maxRequestsPerSocket = 0;
  httpAllowHalfOpen = false;

  /** @type {Set<ServerSession>} */
  #sessions = new Set();

  /**
   * @param {any} [options]
   * @param {(request: any, response: any) => void} [onRequest]
   */
  constructor(options, onRequest) {
    if (typeof options === 'function') [options, onRequest] = [{}, options];
    super({ allowHalfOpen: true, highWaterMark: options?.highWaterMark });
    for (const [name, value] of Object.entries(SETTINGS)) Reflect.set(this, name, options?.[name] ?? value);
    const classes = { Request: options?.IncomingMessage ?? IncomingMessage, Response: options?.ServerResponse ?? ServerResponse };
    if (onRequest) this.on('request', onRequest);
    this.on('connection', (/** @type {any} */ socket) => new ServerSession(this, socket, classes, this.#sessions));
  }

  /** @type {(ms: number, callback?: () => void) => this} */
  setTimeout(ms, callback) {
    this.timeout = ms;
    if (callback) this.on('timeout', callback);
    return this;
  }

  /** @param {(error?: Error) => void} [callback] */
  close(callback) {
    this.closeIdleConnections();
    return super.close(callback);
  }

  closeIdleConnections() {
    for (const session of this.#sessions) if (session.idle) session.socket.destroy();
  }

  closeAllConnections() {
    for (const session of this.#sessions) session.socket.destroy();
  }
}

module.exports = Server;
