const clone = require('../internal/clone');

/** @type {(value: unknown, options?: { transfer?: unknown[] }) => unknown} */
module.exports = function structuredClone(value, options) {
  if (arguments.length === 0) throw require('../internal/errors').missingArgs('value');
  return clone(value, options?.transfer);
};
