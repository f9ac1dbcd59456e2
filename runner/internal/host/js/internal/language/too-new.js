// goja has built-in functions that the modelled version of Node may not. A program that tests for one,
// or calls it, must find it missing.

/** @type {[since: number, owner: object, names: string[]][]} */
const additions = [
  [22, Promise, ['withResolvers']],
  [22, Object, ['groupBy']],
  [22, Map, ['groupBy']],
  [22, Set.prototype, ['union', 'intersection', 'difference', 'symmetricDifference', 'isSubsetOf', 'isSupersetOf', 'isDisjointFrom']],
  [24, Promise, ['try']],
  [24, RegExp, ['escape']],
  [26, Map.prototype, ['getOrInsert', 'getOrInsertComputed']],
  [26, WeakMap.prototype, ['getOrInsert', 'getOrInsertComputed']],
  [26, Uint8Array, ['fromBase64', 'fromHex']],
  [26, Uint8Array.prototype, ['toBase64', 'toHex', 'setFromBase64', 'setFromHex']],
];

require('./promises'); // It keeps its own withResolvers.

for (const [since, owner, names] of additions) {
  if (require('../loop').version < since) names.forEach((name) => Reflect.deleteProperty(owner, name));
}
