// Nothing is ever collected, so the callback never runs.
module.exports = class FinalizationRegistry {
  #tokens = new Set();

  /** @param {unknown} cleanup */
  constructor(cleanup) {
    if (typeof cleanup !== 'function') throw new TypeError('FinalizationRegistry: cleanup must be callable');
  }

  /**
   * @param {object} _target
   * @param {unknown} _held
   * @param {object} [token]
   */
  register(_target, _held, token) {
    if (token !== undefined) this.#tokens.add(token);
  }

  /** @param {object} token */
  unregister(token) {
    return this.#tokens.delete(token);
  }

  get [Symbol.toStringTag]() {
    return 'FinalizationRegistry';
  }
};
