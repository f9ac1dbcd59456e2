// The state machine behind a writable stream: one write in flight, the rest queued, then _final and 'finish'.

const { codedError, invalidArgType } = require('../errors');
const hooks = require('../hooks');
const { nextTick } = require('../loop');
const { destroyedError, nullValue, streamError } = require('./errors');
const { Side, asBuffer, byteChunkTypes } = require('./side');

/** @import { BufferedWrite, Callback, Chunk } from './types' */

const buffers = () => require('../../node/buffer').Buffer;

/** Stands for a write's missing callback. Such a write may finish without a tick. */
const unheard = () => {};

/** @param {string} encoding */
function checkEncoding(encoding) {
  if (buffers().isEncoding(encoding)) return;
  throw codedError(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${encoding}`);
}

class WriteSide extends Side {
  /** @type {BufferedWrite[]} */
  buffered = [];
  /** @type {boolean | undefined} False where the side is switched off. */
  writable;
  decodeStrings = true;
  corked = 0;
  needDrain = false;
  ending = false;
  ended = false;
  finalCalled = false;
  prefinished = false;
  finished = false;
  /** How many callbacks are owed before 'finish'. */
  pendingcb = 0;
  /** The call to _write or _final has not returned yet. */
  sync = true;
  /** @type {{size: number, callback: Callback} | undefined} */
  #inFlight;
  /** @type {{count: number, callback: Callback} | undefined} Writes that were done at once, to be reported in one tick. */
  #unreported;
  #reportScheduled = false;
  #flushing = false;
  /** @type {Callback[]} Those given to end(). */
  #endCallbacks = [];

  get writing() {
    return this.#inFlight !== undefined;
  }

  getBuffer() {
    return [...this.buffered];
  }

  begin() {
    this.flush();
    this.#tryFinish(false);
  }

  revive() {
    this.finalCalled = this.prefinished = false;
    this.ending = this.ended = this.finished = this.writable === false;
  }

  /** The stream is being destroyed: what is still queued fails on the next tick. */
  abandon() {
    if (this.buffered.length || this.#endCallbacks.length) nextTick(() => this.#failQueued());
  }

  /**
   * @param {Chunk} chunk
   * @param {string | null | undefined} encoding
   * @param {unknown} done
   * @returns {boolean | Error} Whether more is welcome, or why the write was refused.
   */
  write(chunk, encoding, done) {
    const write = this.#prepare(chunk, encoding, typeof done === 'function' ? /** @type {Callback} */ (done) : unheard);
    if (this.ending || this.destroyed) {
      const error = this.ending ? streamError('ERR_STREAM_WRITE_AFTER_END') : destroyedError('write');
      nextTick(write.callback, error);
      this.life.fail(error, true);
      return error;
    }
    this.pendingcb++;
    this.length += this.#sizeOf(write);
    if (this.#inFlight || this.corked || this.errored || !this.life.constructed) this.buffered.push(write);
    else this.#sendOne(write);
    this.needDrain ||= !this.hasRoom;
    return this.hasRoom && !this.errored && !this.destroyed;
  }

  /**
   * @param {Chunk} chunk
   * @param {string | null | undefined} encoding
   * @param {Callback} callback
   * @returns {BufferedWrite}
   */
  #prepare(chunk, encoding, callback) {
    if (chunk === null) throw nullValue();
    if (this.objectMode) return { chunk, encoding: encoding || this.defaultEncoding, callback };
    if (encoding && encoding !== 'buffer') checkEncoding(encoding);
    if (ArrayBuffer.isView(chunk)) return { chunk: asBuffer(chunk), encoding: 'buffer', callback };
    chunk = hooks.concrete?.(chunk, 'text') ?? chunk;
    if (typeof chunk !== 'string') throw invalidArgType('chunk', byteChunkTypes, chunk);
    encoding ||= this.defaultEncoding;
    if (!this.decodeStrings) return { chunk, encoding, callback };
    return { chunk: buffers().from(chunk, encoding), encoding: 'buffer', callback };
  }

  /** @param {BufferedWrite} write */
  #sizeOf(write) {
    return this.objectMode ? 1 : write.chunk.length;
  }

  /** @param {BufferedWrite} write */
  #sendOne(write) {
    this.#inFlight = { size: this.#sizeOf(write), callback: write.callback };
    this.sync = true;
    this.stream._write(write.chunk, write.encoding, this.onwrite);
    this.sync = false;
  }

  #sendAll() {
    const writes = this.buffered.splice(0);
    /** @type {Callback} */
    const tellAll = (error) => writes.forEach((write) => write.callback(error));
    const callback = writes.every((write) => write.callback === unheard) ? unheard : tellAll;
    this.pendingcb -= writes.length - 1;
    this.#inFlight = { size: this.length, callback };
    this.sync = true;
    this.stream._writev([...writes], this.onwrite);
    this.sync = false;
  }

  /** Hands queued writes to the stream, for as long as it completes them at once. */
  flush() {
    if (this.#inFlight || this.#flushing || this.corked || this.destroyed || !this.life.constructed) return;
    this.#flushing = true;
    if (this.buffered.length > 1 && this.stream._writev) this.#sendAll();
    else while (this.buffered.length && !this.#inFlight) this.#sendNext();
    this.#flushing = false;
  }

  #sendNext() {
    const write = /** @type {BufferedWrite} */ (this.buffered.shift());
    if (!this.destroyed) return this.#sendOne(write);
    this.length -= this.#sizeOf(write);
    this.#writeFailed(destroyedError('write'), write.callback, true);
  }

  /** @type {Callback} What _write and _writev call when they are done. */
  onwrite = (error) => {
    if (!this.#inFlight) return this.life.fail(streamError('ERR_MULTIPLE_CALLBACK'));
    const { size, callback } = this.#inFlight;
    const { sync } = this;
    this.#inFlight = undefined;
    this.length -= size;
    if (error) return this.#writeFailed(error, callback, sync);
    this.flush();
    if (sync) this.#reportLater(callback);
    else this.#report(callback, 1);
  };

  /**
   * @param {unknown} error
   * @param {Callback} callback
   * @param {boolean} later
   */
  #writeFailed(error, callback, later) {
    this.life.errored ||= error;
    const report = () => {
      this.pendingcb--;
      callback(error);
      this.#failQueued();
      this.life.fail(error);
    };
    if (later) nextTick(report);
    else report();
  }

  /** @param {Callback} callback */
  #reportLater(callback) {
    if (callback === unheard) return this.#settleUnheard();
    if (this.#unreported?.callback === callback) {
      this.#unreported.count++;
      return;
    }
    const batch = (this.#unreported = { count: 1, callback });
    this.#reportScheduled = true;
    nextTick(() => {
      this.#unreported = undefined;
      this.#report(callback, batch.count);
    });
  }

  /** A write that nobody waits for costs a tick only in object mode, or if a 'drain' must follow it. */
  #settleUnheard() {
    if (!this.#reportScheduled && (this.objectMode || (this.needDrain && this.length === 0))) {
      this.#reportScheduled = true;
      nextTick(() => this.#report(unheard, 1));
    } else {
      this.pendingcb--;
      this.#tryFinish(true);
    }
  }

  /**
   * @param {Callback} callback
   * @param {number} count
   */
  #report(callback, count) {
    this.#reportScheduled = false;
    if (this.needDrain && this.length === 0 && !this.ending && !this.destroyed) {
      this.needDrain = false;
      this.stream.emit('drain');
    }
    for (let told = 0; told < count; told++) {
      this.pendingcb--;
      callback(null);
    }
    if (this.destroyed) this.#failQueued();
    this.#tryFinish(true);
  }

  #failQueued() {
    if (this.#inFlight) return;
    for (const write of this.buffered.splice(0)) {
      this.length -= this.#sizeOf(write);
      write.callback(this.errored ?? destroyedError('write'));
    }
    if (this.#endCallbacks.length) this.#tellEndCallbacks(this.errored ?? destroyedError('end'));
  }

  /** @param {unknown} error */
  #tellEndCallbacks(error) {
    for (const callback of this.#endCallbacks.splice(0)) callback(error);
  }

  /**
   * @param {Error | undefined} refusal Why the last chunk was refused, if it was.
   * @param {unknown} callback
   */
  end(refusal, callback) {
    const error = refusal ?? this.#beginEnding();
    if (typeof callback !== 'function') return;
    const done = /** @type {Callback} */ (callback);
    if (error || this.errored || this.finished) nextTick(done, error || this.errored);
    else this.#endCallbacks.push(done);
  }

  /** @returns {Error | undefined} */
  #beginEnding() {
    if (!this.ending && !this.errored) {
      this.ending = true;
      this.#tryFinish(true);
      this.ended = true;
      return undefined;
    }
    if (this.finished) return codedError(Error, 'ERR_STREAM_ALREADY_FINISHED', 'Cannot call end after a stream was finished');
    return this.destroyed ? destroyedError('end') : undefined;
  }

  #mayFinish() {
    const { life } = this;
    if (!this.ending || this.finished || this.#inFlight || this.#flushing || this.length || this.buffered.length) return false;
    return life.constructed && !life.destroyed && !life.errored && !life.errorEmitted && !life.closeEmitted;
  }

  /** @param {boolean} later Whether 'finish' must wait for a tick. */
  #tryFinish(later) {
    if (!this.#mayFinish()) return;
    if (!this.finalCalled) this.#runFinal();
    if (this.pendingcb > 0) return;
    const finishIfStillDue = () => (this.#mayFinish() ? this.#finish() : this.pendingcb--);
    this.pendingcb++;
    if (later) nextTick(finishIfStillDue);
    else finishIfStillDue();
  }

  #runFinal() {
    this.finalCalled = true;
    if (typeof this.stream._final !== 'function') return this.#prefinish();
    this.pendingcb++;
    this.sync = true;
    try {
      this.stream._final((/** @type {unknown} */ error) => this.#finalDone(error));
    } catch (error) {
      this.#finalDone(error);
    }
    this.sync = false;
  }

  /** @param {unknown} error */
  #finalDone(error) {
    if (this.prefinished) return this.life.fail(error ?? streamError('ERR_MULTIPLE_CALLBACK'));
    this.pendingcb--;
    if (error) {
      this.#tellEndCallbacks(error);
      this.life.fail(error, this.sync);
    } else if (this.#mayFinish()) {
      this.#prefinish();
      this.pendingcb++;
      nextTick(() => this.#finish());
    }
  }

  #prefinish() {
    this.prefinished = true;
    this.stream.emit('prefinish');
  }

  #finish() {
    this.pendingcb--;
    this.finished = true;
    this.#tellEndCallbacks(null);
    this.stream.emit('finish');
    this.life.retire();
  }
}

module.exports = { WriteSide, checkEncoding };
