// What an emitter does when things go wrong: an unheard 'error', too many listeners, a listener that rejects.

const { codedError } = require('../errors');

/** @type {(value: unknown, options?: object) => string} */
const inspect = (value, options) => require('../inspect/inspect').inspect(value, options);

/**
 * What to throw for an 'error' event that nobody listens to.
 * @param {unknown} reason
 */
function unhandledError(reason) {
  if (reason instanceof Error) return reason;
  let text;
  try {
    text = inspect(reason);
  } catch {
    text = String(reason);
  }
  return Object.assign(codedError(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${text})`), { context: reason });
}

/**
 * @param {object} source
 * @param {string | symbol} type
 * @param {number} count
 * @param {number} limit
 * @param {'EventEmitter' | 'EventTarget'} [kind]
 */
function warnOfLeak(source, type, count, limit, kind = 'EventEmitter') {
  const [field, setter] = kind === 'EventEmitter' ? ['emitter', 'emitter'] : ['target', 'events'];
  const warning = new Error(
    `Possible ${kind} memory leak detected. ${count} ${String(type)} listeners added to ${inspect(source, { depth: -1 })}. ` +
      `MaxListeners is ${limit}. Use ${setter}.setMaxListeners() to increase limit`,
  );
  Object.assign(warning, { name: 'MaxListenersExceededWarning', [field]: source, type, count });
  require('../../node/process').emitWarning(warning);
}

/**
 * Routes the rejection of what a listener returned back to its emitter, a tick after it happens.
 * @param {any} emitter
 * @param {symbol} captures The key of the emitter's switch for this.
 * @param {any} result
 * @param {string | symbol} name
 * @param {unknown[]} args
 */
function captureRejection(emitter, captures, result, name, args) {
  const deliver = (/** @type {unknown} */ reason) => {
    const handler = emitter[Symbol.for('nodejs.rejection')];
    if (typeof handler === 'function') return handler.call(emitter, reason, name, ...args);
    // An 'error' listener that rejects as well must not start a cycle.
    const before = emitter[captures];
    emitter[captures] = false;
    try {
      return emitter.emit('error', reason);
    } finally {
      emitter[captures] = before;
    }
  };
  try {
    const { then } = result;
    if (typeof then === 'function') {
      then.call(result, undefined, (/** @type {unknown} */ reason) => require('../loop').nextTick(deliver, reason));
    }
  } catch (error) {
    emitter.emit('error', error);
  }
}

module.exports = { captureRejection, unhandledError, warnOfLeak };
