// A request's time on a socket: reading the response, and then closing the socket or giving it back.

const loop = require('../loop');
const { IncomingMessage, connectionReset, receiveBody, receiveHead } = require('./incoming');
const { Parser } = require('./parser');
const { handOver, subscribe } = require('./subscription');

class ClientSession {
  #request;
  #socket;
  #parser;
  #stopReading = () => {};
  #stopWatching = () => {};
  #reading = true;
  #released = false;

  /**
   * @param {any} request
   * @param {any} socket
   */
  constructor(request, socket) {
    this.#request = request;
    this.#socket = socket;
    this.#parser = new Parser(request.maxHeaderSize, request.method);
  }

  start() {
    const [request, socket] = [this.#request, this.#socket];
    request.socket = socket;
    socket._httpMessage = request;
    this.#stopReading = subscribe(socket, { data: (data) => this.#received(data), end: () => this.#ended() });
    this.#stopWatching = subscribe(socket, {
      error: (error) => this.#fail(error),
      close: () => this.#closed(),
      drain: () => request._drained(),
      timeout: () => [request, request.res].forEach((message) => message?.emit('timeout')),
    });
    if (request.timeout !== undefined && socket.timeout !== request.timeout) socket.setTimeout?.(request.timeout);
    request.emit('socket', socket);
  }

  /** @param {Uint8Array} data */
  #received(data) {
    this.#parser.feed(data);
    for (let part; this.#reading && (part = this.#parser.next()); ) this.#handle(part);
  }

  /** @param {import('./parser').Part} part */
  #handle(part) {
    const response = this.#request.res;
    if (part.error) {
      if (this.#request.insecureHTTPParser) loop.overlook('a malformed response under insecureHTTPParser');
      this.#stop();
      this.#socket.destroy();
      this.#report(part.error);
    } else if (part.head) {
      this.#begin(part.head);
    } else if (response) {
      receiveBody(response, part);
      if (part.trailers) this.#stop();
    }
  }

  #stop() {
    this.#reading = false;
    this.#stopReading();
  }

  /** @param {import('./parser').Head} head */
  #begin(head) {
    const request = this.#request;
    const response = receiveHead(new IncomingMessage(this.#socket), head, request);
    if (head.upgrade) return this.#upgrade(response);
    if (Number(head.status) < 200 && head.status !== 101) return this.#inform(response);
    request.res = Object.assign(response, { req: request });
    request.shouldKeepAlive &&= head.keepAlive;
    response.on('end', () => this.#responseEnded());
    request.on('finish', () => response.readableEnded && request.shouldKeepAlive && this.#release());
    if (request.aborted || !request.emit('response', response)) response._dump();
  }

  /** @param {any} response */
  #inform({ statusCode, statusMessage, httpVersion, httpVersionMajor, httpVersionMinor, headers, rawHeaders }) {
    if (statusCode === 100) this.#request.emit('continue');
    this.#request.emit('information', { statusCode, statusMessage, httpVersion, httpVersionMajor, httpVersionMinor, headers, rawHeaders });
  }

  /** @param {any} response */
  #upgrade(response) {
    const [request, socket] = [this.#request, this.#socket];
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    request.res = response;
    this.#stop();
    receiveBody(response, { trailers: [] });
    if (request.listenerCount(event) === 0) return void socket.destroy();
    socket.emit('agentRemove');
    handOver(socket, this.#stopWatching);
    request.emit(event, response, socket, this.#parser.rest());
    request._announceClose();
  }

  #responseEnded() {
    const [request, socket] = [this.#request, this.#socket];
    if (request.shouldKeepAlive) {
      if (request.writableFinished && !request.res.aborted) this.#release();
    } else if (socket.writable) {
      if (socket.destroySoon) socket.destroySoon();
      else socket.end();
    }
  }

  #release() {
    const [request, socket] = [this.#request, this.#socket];
    if (this.#released || socket.destroyed) return;
    this.#released = request.destroyed = true;
    request.res.socket = null;
    this.#stopWatching();
    loop.nextTick(() => {
      request._announceClose();
      socket.emit('free');
    });
  }

  #ended() {
    if (!this.#request.res && !this.#socket._hadError) this.#report(connectionReset('socket hang up'));
    this.#finishParsing();
    this.#socket.destroy();
  }

  /** @param {Error} error */
  #fail(error) {
    this.#report(error);
    this.#finishParsing();
  }

  #closed() {
    const request = this.#request;
    const response = request.res;
    request.destroyed = true;
    if (response && !response.complete) response.destroy(connectionReset('aborted'));
    if (!response && !this.#socket._hadError) this.#report(connectionReset('socket hang up'));
    request._announceClose();
    this.#stop();
  }

  /** A response without a length ends with its connection. */
  #finishParsing() {
    const part = this.#reading ? this.#parser.finish() : undefined;
    if (part?.trailers) this.#handle(part);
    this.#stop();
  }

  /** @param {Error} error */
  #report(error) {
    this.#socket._hadError = true;
    this.#request.emit('error', error);
  }
}

module.exports = ClientSession;
