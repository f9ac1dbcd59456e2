const { codedError } = require('../errors');

/** @typedef {[name: string, value: string]} Pair */

/** @type {(text: string) => string} */
const decode = (text) =>
  /[%+]/.test(text) ? require('../../node/querystring').unescape(text.replaceAll('+', ' ')) : text;

/** @param {string} text */
const encode = (text) =>
  encodeURIComponent(text.toWellFormed())
    .replace(/[!'()~]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`)
    .replaceAll('%20', '+');

/** @type {(query: string) => Pair[]} */
const parse = (query) =>
  query
    .replace(/^\?/, '')
    .split('&')
    .filter(Boolean)
    .map((field) => {
      const [name, ...value] = field.split('=');
      return [decode(name), decode(value.join('='))];
    });

/** @type {(init: any) => Pair[]} */
function pairsFrom(init) {
  if (Object(init) !== init) return parse(init === undefined ? '' : `${init}`);
  return Array.from(Symbol.iterator in init ? init : Object.entries(init), (/** @type {any} */ pair) => {
    const items = Object(pair) === pair ? Array.from(pair) : [];
    if (items.length !== 2) {
      throw codedError(TypeError, 'ERR_INVALID_TUPLE', 'Each query pair must be an iterable [name, value] tuple');
    }
    return [`${items[0]}`, `${items[1]}`];
  });
}

/**
 * Makes the parameters those of a URL's query, and tells the URL of every later change.
 * @type {(params: URLSearchParams, query: string, onChange: (query: string) => void) => void}
 */
let link;

class URLSearchParams {
  #pairs;
  /** @type {((query: string) => void) | undefined} */
  #onChange;

  static {
    link = (params, query, onChange) => {
      params.#pairs = parse(query);
      params.#onChange = onChange;
    };
  }

  /** @param {unknown} [init] */
  constructor(init) {
    this.#pairs = pairsFrom(init);
  }

  /** @param {Pair[]} pairs */
  #change(pairs) {
    this.#pairs = pairs;
    this.#onChange?.(this.toString());
  }

  get size() {
    return this.#pairs.length;
  }

  /** @type {(name: string, value: unknown) => void} */
  append(name, value) {
    this.#change([...this.#pairs, [`${name}`, `${value}`]]);
  }

  /** @type {(name: string, value?: unknown) => void} */
  delete(name, value) {
    this.#change(
      this.#pairs.filter((pair) => pair[0] !== `${name}` || (value !== undefined && pair[1] !== `${value}`)),
    );
  }

  /** @param {string} name */
  get(name) {
    return this.getAll(name)[0] ?? null;
  }

  /** @param {string} name */
  getAll(name) {
    return this.#pairs.filter((pair) => pair[0] === `${name}`).map((pair) => pair[1]);
  }

  /** @type {(name: string, value?: unknown) => boolean} */
  has(name, value) {
    return this.getAll(name).some((found) => value === undefined || found === `${value}`);
  }

  /** @type {(name: string, value: unknown) => void} */
  set(name, value) {
    const first = this.#pairs.findIndex((pair) => pair[0] === `${name}`);
    const others = this.#pairs.filter((pair) => pair[0] !== `${name}`);
    this.#change(others.toSpliced(first < 0 ? others.length : first, 0, [`${name}`, `${value}`]));
  }

  sort() {
    this.#change(this.#pairs.toSorted(([a], [b]) => Number(a > b) - Number(a < b)));
  }

  /** @type {(visit: (value: string, name: string, params: this) => void, self?: unknown) => void} */
  forEach(visit, self) {
    for (const [name, value] of this) visit.call(self, value, name, this);
  }

  /**
   * @template T
   * @param {(pair: Pair) => T} pick
   */
  *#walk(pick) {
    for (let i = 0; i < this.#pairs.length; i++) yield pick(this.#pairs[i]);
  }

  entries() {
    return this.#walk(([name, value]) => [name, value]);
  }

  keys() {
    return this.#walk(([name]) => name);
  }

  values() {
    return this.#walk(([, value]) => value);
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  toString() {
    return this.#pairs.map((pair) => pair.map(encode).join('=')).join('&');
  }

  get [Symbol.toStringTag]() {
    return 'URLSearchParams';
  }

  /** @type {(depth: number, options: { breakLength: number }, inspect: Function) => string} */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    if (depth < 0) return '[Object]';
    const entries = this.#pairs.map((pair) => pair.map((text) => inspect(text, options)).join(' => '));
    const line = entries.join(', ');
    if (line.length > options.breakLength) return `${this.constructor.name} {\n  ${entries.join(',\n  ')} }`;
    return `${this.constructor.name} {${line && ` ${line} `}}`;
  }
}

module.exports = { URLSearchParams, link };
