// http.IncomingMessage: a request on the server, a response on the client.

const loop = require('../loop');
const { Readable } = require('../stream/readable');
const { groupFields, joinFields } = require('./fields');

/** @param {string} message */
const connectionReset = (message) => Object.assign(new Error(message), { code: 'ECONNRESET' });

class IncomingMessage extends Readable {
  httpVersion = '';
  httpVersionMajor = 0;
  httpVersionMinor = 0;
  complete = false;
  aborted = false;
  upgrade = false;
  url = '';
  /** @type {string | null} */
  method = null;
  /** @type {number | null} */
  statusCode = null;
  /** @type {string | null} */
  statusMessage = null;
  /** @type {Record<string, any>} */
  headers = {};
  /** @type {string[]} */
  rawHeaders = [];
  /** @type {Record<string, any>} */
  trailers = {};
  /** @type {string[]} */
  rawTrailers = [];
  _consuming = false;
  _dumped = false;

  /** @param {any} socket */
  constructor(socket) {
    super({ highWaterMark: socket?.readableHighWaterMark });
    this.socket = this.client = socket;
    // Nothing is read ahead until the program asks, so that an ignored body can be told apart.
    this._readableState.readingMore = true;
  }

  get connection() {
    return this.socket;
  }

  set connection(socket) {
    this.socket = socket;
  }

  get headersDistinct() {
    return groupFields(this.rawHeaders);
  }

  get trailersDistinct() {
    return groupFields(this.rawTrailers);
  }

  /** @type {object | undefined} When it aborts differs between the releases of Node 24 and 26 that have it. */
  get signal() {
    if (loop.version < 24) return undefined;
    loop.overlook('message.signal');
    return (this.signal = new (require('../events/abort').AbortController)().signal);
  }

  set signal(value) {
    Object.defineProperty(this, 'signal', { value, writable: true, configurable: true });
  }

  /** @type {(ms: number, callback?: () => void) => this} */
  setTimeout(ms, callback) {
    if (callback) this.on('timeout', callback);
    this.socket.setTimeout(ms);
    return this;
  }

  _read() {
    if (!this._consuming) this._readableState.readingMore = false;
    this._consuming = true;
    if (this.socket?.readable) this.socket.resume();
  }

  /** @type {(error: Error | null, callback: (error?: Error | null) => void) => void} */
  _destroy(error, callback) {
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit('aborted');
    }
    // A message's error is never thrown for want of a listener.
    const done = () => callback(this.listenerCount('error') > 0 ? error : null);
    const report = () => loop.nextTick(done);
    if (!this.aborted && loop.version >= 26) return done();
    if (!this.aborted || !this.socket || this.socket.destroyed) return report();
    this.socket.destroy(error);
    const stop = require('../stream/finished').finished(this.socket, () => {
      stop();
      report();
    });
  }

  /** Lets a body that nobody wants flow away. */
  _dump() {
    if (this._dumped) return;
    this._dumped = true;
    this.removeAllListeners('data');
    this.resume();
  }
}

/**
 * @param {IncomingMessage} message
 * @param {import('./parser').Head} head
 * @param {{ joinDuplicateHeaders?: boolean }} receiver The server, or the request that is answered.
 */
function receiveHead(message, { version, fields, upgrade, method, url, status, reason }, receiver) {
  message.httpVersion = version;
  [message.httpVersionMajor, message.httpVersionMinor] = version.split('.').map(Number);
  Object.assign(message, { upgrade, rawHeaders: fields, headers: joinFields(fields, receiver.joinDuplicateHeaders) });
  Object.assign(message, method ? { method, url } : { statusCode: status, statusMessage: reason });
  return message;
}

/**
 * @param {IncomingMessage} message
 * @param {import('./parser').Part} part A piece of the body, or the end.
 */
function receiveBody(message, { body, trailers }) {
  if (trailers) {
    Object.assign(message, { complete: true, rawTrailers: trailers, trailers: joinFields(trailers) });
    message.push(null);
    if (message.socket?.readable) message.socket.resume();
  } else if (!message._dumped && !message.push(body)) {
    message.socket?.pause();
  }
}

module.exports = { IncomingMessage, connectionReset, receiveBody, receiveHead };
