// Dir, the open directory that opendir() gives.

const { codedError } = require('../errors');
const { nextTick } = require('../loop');
const { AsyncGenerator, wait } = require('../stream/coroutine');
const { runAsync, runPromised, runSync } = require('./jobs');
const { idle } = require('./trips');

/** @import { Dirent } from './stats' */
/** @import { Callback, Operation } from './types' */

/** How many entries one trip fetches. */
const batch = 32;

const closedError = () => codedError(Error, 'ERR_DIR_CLOSED', 'Directory handle was closed');

class Dir {
  #entries;
  #served = 0;
  #closed = false;

  /**
   * @param {string} path
   * @param {Dirent[]} entries
   */
  constructor(path, entries) {
    this.path = path;
    this.#entries = entries;
  }

  #checkOpen() {
    if (this.#closed) throw closedError();
  }

  /** @returns {Operation<Dirent | null>} */
  *#reading() {
    this.#checkOpen();
    const index = this.#served++;
    if (index % batch === 0 || index >= this.#entries.length) yield* idle(1);
    return this.#entries[index] ?? null;
  }

  *#closing() {
    this.#checkOpen();
    this.#closed = true;
    yield* idle(1);
  }

  /** @param {Callback} [callback] */
  read(callback) {
    if (callback) return runAsync('dir.read', this.#reading(), callback);
    return new Promise((resolve, reject) => this.read((error, entry) => (error ? reject(error) : resolve(entry))));
  }

  readSync() {
    return runSync('dir.readSync', this.#reading());
  }

  /** @param {Callback} [callback] */
  close(callback) {
    if (!callback) return runPromised('dir.close', this.#closing());
    return this.#closed ? nextTick(callback, closedError()) : runAsync('dir.close', this.#closing(), callback);
  }

  closeSync() {
    runSync('dir.closeSync', this.#closing());
  }

  /** @returns {import('../stream/coroutine').Steps} */
  *#all() {
    try {
      for (let entry; (entry = yield wait(this.read())); ) yield entry;
    } finally {
      yield wait(this.close());
    }
  }

  entries() {
    return new AsyncGenerator(this.#all());
  }

  [Symbol.asyncIterator]() {
    return this.entries();
  }
}

module.exports = { Dir };
