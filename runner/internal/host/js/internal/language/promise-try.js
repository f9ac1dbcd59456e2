// goja's Promise.try hands back a promise that its callback returns. V8 wraps that in a new one,
// which costs two more microtasks.

const { try: promiseTry } = {
  /**
   * @this {PromiseConstructor}
   * @param {(...args: unknown[]) => unknown} callback
   * @param {unknown[]} args
   */
  try(callback, ...args) {
    return new this((resolve) => resolve(callback(...args)));
  },
};

if (require('../loop').version >= 24) Object.defineProperty(Promise, 'try', { value: promiseTry });
