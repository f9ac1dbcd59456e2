// The bytes of a body, which may still be arriving.

const { Buffer } = require('../../node/buffer');
const loop = require('../loop');

class Content {
  /** @type {Uint8Array[]} */
  chunks = [];
  complete = false;
  /** @type {{ error: unknown } | undefined} */
  failure;
  cancelled = false;
  /** Node reads a body from the network through a stream, whose end takes a tick. */
  fromNetwork = false;
  /** Called when the reader gives up. */
  onCancel = () => {};

  /** @type {(() => void)[]} */
  #waiting = [];

  /** @param {Uint8Array} data */
  static of(data) {
    const content = new Content();
    content.push(data);
    content.end();
    return content;
  }

  /** @param {Uint8Array} chunk */
  push(chunk) {
    this.chunks.push(chunk);
    this.#wake();
  }

  end() {
    this.complete = true;
    this.#wake();
  }

  cancel() {
    this.cancelled = true;
    this.onCancel();
    this.end();
  }

  /** @param {unknown} error */
  fail(error) {
    if (!this.cancelled) this.failure ??= { error };
    this.#wake();
  }

  /**
   * @param {number} index
   * @returns {Promise<Uint8Array | undefined>} Undefined past the end.
   */
  async chunk(index) {
    while (index >= this.chunks.length && !this.complete && !this.failure) await new Promise((resolve) => this.#waiting.push(() => resolve(null)));
    if (this.fromNetwork && index >= this.chunks.length) await new Promise((resolve) => loop.nextTick(resolve));
    if (this.failure) throw this.failure.error;
    return this.chunks[index];
  }

  async all() {
    for (let index = this.chunks.length; await this.chunk(index); ) index++;
    return Buffer.concat(this.chunks);
  }

  #wake() {
    for (const resume of this.#waiting.splice(0)) resume();
  }
}

module.exports = Content;
