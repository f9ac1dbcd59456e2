// FileHandle, the open file of fs/promises.

const EventEmitter = require('../../node/events');
const { codedError } = require('../errors');
const { buffers } = require('./arguments');
const contents = require('./contents');
const descriptors = require('./descriptors');
const { runPromised } = require('./jobs');

/** @import { Operation, Options } from './types' */

class FileHandle extends EventEmitter {
  #fd;
  /** @type {Set<Promise<unknown>>} */
  #busy = new Set();
  /** @type {Promise<void> | undefined} */
  #closing;

  /** @param {number} fd */
  constructor(fd) {
    super();
    this.#fd = fd;
  }

  get fd() {
    return this.#fd;
  }

  /**
   * @template T
   * @param {string} name
   * @param {(fd: number, ...args: any[]) => Operation<T>} operation
   * @param {unknown[]} args
   */
  async #run(name, operation, args) {
    if (this.#fd < 0) throw Object.assign(codedError(Error, 'EBADF', 'file closed'), { syscall: name });
    const work = runPromised(`filehandle.${name}`, operation(this.#fd, ...args));
    this.#busy.add(work);
    try {
      return await work;
    } finally {
      this.#busy.delete(work);
    }
  }

  /** Waits for the operations that are under way. */
  close = () => {
    const release = () => {
      const fd = this.#fd;
      this.#fd = -1;
      return runPromised('filehandle.close', descriptors.close(fd));
    };
    if (this.#closing) return this.#closing;
    this.#closing = this.#busy.size ? Promise.allSettled(this.#busy).then(release) : release();
    this.emit('close');
    return this.#closing;
  };

  [Symbol.asyncDispose ?? Symbol.for('nodejs.asyncDispose')]() {
    return this.close();
  }

  /**
   * @param {any} [target] A buffer, or options that may name one.
   * @param {unknown[]} rest
   */
  async read(target, ...rest) {
    const direct = ArrayBuffer.isView(target);
    const buffer = direct ? target : (target?.buffer ?? buffers().alloc(16384));
    return { __proto__: null, bytesRead: await this.#run('read', descriptors.read, [buffer, ...(direct ? rest : [target])]), buffer };
  }

  /** @param {unknown[]} args */
  async write(...args) {
    return { __proto__: null, bytesWritten: await this.#run('write', descriptors.write, args), buffer: args[0] };
  }

  /** @param {unknown[]} args */
  async readv(...args) {
    return { __proto__: null, bytesRead: await this.#run('readv', descriptors.readv, args), buffers: args[0] };
  }

  /** @param {unknown[]} args */
  async writev(...args) {
    return { __proto__: null, bytesWritten: await this.#run('writev', descriptors.writev, args), buffers: args[0] };
  }

  /** @param {Options} [options] */
  createReadStream(options) {
    return new (require('./streams').ReadStream)(undefined, { ...options, fd: this });
  }

  /** @param {Options} [options] */
  createWriteStream(options) {
    return new (require('./streams').WriteStream)(undefined, { ...options, fd: this });
  }

  /** @param {Options} [options] */
  readLines(options) {
    return require('../../node/readline').createInterface({ input: this.createReadStream(options), crlfDelay: Infinity });
  }

  static {
    const plain = {
      readFile: contents.readFile,
      writeFile: contents.writeInChunks,
      appendFile: contents.writeInChunks,
      stat: descriptors.fstat,
      truncate: descriptors.ftruncate,
      chmod: descriptors.fchmod,
      utimes: descriptors.futimes,
      sync: descriptors.fsync,
      datasync: descriptors.fdatasync,
    };
    for (const [name, operation] of Object.entries(plain)) {
      /**
       * @this {FileHandle}
       * @param {unknown[]} args
       */
      const method = function (...args) {
        return this.#run(name, /** @type {(...args: any[]) => Operation<unknown>} */ (operation), args);
      };
      Object.defineProperty(this.prototype, name, { value: method, writable: true, configurable: true });
    }
  }
}

require('../unmodelled')(FileHandle.prototype, 'filehandle', ['chown', 'readableWebStream']);

module.exports = { FileHandle };
