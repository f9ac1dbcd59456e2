// The functions of util that were removed after Node 22.

const types = () => require('../../node/util/types');

/** @type {Record<string, (value: unknown) => boolean>} */
const tests = {
  isBoolean: (value) => typeof value === 'boolean',
  isBuffer: (value) => require('../../node/buffer').Buffer.isBuffer(value),
  isDate: (value) => types().isDate(value),
  isError: (value) => value instanceof Error || Object.prototype.toString.call(value) === '[object Error]',
  isFunction: (value) => typeof value === 'function',
  isNull: (value) => value === null,
  isNullOrUndefined: (value) => value == null,
  isNumber: (value) => typeof value === 'number',
  isObject: (value) => typeof value === 'object' && value !== null,
  isPrimitive: (value) => Object(value) !== value,
  isRegExp: (value) => types().isRegExp(value),
  isString: (value) => typeof value === 'string',
  isSymbol: (value) => typeof value === 'symbol',
  isUndefined: (value) => value === undefined,
};

module.exports = tests;
require('../unmodelled')(module.exports, 'util', ['getCallSite', 'log']);
