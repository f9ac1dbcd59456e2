// Operations on one name in a directory.

const { systemError } = require('../errors');
const { encodeName, toMilliseconds, toMode, toOptions, toPath } = require('./arguments');
const { O_RDONLY, X_OK } = require('./constants');
const { absolute, disk, idle, onPath, unless } = require('./trips');

/** @import { Operation, Options } from './types' */

const looking = /** @type {const} */ ({ access: 'read', wants: 'any' });
const changing = /** @type {const} */ ({ access: 'write', wants: 'any' });

/**
 * @param {'stat' | 'lstat'} syscall
 * @param {string} path
 */
const describing = (syscall, path) => onPath(syscall, path, looking, (at) => disk.stat(at, syscall === 'stat'));

/**
 * @param {'stat' | 'lstat'} syscall
 * @returns {(path: unknown, options?: Options) => Operation<import('./stats').Stats | undefined>}
 */
const statWith = (syscall) =>
  function* (path, options) {
    const trip = describing(syscall, toPath(path));
    const info = options?.throwIfNoEntry === false ? yield* unless(trip, 'ENOENT', 'ENOTDIR') : yield trip;
    return info && new (require('./stats').Stats)(info, options);
  };

/**
 * @param {unknown} given
 * @param {number} [mode]
 * @returns {Operation}
 */
function* access(given, mode = 0) {
  const path = toPath(given);
  const info = yield onPath('access', path, looking, (at) => disk.stat(at, true));
  if (mode & X_OK && !(info.mode & 0o111)) throw systemError('EACCES', 'access', { path });
}

/**
 * @param {unknown} path
 * @returns {Operation<boolean>}
 */
function* exists(path) {
  try {
    yield* access(path);
    return true;
  } catch {
    return false;
  }
}

/** @param {unknown} path */
function* unlink(path) {
  yield onPath('unlink', toPath(path), changing, (at) => disk.unlink(at));
}

/**
 * @param {unknown} oldPath
 * @param {unknown} newPath
 */
function* rename(oldPath, newPath) {
  const [path, dest] = [toPath(oldPath, 'oldPath'), toPath(newPath, 'newPath')];
  yield onPath('rename', path, { ...changing, creates: true, dest }, (from, to) => disk.rename(from, to));
}

/**
 * @param {unknown} existingPath
 * @param {unknown} newPath
 */
function* link(existingPath, newPath) {
  const [path, dest] = [toPath(existingPath, 'existingPath'), toPath(newPath, 'newPath')];
  yield onPath('link', path, { ...looking, creates: true, dest }, (from, to) => disk.link(from, to));
}

/**
 * @param {unknown} target
 * @param {unknown} path
 */
function* symlink(target, path) {
  const text = toPath(target, 'target');
  yield onPath('symlink', text, { access: 'read', creates: true, dest: toPath(path) }, (_, at) => disk.symlink(text, at));
}

/**
 * @param {unknown} path
 * @param {unknown} [given]
 * @returns {Operation<string | Uint8Array>}
 */
function* readlink(path, given) {
  const options = toOptions(given);
  return encodeName(yield onPath('readlink', toPath(path), looking, (at) => disk.readlink(at)), options);
}

/**
 * @param {unknown} path
 * @param {unknown} [given]
 * @returns {Operation<string | Uint8Array>}
 */
function* realpathNative(path, given) {
  const options = toOptions(given);
  return encodeName(yield onPath('realpath', toPath(path), looking, (at) => disk.realpath(at)), options);
}

/**
 * The form that Node writes in JavaScript, with an lstat for each part of the path.
 * @param {unknown} given
 * @param {unknown} [encoding]
 * @returns {Operation<string | Uint8Array>}
 */
function* realpath(given, encoding) {
  const options = toOptions(encoding);
  const path = require('../../node/path').resolve(absolute(toPath(given)));
  yield* idle(path.split('/').length - 2);
  return encodeName(yield onPath('lstat', path, looking, (at) => disk.realpath(at)), options);
}

/**
 * @param {unknown} path
 * @param {unknown} mode
 */
function* chmod(path, mode) {
  const bits = toMode(mode);
  yield onPath('chmod', toPath(path), changing, (at) => disk.open(at, O_RDONLY, 0).chmod(bits));
}

/**
 * @param {unknown} path
 * @param {unknown[]} times
 */
function* utimes(path, ...times) {
  const [atime, mtime] = [toMilliseconds(times[0]), toMilliseconds(times[1])];
  yield onPath('utime', toPath(path), changing, (at) => disk.open(at, O_RDONLY, 0).setTimes(atime, mtime));
}

module.exports = {
  describing,
  stat: statWith('stat'),
  lstat: statWith('lstat'),
  access,
  exists,
  unlink,
  rename,
  link,
  symlink,
  readlink,
  realpath,
  realpathNative,
  chmod,
  utimes,
};
