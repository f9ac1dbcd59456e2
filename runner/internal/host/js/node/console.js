const consoleMethods = require('../internal/console/methods');
const { writerTo } = require('../internal/console/output');

const globalConsole = consoleMethods({ out: writerTo(1), err: writerTo(2), groupWidth: 2 });

// These only speak to an inspector, and none is attached.
for (const name of ['profile', 'profileEnd', 'timeStamp']) globalConsole[name] = () => {};
globalConsole.createTask = () => ({ run: (/** @type {() => unknown} */ task) => task() });
globalConsole.context = () => require('../internal/loop').unsupported('console.context');

module.exports = Object.defineProperties(globalConsole, {
  Console: { get: () => require('../internal/console/class'), enumerable: true, configurable: true },
  [Symbol.toStringTag]: { value: 'console', configurable: true },
});
