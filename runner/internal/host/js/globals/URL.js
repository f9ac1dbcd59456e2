const hooks = require('../internal/hooks');
const defineView = require('../internal/inspect/view');

const errors = () => require('../internal/errors');

/** @type {{ parse(input: string): Parsed, resolve(base: string, input: string): Parsed }} */
const parser = native('url');

/** @typedef {Record<string, (argument?: string | boolean) => string>} Parsed A getter and a setter for each part. */

/** @type {(input: unknown, base?: unknown) => Parsed} */
function parse(input, base) {
  const given = base === undefined ? { input: `${input}` } : { input: `${input}`, base: `${base}` };
  const start = given.base ?? given.input;
  const absolute = hooks.concrete?.(start, 'url') ?? start;
  try {
    return given.base === undefined ? parser.parse(absolute) : parser.resolve(absolute, given.input);
  } catch {
    throw Object.assign(new TypeError('Invalid URL'), { code: 'ERR_INVALID_URL' }, given);
  }
}

const searchParams = () => require('../internal/url/search-params');

class URL {
  #url;
  /** @type {import('../internal/url/search-params').URLSearchParams | undefined} */
  #params;

  /**
   * @param {unknown} input
   * @param {unknown} [base]
   */
  constructor(input, base) {
    if (arguments.length === 0) throw errors().missingArgs('url');
    this.#url = parse(input, base);
  }

  /** @type {(input: unknown, base?: unknown) => URL | null} */
  static parse(input, base) {
    try {
      return new URL(input, base);
    } catch {
      return null;
    }
  }

  /** @type {(input: unknown, base?: unknown) => boolean} */
  static canParse(input, base) {
    return URL.parse(input, base) !== null;
  }

  #syncParams() {
    if (this.#params) searchParams().link(this.#params, this.search, (query) => this.#url.setSearch(query));
  }

  get href() {
    return this.#url.href(false);
  }
  set href(text) {
    this.#url = parse(text);
    this.#syncParams();
  }

  /** @returns {string} */
  get origin() {
    if (this.protocol === 'blob:') return URL.parse(this.pathname)?.origin ?? 'null';
    return /^(https?|wss?|ftp):$/.test(this.protocol) ? `${this.protocol}//${this.host}` : 'null';
  }

  get protocol() {
    return this.#url.protocol();
  }
  set protocol(text) {
    this.#url.setProtocol(`${text}`);
  }
  get username() {
    return this.#url.username();
  }
  set username(text) {
    this.#url.setUsername(`${text}`);
  }
  get password() {
    return this.#url.password();
  }
  set password(text) {
    this.#url.setPassword(`${text}`);
  }
  get host() {
    return this.#url.host();
  }
  set host(text) {
    this.#url.setHost(`${text}`);
  }
  get hostname() {
    return this.#url.hostname();
  }
  set hostname(text) {
    this.#url.setHostname(`${text}`);
  }
  get port() {
    return this.#url.port();
  }
  set port(text) {
    this.#url.setPort(`${text}`);
  }
  get pathname() {
    return this.#url.pathname();
  }
  set pathname(text) {
    this.#url.setPathname(`${text}`);
  }
  get hash() {
    return this.#url.hash();
  }
  set hash(text) {
    this.#url.setHash(`${text}`);
  }

  get search() {
    return this.#url.search();
  }
  set search(text) {
    this.#url.setSearch(`${text}`);
    this.#syncParams();
  }

  get searchParams() {
    if (!this.#params) {
      this.#params = new (searchParams().URLSearchParams)();
      this.#syncParams();
    }
    return this.#params;
  }

  toString() {
    return this.href;
  }

  toJSON() {
    return this.href;
  }
}

const shown = /** @type {const} */ ([
  'href',
  'origin',
  'protocol',
  'username',
  'password',
  'host',
  'hostname',
  'port',
  'pathname',
  'search',
  'searchParams',
  'hash',
]);
defineView(URL, (url) => Object.fromEntries(shown.map((part) => [part, url[part]])));
require('../internal/unmodelled')(URL, 'URL', ['createObjectURL', 'revokeObjectURL']);

module.exports = URL;
