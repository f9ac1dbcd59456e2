// Request and Response, and the body that they share.

const { Buffer } = require('../../node/buffer');
const loop = require('../loop');
const Content = require('./content');
const Headers = require('./headers');

/** @typedef {Record<string, any>} Init */

const NULL_BODY_STATUSES = [101, 204, 205, 304];

/** What a Request only keeps and gives back, with the defaults. */
const REQUEST_SETTINGS = {
  cache: 'default',
  credentials: 'same-origin',
  destination: '',
  duplex: 'half',
  integrity: '',
  keepalive: false,
  mode: 'cors',
  referrer: 'about:client',
  referrerPolicy: '',
};

/**
 * @param {any} body
 * @returns {[Content | null, string?]} And its media type.
 */
function extract(body) {
  if (body === undefined || body === null || body instanceof Content) return [body ?? null];
  if (ArrayBuffer.isView(body)) return [Content.of(Buffer.from(new Uint8Array(body.buffer, body.byteOffset, body.byteLength)))];
  if (body instanceof ArrayBuffer) return [Content.of(new Uint8Array(body.slice(0)))];
  if (body[Symbol.asyncIterator]) return [streamed(body)];
  const kind = body[Symbol.toStringTag];
  if (kind === 'Blob' || kind === 'File' || kind === 'FormData') loop.unsupported(`a ${kind} as a body`);
  const type = kind === 'URLSearchParams' ? 'application/x-www-form-urlencoded' : 'text/plain';
  return [Content.of(Buffer.from(String(body))), `${type};charset=UTF-8`];
}

/** @param {AsyncIterable<any>} source */
function streamed(source) {
  const content = new Content();
  const copy = async () => {
    for await (const chunk of source) content.push(Buffer.from(chunk));
  };
  copy().then(() => content.end(), (error) => content.fail(error));
  return content;
}

/** @type {(message: Body) => Content | null} Marks the body as used. */
let takeContent;
/** @type {(message: Body) => Content | null} */
let shareContent;

class Body {
  #content;
  #used = false;
  /** @type {unknown} */
  #stream;

  static {
    shareContent = (message) => {
      if (message.#used) throw new TypeError('Body is unusable: Body has already been read');
      return message.#content;
    };
    takeContent = (message) => {
      const content = shareContent(message);
      message.#used = content !== null;
      return content;
    };
  }

  /**
   * @param {unknown} body
   * @param {unknown} headers
   */
  constructor(body, headers) {
    const [content, type] = extract(body);
    this.#content = content;
    this.headers = new Headers(headers);
    if (type && !this.headers.has('content-type')) this.headers.set('content-type', type);
  }

  get bodyUsed() {
    return this.#used;
  }

  get body() {
    const content = this.#content;
    if (!content) return null;
    const ReadableStream = require('./body-stream');
    return (this.#stream ??= new ReadableStream(content, () => (this.#used = true)));
  }

  /**
   * @template T
   * @param {(bytes: Uint8Array) => T} convert
   */
  async #read(convert) {
    return convert((await takeContent(this)?.all()) ?? Buffer.alloc(0));
  }

  text() {
    return this.#read(decode);
  }

  json() {
    return this.#read((bytes) => JSON.parse(decode(bytes)));
  }

  bytes() {
    return this.#read((bytes) => new Uint8Array(bytes));
  }

  arrayBuffer() {
    return this.#read((bytes) => new Uint8Array(bytes).buffer);
  }

  blob() {
    loop.unsupported('a body as a Blob');
  }

  formData() {
    loop.unsupported('a body as FormData');
  }
}

/** @param {Uint8Array} bytes */
function decode(bytes) {
  const TextDecoder = require('../../globals/TextDecoder');
  return new TextDecoder().decode(bytes);
}

/** @param {unknown} input */
function parseURL(input) {
  const { URL } = require('../../node/url');
  try {
    return new URL(String(input)).href;
  } catch (cause) {
    throw new TypeError(`Failed to parse URL from ${input}`, { cause });
  }
}

class Request extends Body {
  /**
   * @param {unknown} input
   * @param {Init | null} [init]
   */
  constructor(input, init) {
    const base = input instanceof Request ? input : undefined;
    const url = base?.url ?? parseURL(input);
    const method = String(init?.method ?? base?.method ?? 'GET').replace(/^(delete|get|head|options|post|put)$/i, (name) => name.toUpperCase());
    const body = init?.body ?? (base && takeContent(base)) ?? null;
    if (body !== null && (method === 'GET' || method === 'HEAD')) throw new TypeError('Request with GET/HEAD method cannot have body.');
    if (body?.[Symbol.asyncIterator] && !init?.duplex) throw new TypeError('RequestInit: duplex option is required when sending a body.');
    super(body, init?.headers ?? base?.headers);
    /** @type {string} */
    this.url = url;
    /** @type {string} */
    this.method = method;
    for (const [name, usual] of Object.entries(REQUEST_SETTINGS)) Reflect.set(this, name, init?.[name] ?? Object(base)[name] ?? usual);
    /** @type {string} */
    this.redirect = init?.redirect ?? base?.redirect ?? 'follow';
    /** @type {any} */
    this.signal = init?.signal ?? base?.signal ?? new (require('../events/abort').AbortController)().signal;
  }

  clone() {
    return new Request(this.url, { ...this, body: shareContent(this) });
  }

  get [Symbol.toStringTag]() {
    return 'Request';
  }
}

class Response extends Body {
  type = 'default';
  url = '';
  redirected = false;

  /**
   * @param {unknown} [body]
   * @param {Init} [init]
   */
  constructor(body = null, { status = 200, statusText = '', headers } = {}) {
    if (!(status >= 200 && status <= 599)) throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
    if (body !== null && NULL_BODY_STATUSES.includes(status)) throw new TypeError(`Response constructor: Invalid response status code ${status}`);
    super(body, headers);
    /** @type {number} */
    this.status = status;
    /** @type {string} */
    this.statusText = statusText;
  }

  static error() {
    return Object.assign(new Response(), { type: 'error', status: 0 });
  }

  /** @type {(data: unknown, init?: Init) => Response} */
  static json(data, init) {
    const response = new Response(Buffer.from(JSON.stringify(data)), init);
    if (!response.headers.has('content-type')) response.headers.set('content-type', 'application/json');
    return response;
  }

  /** @type {(url: unknown, status?: number) => Response} */
  static redirect(url, status = 302) {
    return new Response(null, { status, headers: { location: parseURL(url) } });
  }

  get ok() {
    return this.status >= 200 && this.status < 300;
  }

  clone() {
    const { type, url, redirected, status, statusText } = this;
    return Object.assign(new Response(shareContent(this), { headers: this.headers }), { type, url, redirected, status, statusText });
  }

  get [Symbol.toStringTag]() {
    return 'Response';
  }
}

module.exports = { NULL_BODY_STATUSES, Request, Response, takeContent };
