// stream.pipeline(): joins streams, iterables and functions, and destroys them all when one fails.

const { abortError, invalidArgType, missingArgs } = require('../errors');
const loop = require('../loop');
const { validateAbortSignal, validateFunction } = require('../validate');
const { Alarm, forAwait, isThenable, run } = require('./coroutine');
const { bothErrors, destroyedError, invalidReturn, streamError } = require('./errors');
const { destroy, finished } = require('./finished');
const { onAbort } = require('./listen');
const status = require('./status');

/** @import { AnyStream, Callback, Signal } from './types' */
/** @typedef {{signal?: Signal, end?: boolean}} Options */
/** @typedef {any} Stage A stream, an iterable, a function or anything else that Duplex.from takes. */

/**
 * Whether the error is only the echo of another stage's failure.
 * @param {any} error
 */
const isEcho = (error) => error.code === 'ERR_STREAM_PREMATURE_CLOSE' || error.name === 'AbortError';

/**
 * Writes an iterable's items to a stream, with back-pressure.
 * @param {unknown} items
 * @param {AnyStream} target
 * @param {boolean} endsTarget
 * @param {Callback} done
 */
function* pump(items, target, endsTarget, done) {
  const alarm = new Alarm();
  /** @type {unknown} */
  let failure;
  /** @type {Callback} */
  const progress = (error) => {
    failure = error || failure;
    alarm.wake();
  };
  function* progressed() {
    const sleep = alarm.sleep();
    if (failure) alarm.wake();
    yield sleep;
    if (failure) throw failure;
  }
  target.on('drain', progress);
  const stopWatching = finished(target, { readable: false }, progress);
  try {
    if (target.writableNeedDrain) yield* progressed();
    yield* forAwait(items, (item) => (target.write(item) ? undefined : progressed()));
    if (endsTarget) {
      target.end();
      yield* progressed();
    }
    done();
  } catch (error) {
    done(bothErrors(failure, error));
  }
  stopWatching();
  target.off('drain', progress);
}

class Pipeline {
  /** @type {any} */
  #error;
  /** @type {unknown} What a final async function resolved to. */
  #result;
  #unfinished = 0;
  /** @type {((error: unknown) => void)[]} */
  #teardown = [];
  /** @type {(() => void)[]} Leaves a last stage that is still readable free of our listeners. */
  #handBack = [];
  /** @type {{signal: Signal, abort(): void} | undefined} Made when a function stage needs it. */
  #controller;
  #callback;
  #endsLast;
  #stopListening;

  /**
   * @param {Callback} callback
   * @param {Options} options
   */
  constructor(callback, { signal, end }) {
    validateAbortSignal(signal, 'options.signal');
    const abort = () => this.#fail(abortError(signal?.reason));
    this.#callback = callback;
    this.#endsLast = end !== false;
    this.#stopListening = onAbort(signal, abort);
    this.abortIfTooLate = () => {
      if (!signal?.aborted) return;
      loop.queueMicrotask(abort);
      loop.nextTick(abort);
    };
  }

  /** @param {unknown} error */
  #fail(error) {
    const replaceable = this.#error && isEcho(this.#error) && (loop.version >= 24 || this.#error.name !== 'AbortError');
    if (error && (!this.#error || replaceable)) this.#error = error;
    if (this.#error) this.#tearDown();
  }

  #tearDown() {
    while (this.#teardown.length) this.#teardown.shift()?.(this.#error);
    this.#stopListening();
    this.#controller?.abort();
  }

  /** Adds something to wait for, and returns what it must call. */
  #expect() {
    this.#unfinished++;
    return (/** @type {unknown} */ error = undefined) => this.#complete(error);
  }

  /** @param {unknown} error */
  #complete(error) {
    const last = --this.#unfinished === 0;
    this.#fail(error);
    if (!last) return;
    this.#tearDown();
    if (!this.#error) this.#handBack.forEach((release) => release());
    loop.nextTick(this.#callback, this.#error, this.#result);
  }

  /**
   * A stage has failed. Node 20 takes that for one of the completions it waits for, and so calls back sooner.
   * @param {unknown} error
   */
  #stageFailed(error) {
    if (loop.version >= 22) this.#fail(error);
    else this.#complete(error);
  }

  #stageOptions() {
    this.#controller ??= new (require('../../globals/AbortController'))();
    return { signal: this.#controller?.signal };
  }

  /**
   * Arranges for the stream to be destroyed unless it has completed by then.
   * @param {AnyStream} stream
   * @param {{readable: boolean, writable: boolean}} sides
   */
  #guard(stream, sides) {
    let complete = false;
    stream.on('close', () => (complete = true));
    this.#teardown.push((error) => complete || destroy(stream, error || destroyedError('pipe')));
    return finished(stream, sides, (error) => (complete = !error));
  }

  /**
   * @param {AnyStream} stream
   * @param {boolean} first
   * @param {Stage} next
   */
  #watch(stream, first, next) {
    const last = next === undefined;
    if (loop.version >= 24 && (next?.closed || next?.destroyed)) throw streamError('ERR_STREAM_UNABLE_TO_PIPE');
    const unguard = !last || this.#endsLast ? this.#guard(stream, { readable: !last, writable: !first }) : undefined;
    /** @param {unknown} error */
    const failed = (error) => error && !isEcho(error) && this.#stageFailed(error);
    stream.on('error', failed);
    if (!last || !status.isReadable(stream)) return;
    this.#handBack.push(() => {
      unguard?.();
      stream.removeListener('error', failed);
    });
  }

  /**
   * @param {Stage[]} stages
   * @returns {AnyStream}
   */
  assemble(stages) {
    return stages.reduce((upstream, stage, index) => {
      const last = index === stages.length - 1;
      if (status.isStream(stage)) this.#watch(stage, index === 0, stages[index + 1]);
      if (index === 0) return this.#source(stage);
      if (typeof stage === 'function') return this.#apply(upstream, stage, last, index);
      if (!status.isStream(stage)) return require('./compose').duplexFrom(stage, 'body');
      const endsTarget = !last || this.#endsLast;
      if (status.hasReadSide(upstream)) this.#connect(upstream, stage, endsTarget, last);
      else run(pump(iterableOf(upstream), stage, endsTarget, this.#expect()));
      return stage;
    }, undefined);
  }

  /** @param {Stage} stage */
  #source(stage) {
    if (status.isIterable(stage) || status.hasReadSide(stage)) return stage;
    if (typeof stage !== 'function') return require('./compose').duplexFrom(stage, 'body');
    const items = stage(this.#stageOptions());
    if (!status.isIterable(items)) throw invalidReturn('Iterable, AsyncIterable or Stream', 'source', items);
    return items;
  }

  /**
   * @param {Stage} upstream
   * @param {(items: unknown, options: object) => any} stage
   * @param {boolean} last
   * @param {number} index
   */
  #apply(upstream, stage, last, index) {
    const output = stage(iterableOf(upstream), this.#stageOptions());
    if (last) return this.#sink(output);
    if (!status.isAsyncIterable(output)) throw invalidReturn('AsyncIterable', `transform[${index - 1}]`, output);
    return output;
  }

  /**
   * The stream that stands for a final function, since pipeline() returns one.
   * @param {any} output
   */
  #sink(output) {
    const sink = new (require('./duplex').PassThrough)({ objectMode: true });
    const done = this.#expect();
    if (isThenable(output)) {
      /** @param {unknown} result */
      const resolved = (result) => {
        this.#result = result;
        if (result !== undefined && result !== null) sink.write(result);
        if (this.#endsLast) sink.end();
        loop.nextTick(done);
      };
      output.then(resolved, (/** @type {unknown} */ error) => {
        sink.destroy(error);
        loop.nextTick(done, error);
      });
    } else if (status.isAsyncIterable(output)) {
      run(pump(output, sink, this.#endsLast, done));
    } else {
      throw invalidReturn('AsyncIterable or Promise', 'destination', output);
    }
    this.#handBack.push(this.#guard(sink, { readable: false, writable: true }));
    return sink;
  }

  /**
   * @param {AnyStream} source
   * @param {AnyStream} target
   * @param {boolean} endsTarget
   * @param {boolean} last
   */
  #connect(source, target, endsTarget, last) {
    const [sourceDone, targetDone] = [this.#expect(), this.#expect()];
    let complete = false;
    const endTarget = () => {
      complete = true;
      target.end();
    };
    target.on('close', () => complete || this.#stageFailed(streamError('ERR_STREAM_PREMATURE_CLOSE')));
    source.pipe(target, { end: false });
    if (!endsTarget) targetDone();
    else if (status.hasEnded(source)) loop.nextTick(endTarget);
    else source.once('end', endTarget);

    finished(source, { readable: true, writable: false }, (error) => {
      // A source may close while its last chunks are still buffered.
      const draining = error?.code === 'ERR_STREAM_PREMATURE_CLOSE' && source._readableState?.ended && !status.isErrored(source);
      if (draining) source.once('end', sourceDone).once('error', sourceDone);
      else sourceDone(error);
    });
    const stopWatching = finished(target, { readable: false, writable: true }, targetDone);
    if (last && status.isReadable(target)) this.#handBack.push(stopWatching);
  }
}

/** @param {Stage} stage */
function iterableOf(stage) {
  if (status.isIterable(stage)) return stage;
  if (status.hasReadSide(stage)) return require('./iterate').iterate(stage);
  throw invalidArgType('val', ['Readable', 'Iterable', 'AsyncIterable'], stage);
}

/**
 * @param {Stage[]} args The stages, or one array of them.
 * @param {Callback} callback
 * @param {Options} options
 */
function start(args, callback, options) {
  const stages = args.length === 1 && Array.isArray(args[0]) ? args[0] : args;
  if (stages.length < 2) throw missingArgs('streams');
  const line = new Pipeline(callback, options);
  const last = line.assemble(stages);
  line.abortIfTooLate();
  return last;
}

/** @param {Stage[]} args */
function pipeline(...args) {
  const callback = args.pop();
  validateFunction(callback, 'streams[stream.length - 1]');
  return start(args, callback, {});
}

/** @param {Stage[]} args */
function pipelinePromise(...args) {
  return new Promise((resolve, reject) => {
    const last = args.at(-1);
    const isOptions = last && typeof last === 'object' && !status.isStream(last) && !status.isIterable(last);
    const options = isOptions ? args.pop() : {};
    start(args, (error, result) => (error ? reject(error) : resolve(result)), options);
  });
}

module.exports = { pipeline, pipelinePromise };
