// Between callbacks and promises.

const { validateFunction } = require('../validate');

const custom = Symbol.for('nodejs.util.promisify.custom');

/** @type {<T extends Function>(fn: T) => T} */
const ownPromiseForm = (fn) => Object.defineProperty(fn, custom, { value: fn, configurable: true });

/** @param {Function} original */
function promisify(original) {
  validateFunction(original, 'original');
  const provided = Reflect.get(original, custom);
  if (provided) {
    validateFunction(provided, 'util.promisify.custom');
    return ownPromiseForm(provided);
  }
  /** @type {(this: unknown, ...args: unknown[]) => Promise<unknown>} */
  function promised(...args) {
    return new Promise((resolve, reject) => {
      const result = original.call(this, ...args, (/** @type {unknown} */ error, /** @type {unknown} */ value) =>
        error ? reject(error) : resolve(value),
      );
      if (result instanceof Promise && require('../loop').version > 20) {
        const text = 'Calling promisify on a function that returns a Promise is likely a mistake.';
        require('../../node/process').emitWarning(text, 'DeprecationWarning', 'DEP0174');
      }
    });
  }
  Object.setPrototypeOf(promised, Object.getPrototypeOf(original));
  return Object.defineProperties(ownPromiseForm(promised), Object.getOwnPropertyDescriptors(original));
}

promisify.custom = custom;

/**
 * A callback would take a falsy reason for success.
 * @param {unknown} reason
 */
function asFailure(reason) {
  return (
    reason ||
    Object.assign(
      require('../errors').codedError(Error, 'ERR_FALSY_VALUE_REJECTION', 'Promise was rejected with falsy value'),
      { reason },
    )
  );
}

/** @param {(...args: unknown[]) => Promise<unknown>} original */
function callbackify(original) {
  validateFunction(original, 'original');
  /** @type {(this: unknown, ...args: any[]) => void} */
  function callbackified(...args) {
    const last = args.pop();
    validateFunction(last, 'last argument');
    const { nextTick } = require('../loop');
    const callback = last.bind(this);
    original.apply(this, args).then(
      (value) => nextTick(callback, null, value),
      (reason) => nextTick(callback, asFailure(reason)),
    );
  }
  return Object.defineProperties(callbackified, {
    name: { value: `${original.name}Callbackified` },
    length: { value: original.length + 1 },
  });
}

module.exports = { callbackify, promisify };
