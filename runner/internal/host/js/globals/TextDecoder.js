const { bytes, bytesOf } = require('../internal/buffer/encodings');
const { codedError } = require('../internal/errors');

class TextDecoder {
  #decoder;
  #fatal;
  #ignoreBOM;
  #atStart = true;

  /** @param {{ fatal?: boolean, ignoreBOM?: boolean }} [options] */
  constructor(label = 'utf-8', options) {
    const decoder = bytes.decoder(`${label}`);
    if (!decoder) {
      throw codedError(RangeError, 'ERR_ENCODING_NOT_SUPPORTED', `The "${label}" encoding is not supported`);
    }
    this.#decoder = decoder;
    this.#fatal = Boolean(options?.fatal);
    this.#ignoreBOM = Boolean(options?.ignoreBOM);
  }

  get encoding() {
    return this.#decoder.name;
  }
  get fatal() {
    return this.#fatal;
  }
  get ignoreBOM() {
    return this.#ignoreBOM;
  }

  /** @type {(input?: unknown, options?: { stream?: boolean }) => string} */
  decode(input = new Uint8Array(0), options = {}) {
    const chunk = bytesOf(input, 'input');
    const text = this.#decoder.write(chunk, !options?.stream);
    if (this.#fatal && text.includes('\ufffd') && !(this.encoding === 'utf-8' && bytes.isUtf8(chunk))) {
      throw codedError(
        TypeError,
        'ERR_ENCODING_INVALID_ENCODED_DATA',
        `The encoded data was not valid for encoding ${this.encoding}`,
      );
    }
    const dropsMark = this.#atStart && !this.#ignoreBOM && text.startsWith('\ufeff');
    this.#atStart = !options?.stream || (this.#atStart && text === '');
    return dropsMark ? text.slice(1) : text;
  }
}

require('../internal/inspect/view')(TextDecoder, ({ encoding, fatal, ignoreBOM }) => ({ encoding, fatal, ignoreBOM }));

module.exports = TextDecoder;
