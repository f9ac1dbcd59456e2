const hooks = require('../hooks');
const language = require('../language/runtime');
const files = require('./native');

/**
 * Makes the function that holds a file's code.
 * @param {string} file
 * @param {import('./native').Unit} unit
 * @param {object} imports For an ES module, its imports as accessors.
 * @param {string} [query] What follows the path in an ES module's URL.
 */
module.exports = function instantiate(file, unit, imports, query = '') {
  language.prepareFor(unit);
  hooks.fileLoaded?.(unit);
  /** @type {(specifier: unknown, options: unknown) => Promise<unknown>} */
  const importer = (specifier, options) => require('./import').importDynamically(specifier, file, options);
  if (unit.module) {
    /** @type {object | undefined} */
    let meta;
    Object.defineProperty(importer, 'meta', { get: () => (meta ??= require('./import').importMeta(file, query)) });
  }
  return files.instantiate(unit, imports, importer, language);
};
