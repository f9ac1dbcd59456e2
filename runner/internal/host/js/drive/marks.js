// What marked source calls: reach and leave around an expression, lap in a loop's body, enter in a function's.

const loop = require('../internal/loop');
const { describe } = require('./describe');
const { failure } = require('./failures');
const { markFileStream, logUnflushed } = require('./file-streams');
const { run, VIA, FLOW, inherited, bequeath, activeHit, activate, log, assume, idOf } = require('./log');
const plan = require('./plan');
const { pass } = require('./stretches');

/** @typedef {import('./log').Hit} Hit */
/** @typedef {(() => unknown) | null} Peek Evaluates the shared state in the mark's scope. */

/**
 * @typedef {object} Ticket What `leave` needs to know.
 * @property {Hit} [hit] Unset once the mark has been logged often enough.
 * @property {{ Open: number }} [stretch]
 * @property {Peek} [peek]
 * @property {Hit} [outer]
 * @property {number} [via]
 */

/** @type {{ isHandled(value: unknown): boolean }} */
const { isHandled } = native('values');

const MOST_HITS = 200; // logged for each mark
const MOST_LIVE_READS = 32;

let hits = 0;
let progress = 0;
/** @type {number[]} */
const hitsOfMark = [];
/** @type {{ hit: Hit, peek: Peek, key: string, lately?: string }[]} Reads whose value still holds. */
let liveReads = [];
/** @type {Map<number, { hit: Hit, peek: Peek }>} The last evaluation of each Write mark. */
const lastWrites = new Map();
/** @type {WeakMap<object, Hit>} */
const results = new WeakMap();

/** @param {Peek | undefined} peek */
function evaluate(peek) {
  try {
    return peek?.();
  } catch {
    return undefined; // not declared yet, or a property of nothing
  }
}

/** @param {Peek | undefined} peek */
const stateOf = (peek) => describe(evaluate(peek));

/** @type {(mark: number) => Hit | undefined} */
function newHit(mark) {
  hitsOfMark[mark] = (hitsOfMark[mark] ?? 0) + 1;
  if (hitsOfMark[mark] <= MOST_HITS) return { mark, id: ++hits, step: loop.step() };
  run.Truncated = true;
  return undefined;
}

let bystanderTask = -1;

/** Sets a timer that falls due while the marked code runs. */
function addBystander() {
  const { task } = loop.current();
  if (bystanderTask === task) return;
  bystanderTask = task;
  assume('bystander');
  require('../node/timers').setTimeout(() => {}, 1);
}

/** @param {number} mark */
function lap(mark) {
  progress++;
  if (plan.Bystander && bystanderTask < 0) addBystander();
  pass(mark);
}

/** @type {(mark: number, peek: Peek) => Ticket} */
function reach(mark, peek) {
  const role = plan.Roles[mark];
  if (role === 'site' || role === 'write') progress++;
  if (role === 'site' && plan.Bystander) addBystander();
  const stretch = role === 'site' ? pass(mark) : undefined;
  if (stretch) stretch.Open++;
  const hit = newHit(mark);
  if (!hit) return { stretch };
  const Value = peek ? stateOf(peek) : undefined;
  log('reached', { Value }, hit);
  if (role === 'site') logUnflushed(hit);
  if (role === 'read' && Value) liveReads = [...liveReads.slice(-MOST_LIVE_READS), { hit, peek, key: Value.Key }];
  if (role === 'write') for (const read of liveReads) read.lately = stateOf(read.peek).Key;
  if (role === 'read' || role === 'write') return { hit, peek };
  const ticket = { hit, stretch, outer: activeHit(), via: inherited(VIA) };
  activate(hit);
  bequeath(VIA, hit.id);
  return ticket;
}

/** @type {(ticket: Ticket, result: any) => unknown} */
function leave({ hit, stretch, peek, outer, via }, result) {
  if (stretch) stretch.Open--;
  if (!hit) return result;
  if (via !== undefined) {
    activate(outer);
    bequeath(VIA, via);
  }
  const role = plan.Roles[hit.mark];
  if (role === 'site' && plan.Reject) result = rejectInstead(result);
  if (role === 'site') logPromisesIn(result, hit);
  if (role === 'site' && Object(result) === result) results.set(result, hit);
  if (role === 'other') markFileStream(result);
  log('left', { Subject: idOf(result), Value: peek ? stateOf(peek) : undefined }, hit);
  if (role === 'write') wrote(hit, peek ?? null);
  return result;
}

/** @type {(write: Hit, peek: Peek) => void} What other code had changed before a write began is not put down to it. */
function wrote(write, peek) {
  lastWrites.set(write.mark, { hit: write, peek });
  liveReads = liveReads.filter((read) => {
    const Value = stateOf(read.peek);
    const isOutdated = Value.Key !== read.key && Value.Key !== read.lately;
    if (isOutdated) log('outdated', { Subject: write.id, Value }, read.hit);
    return !isOutdated;
  });
}

/** @type {(holder: any, hit: Hit) => void} A site that gives a list or a plain object gives each promise in it. */
function logPromisesIn(holder, hit) {
  const isPlain = Object(holder) === holder && Object.getPrototypeOf(holder) === Object.prototype;
  if (!isPlain && !Array.isArray(holder)) return;
  const items = isPlain ? Object.values(Object.getOwnPropertyDescriptors(holder)).map(({ value }) => value) : holder;
  for (const item of items.slice(0, MOST_LIVE_READS))
    if (item instanceof Promise) log('left', { Subject: idOf(item) }, hit);
}

/** @type {(promise: any) => unknown} Of a list of promises, the last. */
function rejectInstead(promise) {
  if (Array.isArray(promise) && promise.length > 0) return promise.with(-1, rejectInstead(promise.at(-1)));
  // A stand-in would lack the handlers that the promise came with.
  if (typeof promise?.then !== 'function' || isHandled(promise)) return promise;
  assume('reject');
  promise.then(undefined, () => {});
  return new Promise((_, reject) => loop.io({ api: 'stub' }, () => reject(failure())));
}

/** @type {(mark: number, call: Peek) => void} `call` yields the function, its receiver and its arguments. */
function enter(mark, call) {
  const hit = newHit(mark);
  if (!hit) return;
  bequeath(FLOW, hit.id);
  log('reached', {}, hit);
  if (plan.Again && hitsOfMark[mark] === 1) require('./calls').callAgain(evaluate(call));
}

function logFinalStates() {
  for (const [, { hit, peek }] of [...lastWrites].sort(([a], [b]) => a - b)) {
    if (peek) log('final', { Value: stateOf(peek) }, hit);
  }
}

module.exports = {
  calls: { reach, leave, lap, enter },
  logFinalStates,
  /** Grows whenever the code that a finding is about runs. */
  progress: () => progress,
  /** @type {(result: object) => Hit | undefined} The evaluation of a site that gave this object. */
  hitThatGave: (result) => results.get(result),
};
