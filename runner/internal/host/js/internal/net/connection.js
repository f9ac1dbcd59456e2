// An open socket or pipe below the stream layer: which of its events come in which phase.

const loop = require('../loop');
const Descriptor = require('./descriptor');
const { pid, read } = require('./wire');

/** @typedef {import('./wire').End} End */
/** @typedef {(code?: string) => void} Done Gets the code of the system error, if there is one. */

/**
 * @typedef {object} Reader
 * @property {(data: any) => void} data
 * @property {Done} end
 * @property {() => boolean} [seesChunks] Whether the program can tell where one read ends and the next begins.
 */

const FULL_READ = 64 * 1024;
const READS_IN_ONE_POLL = 32;
const MOST_WRITES_TO_SPLIT = 3;

class Connection {
  /** @type {End | null} */
  end = null;
  reading = false;
  closed = false;
  /** @type {Reader | undefined} */
  reader;

  /** @type {(() => void) | undefined} */
  #connected;
  /** @type {{ rest: Uint8Array, done: Done } | undefined} */
  #blockedWrite;
  #finished = false;
  #splitBacklog = false;

  /**
   * @param {string} api
   * @param {End | null} end
   * @param {unknown} [detail]
   */
  constructor(api, end, detail) {
    this.descriptor = new Descriptor(api, this, detail);
    this.attach(end);
  }

  /** @param {End | null} end */
  attach(end) {
    this.end = end;
    end?.claim(pid, () => this.descriptor.update());
    this.descriptor.update();
  }

  /**
   * Reports the outcome of a connect in the next poll.
   * @param {End | null} end Null if it was refused.
   * @param {() => void} callback
   */
  connect(end, callback) {
    this.#connected = callback;
    this.descriptor.watch();
    this.attach(end);
  }

  startReading() {
    if (this.reading || this.#finished || this.closed) return;
    this.reading = true;
    this.descriptor.watch();
  }

  stopReading() {
    this.reading = false;
    this.descriptor.update();
  }

  /**
   * Calls back at once if the kernel has room, and otherwise from a later poll.
   * @param {Uint8Array} data
   * @param {Done} done
   */
  write(data, done) {
    const end = /** @type {End} */ (this.end);
    const size = data.length === 0 ? 0 : end.write(data);
    if (size < 0) return done(end.takeReset() ? 'ECONNRESET' : 'EPIPE');
    if (size === data.length) return done();
    this.#blockedWrite = { rest: data.subarray(size), done };
    this.descriptor.watch();
  }

  /** @param {() => void} done */
  shutdown(done) {
    this.descriptor.inContext(() => loop.pending(`${this.descriptor.api} end`, () => {
      if (this.closed) return;
      this.end?.shutdown();
      done();
    }));
  }

  /** @param {() => void} [callback] Runs in the close phase. */
  close(callback) {
    const blocked = this.#blockedWrite;
    this.closed = true;
    this.reading = false;
    this.#connected = this.#blockedWrite = undefined;
    this.end?.close();
    this.descriptor.close(callback);
    // The close phase is last in, first out: the write hears of it first.
    if (blocked) loop.closing(`${this.descriptor.api} write`, () => blocked.done('ECANCELED'));
  }

  /** Gives the end up without closing it, for another process to take. */
  detach() {
    const end = /** @type {End} */ (this.end);
    this.stopReading();
    end.claim(pid, () => {});
    this.end = null;
    return end;
  }

  active() {
    return this.reading;
  }

  busy() {
    return this.#connected !== undefined || this.#blockedWrite !== undefined;
  }

  remote() {
    return this.#connected === undefined && this.end?.remote() === true;
  }

  ready() {
    return this.#connected !== undefined || this.#canRead() || this.#canWrite();
  }

  fire() {
    const connected = this.#connected;
    this.#connected = undefined;
    if (connected) this.#thenUpdate(connected);
    else if (this.#canRead()) this.#read(1);
    else this.#resumeWrite();
  }

  #canRead() {
    return this.reading && this.end?.readable() === true;
  }

  #canWrite() {
    return this.#blockedWrite !== undefined && this.end?.writable() === true;
  }

  #resumeWrite() {
    const blocked = this.#blockedWrite;
    this.#blockedWrite = undefined;
    if (blocked) this.#thenUpdate(() => this.write(blocked.rest, blocked.done));
  }

  /** @param {number} count Which read of this poll it is. */
  #read(count) {
    const end = /** @type {End} */ (this.end);
    const reader = /** @type {Reader} */ (this.reader);
    if (end.unread() === 0) {
      this.#finished = true;
      this.reading = false;
      return this.#thenUpdate(() => reader.end(end.takeReset() ? 'ECONNRESET' : undefined));
    }
    const data = read(end, this.#writesToRead(end));
    // After a short read libuv waits for the next poll, even if only the end is left. Node 20's takes a hang-up for the end.
    if (data.length === FULL_READ ? count < READS_IN_ONE_POLL : loop.version === 20 && end.hungUp()) {
      this.descriptor.follow(() => this.#canRead() && this.#read(count + 1));
    } else if (this.#canWrite()) {
      this.descriptor.follow(() => this.#resumeWrite());
    }
    this.#thenUpdate(() => reader.data(data));
  }

  /**
   * Another process may not have made all its writes when this one reads. A few writes are split in
   * every way; of a longer run, only the first is split off.
   * @param {End} end
   */
  #writesToRead(end) {
    const writes = end.unread();
    if (writes === 1 || !end.remote() || !this.reader?.seesChunks?.()) return writes;
    if (this.#splitBacklog) return writes;
    this.#splitBacklog = writes > MOST_WRITES_TO_SPLIT;
    const counts = this.#splitBacklog ? [writes, 1] : Array.from({ length: writes }, (_, index) => writes - index);
    const reasons = counts.map((count) => `${count} of the other process's ${writes} writes had reached the ${this.descriptor.api}`);
    return counts[loop.choose(counts.length, ...reasons)];
  }

  /** @param {() => void} callback The program's code, which may throw. */
  #thenUpdate(callback) {
    try {
      callback();
    } finally {
      if (!this.closed) this.descriptor.update();
    }
  }
}

module.exports = Connection;
