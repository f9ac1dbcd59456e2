// With no worker threads there is nobody to share it with, so it is an ArrayBuffer under another name.
module.exports = class SharedArrayBuffer extends ArrayBuffer {
  #byteLength = Reflect.get(ArrayBuffer.prototype, 'byteLength', this);

  /** Packages tell the two kinds of buffer apart by whether this getter throws. */
  get byteLength() {
    return this.#byteLength;
  }

  get growable() {
    return false;
  }

  // @ts-expect-error TypeScript fixes the tag of an ArrayBuffer.
  get [Symbol.toStringTag]() {
    return 'SharedArrayBuffer';
  }
};
