// Splits the bytes of HTTP/1 messages into a head, pieces of body and an end.

const { Buffer } = require('../../node/buffer');
const { isToken, listsToken } = require('./fields');
const { METHODS } = require('./names');

/**
 * @typedef {object} Head
 * @property {string} [method]
 * @property {string} [url]
 * @property {number} [status]
 * @property {string} [reason]
 * @property {string} version
 * @property {string[]} fields Names and values in turn.
 * @property {boolean} keepAlive
 * @property {boolean} upgrade
 */

/** @typedef {{ head?: Head, body?: any, trailers?: string[], error?: Error }} Part A message ends with its trailers. */

const MAX_HEAD = 16384;

/** @type {(code: string, reason: string) => Part} */
const failure = (code, reason) => ({ error: Object.assign(new Error(`Parse Error: ${reason}`), { code: `HPE_${code}`, reason }) });

/** @param {string[]} lines */
function parseFields(lines) {
  const fields = lines.flatMap((line) => /^([^:]*):[ \t]*(.*?)[ \t]*$/.exec(line)?.slice(1) ?? ['', '']);
  return fields.every((text, index) => index % 2 === 1 || isToken(text)) ? fields : undefined;
}

/** @type {(fields: string[], name: string) => string} */
const valueOf = (fields, name) => fields.filter((_, index) => index % 2 === 1 && fields[index - 1].toLowerCase() === name).join();

class Parser {
  /** Whether part of a message has been read. */
  midMessage = false;

  /** @type {any} A Buffer. */
  #input = Buffer.alloc(0);
  #remaining = 0;
  /** @type {() => Part | undefined} */
  #state = this.#head;
  #answering;
  #maxHead;

  /**
   * @param {number | undefined} maxHead
   * @param {string} [answering] The method of the request, if it is responses that are read.
   */
  constructor(maxHead, answering) {
    this.#maxHead = maxHead || MAX_HEAD;
    this.#answering = answering;
  }

  /** @param {any} data */
  feed(data) {
    this.#input = this.#input.length === 0 ? data : Buffer.concat([this.#input, data]);
  }

  /** The next part, if all of it has been fed. */
  next() {
    return this.#state();
  }

  /** What the end of the connection means. */
  finish() {
    if (this.#state === this.#untilClose) return this.#end([]);
    return this.midMessage ? failure('INVALID_EOF_STATE', 'Invalid EOF state') : undefined;
  }

  /** Takes the input that has not been parsed. */
  rest() {
    return this.#take(Infinity);
  }

  /** @param {number} size */
  #take(size) {
    const taken = this.#input.subarray(0, size);
    this.#input = this.#input.subarray(taken.length);
    return taken;
  }

  /** @param {string} terminator */
  #takeUntil(terminator) {
    const index = this.#input.indexOf(terminator);
    return index < 0 ? undefined : this.#take(index + terminator.length).toString('latin1', 0, index);
  }

  /** @param {() => Part | undefined} state */
  #enter(state) {
    this.#state = state;
    return this.#state();
  }

  /** @returns {Part | undefined} */
  #head() {
    while (this.#input[0] === 13 || this.#input[0] === 10) this.#take(1);
    if (this.#input.length === 0) return undefined;
    this.midMessage = true;
    const wrongStart = this.#checkStart(this.#input.toString('latin1', 0, 16));
    if (wrongStart) return wrongStart;
    const text = this.#takeUntil('\r\n\r\n');
    if ((text ?? this.#input).length > this.#maxHead) return failure('HEADER_OVERFLOW', 'Header overflow');
    return text === undefined ? undefined : this.#parseHead(text.split('\r\n'));
  }

  /**
   * What is not HTTP is refused at its first bytes, without waiting for a whole head.
   * @param {string} start
   */
  #checkStart(start) {
    /** @param {string} word */
    const fits = (word) => word.startsWith(start.slice(0, word.length));
    if (this.#answering) return fits('HTTP/') ? undefined : failure('INVALID_CONSTANT', 'Expected HTTP/, RTSP/ or ICE/');
    return METHODS.some((method) => fits(`${method} `)) ? undefined : failure('INVALID_METHOD', 'Invalid method encountered');
  }

  /** @param {string[]} lines */
  #parseHead([first, ...lines]) {
    const match = (this.#answering ? /^HTTP\/(\d\.\d) (\d{3}) ?(.*)$/ : /^(\S+) (\S+) HTTP\/(\d\.\d)$/).exec(first);
    if (!match) return failure('INVALID_VERSION', 'Invalid HTTP version');
    const fields = parseFields(lines);
    if (!fields) return failure('INVALID_HEADER_TOKEN', 'Invalid header token');
    const [, a, b, c] = match;
    const start = this.#answering ? { version: a, status: Number(b), reason: c } : { method: a, url: b, version: c };
    const length = valueOf(fields, 'content-length');
    if (!/^\d*$/.test(length)) return failure('INVALID_CONTENT_LENGTH', 'Invalid character in Content-Length');
    this.#frame(start.status, length, listsToken(valueOf(fields, 'transfer-encoding'), 'chunked'));
    const connection = valueOf(fields, 'connection');
    const persistent = start.version === '1.0' ? listsToken(connection, 'keep-alive') : !listsToken(connection, 'close');
    const offersUpgrade = listsToken(connection, 'upgrade') && valueOf(fields, 'upgrade') !== '';
    const upgrade = (start.method ?? this.#answering) === 'CONNECT' || (offersUpgrade && (start.status ?? 101) === 101);
    return { head: { ...start, fields, upgrade, keepAlive: persistent && this.#state !== this.#untilClose } };
  }

  /**
   * Decides where the body ends.
   * @param {number | undefined} status
   * @param {string} length
   * @param {boolean} chunked
   */
  #frame(status, length, chunked) {
    const bodiless = status !== undefined && (this.#answering === 'HEAD' || status < 200 || status === 204 || status === 304);
    this.#remaining = bodiless ? 0 : Number(length);
    if (bodiless) this.#state = this.#sized;
    else if (chunked) this.#state = this.#chunkSize;
    else this.#state = length === '' && status !== undefined ? this.#untilClose : this.#sized;
  }

  #piece() {
    if (this.#input.length === 0) return undefined;
    const body = this.#take(this.#remaining);
    this.#remaining -= body.length;
    return { body };
  }

  /** @returns {Part | undefined} */
  #sized() {
    return this.#remaining === 0 ? this.#end([]) : this.#piece();
  }

  /** @returns {Part | undefined} */
  #untilClose() {
    this.#remaining = Infinity;
    return this.#piece();
  }

  /** @returns {Part | undefined} */
  #chunkSize() {
    const line = this.#takeUntil('\r\n');
    if (line === undefined) return undefined;
    if (!/^[\da-f]+(;|$)/i.test(line)) return failure('INVALID_CHUNK_SIZE', 'Invalid character in chunk size');
    this.#remaining = parseInt(line, 16);
    return this.#enter(this.#remaining === 0 ? this.#trailers : this.#chunk);
  }

  /** @returns {Part | undefined} */
  #chunk() {
    if (this.#remaining > 0) return this.#piece();
    return this.#takeUntil('\r\n') === undefined ? undefined : this.#enter(this.#chunkSize);
  }

  /** @returns {Part | undefined} */
  #trailers() {
    const text = this.#takeUntil(this.#input[0] === 13 ? '\r\n' : '\r\n\r\n');
    if (text === undefined) return undefined;
    const fields = parseFields(text === '' ? [] : text.split('\r\n'));
    return fields ? this.#end(fields) : failure('INVALID_HEADER_TOKEN', 'Invalid header token');
  }

  /**
   * @param {string[]} trailers
   * @returns {Part}
   */
  #end(trailers) {
    this.#state = this.#head;
    this.midMessage = false;
    return { trailers };
  }
}

module.exports = { MAX_HEAD, Parser };
