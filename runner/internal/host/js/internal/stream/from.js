// Readable streams that are fed by something else: an iterable, or a legacy stream.

const { invalidArgType } = require('../errors');
const { nextTick } = require('../loop');
const { isThenable } = require('./coroutine');
const { bothErrors, nullValue } = require('./errors');
const { isAsyncIterable, isIterable } = require('./status');

/** @import { AnyStream, Callback, Chunk, StreamOptions } from './types' */
/** @typedef {new (options: StreamOptions) => InstanceType<typeof import('./readable').Readable>} ReadableClass */

/**
 * Pushes items until the stream is full, and says whether it may be asked for more.
 * @param {AnyStream} stream
 * @param {AsyncIterator<Chunk>} iterator
 * @param {boolean} isAsync
 * @param {() => void} onFull
 */
async function fill(stream, iterator, isAsync, onFull) {
  try {
    for (let wanted = true; wanted; ) {
      /** @type {any} */
      const step = iterator.next();
      const { value, done } = isAsync ? await step : step;
      if (done) return void stream.push(null);
      const item = !isAsync && isThenable(value) ? await value : value;
      if (item === null) throw nullValue();
      wanted = stream.push(item);
    }
    onFull();
  } catch (error) {
    stream.destroy(error);
  }
}

/**
 * Lets a generator run its `catch` and `finally` blocks.
 * @param {AsyncIterator<Chunk>} iterator
 * @param {unknown} error
 */
async function closeIterator(iterator, error) {
  for (const how of /** @type {('throw' | 'return')[]} */ (error ? ['throw', 'return'] : ['return'])) {
    if (typeof iterator[how] !== 'function') continue;
    const result = await iterator[how](how === 'throw' ? error : undefined);
    await result.value;
    if (result.done) return;
  }
}

/**
 * @param {ReadableClass} Class
 * @param {any} source
 * @param {StreamOptions} [options]
 */
function readableFrom(Class, source, options) {
  if (typeof source === 'string' || (ArrayBuffer.isView(source) && require('../../node/buffer').Buffer.isBuffer(source))) {
    const whole = new Class({ objectMode: true, ...options, read: () => [source, null].forEach((item) => whole.push(item)) });
    return whole;
  }
  if (!isIterable(source)) throw invalidArgType('iterable', ['Iterable'], source);
  const isAsync = isAsyncIterable(source);
  const iterator = source[isAsync ? Symbol.asyncIterator : Symbol.iterator]();
  const stream = new Class({ objectMode: true, highWaterMark: 1, ...options });
  let filling = false;
  stream._read = () => {
    if (filling) return;
    filling = true;
    fill(stream, iterator, isAsync, () => (filling = false));
  };
  const release = stream._destroy.bind(stream);
  stream._destroy = (reason, /** @type {Callback} */ done) =>
    release(reason, (releaseError) => {
      const error = releaseError || reason;
      closeIterator(iterator, error).then(
        () => nextTick(done, error),
        (closeError) => nextTick(done, bothErrors(error, closeError)),
      );
    });
  return stream;
}

/**
 * @param {InstanceType<ReadableClass>} stream
 * @param {AnyStream} legacy
 */
function wrapLegacy(stream, legacy) {
  let paused = false;
  legacy.on('data', (chunk) => {
    if (stream.push(chunk) || !legacy.pause) return;
    paused = true;
    legacy.pause();
  });
  legacy.on('end', () => stream.push(null));
  legacy.on('error', (error) => stream._lifecycle.fail(error));
  for (const event of ['close', 'destroy']) legacy.on(event, () => stream.destroy());
  stream._read = () => {
    if (!paused) return;
    paused = false;
    legacy.resume?.();
  };
}

module.exports = { readableFrom, wrapLegacy };
