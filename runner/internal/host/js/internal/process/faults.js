// What becomes of exceptions and rejections that the program does not catch.

const core = require('../core');
const hooks = require('../hooks');
const { announceExit, state } = require('../lifecycle');
const loop = require('../loop');
const { polish } = require('../modules/native');

const EXIT_UNCAUGHT = 1;
const EXIT_HANDLER_THREW = 7;

/** @type {{ callback: ((error: unknown) => void) | null }} */
const capture = { callback: null };

/** @type {Promise<unknown>[]} The rejections that had no handler, which Node numbers. */
const reported = [];

/** @param {unknown} value */
const show = (value) => require('../inspect/inspect').inspect(value);

/** @type {(error: unknown, code: number) => never} */
function crash(error, code) {
  loop.write(2, `Uncaught ${typeof error === 'string' ? error : show(polish(error))}\n`);
  return core.terminate(code, '');
}

/** @type {(error: unknown, origin: string) => boolean} */
function offer(error, origin) {
  state.process?.emit('uncaughtExceptionMonitor', error, origin);
  if (!capture.callback) return state.process?.emit('uncaughtException', error, origin) ?? false;
  capture.callback(error);
  return true;
}

/**
 * Returns only if the program handles the error.
 * @param {unknown} error
 */
function uncaught(error, origin = 'uncaughtException') {
  state.faults++;
  hooks.note?.('uncaughtException', polish(error));
  try {
    if (offer(polish(error), origin)) return;
  } catch (second) {
    crash(second, EXIT_HANDLER_THREW);
  }
  if (!state.exiting) state.exitCode = EXIT_UNCAUGHT;
  try {
    announceExit(false);
  } catch {
    // Node reports the first error, whatever an exit listener throws.
  }
  crash(error, state.exitCode ?? EXIT_UNCAUGHT);
}

/**
 * V8's text for a value, which runs none of the program's code.
 * @param {any} value
 */
function summary(value) {
  if (Object(value) !== value) return String(value);
  if (typeof value === 'function') return Function.prototype.toString.call(value);
  const plain = Object.prototype.toString;
  return value.toString === plain && value.constructor?.name ? `#<${value.constructor.name}>` : plain.call(value);
}

/** @param {unknown} reason */
function asError(reason) {
  if (typeof reason === 'object' && reason !== null && ('stack' in reason || reason instanceof Error)) return reason;
  const message =
    'This error originated either by throwing inside of an async function without a catch block, or by rejecting a ' +
    `promise which was not handled with .catch(). The promise rejected with the reason "${summary(reason)}".`;
  return Object.assign(new Error(message), { code: 'ERR_UNHANDLED_REJECTION', name: 'UnhandledPromiseRejection' });
}

/** @type {(promise: Promise<unknown>, reason: unknown) => void} */
function unhandledRejection(promise, reason) {
  hooks.note?.('unhandledRejection', promise, reason);
  reported.push(promise);
  if (!state.process?.emit('unhandledRejection', polish(reason), promise)) uncaught(asError(reason), 'unhandledRejection');
}

/** @param {Promise<unknown>} promise */
function rejectionHandled(promise) {
  const process = require('../../node/process');
  if (process.emit('rejectionHandled', promise)) return;
  process.emitWarning(`Promise rejection was handled asynchronously (rejection id: ${reported.indexOf(promise) + 1})`, 'PromiseRejectionHandledWarning');
}

module.exports = { capture, uncaught, unhandledRejection, rejectionHandled };
