// What a Buffer can do beyond a Uint8Array.

const { validateInteger } = require('../validate');
const { bytes, requireEncoding } = require('./encodings');

const errors = () => require('../errors');

const limits = { INSPECT_MAX_BYTES: 50 };

/** @type {(value: unknown, name: string) => void} */
function validateBytes(value, name) {
  if (!(value instanceof Uint8Array)) throw errors().invalidArgType(name, ['Buffer', 'Uint8Array'], value);
}

/** @type {(text: string, encoding: unknown) => Uint8Array<ArrayBuffer>} */
const encode = (text, encoding) => new Uint8Array(bytes.encode(text, requireEncoding(encoding)));

/** @type {(value: unknown, most: number) => number} */
const clamp = (value, most) => Math.min(Math.max(Math.trunc(Number(value)) || 0, 0), most);

/** @type {(buffer: Uint8Array, value: unknown, offset: unknown, encoding: unknown, forwards: boolean) => number} */
function search(buffer, value, offset, encoding, forwards) {
  if (typeof offset === 'string') return search(buffer, value, undefined, offset, forwards);
  const part =
    typeof value === 'string' ? encode(value, encoding) : typeof value === 'number' ? Uint8Array.of(value) : value;
  if (!(part instanceof Uint8Array)) {
    throw errors().invalidArgType('value', ['number', 'string', 'Buffer', 'Uint8Array'], value);
  }
  let from = Math.trunc(Number(offset));
  if (Number.isNaN(from)) from = forwards ? 0 : buffer.length;
  if (from < 0) from += buffer.length;
  if (!forwards) return from < 0 ? -1 : bytes.lastIndexOf(buffer.subarray(0, from + part.length), part);
  const start = clamp(from, buffer.length);
  const found = bytes.indexOf(buffer.subarray(start), part);
  return found < 0 ? -1 : start + found;
}

/**
 * How many of the bytes fit into the room without cutting a character.
 * @type {(encoded: Uint8Array, room: number, encoding: string) => number}
 */
function wholeCharacters(encoded, room, encoding) {
  if (encoded.length <= room) return encoded.length;
  if (encoding === 'utf16le') return room - (room % 2);
  let end = room;
  while (encoding === 'utf8' && (encoded[end] & 0xc0) === 0x80) end--;
  return end;
}

class Bytes extends Uint8Array {
  /**
   * @param {unknown} [encoding]
   * @returns {string}
   */
  toString(encoding, start = 0, end = this.length) {
    const whole = start === 0 && end === this.length;
    return bytes.decode(
      whole ? this : this.subarray(clamp(start, this.length), clamp(end, this.length)),
      requireEncoding(encoding),
    );
  }

  toJSON() {
    return { type: 'Buffer', data: Array.from(this) };
  }

  /** @type {(start?: number, end?: number) => any} */
  slice(start, end) {
    return this.subarray(start, end);
  }

  /** @param {Uint8Array} other */
  equals(other) {
    validateBytes(other, 'otherBuffer');
    return bytes.compare(this, other) === 0;
  }

  /** @type {(target: Uint8Array, targetStart?: number, targetEnd?: number, start?: number, end?: number) => number} */
  compare(target, targetStart, targetEnd, start, end) {
    validateBytes(target, 'target');
    return bytes.compare(this.subarray(start, end), target.subarray(targetStart, targetEnd));
  }

  /** @param {Uint8Array} target */
  copy(target, targetStart = 0, sourceStart = 0, sourceEnd = this.length) {
    validateBytes(target, 'target');
    for (const [name, value] of Object.entries({ targetStart, sourceStart, sourceEnd })) {
      if (value < 0) throw errors().outOfRange(name, '>= 0', value);
    }
    if (targetStart >= target.length) return 0;
    const part = this.subarray(sourceStart, sourceEnd).subarray(0, target.length - targetStart);
    target.set(part, targetStart);
    return part.length;
  }

  /**
   * @param {string} text
   * @param {any[]} rest An offset, a length and an encoding, each of which may be left out.
   */
  write(text, ...rest) {
    const encoding = requireEncoding(typeof rest.at(-1) === 'string' ? rest.pop() : undefined);
    const [offset = 0, length = this.length] = rest;
    validateInteger(offset, 'offset', 0, this.length);
    validateInteger(length, 'length', 0, this.length);
    if (typeof text !== 'string') {
      throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'argument must be a string');
    }
    const encoded = encode(text, encoding);
    const count = wholeCharacters(encoded, Math.min(length, this.length - offset), encoding);
    this.set(encoded.subarray(0, count), offset);
    return count;
  }

  /**
   * @param {any} value
   * @param {any[]} rest An offset, an end and an encoding, each of which may be left out.
   */
  fill(value, ...rest) {
    const encoding = typeof rest.at(-1) === 'string' ? rest.pop() : undefined;
    const [offset = 0, end = this.length] = rest;
    validateInteger(offset, 'offset', 0);
    validateInteger(end, 'end', 0, this.length);
    const pattern = typeof value === 'string' && value !== '' ? encode(value, encoding) : value;
    if (!(pattern instanceof Uint8Array)) return super.fill(pattern, offset, end);
    if (pattern.length === 0) throw errors().invalidArgValue('value', value);
    if (pattern.length === 1) return super.fill(pattern[0], offset, end);
    const range = this.subarray(offset, end);
    range.set(pattern.subarray(0, range.length));
    for (let filled = pattern.length; filled < range.length; filled *= 2) range.copyWithin(filled, 0, filled);
    return this;
  }

  /** @type {(value: unknown, offset?: unknown, encoding?: unknown) => number} */
  indexOf(value, offset, encoding) {
    return search(this, value, offset, encoding, true);
  }

  /** @type {(value: unknown, offset?: unknown, encoding?: unknown) => number} */
  lastIndexOf(value, offset, encoding) {
    return search(this, value, offset, encoding, false);
  }

  /** @type {(value: unknown, offset?: unknown, encoding?: unknown) => boolean} */
  includes(value, offset, encoding) {
    return search(this, value, offset, encoding, true) >= 0;
  }

  swap16() {
    return swap(this, 2);
  }

  swap32() {
    return swap(this, 4);
  }

  swap64() {
    return swap(this, 8);
  }

  get parent() {
    return this.buffer;
  }

  get offset() {
    return this.byteOffset;
  }

  inspect() {
    const shown = this.toString('hex', 0, limits.INSPECT_MAX_BYTES).replace(/..(?!$)/g, '$& ');
    const more = this.length - limits.INSPECT_MAX_BYTES;
    return `<${this.constructor.name} ${shown}${more > 0 ? ` ... ${more} more byte${more > 1 ? 's' : ''}` : ''}>`;
  }
}

/** @type {(buffer: Bytes, size: number) => Bytes} */
function swap(buffer, size) {
  if (buffer.length % size !== 0) {
    throw errors().codedError(
      RangeError,
      'ERR_INVALID_BUFFER_SIZE',
      `Buffer size must be a multiple of ${size * 8}-bits`,
    );
  }
  for (let i = 0; i < buffer.length; i += size) buffer.subarray(i, i + size).reverse();
  return buffer;
}

Object.assign(Bytes.prototype, require('./numbers'), {
  toLocaleString: Bytes.prototype.toString,
  [Symbol.for('nodejs.util.inspect.custom')]: Bytes.prototype.inspect,
});

// Node does not document these, but parsers such as busboy call them for speed.
for (const encoding of ['ascii', 'base64', 'base64url', 'hex', 'latin1', 'ucs2', 'utf8']) {
  Object.assign(Bytes.prototype, {
    /** @type {(this: Uint8Array, start?: number, end?: number) => string} */
    [`${encoding}Slice`](start, end) {
      return Bytes.prototype.toString.call(this, encoding, start, end);
    },
    /** @type {(this: Uint8Array, text: string, offset?: number, length?: number) => number} */
    [`${encoding}Write`](text, offset, length) {
      return Bytes.prototype.write.call(this, text, offset, length, encoding);
    },
  });
}

module.exports = { Bytes, encode, limits, validateBytes };
