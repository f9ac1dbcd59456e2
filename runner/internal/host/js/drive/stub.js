// Stands in for a package that is not run, and for anything that comes from one.
// A stub has every property, can be called and constructed, and admits each use as an assumption.

const loop = require('../internal/loop');
const { isChained, isInSource, keepChainable } = require('./chains');
const { fails, failure } = require('./failures');
const { furnishes, mayFurnish } = require('./lacks');
const { answerLater } = require('./latency');
const { assume } = require('./log');
const plan = require('./plan');

/** @typedef {() => void} Admit Records the assumption that a stub rests on. */

// What a stub reads as, and what stands for any URL.
const STUB_TEXT = 'stub';
const STUB_URL = 'http://stub.invalid/';

// A stub is never empty or null, so a loop that walks one to its end does not stop by itself.
const MOST_USES = 2000;
let uses = 0;

/** @type {WeakSet<object>} */
const stubs = new WeakSet();

/** @type {WeakSet<Admit>} Of the stubs that stand in for an API whose calls give no promise. */
const promiseless = new WeakSet();

/** @type {Set<unknown>} What the program has given to a decorator. A framework would inject these classes. */
const decorated = new Set();

/** @type {(value: any) => boolean} */
const isStub = (value) => stubs.has(value);

/** @type {(value: unknown) => value is Function} */
const isProgramFunction = (value) => typeof value === 'function' && !isStub(value);

/** @type {(value: any) => boolean} A real one. */
const isStream = (value) => value instanceof require('../node/events') && 'pipe' in value;

// These call their argument at once, as they would on the array that the stub most likely is.
const LIST_METHODS = ['map', 'forEach', 'filter', 'find', 'some', 'every', 'flatMap', 'reduce', 'sort'];
// These are given a function only to name it.
const REMOVALS = ['off', 'removeListener', 'removeEventListener'];

/**
 * @param {Admit} admit
 * @param {string} [name] The property under which the program found it.
 * @param {boolean} [isThenable] A call's result may be a promise. What that gives is not one again.
 * @param {unknown[]} [bound] The arguments that `bind` gave it.
 * @returns {any}
 */
function stub(admit, name = '', isThenable = false, bound = undefined) {
  const traps = new Traps(admit, name, isThenable && !promiseless.has(admit), bound);
  // A bound function has no own property that a proxy would have to report as it is.
  traps.self = new Proxy(blank.bind(null), traps);
  stubs.add(traps.self);
  return traps.self;
}

function blank() {}

/** The proxy handler of one stub. */
class Traps {
  /**
   * @param {Admit} admit
   * @param {string} name
   * @param {boolean} isThenable
   * @param {unknown[]} [bound]
   */
  constructor(admit, name, isThenable, bound) {
    this.admit = admit;
    this.name = name;
    this.isThenable = isThenable;
    this.bound = bound;
    /** @type {any} */
    this.self = undefined;
    /** @type {Map<PropertyKey, unknown> | undefined} */
    this.members = undefined;
    /** @type {Promise<unknown> | undefined} */
    this.promise = undefined;
    /** @type {(string | symbol)[] | undefined} */
    this.keys = undefined;
    this.isRejected = false;
  }

  /** @param {string | symbol} key */
  member(key) {
    if (key === 'then' || key === 'catch' || key === 'finally') {
      if (!this.isThenable) return undefined;
      this.promise ??= new Promise((resolve, reject) => {
        this.isRejected = fails("a stub's promise");
        answerLater(() => (this.isRejected ? reject(failure()) : resolve(stub(this.admit))));
      });
      // Unless it rejects, `catch` has nothing to add, and a builder's chain can go on after it.
      return key === 'catch' && !this.isRejected ? () => this.self : this.promise[key].bind(this.promise);
    }
    if (typeof key === 'symbol') return protocol(key, this.admit, this.name);
    if (key === 'toString' || key === 'toJSON') return () => STUB_TEXT;
    if (key === 'aborted' || key === 'destroyed') return furnishes('flag', key);
    if (key === 'length' && !(this.isThenable && isChained(key))) return 1;
    if (key === 'call' || key === 'apply' || key === 'bind') return this.functionMethod(key);
    return stub(this.admit, key);
  }

  /**
   * Packages have methods with these names too, so they take any arguments and give a stub.
   * @param {'call' | 'apply' | 'bind'} key
   * @returns {(receiver: unknown, ...args: any[]) => unknown}
   */
  functionMethod(key) {
    if (key === 'bind') return (_, ...args) => stub(this.admit, this.name, false, this.withBound(args));
    if (key === 'call') return (_, ...args) => this.self(...args);
    return (_, list) => Reflect.apply(this.self, undefined, Object(list) === list ? list : []);
  }

  /** @param {unknown[]} args */
  withBound(args) {
    return this.bound ? [...this.bound, ...args] : args;
  }

  /** @type {(target: Function, key: string | symbol) => unknown} */
  get(_, key) {
    if (++uses > MOST_USES) loop.stop();
    const members = (this.members ??= new Map());
    if (!members.has(key)) members.set(key, this.member(key));
    // Loading a module looks for these, and nothing depends on what it finds.
    if (key !== 'then' && key !== '__esModule' && key !== 'default') this.admit();
    return members.get(key);
  }

  /** @type {(target: Function, key: string | symbol, value: unknown, receiver: object) => boolean} */
  set(_, key, value, receiver) {
    if (receiver !== this.self)
      return Reflect.defineProperty(receiver, key, { value, writable: true, enumerable: true, configurable: true });
    (this.members ??= new Map()).set(key, value);
    return true;
  }

  /** @param {Function} target Copies and loops find nothing in a stub, until a plan furnishes data. */
  ownKeys(target) {
    if (mayFurnish('data')) this.keys ??= [STUB_TEXT, ...plan.Hints.Options];
    return [...new Set([...Reflect.ownKeys(target), ...(this.keys ?? [])])];
  }

  /** @type {(target: Function, key: string | symbol) => PropertyDescriptor | undefined} */
  getOwnPropertyDescriptor(target, key) {
    if (Object.hasOwn(target, key) || !this.keys?.includes(key)) return Reflect.getOwnPropertyDescriptor(target, key);
    return { value: this.get(target, key), writable: true, enumerable: true, configurable: true };
  }

  has() {
    return true;
  }

  /** @type {(target: Function, receiver: unknown, args: any[]) => unknown} */
  apply(_, receiver, args) {
    if (this.name === 'pipe' && isStream(args[0])) return require('./stub-streams').readableFor(Object(receiver)).pipe(args[0], args[1]);
    if (this.name === 'emit' && args[0] === 'pipe' && isStream(args[1])) require('./stub-streams').noteInflow(Object(receiver), args[1]);
    // `Inject(Service)` makes a decorator. The program never spells the call of a decorator itself.
    const isSpelled = () => !this.isThenable && isInSource([`${this.name}(`, `${this.name})(`]);
    return called(this.admit, this.name, this.withBound(args), () => isStub(receiver) || isSpelled());
  }

  /** @type {(target: Function, args: any[], newTarget: Function) => object} */
  construct(_, args, newTarget) {
    called(this.admit, this.name, this.withBound(args));
    return newTarget === this.self ? stub(this.admit) : Object.create(newTarget.prototype);
  }
}

/** @type {(key: symbol, admit: Admit, name: string) => unknown} */
function protocol(key, admit, name) {
  if (key === Symbol.toPrimitive)
    return (/** @type {string} */ hint) => (hint === 'string' ? STUB_TEXT : (require('./samples').numberFor(name) ?? 1));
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

/** @type {(admit: Admit, name: string, args: any[], hasResult?: () => boolean) => unknown} */
function called(admit, name, args, hasResult = () => false) {
  admit();
  if (LIST_METHODS.includes(name) && isProgramFunction(args[0])) {
    const result = Reflect.apply(Reflect.get([], name), [stub(admit)], args);
    const isNewList = name !== 'reduce' && Array.isArray(result);
    return isNewList ? keepChainable(result, (method, rest) => called(admit, method, rest)) : result;
  }
  if (REMOVALS.includes(name)) return stub(admit, name);
  if (isDecoratorCall(args)) {
    decorated.add(args[0]);
    // A method that is given a class, as in `factory.create(App)`, has a result. A decorator's would replace the class.
    return hasResult() ? stub(admit, name, true) : undefined;
  }
  const last = args.at(-1);
  if (!require('./handlers').register(name, args, admit) && isProgramFunction(last)) {
    answerLater(() => callBack(last, admit));
  }
  return stub(admit, name, true);
}

/**
 * A function that a package is given need not be a callback, and may well throw on made-up arguments.
 * That ends the run only once it has come to the finding, or where a failure is what the plan is after.
 * @type {(callback: Function, admit: Admit) => void}
 */
function callBack(callback, admit) {
  try {
    callback(...require('./samples').resultsFor(callback, admit));
  } catch (error) {
    if (plan.Failure || require('./marks').progress() > 0) throw error;
    assume('unthrown');
  }
}

/** @param {any[]} args */
function isDecoratorCall([target, key]) {
  if (isStub(target) || isStub(key)) return false;
  if (isProgramFunction(target) && /^class\b/.test(Function.prototype.toString.call(target).slice(0, 6))) return true;
  const isPrototype = typeof target?.constructor === 'function' && target.constructor.prototype === target;
  return isPrototype || typeof key?.addInitializer === 'function';
}

/** @type {WeakMap<Admit, string>} */
const packages = new WeakMap();

/** @type {(admit: Admit) => string} The package that a stub comes from; empty if it comes from none. */
const packageOf = (admit) => packages.get(admit) ?? '';

/** @param {string} specifier */
function stubPackage(specifier) {
  const admit = () => assume('package', specifier);
  packages.set(admit, specifier);
  return stub(admit, specifier);
}

/** @type {(admit: Admit, name?: string) => any} For one of Node's own: awaiting a call must not let the event loop run where Node would not. */
function promiselessStub(admit, name) {
  promiseless.add(admit);
  return stub(admit, name);
}

module.exports = { STUB_TEXT, STUB_URL, stub, stubPackage, packageOf, promiselessStub, isStub, isProgramFunction, decorated };
