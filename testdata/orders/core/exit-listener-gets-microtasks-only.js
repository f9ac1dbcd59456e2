// At a natural exit, microtasks queued by a listener run; ticks and timers do not.
// orders: 1
process.on('exit', () => {
  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => console.log('never tick'));
  setImmediate(() => console.log('never immediate'));
  process.exitCode = 3;
  console.log('exit');
});
