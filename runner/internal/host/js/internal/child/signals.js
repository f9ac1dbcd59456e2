// Signals by name and number.

const errors = require('../errors');

/** @returns {Record<string, number>} */
const numbers = () => require('../os-constants').signals;

/** @param {string | null} name */
const signalNumber = (name) => numbers()[String(name)];

/**
 * @param {unknown} signal A name or a number.
 * @returns {string}
 */
function signalName(signal) {
  const wanted = typeof signal === 'string' ? signal.toUpperCase() : signal;
  const found = Object.entries(numbers()).find(([name, number]) => name === wanted || number === wanted);
  if (!found) throw errors.codedError(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${signal}`);
  return found[0];
}

module.exports = { signalName, signalNumber };
