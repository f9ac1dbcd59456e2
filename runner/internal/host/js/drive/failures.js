// Makes something go wrong, for code that runs only then.

const loop = require('../internal/loop');
const { assume } = require('./log');
const plan = require('./plan');

let hasFailed = false;

/**
 * Reports whether this is the run's one failure. A second would break the code that handles the first.
 * @param {string} what
 */
function fails(what) {
  if (!plan.Failure || hasFailed) return false;
  hasFailed = true;
  assume('failure', what);
  return true;
}

const failure = () => new Error('stub failure');

/** @type {Record<string, () => unknown>} What brings about each of these events of the process. */
const FATAL = {
  uncaughtException() {
    assume('thrown');
    throw failure();
  },
  unhandledRejection() {
    assume('abandoned');
    Promise.reject(failure());
  },
};

/** @param {string} event Reports whether it is that of a fatal error, which then follows. */
function causeFatal(event) {
  if (event in FATAL) loop.io({ api: 'input', lane: causeFatal }, FATAL[event]);
  return event in FATAL;
}

module.exports = { fails, failure, causeFatal };
