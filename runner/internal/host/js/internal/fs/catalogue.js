// Every operation that comes in callback, synchronous and promise forms, by the file that holds it.

/** @import { Operation } from './types' */

const byPath = {
  contents: ['readFile', 'writeFile', 'appendFile', 'truncate', 'copyFile'],
  entries: ['stat', 'lstat', 'access', 'unlink', 'rename', 'link', 'symlink', 'readlink', 'realpath', 'chmod', 'utimes'],
  directories: ['readdir', 'mkdir', 'mkdtemp', 'rmdir', 'rm', 'cp', 'opendir'],
};

/** These have no promise form but as methods of FileHandle. */
const byDescriptor = {
  descriptors: ['open', 'close', 'read', 'write', 'readv', 'writev', 'fstat', 'ftruncate', 'fchmod', 'futimes', 'fsync', 'fdatasync'],
};

/**
 * An operation whose file is loaded when it is first called.
 * @param {string} file
 * @param {string} name
 * @returns {(...args: unknown[]) => Operation<any>}
 */
const operation =
  (file, name) =>
  (...args) =>
    require(`./${file}`)[name](...args);

/** @param {Record<string, string[]>} group */
const operationsOf = (group) => Object.keys(group).flatMap((file) => group[file].map((name) => ({ name, start: operation(file, name) })));

module.exports = { byPath, byDescriptor, operation, operationsOf };
