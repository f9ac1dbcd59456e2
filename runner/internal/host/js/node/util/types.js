const isNamespace = require('../../internal/modules/is-namespace');

/** @type {{ kindOf(value: unknown): string }} */
const { kindOf } = native('values');

/** @typedef {(value: any) => boolean} Test */

/** @type {(kind: string) => Test} */
const ofKind = (kind) => (value) => kindOf(value) === kind;

/**
 * For the objects that the engine does not tell apart from plain ones.
 * @type {(...tags: string[]) => Test}
 */
const tagged =
  (...tags) =>
  (value) =>
    kindOf(value) !== '' && kindOf(value) !== 'Proxy' && tags.includes(value[Symbol.toStringTag]);

/** @type {Test} */
const isTypedArray = (value) => ArrayBuffer.isView(value) && !(value instanceof DataView);

/** @type {Record<string, Test>} */
const types = {
  isAnyArrayBuffer: (value) => types.isArrayBuffer(value) || types.isSharedArrayBuffer(value),
  isArgumentsObject: ofKind('Arguments'),
  isArrayBufferView: ArrayBuffer.isView,
  isAsyncFunction: tagged('AsyncFunction', 'AsyncGeneratorFunction'),
  isBoxedPrimitive: (value) => ['Number', 'String', 'Boolean', 'BigInt', 'Symbol'].includes(kindOf(value)),
  isDataView: (value) => ArrayBuffer.isView(value) && value instanceof DataView,
  isGeneratorFunction: tagged('GeneratorFunction', 'AsyncGeneratorFunction'),
  isGeneratorObject: tagged('Generator', 'AsyncGenerator'),
  isMapIterator: tagged('Map Iterator'),
  isModuleNamespaceObject: isNamespace,
  isNativeError: ofKind('Error'),
  isProxy: (value) => kindOf(value) === 'Proxy' && !isNamespace(value),
  isSetIterator: tagged('Set Iterator'),
  isTypedArray,
};

for (const kind of ['ArrayBuffer', 'Date', 'Map', 'Promise', 'RegExp', 'Set']) {
  types[`is${kind}`] = ofKind(kind);
}
for (const kind of ['Number', 'String', 'Boolean', 'BigInt', 'Symbol']) types[`is${kind}Object`] = ofKind(kind);
for (const tag of ['WeakMap', 'WeakSet', 'SharedArrayBuffer', 'KeyObject', 'CryptoKey', 'External']) {
  types[`is${tag}`] = tagged(tag);
}
for (const item of 'Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Float16 Float32 Float64 BigInt64 BigUint64'.split(
  ' ',
)) {
  types[`is${item}Array`] = (value) => isTypedArray(value) && value[Symbol.toStringTag] === `${item}Array`;
}

module.exports = types;
