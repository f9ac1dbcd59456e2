// The state machine behind a readable stream: when it asks its source for more, and when it tells its consumers.

const { invalidArgType, outOfRange } = require('../errors');
const hooks = require('../hooks');
const loop = require('../loop');
const { streamError } = require('./errors');
const { Side, asBuffer, byteChunkTypes } = require('./side');

/** @import { AnyStream, Chunk } from './types' */

const { nextTick } = loop;
const buffers = () => require('../../node/buffer').Buffer;
const largestMark = 2 ** 30;

class ReadSide extends Side {
  /** @type {Chunk[]} */
  buffer = [];
  /** @type {AnyStream[]} */
  pipes = [];
  /** @type {Set<AnyStream>} The pipe targets whose 'drain' the flow waits for. */
  congested = new Set();
  /** @type {boolean | null} Null until a consumer chooses a mode. */
  flowing = null;
  /** @type {boolean | undefined} Whether pause() or resume() was called last. */
  paused;
  /** @type {boolean | undefined} False where the side is switched off. */
  readable;
  /** @type {{write(chunk: Chunk): string, end(): string, encoding: string} | null} */
  decoder = null;
  /** @type {string | null} */
  encoding = null;
  ended = false;
  endEmitted = false;
  dataEmitted = false;
  /** _read was called and has not pushed yet. */
  reading = false;
  /** A push now would be inside _read, or before the first one, so its events must wait. */
  sync = true;
  needReadable = false;
  emittedReadable = false;
  readableListening = false;
  dataListening = false;
  resumeScheduled = false;
  readingMore = false;
  /** From Node 26, the end is not announced until a consumer turns up. */
  #endUnannounced = false;

  get pipesCount() {
    return this.pipes.length;
  }

  begin() {
    if (this.needReadable) this.#scheduleRefill();
  }

  revive() {
    this.reading = false;
    this.ended = this.endEmitted = this.readable === false;
  }

  /** @param {string} encoding */
  decodeAs(encoding) {
    const { StringDecoder } = require('../../node/string_decoder');
    const decoder = new StringDecoder(encoding);
    const text = this.buffer.map((chunk) => decoder.write(chunk)).join('');
    this.decoder = decoder;
    this.encoding = decoder.encoding;
    this.buffer = text ? [text] : [];
    this.length = text.length;
  }

  /**
   * Takes a chunk from push(), or at the front from unshift(), and says whether more is welcome.
   * @param {Chunk} chunk
   * @param {string | undefined} encoding
   * @param {boolean} front
   */
  accept(chunk, encoding, front) {
    if (chunk === null) {
      this.reading = false;
      this.#sourceEnded();
      return false;
    }
    if (!this.objectMode && chunk !== undefined) {
      chunk = hooks.concrete?.(chunk, 'text') ?? chunk;
      if (typeof chunk !== 'string' && !ArrayBuffer.isView(chunk)) {
        return this.#refuse(invalidArgType('chunk', byteChunkTypes, chunk));
      }
      chunk = this.#toBytesOrText(chunk, encoding || this.defaultEncoding, front);
    }
    if (this.objectMode || chunk?.length) {
      if (front && this.endEmitted) return this.#refuse(streamError('ERR_STREAM_UNSHIFT_AFTER_END_EVENT'));
      if (!front && this.ended) return this.#refuse(streamError('ERR_STREAM_PUSH_AFTER_EOF'));
      if (this.destroyed || this.errored) return false;
      if (front) this.#deliver(chunk, true);
      else this.#append(chunk, encoding);
    } else if (!front) {
      this.reading = false;
      this.#scheduleRefill();
    }
    return !this.ended && this.hasRoom;
  }

  /**
   * @param {string | ArrayBufferView} chunk
   * @param {string} encoding
   * @param {boolean} front
   */
  #toBytesOrText(chunk, encoding, front) {
    if (typeof chunk !== 'string') return asBuffer(chunk);
    if (encoding === this.encoding) return chunk;
    const bytes = buffers().from(chunk, encoding);
    return front && this.encoding ? bytes.toString(this.encoding) : bytes;
  }

  /** @param {Error} error */
  #refuse(error) {
    this.life.fail(error);
    return false;
  }

  /**
   * @param {Chunk} chunk
   * @param {string | undefined} encoding
   */
  #append(chunk, encoding) {
    this.reading = false;
    const undecoded = this.objectMode ? !encoding : typeof chunk !== 'string';
    const item = this.decoder && undecoded ? this.decoder.write(chunk) : chunk;
    if (this.objectMode || item.length) this.#deliver(item, false);
    else this.#scheduleRefill();
  }

  /**
   * @param {Chunk} chunk
   * @param {boolean} front
   */
  #deliver(chunk, front) {
    if (this.flowing && this.dataListening && !this.sync && this.length === 0) {
      this.#emitData(chunk);
    } else {
      this.#store(chunk, front);
      if (this.needReadable) this.#scheduleReadable();
    }
    this.#scheduleRefill();
  }

  /**
   * @param {Chunk} chunk
   * @param {boolean} front
   */
  #store(chunk, front) {
    this.length += this.objectMode ? 1 : chunk.length;
    if (front) this.buffer.unshift(chunk);
    else this.buffer.push(chunk);
  }

  /** @param {Chunk} chunk */
  #emitData(chunk) {
    this.congested.clear();
    this.dataEmitted = true;
    this.stream.emit('data', chunk);
  }

  #sourceEnded() {
    if (this.ended) return;
    const rest = this.decoder?.end();
    if (rest) this.#store(rest, false);
    this.ended = true;
    if (!this.sync) {
      this.needReadable = false;
      this.emittedReadable = true;
      this.#emitReadable();
    } else if (loop.version < 26 || this.flowing || this.needReadable || this.stream.listenerCount('readable')) {
      this.#scheduleReadable();
    } else {
      this.#endUnannounced = true;
    }
  }

  #scheduleReadable() {
    this.needReadable = false;
    if (this.emittedReadable) return;
    this.emittedReadable = true;
    nextTick(() => this.#emitReadable());
  }

  #emitReadable() {
    if (!this.destroyed && !this.errored && (this.length || this.ended)) {
      this.stream.emit('readable');
      this.emittedReadable = false;
    }
    this.needReadable ||= !this.flowing && !this.ended && this.length <= this.highWaterMark;
    this.#flow();
  }

  #flow() {
    while (this.flowing && this.stream.read() !== null);
  }

  /** Reads ahead, on a later tick, until the buffer is full or the source has nothing at hand. */
  #scheduleRefill() {
    if (this.readingMore || this.reading || !this.life.constructed) return;
    this.readingMore = true;
    nextTick(() => {
      for (let before = -1; before !== this.length && this.#wantsMore(); this.stream.read(0)) before = this.length;
      this.readingMore = false;
    });
  }

  #wantsMore() {
    if (this.ended || this.reading) return false;
    return this.length < this.highWaterMark || (this.flowing && this.length === 0);
  }

  /** @param {number} size NaN for whatever is there; 0 only prompts the source. */
  read(size) {
    if (size > this.highWaterMark) {
      if (size > largestMark) throw outOfRange('size', '<= 1GiB', size);
      this.highWaterMark = 2 ** (32 - Math.clz32(size - 1));
    }
    if (size !== 0) this.emittedReadable = this.#endUnannounced = false;
    if (this.ended && this.length === 0) {
      this.#scheduleEnd();
      return null;
    }
    if (size === 0 && this.needReadable && (this.ended || !this.hasRoom)) {
      this.#scheduleReadable();
      return null;
    }
    let amount = this.#available(size);
    if (amount === 0 && this.ended) return null;
    if (this.#askSource(amount)) amount = this.#available(size);
    return this.#handOver(amount, size);
  }

  /** @param {number} size */
  #available(size) {
    if (size <= 0 || this.length === 0) return 0;
    if (this.objectMode) return 1;
    if (Number.isNaN(size)) {
      return this.flowing || (loop.version >= 26 && !this.decoder) ? this.buffer[0].length : this.length;
    }
    if (size <= this.length) return size;
    return this.ended ? this.length : 0;
  }

  /**
   * Calls _read if taking this much leaves the buffer low, and says whether it pushed at once.
   * @param {number} amount
   */
  #askSource(amount) {
    const low = this.needReadable || this.length === 0 || this.length - amount < this.highWaterMark;
    if (!low || this.reading || this.ended || this.destroyed || this.errored || !this.life.constructed) return false;
    this.reading = this.sync = true;
    this.needReadable ||= this.length === 0;
    try {
      this.stream._read(this.highWaterMark);
    } catch (error) {
      this.life.fail(error);
    }
    this.sync = false;
    return !this.reading;
  }

  /**
   * @param {number} amount
   * @param {number} size What was asked for.
   */
  #handOver(amount, size) {
    const chunk = amount > 0 ? this.#take(amount) : null;
    this.length -= amount;
    this.needReadable ||= chunk === null && this.length <= this.highWaterMark;
    if (this.length === 0 && !this.ended) this.needReadable = true;
    if (this.length === 0 && this.ended && amount !== size) this.#scheduleEnd();
    if (chunk !== null && !this.errorEmitted && !this.life.closeEmitted) this.#emitData(chunk);
    return chunk;
  }

  /** @param {number} amount */
  #take(amount) {
    if (this.objectMode) return this.buffer.shift();
    const parts = [];
    for (let missing = amount; missing > 0; missing -= parts[parts.length - 1].length) {
      const first = this.buffer[0];
      if (first.length <= missing) {
        parts.push(this.buffer.shift());
      } else {
        parts.push(first.slice(0, missing));
        this.buffer[0] = first.slice(missing);
      }
    }
    if (parts.length === 1) return parts[0];
    return this.decoder ? parts.join('') : buffers().concat(parts);
  }

  #scheduleEnd() {
    if (this.endEmitted) return;
    nextTick(() => {
      if (this.errored || this.life.closeEmitted || this.endEmitted || this.length) return;
      const { stream } = this;
      this.endEmitted = true;
      stream.emit('end');
      if (stream.writable && stream.allowHalfOpen === false) nextTick(() => stream.writable && stream.end());
      else this.life.retire();
    });
  }

  resume() {
    if (this.destroyed && loop.version >= 24) return;
    if (!this.flowing) {
      this.flowing = !this.readableListening;
      if (!this.resumeScheduled) nextTick(() => this.#startFlow());
      this.resumeScheduled = true;
    }
    this.paused = false;
  }

  #startFlow() {
    if (!this.reading) this.stream.read(0);
    this.resumeScheduled = false;
    this.stream.emit('resume');
    this.#flow();
    if (this.flowing && !this.reading) this.stream.read(0);
  }

  pause() {
    if (this.destroyed && loop.version >= 24) return;
    if (this.flowing !== false) {
      this.flowing = false;
      this.stream.emit('pause');
    }
    this.paused = true;
  }

  dataListenerAdded() {
    this.dataListening = true;
    this.readableListening ||= this.stream.listenerCount('readable') > 0;
    if (this.flowing !== false) this.stream.resume();
  }

  readableListenerAdded() {
    if (this.endEmitted || this.readableListening) return;
    this.readableListening = this.needReadable = true;
    this.flowing = this.emittedReadable = false;
    if (this.length || this.#endUnannounced) this.#scheduleReadable();
    this.#endUnannounced = false;
    if (!this.length && !this.reading) nextTick(() => this.stream.read(0));
  }

  /** The mode is chosen afresh a tick later, so that once('readable') can listen again without data flowing away. */
  readableListenerRemoved() {
    nextTick(() => {
      this.readableListening = this.stream.listenerCount('readable') > 0;
      if (this.resumeScheduled && this.paused === false) this.flowing = true;
      else if (this.dataListening) this.stream.resume();
      else if (!this.readableListening) this.flowing = null;
    });
  }
}

module.exports = { ReadSide };
