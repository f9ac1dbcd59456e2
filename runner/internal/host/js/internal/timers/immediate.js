const core = require('../core');

const { apply } = Reflect;

class Immediate {
  #task;
  #ref = true;

  /**
   * @param {string} api
   * @param {Function} callback
   * @param {unknown[]} args
   */
  constructor(api, callback, args) {
    /** @type {Function | null} */
    this._onImmediate = callback;
    this._destroyed = false;
    this.#task = core.immediate(api, () => {
      const current = this._onImmediate;
      this.#destroy();
      if (current) apply(current, this, args);
    });
  }

  #destroy() {
    this._destroyed = true;
    this._onImmediate = null;
    this.#ref = false;
  }

  ref() {
    if (!this._destroyed) core.setRef(this.#task, (this.#ref = true));
    return this;
  }

  unref() {
    core.setRef(this.#task, (this.#ref = false));
    return this;
  }

  hasRef() {
    return this.#ref;
  }

  [Symbol.for('nodejs.dispose')]() {
    Immediate.clear(this);
  }

  /** @param {unknown} immediate */
  static clear(immediate) {
    if (!(immediate instanceof Immediate)) return;
    immediate.#destroy();
    core.cancel(immediate.#task);
  }
}

module.exports = Immediate;
