// The promise forms of the operations in internal/fs.

const { byPath, operation, operationsOf } = require('../../internal/fs/catalogue');
const { runPromised } = require('../../internal/fs/jobs');
const { version } = require('../../internal/loop');

/** @import { FileHandle } from '../../internal/fs/handle' */
/** @import { Options } from '../../internal/fs/types' */

/** @type {Record<string, any>} */
const promises = module.exports;

/** Those that Node implements differently here. */
const variants = [
  { name: 'realpath', start: operation('entries', 'realpathNative') },
  { name: 'writeFile', start: operation('contents', 'writeInChunks') },
  { name: 'appendFile', start: operation('contents', 'appendInChunks') },
];

for (const { name, start } of [...operationsOf(byPath), ...variants]) {
  promises[name] = (/** @type {unknown[]} */ ...args) => runPromised(`fs.promises.${name}`, start(...args));
}

/** @param {unknown[]} args */
async function open(...args) {
  const fd = await runPromised('fs.promises.open', operation('descriptors', 'open')(...args));
  return new (require('../../internal/fs/handle').FileHandle)(fd);
}

/**
 * @param {any} file
 * @returns {file is FileHandle & Record<string, any>}
 */
const isHandle = (file) => typeof file?.fd === 'number';

/**
 * Writes what a stream or another iterable yields.
 * @param {unknown} file
 * @param {unknown} pieces
 * @param {Options} options
 * @returns {import('../../internal/stream/coroutine').Steps}
 */
function* writePieces(file, pieces, options) {
  const { forAwait, wait } = require('../../internal/stream/coroutine');
  const handle = isHandle(file) ? file : yield wait(open(file, options.flag, options.mode));
  try {
    yield* forAwait(pieces, function* (piece) {
      yield wait(handle.writeFile(piece, options));
    });
  } finally {
    if (handle !== file) yield wait(handle.close());
  }
}

const { readFile } = promises;
promises.open = open;
promises.readFile = (/** @type {unknown} */ file, /** @type {unknown} */ options) => {
  if (isHandle(file)) return file.readFile(options);
  // Before Node 26 a bad path is refused by an awaited open(), and so a microtask later than other bad arguments.
  const content = readFile(file, options);
  return typeof file === 'string' || version >= 26 ? content : content.then();
};

for (const [name, flag] of [['writeFile', 'w'], ['appendFile', 'a']]) {
  const writeWhole = promises[name];
  promises[name] = (/** @type {unknown} */ file, /** @type {any} */ data, /** @type {unknown} */ options) => {
    const iterable = typeof data === 'object' && !ArrayBuffer.isView(data) && (data?.[Symbol.asyncIterator] || data?.[Symbol.iterator]);
    if (!iterable) return isHandle(file) ? file[name](data, options) : writeWhole(file, data, options);
    const settings = { flag, ...require('../../internal/fs/arguments').toOptions(options) };
    return require('../../internal/stream/coroutine').run(writePieces(file, data, settings));
  };
}

require('../../internal/lazy')(promises, { constants: () => require('../../internal/fs/constants') });

const unmodelled = ['chown', 'lchown', 'lchmod', 'lutimes', 'statfs', 'glob', 'watch', 'mkdtempDisposable'];
require('../../internal/unmodelled')(promises, 'fs.promises', unmodelled);
