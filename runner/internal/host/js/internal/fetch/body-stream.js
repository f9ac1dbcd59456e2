// The ReadableStream that a body is, or that has no source. It can be read and cancelled; other web streams are not modelled.

const errors = require('../errors');
const loop = require('../loop');
const Content = require('./content');

class ReadableStream {
  #content;
  #onUse;
  #next = 0;
  #locked = false;

  /**
   * @param {unknown} [content]
   * @param {unknown} [onUse] From a program, this is a queuing strategy.
   */
  constructor(content = new Content(), onUse) {
    this.#content = content instanceof Content ? content : loop.unsupported('a ReadableStream with a source');
    this.#onUse = typeof onUse === 'function' ? onUse : () => {};
  }

  get locked() {
    return this.#locked;
  }

  async cancel() {
    this.#onUse();
    this.#content.cancel();
    this.#next = Infinity;
  }

  /** @param {{ mode?: string }} [options] */
  getReader(options) {
    if (options?.mode) loop.unsupported("a ReadableStream's 'byob' reader");
    if (this.#locked) throw errors.codedError(TypeError, 'ERR_INVALID_STATE', 'Invalid state: ReadableStream is locked');
    this.#locked = true;
    return { read: () => this.#read(), cancel: () => this.cancel(), releaseLock: () => void (this.#locked = false) };
  }

  values() {
    const reader = this.getReader();
    return {
      next: reader.read,
      return: (/** @type {unknown} */ value) => reader.cancel().then(() => ({ value, done: true })),
      [Symbol.asyncIterator]() {
        return this;
      },
    };
  }

  [Symbol.asyncIterator]() {
    return this.values();
  }

  async #read() {
    this.#onUse();
    const chunk = await this.#content.chunk(this.#next++);
    return { value: chunk && new Uint8Array(chunk), done: !chunk };
  }

  get [Symbol.toStringTag]() {
    return 'ReadableStream';
  }
}

require('../unmodelled')(ReadableStream.prototype, 'ReadableStream', ['pipeThrough', 'pipeTo', 'tee']);
require('../unmodelled')(ReadableStream, 'ReadableStream', ['from']);

module.exports = ReadableStream;
