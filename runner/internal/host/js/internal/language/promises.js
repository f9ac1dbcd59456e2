// Promise operations that the language performs without looking at what a program may have replaced.

const NativePromise = /** @type {PromiseConstructor} */ ((async () => {})().constructor);
const nativeThen = NativePromise.prototype.then;

/**
 * @template T
 * @param {Promise<T>} promise
 * @param {(value: T) => unknown} onFulfilled
 * @param {(error: unknown) => unknown} [onRejected]
 * @returns {Promise<any>}
 */
const then = (promise, onFulfilled, onRejected) => nativeThen.call(promise, onFulfilled, onRejected);

module.exports = {
  then,
  resolved: NativePromise.resolve.bind(NativePromise),
  rejected: NativePromise.reject.bind(NativePromise),
  withResolvers: NativePromise.withResolvers.bind(NativePromise),
};
