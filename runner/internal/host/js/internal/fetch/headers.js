const { isToken } = require('../http/fields');

/** @type {(method: string, name: unknown) => string} */
function keyOf(method, name) {
  if (!isToken(String(name))) throw new TypeError(`Headers.${method}: "${name}" is an invalid header name.`);
  return String(name).toLowerCase();
}

/** @type {(method: string, value: unknown) => string} */
function textOf(method, value) {
  const text = String(value).replace(/^[\t\n\r ]+|[\t\n\r ]+$/g, '');
  if (/[\0\n\r]/.test(text)) throw new TypeError(`Headers.${method}: "${text}" is an invalid header value.`);
  return text;
}

class Headers {
  /** @type {Map<string, string[]>} */
  #values = new Map();

  /** @param {any} [init] */
  constructor(init = {}) {
    for (const [name, value] of init[Symbol.iterator] ? init : Object.entries(init)) this.append(name, value);
  }

  /** @type {(name: string, value: unknown) => void} */
  append(name, value) {
    const key = keyOf('append', name);
    this.#values.set(key, [...(this.#values.get(key) ?? []), textOf('append', value)]);
  }

  /** @type {(name: string, value: unknown) => void} */
  set(name, value) {
    this.#values.set(keyOf('set', name), [textOf('set', value)]);
  }

  /** @param {string} name */
  get(name) {
    const key = keyOf('get', name);
    return this.#values.get(key)?.join(key === 'cookie' ? '; ' : ', ') ?? null;
  }

  /** @param {string} name */
  has(name) {
    return this.#values.has(keyOf('has', name));
  }

  /** @param {string} name */
  delete(name) {
    this.#values.delete(keyOf('delete', name));
  }

  getSetCookie() {
    return [...(this.#values.get('set-cookie') ?? [])];
  }

  entries() {
    /** @param {string} key */
    const pairsOf = (key) => (key === 'set-cookie' ? this.getSetCookie() : [String(this.get(key))]).map((value) => [key, value]);
    return [...this.#values.keys()].sort().flatMap(pairsOf).values();
  }

  keys() {
    return Array.from(this, ([name]) => name).values();
  }

  values() {
    return Array.from(this, ([, value]) => value).values();
  }

  /** @type {(callback: (value: string, name: string, headers: Headers) => void, self?: unknown) => void} */
  forEach(callback, self) {
    for (const [name, value] of this) callback.call(self, value, name, this);
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  get [Symbol.toStringTag]() {
    return 'Headers';
  }
}

module.exports = Headers;
