// When a stub answers. Always in a later macrotask: one that called back at once would make safe
// code look as if it starved the loop or called back too early.

const loop = require('../internal/loop');
const { VIA, inherited, assume } = require('./log');
const plan = require('./plan');

const USUAL_MS = 5;

let longestIntervalMs = 0;
let hasBeenSlow = false;

/** @param {number} [ms] */
function noteInterval(ms = 0) {
  longestIntervalMs = Math.max(longestIntervalMs, ms);
}

/** @param {boolean} mayBeSlow */
function delayMs(mayBeSlow) {
  if (!plan.Slow || !mayBeSlow || hasBeenSlow || longestIntervalMs === 0) return USUAL_MS;
  hasBeenSlow = true;
  assume('slow');
  return 1.5 * longestIntervalMs + USUAL_MS;
}

/**
 * @param {() => void} answer
 * @param {boolean} [mayBeSlow] By default, whether it was marked code that asked.
 */
function answerLater(answer, mayBeSlow = inherited(VIA) > 0) {
  loop.io({ api: 'stub', after: delayMs(mayBeSlow), pool: true }, answer);
}

module.exports = { noteInterval, delayMs, answerLater };
