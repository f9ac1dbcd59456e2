// Calls the program's functions directly, when nothing in the program does.

const EventEmitter = require('../node/events');
const { argumentFor, findCallee, nameOf } = require('./callee');
const { callAsOwner, historyOf } = require('./emitters');
const { exchange } = require('./exchange');
const { deliver } = require('./handlers');
const { addChannel } = require('./inputs');
const { assume } = require('./log');
const plan = require('./plan');
const { CALLBACK } = require('./samples');
const { STUB_URL, stub, isStub } = require('./stub');

/** @typedef {import('./stub').Admit} Admit */

const MOST_ITEMS = 3; // taken from a generator

/** @type {(entry: import('./plan').Entry, word: string, admit: Admit, answered: (answer: unknown) => void) => { args: unknown[], hangUp?: () => void }} */
function argumentsFor(entry, word, admit, answered) {
  const names = entry.Params ?? [];
  const isHandler = /^_?(req|request|ctx)$/.test(names[0]);
  const { request, response, hangUp } = isHandler ? exchange(word, admit, answered) : /** @type {any} */ ({});
  // A function that is named for its method is given what `fetch` would be.
  const method = nameOf(entry);
  if (isHandler && /^[A-Z]+$/.test(method)) Object.assign(request, { method, url: STUB_URL + word });
  const args = names.map((name, i) => {
    // This is more likely work to be done than a callback, so its result may be used.
    if (name === 'fn' || name === 'func') return async (/** @type {unknown[]} */ ...results) => answered(results);
    if (CALLBACK.test(name)) return (/** @type {unknown[]} */ ...results) => answered(results);
    if (isHandler && i < 2) return i === 0 ? request : response;
    const value = argumentFor(name, word, admit);
    // The name may mislead: an `event` whose `body` is read is no text.
    const isUnfit = Object(value) !== value && entry.Reads?.[i]?.some((key) => !(key in Object(value)));
    return isUnfit ? stub(admit, name, true) : value;
  });
  return { args, hangUp };
}

/**
 * A caller can subscribe to an emitter, or let go of a daemon, only once it has it.
 * @param {unknown} result
 */
function takeAsCaller(result) {
  if (!(result instanceof EventEmitter)) return result;
  for (const name of new Set([...historyOf(result).fired.keys(), 'error'])) /** @type {any} */ (result).on(name, () => {});
  if (plan.Command === 'daemon') /** @type {any} */ (result).unref?.();
  return result;
}

/** @type {(result: any) => unknown} A generator runs only when its items are taken. One may be a promise to wait for. */
function takeItems(result) {
  const isGenerator = !isStub(result) && typeof result?.next === 'function' && typeof result.throw === 'function';
  if (!isGenerator) return result;
  return (async () => {
    let step = await result.next();
    for (let taken = 1; taken < MOST_ITEMS && !step.done; taken++) step = await result.next(await step.value);
  })();
}

/** @type {(entry: import('./plan').Entry, exports: unknown) => void} */
const callEntry = (entry, exports) =>
  findCallee(entry, exports, (callee) => {
    const admit = () => assume('call', nameOf(entry));
    addChannel({
      name: 'a direct call',
      words: 2,
      isLikely: true,
      send(word, answered) {
        admit();
        const { args, hangUp } = argumentsFor(entry, word, admit, answered);
        const answersLater = hangUp !== undefined || entry.Params?.some((name) => CALLBACK.test(name));
        const call = () => callee.call(word, admit, args);
        deliver(
          () => callee.whenStarted(word, admit, () => takeItems(takeAsCaller(callAsOwner(call, args)))),
          answered,
          (result) => !answersLater || result !== undefined,
        );
        return hangUp;
      },
    });
  });

/**
 * Repeats a call that the program made: as it was, and then with another value for each argument in turn.
 * @param {unknown} call The function, its receiver and its arguments.
 */
function callAgain(call) {
  if (!Array.isArray(call) || typeof call[0] !== 'function') return;
  const [fn, receiver, ...args] = call;
  const admit = () => assume('again');
  const quiet = args.map((arg) => (typeof arg === 'function' ? () => {} : arg));
  const varied = quiet.flatMap((arg, i) => (typeof arg === 'function' ? [] : [quiet.with(i, variantOf(arg, admit))]));
  for (const list of [...varied, quiet].slice(-4)) {
    addChannel({
      name: 'a repeated call',
      words: 1,
      isLikely: true,
      send(_, answered) {
        admit();
        deliver(() => fn.apply(receiver, list), answered);
      },
    });
  }
}

/** @type {(value: unknown, admit: Admit) => unknown} */
function variantOf(value, admit) {
  if (typeof value === 'string') return value === '' ? 'sample' : '';
  if (typeof value === 'number') return value === 0 ? 1 : 0;
  if (typeof value === 'boolean') return !value;
  if (typeof value === 'function') return value;
  if (Array.isArray(value)) return value.length === 0 ? [stub(admit)] : [];
  if (Object(value) !== value || Object.getPrototypeOf(value) !== Object.prototype) return stub(admit);
  return Object.fromEntries(
    Object.entries(/** @type {object} */ (value)).map(([key, item]) => [key, variantOf(item, admit)]),
  );
}

module.exports = { callEntry, callAgain };
