// A file descriptor as the poll phase sees it.
//
// Between sockets of one process nothing is left to chance: loopback data is in the kernel when the
// write returns, and Linux reports ready descriptors in a fixed order. First come those that the
// last poll reported, then those that became ready while watched, then those that were only just
// added. What another process sends can arrive at any time.

const loop = require('../loop');

const [REPORTED_LAST, WATCHED, JUST_ADDED] = [0, 2 ** 32, 2 ** 33];
const readyList = {};
let sequence = 0;

/**
 * @typedef {object} Source What stands behind a descriptor.
 * @property {() => boolean} ready Whether a poll would report it now.
 * @property {() => void} fire Handles that report.
 * @property {() => boolean} remote Whether the news comes from another process.
 * @property {() => boolean} active Whether it waits for something, which keeps the loop alive unless it is unref'd.
 * @property {() => boolean} [busy] Whether a request is under way, which keeps the loop alive in any case.
 * @property {() => { afterPool: boolean, joinsPool: boolean }} [sharesWakeUp] For the wake-up that the thread pool uses too.
 */

class Descriptor {
  referenced = true;
  site = loop.site();
  context = loop.context.get();
  /**
   * Set to take over the scheduling; it is called whenever the source may be ready.
   * @type {(() => void) | undefined}
   */
  onReady;

  #hold;
  /** @type {{ cancel(): void } | undefined} */
  #report;
  #reportedIn = -1;
  #reportedAs = 0;
  #addedIn = -1;
  #addedAs = 0;

  /**
   * @param {string} api
   * @param {Source} source
   * @param {unknown} [detail] The object that the program knows it by.
   */
  constructor(api, source, detail) {
    this.api = api;
    this.source = source;
    this.detail = detail;
    this.#hold = loop.hold(api, detail);
  }

  /** Starts to watch. The kernel hears of it when the next poll begins. */
  watch() {
    const poll = loop.polls();
    if (this.#addedIn !== poll) [this.#addedIn, this.#addedAs] = [poll, sequence++];
    this.update();
  }

  /** Follows a change in the source. */
  update() {
    const { source } = this;
    if (source.busy?.() || (this.referenced && source.active())) this.#hold.ref();
    else this.#hold.unref();
    if (!source.ready()) this.#cancel();
    else if (this.onReady) this.onReady();
    else this.#report ??= this.schedule({ ...this.#timing(), ...source.sharesWakeUp?.() }, () => this.#fire());
  }

  /** @param {boolean} referenced */
  setReferenced(referenced) {
    this.referenced = referenced;
    this.update();
  }

  /**
   * Runs a callback in a poll phase, on behalf of the code that opened the descriptor.
   * @param {{ turns?: number, late?: boolean, lane?: object, rank?: number, after?: number }} timing
   * @param {() => void} callback
   */
  schedule(timing, callback) {
    return this.inContext(() => loop.io({ api: this.api, site: this.site, detail: this.detail, ref: false, ...timing }, callback));
  }

  /**
   * Runs a callback right after the running one and its ticks.
   * @param {() => void} callback
   */
  follow(callback) {
    this.schedule({ turns: 0 }, callback);
  }

  /**
   * @template T
   * @param {() => T} action
   */
  inContext(action) {
    const outer = loop.context.get();
    loop.context.set(this.context);
    const result = action();
    loop.context.set(outer);
    return result;
  }

  /** @param {() => void} [callback] Runs in the close phase. */
  close(callback) {
    this.#cancel();
    this.#hold.release();
    if (callback) this.inContext(() => loop.closing(`${this.api} close`, callback));
  }

  #timing() {
    if (this.source.remote()) return { late: true, lane: this };
    const poll = loop.polls();
    if (this.#reportedIn === poll) return { lane: readyList, rank: REPORTED_LAST + this.#reportedAs };
    return { lane: readyList, rank: this.#addedIn === poll ? JUST_ADDED + this.#addedAs : WATCHED + sequence++ };
  }

  #fire() {
    this.#report = undefined;
    [this.#reportedIn, this.#reportedAs] = [loop.polls(), sequence++];
    this.source.fire();
  }

  #cancel() {
    this.#report?.cancel();
    this.#report = undefined;
  }
}

module.exports = Descriptor;
