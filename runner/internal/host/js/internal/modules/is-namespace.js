/** @type {{ kindOf(value: unknown): string, proxyParts(proxy: unknown): [object | null, object] }} */
const { kindOf, proxyParts } = native('values');

/**
 * Tells a module's namespace, which is a proxy in the model only, from a program's proxy. It sets off no trap.
 * @param {unknown} value
 * @returns {boolean}
 */
module.exports = function isNamespace(value) {
  const [target] = kindOf(value) === 'Proxy' ? proxyParts(value) : [null];
  if (target === null) return false;
  return kindOf(target) === 'Proxy' ? isNamespace(target) : Object.getOwnPropertyDescriptor(target, Symbol.toStringTag)?.value === 'Module';
};
