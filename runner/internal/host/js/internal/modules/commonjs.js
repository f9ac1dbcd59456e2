// CommonJS: require and its cache.

const hooks = require('../hooks');
const instantiate = require('./instantiate');
const { locate, loadBuiltin, directoryOf } = require('./locate');
const files = require('./native');

/** @type {Record<string, Module>} */
const cache = Object.create(null);

const extensions = Object.create(null);

/** @type {Module | undefined} */
let main;

class Module {
  /**
   * @param {string} [id]
   * @param {Module | null} [parent]
   */
  constructor(id = '', parent) {
    this.id = id;
    this.path = directoryOf(id);
    /** @type {any} */
    this.exports = {};
    this.filename = id;
    this.loaded = false;
    /** @type {Module[]} */
    this.children = [];
    this.paths = [`${this.path}/node_modules`];
    Object.defineProperty(this, 'parent', { value: parent, writable: true, configurable: true });
    parent?.children.push(this);
  }

  /** @param {string} specifier */
  require(specifier) {
    const found = find(hooks.concrete?.(specifier, 'text') ?? specifier, this.filename);
    if (found.file) return load(found.file, this);
    return found.builtin ? loadBuiltin(found.builtin) : found.foreign?.exports;
  }

  _compile() {
    require('../loop').unsupported('module._compile');
  }

  load() {
    require('../loop').unsupported('module.load');
  }
}

/**
 * @param {string} specifier
 * @param {string} from
 */
function find(specifier, from) {
  if (typeof specifier !== 'string') throw require('../errors').invalidArgType('id', 'string', specifier);
  const found = locate(specifier, from, false);
  if (found) return found;
  const { codedError } = require('../errors');
  if (specifier.startsWith('node:')) throw codedError(Error, 'ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${specifier}`);
  const error = new Error(`Cannot find module '${specifier}'\nRequire stack:\n- ${from}`);
  throw Object.assign(error, { code: 'MODULE_NOT_FOUND', requireStack: [from] });
}

/** @param {Module} owner */
function makeRequire(owner) {
  /** @param {string} specifier */
  const bound = (specifier) => owner.require(specifier);
  /** @type {(specifier: string, options?: { paths?: string[] }) => string} */
  bound.resolve = (specifier, options) => {
    const starts = options?.paths?.map((path) => require('../../node/path').resolve(path, 'index.js')) ?? [];
    return find(specifier, starts.find((from) => locate(specifier, from, false)) ?? starts[0] ?? owner.filename).file ?? specifier;
  };
  bound.main = main;
  bound.extensions = extensions;
  bound.cache = cache;
  return bound;
}

/** @param {string} file */
const isData = (file) => file.endsWith('.json') || file.endsWith('.node');

/** @param {string} file */
const isModule = (file) => !isData(file) && files.compile(file).module !== null;

/**
 * Returns a file's exports, running it unless it is in the cache.
 * @param {string} file
 * @param {Module | null} [parent]
 * @param {boolean} [isMain]
 */
function load(file, parent, isMain = false) {
  if (cache[file]) return cache[file].exports;
  const loading = (cache[file] = new Module(file, parent));
  if (isMain) main = Object.assign(loading, { id: '.' });
  try {
    run(loading);
    loading.loaded = true;
  } finally {
    if (!loading.loaded) delete cache[file];
  }
  return loading.exports;
}

/** @param {Module} loading */
function run(loading) {
  const file = loading.filename;
  if (Object.keys(extensions).some((extension) => file.endsWith(extension))) {
    require('../loop').overlook('a loader hook in require.extensions');
  }
  if (file.endsWith('.node')) {
    require('../loop').unsupported(`the native addon ${file}`);
  } else if (file.endsWith('.json')) {
    loading.exports = JSON.parse(files.read(file));
  } else {
    const unit = files.compile(file);
    if (unit.module) loading.exports = require('./import').requireModule(file);
    else runScript(loading, unit);
  }
}

/**
 * @param {Module} owner
 * @param {import('./native').Unit} unit
 */
function runScript(owner, unit) {
  const body = instantiate(owner.filename, unit, {});
  body.call(owner.exports, owner.exports, makeRequire(owner), owner, owner.filename, owner.path);
}

module.exports = { Module, cache, extensions, load, isData, isModule, makeRequire, runScript, mainModule: () => main };
