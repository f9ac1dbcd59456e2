// Loaded into real Node with --require, to steer a program towards one order of callbacks.
//
// It only ever adds delay that a busy machine could add by itself: it spins so that a timer or a file
// operation is ready in time, and it holds one back that is ready too soon. Immediates, ticks and
// promises are never moved, so an order that Node cannot produce is not forced on it.
'use strict';

const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const path = require('node:path');
const timers = require('node:timers');
const timersPromises = require('node:timers/promises');
const { promisify } = require('node:util');
const { isMainThread, MessageChannel } = require('node:worker_threads');

/**
 * @typedef {object} Turn One callback of the order, as replay.turn describes it.
 * @property {'timer' | 'immediate' | 'io'} queue
 * @property {string} api
 * @property {number} line
 * @property {number} id The order in which the model saw it scheduled.
 * @property {boolean} [isClaimed]
 * @property {() => void} [start] Starts the operation, if that has been put off.
 * @property {() => void} [finish] Calls back, once the operation has completed.
 */

const DISK_MS = 5; // enough for a small file operation
const PATIENCE_MS = 2000;
const CHANGES_FILES = /write|append|rename|unlink|rm|mkdir|mkdtemp|copy|cp$|truncate|link$|open/i;

const real = { ...timers };
const { writeFileSync } = fs;
/** @type {Turn[]} */
const turns = JSON.parse(fs.readFileSync(path.join(__dirname, 'order.json'), 'utf8'));
let taken = 0;
/** What ran in place of the next turn. From then on nothing is steered. */
let instead = '';
let lastTurnAt = performance.now();
/** @type {Map<NodeJS.Timeout, { line: number, dueAt: number }>} */
const liveTimers = new Map();

const isSteering = () => instead === '' && taken < turns.length;

/** The line of the program that is calling, 0 for a file stream, or -1 for Node's other inner workings. */
function callingLine() {
  const { prepareStackTrace } = Error;
  Error.prepareStackTrace = (_, frames) => frames;
  const frames = /** @type {NodeJS.CallSite[]} */ (/** @type {unknown} */ (new Error().stack));
  Error.prepareStackTrace = prepareStackTrace;
  const isInBetween = (/** @type {string} */ name) => [__filename, 'node:internal/util', ''].includes(name);
  const caller = frames.find((frame) => !isInBetween(frame.getFileName() ?? ''));
  const file = caller?.getFileName() ?? '';
  if (file.startsWith('node:')) return file === 'node:internal/fs/streams' ? 0 : -1;
  return caller?.getLineNumber() ?? -1;
}

/** @type {(queue: string, line: number) => boolean} */
const isNext = (queue, line) => turns[taken].queue === queue && turns[taken].line === line;

/** @param {string} what */
function giveUp(what) {
  instead = what;
  for (const turn of turns) release(turn);
}

/** @param {Turn} turn */
function release(turn) {
  const { start, finish } = turn;
  turn.start = turn.finish = undefined;
  start?.();
  if (finish) deliver(finish);
}

// A message arrives in the poll phase, as a completion does, and ticks are drained after each.
const { port1: inbox, port2: outbox } = new MessageChannel();
/** @type {(() => void)[]} */
const deliveries = [];
inbox.on('message', () => {
  if (deliveries.length === 1) inbox.unref();
  deliveries.shift()?.();
});
inbox.unref();

/** @param {() => void} callback */
function deliver(callback) {
  deliveries.push(callback);
  inbox.ref();
  outbox.postMessage(null);
}

/** @param {number} time */
function spinUntil(time) {
  while (performance.now() < time);
}

/** Makes the next turn ready, so that it is not overtaken by an immediate. */
function prepare() {
  if (!isSteering()) return;
  const next = turns[taken];
  if (next.queue === 'io' && next.isClaimed) {
    const isUnderWay = !next.finish;
    release(next);
    if (isUnderWay) spinUntil(performance.now() + DISK_MS);
  }
  const timer = [...liveTimers.values()].findLast(({ line }) => isNext('timer', line));
  if (timer && turns[taken + 1]?.queue === 'immediate') spinUntil(timer.dueAt + 1);
}

function advance() {
  taken++;
  lastTurnAt = performance.now();
  process.nextTick(prepare);
}

/** @type {(set: Function) => (callback: Function, delay?: number, ...args: unknown[]) => NodeJS.Timeout} */
const steerTimers =
  (set) =>
  (callback, delay, ...args) => {
    const line = callingLine();
    if (line <= 0 || typeof callback !== 'function') return set(callback, delay, ...args);
    const arm = () =>
      liveTimers.set(timer, { line, dueAt: performance.now() + (Math.max(Number(delay) || 1, 1) % 2 ** 31) });
    const timer = set(() => {
      if (isSteering() && !isNext('timer', line) && performance.now() - lastTurnAt > PATIENCE_MS + Number(delay ?? 0))
        giveUp(`the timer from line ${line}`);
      if (isSteering() && !isNext('timer', line)) {
        timer.refresh();
        arm();
        return;
      }
      if (set === real.setInterval) arm();
      else liveTimers.delete(timer);
      if (isSteering()) advance();
      callback.apply(timer, args);
    }, delay);
    arm();
    process.nextTick(prepare);
    return timer;
  };

/** @type {(callback: Function, ...args: unknown[]) => NodeJS.Immediate} */
function setImmediate(callback, ...args) {
  const line = callingLine();
  if (line <= 0 || typeof callback !== 'function') return real.setImmediate(/** @type {any} */ (callback), ...args);
  const immediate = real.setImmediate(() => {
    if (isSteering() && !isNext('immediate', line)) giveUp(`the immediate from line ${line}`);
    if (isSteering()) advance();
    callback.apply(immediate, args);
  });
  return immediate;
}

/**
 * Runs a file operation so that it completes in its turn.
 * @type {(api: string, start: (completed: (callBack: () => void) => void) => void) => boolean} False if it has no turn.
 */
function steerOperation(api, start) {
  const line = callingLine();
  const [turn] = turns
    .filter((t) => t.api === api && !t.isClaimed && (line === 0 || t.line === line))
    .sort((a, b) => a.id - b.id);
  if (!turn || !isSteering()) return false;
  turn.isClaimed = true;
  const begin = () =>
    start((callBack) => {
      const finish = () => {
        if (isSteering()) advance();
        callBack();
      };
      if (isSteering() && turns[taken] !== turn) turn.finish = finish;
      else finish();
    });
  // Holding back the callback is not enough where the order decides what is in a file.
  const ahead = turns.slice(taken, turns.indexOf(turn));
  if (ahead.length > 0 && [...ahead, turn].some((t) => t.queue === 'io' && CHANGES_FILES.test(t.api)))
    turn.start = begin;
  else begin();
  process.nextTick(prepare);
  return true;
}

/** @param {string} api Such as fs.stat or fs.promises.stat. */
function steerFunction(api) {
  const isPromised = api.startsWith('fs.promises.');
  const owner = /** @type {Record<string, Function>} */ (/** @type {unknown} */ (isPromised ? fs.promises : fs));
  const name = api.slice(api.lastIndexOf('.') + 1);
  owner[name] = new Proxy(owner[name], {
    apply(original, receiver, args) {
      if (!isPromised) {
        const callback = args.at(-1);
        /** @type {Parameters<typeof steerOperation>[1]} */
        const start = (completed) =>
          original(...args.slice(0, -1), (/** @type {unknown[]} */ ...results) =>
            completed(() => callback(...results)),
          );
        return typeof callback === 'function' && steerOperation(api, start)
          ? undefined
          : Reflect.apply(original, receiver, args);
      }
      return new Promise((resolve, reject) => {
        /** @type {Parameters<typeof steerOperation>[1]} */
        const start = (completed) =>
          original(...args).then(
            (/** @type {unknown} */ value) => completed(() => resolve(value)),
            (/** @type {unknown} */ error) => completed(() => reject(error)),
          );
        if (!steerOperation(api, start)) original(...args).then(resolve, reject);
      });
    },
  });
}

function install() {
  const steered = {
    setTimeout: steerTimers(real.setTimeout),
    setInterval: steerTimers(real.setInterval),
    setImmediate,
  };
  const promised = {
    setTimeout: (/** @type {number} */ delay, /** @type {unknown} */ value) =>
      new Promise((resolve) => steered.setTimeout(resolve, delay, value)),
    setImmediate: (/** @type {unknown} */ value) => new Promise((resolve) => setImmediate(resolve, value)),
  };
  for (const name of /** @type {const} */ (['setTimeout', 'setImmediate'])) {
    // A call with options (a signal, say) is left to Node.
    const optionsAt = promised[name].length;
    const either = new Proxy(timersPromises[name], {
      apply: (original, _, args) => Reflect.apply(args[optionsAt] ? original : promised[name], undefined, args),
    });
    Object.assign(timersPromises, { [name]: either });
    Object.assign(steered[name], { [promisify.custom]: either });
  }
  Object.assign(globalThis, steered);
  Object.assign(timers, steered);
  new Set(turns.filter((turn) => turn.queue === 'io').map((turn) => turn.api)).forEach(steerFunction);
  syncBuiltinESMExports();
  process.on('beforeExit', () => turns.some((turn) => turn.start ?? turn.finish) && giveUp('the end of the loop'));
  process.on('exit', () => writeFileSync(path.join(__dirname, 'result.json'), JSON.stringify({ taken, instead })));
}

// Children and workers inherit --require, and are not part of the order.
process.execArgv = [];
if (isMainThread) install();
