// Deep comparison, in assert's three strengths.

/** @type {{ kindOf(value: unknown): string }} */
const { kindOf } = native('values');

/** @typedef {'loose' | 'strict' | 'partial'} Mode In a partial comparison the actual value may hold more than is expected. */

/** @param {unknown} value */
const isObject = (value) => typeof value === 'object' && value !== null;

/** @param {object} value */
const tagOf = (value) => Object.prototype.toString.call(value);

/** @type {(a: unknown, b: unknown) => boolean} */
const sameKind = (a, b) => kindOf(a) === kindOf(b) || kindOf(a) === 'Proxy' || kindOf(b) === 'Proxy';

/** @type {(a: unknown, b: unknown) => boolean} */
const looselyEqual = (a, b) => a == b || Object.is(a, b);

class Comparison {
  /** @type {[object, object][]} The pairs under way, which count as equal when a cycle leads back to them. */
  #open = [];
  #mode;

  /** @param {Mode} mode */
  constructor(mode) {
    this.#mode = mode;
  }

  /** @type {(actual: any, expected: any) => boolean} */
  equal = (actual, expected) => {
    if (Object.is(actual, expected)) return true;
    if (!isObject(actual) || !isObject(expected)) {
      return this.#mode === 'loose' && !isObject(actual) && !isObject(expected) && looselyEqual(actual, expected);
    }
    if (tagOf(actual) !== tagOf(expected) || !sameKind(actual, expected)) return false;
    if (this.#mode === 'strict' && Object.getPrototypeOf(actual) !== Object.getPrototypeOf(expected)) return false;
    if (this.#open.some((pair) => pair[0] === actual && pair[1] === expected)) return true;
    this.#open.push([actual, expected]);
    const same = this.#sameContents(actual, expected) && this.#sameProperties(actual, expected);
    this.#open.pop();
    return same;
  };

  /** @type {(actual: number, expected: number) => boolean} */
  #sameCount(actual, expected) {
    return this.#mode === 'partial' ? actual >= expected : actual === expected;
  }

  /** @type {(actual: any, expected: any) => boolean} */
  #sameContents(actual, expected) {
    if (Array.isArray(expected)) {
      return this.#mode === 'partial'
        ? this.#inOrder(Object.values(actual), Object.values(expected))
        : actual.length === expected.length;
    }
    if (expected instanceof DataView || expected instanceof ArrayBuffer) {
      const { bytes, bytesOf } = require('../buffer/encodings');
      return bytes.compare(bytesOf(actual, 'actual'), bytesOf(expected, 'expected')) === 0;
    }
    if (expected instanceof Error) {
      const wanted = (/** @type {string} */ key) => this.#mode !== 'partial' || Reflect.get(expected, key);
      return ['name', 'message', 'cause', 'errors']
        .filter(wanted)
        .every((key) => this.equal(actual[key], Reflect.get(expected, key)));
    }
    switch (kindOf(expected)) {
      case 'Set':
      case 'Map':
        return this.#sameCount(actual.size, expected.size) && this.#sameMembers(actual, expected);
      case 'RegExp':
        return String(actual) === String(expected) && actual.lastIndex === expected.lastIndex;
      case 'Date':
      case 'Number':
      case 'String':
      case 'Boolean':
      case 'BigInt':
      case 'Symbol':
        return Object.is(actual.valueOf(), expected.valueOf());
    }
    const tag = expected[Symbol.toStringTag];
    return tag === 'URL' ? actual.href === expected.href : !['WeakMap', 'WeakSet', 'Promise'].includes(tag);
  }

  /** @type {(actual: unknown[], expected: unknown[]) => boolean} */
  #inOrder(actual, expected) {
    let found = 0;
    for (const item of actual) if (found < expected.length && this.equal(item, expected[found])) found++;
    return found === expected.length;
  }

  /**
   * Members that are the same value pair off at once; the rest each need an equal partner of their own.
   * @type {(actual: Map<unknown, unknown> | Set<unknown>, expected: Map<unknown, unknown> | Set<unknown>) => boolean}
   */
  #sameMembers(actual, expected) {
    const paired = (/** @type {unknown} */ key) =>
      actual.has(key) &&
      expected.has(key) &&
      (actual instanceof Set || expected instanceof Set || this.equal(actual.get(key), expected.get(key)));
    const [spare, wanted] = [actual, expected].map((collection) =>
      Array.from(collection.entries()).filter(([key]) => !paired(key)),
    );
    return wanted.every(([key, value]) => {
      const index = spare.findIndex((entry) => this.equal(entry[0], key) && this.equal(entry[1], value));
      return index >= 0 && spare.splice(index, 1);
    });
  }

  /** @type {(value: object) => (string | symbol)[]} */
  #keys(value) {
    const symbols =
      this.#mode === 'loose' ? [] : Object.getOwnPropertySymbols(value).filter((key) => isListed(value, key));
    const names = Object.keys(value);
    return [
      ...(this.#mode === 'partial' && Array.isArray(value) ? names.filter((name) => !/^\d+$/.test(name)) : names),
      ...symbols,
    ];
  }

  /** @type {(actual: any, expected: any) => boolean} */
  #sameProperties(actual, expected) {
    const keys = this.#keys(expected);
    return (
      this.#sameCount(this.#keys(actual).length, keys.length) &&
      keys.every((key) => isListed(actual, key) && this.equal(actual[key], expected[key]))
    );
  }
}

/** @type {(value: object, key: PropertyKey) => boolean} */
const isListed = (value, key) => Object.prototype.propertyIsEnumerable.call(value, key);

/** @type {(mode: Mode) => (actual: unknown, expected: unknown) => boolean} */
const deeply = (mode) => (actual, expected) => new Comparison(mode).equal(actual, expected);

module.exports = {
  isDeepEqual: deeply('loose'),
  isDeepStrictEqual: deeply('strict'),
  isPartOf: deeply('partial'),
  looselyEqual,
};
