// goja gives an async method the prototype of a plain function, and libraries ask the prototype whether
// a function takes a callback or returns a promise.

const { getOwnPropertyDescriptor, getPrototypeOf, ownKeys, setPrototypeOf } = Reflect;
const { toString } = Function.prototype;
const asyncPrototype = getPrototypeOf(async () => {});

// A method that is merely named `async` or `asyncly` is neither.
const ASYNC = /^async(\s+[^\s(]|['"[/])/;
const ASYNC_GENERATOR = /^async\s*(function\s*)?\*/;

/** @param {object} holder An object literal, a class or a class's prototype, just made. */
module.exports = function markAsyncMethods(holder) {
  for (const key of ownKeys(holder)) {
    const method = getOwnPropertyDescriptor(holder, key)?.value;
    const text = typeof method === 'function' ? toString.call(method) : '';
    if (!text.startsWith('async') || getPrototypeOf(method) !== Function.prototype) continue;
    if (ASYNC_GENERATOR.test(text)) require('./async-generator').markFunction(method);
    else if (ASYNC.test(text)) setPrototypeOf(method, asyncPrototype);
  }
};
