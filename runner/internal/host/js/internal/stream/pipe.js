// readable.pipe(): forwards chunks, pauses the source while a target is full, and comes apart when the target is done.

const loop = require('../loop');
const { Subscriptions } = require('./listen');

/** @import { ReadSide } from './read-side' */
/** @import { AnyStream, Chunk } from './types' */
/** @typedef {AnyStream & {_readableState: ReadSide}} Source */

class Pipe {
  #listeners = new Subscriptions();
  #watchesDrain = false;
  #detached = false;

  /**
   * @param {Source} source
   * @param {AnyStream} target
   */
  constructor(source, target) {
    this.source = source;
    this.target = target;
    this.side = source._readableState;
  }

  /** @param {boolean} endsTarget */
  attach(endsTarget) {
    const { source, target, side } = this;
    const unpipe = () => source.unpipe(target);
    const atEnd = endsTarget ? () => target.end() : unpipe;
    side.pipes.push(target);
    if (side.endEmitted) loop.nextTick(atEnd);
    else this.#listeners.add(source, 'end', atEnd, 'once');
    this.#listeners.add(target, 'unpipe', (from, notice) => {
      // A source piped twice to one target loses one pipe for each unpipe().
      if (from !== source || notice?.hasUnpiped !== false) return;
      notice.hasUnpiped = true;
      this.#detach();
    });
    this.#listeners.add(source, 'data', (chunk) => this.#forward(chunk));
    this.#listeners.add(target, 'error', this.#targetFailed, 'prependListener');
    this.#listeners.add(target, 'close', unpipe, 'once');
    this.#listeners.add(target, 'finish', unpipe, 'once');
    target.emit('pipe', source);
    if (target.writableNeedDrain === true) this.#awaitDrain();
    else if (!side.flowing) source.resume();
  }

  #detach() {
    this.#listeners.cancel();
    this.#detached = true;
    const full = this.target._writableState?.needDrain ?? true;
    if (this.#watchesDrain && this.side.congested.size && (full || loop.version >= 26)) this.#drained();
  }

  /** @param {Chunk} chunk */
  #forward(chunk) {
    try {
      if (this.target.write(chunk) === false) this.#awaitDrain();
    } catch (error) {
      if (loop.version < 24) throw error;
      this.target.destroy(error);
    }
  }

  #awaitDrain() {
    if (this.#detached) return;
    if (this.side.pipes.includes(this.target)) this.side.congested.add(this.target);
    this.source.pause();
    if (!this.#watchesDrain) this.#listeners.add(this.target, 'drain', this.#drained);
    this.#watchesDrain = true;
  }

  #drained = () => {
    this.side.congested.delete(this.target);
    if (this.side.congested.size === 0 && this.side.dataListening) this.source.resume();
  };

  /**
   * Listening for the error must not swallow it.
   * @param {unknown} error
   */
  #targetFailed = (error) => {
    const { source, target } = this;
    source.unpipe(target);
    target.removeListener('error', this.#targetFailed);
    if (target.listenerCount('error') > 0) return;
    const lifecycle = target._lifecycle;
    if (lifecycle && !lifecycle.errorEmitted) lifecycle.fail(error);
    else target.emit('error', error);
  };
}

/**
 * @param {Source} source
 * @param {AnyStream} target
 * @param {{end?: boolean}} [options]
 */
function pipe(source, target, options) {
  new Pipe(source, target).attach(options?.end !== false && !target._isStdio);
  return target;
}

/**
 * @param {Source} source
 * @param {AnyStream} [target] All of them if left out.
 */
function unpipe(source, target) {
  const { pipes } = source._readableState;
  const index = target ? pipes.indexOf(target) : 0;
  if (index < 0) return;
  const removed = pipes.splice(index, target ? 1 : pipes.length);
  if (removed.length && pipes.length === 0) source.pause();
  for (const each of removed) each.emit('unpipe', source, { hasUnpiped: false });
}

/**
 * The pipe of a bare Stream, which only emits 'data' and 'end'.
 * @param {AnyStream} source
 * @param {AnyStream} target
 * @param {{end?: boolean}} [options]
 */
function pipeLegacy(source, target, options) {
  const listeners = new Subscriptions();
  listeners.add(source, 'data', (chunk) => target.writable && target.write(chunk) === false && source.pause?.());
  listeners.add(target, 'drain', () => source.readable && source.resume?.());
  if (options?.end !== false && !target._isStdio) {
    listeners.add(source, 'end', () => target.end());
    listeners.add(source, 'close', () => target.destroy?.());
  }
  for (const stream of [source, target]) {
    /** @param {unknown} error */
    const failed = (error) => {
      listeners.cancel();
      if (stream.listenerCount('error') === 0) stream.emit('error', error);
    };
    listeners.add(stream, 'error', failed, 'prependListener');
    listeners.add(stream, 'close', listeners.cancel);
  }
  listeners.add(source, 'end', listeners.cancel);
  target.emit('pipe', source);
  return target;
}

module.exports = { pipe, unpipe, pipeLegacy };
