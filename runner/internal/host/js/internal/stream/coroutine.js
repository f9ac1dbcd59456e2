// Async generators and `for await`, which the engine lacks, on top of plain generators and with the same number of
// microtasks. In a body, `yield wait(x)` stands for `await x`, and any other yield is the async generator's own.

/** @template [T=void] @typedef {Generator<unknown, T, any>} Steps */
/** @typedef {'next' | 'throw' | 'return'} Resumption */

class Wait {
  /** @param {unknown} value */
  constructor(value) {
    this.value = value;
  }
}

/** A value that `yield*` passes on, which is not awaited again. */
class Delegated {
  /** @param {unknown} value */
  constructor(value) {
    this.value = value;
  }
}

/** @param {unknown} value */
const wait = (value) => new Wait(value);

/**
 * Runs steps that only wait, as an async function.
 * @template T
 * @param {Steps<T>} steps
 * @returns {Promise<T>}
 */
async function run(steps) {
  let step = steps.next();
  while (!step.done) {
    let outcome;
    try {
      outcome = await /** @type {Wait} */ (step.value).value;
    } catch (error) {
      step = steps.throw(error);
      continue;
    }
    step = steps.next(outcome);
  }
  return step.value;
}

class AsyncGenerator {
  /** @type {{how: Resumption, value: unknown, resolve(result: IteratorResult<any>): void, reject(error: unknown): void}[]} */
  #requests = [];
  #busy = false;
  #steps;
  #eager;

  /**
   * @param {Steps} steps
   * @param {boolean} [eager] Whether plain values are handed over, and return() acts, without the language's await.
   */
  constructor(steps, eager = false) {
    this.#steps = steps;
    this.#eager = eager;
  }

  /** @param {unknown} [value] */
  next(value) {
    return this.#request('next', value);
  }

  /** @param {unknown} [value] */
  return(value) {
    return this.#request('return', value);
  }

  /** @param {unknown} error */
  throw(error) {
    return this.#request('throw', error);
  }

  [Symbol.asyncIterator]() {
    return this;
  }

  /**
   * @param {Resumption} how
   * @param {unknown} value
   * @returns {Promise<IteratorResult<any>>}
   */
  #request(how, value) {
    return new Promise((resolve, reject) => {
      this.#requests.push({ how, value, resolve, reject });
      if (!this.#busy) this.#serve();
    });
  }

  async #serve() {
    this.#busy = true;
    for (let request; (request = this.#requests.shift()); ) {
      let { how, value } = request;
      try {
        if (how === 'return' && !this.#eager) value = await value;
        let step = this.#steps[how](/** @type {any} */ (value));
        while (!step.done) {
          const output = step.value;
          const waiting = output instanceof Wait;
          const ready = output instanceof Delegated;
          value = waiting || ready ? output.value : output;
          try {
            if (waiting || isThenable(value) || !(ready || this.#eager)) value = await value;
          } catch (error) {
            step = this.#steps.throw(error);
            continue;
          }
          if (!waiting) break;
          step = this.#steps.next(value);
        }
        request.resolve(step.done ? { value: step.value, done: true } : { value, done: false });
      } catch (error) {
        request.reject(error);
      }
    }
    this.#busy = false;
  }
}

/** @param {any} value */
const isThenable = (value) => typeof value?.then === 'function';

/**
 * @param {any} iterable
 * @returns {AsyncIterator<any>}
 */
function asyncIteratorOf(iterable) {
  if (iterable[Symbol.asyncIterator]) return iterable[Symbol.asyncIterator]();
  const iterator = iterable[Symbol.iterator]();
  /** @param {IteratorResult<unknown>} result */
  const settled = ({ value, done }) => Promise.resolve(value).then((item) => ({ value: item, done }));
  /** @type {(how: Resumption) => Promise<any>} */
  const forward = (how) => {
    try {
      return iterator[how] ? settled(iterator[how]()) : Promise.resolve({ done: true });
    } catch (error) {
      return Promise.reject(error);
    }
  };
  return { next: () => forward('next'), return: () => forward('return') };
}

/**
 * `for await (const item of iterable) body(item)`. The body ends the loop by returning true.
 * @param {unknown} iterable
 * @param {(item: any) => Steps<boolean | void> | boolean | void} body
 * @returns {Steps}
 */
function* forAwait(iterable, body) {
  const iterator = asyncIteratorOf(iterable);
  for (;;) {
    const { value, done } = yield wait(iterator.next());
    if (done) return;
    let leaving = true;
    try {
      const outcome = body(value);
      leaving = Boolean(typeof outcome === 'object' ? yield* outcome : outcome);
    } finally {
      if (leaving && iterator.return) yield wait(iterator.return());
    }
    if (leaving) return;
  }
}

/**
 * `yield* iterable`
 * @param {unknown} iterable
 * @returns {Steps}
 */
function yieldAll(iterable) {
  return forAwait(iterable, function* (item) {
    yield new Delegated(item);
  });
}

/** A place where one coroutine sleeps until another wakes it. */
class Alarm {
  /** @type {((value?: unknown) => void) | undefined} */
  #resolve;

  sleep() {
    return wait(new Promise((resolve) => (this.#resolve = resolve)));
  }

  wake = () => {
    this.#resolve?.();
    this.#resolve = undefined;
  };
}

module.exports = { AsyncGenerator, Alarm, wait, run, forAwait, yieldAll, isThenable };
