// goja's locale methods ignore their arguments and match no locale. These replace them with en-US in
// UTC, and stop the run on anything else.

const loop = require('../loop');

/**
 * @template T
 * @param {{ name: string, prototype: object }} type
 * @param {string} name
 * @param {(value: T) => string} format
 */
function install(type, name, format) {
  /**
   * @this {T}
   * @param {unknown} locale
   * @param {unknown} options
   */
  function method(locale, options) {
    if (options !== undefined || ![undefined, 'en', 'en-US'].includes(/** @type {string} */ (locale))) {
      loop.unsupported(`${type.name}.prototype.${name} with options or a locale other than en-US`);
    }
    return format(this);
  }
  Object.defineProperty(type.prototype, name, { value: method });
}

/** @param {string} digits */
const grouped = (digits) => digits.replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));

/** @param {number} value */
function formatNumber(value) {
  // ICU rounds the shortest decimal form, where toFixed would round the binary value.
  const thousandths = Math.round(Number(`${Math.abs(value)}e3`));
  const rounded = Number.isSafeInteger(thousandths) ? (Math.sign(value) * thousandths) / 1000 : Number(value.toFixed(3));
  return grouped(String(rounded)).replace('Infinity', '∞');
}

/** @param {Date} date */
const day = (date) => `${date.getUTCMonth() + 1}/${date.getUTCDate()}/${date.getUTCFullYear()}`;

/** @param {Date} date */
const time = (date) => `${date.getUTCHours() % 12 || 12}${date.toISOString().slice(-11, -5)} ${date.getUTCHours() < 12 ? 'AM' : 'PM'}`;

/** @param {(date: Date) => string} format */
const ifValid = (format) => (/** @type {Date} */ date) => (Number.isNaN(date.getTime()) ? 'Invalid Date' : format(date));

install(Number, 'toLocaleString', formatNumber);
install(BigInt, 'toLocaleString', (value) => grouped(String(value)));
install(Date, 'toLocaleDateString', ifValid(day));
install(Date, 'toLocaleTimeString', ifValid(time));
install(Date, 'toLocaleString', ifValid((date) => `${day(date)}, ${time(date)}`));

for (const name of /** @type {const} */ (['toString', 'toTimeString'])) {
  // A proxy still looks built in, which `%s` in a format asks about.
  const value = new Proxy(Date.prototype[name], { apply: (method, date) => method.call(date).replace('(UTC)', '(Coordinated Universal Time)') });
  Object.defineProperty(Date.prototype, name, { value });
}

const { localeCompare } = String.prototype;
Object.defineProperty(String.prototype, 'localeCompare', {
  /** @type {(this: string, other: string, locale: unknown, options: unknown) => number} */
  value(other, _locale, options) {
    if (options !== undefined) loop.unsupported('String.prototype.localeCompare with options');
    return localeCompare.call(this, other);
  },
});
