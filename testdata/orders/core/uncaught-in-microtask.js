// A throw in queueMicrotask is reported at once, and the other microtasks go on.
// orders: 1
process.on('uncaughtException', (error, origin) => console.log(`${origin} ${error.message}`));
queueMicrotask(() => {
  process.nextTick(() => console.log('tick'));
  throw new Error('microtask');
});
queueMicrotask(() => console.log('second microtask'));
Promise.reject(new Error('rejection'));
Promise.reject(42).catch((reason) => { throw new Error('again ' + reason); });
setImmediate(() => console.log('immediate'));
