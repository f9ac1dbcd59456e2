// Operations on directories and on whole trees.

const { codedError, systemError } = require('../errors');
const loop = require('../loop');
const { encodeName, toMode, toOptions, toPath } = require('./arguments');
const { S_IFLNK, S_IFMT } = require('./constants');
const entries = require('./entries');
const { Dirent, isDirectory } = require('./stats');
const { absolute, disk, idle, onPath, unless } = require('./trips');

/** @import { Operation, Options } from './types' */

const paths = () => require('../../node/path');

/**
 * @param {string} path
 * @param {string} syscall
 */
const listing = (path, syscall) =>
  onPath(syscall, path, { access: 'list', wants: 'directory' }, (at) => disk.readDir(at).map(({ name, mode }) => ({ name, mode })));

/**
 * @param {unknown} given
 * @param {unknown} [settings]
 * @returns {Operation<unknown[]>}
 */
function* readdir(given, settings) {
  const [root, options] = [toPath(given), toOptions(settings)];
  const found = [];
  const queue = [''];
  for (const below of queue) {
    const dir = below ? paths().join(root, below) : root;
    for (const { name, mode } of yield listing(dir, 'scandir')) {
      const relative = below ? `${below}/${name}` : name;
      found.push(options.withFileTypes ? new Dirent(encodeName(name, options), mode, dir) : encodeName(relative, options));
      if (options.recursive && isDirectory(mode)) queue.push(relative);
    }
  }
  return found;
}

/**
 * @param {string} path
 * @param {number} mode
 * @param {boolean} [creates] Whether a confirmation run may supply the parent.
 */
const making = (path, mode, creates) => onPath('mkdir', path, { access: 'write', creates }, (at) => disk.mkdir(at, mode));

/**
 * @param {string} path
 * @param {number} mode
 * @returns {Operation<string | undefined>} The first directory that had to be made.
 */
function* makeAll(path, mode, parentMade = false) {
  try {
    yield making(path, mode);
    return path;
  } catch (error) {
    const { code } = /** @type {{code: string}} */ (error);
    if (code === 'EEXIST' && isDirectory((yield entries.describing('stat', path)).mode)) return undefined;
    if (code !== 'ENOENT' || path === '' || parentMade) throw error;
  }
  const first = yield* makeAll(paths().dirname(path), mode);
  const last = yield* makeAll(path, mode, true);
  return first ?? last;
}

/**
 * @param {unknown} given
 * @param {Options | number | string} [options]
 * @returns {Operation<string | undefined>}
 */
function* mkdir(given, options) {
  const settings = typeof options === 'object' ? options : { mode: options };
  const [path, mode] = [toPath(given), toMode(settings?.mode, 0o777)];
  return settings?.recursive ? yield* makeAll(path, mode) : yield making(path, mode, true);
}

/**
 * @param {unknown} given
 * @param {unknown} [settings]
 * @returns {Operation<string | Uint8Array>}
 */
function* mkdtemp(given, settings) {
  const [prefix, options] = [toPath(given, 'prefix'), toOptions(settings)];
  const name = yield onPath('mkdtemp', `${prefix}XXXXXX`, { access: 'write', creates: true }, (template) => {
    /** @param {number} serial */
    const suffix = (serial) => serial.toString(36).padStart(6, '0');
    let serial = 1;
    while (disk.peek(template.slice(0, -6) + suffix(serial)).mode) serial++;
    disk.mkdir(template.slice(0, -6) + suffix(serial), 0o700);
    return prefix + suffix(serial);
  });
  return encodeName(name, options);
}

/**
 * @param {unknown} path
 * @param {Options} [options]
 */
function* rmdir(path, options) {
  if (options?.recursive) yield* rm(path, options);
  else yield onPath('rmdir', toPath(path), { access: 'write', wants: 'directory' }, (at) => disk.rmdir(at));
}

/**
 * How many trips in a row Node needs to remove a tree, whose branches it works on side by side.
 * @param {string} path
 * @param {number} mode
 * @returns {number}
 */
function tripsToRemove(path, mode) {
  const children = isDirectory(mode) && isDirectory(disk.peek(path).mode) ? disk.readDir(path) : [];
  if (children.length === 0) return 2;
  return 4 + children.reduce((most, child) => Math.max(most, tripsToRemove(`${path}/${child.name}`, child.mode)), 0);
}

/**
 * @param {unknown} given
 * @param {Options} [options]
 */
function* rm(given, options) {
  const path = toPath(given);
  const tolerated = options?.force ? ['ENOENT'] : [];
  const info = yield* unless(entries.describing('lstat', path), ...tolerated);
  if (!info) return yield* idle(1);
  if (isDirectory(info.mode) && !options?.recursive) {
    const error = codedError(Error, 'ERR_FS_EISDIR', `Path is a directory: rm returned EISDIR (is a directory) ${path}`);
    throw Object.assign(error, { syscall: 'rm', path });
  }
  yield* idle(tripsToRemove(absolute(path), info.mode) - 1);
  yield* unless(onPath('rm', path, { access: 'write' }, (at) => disk.removeAll(at)), 'ENOENT');
}

/**
 * @param {string} source
 * @param {string} target
 * @param {Options} options
 * @returns {Operation}
 */
function* copyTree(source, target, options) {
  if (options.filter && !options.filter(source, target)) return;
  const { mode, atime, mtime } = yield entries.describing(options.dereference ? 'stat' : 'lstat', source);
  if (isDirectory(mode)) {
    if (!options.recursive) throw codedError(Error, 'ERR_FS_EISDIR', `Recursive option not enabled, cannot copy a directory: ${source}/`);
    const children = yield listing(source, 'opendir');
    yield* makeAll(target, 0o777);
    for (const { name } of children) yield* copyTree(paths().join(source, name), paths().join(target, name), options);
  } else if (options.force === false && (yield* entries.exists(target))) {
    if (options.errorOnExist) throw Object.assign(systemError('EEXIST', 'cp', { path: target }), { code: 'ERR_FS_CP_EEXIST' });
  } else if ((mode & S_IFMT) === S_IFLNK) {
    yield* entries.symlink(paths().resolve(absolute(source), '..', String(yield* entries.readlink(source))), target);
  } else {
    yield* require('./contents').copyFile(source, target);
    if (options.preserveTimestamps) yield* entries.utimes(target, atime / 1000, mtime / 1000);
  }
}

/**
 * @param {unknown} from
 * @param {unknown} to
 * @param {Options} [options]
 */
function* cp(from, to, options = {}) {
  const [source, target] = [toPath(from, 'src'), toPath(to, 'dest')];
  if (options.filter?.[Symbol.toStringTag] === 'AsyncFunction') loop.unsupported('fs.cp with an async filter');
  yield onPath('lstat', source, { access: 'read', wants: options.recursive ? 'directory' : 'file' }, (at) => disk.stat(at, false));
  if (`${disk.locate(absolute(target))}/`.startsWith(`${disk.locate(absolute(source))}/`)) {
    throw codedError(Error, 'ERR_FS_CP_EINVAL', `Cannot copy ${source} to a subdirectory of self ${target}`);
  }
  yield* makeAll(paths().dirname(target), 0o777);
  yield* copyTree(source, target, options);
}

/**
 * @param {unknown} given
 * @param {unknown} [settings]
 * @returns {Operation<import('./dir').Dir>}
 */
function* opendir(given, settings) {
  const [path, options] = [toPath(given), toOptions(settings)];
  if (options.recursive) loop.unsupported('fs.opendir with recursive');
  /** @type {{name: string, mode: number}[]} */
  const children = yield listing(path, 'opendir');
  return new (require('./dir').Dir)(path, children.map(({ name, mode }) => new Dirent(encodeName(name, options), mode, path)));
}

module.exports = { readdir, mkdir, mkdtemp, rmdir, rm, cp, opendir };
