// Sums up the passes through a mark within one macrotask, as evidence.Stretch.

const loop = require('../internal/loop');
const { waiters } = require('./log');

/**
 * @typedef {object} Stretch
 * @property {number} Mark
 * @property {number} Task
 * @property {number} Count
 * @property {number} Open
 * @property {number} Steps
 * @property {number} LastStep
 * @property {number} FromMs
 * @property {number} ToMs
 * @property {object[]} Waiting
 * @property {number} stepBeganMs
 */

const MOST_STRETCHES = 500;

// Asking the loop where we are costs more than a lap of an empty loop, so a long spin is sampled.
const EXACT_PASSES = 1024;
const SAMPLE_EVERY = 64;

/** @type {Stretch[]} */
const stretches = [];
/** @type {(Stretch | undefined)[]} The latest of each mark. */
const latest = [];

/** @type {(mark: number) => Stretch} */
function pass(mark) {
  let stretch = latest[mark];
  if (stretch && stretch.Count - stretch.Steps > EXACT_PASSES && stretch.Count % SAMPLE_EVERY !== 0) {
    stretch.Count++;
    return stretch;
  }
  const { step, task } = loop.current();
  const now = loop.peek();
  if (stretch?.Task !== task) {
    stretch = latest[mark] = {
      Mark: mark,
      Task: task,
      Count: 0,
      Open: 0,
      Steps: 0,
      LastStep: -1,
      FromMs: now,
      ToMs: now,
      Waiting: waiters(),
      stepBeganMs: now,
    };
    if (stretches.length < MOST_STRETCHES) stretches.push(stretch);
  }
  return extend(/** @type {Stretch} */ (stretch), step, now);
}

/** @type {(stretch: Stretch, step: number, now: number) => Stretch} */
function extend(stretch, step, now) {
  stretch.Count++;
  if (stretch.LastStep !== step) {
    stretch.Steps++;
    stretch.LastStep = step;
    stretch.stepBeganMs = now;
  }
  if (now - stretch.stepBeganMs > stretch.ToMs - stretch.FromMs) {
    stretch.FromMs = stretch.stepBeganMs;
    stretch.ToMs = now;
  }
  return stretch;
}

module.exports = { stretches, pass };
