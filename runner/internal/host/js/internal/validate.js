// Argument checks that throw what Node throws. The errors load only when a check fails.

const hooks = require('./hooks');

const errors = () => require('./errors');

/**
 * @param {string} type
 * @returns {(value: unknown, name: string) => void}
 */
const typeCheck = (type) => (value, name) => {
  if (typeof value !== type && !hooks.standsIn?.(value)) throw errors().invalidArgType(name, type, value);
};

/** @type {(value: unknown, name: string) => void} */
function validateObject(value, name) {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) {
    throw errors().invalidArgType(name, 'Object', value);
  }
}

/** @type {(value: unknown, name: string) => void} */
function validateArray(value, name) {
  if (!Array.isArray(value)) throw errors().invalidArgType(name, 'Array', value);
}

/** @type {(value: unknown, name: string, min?: number, max?: number) => void} */
function validateNumber(value, name, min, max) {
  if (hooks.standsIn?.(value)) return;
  if (typeof value !== 'number') throw errors().invalidArgType(name, 'number', value);
  if ((min === undefined || value >= min) && (max === undefined || value <= max)) return;
  const bounds = [min !== undefined && `>= ${min}`, max !== undefined && `<= ${max}`];
  throw errors().outOfRange(name, bounds.filter(Boolean).join(' && '), value);
}

/** @type {(value: unknown, name: string, min?: number, max?: number) => void} */
function validateInteger(value, name, min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER) {
  if (typeof value === 'number' && !Number.isInteger(value)) throw errors().outOfRange(name, 'an integer', value);
  validateNumber(value, name, min, max);
}

/**
 * A signal that is left out passes.
 * @type {(signal: unknown, name: string) => void}
 */
function validateAbortSignal(signal, name) {
  if (signal === undefined || hooks.standsIn?.(signal) || (signal !== null && typeof signal === 'object' && 'aborted' in signal)) return;
  throw errors().invalidArgType(name, 'AbortSignal', signal);
}

/** @type {(value: unknown, name: string, allowed: unknown[]) => void} */
function validateOneOf(value, name, allowed) {
  if (allowed.includes(value)) return;
  const list = allowed.map((choice) => (typeof choice === 'string' ? `'${choice}'` : String(choice)));
  throw errors().invalidArgValue(name, value, `must be one of: ${list.join(', ')}`);
}

module.exports = {
  validateAbortSignal,
  validateArray,
  validateBoolean: typeCheck('boolean'),
  validateFunction: typeCheck('function'),
  validateInteger,
  validateNumber,
  validateObject,
  validateOneOf,
  validateString: typeCheck('string'),
};
