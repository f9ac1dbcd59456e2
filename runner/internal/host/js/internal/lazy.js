/**
 * Gives an object properties that are made when first read, so that a module pays only for the parts in use.
 * @template {object} Target
 * @template {Record<string, () => unknown>} Makers
 * @param {Target} target
 * @param {Makers} makers
 * @returns {Target & { [Name in keyof Makers]: ReturnType<Makers[Name]> }}
 */
module.exports = function defineLazily(target, makers) {
  for (const name of Object.keys(makers)) {
    const settle = (/** @type {unknown} */ value) => {
      Reflect.defineProperty(target, name, { value, writable: true, enumerable: true, configurable: true });
      return value;
    };
    Object.defineProperty(target, name, {
      get: () => settle(makers[name]()),
      set: settle,
      enumerable: true,
      configurable: true,
    });
  }
  return /** @type {any} */ (target);
};
