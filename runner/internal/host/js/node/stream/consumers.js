// Reading a whole stream into one value.

const { forAwait, run } = require('../../internal/stream/coroutine');
const { Buffer } = require('../buffer');

/**
 * @template T
 * @param {unknown} stream
 * @param {(bytes: ReturnType<typeof Buffer.alloc>) => T} convert
 */
function* collect(stream, convert) {
  /** @type {Uint8Array[]} */
  const chunks = [];
  yield* forAwait(stream, (chunk) => void chunks.push(Buffer.from(chunk)));
  return convert(Buffer.concat(chunks));
}

/** @param {unknown} stream */
const text = (stream) => run(collect(stream, (bytes) => bytes.toString().replace(/^\uFEFF/, '')));

/** @param {unknown} stream */
async function json(stream) {
  return JSON.parse(await text(stream));
}

/** @param {unknown} stream */
async function arrayBuffer(stream) {
  const bytes = await run(collect(stream, (all) => new Uint8Array(all)));
  return Promise.resolve(bytes.buffer);
}

/** @param {unknown} stream */
async function buffer(stream) {
  return Buffer.from(await arrayBuffer(stream));
}

/** @param {unknown} stream */
async function bytes(stream) {
  return new Uint8Array(await arrayBuffer(stream));
}

module.exports = { text, json, arrayBuffer, buffer, bytes };
require('../../internal/unmodelled')(module.exports, 'stream/consumers', ['blob']);
