// The system calls that operations are made of, with what each claims and the errors it raises.

const errno = require('../errno');
const { systemError } = require('../errors');
const hooks = require('../hooks');
const loop = require('../loop');

/** @import { Claim, Disk, OpenFile, Operation, Trip } from './types' */
/** @typedef {'read' | 'list' | 'write'} Access */
/** @typedef {'file' | 'directory' | 'any'} Wanted */

/** @type {Disk} */
const disk = native('fs');

/** @type {Map<number, OpenFile>} This process's descriptors. */
const openFiles = new Map();
/** Node itself holds the ones below. */
const firstFd = 17;

/**
 * Dots are left in, since where `link/..` leads depends on the link.
 * @param {string} path
 */
const absolute = (path) => (path.startsWith('/') ? path : `${require('../../node/process').cwd()}/${path}`);

/** @param {string} path */
const parentOf = (path) => path.slice(0, path.lastIndexOf('/')) || '/';

/**
 * @param {string} place A path without links or dots.
 * @param {Access} access
 */
function claimsOn(place, access) {
  /** @type {Claim[]} */
  const claims = [[place, access === 'write']];
  for (let dir = parentOf(place); dir !== '/'; dir = parentOf(dir)) claims.push([dir, false]);
  // Changes to different entries commute with each other and not with a listing, so the listing counts as the writer.
  if (access === 'list') claims.push([`${place}/`, true]);
  if (access === 'write') claims.push([`${parentOf(place)}/`, false]);
  return claims;
}

/**
 * @param {string} syscall
 * @param {{path?: string, dest?: string}} subject
 * @param {() => unknown} action
 */
function attempt(syscall, subject, action) {
  try {
    return action();
  } catch (error) {
    const code = /** @type {Error} */ (error).message;
    if (code === 'EFBIG') loop.unsupported('a file larger than 64 MiB');
    throw Object.hasOwn(errno, code) ? systemError(code, syscall, subject) : error;
  }
}

/**
 * Lets a confirmation run supply a path that is missing, unless the program has removed it.
 * @param {string} place
 * @param {Wanted} wanted
 */
function supply(place, wanted) {
  if (!hooks.missingFile) return;
  const isMissing = !disk.peek(place).mode || (wanted === 'directory' && disk.isSeededFile(place));
  if (!isMissing || !disk.untouched(place)) return;
  const content = hooks.missingFile(place, wanted);
  if (typeof content === 'string') disk.seedFile(place, content);
  if (!Array.isArray(content)) return;
  disk.seedDir(place);
  for (const name of content) supply(`${place}/${name}`, 'file');
}

/**
 * A system call on a path.
 * @param {string} syscall
 * @param {string} path As the program wrote it.
 * @param {{access: Access, wants?: Wanted, creates?: boolean, dest?: string}} how
 * @param {(path: string, dest: string) => unknown} action Gets absolute paths.
 * @returns {Trip}
 */
function onPath(syscall, path, { access, wants, creates, dest }, action) {
  const [from, to] = [absolute(path), absolute(dest ?? path)];
  const [source, target] = [disk.locate(from), disk.locate(to)];
  const changed = new Set([...(access === 'write' ? [source] : []), ...(dest === undefined ? [] : [target])]);
  const run = () => {
    if (path === '' || dest === '') throw systemError('ENOENT', syscall, { path, dest });
    if (wants) supply(source, path.endsWith('/') ? 'directory' : wants);
    if (creates) supply(parentOf(target), 'directory');
    const result = attempt(syscall, { path, dest }, () => action(from, to));
    for (const place of changed) hooks.note?.('fileChanged', place);
    return result;
  };
  return { claims: [...claimsOn(source, access), ...(dest === undefined ? [] : claimsOn(target, 'write'))], changes: changed.size > 0, run };
}

/**
 * A system call on a descriptor.
 * @param {string} syscall
 * @param {number} fd
 * @param {Access | 'none'} access
 * @param {(file: OpenFile) => unknown} action
 * @returns {Trip}
 */
function onFd(syscall, fd, access, action) {
  if (fd > 2 && fd < firstFd) loop.overlook(`the use of file descriptor ${fd} without opening it`);
  const lookUp = () => (fd <= 2 ? require('./standard-files')(fd) : openFiles.get(fd));
  const place = lookUp()?.path;
  // Closing claims the descriptor, so that it races with a read or write that is still in flight.
  /** @type {Claim[]} */
  const claims = [[`fd ${fd}`, syscall === 'close' || syscall === 'read']];
  if (place && access !== 'none') claims.push([place, access === 'write']);
  const run = () => {
    const file = lookUp();
    if (!file) throw systemError('EBADF', syscall);
    const result = attempt(syscall, {}, () => action(file));
    if (access === 'write' && fd > 2) hooks.note?.('fileChanged', file.path);
    return result;
  };
  return { claims, changes: access === 'write', run };
}

/** @param {OpenFile} file */
function allocateFd(file) {
  let fd = firstFd;
  while (openFiles.has(fd)) fd++;
  openFiles.set(fd, file);
  return fd;
}

/**
 * Trips that Node makes without any effect that a program could see.
 * @param {number} count
 * @returns {Operation}
 */
function* idle(count) {
  for (let left = count; left > 0; left--) yield { claims: [], run() {}, span: left };
}

/**
 * Makes a trip whose failure with one of the codes is an answer.
 * @param {Trip} trip
 * @param {string[]} codes
 * @returns {Operation<any>} Its result, or undefined.
 */
function* unless(trip, ...codes) {
  try {
    return yield trip;
  } catch (error) {
    if (codes.includes(/** @type {{code: string}} */ (error).code)) return undefined;
    throw error;
  }
}

module.exports = { disk, openFiles, absolute, parentOf, onPath, onFd, allocateFd, idle, unless };
