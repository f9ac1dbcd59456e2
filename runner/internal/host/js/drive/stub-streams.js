// Gives a stub a real stream, for where Node's own streams have to read from it or write to it.

const { PassThrough, Readable } = require('../node/stream');
const { answerLater } = require('./latency');
const { STUB_TEXT } = require('./stub');

const LINES = 2;

/** @type {WeakMap<object, Promise<unknown>>} For a stub that a stream is piped into, the end of that stream. */
const inflows = new WeakMap();

/** @type {(target: object, source: any) => void} */
function noteInflow(target, source) {
  inflows.set(target, new Promise((resolve) => source.once('end', resolve)));
}

/** @param {object} source It gives a few lines, each on a later turn, and does not end before what is piped into it. */
function readableFor(source) {
  let left = LINES;
  const stream = new Readable({
    read() {
      const next = () => answerLater(() => stream.push(left-- > 0 ? `${STUB_TEXT}\n` : null));
      if (left === 0 && inflows.has(source)) inflows.get(source)?.then(next);
      else next();
    },
  });
  return stream;
}

/** @type {(stage: object, at: number, count: number) => unknown} One of a pipeline. Nothing reads from the last. */
function stageFor(stage, at, count) {
  if (at === 0) return readableFor(stage);
  const stream = new PassThrough({ objectMode: true });
  return at === count - 1 ? stream.resume() : stream;
}

module.exports = { noteInflow, readableFor, stageFor };
