// http.ServerResponse.

const errors = require('../errors');
const { formatFields, toPairs, validateHeaderName, validateHeaderValue } = require('./fields');
const { fields, headersSent } = require('./header-store');
const { STATUS_CODES } = require('./names');
const { OutgoingMessage, latin1 } = require('./outgoing');

// A reading of the clock would be one more thing for the search to order, and nothing depends on it.
const DATE = 'Thu, 01 Jan 2026 00:00:00 GMT';

class ServerResponse extends OutgoingMessage {
  statusCode = 200;
  /** @type {string | undefined} */
  statusMessage;
  sendDate = true;
  _keepAliveTimeout = 0;

  #onSocketClose = () => this._announceClose();

  /** @param {any} request */
  constructor(request) {
    super();
    this.req = request;
    this._hasBody = request.method !== 'HEAD';
    if (request.httpVersion === '1.0') this.useChunkedEncodingByDefault = this.shouldKeepAlive = false;
  }

  /** @param {any} socket */
  assignSocket(socket) {
    if (socket._httpMessage) throw errors.codedError(Error, 'ERR_HTTP_SOCKET_ASSIGNED', 'ServerResponse has an already assigned socket');
    socket._httpMessage = this;
    socket.on('close', this.#onSocketClose);
    this.socket = socket;
    this.emit('socket', socket);
    this._flush();
  }

  /** @param {any} socket */
  detachSocket(socket) {
    socket.off('close', this.#onSocketClose);
    socket._httpMessage = this.socket = null;
  }

  /** @type {(status: number, reason?: any, headers?: any) => this} */
  writeHead(status, reason, headers) {
    if (this._header) throw headersSent('write');
    const code = status | 0;
    if (code < 100 || code > 999) throw errors.codedError(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${status}`);
    if (typeof reason === 'string') this.statusMessage = reason;
    else headers ??= reason;
    this.statusMessage ||= STATUS_CODES[code] ?? 'unknown';
    this.statusCode = code;
    if (code < 200 || code === 204 || code === 304) this._hasBody = false;
    this._fixHead(`HTTP/1.1 ${code} ${this.statusMessage}`, {
      pairs: this.#merge(toPairs(headers)),
      date: this.sendDate ? DATE : '',
      keepAlive: this._keepAliveTimeout ? `timeout=${Math.floor(this._keepAliveTimeout / 1000)}` : undefined,
    });
    return this;
  }

  /**
   * Headers given to writeHead show in getHeader only if setHeader was used too.
   * @param {[string, any][]} pairs
   */
  #merge(pairs) {
    for (const [name, value] of pairs) {
      validateHeaderName(name);
      validateHeaderValue(name, value);
    }
    if (this[fields].size === 0) return [...pairs];
    const seen = new Set();
    for (const [name, value] of pairs) {
      this[seen.has(name.toLowerCase()) ? 'appendHeader' : 'setHeader'](name, value);
      seen.add(name.toLowerCase());
    }
    return [...this[fields].values()];
  }

  _implicitHeader() {
    this.writeHead(this.statusCode);
  }

  /** @param {() => void} [callback] */
  writeContinue(callback) {
    this.#inform(100, {}, callback);
  }

  /** @param {() => void} [callback] */
  writeProcessing(callback) {
    this.#inform(102, {}, callback);
  }

  /** @type {(hints: Record<string, unknown>, callback?: () => void) => void} */
  writeEarlyHints({ link, ...others }, callback) {
    if (link) this.#inform(103, { Link: [link].flat().join(', '), ...others }, callback);
  }

  /** @type {(code: number, headers: object, callback?: () => void) => void} */
  #inform(code, headers, callback) {
    this._writeRaw(latin1(`HTTP/1.1 ${code} ${STATUS_CODES[code]}\r\n${formatFields(toPairs(headers))}\r\n`), callback);
  }
}

if (require('../loop').version < 26) Object.assign(ServerResponse.prototype, { writeHeader: ServerResponse.prototype.writeHead });

module.exports = ServerResponse;
