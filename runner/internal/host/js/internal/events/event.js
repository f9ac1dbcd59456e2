const defineView = require('../inspect/view');
const { validateObject } = require('../validate');

/**
 * @typedef {object} Progress The part of an event that its dispatch changes.
 * @property {any} target
 * @property {boolean} dispatching
 * @property {boolean} silenced No further listener is to hear it.
 * @property {boolean} passive The listener now running may not cancel it.
 * @property {boolean} trusted
 */

/** @typedef {{ bubbles?: boolean, cancelable?: boolean, composed?: boolean, detail?: unknown }} EventInit */

/** @type {(event: Event) => Progress} */
let progressOf;

class Event {
  /** @type {Progress} */
  #progress = { target: null, dispatching: false, silenced: false, passive: false, trusted: false };
  #timeStamp = require('../loop').peek();
  #canceled = false;
  #stopped = false;
  #type;
  #flags;

  static {
    progressOf = (event) => event.#progress;
  }

  /**
   * @param {string} type
   * @param {EventInit} [init]
   */
  constructor(type, init) {
    if (arguments.length === 0) throw require('../errors').missingArgs('type');
    if (init !== undefined && init !== null) validateObject(init, 'options');
    this.#type = `${type}`;
    this.#flags = {
      bubbles: Boolean(init?.bubbles),
      cancelable: Boolean(init?.cancelable),
      composed: Boolean(init?.composed),
    };
  }

  get type() {
    return this.#type;
  }
  get bubbles() {
    return this.#flags.bubbles;
  }
  get cancelable() {
    return this.#flags.cancelable;
  }
  get composed() {
    return this.#flags.composed;
  }
  get timeStamp() {
    return this.#timeStamp;
  }
  get isTrusted() {
    return this.#progress.trusted;
  }
  get target() {
    return this.#progress.target;
  }
  get srcElement() {
    return this.#progress.target;
  }
  get currentTarget() {
    return this.#progress.dispatching ? this.#progress.target : null;
  }
  get eventPhase() {
    return this.#progress.dispatching ? phases.AT_TARGET : phases.NONE;
  }
  get defaultPrevented() {
    return this.#flags.cancelable && this.#canceled;
  }
  get returnValue() {
    return !this.defaultPrevented;
  }
  get cancelBubble() {
    return this.#stopped;
  }
  set cancelBubble(stop) {
    this.#stopped ||= Boolean(stop);
  }

  composedPath() {
    return this.#progress.dispatching ? [this.#progress.target] : [];
  }

  /** @type {(type: string, bubbles?: boolean, cancelable?: boolean) => void} */
  initEvent(type, bubbles, cancelable) {
    if (this.#progress.dispatching) return;
    this.#type = `${type}`;
    Object.assign(this.#flags, { bubbles: Boolean(bubbles), cancelable: Boolean(cancelable) });
  }

  preventDefault() {
    if (!this.#progress.passive) this.#canceled = true;
  }

  stopPropagation() {
    this.#stopped = true;
  }

  stopImmediatePropagation() {
    this.#stopped = this.#progress.silenced = true;
  }
}

const phases = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };
Object.assign(Event, phases);

class CustomEvent extends Event {
  #detail;

  /** @param {[type: string, init?: EventInit]} args */
  constructor(...args) {
    super(...args);
    this.#detail = args[1]?.detail ?? null;
  }

  get detail() {
    return this.#detail;
  }
}

for (const type of [Event, CustomEvent]) {
  defineView(type, (event) => ({
    type: event.type,
    defaultPrevented: event.defaultPrevented,
    cancelable: event.cancelable,
    timeStamp: event.timeStamp,
  }));
}

module.exports = { CustomEvent, Event, progressOf };
