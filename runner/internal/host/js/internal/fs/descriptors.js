// Operations on file descriptors.

const { invalidArgType, outOfRange } = require('../errors');
const { validateInteger } = require('../validate');
const { toBytes, toFd, toFlags, toMilliseconds, toMode, toPath } = require('./arguments');
const { O_CREAT, O_TRUNC } = require('./constants');
const { allocateFd, disk, onFd, onPath, openFiles } = require('./trips');

/** @import { Operation, Options, Trip } from './types' */

const standardPaths = ['/dev/stdin', '/dev/stdout', '/dev/stderr'];

/**
 * @param {string} path
 * @param {number} flags
 * @param {number} mode
 * @returns {Trip}
 */
function opening(path, flags, mode) {
  if (standardPaths.includes(path)) return { claims: [], run: () => standardPaths.indexOf(path) };
  const creates = (flags & O_CREAT) !== 0;
  const access = flags & (O_CREAT | O_TRUNC) ? 'write' : 'read';
  return onPath('open', path, { access, creates, wants: creates ? undefined : 'file' }, (at) => allocateFd(disk.open(at, flags, mode)));
}

/**
 * @param {unknown} path
 * @param {unknown} [flags]
 * @param {unknown} [mode]
 * @returns {Operation<number>}
 */
function* open(path, flags, mode) {
  return yield opening(toPath(path), toFlags(flags), toMode(mode, 0o666));
}

/** @param {number} fd */
function* close(fd) {
  yield onFd('close', toFd(fd), 'none', () => openFiles.delete(fd));
}

/** @param {unknown} position */
const toPosition = (position) => (typeof position === 'number' || typeof position === 'bigint' ? Number(position) : -1);

/**
 * The part of a buffer that read() or write() is about, and the position in the file.
 * @param {unknown} buffer
 * @param {any[]} rest Offset, length and position, or an object with those names.
 * @returns {[Uint8Array, number]}
 */
function windowOf(buffer, rest) {
  const named = typeof rest[0] === 'object' && rest[0] !== null ? rest[0] : undefined;
  const [offset, length, position] = named ? [named.offset, named.length, named.position] : rest;
  const bytes = toBytes(buffer, 'buffer');
  const start = offset ?? 0;
  validateInteger(start, 'offset', 0, bytes.length);
  const count = length ?? bytes.length - start;
  if (count < 0) throw outOfRange('length', '>= 0', count);
  if (start + count > bytes.length) throw outOfRange('length', `<= ${bytes.length - start}`, count);
  return [bytes.subarray(start, start + count), toPosition(position)];
}

/**
 * @param {number} fd
 * @param {unknown} buffer
 * @param {unknown[]} rest
 * @returns {Operation<number>}
 */
function* read(fd, buffer, ...rest) {
  toFd(fd);
  if (!ArrayBuffer.isView(buffer)) throw invalidArgType('buffer', ['Buffer', 'TypedArray', 'DataView'], buffer);
  const [into, position] = windowOf(buffer, rest);
  return into.length === 0 ? 0 : yield onFd('read', fd, 'read', (file) => file.read(into, position));
}

/**
 * @param {number} fd
 * @param {unknown} data
 * @param {any[]} rest For a string, its position and encoding.
 * @returns {Operation<number>}
 */
function* write(fd, data, ...rest) {
  toFd(fd);
  const [bytes, position] = typeof data === 'string' ? [toBytes(data, 'buffer', rest[1]), toPosition(rest[0])] : windowOf(data, rest);
  return yield onFd('write', fd, 'write', (file) => file.write(bytes, position));
}

/**
 * @param {'read' | 'write'} syscall
 * @returns {(fd: number, buffers: unknown, position?: unknown) => Operation<number>}
 */
const vectored = (syscall) =>
  function* (fd, buffers, position) {
    if (!Array.isArray(buffers) || !buffers.every(ArrayBuffer.isView)) throw invalidArgType('buffers', 'ArrayBufferView[]', buffers);
    const start = toPosition(position);
    return yield onFd(syscall, toFd(fd), syscall, (file) =>
      buffers.reduce((total, buffer) => total + file[syscall](toBytes(buffer, 'buffer'), start < 0 ? start : start + total), 0),
    );
  };

/**
 * @param {number} fd
 * @param {Options} [options]
 * @returns {Operation<import('./stats').Stats>}
 */
function* fstat(fd, options) {
  return new (require('./stats').Stats)(yield onFd('fstat', toFd(fd), 'read', (file) => file.stat()), options);
}

/** @param {number} fd */
function* ftruncate(fd, size = 0) {
  validateInteger(size, 'len');
  yield onFd('ftruncate', toFd(fd), 'write', (file) => file.truncate(Math.max(0, size)));
}

/**
 * @param {number} fd
 * @param {unknown} mode
 */
function* fchmod(fd, mode) {
  const bits = toMode(mode);
  yield onFd('fchmod', toFd(fd), 'write', (file) => file.chmod(bits));
}

/**
 * @param {number} fd
 * @param {unknown[]} times
 */
function* futimes(fd, ...times) {
  const [atime, mtime] = [toMilliseconds(times[0]), toMilliseconds(times[1])];
  yield onFd('futime', toFd(fd), 'write', (file) => file.setTimes(atime, mtime));
}

/**
 * Memory needs no flushing, so only the descriptor is checked.
 * @param {string} syscall
 * @returns {(fd: number) => Operation}
 */
const flushing = (syscall) =>
  function* (fd) {
    yield onFd(syscall, toFd(fd), 'none', () => {});
  };

module.exports = {
  opening,
  open,
  close,
  read,
  write,
  readv: vectored('read'),
  writev: vectored('write'),
  fstat,
  ftruncate,
  fchmod,
  futimes,
  fsync: flushing('fsync'),
  fdatasync: flushing('fdatasync'),
};
