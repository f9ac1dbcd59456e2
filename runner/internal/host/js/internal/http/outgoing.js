// http.OutgoingMessage: what a request and a response have in common while they are written.

const { Buffer } = require('../../node/buffer');
const errors = require('../errors');
const hooks = require('../hooks');
const loop = require('../loop');
const { formatFields, listsToken, toPairs } = require('./fields');
const { HeaderStore, fields, removed } = require('./header-store');

/** @typedef {(error?: Error | null) => void} Callback */
/** @typedef {{ data: Uint8Array, callback?: Callback }} Write */

/** @type {(chunk: unknown, encoding: any) => Uint8Array} */
function toBytes(chunk, encoding) {
  chunk = hooks.concrete?.(chunk, 'text') ?? chunk;
  if (typeof chunk === 'string') return Buffer.from(chunk, encoding ?? undefined);
  if (chunk instanceof Uint8Array) return chunk;
  if (chunk === null) throw errors.codedError(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
  throw errors.invalidArgType('chunk', ['string', 'Buffer', 'Uint8Array'], chunk);
}

/** @param {string} text */
const latin1 = (text) => Buffer.from(text, 'latin1');

class OutgoingMessage extends HeaderStore {
  writable = true;
  destroyed = false;
  finished = false;
  closed = false;
  /** @type {Error | null} */
  errored = null;
  chunkedEncoding = false;
  shouldKeepAlive = true;
  useChunkedEncodingByDefault = true;
  writableNeedDrain = false;
  strictContentLength = false;
  /** @type {any} */
  socket = null;
  _hasBody = true;
  /** Whether a body that cannot be sent is an error, and not just dropped. */
  _rejectsBody = false;
  /** Whether the connection ends with this message. */
  _last = false;
  /** @type {number | null} Known when the whole body comes with `end`. */
  _contentLength = null;

  /** @type {Write[]} Those that wait for a socket. */
  #waiting = [];
  /** @type {Write[] | undefined} Those that will make the next chunk. */
  #batch;
  #headWritten = false;
  #trailers = '';
  #corks = 0;
  #bodyLength = 0;
  /** @type {number | undefined} As the head states it, once that is fixed. */
  #statedLength;

  get connection() {
    return this.socket;
  }

  get writableEnded() {
    return this.finished;
  }

  get writableFinished() {
    return this.finished && this.writableLength === 0;
  }

  get writableLength() {
    return [...this.#waiting, ...(this.#batch ?? [])].reduce((sum, { data }) => sum + data.length, this.socket?.writableLength ?? 0);
  }

  get writableHighWaterMark() {
    return this.socket?.writableHighWaterMark ?? require('../../node/stream').getDefaultHighWaterMark(false);
  }

  get writableCorked() {
    return this.#corks;
  }

  get writableObjectMode() {
    return false;
  }

  cork() {
    this.#corks++;
    this.socket?.cork();
  }

  uncork() {
    if (this.#corks === 0) return;
    this.#corks--;
    this.socket?.uncork();
  }

  /** @type {(ms: number, callback?: () => void) => this} */
  setTimeout(ms, callback) {
    if (callback) this.on('timeout', callback);
    this._withSocket((socket) => socket.setTimeout(ms));
    return this;
  }

  /** @param {Error} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.errored = error ?? null;
    this._withSocket((socket) => socket.destroy(error));
    return this;
  }

  /** @param {any} trailers */
  addTrailers(trailers) {
    this.#trailers = formatFields(toPairs(trailers));
  }

  flushHeaders() {
    if (!this._header) this._implicitHeader();
    this.#send([]);
  }

  /** @type {(chunk: any, encoding?: any, callback?: Callback) => boolean} */
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = [null, encoding];
    const data = toBytes(chunk, encoding);
    if (this.finished || this.destroyed) return this.#refuse(callback);
    this.#count(data, false);
    if (!this._header) this._implicitHeader();
    this.#checkBodyIsAllowed();
    if (!this._hasBody) {
      loop.nextTick(() => callback?.());
      return true;
    }
    if (this.socket && !this.socket.writableCorked) this.#corkForThisTick(this.socket);
    const hasRoom = this.#batch ? this.#addToBatch(this.#batch, data, callback) : this.#send(this.#framed(data), callback);
    this.writableNeedDrain ||= !hasRoom;
    return hasRoom;
  }

  /** @type {(data: Uint8Array, isLast: boolean) => void} */
  #count(data, isLast) {
    const [length, stated] = [this.#bodyLength + data.length, this.#statedLength];
    if (this.strictContentLength && stated !== undefined && (isLast ? length !== stated : length > stated)) {
      const message = `Response body's content-length of ${length} byte(s) does not match the content-length of ${stated} byte(s) set in header`;
      throw errors.codedError(Error, 'ERR_HTTP_CONTENT_LENGTH_MISMATCH', message);
    }
    this.#bodyLength = length;
  }

  #checkBodyIsAllowed() {
    if (this._hasBody || !this._rejectsBody) return;
    throw errors.codedError(Error, 'ERR_HTTP_BODY_NOT_ALLOWED', 'Adding content for this request method or response status is not allowed.');
  }

  /**
   * The writes of one tick leave together, and since Node 26 as one chunk.
   * @param {any} socket
   */
  #corkForThisTick(socket) {
    socket.cork();
    if (loop.version >= 26 && this.chunkedEncoding) this.#batch = [];
    loop.nextTick(() => {
      this.#sendBatch();
      socket.uncork();
    });
  }

  /** @type {(batch: Write[], data: Uint8Array, callback?: Callback) => boolean} */
  #addToBatch(batch, data, callback) {
    batch.push({ data, callback });
    return this.writableLength < this.writableHighWaterMark;
  }

  #sendBatch() {
    const batch = this.#batch;
    this.#batch = undefined;
    if (!batch) return;
    this.#send(this.#framed(Buffer.concat(batch.map(({ data }) => data))), (error) => batch.forEach(({ callback }) => callback?.(error)));
  }

  /** @type {(chunk?: any, encoding?: any, callback?: Callback) => this} */
  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') [chunk, encoding, callback] = [null, null, chunk];
    if (typeof encoding === 'function') [encoding, callback] = [null, encoding];
    if (this.finished) return this.#endAgain(chunk, callback);
    const data = toBytes(chunk || '', encoding);
    if (!this._header) {
      this._contentLength = data.length;
      this._implicitHeader();
    }
    if (chunk) this.#checkBodyIsAllowed();
    this.#count(data, true);
    if (typeof callback === 'function') this[loop.version >= 26 ? 'prependOnceListener' : 'once']('finish', callback);
    const batched = this.#batch?.push({ data });
    this.#sendBatch();
    const parts = this._hasBody && !batched ? this.#framed(data) : [];
    if (this._hasBody && this.chunkedEncoding) parts.push(latin1(`0\r\n${this.#trailers}\r\n`));
    this.#send(parts, () => this.socket?._hadError || this.emit('finish'));
    this.#corks = 0;
    while (this.socket?.writableCorked) this.socket.uncork();
    this.finished = true;
    if (this.socket && this.#waiting.length === 0) this.emit('prefinish');
    return this;
  }

  /** @type {(chunk: unknown, callback?: Callback) => this} */
  #endAgain(chunk, callback) {
    if (chunk) this.#refuse(callback);
    else if (callback && !this.writableFinished) this.on('finish', callback);
    else callback?.(errors.codedError(Error, 'ERR_STREAM_ALREADY_FINISHED', 'Cannot call end after a stream was finished'));
    return this;
  }

  /** @param {Callback} [callback] */
  #refuse(callback) {
    const error = this.finished
      ? errors.codedError(Error, 'ERR_STREAM_WRITE_AFTER_END', 'write after end')
      : errors.codedError(Error, 'ERR_STREAM_DESTROYED', 'Cannot call write after a stream was destroyed');
    const quiet = this.destroyed;
    loop.nextTick(() => {
      callback?.(error);
      if (!quiet && !this.closed) this.emit('error', error);
    });
    return false;
  }

  /** @returns {any} */
  pipe() {
    this.emit('error', errors.codedError(Error, 'ERR_STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'));
  }

  /** @param {Uint8Array} data */
  #framed(data) {
    return this.chunkedEncoding && data.length > 0 ? [latin1(`${data.length.toString(16)}\r\n`), data, latin1('\r\n')] : [data];
  }

  /** @type {(parts: Uint8Array[], callback?: Callback) => boolean} */
  #send(parts, callback) {
    const head = this.#headWritten ? [] : [latin1(this._header ?? '')];
    this.#headWritten = true;
    return this._writeRaw(Buffer.concat([...head, ...parts]), callback);
  }

  /** @type {(data: Uint8Array, callback?: Callback) => boolean} */
  _writeRaw(data, callback) {
    if (this.socket?.destroyed) return false;
    if (this.socket?.writable) {
      this.#writeWaiting();
      return this.socket.write(data, callback);
    }
    this.#waiting.push({ data, callback });
    return this.writableLength < this.writableHighWaterMark;
  }

  #writeWaiting() {
    if (this.#waiting.length === 0) return true;
    this.socket.cork();
    const results = this.#waiting.splice(0).map(({ data, callback }) => this.socket.write(data, callback));
    this.socket.uncork();
    return results.at(-1);
  }

  /** Sends what was written before there was a socket. */
  _flush() {
    if (!this.socket?.writable) return;
    const hasRoom = this.#writeWaiting();
    if (this.finished) this.emit('prefinish');
    else if (hasRoom) this._drained();
  }

  _drained() {
    if (!this.writableNeedDrain || this.finished) return;
    this.writableNeedDrain = false;
    this.emit('drain');
  }

  _announceClose() {
    if (this.closed) return;
    this.closed = this.destroyed = true;
    this.emit('close');
  }

  /** @param {(socket: any) => void} action */
  _withSocket(action) {
    if (this.socket) action(this.socket);
    else this.once('socket', action);
  }

  _implicitHeader() {
    throw errors.codedError(Error, 'ERR_METHOD_NOT_IMPLEMENTED', 'The _implicitHeader() method is not implemented');
  }

  /**
   * Fixes the head, and with it how the body is framed and whether the connection is kept.
   * @param {string} firstLine
   * @param {{ pairs?: [string, any][], date?: string, keepAlive?: string }} [extra]
   */
  _fixHead(firstLine, { pairs = [...this[fields].values()], date, keepAlive } = {}) {
    const given = new Map(pairs.map(([name, value]) => [name.toLowerCase(), value]));
    /** @type {(name: string, value: unknown) => boolean} */
    const offer = (name, value) => !given.has(name.toLowerCase()) && !this[removed].has(name.toLowerCase()) && pairs.push([name, value]) > 0;
    if (date) offer('Date', date);
    if (given.has('connection')) this.shouldKeepAlive = !listsToken(given.get('connection'), 'close');
    else if (date !== undefined) this.shouldKeepAlive &&= given.has('content-length') || this.useChunkedEncodingByDefault;
    this._last = !this.shouldKeepAlive;
    if (offer('Connection', this._last ? 'close' : 'keep-alive') && keepAlive && !this._last) offer('Keep-Alive', keepAlive);
    this.chunkedEncoding = listsToken(given.get('transfer-encoding'), 'chunked');
    if (this._hasBody && !given.has('content-length') && !given.has('transfer-encoding')) {
      const sized = this._contentLength !== null && !given.has('trailer');
      if (!this.useChunkedEncodingByDefault) this._last = true;
      else if (!(sized && offer('Content-Length', this._contentLength))) this.chunkedEncoding = offer('Transfer-Encoding', 'chunked');
    }
    if (this._hasBody && given.has('content-length') && !given.has('transfer-encoding')) this.#statedLength = Number(given.get('content-length'));
    this._header = `${firstLine}\r\n${formatFields(pairs)}\r\n`;
    if (given.has('expect')) this.#send([]);
  }
}

module.exports = { OutgoingMessage, latin1 };
