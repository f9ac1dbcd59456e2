// Assertions about what a function throws or a promise rejects with.

const { codedError, describeType, invalidArgType } = require('../errors');
const { validateFunction } = require('../validate');
const { isDeepStrictEqual } = require('./equality');
const { fail } = require('./failure');

/** @typedef {{ error: any } | undefined} Outcome Undefined if nothing was thrown. */

/** @type {(value: unknown) => string} */
const inspect = (value) => require('../inspect/inspect').inspect(value);

/** @type {(fn: Function) => Outcome} */
function outcomeOfCall(fn) {
  validateFunction(fn, 'fn');
  try {
    fn();
  } catch (error) {
    return { error };
  }
}

/** @type {(subject: any) => Promise<Outcome>} */
async function outcomeOfPromise(subject) {
  const promise = typeof subject === 'function' ? subject() : subject;
  if (typeof promise?.then !== 'function') {
    if (promise === subject) throw invalidArgType('promiseFn', ['Function', 'Promise'], subject);
    const message = `Expected instance of Promise to be returned from the "promiseFn" function but got ${describeType(promise)}.`;
    throw codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
  }
  try {
    await promise;
  } catch (error) {
    return { error };
  }
}

/** @type {(error: any, expected: any) => string | undefined} */
function propertyMismatch(error, expected) {
  const { describeFailure } = require('./messages');
  if (Object(error) !== error) return describeFailure('deepStrictEqual', error, expected);
  const keys = [...Object.keys(expected), ...(expected instanceof Error ? ['name', 'message'] : [])];
  const matchesPattern = (/** @type {string} */ key) =>
    typeof error[key] === 'string' && expected[key] instanceof RegExp && error[key].search(expected[key]) >= 0;
  if (keys.every((key) => matchesPattern(key) || (key in error && isDeepStrictEqual(error[key], expected[key])))) {
    return undefined;
  }
  class Comparison {}
  const [actual, wanted] = [error, expected].map((source) => {
    const fields = keys
      .filter((key) => key in source)
      .map((key) => [key, matchesPattern(key) ? error[key] : source[key]]);
    return Object.assign(new Comparison(), Object.fromEntries(fields));
  });
  return describeFailure('deepStrictEqual', actual, wanted);
}

/**
 * Why an error is not the expected one, if it is not.
 * @type {(error: any, expected: any) => string | undefined}
 */
function mismatch(error, expected) {
  if (expected instanceof RegExp) {
    return String(error).search(expected) >= 0
      ? undefined
      : `The input did not match the regular expression ${expected}. Input:\n\n${inspect(String(error))}\n`;
  }
  if (typeof expected !== 'function') return propertyMismatch(error, expected);
  if (expected.prototype !== undefined && error instanceof expected) return undefined;
  if (expected === Error || Object.prototype.isPrototypeOf.call(Error, expected)) {
    const received =
      error instanceof Error
        ? `"${error.constructor.name}"\n\nError message:\n\n${error.message}`
        : `"${inspect(error)}"`;
    return `The error is expected to be an instance of "${expected.name}". Received ${received}`;
  }
  const verdict = expected.call({}, error);
  if (verdict === true) return undefined;
  const caught = error instanceof Error ? `\n\nCaught error:\n\n${error}` : '';
  return `The ${expected.name && `"${expected.name}" `}validation function is expected to return "true". Received ${inspect(verdict)}${caught}`;
}

/** @param {string} operator */
const noun = (operator) => (/reject/i.test(operator) ? 'rejection' : 'exception');

/** @type {(operator: string, outcome: Outcome, expected?: any, message?: unknown) => void} */
function expectFailure(operator, outcome, expected, message) {
  if (typeof expected === 'string') return expectFailure(operator, outcome, undefined, expected);
  if (expected && Object(expected) !== expected) {
    throw invalidArgType('error', ['Object', 'Error', 'Function', 'RegExp'], expected);
  }
  if (!outcome) {
    fail({
      operator,
      expected,
      message: `Missing expected ${noun(operator)}${expected?.name ? ` (${expected.name})` : ''}${message ? `: ${message}` : '.'}`,
    });
  } else if (expected) {
    const fallback = mismatch(outcome.error, expected);
    if (fallback) fail({ operator, actual: outcome.error, expected, message, fallback });
  }
}

/** @type {(operator: string, outcome: Outcome, expected?: any, message?: unknown) => void} */
function expectSuccess(operator, outcome, expected, message) {
  if (typeof expected === 'string') return expectSuccess(operator, outcome, undefined, expected);
  if (!outcome) return;
  if (expected && mismatch(outcome.error, expected)) throw outcome.error;
  const text = `Got unwanted ${noun(operator)}${message ? `: ${message}` : '.'}\nActual message: "${outcome.error?.message}"`;
  fail({ operator, actual: outcome.error, expected, message: text });
}

/** @type {Record<string, (subject: any, expected?: unknown, message?: unknown) => unknown>} */
module.exports = {
  throws: (fn, expected, message) => expectFailure('throws', outcomeOfCall(fn), expected, message),
  doesNotThrow: (fn, expected, message) => expectSuccess('doesNotThrow', outcomeOfCall(fn), expected, message),
  rejects: async (subject, expected, message) =>
    expectFailure('rejects', await outcomeOfPromise(subject), expected, message),
  doesNotReject: async (subject, expected, message) =>
    expectSuccess('doesNotReject', await outcomeOfPromise(subject), expected, message),
};
