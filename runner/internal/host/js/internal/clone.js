// The structured clone algorithm, for structuredClone and for messages between ports.

const hooks = require('./hooks');

/** @type {{ kindOf(value: unknown): string }} */
const { kindOf } = native('values');

/** @param {string} message */
const cloneError = (message) => new (require('../globals/DOMException'))(message, 'DataCloneError');

const errorTypes = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
const uncloneableTags = ['WeakMap', 'WeakSet', 'WeakRef', 'Generator', 'AsyncGenerator', 'Promise'];

/** @type {WeakSet<object>} What markAsUncloneable was given. Arrays, collections, dates and buffers are cloned all the same. */
const marked = new WeakSet();

/** @param {any} view */
const viewType = (view) => (view instanceof DataView ? DataView : Reflect.get(globalThis, view[Symbol.toStringTag]));

/**
 * A copy without the members that may lead back to the original.
 * @type {(value: any, kind: string, copy: (value: any) => any) => any}
 */
function shell(value, kind, copy) {
  if (typeof value === 'function') throw cloneError(`${value} could not be cloned.`);
  if (kind === 'Proxy' || kind === 'Symbol') throw cloneError('#<Object> could not be cloned.');
  if (uncloneableTags.includes(value[Symbol.toStringTag])) {
    throw cloneError(`#<${value[Symbol.toStringTag]}> could not be cloned.`);
  }
  if (marked.has(value) && (kind === 'Object' || kind === 'Error')) throw cloneError('Cannot clone object of unsupported type.');
  if (ArrayBuffer.isView(value)) {
    return new (viewType(value))(
      copy(value.buffer),
      value.byteOffset,
      Reflect.get(value, 'length') ?? value.byteLength,
    );
  }
  switch (kind) {
    case 'Array':
      return new Array(value.length);
    case 'ArrayBuffer':
      return value.slice(0);
    case 'Date':
      return new Date(value.getTime());
    case 'RegExp':
      return new RegExp(value.source, value.flags);
    case 'Map':
      return new Map();
    case 'Set':
      return new Set();
    case 'Error':
      return new (errorTypes.find((type) => type.name === value.name) ?? Error)(value.message || undefined);
    case 'Number':
    case 'String':
    case 'Boolean':
    case 'BigInt':
      return Object(value.valueOf());
    default:
      return {};
  }
}

/** @type {(twin: any, value: any, kind: string, copy: (value: any) => any) => void} */
function fill(twin, value, kind, copy) {
  /** @type {(key: string, enumerable: boolean) => void} */
  const carry = (key, enumerable) =>
    Object.defineProperty(twin, key, { value: copy(value[key]), enumerable, writable: true, configurable: true });
  if (kind === 'Map') for (const [key, item] of value) twin.set(copy(key), copy(item));
  else if (kind === 'Set') for (const item of value) twin.add(copy(item));
  else if (kind === 'Error') {
    for (const key of ['stack', 'cause'].filter((name) => Object.hasOwn(value, name))) carry(key, false);
  } else if (kind === 'Array' || Object.getPrototypeOf(twin) === Object.prototype) {
    for (const key of Object.keys(value)) carry(key, true);
  }
}

/**
 * @param {unknown} root
 * @param {Iterable<any>} [transfer] What moves and is not copied: an ArrayBuffer is detached, anything else is kept as it is.
 * @param {Map<any, any>} [successors] What takes the place of some of the things that move.
 * @returns {any}
 */
function clone(root, transfer = [], successors = new Map()) {
  const moved = Array.from(transfer);
  const twins = new Map(moved.map((item) => [item, kindOf(item) === 'ArrayBuffer' ? item.slice(0) : (successors.get(item) ?? item)]));
  /** @type {(value: any) => any} */
  function copy(value) {
    if (typeof value === 'symbol') throw cloneError(`${String(value)} could not be cloned.`);
    const kind = kindOf(value);
    if (kind === '' || hooks.standsIn?.(value)) return value;
    if (!twins.has(value)) {
      twins.set(value, shell(value, kind, copy));
      fill(twins.get(value), value, kind, copy);
    }
    return twins.get(value);
  }
  const result = copy(root);
  for (const item of moved) if (kindOf(item) === 'ArrayBuffer') native('bytes').detach(item);
  return result;
}

clone.markAsUncloneable = (/** @type {any} */ value) => void (Object(value) === value && marked.add(value));

module.exports = clone;
