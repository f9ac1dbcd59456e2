// Async generators, which goja lacks, with the awaits that ECMAScript prescribes and no others.
//
// The body arrives as a plain generator that yields a Yield for each real yield, and for each await
// just the value. `run` wraps it in a second generator that yields only values to await, and IDLE.

const { checkResult, getAsyncIterator, missingThrow } = require('./async-iteration');
const { rejected, withResolvers } = require('./promises');

/** @typedef {<T>(value: T) => T} Locate Tells the runner where the value is about to be awaited. */
/** @typedef {{ method: 'next' | 'throw' | 'return', value: unknown }} Completion How the body goes on. */
/** @typedef {Completion & { outcome: PromiseWithResolvers<unknown> }} Request */
/** @template T @typedef {Generator<unknown, T, any>} Steps */

const IDLE = Symbol('waiting for a request');

class Yield {
  /**
   * @param {Locate} locate
   * @param {unknown} value
   * @param {boolean} delegates
   */
  constructor(locate, value, delegates) {
    this.locate = locate;
    this.value = value;
    this.delegates = delegates;
  }
}

/**
 * @param {unknown} value
 * @param {Completion['method']} method How to go on if it is fulfilled.
 * @returns {Steps<Completion>}
 */
function* settle(value, method) {
  try {
    return { method, value: yield value };
  } catch (error) {
    return { method: 'throw', value: error };
  }
}

class Machine {
  /** @type {Request[]} */
  requests = [];
  idle = true;

  /** @param {Generator<unknown, unknown, unknown>} body */
  constructor(body) {
    this.body = body;
    this.steps = this.run();
  }

  /** @param {Completion} completion */
  enqueue(completion) {
    const outcome = withResolvers();
    this.requests.push({ ...completion, outcome });
    if (this.idle) this.pump();
    return outcome.promise;
  }

  async pump() {
    this.idle = false;
    for (let step = this.steps.next(); step.value !== IDLE; ) {
      let value;
      try {
        value = await step.value;
      } catch (error) {
        step = this.steps.throw(error);
        continue;
      }
      step = this.steps.next(value);
    }
    this.idle = true;
  }

  /** @returns {Steps<never>} */
  *run() {
    if (this.requests[0].method === 'next') {
      const result = yield* this.runBody();
      this.answer(result, true);
    }
    for (;;) {
      if (this.requests.length === 0) yield IDLE;
      const { method, value } = this.requests[0];
      const result = method === 'return' ? yield* settle(value, method) : { method, value: method === 'throw' ? value : undefined };
      this.answer(result, true);
    }
  }

  /** @returns {Steps<Completion>} */
  *runBody() {
    /** @type {Completion} */
    let resumption = { method: 'next', value: undefined };
    for (;;) {
      let step;
      try {
        step = this.body[resumption.method](resumption.value);
      } catch (error) {
        return { method: 'throw', value: error };
      }
      const { done, value } = step;
      if (done) return { method: 'return', value };
      if (!(value instanceof Yield)) resumption = yield* settle(value, 'next');
      else resumption = yield* (value.delegates ? this.delegate(value) : this.yieldAwaited(value));
    }
  }

  /**
   * @param {Completion} result
   * @param {boolean} done
   */
  answer({ method, value }, done) {
    const { outcome } = /** @type {Request} */ (this.requests.shift());
    if (method === 'throw') outcome.reject(value);
    else outcome.resolve({ value, done });
  }

  /**
   * @param {Yield} at
   * @returns {Steps<Completion>}
   */
  *yieldAwaited({ locate, value }) {
    const settled = yield* settle(locate(value), 'next');
    return settled.method === 'throw' ? settled : yield* this.handOver(settled.value, locate);
  }

  /**
   * Answers the oldest request with a value, and waits for the next.
   * @param {unknown} value
   * @param {Locate} locate
   * @returns {Steps<Completion>}
   */
  *handOver(value, locate) {
    this.answer({ method: 'next', value }, false);
    if (this.requests.length === 0) yield IDLE;
    const [request] = this.requests;
    return request.method === 'return' ? yield* settle(locate(request.value), 'return') : request;
  }

  /**
   * @param {Yield} at
   * @returns {Steps<Completion>}
   */
  *delegate({ locate, value: iterable }) {
    try {
      const iterator = getAsyncIterator(iterable);
      const { next } = iterator;
      /** @type {Completion} */
      let received = { method: 'next', value: undefined };
      for (;;) {
        const method = received.method === 'next' ? next : iterator[received.method];
        if (method == null && received.method === 'return') return yield* settle(locate(received.value), 'return');
        if (method == null) return missingThrow(iterator.return == null || checkResult(yield locate(iterator.return())));
        const result = checkResult(yield locate(method.call(iterator, received.value)));
        if (result.done) return { method: received.method === 'return' ? 'return' : 'next', value: result.value };
        received = yield* this.handOver(result.value, locate);
        // Against the language, V8 from Node 22 on passes the reason of a rejected return() to next().
        const rejectedReturn = received.method === 'throw' && this.requests[0].method === 'return';
        if (rejectedReturn && require('../loop').version >= 22) received.method = 'next';
      }
    } catch (error) {
      return { method: 'throw', value: error };
    }
  }
}

/** @type {WeakMap<object, Machine>} */
const machines = new WeakMap();

/**
 * @param {object} generator
 * @param {Completion['method']} method
 * @param {unknown} value
 */
function request(generator, method, value) {
  const machine = machines.get(generator);
  if (machine) return machine.enqueue({ method, value });
  return rejected(new TypeError(`${method} method called on incompatible receiver`));
}

/**
 * Makes an object whose properties are not enumerable, as those of built-in prototypes are not.
 * @param {object} parent
 * @param {object} members
 * @returns {any}
 */
function builtinPrototype(parent, members) {
  const prototype = Object.setPrototypeOf(members, parent);
  for (const key of Reflect.ownKeys(members)) Object.defineProperty(prototype, key, { enumerable: false });
  return prototype;
}

const asyncIteratorPrototype = builtinPrototype(Object.prototype, {
  [Symbol.asyncIterator]() {
    return this;
  },
  /** @this {AsyncIterator<unknown>} */
  async [Symbol.for('nodejs.asyncDispose')]() {
    if (this.return) await this.return();
  },
});

const generatorPrototype = builtinPrototype(asyncIteratorPrototype, {
  /** @param {unknown} value */
  next(value) {
    return request(this, 'next', value);
  },
  /** @param {unknown} value */
  return(value) {
    return request(this, 'return', value);
  },
  /** @param {unknown} error */
  throw(error) {
    return request(this, 'throw', error);
  },
  [Symbol.toStringTag]: 'AsyncGenerator',
});

const functionPrototype = builtinPrototype(Function.prototype, {
  constructor: function AsyncGeneratorFunction() {
    require('../loop').unsupported('the AsyncGeneratorFunction constructor');
  },
  prototype: generatorPrototype,
  [Symbol.toStringTag]: 'AsyncGeneratorFunction',
});
functionPrototype.constructor.prototype = functionPrototype;
Object.defineProperty(generatorPrototype, 'constructor', { value: functionPrototype, configurable: true });

/** @param {Generator<unknown, unknown, unknown>} body */
function create(body) {
  const generator = Object.create(generatorPrototype);
  machines.set(generator, new Machine(body));
  return generator;
}

/**
 * @param {Function} fn
 * @param {string} [name] For one that has none of its own.
 */
function markFunction(fn, name) {
  if (name && !fn.name) Object.defineProperty(fn, 'name', { value: name });
  fn.prototype = generatorPrototype;
  return Object.setPrototypeOf(fn, functionPrototype);
}

module.exports = { Yield, create, markFunction, asyncIteratorPrototype };
