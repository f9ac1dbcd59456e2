// Descriptors 0, 1 and 2, which are pipes.

const { Buffer } = require('../../node/buffer');
const loop = require('../loop');
const { S_IFIFO } = require('./constants');

/** @import { OpenFile } from './types' */

/** @type {any} A Buffer. */
let input;
let consumed = 0;

/** @param {string} code */
const failing = (code) => () => {
  throw new Error(code);
};

/** @param {Uint8Array} into */
function read(into) {
  input ??= Buffer.from(loop.input());
  const count = input.copy(into, 0, consumed);
  consumed += count;
  return count;
}

/**
 * @param {number} fd
 * @returns {OpenFile}
 */
module.exports = function standardFile(fd) {
  /** @param {Uint8Array} data */
  const write = (data) => {
    loop.write(fd, Buffer.from(data).toString());
    return data.length;
  };
  return {
    path: `/dev/fd/${fd}`,
    stat: () => ({ mode: S_IFIFO | 0o600, ino: fd, nlink: 1, size: 0, atime: 0, mtime: 0, ctime: 0, birthtime: 0 }),
    read: fd === 0 ? read : failing('EBADF'),
    write: fd === 0 ? failing('EBADF') : write,
    truncate: failing('EINVAL'),
    chmod: failing('EPERM'),
    setTimes: failing('EPERM'),
  };
};
