// An unhandled rejection is fatal once the queues are empty, before the next immediate.
// orders: 1
process.on('beforeExit', () => console.log('never beforeExit'));
process.on('exit', (code) => console.log('exit ' + code));
setImmediate(() => {
  Promise.reject('plain');
  Promise.resolve().then(() => process.nextTick(() => console.log('tick')));
});
setImmediate(() => console.log('never immediate'));
