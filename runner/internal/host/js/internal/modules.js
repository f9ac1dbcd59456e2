// Starts a program. CommonJS is in modules/commonjs and ES modules are in modules/import and modules/graph.

const commonjs = require('./modules/commonjs');

/** @param {string} file An absolute path. */
function runMain(file) {
  if (commonjs.isModule(file)) require('./modules/import').importMain(file);
  else commonjs.load(file, null, true);
}

/**
 * Runs text as `node -e` does.
 * @param {string} text
 * @param {string} cwd
 */
function runSource(text, cwd) {
  const file = `${cwd}/[eval]`;
  const unit = require('./modules/native').compileText(text);
  if (unit.module) require('./modules/import').importMain(file, unit);
  else commonjs.runScript(new commonjs.Module(file), unit);
}

module.exports = { runMain, runSource };
