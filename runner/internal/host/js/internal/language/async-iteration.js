// Getting an async iterator, and the state of a `for await` loop. Each promise made here is one that
// ECMAScript makes too, since programs can count them.

const { then, resolved, rejected } = require('./promises');

/** @typedef {{ next: Function, return?: Function | null, throw?: Function | null }} AnyIterator */

/**
 * @param {any} result
 * @returns {IteratorResult<unknown, unknown>}
 */
function checkResult(result) {
  if (Object(result) !== result) throw new TypeError(`Iterator result ${String(result)} is not an object`);
  return result;
}

/** Awaits the values of a synchronous iterator. */
class AsyncFromSync {
  /** @param {AnyIterator} iterator */
  constructor(iterator) {
    this.iterator = iterator;
    this.advance = iterator.next;
  }

  /** @param {unknown[]} args */
  next(...args) {
    return this.step(() => Reflect.apply(this.advance, this.iterator, args), true);
  }

  /** @param {unknown[]} args */
  return(...args) {
    const method = this.iterator.return;
    if (method == null) return resolved({ value: args[0], done: true });
    return this.step(() => Reflect.apply(method, this.iterator, args), false);
  }

  /** @param {unknown} error */
  throw(error) {
    const method = this.iterator.throw;
    if (method != null) return this.step(() => method.call(this.iterator, error), true);
    if (closesOnRejection()) return this.step(() => missingThrow(this.iterator.return?.()), false);
    return rejected(error);
  }

  /**
   * @param {() => unknown} call
   * @param {boolean} mayClose
   */
  step(call, mayClose) {
    try {
      const { done, value } = checkResult(call());
      const close = mayClose && !done ? (/** @type {unknown} */ error) => this.abandon(error) : undefined;
      return then(resolved(value), (settled) => ({ value: settled, done: Boolean(done) }), close);
    } catch (error) {
      return rejected(error);
    }
  }

  /** @param {unknown} error */
  abandon(error) {
    try {
      if (closesOnRejection()) this.iterator.return?.();
    } catch {
      // The rejection is what the loop sees.
    }
    throw error;
  }
}

/** V8 took up this change to the language after Node 22. */
const closesOnRejection = () => require('../loop').version >= 24;

/**
 * @param {unknown} [_closed] The result of closing the iterator, which is of no account.
 * @returns {never}
 */
function missingThrow(_closed) {
  throw new TypeError("The iterator does not provide a 'throw' method");
}

/**
 * @param {any} iterable
 * @param {string} [code] How the program wrote it.
 * @returns {AnyIterator}
 */
function getAsyncIterator(iterable, code = '(intermediate value)') {
  if (iterable == null) throw new TypeError(`Cannot read properties of ${iterable} (reading 'Symbol(Symbol.asyncIterator)')`);
  const method = iterable[Symbol.asyncIterator];
  if (method != null) return method.call(iterable);
  if (typeof iterable[Symbol.iterator] !== 'function') throw new TypeError(`${code} is not async iterable`);
  return new AsyncFromSync(iterable[Symbol.iterator]());
}

/** One `for await` loop. The code that calls these methods is shown at forAwait in package rewrite. */
class Iteration {
  /** @type {unknown} */
  value;
  /** @type {unknown} */
  pending;
  /** @type {{ error: unknown } | undefined} */
  failure;
  /** Leaving the loop now would have to close the iterator. */
  open = false;

  /**
   * @param {unknown} iterable
   * @param {string} [code]
   */
  constructor(iterable, code) {
    this.iterator = getAsyncIterator(iterable, code);
    this.advance = this.iterator.next;
  }

  next() {
    this.open = false;
    return Reflect.apply(this.advance, this.iterator, []);
  }

  /** @param {unknown} result */
  accept(result) {
    if (checkResult(result).done) return false;
    this.value = checkResult(result).value;
    this.open = true;
    return true;
  }

  /** @param {unknown} error One from the body wins over one from closing. */
  fail(error) {
    this.failure ??= { error };
  }

  windUp() {
    if (!this.open) return false;
    this.open = false;
    try {
      const method = this.iterator.return;
      if (method == null) return false;
      this.pending = method.call(this.iterator);
      return true;
    } catch (error) {
      this.fail(error);
      return false;
    }
  }

  /** @param {unknown} result */
  woundUp(result) {
    checkResult(result);
  }

  finish() {
    if (this.failure) throw this.failure.error;
  }
}

module.exports = { Iteration, getAsyncIterator, checkResult, missingThrow };
