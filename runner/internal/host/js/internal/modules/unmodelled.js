// A built-in module that is not modelled can be loaded, destructured and extended, since programs
// often load more than one run needs. Whatever would depend on its behaviour stops the run.

const INSPECT = Symbol.for('nodejs.util.inspect.custom');

/**
 * @param {string} name Such as "dgram" or "dgram.createSocket".
 * @returns {any}
 */
module.exports = function unmodelled(name) {
  const standIn = require('../hooks').unmodelled?.(name);
  if (standIn) return standIn;
  const stop = () => require('../loop').unsupported(name);
  /** @type {Record<string, unknown>} */
  const members = Object.create(null);
  return new Proxy(Object.assign(function () {}, { [INSPECT]: stop }), {
    apply: stop,
    construct: stop,
    get(target, key) {
      if (key === Symbol.toPrimitive || key === Symbol.iterator || key === INSPECT) return stop;
      // Nothing is an instance, since making one stops the run.
      if (key === Symbol.hasInstance) return () => false;
      if (typeof key === 'symbol' || key === 'then' || key === '__esModule') return undefined;
      if (key === 'prototype') return target.prototype;
      // A flag such as isMainThread would be branched on, and no stand-in can be falsy.
      if (/^(is[A-Z]|parentPort$|workerData$)/.test(key)) require('../loop').unsupported(`${name}.${key}`);
      return (members[key] ??= unmodelled(`${name}.${key}`));
    },
  });
};
