// The header methods of a message that is being written.

const errors = require('../errors');
const { Stream } = require('../stream/base');
const { validateString } = require('../validate');
const { validateHeaderName, validateHeaderValue } = require('./fields');

/** @param {string} verb */
const headersSent = (verb) => errors.codedError(Error, 'ERR_HTTP_HEADERS_SENT', `Cannot ${verb} headers after they are sent to the client`);

const fields = Symbol('fields');
const removed = Symbol('removed');

class HeaderStore extends Stream {
  /** @type {string | null} The head, once it is fixed. */
  _header = null;
  /** @type {Map<string, [string, any]>} By lower-case name. */
  [fields] = new Map();
  /** @type {Set<string>} Fields that the program took out, and that are not to be added for it. */
  [removed] = new Set();

  get headersSent() {
    return Boolean(this._header);
  }

  /** @type {(name: string, value: any) => this} */
  setHeader(name, value) {
    if (this._header) throw headersSent('set');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    this[fields].set(name.toLowerCase(), [name, value]);
    return this;
  }

  /** @param {Map<string, any>} headers A Map or a Headers. */
  setHeaders(headers) {
    if (typeof headers?.get !== 'function') throw errors.invalidArgType('headers', ['Headers', 'Map'], headers);
    for (const [name, value] of headers) this[name === 'set-cookie' ? 'appendHeader' : 'setHeader'](name, value);
    return this;
  }

  /** @type {(name: string, value: any) => this} */
  appendHeader(name, value) {
    if (this._header) throw headersSent('append');
    validateHeaderName(name);
    const present = this[fields].get(name.toLowerCase());
    return present ? this.setHeader(present[0], [present[1], value].flat()) : this.setHeader(name, value);
  }

  /** @param {string} name */
  getHeader(name) {
    validateString(name, 'name');
    return this[fields].get(name.toLowerCase())?.[1];
  }

  /** @param {string} name */
  hasHeader(name) {
    validateString(name, 'name');
    return this[fields].has(name.toLowerCase());
  }

  /** @param {string} name */
  removeHeader(name) {
    validateString(name, 'name');
    if (this._header) throw headersSent('remove');
    this[removed].add(name.toLowerCase());
    this[fields].delete(name.toLowerCase());
  }

  getHeaderNames() {
    return [...this[fields].keys()];
  }

  getRawHeaderNames() {
    return [...this[fields].values()].map(([name]) => name);
  }

  getHeaders() {
    const headers = Object.create(null);
    for (const [key, [, value]] of this[fields]) headers[key] = value;
    return headers;
  }
}

module.exports = { HeaderStore, fields, headersSent, removed };
