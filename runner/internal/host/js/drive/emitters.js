// Watches every EventEmitter and EventTarget, and logs what marked code does with one.

const loop = require('../internal/loop');
const EventEmitter = require('../node/events');
const { describe } = require('./describe');
const { logUnflushed } = require('./file-streams');
const { activeHit, log, idOf } = require('./log');
const { hitThatGave } = require('./marks');
const { isProgramFunction } = require('./stub');

/** @typedef {import('./log').Hit} Hit */
/** @typedef {string | symbol} Name */
/** @typedef {{ emitter: any, name: Name, listener: Function, hit: Hit, isOwn: boolean }} Subscription One that a mark made. */

/**
 * @typedef {object} History
 * @property {Map<Name, number>} fired
 * @property {Subscription[]} marked
 * @property {boolean} followed Every subscription is logged, not only those in marks.
 * @property {(name: Name) => void} [onEmit]
 */

const NAMES_OF_THE_RUNTIME = ['error', 'exit', 'close'];

/** @type {WeakMap<object, History>} */
const histories = new WeakMap();
/** @type {Subscription[]} */
const subscriptions = [];
/** @type {Map<string, { target: object, name: string, hit: Hit, entries: { removed?: boolean }[] }>} By mark, target and event. */
const targetListeners = new Map();

/** @type {(emitter: object) => History} */
function historyOf(emitter) {
  const history = histories.get(emitter) ?? { fired: new Map(), marked: [], followed: false };
  histories.set(emitter, history);
  return history;
}

/** @type {(emitter: object, name: Name) => import('./log').Details} */
const about = (emitter, name) => ({
  Subject: idOf(emitter),
  Value: describe(name),
  Name: NAMES_OF_THE_RUNTIME.find((known) => known === name),
});

/** @param {Subscription} subscription */
const isLive = ({ emitter, name, listener }) => emitter.rawListeners(name).includes(listener);

/** @type {(emitter: any, name: Name) => void} */
function emitting(emitter, name) {
  const history = historyOf(emitter);
  history.fired.set(name, (history.fired.get(name) ?? 0) + 1);
  history.onEmit?.(name);
  if (activeHit()) {
    history.followed = true;
    log('emitted', { ...about(emitter, name), Count: emitter.listenerCount(name) });
  }
  for (const subscription of history.marked) {
    if (subscription.name !== name || !isLive(subscription)) continue;
    log('heard', about(emitter, name), subscription.hit);
    logUnflushed(subscription.hit);
  }
}

/** @type {(emitter: any, name: Name, listener: Function) => void} */
function subscribing(emitter, name, listener) {
  const history = historyOf(emitter);
  const hit = activeHit() ?? hitThatIterates(emitter, history);
  if (!hit && !history.followed) return;
  log('subscribed', { ...about(emitter, name), Count: history.fired.get(name), Place: loop.site() }, hit);
  if (!hit) return;
  const subscription = { emitter, name, listener, hit, isOwn: hit === activeHit() };
  subscriptions.push(subscription);
  // In a chain of calls the last subscription is the mark's own, but `events.once` adds one for errors after it.
  const others = history.marked.filter((earlier) => earlier.hit !== hit);
  if (name !== 'error' || others.length === history.marked.length) history.marked = [...others, subscription];
}

/**
 * `for await` subscribes just after the marked expression has given it the emitter.
 * @type {(emitter: object, history: History) => Hit | undefined}
 */
function hitThatIterates(emitter, history) {
  const hit = hitThatGave(emitter);
  const isIterated =
    Symbol.asyncIterator in emitter &&
    !history.marked.some((subscription) => subscription.isOwn && subscription.hit === hit);
  return isIterated && hit?.step === loop.step() ? hit : undefined;
}

function watchEmitters() {
  const { prototype } = EventEmitter;
  const { emit, addListener, prependListener } = prototype;
  /** @type {(this: object, name: Name, ...args: unknown[]) => boolean} */
  prototype.emit = function (name, ...args) {
    emitting(this, name);
    return emit.call(this, name, ...args);
  };
  /** @type {(add: Function) => (this: object, name: Name, listener: Function) => object} */
  const watched = (add) =>
    function (name, listener) {
      subscribing(this, name, listener);
      return add.call(this, name, listener);
    };
  prototype.on = prototype.addListener = watched(addListener);
  prototype.prependListener = watched(prependListener);
}

/** @type {(target: object, added: { name: string, entry: { removed?: boolean } }) => void} */
function watchTargetListener(target, { name, entry }) {
  const hit = activeHit();
  if (!hit) return;
  if (name === 'abort' && target instanceof require('../internal/events/abort').AbortSignal && target.aborted)
    log('subscribed', { ...about(target, name), Count: 1, Place: loop.site() }, hit);
  const key = `${hit.mark} ${idOf(target)} ${name}`;
  const group = targetListeners.get(key) ?? { target, name, hit, entries: [] };
  targetListeners.set(key, group);
  group.entries.push(entry);
}

/** @param {unknown} value */
const isRemover = (value) => isProgramFunction(value) && require('./samples').parameterNames(value)[0] === '';

/**
 * Makes a call of the driver's. A listener that the driver passes in, or gets back a means to remove, is
 * the driver's to remove, and so is no leak of the program's.
 * @type {(call: () => any, args: unknown[]) => unknown}
 */
function callAsOwner(call, args) {
  const first = subscriptions.length;
  const result = call();
  const made = subscriptions.splice(first);
  const isRemovable = made.length > 0 && [result, result?.unsubscribe, result?.dispose].some(isRemover);
  if (!isRemovable) subscriptions.push(...made.filter(({ listener }) => !args.includes(listener)));
  return result;
}

/** Logs, for each emitter and event, how many of a mark's listeners are left. */
function logKeptListeners() {
  /** @type {Map<string, Subscription[]>} */
  const groups = new Map();
  for (const subscription of subscriptions) {
    const key = `${subscription.hit.mark} ${idOf(subscription.emitter)} ${String(subscription.name)}`;
    groups.set(key, [...(groups.get(key) ?? []), subscription]);
  }
  for (const group of groups.values()) {
    const { emitter, name, hit } = group[0];
    const added = new Set(group.map(({ listener }) => listener));
    const left = emitter.rawListeners(name).filter((/** @type {Function} */ listener) => added.has(listener));
    log('kept', { ...about(emitter, name), Count: Math.min(left.length, group.length) }, hit);
  }
  for (const { target, name, hit, entries } of targetListeners.values())
    log('kept', { ...about(target, name), Count: entries.filter((entry) => !entry.removed).length }, hit);
}

module.exports = { watchEmitters, watchTargetListener, callAsOwner, logKeptListeners, historyOf };
