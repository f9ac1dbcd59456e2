// Duplex streams that are put together from other things: compose(), Duplex.from() and duplexPair().

const { abortError, invalidArgType, invalidArgValue, missingArgs } = require('../errors');
const { nextTick } = require('../loop');
const { AsyncGenerator, isThenable, wait } = require('./coroutine');
const { Duplex } = require('./duplex');
const { invalidReturn } = require('./errors');
const { destroy, finished } = require('./finished');
const { readableFrom } = require('./from');
const status = require('./status');

/** @import { AnyStream, Callback, Chunk } from './types' */

/** Holds a callback until the event that it waits for. */
class Waiter {
  /** @type {Callback | undefined} */
  callback;

  /** @param {unknown} [error] */
  release = (error) => {
    const { callback } = this;
    this.callback = undefined;
    callback?.(error);
  };
}

/**
 * A duplex stream that writes to one stream and reads from another. Either may be absent.
 * @param {AnyStream | undefined} input
 * @param {AnyStream | undefined} output
 * @param {(flushed: () => void) => unknown} whenFlushed Arranges the call that lets the whole finish.
 */
function bridge(input, output, whenFlushed) {
  const duplex = new Duplex({
    writable: Boolean(input),
    readable: Boolean(output),
    writableObjectMode: input?.writableObjectMode,
    readableObjectMode: output?.readableObjectMode,
  });
  if (input) {
    const [drained, flushed] = [new Waiter(), new Waiter()];
    duplex._write = (chunk, encoding, done) => (input.write(chunk, encoding) ? done() : void (drained.callback = done));
    Reflect.set(duplex, '_final', (/** @type {Callback} */ done) => {
      input.end();
      flushed.callback = done;
    });
    input.on('drain', drained.release);
    whenFlushed(() => flushed.release());
  }
  if (output) {
    const filled = new Waiter();
    duplex._read = () => {
      for (let chunk; (chunk = output.read()) !== null; ) if (!duplex.push(chunk)) return;
      filled.callback = () => duplex._read(0);
    };
    output.on('readable', filled.release);
    output.on('end', () => duplex.push(null));
  }
  return duplex;
}

/** @param {any[]} stages */
function compose(...stages) {
  if (stages.length === 0) throw missingArgs('streams');
  if (stages.length === 1) return duplexFrom(stages[0], 'body');
  for (const end of [0, stages.length - 1]) {
    if (typeof stages[end] === 'function') stages[end] = duplexFrom(stages[end], 'body');
  }
  stages.forEach((stage, index) => {
    if (!status.isStream(stage)) return;
    const name = `streams[${index}]`;
    if (index < stages.length - 1 && !status.isReadable(stage)) throw invalidArgValue(name, stage, 'must be readable');
    if (index > 0 && !status.isWritable(stage)) throw invalidArgValue(name, stage, 'must be writable');
  });
  const over = new Waiter();
  const tail = require('./pipeline').pipeline(stages, (/** @type {unknown} */ error) => over.release(error));
  const input = status.isWritable(stages[0]) ? stages[0] : undefined;
  const output = status.isReadable(tail) ? tail : undefined;
  const duplex = bridge(input, output, (flushed) => finished(tail, flushed));
  over.callback = (error) => (error || !(input || output)) && duplex.destroy(error);
  duplex._destroy = (reason, done) => {
    destroy(tail, reason || (over.callback && abortError()));
    if (over.callback) over.callback = done;
    else done(reason);
  };
  return duplex;
}

/**
 * @param {AnyStream | undefined} writable
 * @param {AnyStream | undefined} readable
 */
function fromPair(writable, readable) {
  const input = writable && status.isWritable(writable) ? writable : undefined;
  const output = readable && status.isReadable(readable) ? readable : undefined;
  let anyFinished = false;
  const closed = new Waiter();
  const duplex = bridge(input, output, (flushed) => input?.on('finish', flushed));
  for (const stream of [input, output].filter((part) => part !== undefined)) {
    finished(stream, (error) => {
      anyFinished = true;
      if (error) destroy(readable, error);
      if (closed.callback) closed.release(error);
      else if (error) duplex.destroy(error);
    });
  }
  duplex._destroy = (reason, done) => {
    if (anyFinished) return done(reason);
    closed.callback = done;
    for (const stream of [writable, readable]) destroy(stream, reason || abortError());
  };
  return duplex;
}

/** The writable side of a duplex stream, as the async iterable that a function stage reads. */
class Inlet {
  controller = new (require('../../globals/AbortController'))();
  /** @type {(write: {chunk?: Chunk, last?: boolean, done: Callback}) => void} */
  #deliver = () => {};
  #arrival = this.#expect();

  /** @returns {Promise<{chunk?: Chunk, last?: boolean, done: Callback}>} */
  #expect() {
    return new Promise((resolve) => (this.#deliver = resolve));
  }

  /** @returns {import('./coroutine').Steps} */
  *chunks() {
    for (;;) {
      const { chunk, last, done } = yield wait(this.#arrival);
      nextTick(done);
      if (last) return;
      if (this.controller.signal.aborted) throw abortError(this.controller.signal.reason);
      this.#arrival = this.#expect();
      yield chunk;
    }
  }

  options = {
    objectMode: true,
    /** @type {(chunk: Chunk, encoding: string, done: Callback) => void} */
    write: (chunk, _encoding, done) => this.#deliver({ chunk, done }),
    /** @param {Callback} done */
    final: (done) => this.#deliver({ last: true, done }),
    /** @type {(error: unknown, done: Callback) => void} */
    destroy: (error, done) => {
      this.controller.abort();
      this.#deliver({ last: true, done: () => {} });
      done(error);
    },
  };
}

/**
 * @param {(chunks: unknown, options: object) => any} body
 * @param {string} name
 */
function fromFunction(body, name) {
  const inlet = new Inlet();
  const output = body(new AsyncGenerator(inlet.chunks()), { signal: inlet.controller.signal });
  if (output instanceof Duplex) return output;
  if (status.isIterable(output)) return readableFrom(Duplex, output, inlet.options);
  if (!isThenable(output)) throw invalidReturn('Iterable, AsyncIterable or AsyncFunction', name, output);
  const consumed = Promise.resolve(output).catch((error) => destroy(duplex, error));
  /** @param {Callback} done */
  const final = (done) => inlet.options.final(() => consumed.then(() => nextTick(done)));
  /** @type {AnyStream} */
  const duplex = new Duplex({ ...inlet.options, readable: false, final });
  return duplex;
}

/** @param {PromiseLike<Chunk>} promise */
function fromPromise(promise) {
  const duplex = new Duplex({ objectMode: true, writable: false, read() {} });
  promise.then(
    (value) => {
      if (value !== undefined && value !== null) duplex.push(value);
      duplex.push(null);
    },
    (error) => destroy(duplex, error),
  );
  return duplex;
}

/**
 * @param {any} body
 * @param {string} name
 * @returns {AnyStream}
 */
function duplexFrom(body, name) {
  const [reads, writes] = [status.hasReadSide(body), status.hasWriteSide(body)];
  if (reads && writes) return body;
  if (status.isStream(body)) return fromPair(writes ? body : undefined, reads ? body : undefined);
  if (typeof body === 'function') return fromFunction(body, name);
  if (status.isIterable(body)) return readableFrom(Duplex, body, { writable: false });
  if (typeof body?.writable === 'object' || typeof body?.readable === 'object') {
    const [input, output] = [body.writable, body.readable].map((part) =>
      part && !status.isStream(part) ? duplexFrom(part, name) : part,
    );
    return fromPair(input, output);
  }
  if (isThenable(body)) return fromPromise(body);
  throw invalidArgType(name, ['Stream', 'Iterable', 'AsyncIterable', 'Function', '{ readable, writable } pair', 'Promise'], body);
}

/** @param {import('./types').StreamOptions} [options] */
function duplexPair(options) {
  const wanted = [new Waiter(), new Waiter()];
  /** @type {AnyStream[]} */
  const ends = [0, 1].map(
    (own) =>
      new Duplex({
        ...options,
        read: () => wanted[own].release(),
        /** @type {(chunk: Chunk, encoding: string, done: Callback) => void} */
        write(chunk, _encoding, done) {
          if (chunk.length === 0) return nextTick(done);
          ends[1 - own].push(chunk);
          wanted[1 - own].callback = done;
        },
        final: (/** @type {Callback} */ done) => {
          ends[1 - own].on('end', done);
          ends[1 - own].push(null);
        },
      }),
  );
  return ends;
}

module.exports = { compose, duplexFrom, duplexPair };
