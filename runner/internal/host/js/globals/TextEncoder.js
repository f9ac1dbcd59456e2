const { bytes } = require('../internal/buffer/encodings');

class TextEncoder {
  get encoding() {
    return 'utf-8';
  }

  encode(text = '') {
    return new Uint8Array(bytes.encode(`${text}`, 'utf8'));
  }

  /** @type {(text: string, target: Uint8Array) => { read: number, written: number }} */
  encodeInto(text, target) {
    const view = require('./Buffer').from(target.buffer, target.byteOffset, target.length);
    const written = view.write(text);
    return { read: view.toString('utf8', 0, written).length, written };
  }
}

module.exports = TextEncoder;
