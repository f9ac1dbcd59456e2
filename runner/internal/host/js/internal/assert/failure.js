/**
 * @typedef {object} Failure
 * @property {unknown} [message] The program's own.
 * @property {string} [fallback] What to say without one, if not the usual for the operator.
 * @property {unknown} [actual]
 * @property {unknown} [expected]
 * @property {string} operator
 */

const messages = () => require('./messages');

/** @param {Failure} failure */
function messageOf({ message, fallback, actual, expected, operator }) {
  if (message === undefined || message === null) {
    return fallback ?? messages().describeFailure(operator, actual, expected);
  }
  const showsDifference = /^(deepS|s|partialDeepS)trictEqual$/.test(operator) && require('../loop').version >= 22;
  return `${message}${showsDifference ? messages().difference(actual, expected) : ''}`;
}

class AssertionError extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    require('../validate').validateObject(failure, 'options');
    super(messageOf(failure));
    this.stack = `AssertionError [ERR_ASSERTION]${String(this.stack).replace(/^\w+/, '')}`;
    Object.defineProperty(this, 'name', { value: 'AssertionError', writable: true, configurable: true });
    this.generatedMessage = !failure.message;
    this.code = 'ERR_ASSERTION';
    this.actual = failure.actual;
    this.expected = failure.expected;
    this.operator = failure.operator;
    if (require('../loop').version >= 24) this.diff = 'simple';
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }
}

/** @type {(failure: Failure) => never} */
function fail(failure) {
  throw failure.message instanceof Error ? failure.message : new AssertionError(failure);
}

module.exports = { AssertionError, fail };
