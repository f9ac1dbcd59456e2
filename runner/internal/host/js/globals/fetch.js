/** @type {(input: unknown, init?: Record<string, any>) => Promise<unknown>} */
module.exports = function fetch(input, init) {
  return require('../internal/fetch/fetch')(input, init);
};
