const Immediate = require('../internal/timers/immediate');
const Timeout = require('../internal/timers/timeout');

/** @param {Function} callback */
function checked(callback) {
  if (typeof callback !== 'function') require('../internal/validate').validateFunction(callback, 'callback');
  return callback;
}

/** @type {(callback: Function, delay?: unknown, ...args: unknown[]) => import('../internal/timers/timeout')} */
const setTimeout = (callback, delay, ...args) => new Timeout('setTimeout', checked(callback), delay, args, false);

/** @type {typeof setTimeout} */
const setInterval = (callback, delay, ...args) => new Timeout('setInterval', checked(callback), delay, args, true);

/** @type {(callback: Function, ...args: unknown[]) => import('../internal/timers/immediate')} */
const setImmediate = (callback, ...args) => new Immediate('setImmediate', checked(callback), args);

const promises = () => require('./timers/promises');
const promisified = Symbol.for('nodejs.util.promisify.custom');
Object.defineProperty(setTimeout, promisified, { get: () => promises().setTimeout, enumerable: true });
Object.defineProperty(setImmediate, promisified, { get: () => promises().setImmediate, enumerable: true });

module.exports = {
  setTimeout,
  setInterval,
  setImmediate,
  clearTimeout: (/** @type {unknown} */ timer) => Timeout.clear(timer),
  clearInterval: (/** @type {unknown} */ timer) => Timeout.clear(timer),
  clearImmediate: (/** @type {unknown} */ immediate) => Immediate.clear(immediate),
  get promises() {
    return promises();
  },
};
if (require('../internal/loop').version < 24) {
  require('../internal/unmodelled')(module.exports, 'timers', ['active', 'enroll', 'unenroll', '_unrefActive']);
}
