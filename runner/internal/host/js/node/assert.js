const { isDeepEqual, isDeepStrictEqual, isPartOf, looselyEqual } = require('../internal/assert/equality');
const { AssertionError, fail } = require('../internal/assert/failure');

const errors = () => require('../internal/errors');

/** @type {(value: unknown) => string} */
const inspect = (value) => require('../internal/inspect/inspect').inspect(value);

/** @type {(value?: unknown, message?: unknown) => void} */
function ok(value, message) {
  if (value) return;
  const fallback =
    arguments.length === 0
      ? 'No value argument passed to `assert.ok()`'
      : `The expression evaluated to a falsy value:\n\n  ${require('../internal/assert/call-text')()}\n`;
  fail({ actual: value, expected: true, operator: '==', message, fallback });
}

/** @type {(operator: string, test: (actual: unknown, expected: unknown) => boolean, wanted: boolean) => Function} */
const comparing = (operator, test, wanted) =>
  /** @type {(actual: unknown, expected: unknown, message?: unknown) => void} */
  function (actual, expected, message) {
    if (arguments.length < 2) throw errors().missingArgs('actual', 'expected');
    if (test(actual, expected) !== wanted) fail({ actual, expected, operator, message });
  };

/** @type {(operator: string, complaint: string, wanted: boolean) => (text: unknown, pattern: unknown, message?: unknown) => void} */
const matching = (operator, complaint, wanted) => (text, pattern, message) => {
  if (!(pattern instanceof RegExp)) throw errors().invalidArgType('regexp', 'RegExp', pattern);
  if (typeof text === 'string' && pattern.test(text) === wanted) return;
  const fallback =
    typeof text === 'string'
      ? `The input ${complaint} the regular expression ${pattern}. Input:\n\n${inspect(text)}\n`
      : `The "string" argument must be of type string. Received type ${typeof text} (${inspect(text)})`;
  fail({ actual: text, expected: pattern, operator, message, fallback });
};

/** @param {any} error */
function ifError(error) {
  if (error === null || error === undefined) return;
  const text = typeof error.message === 'string' ? error.message || (error.constructor?.name ?? '') : inspect(error);
  fail({ actual: error, expected: null, operator: 'ifError', message: `ifError got unwanted exception: ${text}` });
}

const assert = Object.assign(
  ok,
  {
    AssertionError,
    ok,
    fail: (/** @type {unknown} */ message) => fail({ operator: 'fail', message, fallback: 'Failed' }),
    equal: comparing('==', looselyEqual, true),
    notEqual: comparing('!=', looselyEqual, false),
    deepEqual: comparing('deepEqual', isDeepEqual, true),
    notDeepEqual: comparing('notDeepEqual', isDeepEqual, false),
    deepStrictEqual: comparing('deepStrictEqual', isDeepStrictEqual, true),
    notDeepStrictEqual: comparing('notDeepStrictEqual', isDeepStrictEqual, false),
    strictEqual: comparing('strictEqual', Object.is, true),
    notStrictEqual: comparing('notStrictEqual', Object.is, false),
    partialDeepStrictEqual: comparing('partialDeepStrictEqual', isPartOf, true),
    match: matching('match', 'did not match', true),
    doesNotMatch: matching('doesNotMatch', 'was expected to not match', false),
    ifError,
  },
  require('../internal/assert/throwing'),
);

require('../internal/unmodelled')(assert, 'assert', ['Assert', 'CallTracker']);

const strict = Object.assign((/** @type {unknown[]} */ ...args) => ok(...args), assert, {
  equal: assert.strictEqual,
  notEqual: assert.notStrictEqual,
  deepEqual: assert.deepStrictEqual,
  notDeepEqual: assert.notDeepStrictEqual,
});

module.exports = Object.assign(assert, { strict: Object.assign(strict, { strict }) });
