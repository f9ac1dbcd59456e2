// stream.finished(), and the two helpers that end a stream from outside: destroy() and addAbortSignal().

const { abortError, invalidArgType } = require('../errors');
const loop = require('../loop');
const { validateAbortSignal, validateFunction, validateObject } = require('../validate');
const { streamError } = require('./errors');
const { Subscriptions, onAbort } = require('./listen');
const status = require('./status');

/** @import { AnyStream, Callback, Signal } from './types' */
/** @typedef {{readable?: boolean, writable?: boolean, error?: boolean, signal?: Signal, cleanup?: boolean}} Options */

const streamTypes = ['ReadableStream', 'WritableStream', 'Stream'];

/** Waits for the chosen sides of a stream to end, or for its 'close' where one is sure to follow. */
class Watcher {
  listeners = new Subscriptions();
  #context = loop.context.get();

  /**
   * @param {AnyStream} stream
   * @param {Options} options
   * @param {Callback} callback
   */
  constructor(stream, options, callback) {
    const side = status.sideOf(stream);
    const [hasRead, hasWrite] = [status.hasReadSide(stream), status.hasWriteSide(stream)];
    this.stream = stream;
    /** @type {Callback | undefined} */
    this.callback = callback;
    this.reads = options.readable ?? hasRead;
    this.writes = options.writable ?? hasWrite;
    this.ended = Boolean(status.hasEnded(stream, true));
    this.flushed = Boolean(status.hasFlushed(stream));
    // Without a side, only an HTTP server response promises a 'close'.
    const closes = side ? side.autoDestroy && side.emitClose && side.closed === false : typeof stream.writeHead === 'function';
    this.awaitsClose = closes && this.reads === hasRead && this.writes === hasWrite;
    this.closed = side?.closed ?? stream.closed === true;
  }

  /** @param {boolean} hearsErrors */
  listen(hearsErrors) {
    const { stream, listeners } = this;
    if (loop.version >= 26 && (this.closed || this.#nothingToWaitFor())) {
      // Here the outcome is known, and no event hurries it.
      if (hearsErrors) listeners.add(stream, 'error', () => {});
      return loop.nextTick(() => (this.closed ? this.#close() : this.#settleWith(this.#failure())));
    }
    const finish = () => this.#sideDone('flushed', stream.readable && !this.reads);
    const close = () => this.#close();
    if (this.writes && !stream._writableState && !status.isRequest(stream)) {
      for (const event of ['end', 'close']) listeners.add(stream, event, () => stream.writable || finish());
    }
    if (!this.awaitsClose && status.isRequest(stream)) listeners.add(stream, 'abort', close);
    if (!this.awaitsClose && typeof stream.aborted === 'boolean') listeners.add(stream, 'aborted', close);
    listeners.add(stream, 'end', () => this.#sideDone('ended', stream.writable && !this.writes));
    listeners.add(stream, 'finish', finish);
    if (hearsErrors) listeners.add(stream, 'error', (error) => this.settle(error));
    listeners.add(stream, 'close', close);
    if (this.closed) loop.nextTick(close);
    else if (this.#nothingToWaitFor()) loop.nextTick(() => this.#settleWith(this.#failure()));
  }

  #nothingToWaitFor() {
    const { stream, awaitsClose } = this;
    if (status.sideOf(stream)?.errorEmitted) return !awaitsClose;
    const [readable, writable] = [status.isReadable(stream), status.isWritable(stream)];
    const written = (this.flushed || writable === false) && !stream._writableState?.pendingcb;
    if (!this.reads && written && (!awaitsClose || readable)) return true;
    if (!this.writes && (this.ended || readable === false) && (!awaitsClose || writable)) return true;
    return Boolean(stream._readableState && stream.req && stream.aborted);
  }

  /**
   * @param {'ended' | 'flushed'} side
   * @param {boolean} otherStaysOpen Whether a side that is not watched keeps 'close' away.
   */
  #sideDone(side, otherStaysOpen) {
    this[side] = true;
    if (this.stream.destroyed) this.awaitsClose = false;
    if (this.awaitsClose && !otherStaysOpen) return;
    if (side === 'ended' ? !this.writes || this.flushed : !this.reads || this.ended) this.settle();
  }

  #failure() {
    const errored = status.sideOf(this.stream)?.errored;
    return typeof errored === 'boolean' ? undefined : errored;
  }

  #close() {
    if (!this.callback) return;
    const { stream } = this;
    const pausable = status.hasReadSide(stream) && typeof stream.pause === 'function';
    const unread = this.reads && pausable && !this.ended && !status.hasEnded(stream, true);
    const unwritten = this.writes && !this.flushed && !status.hasFlushed(stream);
    this.#settleWith(this.#failure() || ((unread || unwritten) && streamError('ERR_STREAM_PREMATURE_CLOSE')));
  }

  /** @param {unknown} error */
  #settleWith(error) {
    if (error) this.settle(error);
    else this.settle();
  }

  /** @param {[error?: unknown]} outcome */
  settle(...outcome) {
    const { callback } = this;
    if (!callback) return;
    this.callback = undefined;
    const outer = loop.context.get();
    loop.context.set(this.#context);
    try {
      callback.apply(this.stream, outcome);
    } finally {
      loop.context.set(outer);
    }
  }

  /** @param {Signal} signal */
  abortOn(signal) {
    const abort = () => {
      if (this.callback) this.listeners.cancel();
      this.settle(abortError(signal.reason));
    };
    if (signal.aborted) loop.nextTick(abort);
    else onAbort(signal, abort);
  }
}

/**
 * @param {AnyStream} stream
 * @param {Options | Callback | null | undefined} options
 * @param {Callback} [callback]
 * @returns {() => void} Takes the listeners off.
 */
function finished(stream, options, callback) {
  if (typeof options === 'function') [options, callback] = [{}, options];
  validateObject((options ??= {}), 'options');
  validateFunction(callback, 'callback');
  validateAbortSignal(options.signal, 'options.signal');
  if (!status.isStream(stream)) throw invalidArgType('stream', streamTypes, stream);
  const watcher = new Watcher(stream, options, /** @type {Callback} */ (callback));
  watcher.listen(options.error !== false);
  if (options.signal && !watcher.closed) watcher.abortOn(options.signal);
  return () => {
    watcher.callback = undefined;
    watcher.listeners.cancel();
  };
}

/**
 * @param {AnyStream} stream
 * @param {Options} [options]
 * @returns {Promise<void>}
 */
function finishedPromise(stream, options) {
  return new Promise((resolve, reject) => {
    const stop = finished(stream, options, (error) => {
      if (options?.cleanup) stop();
      if (error) reject(error);
      else resolve();
    });
  });
}

/** @param {AnyStream} stream */
const isFinished = (stream) => status.isDestroyed(stream) || !(status.isReadable(stream) || status.isWritable(stream));

/**
 * Destroys any kind of stream. One that was still in use gets an AbortError if no other is given.
 * @param {AnyStream | undefined} stream
 * @param {unknown} [reason]
 */
function destroy(stream, reason) {
  if (!stream || status.isDestroyed(stream)) return;
  const error = reason || (isFinished(stream) ? reason : abortError());
  const request = [stream, stream.req].find(status.isRequest);
  // A server's request gives its socket up first, so that the response can still be sent.
  if (typeof stream.method === 'string' && stream._readableState && 'httpVersion' in stream) stream.socket = null;
  if (request) request.abort();
  else if (typeof stream.destroy === 'function') stream.destroy(error);
  else if (typeof stream.close === 'function') stream.close();
  else loop.nextTick(closeLegacy, stream, error);
}

/**
 * @param {AnyStream} stream
 * @param {unknown} error
 */
function closeLegacy(stream, error) {
  if (!error) return void stream.emit('close');
  stream.emit('error', error);
  loop.nextTick(closeLegacy, stream, undefined);
}

/**
 * @param {Signal} signal
 * @param {AnyStream} stream
 */
function addAbortSignal(signal, stream) {
  if (typeof signal !== 'object' || !('aborted' in signal)) throw invalidArgType('signal', 'AbortSignal', signal);
  if (!status.isStream(stream)) throw invalidArgType('stream', streamTypes, stream);
  const abort = () => stream.destroy(abortError(signal.reason));
  if (signal.aborted) abort();
  else finished(stream, onAbort(signal, abort));
  return stream;
}

module.exports = { finished, finishedPromise, isFinished, destroy, addAbortSignal };
