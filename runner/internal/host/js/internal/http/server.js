// http.Server.

const loop = require('../loop');
const { Server: NetServer } = require('../net/server');
const { IncomingMessage } = require('./incoming');
const ServerResponse = require('./response');
const ServerSession = require('./server-session');

/** Settings that are both options and properties, with their defaults. */
const SETTINGS = {
  keepAliveTimeout: 5000,
  keepAliveTimeoutBuffer: 1000,
  headersTimeout: 60_000,
  requestTimeout: 300_000,
  connectionsCheckingInterval: 30_000,
  maxHeaderSize: undefined,
  requireHostHeader: true,
  insecureHTTPParser: undefined,
  joinDuplicateHeaders: undefined,
  rejectNonStandardBodyWrites: false,
};

const UNMODELLED_OPTIONS = ['optimizeEmptyRequests', 'shouldUpgradeCallback', 'uniqueHeaders'];

class Server extends NetServer {
  timeout = 0;
  maxHeadersCount = null;
  maxRequestsPerSocket = 0;
  httpAllowHalfOpen = false;

  /** @type {Set<ServerSession>} */
  #sessions = new Set();
  /** @type {{ close(): void } | undefined} */
  #checks;

  /**
   * @param {any} [options]
   * @param {(request: any, response: any) => void} [onRequest]
   */
  constructor(options, onRequest) {
    if (typeof options === 'function') [options, onRequest] = [{}, options];
    super({ noDelay: true, ...options, allowHalfOpen: true, pauseOnConnect: false });
    for (const name of UNMODELLED_OPTIONS) if (options?.[name]) loop.overlook(`http.Server's ${name} option`);
    for (const [name, value] of Object.entries(SETTINGS)) Reflect.set(this, name, options?.[name] ?? value);
    // Node always checks. A timer and clock readings in every server would slow the search for what takes a minute to show.
    const checkEvery = options?.connectionsCheckingInterval;
    if (checkEvery) this.on('listening', () => this.#checkDeadlines(checkEvery));
    const setup = {
      Request: options?.IncomingMessage ?? IncomingMessage,
      Response: options?.ServerResponse ?? ServerResponse,
      now: checkEvery ? loop.now : undefined,
    };
    if (onRequest) this.on('request', onRequest);
    this.on('connection', (/** @type {any} */ socket) => new ServerSession(this, socket, setup, this.#sessions));
  }

  /** @param {number} ms */
  #checkDeadlines(ms) {
    this.#checks?.close();
    this.#checks = require('../../node/timers').setInterval(() => this.#sessions.forEach((session) => session.checkDeadline()), ms).unref();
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
    this.#checks?.close();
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
