// Questions about any stream-like object. Null means that the object does not say.

/** @import { AnyStream } from './types' */

/** @param {any} value */
function isStream(value) {
  if (value?._readableState || value?._writableState) return true;
  return typeof value?.on === 'function' && (typeof value.write === 'function' || typeof value.pipe === 'function');
}

/** @param {any} value */
function hasReadSide(value) {
  if (typeof value?.pipe !== 'function' || typeof value.on !== 'function') return false;
  return !value._writableState || (Boolean(value._readableState) && value._readableState.readable !== false);
}

/** @param {any} value */
function hasWriteSide(value) {
  if (typeof value?.write !== 'function' || typeof value.on !== 'function') return false;
  return !value._readableState || value._writableState?.writable !== false;
}

/** @param {any} value */
const isAsyncIterable = (value) => typeof value?.[Symbol.asyncIterator] === 'function';

/** @param {any} value */
const isIterable = (value) => isAsyncIterable(value) || typeof value?.[Symbol.iterator] === 'function';

/** @param {AnyStream} stream */
const sideOf = (stream) => stream._writableState ?? stream._readableState;

/** @param {AnyStream} stream */
const isDestroyed = (stream) => (isStream(stream) ? Boolean(stream.destroyed || sideOf(stream)?.destroyed) : null);

/**
 * @param {AnyStream} stream
 * @param {boolean} [orAboutTo] Whether it is enough that only the 'end' event is outstanding.
 */
function hasEnded(stream, orAboutTo) {
  const side = stream._readableState;
  if (!hasReadSide(stream) || !side) return null;
  return !side.errored && (side.endEmitted || Boolean(orAboutTo && side.ended && side.length === 0));
}

/**
 * Whether all is written, even if the 'finish' event is outstanding.
 * @param {AnyStream} stream
 */
function hasFlushed(stream) {
  const side = stream._writableState;
  if (!hasWriteSide(stream)) return null;
  if (stream.writableFinished === true) return true;
  return side ? !side.errored && (side.finished || (side.ended && side.length === 0)) : null;
}

/** @param {AnyStream} stream */
function isReadable(stream) {
  if (typeof stream?.readable !== 'boolean') return null;
  return !isDestroyed(stream) && hasReadSide(stream) && stream.readable && !hasEnded(stream);
}

/** @param {AnyStream} stream */
function isWritable(stream) {
  if (typeof stream?.writable !== 'boolean') return null;
  return !isDestroyed(stream) && hasWriteSide(stream) && stream.writable && stream.writableEnded !== true;
}

/** @param {AnyStream} stream */
const isErrored = (stream) => Boolean(stream && (sideOf(stream)?.errored ?? sideOf(stream)?.errorEmitted));

/** @param {AnyStream} stream */
const isDisturbed = (stream) => Boolean(stream?.readableDidRead || stream?.readableAborted);

/**
 * Whether it is an HTTP client request, which is aborted rather than destroyed.
 * @param {AnyStream | undefined} stream
 */
const isRequest = (stream) => Boolean(stream?.setHeader) && typeof stream?.abort === 'function';

module.exports = {
  isStream,
  hasReadSide,
  hasWriteSide,
  isAsyncIterable,
  isIterable,
  sideOf,
  isDestroyed,
  hasEnded,
  hasFlushed,
  isReadable,
  isWritable,
  isErrored,
  isDisturbed,
  isRequest,
};
