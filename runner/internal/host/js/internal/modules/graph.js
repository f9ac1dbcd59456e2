// ES modules as a graph: finding each module's dependencies, and binding imports to exports.

const { codedError } = require('../errors');
const commonjs = require('./commonjs');
const { locate, loadBuiltin, isPath, directoryOf } = require('./locate');
const files = require('./native');
const { ExportsModule, SourceModule } = require('./records');

/** @typedef {import('./records').BaseModule} BaseModule */

/** @type {Map<unknown, BaseModule>} */
const registry = new Map();

/**
 * @typedef {object} Target What a specifier resolves to.
 * @property {unknown} key Its identity in the registry.
 * @property {string} [file]
 * @property {() => BaseModule} create
 */

/**
 * @param {string} specifier
 * @param {string} from
 * @param {import('./native').Site} [site] That of an import statement.
 * @returns {Target}
 */
function resolve(specifier, from, site) {
  if (/^(data|https?):/.test(specifier)) require('../loop').unsupported(`import of a ${specifier.split(':')[0]}: URL`);
  const local = specifier.replace(/^file:\/\//, '');
  // As in any URL, a query makes a module of its own.
  const [path, query = ''] = isPath(local) ? local.split(/(?=[?#])/) : [local];
  const found = locate(isPath(path) ? decodeURIComponent(path) : path, from, true, site);
  if (!found) throw notFound(path, from);
  const { file, builtin, foreign } = found;
  if (file) return fileTarget(file, query);
  if (builtin) return { key: builtin, create: () => new ExportsModule(() => loadBuiltin(builtin), 'builtin') };
  return { key: foreign?.exports, create: () => new ExportsModule(() => foreign?.exports, 'foreign') };
}

/**
 * @param {string} file
 * @returns {Target}
 */
function fileTarget(file, query = '') {
  const create = () => {
    if (commonjs.isModule(file)) return new SourceModule(file, files.compile(file), query);
    if (commonjs.isData(file)) return new ExportsModule(() => commonjs.load(file), 'json');
    return new ExportsModule(() => commonjs.load(file), 'commonjs', files.compile(file));
  };
  return { key: file + query, file, create };
}

/**
 * @param {string} specifier
 * @param {string} from
 */
function notFound(specifier, from) {
  if (specifier.startsWith('node:')) return codedError(Error, 'ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${specifier}`);
  const what = isPath(specifier)
    ? `module '${require('../../node/path').resolve(directoryOf(from), specifier)}'`
    : `package '${specifier}'`;
  return codedError(Error, 'ERR_MODULE_NOT_FOUND', `Cannot find ${what} imported from ${from}`);
}

/**
 * Node wants `with { type: 'json' }`. TypeScript is let off, as it is often compiled to require.
 * @param {Target} target
 * @param {string | undefined} type
 * @param {string} from
 */
function checkType({ file }, type, from) {
  if (file?.endsWith('.json') && type !== 'json' && /\.[cm]?js$/.test(from)) {
    throw codedError(TypeError, 'ERR_IMPORT_ATTRIBUTE_MISSING', `Module "file://${file}" needs an import attribute of "type: json"`);
  }
}

/**
 * Returns a module with everything that it imports loaded and bound.
 * @param {Target} target
 * @param {import('./native').Site} [importedAt]
 */
function link(target, importedAt) {
  /** @type {Map<unknown, BaseModule>} */
  const added = new Map();
  /** @type {(wanted: Target, site: BaseModule['importedAt']) => BaseModule} */
  const add = ({ key, create }, site) => {
    const found = registry.get(key) ?? added.get(key) ?? create();
    if (found.status === 'new') added.set(key, found);
    found.importedAt ??= site;
    return found;
  };
  const root = add(target, importedAt);
  const sources = [];
  for (const next of added.values()) {
    if (!(next instanceof SourceModule)) continue;
    sources.push(next);
    next.dependencies = next.record.requests.map(({ specifier, type, site }) => {
      const dependency = resolve(specifier, next.file, site);
      checkType(dependency, type, next.file);
      return add(dependency, site);
    });
  }
  sources.forEach((source) => source.bind());
  for (const [key, linked] of added) {
    linked.status = 'linked';
    registry.set(key, linked);
  }
  return root;
}

module.exports = { resolve, fileTarget, checkType, link };
