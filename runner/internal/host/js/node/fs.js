// The callback and synchronous forms of the operations in internal/fs.

const { byDescriptor, byPath, operation, operationsOf } = require('../internal/fs/catalogue');
const { runAsync, runSync } = require('../internal/fs/jobs');
const { validateFunction } = require('../internal/validate');

/** @import { Callback, Operation } from '../internal/fs/types' */
/** @typedef {(...args: unknown[]) => Operation<any>} Starter */

const promisified = Symbol.for('nodejs.util.promisify.custom');

/** @type {Record<string, any>} */
const fs = module.exports;

/**
 * @param {string} name
 * @param {Starter} start
 */
const synchronous =
  (name, start) =>
  (/** @type {unknown[]} */ ...args) =>
    runSync(`fs.${name}`, start(...args));

/**
 * Takes the callback off the arguments. Wrappers often pass undefined after it.
 * @param {unknown[]} args
 */
function takeCallback(args) {
  const index = args.findLastIndex((arg) => typeof arg === 'function');
  const [callback] = index < 0 ? args.slice(1).slice(-1) : args.splice(index);
  validateFunction(callback, 'cb');
  return /** @type {Callback} */ (callback);
}

/**
 * @param {string} name
 * @param {Starter} start
 */
const withCallback =
  (name, start) =>
  (/** @type {unknown[]} */ ...args) => {
    const callback = takeCallback(args);
    try {
      runAsync(`fs.${name}`, start(...args), (error, value) => (value === undefined ? callback(error) : callback(null, value)));
    } catch (error) {
      // A signal that is already aborted is reported at once, and not as a bad argument.
      if (/** @type {Error} */ (error).name !== 'AbortError') throw error;
      callback(error);
    }
  };

for (const { name, start } of operationsOf({ ...byPath, ...byDescriptor })) {
  fs[name] = withCallback(name, start);
  fs[`${name}Sync`] = synchronous(`${name}Sync`, start);
}

/**
 * Reads and writes hand their buffer back, after the count.
 * @param {string} name
 * @param {[count: string, data: string]} resultNames What util.promisify() calls the two.
 */
function addTransfer(name, resultNames) {
  const plain = fs[name];
  /** @param {any[]} args */
  const transfer = (...args) => {
    const callback = takeCallback(args);
    if (name === 'read' && !ArrayBuffer.isView(args[1]) && typeof (args[1] ?? {}) === 'object') {
      args.splice(1, 0, args[1]?.buffer ?? require('./buffer').Buffer.alloc(16384));
    }
    plain(...args, (/** @type {unknown} */ error, count = 0) => callback(error, count, args[1]));
  };
  /** @param {unknown[]} args */
  const promised = (...args) =>
    new Promise((resolve, reject) => {
      /** @type {Callback} */
      const settle = (error, count, data) => (error ? reject(error) : resolve({ [resultNames[0]]: count, [resultNames[1]]: data }));
      transfer(...args, settle);
    });
  fs[name] = Object.defineProperty(transfer, promisified, { value: promised });
}

addTransfer('read', ['bytesRead', 'buffer']);
addTransfer('readv', ['bytesRead', 'buffers']);
addTransfer('write', ['bytesWritten', 'buffer']);
addTransfer('writev', ['bytesWritten', 'buffer']);

const { close } = fs;

/** @param {unknown} error */
function rethrow(error) {
  if (error) throw error;
}

fs.close = (/** @type {number} */ fd, callback = rethrow) => close(fd, callback);

const exists = operation('entries', 'exists');
fs.existsSync = synchronous('existsSync', exists);
fs.exists = (/** @type {unknown} */ path, /** @type {(found: boolean) => void} */ callback) => {
  validateFunction(callback, 'cb');
  // What is no path at all is answered at once.
  if (typeof path === 'string' ? !path.includes('\0') : path instanceof Object) runAsync('fs.exists', exists(path), (_, found) => callback(found));
  else callback(false);
};
fs.exists[promisified] = (/** @type {unknown} */ path) => new Promise((resolve) => fs.exists(path, resolve));

const realpathNative = operation('entries', 'realpathNative');
fs.realpath.native = withCallback('realpath.native', realpathNative);
fs.realpathSync.native = synchronous('realpathSync.native', realpathNative);

fs.createReadStream = (/** @type {unknown[]} */ ...args) => new fs.ReadStream(...args);
fs.createWriteStream = (/** @type {unknown[]} */ ...args) => new fs.WriteStream(...args);

require('../internal/lazy')(fs, {
  promises: () => require('./fs/promises'),
  constants: () => require('../internal/fs/constants'),
  Stats: () => require('../internal/fs/stats').Stats,
  Dirent: () => require('../internal/fs/stats').Dirent,
  Dir: () => require('../internal/fs/dir').Dir,
  ReadStream: () => require('../internal/fs/streams').ReadStream,
  WriteStream: () => require('../internal/fs/streams').WriteStream,
  FileReadStream: () => fs.ReadStream,
  FileWriteStream: () => fs.WriteStream,
});

if (require('../internal/loop').version < 26) {
  for (const name of ['F_OK', 'R_OK', 'W_OK', 'X_OK']) Object.defineProperty(fs, name, { get: () => fs.constants[name] });
}

const unmodelled = ['chown', 'fchown', 'lchown', 'lutimes', 'statfs', 'glob'].flatMap((name) => [name, `${name}Sync`]);
unmodelled.push('watch', 'watchFile', 'unwatchFile', 'openAsBlob', 'mkdtempDisposableSync', 'Utf8Stream');
require('../internal/unmodelled')(fs, 'fs', unmodelled);
