// V8's additions to Error. Loading this module installs them.

const { polish, frames } = require('../modules/native');

const NativeError = /** @type {ErrorConstructor & { stackTraceLimit: number, prepareStackTrace?: Function }} */ (Error);

/**
 * What Error.prepareStackTrace is given for each frame.
 * @param {import('../modules/native').Frame} frame
 */
function callSite(frame) {
  const [no, none] = [() => false, () => null];
  return {
    getFileName: () => frame.file,
    getScriptNameOrSourceURL: () => frame.file,
    getLineNumber: () => frame.line,
    getColumnNumber: () => frame.column,
    getFunctionName: () => frame.name || null,
    toString: () => frame.string(),
    ...{ getTypeName: none, getMethodName: none, getThis() {}, getFunction() {}, getEvalOrigin() {} },
    ...{ isEval: no, isNative: no, isConstructor: no, isAsync: no, isPromiseAll: no, isToplevel: () => true },
  };
}

/**
 * How many frames reach from the top of the stack down to a function's.
 * @param {Function} fn
 * @param {import('../modules/native').Frame[]} callers
 */
function framesThrough(fn, callers) {
  const named = fn.name ? callers.findIndex((frame) => frame.name === fn.name) : -1;
  if (named >= 0) return named + 1;
  // goja does not name the frames of class constructors. There is one for each class down from Error.
  let count = 0;
  for (let type = fn; type?.prototype instanceof NativeError && callers[count]?.name === ''; type = Object.getPrototypeOf(type)) count++;
  return count;
}

/**
 * @param {object} target
 * @param {Function} [hidden] The frames from the top down to this function's are left out.
 */
function captureStackTrace(target, hidden) {
  const callers = [...frames()];
  const first = typeof hidden === 'function' ? framesThrough(hidden, callers) : 0;
  const shown = callers.slice(first, first + NativeError.stackTraceLimit);
  const value =
    typeof NativeError.prepareStackTrace === 'function'
      ? NativeError.prepareStackTrace(target, shown.map(callSite))
      : [NativeError.prototype.toString.call(target), ...shown.map((frame) => frame.string())].join('\n    at ');
  Object.defineProperty(target, 'stack', { value, writable: true, configurable: true });
}

NativeError.stackTraceLimit = 10;
Object.defineProperty(NativeError, 'captureStackTrace', { value: captureStackTrace, writable: true, configurable: true });

module.exports = { polish, captureStackTrace };
