// All waiting rejections are reported before the ticks and microtasks of their listeners.
// orders: 1
process.on('unhandledRejection', (reason) => {
  console.log('unhandled ' + reason);
  Promise.resolve().then(() => console.log('promise of ' + reason));
  process.nextTick(() => console.log('tick of ' + reason));
  if (reason === 'a') Promise.reject('c');
});
Promise.reject('a');
Promise.reject('b');
