const { invalidArgValue } = require('../internal/errors');
const { Module, cache, extensions, makeRequire } = require('../internal/modules/commonjs');
const files = require('../internal/modules/native');

const COMPILE_CACHE = { FAILED: 0, ENABLED: 1, ALREADY_ENABLED: 2, DISABLED: 3 };

/** @param {unknown} filename An absolute path, or a file URL as an object or a string. */
function createRequire(filename) {
  const text = String(filename);
  const path = text.startsWith('file:') ? require('./url').fileURLToPath(text) : text;
  if (!path.startsWith('/')) {
    throw invalidArgValue('filename', filename, 'must be a file URL object, file URL string, or absolute path string');
  }
  return makeRequire(new Module(path));
}

module.exports = Object.assign(Module, {
  Module,
  _cache: cache,
  _extensions: extensions,
  builtinModules: files.builtinNames(),
  createRequire,
  isBuiltin: (/** @type {string} */ specifier) => files.builtin(specifier) !== '',
  // Named imports of built-in modules are always current here, and there is no cache on disk.
  syncBuiltinESMExports() {},
  enableCompileCache: () => ({ status: COMPILE_CACHE.DISABLED }),
  flushCompileCache() {},
  getCompileCacheDir() {},
  constants: { compileCacheStatus: COMPILE_CACHE },
});

require('../internal/unmodelled')(Module, 'module', [
  '_load', '_resolveFilename', 'findPackageJSON', 'findSourceMap', 'register', 'registerHooks', 'stripTypeScriptTypes',
  '_findPath', '_initPaths', '_nodeModulePaths', '_resolveLookupPaths', 'runMain', 'wrap',
  'SourceMap', 'getSourceMapsSupport', 'setSourceMapsSupport',
], ['globalPaths', 'wrapper']);

// Nothing would call a replacement for these.
for (const name of ['_load', '_resolveFilename']) {
  const original = Reflect.get(Module, name);
  Object.defineProperty(Module, name, {
    get: () => original,
    set() {
      require('../internal/loop').overlook(`a loader hook in module.${name}`);
    },
  });
}
