// util.format, which is also how the console prints.

const { numberText } = require('../inspect/text');

/** @typedef {{ numericSeparator?: boolean }} Options Those of util.inspect. */

/** @type {(value: unknown, options: object) => string} */
const inspect = (value, options) => require('../inspect/inspect').inspect(value, options);

/**
 * Whether the program gave an object a way to become a string.
 * @param {any} value
 */
function hasOwnText(value) {
  const written = (/** @type {unknown} */ method) =>
    typeof method === 'function' && !Function.prototype.toString.call(method).includes('[native code]');
  return !ArrayBuffer.isView(value)
    ? written(value.toString) || written(value[Symbol.toPrimitive])
    : value.constructor.name === 'Buffer';
}

/** @param {unknown} value */
function json(value) {
  try {
    return String(JSON.stringify(value));
  } catch (error) {
    if (error instanceof TypeError && /circular/i.test(error.message)) return '[Circular]';
    throw error;
  }
}

/** @type {(convert: (value: any) => number | bigint) => (value: unknown, options: Options) => string} */
const numeric = (convert) => (value, options) =>
  typeof value === 'symbol' ? 'NaN' : numberText(convert(value), options.numericSeparator);

/** @type {Record<string, (value: any, options: Options) => string>} */
const placeholders = {
  s(value, options) {
    if (typeof value === 'number' || typeof value === 'bigint') return numberText(value, options.numericSeparator);
    if (typeof value !== 'object' || value === null || hasOwnText(value)) return String(value);
    return inspect(value, { ...options, depth: 0, colors: false, compact: 3 });
  },
  d: numeric((value) => (typeof value === 'bigint' ? value : Number(value))),
  i: numeric((value) => (typeof value === 'bigint' ? value : parseInt(value))),
  f: numeric(parseFloat),
  j: json,
  o: (value, options) => inspect(value, { ...options, showHidden: true, showProxy: true, depth: 4 }),
  O: inspect,
  c: () => '',
};

/** @type {(options: Options, ...args: unknown[]) => string} */
function formatWithOptions(options, ...args) {
  const template = args[0];
  const parts = [];
  if (typeof template === 'string' && args.length > 1) {
    args.shift();
    parts.push(
      template.replace(/%([%sdifjoOc])/g, (found, letter) => {
        if (letter === '%') return '%';
        return args.length > 0 ? placeholders[letter](args.shift(), options) : found;
      }),
    );
  }
  return parts.concat(args.map((value) => (typeof value === 'string' ? value : inspect(value, options)))).join(' ');
}

/** @param {unknown[]} args */
const format = (...args) => formatWithOptions({}, ...args);

module.exports = { format, formatWithOptions };
