// Gets hold of an exported function as its caller would: through factories, a constructor and a first call.

const { isInSource } = require('./chains');
const { furnishes } = require('./lacks');
const { assume } = require('./log');
const { isOptions, parameterNames, sample, words } = require('./samples');
const { stub, isProgramFunction, decorated } = require('./stub');

/** @typedef {import('./plan').Entry} Entry */
/** @typedef {import('./stub').Admit} Admit */

// Methods that a caller is expected to call before any other.
const STARTERS = ['init', 'initialize', 'connect', 'open', 'start'];

/** @type {(name: string, word: string, admit: Admit) => unknown} Options are empty, until a plan furnishes them. */
function argumentFor(name, word, admit) {
  if (!isOptions(name)) return sample(name, word, admit);
  return new Proxy(/** @type {Record<string | symbol, unknown>} */ ({}), {
    get(options, key) {
      const isMissing = typeof key === 'string' && !(key in options) && key !== 'then' && key !== 'toJSON';
      // A key that the program never spells is read by a stub or by Node, and neither needs it.
      if (isMissing && isInSource([key]) && furnishes('option', key)) options[key] = argumentFor(key, word, admit);
      return options[key];
    },
  });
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
  new type(...collaborators(constructorNames(type), word, admit, [...within, type]));

/** @type {(constructor: Function) => string[]} */
function constructorNames(constructor) {
  const [, list] = /\bconstructor\s*\(([^)]*)/.exec(String(constructor)) ?? [];
  if (list !== undefined) return list.split(',').map((parameter) => parameter.replace(/=.*/s, '').trim());
  if (!String(constructor).startsWith('class')) return parameterNames(constructor);
  const parent = Object.getPrototypeOf(constructor);
  return isProgramFunction(parent) && String(parent).startsWith('class') ? constructorNames(parent) : [];
}

/** An entry's function. Its calls share one receiver, as that one's state is what they could race on. */
class Callee {
  /**
   * @param {Entry} entry
   * @param {any} exports
   */
  constructor(entry, exports) {
    const path = entry.Export ?? [];
    this.entry = entry;
    this.key = entry.Method || path.at(-1);
    this.name = nameOf(entry);
    this.owner = path.slice(0, -1).reduce((object, key) => object?.[key], exports);
    this.target = path.length > 0 ? this.owner?.[path[path.length - 1]] : exports;
    /** @type {unknown} */
    this.instance = undefined;
    /** @type {Promise<unknown> | undefined} */
    this.starting = undefined;
  }

  /** @type {(word: string, admit: Admit) => any} */
  receiver(word, admit) {
    return this.entry.Method ? (this.instance ??= construct(this.target, word, admit)) : this.owner;
  }

  /** @type {(word: string, admit: Admit, args: unknown[]) => unknown} */
  call(word, admit, args) {
    const { Method, New } = this.entry;
    if (Method) return this.receiver(word, admit)[Method](...args);
    return New ? new this.target(...args) : this.target.apply(this.owner, args);
  }

  /** @type {(word: string, admit: Admit, act: () => unknown) => unknown} Acts at once, unless the plan furnishes a first call. */
  whenStarted(word, admit, act) {
    const receiver = this.receiver(word, admit);
    const starter = STARTERS.find((name) => name === this.key || isProgramFunction(receiver?.[name]));
    if (!starter || starter === this.key || !furnishes('maker', starter)) return act();
    this.starting ??= (async () => receiver[starter](...collaborators(parameterNames(receiver[starter]), word, admit)))();
    return this.starting.then(act, act);
  }
}

/** @type {(entry: Entry) => string} */
function nameOf({ Maker, Export, Method }) {
  const path = [...(Export ?? []), Method].filter(Boolean).join('.');
  return path || (Maker ? 'the function that it returns' : 'the exported function');
}

/** @type {(entry: Entry, exports: unknown, found: (callee: Callee) => void) => void} Does nothing if there is none. */
function findCallee(entry, exports, found) {
  const { Maker } = entry;
  /** @param {unknown} holder */
  function lookIn(holder) {
    const callee = new Callee(entry, holder);
    if (callee.target !== undefined) found(callee);
  }
  if (!Maker) return lookIn(exports);
  findCallee(Maker, exports, (maker) => {
    const [word] = words();
    const admit = () => assume('maker', maker.name);
    admit();
    // A maker that fails has most likely been given bad arguments, which is no fault of the program's.
    (async () => maker.call(word, admit, collaborators(Maker.Params ?? [], word, admit)))().then(lookIn, () => {});
  });
}

module.exports = { argumentFor, findCallee };
