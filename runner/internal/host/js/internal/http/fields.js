// Header names and values.

const errors = require('../errors');

/** Of these, a repeated field is dropped instead of joined. */
const SINGLE = new Set([
  'age', 'authorization', 'content-length', 'content-type', 'etag', 'expires', 'from', 'host', 'if-modified-since',
  'if-unmodified-since', 'last-modified', 'location', 'max-forwards', 'proxy-authorization', 'referer', 'retry-after',
  'server', 'user-agent',
]);

/** @param {unknown} text */
const isToken = (text) => typeof text === 'string' && /^[\w!#$%&'*+.^`|~-]+$/.test(text);

/** @type {(list: unknown, token: string) => boolean} */
const listsToken = (list, token) => String(list).toLowerCase().split(',').some((item) => item.trim() === token);

/** @param {unknown} name */
function validateHeaderName(name, label = 'Header name') {
  if (!isToken(name)) throw errors.codedError(TypeError, 'ERR_INVALID_HTTP_TOKEN', `${label} must be a valid HTTP token ["${name}"]`);
}

/** @type {(name: string, value: unknown) => void} */
function validateHeaderValue(name, value) {
  if (value === undefined) {
    throw errors.codedError(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', `Invalid value "undefined" for header "${name}"`);
  }
  if (/[^\t\x20-\x7e\x80-\xff]/.test(String(value))) {
    throw errors.codedError(TypeError, 'ERR_INVALID_CHAR', `Invalid character in header content ["${name}"]`);
  }
}

/**
 * Takes an object, a list of pairs, or a flat list of names and values.
 * @param {any} headers
 * @returns {[string, any][]}
 */
function toPairs(headers) {
  if (!Array.isArray(headers)) return Object.entries(headers ?? {});
  if (Array.isArray(headers[0])) return headers;
  return headers.flatMap((name, index) => (index % 2 === 0 ? [[name, headers[index + 1]]] : []));
}

/**
 * Every value of each field, by its lower-case name.
 * @param {string[]} fields
 */
function groupFields(fields) {
  /** @type {Record<string, string[]>} */
  const groups = Object.create(null);
  for (const [name, value] of toPairs(fields)) (groups[name.toLowerCase()] ??= []).push(value);
  return groups;
}

/**
 * The fields as `message.headers` shows them.
 * @param {string[]} fields
 * @param {boolean} [joinsAll] Even those that may appear only once.
 */
function joinFields(fields, joinsAll) {
  return Object.fromEntries(Object.entries(groupFields(fields)).map(([name, values]) => {
    if (name === 'set-cookie') return [name, values];
    return [name, SINGLE.has(name) && !joinsAll ? values[0] : values.join(name === 'cookie' ? '; ' : ', ')];
  }));
}

/** @param {[string, any][]} pairs */
function formatFields(pairs) {
  return pairs.map(([name, value]) => {
    const values = Array.isArray(value) && name.toLowerCase() === 'cookie' ? [value.join('; ')] : [value].flat();
    return values.map((each) => `${name}: ${each}\r\n`).join('');
  }).join('');
}

module.exports = { formatFields, groupFields, isToken, joinFields, listsToken, toPairs, validateHeaderName, validateHeaderValue };
