// Atomics for a process with one thread: a wait can only time out.

const loop = require('../internal/loop');
const SharedArrayBuffer = require('./SharedArrayBuffer');

/** @typedef {{ [index: number]: any, length: number, buffer: unknown, [Symbol.toStringTag]: string }} Cells An integer typed array. */

/** @type {(cells: Cells, index: number) => any} */
function load(cells, index) {
  if (!/^(Big)?(Int|Uint)\d+Array$/.test(cells?.[Symbol.toStringTag])) throw new TypeError(`${cells} is not an integer typed array.`);
  const value = cells[Math.trunc(index) || 0];
  if (value === undefined) throw new RangeError('Invalid atomic access index');
  return value;
}

/** @param {(old: any, ...operands: any[]) => unknown} change */
const updater = (change) => (/** @type {Cells} */ cells, /** @type {number} */ index, /** @type {unknown[]} */ ...operands) => {
  const old = load(cells, index);
  cells[Math.trunc(index) || 0] = change(old, ...operands.map((operand) => (typeof old === 'bigint' ? operand : Number(operand))));
  return old;
};

const exchange = updater((_, value) => value);

/** @type {(cells: Cells, index: number, expected: unknown, ms?: number) => string} */
function wait(cells, index, expected, ms = Infinity) {
  const value = load(cells, index);
  if (!(cells.buffer instanceof SharedArrayBuffer)) throw new TypeError(`${Object.prototype.toString.call(cells)} is not a shared typed array.`);
  if (value != expected) return 'not-equal';
  loop.block(Number.isNaN(+ms) ? Infinity : +ms, 'Atomics.wait');
  return 'timed-out';
}

module.exports = {
  load,
  exchange,
  wait,
  /** @type {(cells: Cells, index: number, value: unknown) => unknown} */
  store: (cells, index, value) => (exchange(cells, index, value), value),
  add: updater((old, value) => old + value),
  sub: updater((old, value) => old - value),
  and: updater((old, value) => old & value),
  or: updater((old, value) => old | value),
  xor: updater((old, value) => old ^ value),
  compareExchange: updater((old, expected, value) => (old === expected ? value : old)),
  /** @type {(cells: Cells, index: number) => number} */
  notify: (cells, index) => (load(cells, index), 0),
  isLockFree: (/** @type {number} */ size) => [1, 2, 4, 8].includes(size),
  [Symbol.toStringTag]: 'Atomics',
};

require('../internal/unmodelled')(module.exports, 'Atomics', ['waitAsync']);
