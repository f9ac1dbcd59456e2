// The kinds of module in a graph of ES modules, and how each finds the binding behind an export.

const instantiate = require('./instantiate');

/** @typedef {import('./native').Binding} Binding */
/** @typedef {() => unknown} Getter */

/** What all modules have. The fields after the first group belong to ./evaluate. */
class BaseModule {
  /** @type {BaseModule[]} One for each request. */
  dependencies = [];
  /** @type {object | undefined} */
  cachedNamespace;
  /** @type {import('./native').Site | undefined} Where it was first imported. */
  importedAt;
  hasAwait = false;
  /** Names that it lacks may be imported, because it is not known in advance which it has. */
  open = true;

  /** @type {'new' | 'linked' | 'evaluating' | 'waiting' | 'evaluated'} */
  status = 'new';
  /** @type {{ error: unknown } | undefined} */
  failure;
  /** @type {BaseModule} The first module of its cycle to be entered. */
  cycleRoot = this;
  index = 0;
  lowestIndex = 0;
  /** Its place among the modules that finish asynchronously, or 0 if it is not or no longer one. */
  asyncOrder = 0;
  awaitedDependencies = 0;
  /** @type {BaseModule[]} */
  waitingParents = [];
  /** @type {PromiseWithResolvers<void> | undefined} */
  outcome;

  /** @returns {Promise<void> | void} A promise if it has top-level await. */
  execute() {}

  /**
   * @param {string} _name
   * @param {Set<unknown>} [_visited]
   * @returns {Getter | undefined}
   */
  getter(_name, _visited) {
    return undefined;
  }

  /**
   * @param {Set<BaseModule>} [_visited]
   * @returns {string[]}
   */
  names(_visited) {
    return [];
  }

  /** @returns {object} */
  namespace() {
    return (this.cachedNamespace ??= require('./namespace')(this));
  }
}

/** CommonJS, JSON, a built-in module or a stand-in, seen through import. */
class ExportsModule extends BaseModule {
  /** @type {any} */
  exports;
  /** @type {Record<string, unknown>} What its named exports were when it had run. */
  snapshot = Object.create(null);

  /**
   * @param {() => unknown} load
   * @param {'commonjs' | 'json' | 'builtin' | 'foreign'} kind
   * @param {import('./native').Unit} [unit] For CommonJS.
   */
  constructor(load, kind, unit) {
    super();
    this.unit = unit;
    this.load = load;
    this.kind = kind;
    this.open = kind !== 'json';
    if (kind !== 'commonjs') this.exports = load();
  }

  execute() {
    if (this.kind !== 'commonjs') return;
    this.exports = this.load();
    for (const name of this.ownNames()) {
      const property = Object.getOwnPropertyDescriptor(this.exports, name);
      if (property && 'value' in property) this.snapshot[name] = property.value;
    }
  }

  ownNames() {
    return this.open && Object(this.exports) === this.exports ? Object.keys(this.exports) : [];
  }

  /** @param {string} name */
  getter(name) {
    if (name === 'default' || name === 'module.exports') return () => this.exports;
    // Node finds the names in the file's text, or in that of a file whose exports it passes on.
    if (!this.open || (this.unit && !this.unit.mentions([name, 'require']))) return undefined;
    return () => (name in this.snapshot ? this.snapshot[name] : this.exports?.[name]);
  }

  names() {
    const names = ['default', ...this.ownNames()];
    if (this.unit && require('../loop').version >= 24) names.push('module.exports');
    return this.unit && this.exports?.__esModule ? [...names, '__esModule'] : names;
  }

  namespace() {
    const listed = super.namespace();
    if (this.kind === 'commonjs' || this.kind === 'json') return listed;
    // A stand-in has every name, but must not look like a promise to import().
    return (this.anyName ??= new Proxy(listed, {
      get: (target, key) => Reflect.get(target, key) ?? (key === 'then' ? undefined : this.exports[key]),
    }));
  }

  /** @type {object | undefined} */
  anyName;
}

class SourceModule extends BaseModule {
  /** @type {Map<string, Getter>} */
  own = new Map();
  imports = Object.create(null);

  /**
   * @param {string} file
   * @param {import('./native').Unit} unit
   * @param {string} query
   */
  constructor(file, unit, query) {
    super();
    this.file = file;
    this.record = /** @type {import('./native').ModuleRecord} */ (unit.module);
    this.hasAwait = this.record.hasAwait;
    this.open = this.record.typed;
    /** @type {Generator<any, void, unknown>} */
    this.body = instantiate(file, unit, this.imports, query)();
    const getters = this.body.next().value;
    this.record.exports.forEach((name, i) => this.own.set(name, getters[i]));
  }

  execute() {
    if (this.hasAwait) return runAwaiting(this.body);
    this.body.next();
    return undefined;
  }

  /**
   * @param {string} name
   * @param {Set<unknown>} visited
   * @returns {Getter | undefined}
   */
  getter(name, visited = new Set()) {
    const asked = `${this.file}\0${name}`;
    if (this.own.has(name) || visited.has(asked)) return this.own.get(name);
    visited.add(asked);
    const passedOn = this.record.reexports.find((binding) => binding.as === name);
    if (passedOn) return this.follow(passedOn, visited);
    if (name === 'default') return undefined;
    const sources = this.record.stars.map((request) => this.dependencies[request]);
    const source = sources.find((candidate) => candidate.names().includes(name));
    if (source) return source.getter(name, visited);
    // CommonJS has no names until it has run.
    if (!sources.some((candidate) => candidate.open)) return undefined;
    return () => sources.find((candidate) => candidate.names().includes(name))?.getter(name)?.();
  }

  /**
   * @param {Binding} binding
   * @param {Set<unknown>} [visited]
   * @returns {Getter | undefined}
   */
  follow(binding, visited) {
    const source = this.dependencies[binding.request];
    return binding.namespace ? () => source.namespace() : source.getter(binding.name, visited);
  }

  /** @param {Set<BaseModule>} visited */
  names(visited = new Set()) {
    if (visited.has(this)) return [];
    visited.add(this);
    const starred = this.record.stars.flatMap((request) => this.dependencies[request].names(visited));
    const passedOn = this.record.reexports.map((binding) => binding.as);
    return [...this.own.keys(), ...passedOn, ...starred.filter((name) => name !== 'default')];
  }

  bind() {
    this.record.reexports.forEach((binding) => this.require(binding));
    for (const binding of this.record.imports) {
      Object.defineProperty(this.imports, binding.as, { get: this.require(binding), set: rejectAssignment, configurable: true });
    }
  }

  /** @param {Binding} binding */
  require(binding) {
    const getter = this.follow(binding);
    if (getter || this.record.typed) return getter;
    const { specifier } = this.record.requests[binding.request];
    throw new SyntaxError(`The requested module '${specifier}' does not provide an export named '${binding.name}'`);
  }
}

function rejectAssignment() {
  throw new TypeError('Assignment to constant variable.');
}

/**
 * Runs a module's body, which yields what its top level awaits.
 * @param {Generator<unknown, void, unknown>} body
 */
async function runAwaiting(body) {
  for (let step = body.next(); !step.done; ) {
    let value;
    try {
      value = await step.value;
    } catch (error) {
      step = body.throw(error);
      continue;
    }
    step = body.next(value);
  }
}

module.exports = { BaseModule, ExportsModule, SourceModule };
