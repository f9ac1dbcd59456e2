// Lets a chain of a package's methods go on through a value that looks like a built-in one.

/** @typedef {import('../internal/modules/native').Unit} Unit */
/** @typedef {(method: string, args: unknown[]) => unknown} Call */

// Other code looks for these to tell what a value is.
const TELLING = ['then', 'toJSON', 'pipe'];
// The methods of an array that make a new one.
const DERIVING = ['map', 'filter', 'flatMap', 'flat', 'slice', 'concat'];

/** @type {Unit[]} */
const units = [];

/** @param {Unit} unit */
const fileLoaded = (unit) => void units.push(unit);

/** @param {string[]} texts Reports whether a file that has been loaded has any of them. */
const isInSource = (texts) => units.some((unit) => unit.mentions(texts));

/**
 * Reports whether the program calls a method of this name on the result of a call, or at the start of a line.
 * @param {string} name
 */
const isChained = (name) => isInSource([')', ' ', '\t', '\n'].map((before) => `${before}.${name}(`));

/**
 * Gives a list the methods that the program chains and an array lacks, such as lodash's `value`. Each
 * returns the list, so that whoever waits for the result still waits for the promises in it.
 * @type {(list: unknown[], call: Call) => unknown[]}
 */
function keepChainable(list, call) {
  /** @type {(array: object, key: string | symbol) => unknown} */
  function get(array, key) {
    const own = Reflect.get(array, key);
    if (typeof key === 'symbol') return own;
    if (DERIVING.includes(key)) {
      /** @type {(this: unknown, ...args: unknown[]) => unknown} */
      return function (...args) {
        return keepChainable(own.apply(this, args), call);
      };
    }
    if (own !== undefined || TELLING.includes(key) || !isChained(key)) return own;
    return (/** @type {unknown[]} */ ...args) => {
      call(key, args);
      return list;
    };
  }
  return Object.setPrototypeOf(list, new Proxy(Object.create(Array.prototype), { get }));
}

module.exports = { fileLoaded, isInSource, isChained, keepChainable };
