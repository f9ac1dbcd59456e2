const { Stream } = require('../internal/stream/base');
const { defaultMarks } = require('../internal/stream/side');
const { validateInteger } = require('../internal/validate');

const status = () => require('../internal/stream/status');

/**
 * @template {object} T
 * @param {T} method
 * @param {unknown} promised What util.promisify() makes of it.
 */
const withPromised = (method, promised) =>
  Object.defineProperty(method, Symbol.for('nodejs.util.promisify.custom'), { value: promised, configurable: true });

const parts = {
  Readable: () => require('../internal/stream/readable').Readable,
  Writable: () => require('../internal/stream/writable').Writable,
  Duplex: () => require('../internal/stream/duplex').Duplex,
  Transform: () => require('../internal/stream/duplex').Transform,
  PassThrough: () => require('../internal/stream/duplex').PassThrough,
  pipeline: () => withPromised(require('../internal/stream/pipeline').pipeline, require('./stream/promises').pipeline),
  finished: () => withPromised(require('../internal/stream/finished').finished, require('../internal/stream/finished').finishedPromise),
  destroy: () => require('../internal/stream/finished').destroy,
  addAbortSignal: () => require('../internal/stream/finished').addAbortSignal,
  compose: () => require('../internal/stream/compose').compose,
  duplexPair: () => require('../internal/stream/compose').duplexPair,
  promises: () => require('./stream/promises'),
  isDestroyed: () => status().isDestroyed,
  isDisturbed: () => status().isDisturbed,
  isErrored: () => status().isErrored,
  isReadable: () => status().isReadable,
  isWritable: () => status().isWritable,
};

require('../internal/lazy')(Stream, parts);

const settings = {
  /** @param {boolean} objectMode */
  getDefaultHighWaterMark: (objectMode) => defaultMarks[objectMode ? 'objects' : 'bytes'],
  /**
   * @param {boolean} objectMode
   * @param {number} mark
   */
  setDefaultHighWaterMark(objectMode, mark) {
    validateInteger(mark, 'value', 0);
    defaultMarks[objectMode ? 'objects' : 'bytes'] = mark;
  },
};

module.exports = /** @type {typeof Stream & typeof settings & {[K in keyof typeof parts]: ReturnType<(typeof parts)[K]>}} */ (
  /** @type {unknown} */ (Object.assign(Stream, settings, { Stream }))
);
