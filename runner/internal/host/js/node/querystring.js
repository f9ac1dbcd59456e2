/** @param {unknown} text */
const escape = (text) => encodeURIComponent(String(text));

/**
 * Unlike decodeURIComponent, this leaves a stray percent sign alone and replaces bytes that are not UTF-8.
 * @param {string} text
 */
const unescape = (text) =>
  text.replace(/(%[0-9a-f]{2})+/gi, (run) =>
    require('./buffer').Buffer.from(run.replaceAll('%', ''), 'hex').toString(),
  );

/** @param {unknown} value */
const fieldText = (value) =>
  ['string', 'bigint', 'boolean'].includes(typeof value) || Number.isFinite(value) ? String(value) : '';

/** @type {(fields: unknown, separator?: string, equals?: string, options?: { encodeURIComponent?: typeof escape }) => string} */
function stringify(fields, separator, equals, options) {
  if (fields === null || typeof fields !== 'object') return '';
  const encode = options?.encodeURIComponent ?? module.exports.escape;
  return Object.entries(fields)
    .flatMap(([name, values]) =>
      [values].flat().map((value) => encode(name) + (equals || '=') + encode(fieldText(value))),
    )
    .join(separator || '&');
}

/** @type {(query: unknown, separator?: string, equals?: string, options?: { maxKeys?: number, decodeURIComponent?: typeof unescape }) => object} */
function parse(query, separator, equals, options) {
  /** @type {Record<string, string | string[]>} */
  const fields = Object.create(null);
  if (typeof query !== 'string') return fields;
  const decode = options?.decodeURIComponent ?? module.exports.unescape;
  const maxKeys = options?.maxKeys ?? 1000;
  const space = options?.decodeURIComponent ? '%20' : ' ';
  for (const field of query
    .split(separator || '&')
    .slice(0, maxKeys > 0 ? maxKeys : Infinity)
    .filter(Boolean)) {
    const [rawName, ...rest] = field.replaceAll('+', space).split(equals || '=');
    const [name, value] = [decode(rawName), decode(rest.join(equals || '='))];
    fields[name] = name in fields ? [fields[name], value].flat() : value;
  }
  return fields;
}

module.exports = { decode: parse, encode: stringify, escape, parse, stringify, unescape };
require('../internal/unmodelled')(module.exports, 'querystring', ['unescapeBuffer']);
