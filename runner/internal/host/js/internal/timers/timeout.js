// Timeouts and intervals. The lists and the clock are in Go. Packages read and write the underscored fields.

const core = require('../core');
const hooks = require('../hooks');

const LONGEST = 2 ** 31 - 1;
const { apply } = Reflect;

/** @type {Map<string, Timeout>} The timers that the program has turned into numbers. */
const numbered = new Map();
let lastNumber = 1;

/** @type {Set<string>} */
const warned = new Set();

/** @param {number} delay One that is out of range. */
function warnAbout(delay) {
  /** @type {(text: string, name: string) => void} */
  const warn = (text, name) => {
    if (warned.has(name)) return;
    if (name !== 'TimeoutOverflowWarning') warned.add(name);
    require('../../node/process').emitWarning(`${delay} ${text}.\nTimeout duration was set to 1.`, name);
  };
  if (delay > LONGEST) {
    hooks.note?.('overflow', delay);
    warn('does not fit into a 32-bit signed integer', 'TimeoutOverflowWarning');
  } else if (core.version() > 22) {
    warn(delay < 0 ? 'is a negative number' : 'is not a number', delay < 0 ? 'TimeoutNegativeWarning' : 'TimeoutNaNWarning');
  }
}

/** @param {any} given */
function delayFrom(given = 1) {
  const delay = given * 1;
  if (delay >= 0 && delay <= LONGEST) return delay < 1 ? 1 : delay;
  warnAbout(delay);
  return 1;
}

class Timeout {
  #task;
  #ref = true;
  #armed = true;
  #number = 0;

  /**
   * @param {string} api
   * @param {Function} callback
   * @param {unknown} delay
   * @param {unknown[]} args
   * @param {boolean} repeats
   */
  constructor(api, callback, delay, args, repeats) {
    this._idleTimeout = delayFrom(delay);
    /** @type {Function | null} */
    this._onTimeout = callback;
    this._timerArgs = args.length > 0 ? args : undefined;
    this._repeat = repeats ? this._idleTimeout : null;
    this._destroyed = false;
    this.#task = core.timer(api, () => this.#fire());
    core.arm(this.#task, this._idleTimeout);
  }

  #fire() {
    this.#armed = false;
    const repeated = this._repeat;
    if (repeated) core.startBeat();
    try {
      if (this._onTimeout) apply(this._onTimeout, this, this._timerArgs ?? []);
    } finally {
      if (this._repeat && this._onTimeout && this._idleTimeout !== -1) {
        core.arm(this.#task, (this._idleTimeout = this._repeat), Boolean(repeated));
      } else if (!this.#armed) {
        this.#destroy();
      }
    }
  }

  #destroy() {
    this._destroyed = true;
    if (this.#number) numbered.delete(String(this.#number));
  }

  refresh() {
    if (this._idleTimeout < 0) return this;
    this._destroyed = false;
    this.#armed = true;
    core.arm(this.#task, this._idleTimeout);
    return this;
  }

  ref() {
    if (#task in this) core.setRef(this.#task, (this.#ref = true));
    return this;
  }

  unref() {
    if (#task in this) core.setRef(this.#task, (this.#ref = false));
    return this;
  }

  hasRef() {
    return this.#ref;
  }

  close() {
    this._onTimeout = null;
    if (this._destroyed) return this;
    this._idleTimeout = -1;
    this.#destroy();
    core.cancel(this.#task);
    return this;
  }

  [Symbol.for('nodejs.dispose')]() {
    this.close();
  }

  [Symbol.toPrimitive]() {
    if (!this.#number) numbered.set(String((this.#number = ++lastNumber)), this);
    return this.#number;
  }

  /** @param {unknown} timer A timer, its number, or anything else, which is ignored. */
  static clear(timer) {
    const found = typeof timer === 'number' || typeof timer === 'string' ? numbered.get(String(timer)) : timer;
    if (found instanceof Timeout) close.call(found);
  }
}

const { close } = Timeout.prototype;

module.exports = Timeout;
