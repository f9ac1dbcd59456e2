// The array-like methods of a readable stream. Each takes the stream first.

const { abortError, codedError, outOfRange } = require('../errors');
const { validateAbortSignal, validateFunction, validateInteger, validateObject } = require('../validate');
const { Alarm, AsyncGenerator, forAwait, run, wait, yieldAll } = require('./coroutine');
const { Readable } = require('./readable');

/** @import { AnyStream, Chunk, Signal } from './types' */
/** @typedef {{signal?: Signal, concurrency?: number, highWaterMark?: number}} Options */
/** @typedef {(item: Chunk, options: {signal: Signal}) => unknown} Visitor */

const skipped = Symbol('skipped');
const exhausted = Symbol('exhausted');

/** @param {Options | null | undefined} options */
function signalOf(options) {
  validateObject(options ?? {}, 'options');
  validateAbortSignal(options?.signal ?? undefined, 'options.signal');
  return options?.signal;
}

/** @param {Signal | undefined} signal */
function checkAborted(signal) {
  if (signal?.aborted) throw abortError(signal.reason);
}

/**
 * What callbacks get as their last argument. Few look at it, so the signal is made on demand.
 * @param {Signal | undefined} signal
 */
const visitOptions = (signal) => ({
  get signal() {
    return (signal ??= /** @type {Signal} */ (new (require('../../globals/AbortController'))().signal));
  },
});

/** Runs a function over a stream, several items at a time, and yields the results in the stream's order. */
class Mapper {
  /** @type {unknown[]} Promises of results, oldest first. */
  #results = [];
  #running = 0;
  #stopped = false;
  #producer = new Alarm();
  #consumer = new Alarm();

  /**
   * @param {Visitor} visit
   * @param {Options} [options]
   */
  constructor(visit, options) {
    this.visit = visit;
    this.signal = signalOf(options);
    this.concurrency = Math.floor(options?.concurrency ?? 1);
    const spare = Math.floor(options?.highWaterMark ?? this.concurrency - 1);
    validateInteger(this.concurrency, 'options.concurrency', 1);
    validateInteger(spare, 'options.highWaterMark', 0);
    this.capacity = this.concurrency + spare;
  }

  #hasRoom() {
    return this.#running < this.concurrency && this.#results.length < this.capacity;
  }

  #offerRoom() {
    if (!this.#stopped && this.#hasRoom()) this.#producer.wake();
  }

  /** @param {Promise<unknown>} result */
  #enqueue(result) {
    /** @param {boolean} failed */
    const settled = (failed) => () => {
      this.#stopped ||= failed;
      this.#running--;
      this.#offerRoom();
    };
    this.#running++;
    result.then(settled(false), settled(true));
    this.#results.push(result);
    this.#consumer.wake();
  }

  /** @param {Chunk} item */
  *#start(item) {
    if (this.#stopped) return true;
    checkAborted(this.signal);
    try {
      this.#enqueue(Promise.resolve(this.visit(item, visitOptions(this.signal))));
    } catch (error) {
      this.#enqueue(Promise.reject(error));
    }
    if (!this.#stopped && !this.#hasRoom()) yield this.#producer.sleep();
    return false;
  }

  /** @param {AnyStream} stream */
  *#produce(stream) {
    try {
      yield* forAwait(stream, (item) => this.#start(item));
      this.#results.push(exhausted);
    } catch (error) {
      this.#enqueue(Promise.reject(error));
    }
    this.#stopped = true;
    this.#consumer.wake();
  }

  /**
   * @param {AnyStream} stream
   * @returns {import('./coroutine').Steps}
   */
  *over(stream) {
    run(this.#produce(stream));
    try {
      for (;;) {
        while (this.#results.length === 0) yield this.#consumer.sleep();
        const result = yield wait(this.#results[0]);
        if (result === exhausted) return;
        checkAborted(this.signal);
        if (result !== skipped) yield result;
        this.#results.shift();
        this.#offerRoom();
      }
    } finally {
      this.#stopped = true;
      this.#producer.wake();
    }
  }
}

/** @typedef {(stream: AnyStream, visit: Visitor, options?: Options) => any} Operator */

/** @type {Operator} */
function mapped(stream, visit, options) {
  validateFunction(visit, 'fn');
  return new AsyncGenerator(new Mapper(visit, options).over(stream));
}

/** @type {Operator} */
function filtered(stream, keeps, options) {
  validateFunction(keeps, 'fn');
  return mapped(stream, async (item, extra) => ((await keeps(item, extra)) ? item : skipped), options);
}

/** @param {unknown} count */
function toCount(count) {
  const number = Number(count) || 0;
  if (number < 0) throw outOfRange('number', '>= 0', number);
  return number;
}

/**
 * The items from one position up to another.
 * @param {AnyStream} stream
 * @param {number} from
 * @param {number} to
 * @param {Signal | undefined} signal
 */
function* slice(stream, from, to, signal) {
  let position = 0;
  checkAborted(signal);
  yield* forAwait(stream, function* (item) {
    checkAborted(signal);
    if (position >= from && position < to) yield item;
    return ++position >= to;
  });
}

/** @param {import('./coroutine').Steps} steps */
const streamOf = (steps) => Readable.from(new AsyncGenerator(steps));

/**
 * @param {() => unknown} items Called inside the promise, so that bad arguments reject it.
 * @param {(found: Chunk[]) => unknown} answer Gets the first item, or none.
 */
function* first(items, answer) {
  /** @type {Chunk[]} */
  const found = [];
  yield* forAwait(items(), (item) => found.push(item) > 0);
  return answer(found);
}

/** @type {Operator} */
const some = (stream, test, options) => run(first(() => filtered(stream, test, options), (found) => found.length > 0));

/** @type {Operator} */
const find = (stream, test, options) => run(first(() => filtered(stream, test, options), (found) => found[0]));

/** @type {(stream: AnyStream, test: Visitor, options?: Options) => Promise<boolean>} */
async function every(stream, test, options) {
  validateFunction(test, 'fn');
  return !(await some(stream, async (item, extra) => !(await test(item, extra)), options));
}

/** @type {Operator} */
function forEach(stream, visit, options) {
  /** @type {(...args: Parameters<Visitor>) => Promise<symbol>} */
  const visitOnly = async (item, extra) => {
    await visit(item, extra);
    return skipped;
  };
  const items = () => {
    validateFunction(visit, 'fn');
    return mapped(stream, visitOnly, options);
  };
  return run(first(items, () => undefined));
}

/**
 * @param {AnyStream} stream
 * @param {(total: unknown, item: Chunk, options: {signal: Signal}) => unknown} reducer
 * @param {[initial?: unknown, options?: Options]} rest
 */
function* reduce(stream, reducer, ...rest) {
  validateFunction(reducer, 'reducer');
  const signal = signalOf(rest[1]);
  let total = rest.length ? rest[0] : skipped;
  yield* forAwait(stream, function* (item) {
    checkAborted(signal);
    total = total === skipped ? item : yield wait(reducer(total, item, visitOptions(signal)));
  });
  if (total !== skipped) return total;
  throw codedError(TypeError, 'ERR_MISSING_ARGS', 'Reduce of an empty stream requires an initial value');
}

/**
 * @param {AnyStream} stream
 * @param {Options} [options]
 */
function* toArray(stream, options) {
  const signal = signalOf(options);
  /** @type {Chunk[]} */
  const items = [];
  yield* forAwait(stream, (item) => {
    checkAborted(signal);
    items.push(item);
  });
  return items;
}

module.exports = {
  some,
  find,
  every,
  forEach,
  /** @type {Operator} */
  map: (stream, visit, options) => Readable.from(mapped(stream, visit, options)),
  /** @type {Operator} */
  filter: (stream, keeps, options) => Readable.from(filtered(stream, keeps, options)),
  /** @type {Operator} */
  flatMap: (stream, visit, options) => streamOf(forAwait(mapped(stream, visit, options), yieldAll)),
  /** @type {(stream: AnyStream, count: number, options?: Options) => unknown} */
  drop: (stream, count, options) => streamOf(slice(stream, toCount(count), Infinity, signalOf(options))),
  /** @type {(stream: AnyStream, count: number, options?: Options) => unknown} */
  take: (stream, count, options) => streamOf(slice(stream, 0, toCount(count), signalOf(options))),
  /** @param {Parameters<typeof reduce>} args */
  reduce: (...args) => run(reduce(...args)),
  /** @param {Parameters<typeof toArray>} args */
  toArray: (...args) => run(toArray(...args)),
};
