const errors = require('../internal/errors');
const defineLazily = require('../internal/lazy');
const local = require('../internal/net/lookup');
const { validateFunction } = require('../internal/validate');

/** @type {(host: string, options: any, callback?: any) => void} */
function lookup(host, options, callback) {
  if (typeof options === 'function') [options, callback] = [{}, options];
  if (typeof host !== 'string') throw errors.invalidArgType('hostname', 'string', host);
  validateFunction(callback, 'callback');
  const family = typeof options === 'number' ? options : options?.family;
  local.lookup(host, (found) => (options?.all ? callback(null, [found]) : callback(null, found.address, found.family)), family || 4);
}

Object.defineProperty(lookup, Symbol.for('nodejs.util.promisify.custom'), { get: () => require('./dns/promises').lookup });

module.exports = { ADDRCONFIG: 32, ALL: 16, V4MAPPED: 8, lookup, ...local.errorCodes, ...local.resultOrder };

defineLazily(module.exports, { promises: () => require('./dns/promises') });
require('../internal/unmodelled')(module.exports, 'dns', local.QUERIES);
