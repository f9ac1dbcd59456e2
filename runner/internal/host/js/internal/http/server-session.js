// One connection to an http.Server: requests in, and their responses out in the same order.

const { codedError } = require('../errors');
const loop = require('../loop');
const { listsToken } = require('./fields');
const { connectionReset, receiveBody, receiveHead } = require('./incoming');
const { STATUS_CODES } = require('./names');
const { Parser } = require('./parser');
const { handOver, subscribe } = require('./subscription');

/** @typedef {import('./parser').Part} Part */
/** @typedef {{ request: any, response: any }} Exchange */

const FAILURES = new Map([['HPE_HEADER_OVERFLOW', 431], ['ERR_HTTP_REQUEST_TIMEOUT', 408]]);

class ServerSession {
  #parser;
  /** @type {Exchange[]} Those not yet answered; the first has the socket. */
  #exchanges = [];
  /** @type {any} The request whose body is arriving. */
  #reading;
  #served = 0;
  #parsing = false;
  #inKeepAlive = false;
  #server;
  /** @type {number | undefined} When the request that is arriving began, if the server checks deadlines. */
  #began;
  #setup;
  #sessions;
  #unsubscribe;
  #descriptor;

  /**
   * @param {any} server
   * @param {any} socket Any duplex stream.
   * @param {{ Request: any, Response: any, now?: () => number }} setup
   * @param {Set<ServerSession>} sessions The server's open ones.
   */
  constructor(server, socket, setup, sessions) {
    this.socket = socket;
    this.#server = socket.server = server;
    this.#descriptor = socket._handle?.descriptor;
    this.#setup = setup;
    this.#parser = new Parser(server.maxHeaderSize);
    this.#began = setup.now?.();
    this.#sessions = sessions.add(this);
    if (server.timeout) socket.setTimeout?.(server.timeout);
    this.#unsubscribe = subscribe(socket, {
      timeout: () => this.#timedOut(),
      data: (data) => this.#received(data),
      error: (error) => this.#fail(error),
      end: () => this.#ended(),
      close: () => this.#closed(),
      drain: () => socket._httpMessage?._drained(),
    });
  }

  /** Whether it is between requests. Before Node 26, a connection that has sent nothing yet is not. */
  get idle() {
    return (this.#served > 0 || loop.version >= 26) && !this.#parser.midMessage && (this.socket._httpMessage?.finished ?? true);
  }

  /** Fails a request that is taking too long to arrive. */
  checkDeadline() {
    const { headersTimeout, requestTimeout } = this.#server;
    const limits = this.#reading?.complete === false ? [requestTimeout] : [headersTimeout, requestTimeout];
    const age = loop.now() - (this.#began ?? Infinity);
    if (limits.some((ms) => ms > 0 && age > ms)) this.#fail(codedError(Error, 'ERR_HTTP_REQUEST_TIMEOUT', 'Request timeout'));
  }

  /** @param {Uint8Array} data */
  #received(data) {
    if (!this.#parser.midMessage) this.#began = this.#setup.now?.();
    this.#parser.feed(data);
    if (!this.#parsing) this.#parse();
  }

  /** Ticks and microtasks run after each piece of a body, and otherwise only when the input is used up. */
  #parse() {
    this.#parsing = false;
    for (let part; this.#sessions.has(this) && (part = this.#parser.next()); ) {
      const pauses = part.body && this.#descriptor && !this.#reading._dumped;
      if (pauses) {
        this.#parsing = true;
        this.#descriptor.follow(() => this.#parse());
      }
      this.#handle(part);
      if (pauses || part.error) return;
    }
  }

  /** @param {Part} part */
  #handle(part) {
    if (part.trailers) this.#began = undefined;
    if (part.error && this.#server.insecureHTTPParser) loop.overlook('a malformed request under insecureHTTPParser');
    if (part.error) this.#fail(part.error);
    else if (part.head) this.#begin(part.head);
    else receiveBody(this.#reading, part);
  }

  /** @param {import('./parser').Head} head */
  #begin(head) {
    const server = this.#server;
    if (this.#inKeepAlive) this.socket.setTimeout(server.timeout);
    this.#inKeepAlive = false;
    this.#served++;
    if (this.#served > (server.maxRequestsPerSocket || Infinity)) loop.overlook('a request past maxRequestsPerSocket');
    const request = (this.#reading = receiveHead(new this.#setup.Request(this.socket), head, server));
    request.upgrade &&= head.method === 'CONNECT' || server.listenerCount('upgrade') > 0;
    if (request.upgrade) return this.#upgrade(request);
    const response = new this.#setup.Response(request);
    response.shouldKeepAlive = head.keepAlive && this.#served !== server.maxRequestsPerSocket;
    response._keepAliveTimeout = server.keepAliveTimeout;
    response._rejectsBody = server.rejectNonStandardBodyWrites;
    if (this.#exchanges.push({ request, response }) === 1) response.assignSocket(this.socket);
    response.on('finish', () => this.#answered());
    this.#dispatch(request, response);
  }

  /** @type {(request: any, response: any) => void} */
  #dispatch(request, response) {
    const server = this.#server;
    const { host, expect } = request.headers;
    if (request.httpVersion === '1.1' && host === undefined && server.requireHostHeader) {
      response.writeHead(400, { Connection: 'close' }).end();
    } else if (expect === undefined) {
      server.emit('request', request, response);
    } else if (!listsToken(expect, '100-continue')) {
      if (!server.emit('checkExpectation', request, response)) response.writeHead(417).end();
    } else if (!server.emit('checkContinue', request, response)) {
      response.writeContinue();
      server.emit('request', request, response);
    }
  }

  /** @param {any} request */
  #upgrade(request) {
    this.#sessions.delete(this);
    receiveBody(request, { trailers: [] });
    handOver(this.socket, this.#unsubscribe);
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    if (!this.#server.emit(event, request, this.socket, this.#parser.rest())) this.socket.destroy();
  }

  #answered() {
    const { socket } = this;
    const exchange = this.#exchanges.shift();
    if (!exchange) return;
    const { request, response } = exchange;
    if (!request._consuming) request._dump();
    // Node 26 ends a request without a body a tick sooner.
    if (loop.version >= 26 && request._dumped && request.complete) request.read(0);
    response.detachSocket(socket);
    loop.nextTick(() => response._announceClose());
    if (response._last) return void (socket.destroySoon ? socket.destroySoon() : socket.end());
    if (this.#exchanges.length > 0) return this.#exchanges[0].response.assignSocket(socket);
    const { keepAliveTimeout, keepAliveTimeoutBuffer } = this.#server;
    this.#inKeepAlive = Boolean(keepAliveTimeout && socket.setTimeout);
    if (this.#inKeepAlive) socket.setTimeout(keepAliveTimeout + keepAliveTimeoutBuffer);
  }

  #timedOut() {
    const listeners = [this.#reading?.complete === false && this.#reading, this.socket._httpMessage, this.#server];
    const heard = listeners.filter((emitter) => emitter && emitter.emit('timeout', this.socket));
    if (heard.length === 0) this.socket.destroy();
  }

  #ended() {
    const last = this.#exchanges.at(-1);
    const error = this.#parser.finish()?.error;
    if (error) this.#fail(error);
    else if (last && this.#server.httpAllowHalfOpen) last.response._last = true;
    else this.socket.end();
  }

  #closed() {
    this.#sessions.delete(this);
    for (const { request } of this.#exchanges.splice(0)) request.destroy(connectionReset('aborted'));
  }

  /** @param {any} error */
  #fail(error) {
    const { socket } = this;
    if (!this.#sessions.delete(this) || this.#server.emit('clientError', error, socket)) return;
    const status = FAILURES.get(error.code) ?? 400;
    if (socket.writable && !socket._httpMessage?.headersSent) socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    socket.destroy(error);
  }
}

module.exports = ServerSession;
