// Nothing is ever collected, which the language allows and short programs can expect.
module.exports = class WeakRef {
  #target;

  /** @param {object | symbol} target */
  constructor(target) {
    if (Object(target) !== target && typeof target !== 'symbol') {
      throw new TypeError(`Invalid WeakRef constructor: invalid target ${String(target)}`);
    }
    this.#target = target;
  }

  deref() {
    return this.#target;
  }

  get [Symbol.toStringTag]() {
    return 'WeakRef';
  }
};
