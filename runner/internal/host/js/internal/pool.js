// libuv's thread pool: work that takes time keeps a thread, and with all of them busy even a stat has to wait.

const loop = require('./loop');

/** @type {number[]} When each busy thread will be free, soonest first. */
let freeAt = [];
/** @type {number | undefined} Node reads UV_THREADPOOL_SIZE once. */
let threads;

/**
 * How long from now until work of this length is done, waiting included.
 * @param {number} ms
 */
function reserve(ms) {
  if (ms === 0 && freeAt.length === 0) return 0;
  threads ??= Math.max(1, Number.parseInt(Reflect.get(require('../node/process'), 'env').UV_THREADPOOL_SIZE ?? '4', 10) || 1);
  const now = loop.peek();
  freeAt = freeAt.filter((time) => time > now);
  const end = (freeAt.length < threads ? now : /** @type {number} */ (freeAt.shift())) + ms;
  freeAt = [...freeAt, end].sort((a, b) => a - b);
  return Math.floor(end - now);
}

/**
 * @param {string} api
 * @param {{ms?: number, turns?: number}} work How long it computes, and in how many trips.
 * @param {() => void} callback
 * @returns {number} The least time until it is done.
 */
function submit(api, { ms = 0, turns = 1 }, callback) {
  const after = reserve(Math.floor(ms));
  loop.io({ api, turns, after, pool: true }, callback);
  return after;
}

module.exports = { submit };
