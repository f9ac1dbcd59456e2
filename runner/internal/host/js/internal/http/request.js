// http.ClientRequest, up to the moment when it has a socket.

const { Buffer } = require('../../node/buffer');
const errors = require('../errors');
const loop = require('../loop');
const { onlyOnce } = require('./agent');
const ClientSession = require('./client-session');
const { toPairs, validateHeaderName } = require('./fields');
const { connectionReset } = require('./incoming');
const { OutgoingMessage } = require('./outgoing');

/** @typedef {Record<string, any>} Options */

const USUALLY_BODILESS = ['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT'];

/**
 * Reads (url, options, callback), any of which may be left out.
 * @param {any[]} args
 * @returns {[Options, ((response: any) => void) | undefined]}
 */
function readArguments(args) {
  const [first] = args;
  const callback = args.find((arg) => typeof arg === 'function');
  if (typeof first !== 'string' && !(first?.href && first.searchParams)) return [{ ...first }, callback];
  const { URL, urlToHttpOptions } = require('../../node/url');
  return [{ ...urlToHttpOptions(new URL(first)), ...args[1] }, callback];
}

/** @param {Options} options */
function pickAgent({ agent, createConnection, _defaultAgent = require('../../node/http').globalAgent }) {
  if (agent === false) return new _defaultAgent.constructor();
  if (agent === undefined || agent === null) return createConnection ? undefined : _defaultAgent;
  if (typeof agent.addRequest === 'function') return agent;
  throw errors.invalidArgType('options.agent', ['Agent-like Object', 'undefined', 'false'], agent);
}

class ClientRequest extends OutgoingMessage {
  /** @type {any} */
  res = null;
  aborted = false;
  reusedSocket = false;
  sendDate = false;
  maxHeadersCount = null;

  /** @param {any[]} args */
  constructor(...args) {
    super();
    const [options, callback] = readArguments(args);
    if (options.uniqueHeaders) loop.overlook("http.request's uniqueHeaders option");
    if (options.setDefaultHeaders === false) loop.overlook("http.request's setDefaultHeaders option");
    const agent = (this.agent = pickAgent(options));
    const expected = agent?.protocol ?? options._defaultAgent?.protocol ?? 'http:';
    this.protocol = options.protocol || expected;
    if (this.protocol !== expected) {
      throw errors.codedError(TypeError, 'ERR_INVALID_PROTOCOL', `Protocol "${this.protocol}" not supported. Expected "${expected}"`);
    }
    this.path = options.path || '/';
    if (/[^\x21-\xff]/.test(this.path)) throw errors.codedError(TypeError, 'ERR_UNESCAPED_CHARACTERS', 'Request path contains unescaped characters');
    validateHeaderName(options.method || 'GET', 'Method');
    this.method = (options.method || 'GET').toUpperCase();
    this.host = options.hostname || options.host || 'localhost';
    this.timeout = options.timeout;
    this.maxHeaderSize = options.maxHeaderSize;
    this.insecureHTTPParser = options.insecureHTTPParser;
    this.joinDuplicateHeaders = options.joinDuplicateHeaders;
    this.useChunkedEncodingByDefault = !USUALLY_BODILESS.includes(this.method);
    this.shouldKeepAlive = Boolean(agent && (agent.keepAlive || Number.isFinite(agent.maxSockets)));
    if (callback) this.once('response', callback);
    const defaultPort = options.defaultPort || agent?.defaultPort || 80;
    const port = options.port || defaultPort;
    this.#setInitialHeaders(options, Number(port) === defaultPort ? '' : `:${port}`);
    if (options.signal) this.#destroyOnAbort(options.signal);
    this.#findSocket({ ...options, host: this.host, port, signal: undefined });
  }

  /** @type {(options: Options, portSuffix: string) => void} */
  #setInitialHeaders({ headers, auth, setHost = true }, portSuffix) {
    for (const [name, value] of toPairs(headers)) this[Array.isArray(headers) ? 'appendHeader' : 'setHeader'](name, value);
    const host = this.host.includes(':') && !this.host.startsWith('[') ? `[${this.host}]` : this.host;
    if (setHost && !this.hasHeader('host')) this.setHeader('Host', host + portSuffix);
    if (auth && !this.hasHeader('authorization')) this.setHeader('Authorization', `Basic ${Buffer.from(auth).toString('base64')}`);
    if (this.hasHeader('expect')) this._implicitHeader();
  }

  /** @param {any} signal */
  #destroyOnAbort(signal) {
    const abort = () => this.destroy(errors.abortError(signal.reason));
    if (signal.aborted) return void abort();
    signal.addEventListener('abort', abort, { once: true });
    this.once('close', () => signal.removeEventListener('abort', abort));
  }

  /** @param {Options} options */
  #findSocket(options) {
    if (this.agent) return this.agent.addRequest(this, options);
    const created = onlyOnce((error, socket) => this.onSocket(socket, error));
    const socket = options.createConnection({ ...options, path: options.socketPath }, created);
    if (socket) created(null, socket);
  }

  /** @type {(socket: any, error?: Error | null) => void} */
  onSocket(socket, error) {
    loop.nextTick(() => {
      if (error || this.destroyed) return this.#giveUp(socket, error ?? this.errored);
      new ClientSession(this, socket).start();
      this._flush();
    });
  }

  /** @type {(socket: any, error: Error | null) => void} */
  #giveUp(socket, error) {
    this.destroyed = true;
    // The agent keeps only a socket that has served a message.
    if (socket && loop.version >= 24) socket._httpMessage = this;
    if (this.agent && socket?.destroyed === false) socket.emit('free');
    else socket?.destroy();
    if (error || !this.aborted) this.emit('error', error ?? connectionReset('socket hang up'));
    this._announceClose();
  }

  _implicitHeader() {
    this._fixHead(`${this.method} ${this.path} HTTP/1.1`);
  }

  /** @param {Error} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.errored = error ?? null;
    this.res?._dump();
    this.socket?.destroy(error);
    return this;
  }

  abort() {
    if (!this.aborted) loop.nextTick(() => this.emit('abort'));
    this.aborted = true;
    this.destroy();
  }

  /** @type {(ms: number, callback?: () => void) => this} */
  setTimeout(ms, callback) {
    if (this.res?.readableEnded) return this;
    if (callback) this.once('timeout', callback);
    this._withSocket((socket) => (socket.connecting ? socket.once('connect', () => socket.setTimeout(ms)) : socket.setTimeout(ms)));
    return this;
  }

  /** @param {() => void} [callback] */
  clearTimeout(callback) {
    this.setTimeout(0, callback);
  }

  // Neither changes anything over loopback.
  setNoDelay() {}

  setSocketKeepAlive() {}
}

module.exports = { ClientRequest, readArguments };
