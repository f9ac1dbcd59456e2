// Delivers inputs to the program, a few at once, through every channel that it has opened.

const loop = require('../internal/loop');
const { describe } = require('./describe');
const { assume, log } = require('./log');
const { progress } = require('./marks');
const plan = require('./plan');

/**
 * @typedef {object} Channel A way into the program.
 * @property {string} name What one input is, in the driver's own words.
 * @property {(word: string, answered: (answer: unknown) => void) => (() => void) | void} send
 *   Sends one, using `word` for any text in it. Returns how to hang up.
 * @property {number} [words] How many words are worth trying, if not all.
 * @property {boolean} [isReal] It leads to a server, not to a stub's handler.
 * @property {boolean} [isLikely] Marked code is in the handler itself.
 */

const MOST_BURSTS = 120;
const PATIENCE_MS = 3000;
const IMPATIENCE_MS = 3;

/** @type {Channel[]} */
const untried = [];
let inputs = 0;
let bursts = 0;
let fruitful = 0;
let isSending = false;
let isWaiting = false;
/** @type {Iterator<void> | undefined} */
let rounds;
/** @type {(() => void)[]} */
const afterwards = [];

/** @type {(channel: Channel, size: number, word: string) => void} */
function burst(channel, size, word) {
  const timers = require('../node/timers');
  if (channel.isReal) keepAlive();
  /** @type {Map<number, (() => void) | void>} */
  const open = new Map();
  const patience = timers.setTimeout(() => {
    for (const [Subject, hangUp] of open) {
      log('closed', { Subject });
      hangUp?.();
    }
    open.clear();
    finishBurst();
  }, plan.Impatient ? IMPATIENCE_MS : PATIENCE_MS);
  bursts++;
  isSending = true;
  const numbers = Array.from({ length: size }, () => ++inputs);
  for (const Subject of numbers) {
    open.set(Subject, undefined);
    log('sent', { Subject, Name: channel.name });
  }
  for (const Subject of numbers) {
    const hangUp = channel.send(word, (answer) => {
      if (!open.delete(Subject)) return;
      // A TypeError most likely says that the input was made up badly, and is no result of the program's.
      log(answer instanceof TypeError ? 'closed' : 'answered', {
        Subject,
        Name: `input ${Subject}`,
        Value: describe(answer),
      });
      if (open.size > 0) return;
      timers.clearTimeout(patience);
      finishBurst();
    });
    if (open.has(Subject)) open.set(Subject, hangUp);
  }
}

/**
 * Tries each word until one leads to the marked code. It pauses after every burst.
 * @param {Channel} channel
 */
function* tryChannel(channel) {
  for (const word of require('./samples').words().slice(0, channel.words)) {
    const before = progress();
    yield burst(channel, 2, word);
    if (progress() === before) continue;
    fruitful++;
    // A group gets a word of its own, to get past a cache. A single input repeats the first, to hit one.
    for (const size of plan.Bursts ?? [])
      yield burst(channel, size, word === 'sample' && size > 1 ? word + bursts : word);
    return;
  }
}

function finishBurst() {
  isSending = false;
  sendWhenIdle();
}

/** Inputs wait until the program has nothing else to do, so that its start-up is over. */
function sendWhenIdle() {
  if (!isWaiting) loop.onIdle(sendNext);
  isWaiting = true;
}

/** How many channels that reach the marked code are tried. With one, a witness is short and easy to follow. */
const mostFruitful = () => (plan.Again ? Infinity : plan.Bursts ? 2 : 1);

function sendNext() {
  isWaiting = false;
  if (isSending) return;
  while (bursts < MOST_BURSTS) {
    if (rounds && !rounds.next().done) return;
    const channel = fruitful < mostFruitful() ? untried.shift() : undefined;
    rounds = channel && tryChannel(channel);
    if (!rounds) break;
  }
  const step = afterwards.shift();
  if (!step) return;
  step();
  sendNext();
}

/** @param {Channel} channel */
function addChannel(channel) {
  if (channel.isLikely) untried.unshift(channel);
  else untried.push(channel);
  sendWhenIdle();
}

/** @param {() => void} step Taken once the channels have been tried. */
function addLastStep(step) {
  afterwards.push(step);
  sendWhenIdle();
}

/** An unref'd server or a signal handler does not keep a process running until its input comes. */
function keepAlive() {
  if (loop.waiting().some(({ ref }) => ref)) return;
  assume('alive');
  require('../node/timers').setTimeout(() => {}, IMPATIENCE_MS);
}

module.exports = { addChannel, addLastStep, keepAlive, isBusy: () => isSending };
