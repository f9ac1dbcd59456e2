// `for await` over a readable stream.

const loop = require('../loop');
const { Alarm, AsyncGenerator } = require('./coroutine');
const { bothErrors } = require('./errors');
const { destroy, finished } = require('./finished');

/** @import { AnyStream } from './types' */

/**
 * @param {AnyStream} stream
 * @param {boolean} destroyOnReturn
 */
function* chunksOf(stream, destroyOnReturn) {
  const alarm = new Alarm();
  let over = false;
  let failure;
  stream.on('readable', alarm.wake);
  const stopWatching = finished(stream, { writable: false }, (error) => {
    over = true;
    failure = error;
    alarm.wake();
  });
  try {
    for (;;) {
      const chunk = stream.destroyed ? null : stream.read();
      if (chunk !== null) yield chunk;
      else if (failure) throw failure;
      else if (over) return;
      else yield alarm.sleep();
    }
  } catch (error) {
    over = true;
    throw (failure = bothErrors(failure, error));
  } finally {
    if ((failure || destroyOnReturn) && (!over || stream._readableState?.autoDestroy)) {
      destroy(stream, null);
    } else {
      stream.off('readable', alarm.wake);
      stopWatching();
    }
  }
}

/**
 * @param {AnyStream} source
 * @param {{destroyOnReturn?: boolean}} [options]
 */
function iterate(source, options) {
  const { Readable } = require('./readable');
  /** @type {AnyStream} */
  const stream = typeof source.read === 'function' ? source : new Readable({ objectMode: true }).wrap(source);
  // Node 26 no longer uses an async generator here, which saves a microtask a chunk.
  const iterator = new AsyncGenerator(chunksOf(stream, options?.destroyOnReturn !== false), loop.version >= 26);
  return Object.assign(iterator, { stream });
}

module.exports = { iterate };
