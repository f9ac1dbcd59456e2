// Buffer's methods for reading and writing numbers: readUInt32LE, writeDoubleBE, readIntLE and their like.

const { validateInteger } = require('../validate');

const errors = () => require('../errors');

/** @type {(buffer: Uint8Array, offset: number, size: number) => DataView} */
function viewAt(buffer, offset, size) {
  if (typeof offset === 'number' && buffer.length < size) {
    throw errors().codedError(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', 'Attempt to access memory outside buffer bounds');
  }
  if (Number.isInteger(offset) && (offset < 0 || offset + size > buffer.length)) {
    throw errors().outOfRange('offset', `>= 0 and <= ${buffer.length - size}`, offset);
  }
  validateInteger(offset, 'offset');
  return new DataView(buffer.buffer, buffer.byteOffset + offset, size);
}

/** @type {(value: number | bigint, size: number, signed: boolean) => void} */
function validateFits(value, size, signed) {
  const bits = size * 8 - Number(signed);
  const least = signed ? -(2 ** bits) : 0;
  if (!(value < least || value >= 2 ** bits)) return;
  const n = typeof value === 'bigint' ? 'n' : '';
  const power = `2${n} ** ${bits}${n}`;
  const range =
    size > 4 ? `>= ${signed ? `-(${power})` : `0${n}`} and < ${power}` : `>= ${least} and <= ${2 ** bits - 1}`;
  throw errors().outOfRange('value', range, value);
}

/** @type {Record<string, Function>} */
const methods = {};

/** @type {(name: string, read: Function, write: Function) => void} */
function define(name, read, write) {
  const alias = name.replace('UInt', 'Uint');
  methods[`read${name}`] = methods[`read${alias}`] = read;
  methods[`write${name}`] = methods[`write${alias}`] = write;
}

/** @type {(name: string, viewType: string, size: number, little: boolean) => void} */
function defineFixed(name, viewType, size, little) {
  define(
    name,
    /** @this {Uint8Array} */
    function (offset = 0) {
      const view = viewAt(this, offset, size);
      return Reflect.get(view, `get${viewType}`).call(view, 0, little);
    },
    /** @type {(this: Uint8Array, value: number | bigint, offset?: number) => number} */
    function (value, offset = 0) {
      if (!viewType.startsWith('Float')) validateFits(value, size, viewType.includes('Int'));
      const view = viewAt(this, offset, size);
      Reflect.get(view, `set${viewType}`).call(view, 0, value, little);
      return offset + size;
    },
  );
}

/** @type {(name: string, signed: boolean, little: boolean) => void} */
function defineVariable(name, signed, little) {
  define(
    name,
    /** @type {(this: Uint8Array, offset: number, size: number) => number} */
    function (offset, size) {
      validateInteger(size, 'byteLength', 1, 6);
      const view = viewAt(this, offset, size);
      let value = 0;
      for (let i = 0; i < size; i++) value += view.getUint8(little ? i : size - 1 - i) * 256 ** i;
      return signed && value >= 256 ** size / 2 ? value - 256 ** size : value;
    },
    /** @type {(this: Uint8Array, value: number, offset: number, size: number) => number} */
    function (value, offset, size) {
      validateInteger(size, 'byteLength', 1, 6);
      validateFits(value, size, signed);
      const view = viewAt(this, offset, size);
      for (let i = 0; i < size; i++) view.setUint8(little ? i : size - 1 - i, Math.floor(Math.trunc(value) / 256 ** i));
      return offset + size;
    },
  );
}

defineFixed('UInt8', 'Uint8', 1, true);
defineFixed('Int8', 'Int8', 1, true);
for (const order of ['LE', 'BE']) {
  const little = order === 'LE';
  defineFixed(`UInt16${order}`, 'Uint16', 2, little);
  defineFixed(`Int16${order}`, 'Int16', 2, little);
  defineFixed(`UInt32${order}`, 'Uint32', 4, little);
  defineFixed(`Int32${order}`, 'Int32', 4, little);
  defineFixed(`BigUInt64${order}`, 'BigUint64', 8, little);
  defineFixed(`BigInt64${order}`, 'BigInt64', 8, little);
  defineFixed(`Float${order}`, 'Float32', 4, little);
  defineFixed(`Double${order}`, 'Float64', 8, little);
  defineVariable(`UInt${order}`, false, little);
  defineVariable(`Int${order}`, true, little);
}

module.exports = methods;
