// What a run has shown so far, in the shape of evidence.Run.

const loop = require('../internal/loop');
const { fromText } = require('./describe');

/** @typedef {import('./describe').Value} Value */
/** @typedef {{ mark: number, id: number, step: number }} Hit One evaluation of a mark. */

/**
 * @typedef {object} Details The fields of evidence.Event that depend on its kind.
 * @property {number} [Subject]
 * @property {string} [Name]
 * @property {Value} [Value]
 * @property {string} [Queue]
 * @property {number} [Count]
 * @property {number} [Ms]
 * @property {unknown} [Place]
 */

const MOST_EVENTS = 4000;

const run = {
  /** @type {object[]} */
  Events: [],
  Truncated: false,
  /** @type {{ Kind: string, Name: Value }[]} */
  Assumptions: [],
  Lacks: 0,
  Abridged: false,
  Outside: false,
};

// Keys in the context that callbacks inherit.
const VIA = Symbol('via');
const FLOW = Symbol('flow');

/** @type {(key: symbol) => number} */
const inherited = (key) => loop.context.get()?.get(key) ?? 0;

/** @type {(key: symbol, hit: number) => void} */
const bequeath = (key, hit) => loop.context.set(new Map(loop.context.get()).set(key, hit));

/** @type {Hit | undefined} */
let innermost;

/** The call mark that is being evaluated. One that threw, or awaited, ends with its callback. */
const activeHit = () => (innermost && innermost.step === loop.step() ? innermost : undefined);

/** @param {Hit | undefined} hit */
function activate(hit) {
  innermost = hit;
}

/**
 * A callback that prints line after line would fill the log, so past a point its output is one event.
 * @type {(step: number, bytes: number) => boolean}
 */
function extendsOutput(step, bytes) {
  const last = /** @type {any} */ (run.Events.at(-1));
  if (run.Events.length < MOST_EVENTS / 10 || last.Kind !== 'printed' || last.Step !== step) return false;
  last.Count += bytes;
  return true;
}

/** @type {(Kind: string, details?: Details, hit?: Hit) => void} */
function log(Kind, details = {}, hit = activeHit()) {
  if (run.Events.length >= MOST_EVENTS) {
    run.Truncated = true;
    return;
  }
  const { step, task, queue, phase } = loop.current();
  if (Kind === 'printed' && extendsOutput(step, details.Count ?? 0)) return;
  run.Events.push({
    Kind,
    Step: step,
    Task: task,
    Queue: queue,
    Phase: phase,
    TimeMs: loop.peek(),
    Mark: hit?.mark ?? -1,
    Hit: hit?.id,
    Via: inherited(VIA),
    Flow: inherited(FLOW),
    ...details,
  });
}

/** @type {Set<string>} */
const assumed = new Set();

/**
 * Admits that something was made up, which makes the run no proof by itself.
 * @type {(kind: string, name?: string) => void}
 */
function assume(kind, name = '') {
  if (assumed.has(kind + name)) return;
  assumed.add(kind + name);
  run.Assumptions.push({ Kind: kind, Name: fromText(name) });
}

/** @type {WeakMap<object, number>} */
const numbers = new WeakMap();
let numbered = 0;

/**
 * Numbers an object, so that events can name it. Other values are 0.
 * @type {(value: any) => number}
 */
function idOf(value) {
  if (Object(value) !== value) return 0;
  if (!numbers.has(value)) numbers.set(value, ++numbered);
  return numbers.get(value) ?? 0;
}

/** What is scheduled or holds the loop open, less the driver's own work. */
function waiters() {
  return loop
    .waiting()
    .filter(({ hold, site, ref }) => (hold ? ref : site.file))
    .map(({ api, hold, queue, dueMs, detail, site }) => ({
      API: api,
      Queue: hold ? '' : queue,
      DueMs: dueMs,
      Owner: idOf(detail),
      Place: site,
    }));
}

module.exports = { run, VIA, FLOW, inherited, bequeath, activeHit, activate, log, assume, idOf, waiters };
