// fs.ReadStream and fs.WriteStream.

const { outOfRange } = require('../errors');
const hooks = require('../hooks');
const { nextTick } = require('../loop');
const { callable } = require('../stream/callable');
const { destroyedError } = require('../stream/errors');
const { Readable } = require('../stream/readable');
const { Writable } = require('../stream/writable');
const { validateInteger } = require('../validate');
const { buffers, toFd, toOptions, toPath } = require('./arguments');

/** @import { AnyStream, BufferedWrite, Callback } from '../stream/types' */
/** @import { Options } from './types' */

const file = Symbol('file');

/**
 * A bad path must throw before the stream exists, since by then its opening is scheduled.
 * @param {unknown} path
 * @param {Options} options
 */
function checkSource(path, { fd }) {
  if (fd === undefined || fd === null) toPath(path);
  else toFd(fd.fd ?? fd);
}

/** A stream's hold on its file: opens it, and closes it once no read or write is in flight. */
class Attachment {
  #busy = false;
  /** @type {Callback | undefined} */
  #whenIdle;

  /**
   * @param {AnyStream} stream
   * @param {unknown} path
   * @param {Options} options
   * @param {string} defaultFlags
   */
  constructor(stream, path, options, defaultFlags) {
    const { fd, start } = options;
    this.stream = stream;
    this.flush = options.flush === true;
    /** Programs may bring their own functions, or patch the module's. */
    this.fs = options.fs ?? require('../../node/fs');
    this.handle = typeof fd === 'object' ? fd : undefined;
    this.handle?.on('close', () => stream.close());
    stream.fd = this.handle?.fd ?? fd ?? null;
    if (stream.fd === null) {
      stream.path = path instanceof Uint8Array ? path : toPath(path);
      stream.flags = options.flags ?? defaultFlags;
      stream.mode = options.mode ?? 0o666;
    }
    if (start !== undefined) validateInteger(start, 'start', 0);
    stream.start = stream.pos = start;
  }

  /** @param {Callback} done */
  open(done) {
    const { stream } = this;
    if (stream.fd !== null) return done();
    this.fs.open(stream.path, stream.flags, stream.mode, (/** @type {unknown} */ error, /** @type {number} */ fd) => {
      if (error) return done(error);
      stream.fd = fd;
      done();
      stream.emit('open', fd);
      stream.emit('ready');
    });
  }

  /**
   * @param {'read' | 'write' | 'writev'} method
   * @param {unknown[]} args Those between the descriptor and the position.
   * @param {(error: unknown, count: number) => void} done
   */
  transfer(method, args, done) {
    this.#busy = true;
    this.fs[method](this.stream.fd, ...args, this.stream.pos, (/** @type {unknown} */ error, /** @type {number} */ count) => {
      this.#busy = false;
      if (!error && this.stream.pos !== undefined) this.stream.pos += count;
      done(error, count);
      this.#whenIdle?.(error);
    });
  }

  /**
   * @param {unknown} reason
   * @param {Callback} done
   */
  close(reason, done) {
    const { fd } = this.stream;
    if (fd === null) return done(reason);
    if (this.#busy) return void (this.#whenIdle = (error) => this.close(reason || error, done));
    /** @type {Callback} */
    const closed = (error) => done(error || reason);
    const release = () => (this.handle ? this.handle.close().then(() => closed(), closed) : this.fs.close(fd, closed));
    this.#whenIdle = undefined;
    this.stream.fd = null;
    if (this.flush) this.fs.fsync(fd, release);
    else release();
  }
}

class ReadStream extends Readable {
  bytesRead = 0;
  /** @type {number | null} */
  fd = null;
  /** @type {number | undefined} */
  pos;

  /**
   * @param {unknown} path
   * @param {unknown} [given]
   */
  constructor(path, given) {
    const options = toOptions(given);
    const { start = 0, end = Infinity } = options;
    if (end !== Infinity) validateInteger(end, 'end', 0);
    if (start > end) throw outOfRange('start', `<= "end" (here: ${end})`, start);
    checkSource(path, options);
    super({ ...options, highWaterMark: options.highWaterMark ?? 65536, autoDestroy: options.autoClose ?? true });
    this[file] = new Attachment(this, path, options, 'r');
    /** @type {number} */
    this.end = end;
  }

  get pending() {
    return this.fd === null;
  }

  /** @param {Callback} done */
  _construct(done) {
    this[file].open(done);
  }

  /** @param {number} wanted */
  _read(wanted) {
    const size = Math.min(wanted, this.end + 1 - (this.pos ?? this.bytesRead));
    if (size <= 0) return void this.push(null);
    const buffer = buffers().alloc(size);
    this[file].transfer('read', [buffer, 0, size], (error, count) => {
      if (this.destroyed) return;
      if (error) return this._lifecycle.fail(error);
      this.bytesRead += count;
      this.push(count ? buffer.subarray(0, count) : null);
    });
  }

  /**
   * @param {unknown} error
   * @param {Callback} done
   */
  _destroy(error, done) {
    this[file].close(error, done);
  }

  /** @param {Callback} [callback] */
  close(callback) {
    if (typeof callback === 'function') require('../stream/finished').finished(this, callback);
    this.destroy();
  }
}

class WriteStream extends Writable {
  bytesWritten = 0;
  /** @type {number | null} */
  fd = null;

  /**
   * @param {unknown} path
   * @param {unknown} [given]
   */
  constructor(path, given) {
    const options = toOptions(given);
    checkSource(path, options);
    super({ ...options, decodeStrings: true, autoDestroy: options.autoClose ?? true });
    this[file] = new Attachment(this, path, options, 'w');
    if (options.encoding) this.setDefaultEncoding(options.encoding);
    hooks.note?.('fileStream', this);
  }

  get pending() {
    return this.fd === null;
  }

  /** @param {Callback} done */
  _construct(done) {
    this[file].open(done);
  }

  /**
   * @param {'write' | 'writev'} method
   * @param {unknown[]} args
   * @param {Callback} done
   */
  #send(method, args, done) {
    this[file].transfer(method, args, (error, count) => {
      if (error || this.destroyed) return done(error || destroyedError(method));
      this.bytesWritten += count;
      hooks.note?.('flushed', this, count);
      done();
    });
  }

  /**
   * @param {Uint8Array} chunk
   * @param {string} _encoding
   * @param {Callback} done
   */
  _write(chunk, _encoding, done) {
    this.#send('write', [chunk, 0, chunk.length], done);
  }

  /**
   * @param {BufferedWrite[]} writes
   * @param {Callback} done
   */
  _writev(writes, done) {
    this.#send('writev', [writes.map((write) => write.chunk)], done);
  }

  /**
   * @param {unknown} error
   * @param {Callback} done
   */
  _destroy(error, done) {
    this[file].close(error, done);
  }

  /** @param {Callback} [callback] */
  close(callback) {
    if (callback && this.closed) return nextTick(callback);
    if (callback) this.on('close', callback);
    if (!this._lifecycle.autoDestroy) this.on('finish', () => this.destroy());
    this.end();
  }
}

for (const { prototype } of [ReadStream, WriteStream]) {
  Object.defineProperty(prototype, 'autoClose', {
    get() {
      return this._lifecycle.autoDestroy;
    },
    set(value) {
      this._lifecycle.autoDestroy = value;
    },
  });
}
Object.assign(WriteStream.prototype, { destroySoon: Writable.prototype.end });

module.exports = { ReadStream: callable(ReadStream), WriteStream: callable(WriteStream) };
