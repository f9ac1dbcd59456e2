// With no worker threads there is nobody to share it with, so it is an ArrayBuffer under another name.
module.exports = class SharedArrayBuffer extends ArrayBuffer {
  // @ts-expect-error TypeScript fixes the tag of an ArrayBuffer.
  get [Symbol.toStringTag]() {
    return 'SharedArrayBuffer';
  }
};
