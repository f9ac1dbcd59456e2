// When a stub answers. Always in a later macrotask: one that called back at once would make safe
// code look as if it starved the loop or called back too early.

const loop = require('../internal/loop');
const { VIA, inherited, assume } = require('./log');
const plan = require('./plan');

const USUAL_MS = 5;
const INTERVALS_OUTLASTED = 4; // two runs begin, and a slow one ends

let longestIntervalMs = 0;
let hasBeenSlow = false;

/** @param {number} [ms] */
function noteInterval(ms = 0) {
  longestIntervalMs = Math.max(longestIntervalMs, ms);
}

/** A library may leave it to its host to keep the process running for its intervals. */
function outlastIntervals() {
  const isLeftToHost = loop.waiting().some(({ api, ref }) => api.endsWith('setInterval') && !ref);
  if (!isLeftToHost) return;
  assume('alive');
  require('../node/timers').setTimeout(() => {}, Math.min(INTERVALS_OUTLASTED * longestIntervalMs, 2 ** 31 - 1));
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

module.exports = { noteInterval, outlastIntervals, delayMs, answerLater };
