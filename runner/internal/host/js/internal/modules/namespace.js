/**
 * Makes a module namespace object: read-only, sorted, and with live values that look like plain properties.
 * @param {import('./records').BaseModule} source
 * @param {Record<string, unknown>} [extra] Further names that it shows.
 * @returns {object}
 */
module.exports = function createNamespace(source, extra = {}) {
  /** @type {Map<string | symbol, () => unknown>} */
  const getters = new Map();
  const shape = Object.create(null);
  for (const name of [...new Set([...source.names(), ...Object.keys(extra)])].sort()) {
    const getter = Object.hasOwn(extra, name) ? () => extra[name] : source.getter(name);
    if (!getter) continue;
    getters.set(name, getter);
    Object.defineProperty(shape, name, { value: currentValue(getter), writable: true, enumerable: true });
  }
  Object.preventExtensions(Object.defineProperty(shape, Symbol.toStringTag, { value: 'Module' }));
  /** @param {string | symbol} key */
  const refreshed = (key) => {
    const getter = getters.get(key);
    if (getter) shape[key] = getter();
    return shape;
  };
  return new Proxy(shape, {
    get: (_, key) => refreshed(key)[key],
    getOwnPropertyDescriptor: (_, key) => Reflect.getOwnPropertyDescriptor(refreshed(key), key),
    set(_, key) {
      throw new TypeError(`Cannot assign to read only property '${String(key)}' of object '[object Module]'`);
    },
    defineProperty: () => false,
  });
};

/**
 * In a cycle, a binding may not be initialised yet.
 * @param {() => unknown} getter
 */
function currentValue(getter) {
  try {
    return getter();
  } catch {
    return undefined;
  }
}
