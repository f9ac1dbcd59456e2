// Stands in for a package that is not run, and for anything that comes from one.
// A stub has every property, can be called and constructed, and admits each use as an assumption.

const loop = require('../internal/loop');
const { answerLater } = require('./latency');
const { assume } = require('./log');

/** @typedef {() => void} Admit Records the assumption that a stub rests on. */

// A stub is never empty or null, so a loop that walks one to its end does not stop by itself.
const MOST_USES = 2000;
let uses = 0;

/** @type {WeakSet<object>} */
const stubs = new WeakSet();

/** @type {Set<unknown>} What the program has given to a decorator. A framework would inject these classes. */
const decorated = new Set();

/** @type {(value: any) => boolean} */
const isStub = (value) => stubs.has(value);

/** @type {(value: unknown) => value is Function} */
const isProgramFunction = (value) => typeof value === 'function' && !isStub(value);

// These call their argument at once, as they would on the array that the stub most likely is.
const LIST_METHODS = ['map', 'forEach', 'filter', 'find', 'some', 'every', 'flatMap', 'reduce', 'sort'];

/**
 * @param {Admit} admit
 * @param {string} [name] The property under which the program found it.
 * @param {boolean} [isThenable] A call's result may be a promise. What that gives is not one again.
 * @returns {any}
 */
function stub(admit, name = '', isThenable = false) {
  /** @type {Map<PropertyKey, unknown>} */
  const members = new Map();
  /** @type {Promise<unknown> | undefined} */
  let promise;

  /** @param {string | symbol} key */
  function member(key) {
    if (key === 'then' || key === 'catch' || key === 'finally') {
      if (!isThenable) return undefined;
      promise ??= new Promise((resolve) => answerLater(() => resolve(stub(admit))));
      return promise[key].bind(promise);
    }
    if (typeof key === 'symbol') return protocol(key, admit);
    if (key === 'toString' || key === 'toJSON') return () => 'stub';
    if (key === 'length') return 1;
    if (key === 'call' || key === 'apply' || key === 'bind') return Function.prototype[key];
    return stub(admit, key);
  }

  /** @type {any} A bound function has no own property that a proxy would have to report as it is. */
  const self = new Proxy(function () {}.bind(null), {
    get(_, key) {
      if (++uses > MOST_USES) loop.stop();
      if (!members.has(key)) members.set(key, member(key));
      // Loading a module looks for these, and nothing depends on what it finds.
      if (key !== 'then' && key !== '__esModule' && key !== 'default') admit();
      return members.get(key);
    },
    set(_, key, value, receiver) {
      if (receiver !== self)
        return Reflect.defineProperty(receiver, key, { value, writable: true, enumerable: true, configurable: true });
      members.set(key, value);
      return true;
    },
    has: () => true,
    apply: (_, __, args) => called(admit, name, args),
    construct(_, args, target) {
      called(admit, name, args);
      return target === self ? stub(admit) : Object.create(target.prototype);
    },
  });
  stubs.add(self);
  return self;
}

/** @type {(key: symbol, admit: Admit) => unknown} */
function protocol(key, admit) {
  if (key === Symbol.toPrimitive) return (/** @type {string} */ hint) => (hint === 'string' ? 'stub' : 1);
  if (key === Symbol.iterator) return () => [stub(admit), stub(admit)].values();
  if (key === Symbol.hasInstance) return isStub;
  if (key !== Symbol.asyncIterator) return undefined;
  return () => {
    let left = 2;
    return {
      next: () => new Promise((resolve) => answerLater(() => resolve({ done: left-- === 0, value: stub(admit) }))),
    };
  };
}

/** @type {(admit: Admit, name: string, args: any[]) => unknown} */
function called(admit, name, args) {
  admit();
  if (LIST_METHODS.includes(name) && isProgramFunction(args[0]))
    return Reflect.apply(Reflect.get([], name), [stub(admit)], args);
  if (isDecoratorCall(args)) return void decorated.add(args[0]);
  const last = args.at(-1);
  if (!require('./handlers').register(name, args, admit) && isProgramFunction(last)) {
    answerLater(() => last(...require('./samples').resultsFor(last, admit)));
  }
  return stub(admit, name, true);
}

/** @param {any[]} args */
function isDecoratorCall([target, key]) {
  if (isStub(target) || isStub(key)) return false;
  if (isProgramFunction(target) && /^class\b/.test(Function.prototype.toString.call(target))) return true;
  const isPrototype = typeof target?.constructor === 'function' && target.constructor.prototype === target;
  return isPrototype || typeof key?.addInitializer === 'function';
}

/** @param {string} specifier */
const stubPackage = (specifier) => stub(() => assume('package', specifier), specifier);

module.exports = { stub, stubPackage, isStub, isProgramFunction, decorated };
