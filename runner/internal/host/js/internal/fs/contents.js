// Operations on a file's whole content. Each makes the trips that Node makes, as their number decides what it can outrun.

const loop = require('../loop');
const { buffers, checkAborted, toBytes, toFlags, toMode, toOptions, toPath } = require('./arguments');
const { COPYFILE_EXCL, O_CREAT, O_EXCL, O_RDONLY, O_RDWR, O_TRUNC, S_IFMT, S_IFREG } = require('./constants');
const { close, fsync, ftruncate, opening, write } = require('./descriptors');
const { absolute, disk, onFd, onPath, parentOf } = require('./trips');

/** @import { Operation, Options, Trip } from './types' */

/** The most that one trip moves, where Node splits the work. */
const chunkSize = 512 * 1024;

/**
 * @template T
 * @param {Trip} open
 * @param {(fd: number) => Operation<T>} work
 * @returns {Operation<T>}
 */
function* withFile(open, work) {
  const fd = yield open;
  try {
    return yield* work(fd);
  } finally {
    yield* close(fd);
  }
}

/** Node 26 opens, reads or writes, and closes a small file in one visit to the pool. */
const inOneVisit = { span: Infinity, turns: 1 };

/**
 * @param {number} fd
 * @param {Options} options
 * @returns {Operation<string | Uint8Array>}
 */
function* readAll(fd, options) {
  checkAborted(options);
  const { size } = yield onFd('fstat', fd, 'read', (file) => file.stat());
  const parts = [];
  let total = 0;
  // A size of 0 may mean that it is unknown, so such a file is read until nothing comes.
  while (size === 0 || total < size) {
    checkAborted(options);
    const part = buffers().alloc(size ? Math.min(size - total, chunkSize) : 4096);
    const count = yield onFd('read', fd, 'read', (file) => file.read(part, -1));
    if (count === 0) break;
    parts.push(count === part.length ? part : part.subarray(0, count));
    total += count;
  }
  const content = parts.length === 1 ? parts[0] : buffers().concat(parts);
  return options.encoding ? content.toString(options.encoding) : content;
}

/**
 * @param {unknown} file A path or a descriptor.
 * @param {unknown} [given]
 * @returns {Operation<any>}
 */
function* readFile(file, given) {
  const options = toOptions(given);
  checkAborted(options);
  if (typeof file === 'number' && Number.isInteger(file)) return yield* readAll(file, options);
  const path = toPath(file);
  const { mode, size } = disk.peek(absolute(path));
  // Only a read that is set to succeed is sure to make all its trips.
  const span = (mode & S_IFMT) === S_IFREG && !options.signal ? 3 + Math.ceil(Math.max(size, 1) / chunkSize) : 1;
  const pace = loop.version >= 26 && size <= chunkSize ? inOneVisit : { span };
  return yield* withFile({ ...opening(path, toFlags(options.flag), 0o666), ...pace }, (fd) => readAll(fd, options));
}

/**
 * @param {number} fd
 * @param {Uint8Array[]} pieces
 * @param {Options} options
 */
function* writeAll(fd, pieces, options) {
  for (const piece of pieces) {
    checkAborted(options);
    yield* write(fd, piece);
  }
  if (options.flush) yield* fsync(fd);
}

/**
 * @param {string} defaultFlag
 * @param {(bytes: Uint8Array) => Uint8Array[]} split Cuts the data into the pieces that one trip writes.
 * @returns {(file: unknown, data: unknown, options?: unknown) => Operation}
 */
const writing = (defaultFlag, split) =>
  function* (file, data, given) {
    const options = toOptions(given);
    const pieces = split(toBytes(data, 'data', options.encoding));
    checkAborted(options);
    if (typeof file === 'number') return yield* writeAll(file, pieces, options);
    const path = toPath(file);
    const flags = toFlags(options.flag ?? defaultFlag);
    const sure = flags & O_CREAT && !(flags & O_EXCL) && !options.signal && canHoldFile(absolute(path));
    const pace = loop.version >= 26 && pieces.length <= 1 && !options.flush ? inOneVisit : { span: sure ? 2 + pieces.length : 1 };
    yield* withFile({ ...opening(path, flags, toMode(options.mode, 0o666)), ...pace }, (fd) => writeAll(fd, pieces, options));
  };

/** @param {string} path */
function canHoldFile(path) {
  const { isDirectory } = require('./stats');
  return isDirectory(disk.peek(parentOf(path)).mode) && !isDirectory(disk.peek(path).mode);
}

/** @param {Uint8Array} bytes */
const whole = (bytes) => [bytes];

/** @param {Uint8Array} bytes */
const chunked = (bytes) =>
  Array.from({ length: Math.ceil(bytes.length / chunkSize) }, (_, index) => bytes.subarray(index * chunkSize, (index + 1) * chunkSize));

/** @param {unknown} path */
function* truncate(path, size = 0) {
  yield* withFile(opening(toPath(path), O_RDWR, 0), (fd) => ftruncate(fd, size));
}

/**
 * @param {unknown} source
 * @param {unknown} target
 * @param {number} [mode]
 */
function* copyFile(source, target, mode = 0) {
  const dest = toPath(target, 'dest');
  yield onPath('copyfile', toPath(source, 'src'), { access: 'read', wants: 'file', creates: true, dest }, (from, to) => {
    const original = disk.open(from, O_RDONLY, 0);
    const info = original.stat();
    const content = new Uint8Array(info.size);
    original.read(content, 0);
    disk.open(to, O_RDWR | O_CREAT | O_TRUNC | (mode & COPYFILE_EXCL ? O_EXCL : 0), info.mode).write(content, 0);
  });
}

module.exports = {
  readFile,
  writeFile: writing('w', whole),
  appendFile: writing('a', whole),
  writeInChunks: writing('w', chunked),
  appendInChunks: writing('a', chunked),
  truncate,
  copyFile,
};
