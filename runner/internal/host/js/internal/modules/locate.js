// Finds what a specifier names, for require and import alike.

const hooks = require('../hooks');
const files = require('./native');

/**
 * @typedef {object} Found Has one of the three.
 * @property {string} [file]
 * @property {string} [builtin]
 * @property {{ exports: any }} [foreign] The stand-in that the driver of a confirmation run supplied.
 */

/** @param {string} specifier */
const isPath = (specifier) => specifier[0] === '/' || specifier[0] === '.';

/**
 * @param {string} specifier
 * @param {string} from
 * @param {boolean} importing
 * @param {import('./native').Site} [site] That of an import statement.
 * @returns {Found | undefined}
 */
function locate(specifier, from, importing, site) {
  const builtin = files.builtin(specifier);
  if (builtin) return { builtin };
  const file = files.resolve(from, specifier, importing) || undefined;
  const foreign = hooks.foreignModule?.(specifier, from, file);
  if (foreign) return { foreign };
  if (!file && isPath(specifier)) files.refuseUnseen(from, specifier, site);
  return file ? { file } : undefined;
}

/** @type {Record<string, unknown>} */
const builtins = Object.create(null);

/**
 * @param {string} name
 * @returns {any}
 */
function loadBuiltin(name) {
  if (!(name in builtins)) {
    const modelled = files.isModelled(name);
    builtins[name] = modelled ? require('../../node/' + name) : require('./unmodelled')(name);
    if (modelled) hooks.builtinLoaded?.(name, builtins[name]);
  }
  return builtins[name];
}

/** @param {string} file */
const directoryOf = (file) => file.slice(0, file.lastIndexOf('/')) || '/';

module.exports = { locate, loadBuiltin, isPath, directoryOf };
