// Starts a program. CommonJS is in modules/commonjs and ES modules are in modules/import and modules/graph.

const commonjs = require('./modules/commonjs');

/** @param {string} file An absolute path. */
function runMain(file) {
  if (commonjs.isModule(file)) require('./modules/import').importMain(file);
  else commonjs.load(file, null, true);
}

module.exports = { runMain, isModule: commonjs.isModule };
