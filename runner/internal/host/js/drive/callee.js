// Gets hold of an exported function as its caller would: through factories, a constructor and a first call.

const { isInSource } = require('./chains');
const { mayFurnish, furnishes } = require('./lacks');
const { assume } = require('./log');
const plan = require('./plan');
const { CALLBACK, constructorNames, isOptions, parameterNames, sample, words } = require('./samples');
const { stub, isProgramFunction, decorated } = require('./stub');

/** @typedef {import('./plan').Entry} Entry */
/** @typedef {import('./stub').Admit} Admit */

// Methods that a caller is expected to call before any other.
const STARTERS = ['init', 'initialize', 'connect', 'open', 'start'];

/** @type {(name: string, word: string, admit: Admit) => unknown} Options are empty, until a plan furnishes them. */
function argumentFor(name, word, admit) {
  if (!isOptions(name) || !mayFurnish('option')) return sample(name, word, admit);
  /** @type {object} */
  const furnished = new Proxy(/** @type {Record<string | symbol, unknown>} */ ({}), {
    get(options, key) {
      const isMissing = typeof key === 'string' && !(key in options) && key !== 'then' && key !== 'toJSON';
      // A key that the program never spells is read by a stub or by Node, and neither needs it.
      if (isMissing && isInSource([key])) {
        assume('option', key);
        options[key] = argumentFor(key, word, admit);
      }
      return options[key];
    },
    // A copy is read, not the options themselves, so it has to take along what may be asked for.
    ownKeys(options) {
      if (mayFurnish('data')) for (const key of plan.Hints.Options) Reflect.get(furnished, key);
      return Reflect.ownKeys(options);
    },
  });
  return furnished;
}

/**
 * The arguments of a constructor or factory. `within` has the classes that are being constructed.
 * @type {(names: string[], word: string, admit: Admit, within?: unknown[]) => unknown[]}
 */
const collaborators = (names, word, admit, within = []) =>
  names.map((name) => {
    const injected = [...decorated].find(
      (other) => typeof other === 'function' && other.name.toLowerCase().startsWith(name.toLowerCase()),
    );
    if (name && injected && !within.includes(injected)) return construct(injected, word, admit, within);
    // Here `users` is more likely a service than a list.
    const value = argumentFor(name, word, admit);
    return Array.isArray(value) ? stub(admit, name) : value;
  });

/** @type {(type: any, word: string, admit: Admit, within?: unknown[]) => unknown} */
const construct = (type, word, admit, within = []) =>
  new type(...collaborators(constructorNames(type).filter(Boolean), word, admit, [...within, type]));

/** @type {(receiver: any, starter: string, word: string, admit: Admit) => Promise<unknown>} Settles as the starter reports. */
const start = (receiver, starter, word, admit) =>
  new Promise((resolve, reject) => {
    const names = parameterNames(receiver[starter]);
    const args = collaborators(names, word, admit);
    const callsBack = CALLBACK.test(names[names.length - 1]);
    if (callsBack) args[args.length - 1] = (/** @type {unknown} */ error) => (error ? reject(error) : resolve(undefined));
    Promise.resolve(receiver[starter](...args)).then(callsBack ? undefined : resolve, reject);
  });

/**
 * An entry's function. Its calls share one receiver, as that one's state is what they could race on.
 * Reading a property may run a getter, so no method is used before the call has been admitted.
 */
class Callee {
  /**
   * @param {Entry} entry
   * @param {unknown} exports
   */
  constructor(entry, exports) {
    this.entry = entry;
    this.path = entry.Export ?? [];
    this.key = entry.Method || this.path.at(-1); // on the receiver; none if the exports are the function
    this.exports = exports;
    /** @type {unknown} */
    this.instance = undefined;
    /** @type {Promise<unknown> | undefined} */
    this.starting = undefined;
  }

  /** @type {(keys: string[]) => any} */
  at(keys) {
    return keys.reduce((/** @type {any} */ object, key) => object[key], this.exports);
  }

  /** @type {(word: string, admit: Admit) => any} */
  receiver(word, admit) {
    if (!this.entry.Method) return this.at(this.path.slice(0, -1));
    return (this.instance ??= construct(this.at(this.path), word, admit));
  }

  /** @type {(word: string, admit: Admit, args: unknown[]) => unknown} */
  call(word, admit, args) {
    const { Method, New } = this.entry;
    const receiver = this.receiver(word, admit);
    const target = this.key === undefined ? receiver : receiver[this.key];
    return New && !Method ? new target(...args) : Reflect.apply(target, receiver, args);
  }

  /** @type {(word: string, admit: Admit, act: () => unknown) => unknown} Acts at once, unless the plan furnishes a first call. */
  whenStarted(word, admit, act) {
    const receiver = this.receiver(word, admit);
    const starter = STARTERS.find((name) => name === this.key || isProgramFunction(receiver[name]));
    if (!starter || starter === this.key || !furnishes('maker', starter)) return act();
    return (this.starting ??= start(receiver, starter, word, admit)).then(act);
  }
}

/** @type {(entry: Entry) => string} */
function nameOf({ Maker, Export, Method }) {
  const path = [...(Export ?? []), Method].filter((key) => key && key !== 'default').join('.');
  return path || (Maker ? 'the function that it returns' : 'the exported function');
}

/** @type {(entry: Entry, exports: unknown, found: (callee: Callee) => void) => void} Calls the entry's makers. */
function findCallee(entry, exports, found) {
  const { Maker } = entry;
  /** @param {unknown} holder */
  const lookIn = (holder) => found(new Callee(entry, holder));
  if (!Maker) return lookIn(exports);
  findCallee(Maker, exports, (maker) => {
    const [word] = words();
    const admit = () => assume('maker', nameOf(Maker));
    admit();
    // A maker that fails has most likely been given bad arguments, which is no fault of the program's.
    (async () => maker.call(word, admit, collaborators(Maker.Params ?? [], word, admit)))().then(lookIn, () => {});
  });
}

module.exports = { argumentFor, findCallee, nameOf };
