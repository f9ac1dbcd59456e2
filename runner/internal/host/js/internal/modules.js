// Starts a program. CommonJS is in modules/commonjs and ES modules are in modules/import and modules/graph.

const commonjs = require('./modules/commonjs');

/** @param {string} file An absolute path. */
function runMain(file) {
  if (commonjs.isModule(file)) require('./modules/import').importMain(file);
  else commonjs.load(file, null, true);
}

/**
 * Runs text as `node -e` does, with the built-in modules as globals.
 * @param {string} text
 * @param {string} cwd
 */
function runSource(text, cwd) {
  const file = `${cwd}/[eval]`;
  const files = require('./modules/native');
  const unit = files.compileText(text);
  const names = files.builtinNames().filter((name) => /^[a-z]\w*$/.test(name) && !(name in globalThis));
  const { loadBuiltin } = require('./modules/locate');
  require('./lazy')(globalThis, Object.fromEntries(names.map((name) => [name, () => loadBuiltin(name)])));
  if (unit.module) require('./modules/import').importMain(file, unit);
  else commonjs.runScript(new commonjs.Module(file), unit);
}

module.exports = { runMain, runSource };
