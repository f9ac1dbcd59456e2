// A stub could be any value, so a test of one could go either way. Marked source asks here about those on the way to the finding.

const { furnishes } = require('./lacks');
const plan = require('./plan');
const { isStub } = require('./stub');

/** @type {unknown} The value on which the test that is under way rests. */
let subject;

/** @param {unknown} value */
const weigh = (value) => (subject = value);

/** @type {(test: number, result: unknown) => unknown} `result` is the test's, or the value of a `case`. */
function decide(test, result) {
  const { Holds, IsCase } = plan.Tests[test];
  const value = subject;
  subject = undefined;
  if (!isStub(value) || (!IsCase && Boolean(result) === Holds) || !furnishes('test', String(test))) return result;
  return IsCase ? value : Holds || undefined;
}

module.exports = { weigh, decide };
