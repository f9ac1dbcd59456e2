// Calls the program's functions directly, when nothing in the program does.

const EventEmitter = require('../node/events');
const { historyOf } = require('./emitters');
const { exchange } = require('./exchange');
const { deliver } = require('./handlers');
const { addChannel } = require('./inputs');
const { assume } = require('./log');
const { CALLBACK, parameterNames, sample } = require('./samples');
const { stub, decorated } = require('./stub');

/** @typedef {import('./stub').Admit} Admit */

/** @type {(names: string[], word: string, admit: Admit, answered: (answer: unknown) => void) => { args: unknown[], hangUp?: () => void }} */
function argumentsFor(names, word, admit, answered) {
  const isHandler = /^_?(req|request|ctx)$/.test(names[0]);
  const { request, response, hangUp } = isHandler ? exchange(word, admit, answered) : /** @type {any} */ ({});
  const args = names.map((name, i) => {
    if (CALLBACK.test(name)) return (/** @type {unknown[]} */ ...results) => answered(results);
    if (isHandler && i < 2) return i === 0 ? request : response;
    return sample(name, word, admit);
  });
  return { args, hangUp };
}

/**
 * A caller can subscribe only once it has the emitter.
 * @param {unknown} result
 */
function subscribeAsCaller(result) {
  if (!(result instanceof EventEmitter)) return result;
  for (const name of historyOf(result).fired.keys()) /** @type {any} */ (result).on(name, () => {});
  return result;
}

/** @type {(entry: import('./plan').Entry, exports: any) => void} */
function callEntry({ Export, Method, New, Params }, exports) {
  const path = Export ?? [];
  const owner = path.slice(0, -1).reduce((object, key) => object?.[key], exports);
  const target = path.length > 0 ? owner?.[path[path.length - 1]] : exports;
  if (target === undefined) return;
  const admit = () => assume('call', [...path, Method].filter(Boolean).join('.') || 'the exported function');
  /** @type {any} Calls share one instance, as its state is what they could race on. */
  let instance;
  /** @type {(word: string, args: unknown[]) => unknown} */
  function call(word, args) {
    if (!Method) return New ? new target(...args) : target.apply(owner, args);
    instance ??= New ? construct(target, word, admit) : target;
    return instance[Method](...args);
  }
  addChannel({
    name: 'a direct call',
    words: 2,
    isLikely: true,
    send(word, answered) {
      admit();
      const names = Params ?? [];
      const { args, hangUp } = argumentsFor(names, word, admit, answered);
      const answersLater = hangUp !== undefined || names.some((name) => CALLBACK.test(name));
      deliver(
        () => subscribeAsCaller(call(word, args)),
        answered,
        (result) => !answersLater || result !== undefined,
      );
      return hangUp;
    },
  });
}

/** @type {(type: any, word: string, admit: Admit, within?: unknown[]) => unknown} */
function construct(type, word, admit, within = []) {
  /** @param {string} name */
  function collaborator(name) {
    const injected = [...decorated].find(
      (other) => typeof other === 'function' && other.name.toLowerCase().startsWith(name.toLowerCase()),
    );
    if (name && injected && injected !== type && !within.includes(injected))
      return construct(injected, word, admit, [...within, type]);
    // To a constructor, `users` is more likely a service than a list.
    const value = sample(name, word, admit);
    return Array.isArray(value) ? stub(admit, name) : value;
  }
  return new type(...constructorNames(type).map(collaborator));
}

/** @param {Function} constructor */
function constructorNames(constructor) {
  const [, list] = /\bconstructor\s*\(([^)]*)/.exec(String(constructor)) ?? [];
  if (list !== undefined) return list.split(',').map((parameter) => parameter.replace(/=.*/s, '').trim());
  return String(constructor).startsWith('class') ? [] : parameterNames(constructor);
}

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
